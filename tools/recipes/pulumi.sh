# The Pulumi CLI, as bin/pulumi. `go install` refuses it, so it is built as a tool of a module.
version=v3.277.0
package=github.com/pulumi/pulumi/pkg/v3/cmd/pulumi
go mod init tools
go get -tool "$package@$version"
go build -ldflags "-s -w -X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version=$version" -o bin/pulumi "$package"
