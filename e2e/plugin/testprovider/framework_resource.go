package main

import (
	"context"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// stored is a Framework resource of any schema, whose state is its object in the cloud. Every call
// after the first insists on the ticket that an earlier one left in private data.
type stored struct {
	name   string
	schema schema.Schema
}

type privateData interface {
	GetKey(context.Context, string) ([]byte, diag.Diagnostics)
	SetKey(context.Context, string, []byte) diag.Diagnostics
}

func hasTicket(ctx context.Context, private privateData, problems *diag.Diagnostics) bool {
	ticket, _ := private.GetKey(ctx, "ticket")
	if ticket == nil {
		problems.AddError("Private data was lost", "")
	}
	return ticket != nil
}

func report(result outcome, problems *diag.Diagnostics) {
	if result.warning != "" {
		problems.AddWarning("Cloud warning", result.warning)
	}
	if result.err != nil {
		problems.AddError("Cloud error", result.err.Error())
	}
}

func (r stored) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.name
}

func (r stored) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.schema
}

func (r stored) write(ctx context.Context, operation string, plan tftypes.Value, state *tfsdk.State, private privateData) outcome {
	key := keyOf(plan)
	return attempt(ctx, operation, key, func() error {
		revision := strconv.Itoa(nextRevision(key))
		if id, ok := membersOf(plan)["id"]; ok && !id.IsKnown() && id.Type().Is(tftypes.String) {
			plan = with(plan, "id", "id-"+key)
		}
		object := fill(plan, revision)
		request := plain(object, r.schema.Type().TerraformType(ctx)).(entry)
		delete(request, "timeouts")
		if err := save(operation, key, request); err != nil {
			return err
		}
		state.Raw = object
		private.SetKey(ctx, "ticket", []byte(revision))
		return nil
	})
}

func (r stored) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	report(r.write(ctx, "create", req.Plan.Raw, &resp.State, resp.Private), &resp.Diagnostics)
}

func (r stored) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if hasTicket(ctx, req.Private, &resp.Diagnostics) {
		report(r.write(ctx, "update", req.Plan.Raw, &resp.State, resp.Private), &resp.Diagnostics)
	}
}

func (r stored) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if !hasTicket(ctx, req.Private, &resp.Diagnostics) {
		return
	}
	key := keyOf(req.State.Raw)
	report(attempt(ctx, "read", key, func() (err error) {
		if object := load(key); object == nil {
			resp.State.RemoveResource(ctx)
		} else if _, isOld := loadEntry(key)["title"]; !isOld || r.schema.Version == 0 {
			resp.State.Raw, err = tfprotov6.RawState{JSON: object}.Unmarshal(r.schema.Type().TerraformType(ctx))
		}
		if timeouts := membersOf(req.State.Raw)["timeouts"]; !timeouts.IsNull() && !resp.State.Raw.IsNull() {
			resp.State.Raw = with(resp.State.Raw, "timeouts", membersOf(timeouts))
		}
		return err
	}), &resp.Diagnostics)
}

func (r stored) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	if key := keyOf(req.State.Raw); hasTicket(ctx, req.Private, &resp.Diagnostics) {
		report(attempt(ctx, "delete", key, func() error { return remove(key) }), &resp.Diagnostics)
	}
}

func (r stored) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resp.State.SetAttribute(ctx, path.Root("key"), keyOfID(req.ID))
	resp.Private.SetKey(ctx, "ticket", []byte(`"imported"`))
}

func (r stored) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	if r.schema.Version == 0 {
		return nil
	}
	old := versionedSchema(true)
	upgrade := func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
		object := plain(req.State.Raw, req.State.Raw.Type()).(entry)
		object["text"] = object["title"]
		delete(object, "title")
		if port, ok := object["port"].(string); ok {
			object["port"] = must(strconv.Atoi(port))
		}
		if object["listen_on"] != nil {
			object["listen_on"] = []any{object["listen_on"]}
		}
		resp.State.Raw = must(tfprotov6.RawState{JSON: []byte(text(object))}.Unmarshal(r.schema.Type().TerraformType(ctx)))
	}
	return map[int64]resource.StateUpgrader{0: {PriorSchema: &old, StateUpgrader: upgrade}}
}
