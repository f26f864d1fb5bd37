# Pulumi's YAML language host, as bin/pulumi-language-yaml.
# It starts from the CLI's go.mod, so that the packages compiled for the CLI are found in Go's build cache.
cli=$("$(dirname "$0")/../install" pulumi)
cp "$cli/go.mod" "$cli/go.sum" .
package=github.com/pulumi/pulumi-yaml/cmd/pulumi-language-yaml
go get "$package@v1.36.0"
go build -ldflags "-s -w" -o bin/pulumi-language-yaml "$package"
