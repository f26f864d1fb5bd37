package main

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/numberplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type (
	attributes = map[string]schema.Attribute
	blocks     = map[string]schema.Block
)

var (
	replaces = []planmodifier.String{stringplanmodifier.RequiresReplace()}
	stays    = []planmodifier.String{stringplanmodifier.UseStateForUnknown()}

	keyAttribute   = schema.StringAttribute{Required: true, PlanModifiers: replaces}
	idAttribute    = schema.StringAttribute{Computed: true, PlanModifiers: stays}
	optionalString = schema.StringAttribute{Optional: true}
	stableNumber   = schema.NumberAttribute{Computed: true, PlanModifiers: []planmodifier.Number{numberplanmodifier.UseStateForUnknown()}}
)

func frameworkSchemas() map[string]schema.Schema {
	return map[string]schema.Schema{
		"testbed_value":     valueSchema(),
		"testbed_nested":    nestedSchema(),
		"testbed_account":   accountSchema(),
		"testbed_versioned": versionedSchema(switchedOn("old")),
		"testbed_anonymous": {Attributes: attributes{"key": keyAttribute, "text": optionalString, "urn": optionalString}},
		"testbed_numbered":  {Attributes: attributes{"key": keyAttribute, "text": optionalString, "id": stableNumber}},
		"testbed_chosen":    {Attributes: attributes{"key": keyAttribute, "text": optionalString, "id": keyAttribute}},
	}
}

// Every attribute type.
func valueSchema() schema.Schema {
	description := ""
	if switchedOn("big-schema") {
		description = strings.Repeat("Words. ", 1<<20)
	}
	return schema.Schema{Description: description, Attributes: attributes{
		"key":      keyAttribute,
		"id":       idAttribute,
		"text":     optionalString,
		"flag":     schema.BoolAttribute{Optional: true},
		"whole":    schema.Int64Attribute{Optional: true},
		"ratio":    schema.Float64Attribute{Optional: true},
		"amount":   schema.NumberAttribute{Optional: true},
		"words":    schema.ListAttribute{Optional: true, ElementType: types.StringType},
		"tags":     schema.SetAttribute{Optional: true, ElementType: types.StringType},
		"ports":    schema.SetAttribute{Optional: true, ElementType: types.Int64Type},
		"labels":   schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"layers":   schema.MapAttribute{Optional: true, ElementType: types.ListType{ElemType: types.SetType{ElemType: types.StringType}}},
		"anything": schema.DynamicAttribute{Optional: true},
		"contact": schema.ObjectAttribute{Optional: true, AttributeTypes: map[string]attr.Type{
			"full_name": types.StringType, "phone_numbers": types.ListType{ElemType: types.StringType},
		}},
		"password":   schema.StringAttribute{Optional: true, Sensitive: true},
		"zone":       schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: stays},
		"size":       schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(10)},
		"fixed_text": schema.StringAttribute{Optional: true, PlanModifiers: replaces},
		"fixed_ratio": schema.NumberAttribute{Optional: true,
			PlanModifiers: []planmodifier.Number{numberplanmodifier.RequiresReplace()}},
		"fixed_words": schema.ListAttribute{Optional: true, ElementType: types.StringType,
			PlanModifiers: []planmodifier.List{listplanmodifier.RequiresReplace()}},
		"serial": stableNumber,
		"etag":   schema.StringAttribute{Computed: true},
	}}
}

// Every nesting mode that the Framework has, for attributes and for blocks.
func nestedSchema() schema.Schema {
	members := attributes{
		"host_name":  optionalString,
		"port":       schema.Int64Attribute{Optional: true},
		"fixed_text": schema.StringAttribute{Optional: true, PlanModifiers: replaces},
		"aliases":    schema.SetAttribute{Optional: true, ElementType: types.StringType},
		"member_id":  schema.StringAttribute{Computed: true},
	}
	element := schema.NestedAttributeObject{Attributes: members}
	inner := schema.NestedBlockObject{Attributes: attributes{"text": optionalString}}
	return schema.Schema{
		Attributes: attributes{
			"key":       keyAttribute,
			"id":        idAttribute,
			"text":      optionalString,
			"primary":   schema.SingleNestedAttribute{Optional: true, Attributes: members},
			"replicas":  schema.ListNestedAttribute{Optional: true, NestedObject: element},
			"peers":     schema.SetNestedAttribute{Optional: true, NestedObject: element},
			"endpoints": schema.MapNestedAttribute{Optional: true, NestedObject: element},
			"placement": schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: attributes{
				"rack": schema.StringAttribute{Optional: true, Computed: true},
				"row":  schema.StringAttribute{Optional: true, Computed: true},
			}},
			"backups": schema.ListNestedAttribute{Optional: true, Computed: true, NestedObject: element},
		},
		Blocks: blocks{
			"boot": schema.SingleNestedBlock{Attributes: members},
			"disk": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{
				Attributes: members, Blocks: blocks{"option": schema.SetNestedBlock{NestedObject: inner}}}},
			"rule": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{
				Attributes: members, Blocks: blocks{"option": schema.ListNestedBlock{NestedObject: inner}}}},
		},
	}
}

// A name, secrets, validation and timeouts.
func accountSchema() schema.Schema {
	duration := schema.StringAttribute{Optional: true, Description: "A duration, such as 10m."}
	checked := schema.StringAttribute{Optional: true, Validators: []validator.String{wordCheck{}}}
	return schema.Schema{
		Attributes: attributes{
			"key":                 keyAttribute,
			"id":                  idAttribute,
			"name":                keyAttribute,
			"text":                optionalString,
			"display_name":        checked,
			"old_name":            schema.StringAttribute{Optional: true, DeprecationMessage: "Set a display name instead."},
			"password_wo":         schema.StringAttribute{Optional: true, WriteOnly: true},
			"password_wo_version": schema.Int64Attribute{Optional: true},
		},
		Blocks: blocks{
			"login": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: attributes{
				"user_name":   checked,
				"private_key": schema.StringAttribute{Optional: true, Sensitive: true},
			}}},
			"timeouts": schema.SingleNestedBlock{Attributes: attributes{"create": duration, "update": duration, "delete": duration}},
		},
	}
}

// Version 1 turns the object listen_on into a list, renames title, and makes a number of port.
func versionedSchema(old bool) schema.Schema {
	listener := attributes{"host_name": optionalString}
	if old {
		return schema.Schema{Attributes: attributes{
			"key": keyAttribute, "id": idAttribute, "serial": stableNumber, "title": optionalString, "port": optionalString,
			"listen_on": schema.SingleNestedAttribute{Optional: true, Attributes: listener},
		}}
	}
	return schema.Schema{Version: 1, Attributes: attributes{
		"key": keyAttribute, "id": idAttribute, "serial": stableNumber, "text": optionalString, "port": schema.Int64Attribute{Optional: true},
		"listen_on": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: listener}},
	}}
}

// wordCheck refuses a value that starts with "bad", and quotes it as real validators do.
type wordCheck struct{}

func (wordCheck) Description(context.Context) string         { return "" }
func (wordCheck) MarkdownDescription(context.Context) string { return "" }

func (wordCheck) ValidateString(_ context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	if value := req.ConfigValue.ValueString(); strings.HasPrefix(value, "bad") {
		resp.Diagnostics.AddAttributeError(req.Path, "Unacceptable word", "Got: "+req.ConfigValue.String())
	}
}
