// Writes one SDK with Pulumi's own generator: peer_sdks SCHEMA LANGUAGE FOLDER.
package main

import (
	"encoding/json"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/pulumi/pulumi/pkg/v3/codegen/dotnet"
	golang "github.com/pulumi/pulumi/pkg/v3/codegen/go"
	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func generate(pkg *schema.Package, language string) (map[string][]byte, error) {
	switch language {
	case "nodejs":
		return nodejs.GeneratePackage("peer", pkg, nil, nil, false, nil)
	case "python":
		return python.GeneratePackage("peer", pkg, nil, nil)
	case "go":
		return golang.GeneratePackage("peer", pkg, nil)
	default:
		// It downloads a logo, from Pulumi's repository if the schema has none.
		logos := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
		defer logos.Close()
		pkg.LogoURL = logos.URL
		return dotnet.GeneratePackage("peer", pkg, nil, nil)
	}
}

func main() {
	var spec schema.PackageSpec
	must(0, json.Unmarshal(must(os.ReadFile(os.Args[1])), &spec))
	// Importing skips the validation that `pulumi package gen-sdk` adds, which favours the peer.
	pkg := must(schema.ImportSpec(spec, nil, schema.ValidationOptions{AllowDanglingReferences: true}))
	unwritten := 0
	for name, content := range must(generate(pkg, os.Args[2])) {
		path := filepath.Join(os.Args[3], name)
		if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, content, 0o644) != nil {
			unwritten++
		}
	}
	if unwritten > 0 {
		log.Printf("%d files could not be written", unwritten)
	}
}
