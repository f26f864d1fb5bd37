# The Go provider that the plugin is tested against.
.PHONY: lint-testprovider vet-testprovider

lint: lint-testprovider
lint-testprovider:
	gofmt -d e2e/plugin | diff /dev/null -

vet: vet-testprovider
vet-testprovider:
	go vet -C e2e/plugin/testprovider .
