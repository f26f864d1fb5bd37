# Pulumi's Java language host and its SDK generator, as bin/pulumi-language-java and bin/pulumi-java-gen.
module=github.com/pulumi/pulumi-java
go mod init tools
go get -tool "$module/pkg/cmd/pulumi-language-java@v1.30.0" "$module/pkg/cmd/pulumi-java-gen@v1.30.0"
go build -ldflags "-s -w" -o bin/ "$module/pkg/cmd/pulumi-language-java" "$module/pkg/cmd/pulumi-java-gen"
