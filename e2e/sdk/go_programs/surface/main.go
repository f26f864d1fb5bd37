// Prints, one a line, everything that the Go packages under a folder export.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	root := os.Args[1]
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "internal" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			describe(file)
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
}

func describe(file *ast.File) {
	pkg := file.Name.Name
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			receiver := typesOf(node.Recv)
			if node.Name.IsExported() && (receiver == "" || token.IsExported(strings.TrimPrefix(receiver, "*"))) {
				fmt.Println(pkg, "func", receiver, node.Name, text(node.Type))
			}
			return false
		case *ast.ValueSpec:
			if node.Names[0].IsExported() {
				fmt.Println(pkg, "value", node.Names[0], text(node.Values[0]))
			}
		case *ast.TypeSpec:
			if node.Name.IsExported() {
				describeType(pkg, node)
			}
		}
		return true
	})
}

func describeType(pkg string, spec *ast.TypeSpec) {
	var members *ast.FieldList
	switch definition := spec.Type.(type) {
	case *ast.StructType:
		fmt.Println(pkg, "struct", spec.Name)
		members = definition.Fields
	case *ast.InterfaceType:
		fmt.Println(pkg, "interface", spec.Name)
		members = definition.Methods
	default:
		fmt.Println(pkg, "type", spec.Name, text(definition))
		return
	}
	for _, member := range members.List {
		fmt.Println(pkg, "member", spec.Name, member.Names, text(member.Type))
	}
}

// The names of parameters are no part of an API.
func text(expression ast.Expr) string {
	if function, ok := expression.(*ast.FuncType); ok {
		return fmt.Sprintf("(%s) (%s)", typesOf(function.Params), typesOf(function.Results))
	}
	return types.ExprString(expression)
}

func typesOf(list *ast.FieldList) string {
	var all []string
	if list != nil {
		for _, field := range list.List {
			all = append(all, text(field.Type))
		}
	}
	return strings.Join(all, ", ")
}
