# The Go provider that the plugin is tested against.
.PHONY: lint-testprovider

lint: lint-testprovider
lint-testprovider:
	cd e2e/plugin/testprovider && test -z "$$(gofmt -l . | tee /dev/stderr)" && go vet .
