package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// legacy is an SDKv2 resource of any schema. Like real ones, it sends zero values for what is unset
// and reads the object back after each write.
type legacy fields

func legacyResource(members fields) *schema.Resource {
	members["key"] = &schema.Schema{Type: schema.TypeString, Required: true, ForceNew: true}
	resource := legacy(members)
	return &schema.Resource{
		Schema:        members,
		CreateContext: resource.writer("create"),
		UpdateContext: resource.writer("update"),
		ReadContext: func(ctx context.Context, data *schema.ResourceData, _ any) diag.Diagnostics {
			return legacyReport(attempt(ctx, "read", keyOfID(data.Id()), func() error { return resource.read(data) }))
		},
		DeleteContext: func(ctx context.Context, data *schema.ResourceData, _ any) diag.Diagnostics {
			key := keyOfID(data.Id())
			recordTimeout("delete", key, data)
			return legacyReport(attempt(ctx, "delete", key, func() error { return remove(key) }))
		},
		Importer: &schema.ResourceImporter{StateContext: func(_ context.Context, data *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
			data.SetId("id-" + keyOfID(data.Id()))
			return []*schema.ResourceData{data}, nil
		}},
	}
}

func recordTimeout(operation, key string, data *schema.ResourceData) {
	record("Timeout", entry{"key": key, "operation": operation, "seconds": data.Timeout(operation).Seconds()})
}

func legacyReport(result outcome) diag.Diagnostics {
	problems := diag.FromErr(result.err)
	if result.warning != "" {
		problems = append(problems, diag.Diagnostic{Severity: diag.Warning, Summary: result.warning})
	}
	return problems
}

func (r legacy) writer(operation string) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(ctx context.Context, data *schema.ResourceData, _ any) diag.Diagnostics {
		key := data.Get("key").(string)
		recordTimeout(operation, key, data)
		result := attempt(ctx, operation, key, func() error {
			object := r.request(data, nextRevision(key))
			if err := save(operation, key, object); err != nil {
				return err
			}
			data.SetId("id-" + key)
			if alias, _ := object["alias"].(string); alias != "" {
				data.SetId("id-" + key + "@" + alias)
			}
			return r.read(data)
		})
		data.Partial(!result.changed)
		return legacyReport(result)
	}
}

// request is the object that the cloud makes of the planned values.
func (r legacy) request(data *schema.ResourceData, revision int) entry {
	object := entry{}
	for name, field := range r {
		if field.WriteOnly {
			continue
		}
		value := withoutSets(data.Get(name), revision)
		switch {
		case field.StateFunc != nil && data.HasChange(name) && value != "":
			value = field.StateFunc(value)
		case field.Computed && value == "":
			value = fmt.Sprint("made-", name, "-", revision)
		}
		object[name] = value
	}
	if r["status"] != nil {
		object["status"] = []any{entry{"last_write": revision}}
	}
	if r["quota_gb"] != nil {
		if data.HasChange("quota_mb") {
			object["quota_gb"] = data.Get("quota_mb").(int) / 1024
		} else {
			object["quota_mb"] = data.Get("quota_gb").(int) * 1024
		}
	}
	return object
}

// withoutSets makes JSON of an SDKv2 value, and gives new members their IDs.
func withoutSets(value any, revision int) any {
	switch value := value.(type) {
	case *schema.Set:
		return withoutSets(value.List(), revision)
	case []any:
		elements := []any{}
		for _, element := range value {
			elements = append(elements, withoutSets(element, revision))
		}
		return elements
	case entry:
		members := entry{}
		for name, member := range value {
			members[name] = withoutSets(member, revision)
		}
		if members["member_id"] == "" {
			members["member_id"] = "made-" + digest(fmt.Sprint(text(members), revision))
		}
		return members
	}
	return value
}

func (r legacy) read(data *schema.ResourceData) error {
	stored := load(keyOfID(data.Id()))
	if stored == nil {
		data.SetId("")
		return nil
	}
	var object entry
	err := json.Unmarshal(stored, &object)
	for name, value := range object {
		// The previous release wrote it.
		if host, isText := value.(string); isText && r[name].Type == schema.TypeList {
			value = []any{entry{"host_name": host}}
		}
		err = errors.Join(err, data.Set(name, value))
	}
	return err
}
