package main

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

type fields = map[string]*schema.Schema

func optional(kind schema.ValueType) *schema.Schema {
	return &schema.Schema{Type: kind, Optional: true}
}

func collection(kind schema.ValueType, element any) *schema.Schema {
	return &schema.Schema{Type: kind, Optional: true, Elem: element}
}

func object(members fields) *schema.Resource { return &schema.Resource{Schema: members} }

func stringElement() *schema.Schema { return &schema.Schema{Type: schema.TypeString} }

// The SDKv2 half.
func legacyProvider() *schema.Provider {
	provider := &schema.Provider{
		Schema: fields{
			"region":         optional(schema.TypeString),
			"api_token":      {Type: schema.TypeString, Optional: true, Sensitive: true},
			"insecure":       optional(schema.TypeBool),
			"max_retries":    optional(schema.TypeInt),
			"zones":          collection(schema.TypeList, stringElement()),
			"default_labels": collection(schema.TypeMap, stringElement()),
			"assume_role": {Type: schema.TypeList, Optional: true, MaxItems: 1, Elem: object(fields{
				"role_name":   optional(schema.TypeString),
				"use_cache":   optional(schema.TypeBool),
				"external_id": optional(schema.TypeString),
			})},
		},
		ResourcesMap: map[string]*schema.Resource{
			"testbed_legacy":           legacyValue(),
			"testbed_legacy_account":   legacyAccount(),
			"testbed_legacy_versioned": legacyVersioned(),
			"testbed_bucket":           linked{kind: "bucket", named: true, idIsName: true}.resource(),
			"testbed_document":         linked{kind: "document", named: true, idIsName: true, overwrites: true}.resource(),
			"testbed_folder":           linked{kind: "folder", named: true, idIsName: true, takesChildren: true}.resource(),
			"testbed_network":          linked{kind: "network", named: true, refusesInUse: true}.resource(),
			"testbed_token":            linked{kind: "token"}.resource(),
		},
		ConfigureContextFunc: func(_ context.Context, data *schema.ResourceData) (any, diag.Diagnostics) {
			return data.Get("default_labels"), nil
		},
		DataSourcesMap: map[string]*schema.Resource{"testbed_legacy_lookup": legacyLookup()},
	}
	if switchedOn("kinds") {
		maps.Copy(provider.ResourcesMap, legacyKinds())
	}
	if switchedOn("temperamental") {
		provider.ResourcesMap["testbed_temperamental"] = temperamental()
	}
	if switchedOn("sluggish") {
		provider.ResourcesMap["testbed_sluggish"] = sluggish()
	}
	return provider
}

// Every type, and the habits that make SDKv2's plans differ from the configuration.
func legacyValue() *schema.Resource {
	resource := legacyResource(fields{
		"text":       optional(schema.TypeString),
		"flag":       optional(schema.TypeBool),
		"whole":      optional(schema.TypeInt),
		"ratio":      optional(schema.TypeFloat),
		"words":      collection(schema.TypeList, stringElement()),
		"tags":       collection(schema.TypeSet, stringElement()),
		"labels":     collection(schema.TypeMap, stringElement()),
		"password":   {Type: schema.TypeString, Optional: true, Sensitive: true},
		"zone":       {Type: schema.TypeString, Optional: true, Computed: true},
		"size":       {Type: schema.TypeInt, Optional: true, Default: 10},
		"fixed_text": {Type: schema.TypeString, Optional: true, ForceNew: true},
		"script":     {Type: schema.TypeString, Optional: true, ForceNew: true, StateFunc: func(value any) string { return digest(value.(string)) }},
		"any_case": {Type: schema.TypeString, Optional: true,
			DiffSuppressFunc: func(_, before, after string, _ *schema.ResourceData) bool { return strings.EqualFold(before, after) }},
		"etag":   {Type: schema.TypeString, Computed: true},
		"status": {Type: schema.TypeList, Computed: true, Elem: object(fields{"last_write": {Type: schema.TypeInt, Computed: true}})},
		"boot": {Type: schema.TypeList, Optional: true, MaxItems: 1, Elem: object(fields{
			"image_name": {Type: schema.TypeString, Optional: true, ForceNew: true},
			"size":       {Type: schema.TypeInt, Optional: true, Default: 5},
			"option":     collection(schema.TypeSet, object(fields{"text": optional(schema.TypeString)})),
		})},
		"policy": {Type: schema.TypeSet, Optional: true, Computed: true, MaxItems: 1, Elem: object(fields{"text": optional(schema.TypeString)})},
		"disk": collection(schema.TypeList, object(fields{
			"host_name": optional(schema.TypeString),
			"labels":    collection(schema.TypeMap, stringElement()),
			"member_id": {Type: schema.TypeString, Computed: true},
		})),
		"rule": collection(schema.TypeSet, object(fields{
			"port":      {Type: schema.TypeInt, Required: true},
			"protocol":  {Type: schema.TypeString, Optional: true, Default: "tcp"},
			"ranges":    collection(schema.TypeList, stringElement()),
			"member_id": {Type: schema.TypeString, Computed: true},
		})),
		"route": {Type: schema.TypeSet, Optional: true, Computed: true, ConfigMode: schema.SchemaConfigModeAttr, Elem: object(fields{
			"next_hop": optional(schema.TypeString),
			"weight":   optional(schema.TypeInt),
		})},
	})
	resource.CustomizeDiff = func(_ context.Context, change *schema.ResourceDiff, _ any) error {
		if change.HasChange("text") {
			return change.SetNewComputed("etag")
		}
		return nil
	}
	return resource
}

// A name, an ID that changes, settings that exclude each other, secrets and timeouts.
func legacyAccount() *schema.Resource {
	resource := legacyResource(fields{
		"name":                {Type: schema.TypeString, Optional: true, Computed: true, ForceNew: true, ConflictsWith: []string{"name_prefix"}},
		"name_prefix":         {Type: schema.TypeString, Optional: true, ForceNew: true, ConflictsWith: []string{"name"}},
		"text":                optional(schema.TypeString),
		"alias":               optional(schema.TypeString),
		"quota_mb":            {Type: schema.TypeInt, Optional: true, Computed: true, ConflictsWith: []string{"quota_gb"}},
		"quota_gb":            {Type: schema.TypeInt, Optional: true, Computed: true, ConflictsWith: []string{"quota_mb"}},
		"password_wo":         {Type: schema.TypeString, Optional: true, WriteOnly: true},
		"password_wo_version": optional(schema.TypeInt),
		"login": {Type: schema.TypeList, Optional: true, MaxItems: 2, Elem: object(fields{
			"user_name": {Type: schema.TypeString, Required: true, ValidateFunc: func(value any, name string) ([]string, []error) {
				if strings.HasPrefix(value.(string), "bad") {
					return nil, []error{fmt.Errorf("unacceptable word %q", value)}
				}
				return nil, nil
			}},
			"private_key": {Type: schema.TypeString, Optional: true, Sensitive: true},
		})},
	})
	limit := schema.DefaultTimeout(5 * time.Minute)
	resource.Timeouts = &schema.ResourceTimeout{Create: limit, Update: limit, Delete: limit}
	return resource
}

// Version 1 turns the string listen_on into a block.
func legacyVersioned() *schema.Resource {
	old := legacyResource(fields{"listen_on": optional(schema.TypeString)})
	if switchedOn("old") {
		return old
	}
	resource := legacyResource(fields{"listen_on": collection(schema.TypeList, object(fields{"host_name": optional(schema.TypeString)}))})
	resource.SchemaVersion = 1
	resource.StateUpgraders = []schema.StateUpgrader{{
		Type: old.CoreConfigSchema().ImpliedType(),
		Upgrade: func(_ context.Context, state entry, _ any) (entry, error) {
			host, ok := state["listen_on"].(string)
			if !ok {
				return nil, fmt.Errorf("this is not a state of version 0: %v", state)
			}
			state["listen_on"] = []any{entry{"host_name": host}}
			return state, nil
		},
	}}
	return resource
}

func legacyLookup() *schema.Resource {
	return &schema.Resource{
		Schema: fields{
			"key":    {Type: schema.TypeString, Required: true},
			"filter": {Type: schema.TypeList, Optional: true, MaxItems: 1, Elem: object(fields{"host_name": optional(schema.TypeString)})},
			"match":  {Type: schema.TypeList, Computed: true, Elem: object(fields{"host_name": {Type: schema.TypeString, Computed: true}})},
		},
		ReadContext: func(_ context.Context, data *schema.ResourceData, _ any) diag.Diagnostics {
			data.SetId("id-" + data.Get("key").(string))
			return diag.FromErr(data.Set("match", data.Get("filter")))
		},
	}
}
