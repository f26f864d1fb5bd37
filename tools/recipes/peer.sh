# Pulumi's dynamic bridge, as bin/pulumi-resource-terraform-provider. The Go module stays in this
# folder: it also brings Pulumi's SDK generators.
version=v3.120.0
bridge=github.com/pulumi/pulumi-terraform-bridge/v3
go mod init peer
# As in the bridge's own go.mod, whose replacements do not reach its users.
go mod edit -replace github.com/hashicorp/terraform-plugin-sdk/v2=github.com/pulumi/terraform-plugin-sdk/v2@v2.0.0-20250923233607-7f1981c8674a
go get -tool "$bridge/dynamic@$version"
go build -ldflags "-s -w" -o bin/pulumi-resource-terraform-provider "$bridge/dynamic"
