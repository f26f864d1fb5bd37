package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

// identified has a resource identity, which Update leaves to whoever stored it. Version 1 renames its attribute.
type identified struct{ stored }

func newIdentified() resource.Resource {
	members := attributes{"key": keyAttribute, "id": idAttribute, "text": optionalString}
	return identified{stored{"testbed_identified", schema.Schema{Attributes: members}}}
}

func identitySchema(old bool) (identityschema.Schema, path.Path) {
	name, version := "object_key", int64(1)
	if old {
		name, version = "key", 0
	}
	members := map[string]identityschema.Attribute{name: identityschema.StringAttribute{RequiredForImport: true}}
	return identityschema.Schema{Version: version, Attributes: members}, path.Root(name)
}

var currentIdentity, identityPath = identitySchema(switchedOn("old"))

func (identified) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema = currentIdentity
}

func (r identified) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.stored.Create(ctx, req, resp)
	resp.Identity.SetAttribute(ctx, identityPath, keyOf(req.Plan.Raw))
}

func (r identified) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	r.stored.Read(ctx, req, resp)
	resp.Identity.SetAttribute(ctx, identityPath, keyOf(req.State.Raw))
}

func (identified) UpgradeIdentity(context.Context) map[int64]resource.IdentityUpgrader {
	old, _ := identitySchema(true)
	upgrade := func(ctx context.Context, req resource.UpgradeIdentityRequest, resp *resource.UpgradeIdentityResponse) {
		key := keyOf(req.Identity.Raw)
		record("UpgradeIdentity", entry{"key": key})
		resp.Diagnostics.Append(resp.Identity.Set(ctx, struct {
			Key string `tfsdk:"object_key"`
		}{key})...)
	}
	return map[int64]resource.IdentityUpgrader{0: {PriorSchema: &old, IdentityUpgrader: upgrade}}
}
