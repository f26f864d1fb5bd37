// Hands one resource's numbers on to another, with their text.
package main

import (
	"context"
	"log"

	"example.com/pulumi-testbed/sdk/go/testbed"
	"github.com/pulumi/pulumi/sdk/v3/go/auto"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func program(ctx *pulumi.Context) error {
	first, err := testbed.NewValue(ctx, "first", &testbed.ValueArgs{
		Key:   pulumi.String("first"),
		Ratio: pulumi.Float64(2.9), Amount: pulumi.Float64(5432), Whole: pulumi.Int(1 << 40), Size: pulumi.Int(5432),
	})
	if err != nil {
		return err
	}
	_, err = testbed.NewValue(ctx, "second", &testbed.ValueArgs{
		Key:   pulumi.String("second"),
		Ratio: first.Ratio, Amount: first.Amount, Whole: first.Whole, Size: first.Size,
		Text: pulumi.Sprintf("%v %v %v", first.Ratio.Elem(), first.Amount.Elem(), first.Whole.Elem()),
	})
	return err
}

func main() {
	ctx := context.Background()
	stack, err := auto.NewStackInlineSource(ctx, "numbers", "test", program)
	if err == nil {
		_, err = stack.Up(ctx)
	}
	if err != nil {
		log.Fatal(err)
	}
}
