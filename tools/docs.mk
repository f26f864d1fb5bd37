.PHONY: lint-site
lint: lint-site

# The reference site's scripts and style sheet, and the browser test.
lint-site:
	$(shell tools/install biome)/node_modules/.bin/biome ci --error-on-warnings --indent-style space --line-width 120 templates/site e2e/docs
	$(shell tools/install node)/node_modules/.bin/tsc --noEmit --strict --checkJs --allowJs --skipLibCheck \
		--target es2022 --lib es2022,dom,dom.iterable templates/site/*.js templates/site/*.d.ts
