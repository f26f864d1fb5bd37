package main

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	data "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// The Plugin Framework half. Its settings must equal those of the SDKv2 half.
type frameworkProvider struct{}

func (frameworkProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "testbed"
}

func (frameworkProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"region":         schema.StringAttribute{Optional: true},
			"api_token":      schema.StringAttribute{Optional: true, Sensitive: true},
			"insecure":       schema.BoolAttribute{Optional: true},
			"max_retries":    schema.Int64Attribute{Optional: true},
			"zones":          schema.ListAttribute{Optional: true, ElementType: types.StringType},
			"default_labels": schema.MapAttribute{Optional: true, ElementType: types.StringType},
		},
		Blocks: map[string]schema.Block{
			"assume_role": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
				"role_name":   schema.StringAttribute{Optional: true},
				"use_cache":   schema.BoolAttribute{Optional: true},
				"external_id": schema.StringAttribute{Optional: true},
			}}},
		},
	}
}

func (frameworkProvider) Configure(_ context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	region := membersOf(req.Config.Raw)["region"]
	if region.IsKnown() && as[string](region) == "atlantis" {
		resp.Diagnostics.AddAttributeError(path.Root("region"), "No such region", "It sank.")
	}
}

func (frameworkProvider) Resources(context.Context) []func() resource.Resource {
	makers := []func() resource.Resource{newIdentified, newSuccessor}
	if switchedOn("kinds") {
		makers = append(makers, func() resource.Resource { return stored{"testbed_kinds", frameworkKinds()} })
	}
	for name, schema := range frameworkSchemas() {
		makers = append(makers, func() resource.Resource { return stored{name, schema} })
	}
	return makers
}

func (frameworkProvider) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return lookup{} }}
}

func (frameworkProvider) Functions(context.Context) []func() function.Function {
	return []func() function.Function{
		func() function.Function { return joinWords{} },
		func() function.Function { return splitPair{} },
	}
}

type lookup struct{}

func (lookup) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "testbed_lookup"
}

func (lookup) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = data.Schema{Attributes: map[string]data.Attribute{
		"key":        data.StringAttribute{Required: true},
		"echo":       data.StringAttribute{Computed: true},
		"access_key": data.StringAttribute{Computed: true, Sensitive: true},
		"owner": data.SingleNestedAttribute{Computed: true, Attributes: map[string]data.Attribute{
			"display_name": data.StringAttribute{Computed: true},
			"pin_code":     data.StringAttribute{Computed: true, Sensitive: true},
		}},
	}}
}

func (lookup) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	key := keyOf(req.Config.Raw)
	report(attempt(ctx, "read", key, func() error { return nil }), &resp.Diagnostics)
	resp.State.SetAttribute(ctx, path.Root("echo"), key)
	resp.State.SetAttribute(ctx, path.Root("access_key"), "access-"+key)
	resp.State.SetAttribute(ctx, path.Root("owner").AtName("display_name"), "Owner")
	resp.State.SetAttribute(ctx, path.Root("owner").AtName("pin_code"), "pin-"+key)
}

type joinWords struct{}

func (joinWords) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "join_words"
}

func (joinWords) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Parameters:        []function.Parameter{function.StringParameter{Name: "separator"}},
		VariadicParameter: function.StringParameter{Name: "words"},
		Return:            function.StringReturn{},
	}
}

func (joinWords) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var separator string
	var words []string
	if resp.Error = req.Arguments.Get(ctx, &separator, &words); resp.Error == nil {
		resp.Error = resp.Result.Set(ctx, strings.Join(words, separator))
	}
}

type splitPair struct{}

var pairFields = map[string]attr.Type{"left_side": types.StringType, "right_side": types.StringType}

func (splitPair) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "split_pair"
}

func (splitPair) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Parameters: []function.Parameter{function.StringParameter{Name: "pair_text"}},
		Return:     function.ObjectReturn{AttributeTypes: pairFields},
	}
}

func (splitPair) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var pair string
	if resp.Error = req.Arguments.Get(ctx, &pair); resp.Error != nil {
		return
	}
	left, right, found := strings.Cut(pair, "=")
	if !found {
		resp.Error = function.NewArgumentFuncError(0, "a pair needs an equals sign")
		return
	}
	sides := map[string]attr.Value{"left_side": types.StringValue(left), "right_side": types.StringValue(right)}
	resp.Error = resp.Result.Set(ctx, types.ObjectValueMust(pairFields, sides))
}
