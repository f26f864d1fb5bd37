# A go.mod and go.sum with Pulumi's Go SDK and its Automation API, compiled and vetted once.
# They start from the CLI's, so that the packages compiled for the CLI are found in Go's build cache.
cli=$("$(dirname "$0")/../install" pulumi)
cp "$cli/go.mod" "$cli/go.sum" .
go mod edit -module program -droptool github.com/pulumi/pulumi/pkg/v3/cmd/pulumi
cat >main.go <<'GO'
package main

import (
	_ "github.com/pulumi/pulumi/sdk/v3/go/auto"
	_ "github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	_ "github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
)

func main() {}
GO
go vet -mod=mod .
