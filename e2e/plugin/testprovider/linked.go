package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// linked is an SDKv2 resource whose objects refer to each other, with the habits of one kind of real
// server. Like most, it never calls Partial. Its faults go by its label, and its objects are kept
// under KIND.ID.
type linked struct {
	kind string
	// It has a name, which no two objects share, and which the server makes up if need be.
	named bool
	// Otherwise the server makes the ID up.
	idIsName bool
	// A create with a name that exists writes to that object.
	overwrites bool
	// A delete fails while an object has this one as its parent.
	refusesInUse bool
	// A delete removes the objects that have this one as their parent.
	takesChildren bool
}

var writtenFields = []string{"label", "text", "fixed", "parent", "password", "spec"}

func (l linked) resource() *schema.Resource {
	forced := func() *schema.Schema { return &schema.Schema{Type: schema.TypeString, Optional: true, ForceNew: true} }
	members := fields{
		"label":  {Type: schema.TypeString, Required: true},
		"text":   optional(schema.TypeString),
		"fixed":  forced(),
		"parent": forced(),
		// No read shows it.
		"password": {Type: schema.TypeString, Optional: true, Sensitive: true},
		"spec": {Type: schema.TypeList, Optional: true, ForceNew: true, MaxItems: 1, Elem: object(fields{
			"zone": forced(),
			"note": optional(schema.TypeString),
		})},
		// The text, escaped, and the provider's default labels.
		"rendered":   {Type: schema.TypeString, Computed: true},
		"labels_all": {Type: schema.TypeMap, Computed: true, Elem: stringElement()},
		"old_text":   {Type: schema.TypeString, Optional: true, Computed: true, Deprecated: "Use text."},
	}
	if l.named {
		members["name"] = &schema.Schema{Type: schema.TypeString, Optional: true, Computed: true, ForceNew: true}
	}
	if !l.overwrites {
		members["serial"] = &schema.Schema{Type: schema.TypeString, Computed: true}
	}
	if !switchedOn("old") {
		// New in this release, and left to Read to fill in.
		members["tier"] = &schema.Schema{Type: schema.TypeString, Optional: true, ForceNew: true, Default: "standard"}
	}
	step := func(operation string, do func(*schema.ResourceData, any) error) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
		return func(ctx context.Context, data *schema.ResourceData, labels any) diag.Diagnostics {
			return legacyReport(attempt(ctx, operation, data.Get("label").(string), func() error {
				defer lockCloud()()
				return do(data, labels)
			}))
		}
	}
	return &schema.Resource{
		Schema:        members,
		CreateContext: step("create", l.create),
		ReadContext:   step("read", l.read),
		UpdateContext: step("update", l.update),
		DeleteContext: step("delete", l.delete),
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

func madeUp() string { return "7" + strings.ToLower(rand.Text()[:11]) }

func (l linked) key(id string) string { return l.kind + "." + id }

func loadEntry(key string) (object entry) {
	_ = json.Unmarshal(load(key), &object)
	return object
}

// An empty file under links/OWNER stands for each object that has that name or parent.
func links(owner string) []os.DirEntry {
	found, _ := os.ReadDir(cloudPath("links", owner))
	return found
}

func (l linked) create(data *schema.ResourceData, labels any) error {
	object := entry{"id": "o-" + madeUp(), "serial": madeUp(), "kind": l.kind}
	if l.named {
		name := data.Get("name").(string)
		if name == "" {
			name = "made-" + madeUp()
		}
		object["name"] = name
		if l.idIsName {
			object["id"] = name
		}
		if holders := links(l.key(name)); len(holders) > 0 && !l.overwrites {
			return fmt.Errorf("a %s named %s already exists", l.kind, name)
		} else if len(holders) > 0 {
			object = loadEntry(holders[0].Name())
		}
	}
	data.SetId(object["id"].(string))
	return l.write(data, object, labels, true)
}

func (l linked) update(data *schema.ResourceData, labels any) error {
	object := loadEntry(l.key(data.Id()))
	if object == nil {
		return fmt.Errorf("%s does not exist", data.Id())
	}
	return l.write(data, object, labels, false)
}

func (l linked) write(data *schema.ResourceData, object entry, labels any, isNew bool) error {
	key := l.key(data.Id())
	unlink(key, object)
	for _, name := range writtenFields {
		if isNew || data.HasChange(name) {
			object[name] = data.Get(name)
		}
	}
	object["labels_all"] = labels
	for _, owner := range owners(object) {
		_ = os.WriteFile(cloudPath("links/"+owner, key), nil, 0o600)
	}
	if err := os.WriteFile(objectPath(key), must(json.Marshal(object)), 0o600); err != nil {
		return err
	}
	return l.read(data, nil)
}

func owners(object entry) (found []string) {
	if name, ok := object["name"].(string); ok {
		found = append(found, fmt.Sprint(object["kind"], ".", name))
	}
	if parent, _ := object["parent"].(string); parent != "" {
		found = append(found, parent)
	}
	return found
}

func unlink(key string, object entry) {
	for _, owner := range owners(object) {
		_ = os.Remove(cloudPath("links/"+owner, key))
	}
}

func (l linked) read(data *schema.ResourceData, _ any) error {
	object := loadEntry(l.key(data.Id()))
	if object == nil {
		data.SetId("")
		return nil
	}
	maps.Copy(object, entry{"tier": "standard", "old_text": "retired", "rendered": text(entry{"text": object["text"]})})
	for name, value := range object {
		if name != "id" && name != "password" && data.GetRawState().Type().HasAttribute(name) {
			_ = data.Set(name, value)
		}
	}
	return nil
}

func (l linked) delete(data *schema.ResourceData, _ any) error {
	if users := links(data.Id()); l.refusesInUse && len(users) > 0 {
		return fmt.Errorf("%s is in use by %s", data.Id(), users[0].Name())
	}
	if load(l.key(data.Id())) == nil {
		return fmt.Errorf("%s does not exist", data.Id())
	}
	erase(l.key(data.Id()), l.takesChildren)
	return nil
}

func erase(key string, withChildren bool) {
	object := loadEntry(key)
	unlink(key, object)
	_ = remove(key)
	if id, ok := object["id"].(string); ok && withChildren {
		for _, child := range links(id) {
			erase(child.Name(), strings.HasPrefix(child.Name(), "folder."))
		}
	}
}
