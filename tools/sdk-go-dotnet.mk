# The support code that Go and .NET SDKs ship, and the Go programs that test them.
.PHONY: lint-go vet-go lint-dotnet
lint: lint-go lint-dotnet
vet: vet-go

lint-go:
	gofmt -d sdk/go e2e/sdk/go_programs | diff /dev/null -

# Apart from `lint`, since it compiles Pulumi's Go SDK.
vet-go:
	cd sdk/go && go vet -modfile $(shell tools/install go-sdk)/go.mod ./...
	cd e2e/sdk/go_programs/surface && go vet main.go

# With .NET's analyzers, and warnings as errors.
lint-dotnet:
	cd e2e && $(PYTHON)/python -B -m sdk.dotnet_toolchain
