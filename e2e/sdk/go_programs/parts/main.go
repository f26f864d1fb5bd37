// Uses one part of the SDK of feature_schema.py alone, and prints what a function's result takes over from its arguments.
package main

import (
	"fmt"
	"log"

	"example.com/acme/pulumi-zoo/sdk/v2/go/zoo/parts/cage"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/internals"
)

type engine struct{}

func (engine) NewResource(args pulumi.MockResourceArgs) (string, resource.PropertyMap, error) {
	return "id", args.Inputs, nil
}

func (engine) Call(args pulumi.MockCallArgs) (resource.PropertyMap, error) {
	return resource.NewPropertyMapFromMap(map[string]any{"size": len(args.Args)}), nil
}

func program(ctx *pulumi.Context) error {
	door := cage.CageDoorArgs{Lock: cage.CageLockArgs{Kind: pulumi.String("bolt")}}
	made, err := cage.NewCage(ctx, "cage", &cage.CageArgs{Size: pulumi.Int(1), Door: door, Diet: cage.DietMeat})
	if err != nil {
		return err
	}
	secret := pulumi.ToSecret("a").(pulumi.StringOutput)
	unknown := pulumi.UnsafeUnknownOutput(nil).ApplyT(func(any) string { return "" }).(pulumi.StringOutput)
	for _, name := range []pulumi.StringInput{pulumi.String("a"), secret, unknown, made.Door.Lock().Kind().Elem()} {
		size := cage.LookupCageOutput(ctx, cage.LookupCageOutputArgs{Name: name}).Size()
		seen, err := internals.UnsafeAwaitOutput(ctx.Context(), size)
		if err != nil {
			return err
		}
		fmt.Println(seen.Value, seen.Known, seen.Secret, len(seen.Dependencies) > 0)
	}
	return nil
}

func main() {
	if err := pulumi.RunErr(program, pulumi.WithMocks("project", "stack", engine{})); err != nil {
		log.Fatal(err)
	}
}
