package main

import (
	"context"
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/list"
	listschema "github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// user has an identity, and write-only passwords, which the cloud keeps in passwords/KEY.
type user struct{ stored }

type userIdentity struct {
	Key   string       `tfsdk:"user_key"`
	Realm types.String `tfsdk:"realm"`
}

func newUser() resource.Resource {
	writeOnly := schema.StringAttribute{Optional: true, WriteOnly: true}
	return user{stored{"testbed_user", schema.Schema{
		Attributes: attributes{
			"key": keyAttribute, "id": idAttribute, "text": optionalString,
			"fixed_text":          schema.StringAttribute{Optional: true, PlanModifiers: replaces},
			"password_wo":         writeOnly,
			"password_wo_version": schema.Int64Attribute{Optional: true},
		},
		Blocks: blocks{"device": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: attributes{
			"label": optionalString, "pin_wo": schema.Int64Attribute{Required: true, WriteOnly: true},
		}}}},
	}}}
}

func (user) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema = identityschema.Schema{Attributes: map[string]identityschema.Attribute{
		"user_key": identityschema.StringAttribute{RequiredForImport: true},
		"realm":    identityschema.StringAttribute{OptionalForImport: true},
	}}
}

// The cloud takes the passwords when a user is made, and when their version changes.
func setPasswords(config tftypes.Value) {
	object := plain(config, config.Type()).(entry)
	passwords := entry{"password": object["password_wo"], "devices": object["device"]}
	_ = os.WriteFile(cloudPath("passwords", keyOf(config)), []byte(text(passwords)), 0o600)
}

func (r user) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.stored.Create(ctx, req, resp)
	setPasswords(req.Config.Raw)
	resp.Identity.Set(ctx, userIdentity{Key: keyOf(req.Plan.Raw)})
}

func (r user) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.stored.Update(ctx, req, resp)
	if version := "password_wo_version"; !membersOf(req.State.Raw)[version].Equal(membersOf(req.Plan.Raw)[version]) {
		setPasswords(req.Config.Raw)
	}
	resp.Identity.Set(ctx, userIdentity{Key: keyOf(req.Plan.Raw)})
}

func (r user) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	r.stored.Read(ctx, req, resp)
	resp.Identity.Set(ctx, userIdentity{Key: keyOf(req.State.Raw)})
}

func (r user) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	r.stored.ImportState(ctx, req, resp)
	if req.ID == "" {
		var identity userIdentity
		resp.Diagnostics.Append(req.Identity.Get(ctx, &identity)...)
		resp.State.SetAttribute(ctx, path.Root("key"), identity.Key)
	}
}

// users lists them in the order of their keys. The fault list.KEY strikes when it gets to that one.
type users struct{}

func (users) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "testbed_user"
}

func (users) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	resp.Schema = listschema.Schema{Attributes: map[string]listschema.Attribute{
		"key_prefix": listschema.StringAttribute{Optional: true},
	}}
}

func (users) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	prefix, left := as[string](membersOf(req.Config.Raw)["key_prefix"]), req.Limit
	record("List", entry{"limit": req.Limit})
	stream.Results = func(push func(list.ListResult) bool) {
		for _, file := range must(os.ReadDir(cloudPath("objects", ""))) {
			key := strings.TrimSuffix(file.Name(), ".json")
			if !strings.HasPrefix(key, prefix) {
				continue
			}
			result := req.NewListResult(ctx)
			result.DisplayName = "User " + key
			result.Identity.Set(ctx, userIdentity{Key: key})
			report(attempt(ctx, "list", key, func() error { return nil }), &result.Diagnostics)
			if left--; left < 0 || !push(result) {
				return
			}
		}
	}
}
