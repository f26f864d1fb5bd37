// Uses the SDK of feature_schema.py against Pulumi's mock engine, and prints what the engine and the program saw.
package main

import (
	"encoding/json"
	"log"
	"os"
	"sync"

	"example.com/acme/pulumi-zoo/sdk/v2/go/zoo"
	"example.com/acme/pulumi-zoo/sdk/v2/go/zoo/birds"
	"example.com/acme/pulumi-zoo/sdk/v2/go/zoo/config"
	"example.com/acme/pulumi-zoo/sdk/v2/go/zoo/fish"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

type object = map[string]any

type engine struct {
	sync.Mutex
	seen object
}

func (e *engine) note(key string, value any) bool {
	e.Lock()
	defer e.Unlock()
	e.seen[key] = value
	return true
}

func (e *engine) watch(ctx *pulumi.Context, key string, output pulumi.Output) {
	ctx.Export(key, output.ApplyT(func(value any) bool { return e.note(key, value) }))
}

func plain(properties resource.PropertyMap) object {
	var unwrap func(resource.PropertyValue) (any, bool)
	unwrap = func(value resource.PropertyValue) (any, bool) {
		if !value.IsSecret() {
			return nil, false
		}
		return object{"secret": value.SecretValue().Element.MapRepl(nil, unwrap)}, true
	}
	return properties.MapRepl(nil, unwrap)
}

func (e *engine) NewResource(args pulumi.MockResourceArgs) (string, resource.PropertyMap, error) {
	seen := object{"type": args.TypeToken, "inputs": plain(args.Inputs)}
	if request := args.RegisterRPC; request != nil {
		seen["plugin"] = []string{request.Version, request.PluginDownloadURL}
		seen["secrets"] = request.AdditionalSecretOutputs
		for _, alias := range request.Aliases {
			seen["alias"] = alias.GetSpec().GetType()
		}
	} else {
		seen["secrets"] = args.ReadRPC.AdditionalSecretOutputs
	}
	e.note(args.Name, seen)
	return args.Name + "-id", args.Inputs, nil
}

func (e *engine) Call(args pulumi.MockCallArgs) (resource.PropertyMap, error) {
	echo, err := json.Marshal(plain(args.Args))
	text := resource.NewStringProperty(string(echo))
	return map[string]resource.PropertyMap{
		"zoo:index/getCage:getCage": {"password": resource.MakeSecret(text), "size": resource.NewNumberProperty(3)},
		"zoo:index/join:join":       {"result": text},
		"zoo:index/invoke:invoke":   {"result": text},
		"zoo:index/parse:parse":     {"host": text},
	}[args.Token], err
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func (e *engine) resources(ctx *pulumi.Context) {
	provider := must(zoo.NewProvider(ctx, "provider", &zoo.ProviderArgs{Token: pulumi.String("t")}))
	args := &zoo.CageArgs{
		Size:     pulumi.Int(1),
		Password: pulumi.String(""),
		Keys:     pulumi.StringArray{pulumi.String("k")},
		Safe:     zoo.CageLockArgs{Kind: pulumi.String("dial")},
		Door:     &zoo.CageDoorArgs{Lock: zoo.CageLockArgs{Kind: pulumi.String("bolt")}.ToCageLockOutput()},
		Rule:     zoo.CageRulePtr(&zoo.CageRuleArgs{Not: &zoo.CageRuleArgs{IsSecret: pulumi.Bool(true)}}),
		Notes:    zoo.CageNoteArrayMap{"snake_key": zoo.CageNoteArray{zoo.CageNoteArgs{Text: pulumi.Int(7), Diet: zoo.DietMeat}}},
		Diets:    zoo.DietArray{zoo.DietPlants, zoo.DietInput_},
		Food:     zoo.DietMeat,
		Scale:    zoo.ScalePtr(1),
		Grid:     pulumi.ArrayArray{pulumi.Array{pulumi.StringMap{"a": pulumi.String("b")}}},
	}
	cage := must(zoo.NewCage(ctx, "cage", args, pulumi.Provider(provider), pulumi.AdditionalSecretOutputs([]string{"size"})))
	e.note("arguments untouched", args.Diet == nil && args.Password == pulumi.String(""))
	e.watch(ctx, "nested output", cage.Door.Lock().Elem().Kind())
	e.watch(ctx, "absent output", cage.Rule.Not().Not().IsSecretProp())
	e.watch(ctx, "indexed output", cage.Notes.MapIndex(pulumi.String("snake_key")).Index(pulumi.Int(0)).Text())
	e.watch(ctx, "enum output", cage.Legs.ToIntPtrOutput())
	e.watch(ctx, "resource as a value", zoo.CageArray{cage}.ToCageArrayOutput().Index(pulumi.Int(0)).Size())
	_, missing := zoo.NewCage(ctx, "missing", nil)
	e.note("missing", missing.Error())
	must(zoo.GetCage(ctx, "read", pulumi.ID("old"), &zoo.CageState{Size: pulumi.Int(2)}))
	pond := fish.PondArgs{Nests: birds.NestArray{birds.NestArgs{Legs: zoo.LegsMinus}}}
	must(birds.NewOwl(ctx, "owl", &birds.OwlArgs{Pond: fish.PondPtr(&pond)}, pulumi.Version("9.0.0")))
}

func (e *engine) functions(ctx *pulumi.Context) {
	e.note("lookup", must(zoo.LookupCage(ctx, &zoo.LookupCageArgs{Name: "a", Filter: &zoo.GetCageFilter{Name: "f"}})).Password)
	looked := zoo.LookupCageOutput(ctx, zoo.LookupCageOutputArgs{Name: pulumi.String("b")})
	e.watch(ctx, "lookup output", looked.Password())
	e.note("join", must(zoo.Join(ctx, "a", []string{"b"}, nil)))
	e.watch(ctx, "join output", zoo.JoinOutput(ctx, pulumi.String("a").ToStringOutput(), nil, pulumi.Int(2)))
	e.note("parse", must(zoo.Parse(ctx, "u", &zoo.GetCageFilter{Name: "f"})).Host)
	e.watch(ctx, "parse output", zoo.ParseOutput(ctx, pulumi.String("u"), zoo.GetCageFilterArgs{Name: pulumi.String("f")}).Host())
	e.watch(ctx, "dynamic output", zoo.InvokeOutput(ctx))
	e.note("config", []any{config.GetRegion(ctx), config.GetRetries(ctx), config.GetDebug(ctx), config.GetRatio(ctx), config.GetZones(ctx)})
	e.note("overlay", zoo.Greeting())
}

func main() {
	e := &engine{seen: object{}}
	program := func(ctx *pulumi.Context) error {
		e.resources(ctx)
		e.functions(ctx)
		return nil
	}
	must(0, pulumi.RunErr(program, pulumi.WithMocks("project", "stack", e)))
	must(0, json.NewEncoder(os.Stdout).Encode(e.seen))
}
