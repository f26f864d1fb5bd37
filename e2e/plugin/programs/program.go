// Up, a preview, a change and destroy. Prints what it saw, as the other two programs do.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"example.com/pulumi-local/sdk/go/local"
	"example.com/pulumi-random/sdk/go/random"
	"github.com/pulumi/pulumi/sdk/v3/go/auto"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

var filename = must(filepath.Abs("greeting.txt"))

func program(greeting string) pulumi.RunFunc {
	return func(ctx *pulumi.Context) error {
		must(random.NewPassword(ctx, "password", &random.PasswordArgs{Length: pulumi.Int(20)}))
		pet := must(random.NewPet(ctx, "pet", &random.PetArgs{Keepers: pulumi.StringMap{"snake_case": pulumi.String("kept")}}))
		_, err := local.NewFile(ctx, "file", &local.FileArgs{
			Filename: pulumi.String(filename),
			Content:  pulumi.Sprintf("%s, %s", greeting, pet.ID()),
		})
		return err
	}
}

func report(changes, state any) {
	seen := map[string]any{"changes": changes, "state": state, "file": nil}
	if content, err := os.ReadFile(filename); err == nil {
		seen["file"] = string(content)
	}
	fmt.Println(string(must(json.Marshal(seen))))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	ctx := context.Background()
	stack := must(auto.NewStackInlineSource(ctx, "dev", "test", program("hello")))
	report(must(stack.Up(ctx)).Summary.ResourceChanges, must(stack.Export(ctx)).Deployment)
	report(must(stack.Preview(ctx)).ChangeSummary, nil)
	stack.Workspace().SetProgram(program("goodbye"))
	report(must(stack.Up(ctx)).Summary.ResourceChanges, nil)
	report(must(stack.Destroy(ctx)).Summary.ResourceChanges, nil)
}
