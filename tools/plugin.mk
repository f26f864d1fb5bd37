# The Go provider that the plugin is tested against.
.PHONY: lint-testprovider

lint: lint-testprovider
lint-testprovider:
	gofmt -d e2e/plugin | diff /dev/null -
	go vet -C e2e/plugin/testprovider .
