// Prints, one a line, everything that the Go packages under a folder export. An alias counts as what it
// stands for, and the packages that only hold those declarations are left out.
package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// What each package declares, by its folder and then by name.
var declared = map[string]map[string][]string{}

// A name that a package repeats from another.
type alias struct{ pkg, name, folder string }

var qualifier = regexp.MustCompile(`\b[a-z]\w*Types\.`)

func main() {
	root, public, aliases := os.Args[1], map[string]string{}, []alias{}
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		folder := filepath.Dir(strings.TrimPrefix(path, root))
		repeated := describe(file, folder)
		if !strings.Contains(folder, "/internal") && !strings.Contains(folder, "/parts/") {
			public[folder], aliases = file.Name.Name, append(aliases, repeated...)
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	for folder, pkg := range public {
		for _, facts := range declared[folder] {
			show(pkg, facts)
		}
	}
	for _, it := range aliases {
		show(it.pkg, declared[it.folder][it.name])
	}
}

func show(pkg string, facts []string) {
	for _, fact := range facts {
		fmt.Print(pkg, " ", qualifier.ReplaceAllString(fact, ""))
	}
}

func describe(file *ast.File, folder string) (aliases []alias) {
	if declared[folder] == nil {
		declared[folder] = map[string][]string{}
	}
	note := func(name string, fact ...any) {
		declared[folder][name] = append(declared[folder][name], fmt.Sprintln(fact...))
	}
	repeats := func(name *ast.Ident, value ast.Expr) bool {
		for _, imported := range file.Imports {
			if imported.Name != nil && text(value) == imported.Name.Name+"."+name.Name {
				_, below, _ := strings.Cut(strings.Trim(imported.Path.Value, `"`), "/go/")
				aliases = append(aliases, alias{file.Name.Name, name.Name, "/" + below})
				return true
			}
		}
		return false
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			receiver := typesOf(node.Recv)
			owner := cmp.Or(strings.TrimPrefix(receiver, "*"), node.Name.Name)
			if node.Name.IsExported() && token.IsExported(owner) {
				note(owner, "func", receiver, node.Name, text(node.Type))
			}
			return false
		case *ast.ValueSpec:
			if name := node.Names[0]; name.IsExported() && !repeats(name, node.Values[0]) {
				note(name.Name, "value", name, text(node.Values[0]))
			}
		case *ast.TypeSpec:
			if node.Name.IsExported() && !repeats(node.Name, node.Type) {
				describeType(node, note)
			}
		}
		return true
	})
	return aliases
}

func describeType(spec *ast.TypeSpec, note func(string, ...any)) {
	var members *ast.FieldList
	name := spec.Name.Name
	switch definition := spec.Type.(type) {
	case *ast.StructType:
		note(name, "struct", name)
		members = definition.Fields
	case *ast.InterfaceType:
		note(name, "interface", name)
		members = definition.Methods
	default:
		note(name, "type", name, text(definition))
		return
	}
	for _, member := range members.List {
		note(name, "member", name, member.Names, text(member.Type))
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
