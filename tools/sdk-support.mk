.PHONY: lint-sdk-support
lint: lint-sdk-support

NODE_MODULES = $(shell tools/install node)/node_modules

# The code that Node and Python SDKs and migrated projects ship, and the Node test programs. `ruff` covers the Python.
# Biome takes .js for ES modules, where "use strict" is redundant.
lint-sdk-support:
	$(shell tools/install biome)/node_modules/.bin/biome ci --error-on-warnings --indent-style space --indent-width 4 \
		--line-width 120 --skip suspicious/noRedundantUseStrict sdk/nodejs e2e/sdk/nodejs_programs e2e/migrate/hosts
	$(NODE_MODULES)/.bin/tsc --noEmit --strict --checkJs --allowJs --skipLibCheck --resolveJsonModule --target es2020 \
		--module commonjs --baseUrl $(NODE_MODULES) --typeRoots $(NODE_MODULES)/@types --types node \
		sdk/nodejs/utilities.js sdk/nodejs/utilities.d.ts
	$(NODE_MODULES)/.bin/tsc --noEmit --skipLibCheck --target es2022 --module commonjs --typeRoots $(NODE_MODULES)/@types \
		--types node sdk/nodejs/functions/index.ts
	$(PYTHON)/mypy --strict --python-version 3.10 sdk/python/_utilities sdk/python/functions
