package main

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
)

// Resources whose schemas hide what only validation tells. Each field is named for its kind in words
// that give nothing away: "narrow" fits in 32 bits, "wide" does not, and "loose" takes fractions.

var tiers = []string{"cold", "hot", "very hot"}

func frameworkKinds() schema.Schema {
	leaves := func(more attributes) attributes {
		all := attributes{
			"a_wide":   schema.Int64Attribute{Optional: true},
			"b_loose":  schema.Float64Attribute{Optional: true},
			"c_narrow": schema.Int32Attribute{Optional: true},
			"d_loose":  schema.NumberAttribute{Optional: true},
			"e_wide":   schema.ListAttribute{Optional: true, ElementType: types.Int64Type},
			"f_loose":  schema.SetAttribute{Optional: true, ElementType: types.Float64Type},
			"g_narrow": schema.MapAttribute{Optional: true, ElementType: types.Int32Type},
			"tier":     schema.StringAttribute{Optional: true, Validators: []validator.String{tierCheck{}}},
			"key":      schema.StringAttribute{Required: true},
		}
		maps.Copy(all, more)
		return all
	}
	inner := schema.NestedAttributeObject{Attributes: leaves(nil)}
	return schema.Schema{
		Attributes: leaves(attributes{
			"id": idAttribute,
			"plain": schema.ObjectAttribute{Optional: true, AttributeTypes: map[string]attr.Type{
				"a_wide": types.Int64Type, "b_loose": types.Float64Type, "c_narrow": types.Int32Type,
			}},
			"single": schema.SingleNestedAttribute{Optional: true, Attributes: leaves(attributes{
				"by_key": schema.MapNestedAttribute{Optional: true, NestedObject: inner},
			})},
		}),
		Blocks: blocks{"group": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{
			Attributes: leaves(nil),
			Blocks:     blocks{"row": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: leaves(nil)}}},
		}}},
	}
}

// tierCheck words its refusal as the Framework's own validators do.
type tierCheck struct{ wordCheck }

func (tierCheck) ValidateString(_ context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	if value := req.ConfigValue; !value.IsNull() && !value.IsUnknown() && !slices.Contains(tiers, value.ValueString()) {
		detail := fmt.Sprintf("Attribute %s value must be one of: %q, got: %s", req.Path, tiers, value)
		resp.Diagnostics.AddAttributeError(req.Path, "Invalid Attribute Value Match", detail)
	}
}

func checked(kind sdk.ValueType, check sdk.SchemaValidateFunc) *sdk.Schema {
	return &sdk.Schema{Type: kind, Optional: true, ValidateFunc: check}
}

func legacyKinds() map[string]*sdk.Resource {
	leaves := func(more fields) fields {
		all := fields{
			"a_wide":   optional(sdk.TypeInt),
			"b_loose":  optional(sdk.TypeFloat),
			"c_narrow": checked(sdk.TypeInt, validation.IntBetween(1, 100)),
			"d_loose":  checked(sdk.TypeFloat, validation.FloatBetween(1, 100)),
			"e_wide":   collection(sdk.TypeList, &sdk.Schema{Type: sdk.TypeInt}),
			"f_wide":   checked(sdk.TypeInt, validation.IntAtLeast(1<<32)),
			"g_wide":   checked(sdk.TypeInt, validation.IntBetween(1<<32, 1<<40)),
			"tier":     checked(sdk.TypeString, validation.StringInSlice(tiers, false)),
			"needed":   {Type: sdk.TypeString, Required: true},
		}
		maps.Copy(all, more)
		return all
	}
	one := func(members fields, conflicts ...string) *sdk.Schema {
		return &sdk.Schema{Type: sdk.TypeList, Optional: true, MaxItems: 1, Elem: object(members), ConflictsWith: conflicts}
	}
	either := []string{"x_wide", "y_loose"}
	return map[string]*sdk.Resource{
		"testbed_legacy_kinds": legacyResource(leaves(fields{
			"x_wide":  {Type: sdk.TypeInt, Optional: true, ExactlyOneOf: either},
			"y_loose": {Type: sdk.TypeFloat, Optional: true, ExactlyOneOf: either},
			"left":    one(leaves(nil), "right"),
			"right":   one(leaves(nil), "left"),
			"group":   collection(sdk.TypeSet, object(leaves(fields{"row": collection(sdk.TypeSet, object(leaves(nil)))}))),
		})),
		"testbed_strict": legacyResource(fields{"name": {Type: sdk.TypeString, Optional: true, Computed: true,
			ValidateFunc: validation.StringMatch(regexp.MustCompile("^[a-z]+$"), "must be letters alone")}}),
	}
}

// A provider's validators are not always written with odd values in mind.
func temperamental() *sdk.Resource {
	return legacyResource(fields{
		"a_wide":  optional(sdk.TypeInt),
		"b_loose": optional(sdk.TypeFloat),
		"tier":    checked(sdk.TypeString, validation.StringInSlice(tiers, false)),
		"crashes": checked(sdk.TypeString, func(any, string) ([]string, []error) { panic("index out of range") }),
		"hangs": checked(sdk.TypeFloat, func(any, string) ([]string, []error) {
			time.Sleep(time.Hour)
			return nil, nil
		}),
	})
}

func sluggish() *sdk.Resource {
	members := fields{"a_wide": optional(sdk.TypeInt)}
	for number := range 100 {
		members[fmt.Sprint("text", number)] = optional(sdk.TypeString)
	}
	refuse := func(_ context.Context, req sdk.ValidateResourceConfigFuncRequest, resp *sdk.ValidateResourceConfigFuncResponse) {
		for name, value := range req.RawConfig.AsValueMap() {
			if name != "a_wide" && value.IsKnown() && !value.IsNull() {
				time.Sleep(2 * time.Second)
				resp.Diagnostics = diag.Errorf("that will not do")
				return
			}
		}
	}
	resource := legacyResource(members)
	resource.ValidateRawResourceConfigFuncs = []sdk.ValidateRawResourceConfigFunc{refuse}
	return resource
}
