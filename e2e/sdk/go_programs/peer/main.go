// Usage: peer go|dotnet SCHEMA FOLDER. Writes an SDK with Pulumi's own generator.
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
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

func main() {
	text, err := os.ReadFile(os.Args[2])
	check(err)
	var spec schema.PackageSpec
	check(json.Unmarshal(text, &spec))
	spec.Version = "1.0.0"
	// The .NET generator downloads a logo, by default from the internet.
	logos := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer logos.Close()
	spec.LogoURL = logos.URL
	pkg, err := schema.ImportSpec(spec, nil, schema.ValidationOptions{})
	check(err)
	var files map[string][]byte
	if os.Args[1] == "go" {
		files, err = golang.GeneratePackage("peer", pkg, nil)
	} else {
		files, err = dotnet.GeneratePackage("peer", pkg, nil, nil)
	}
	check(err)
	for name, content := range files {
		path := filepath.Join(os.Args[3], name)
		check(os.MkdirAll(filepath.Dir(path), 0o755))
		check(os.WriteFile(path, content, 0o644))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
