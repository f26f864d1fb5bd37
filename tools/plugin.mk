# The Go provider that the plugin is tested against.
.PHONY: lint-testprovider

lint: lint-testprovider
lint-testprovider:
	test -z "$$(gofmt -l e2e/plugin | tee /dev/stderr)"
	go vet -C e2e/plugin/testprovider .
