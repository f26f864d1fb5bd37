# Pulumi's YAML language host, as bin/pulumi-language-yaml. It does not compile against the CLI's own libraries.
package=github.com/pulumi/pulumi-yaml/cmd/pulumi-language-yaml
go mod init tools
go get -tool "$package@v1.36.0"
go build -ldflags "-s -w" -o bin/pulumi-language-yaml "$package"
