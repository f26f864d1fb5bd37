package main

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// successor takes over the objects of testbed_anonymous, and calls their text a caption.
type successor struct{ stored }

func newSuccessor() resource.Resource {
	caption := schema.StringAttribute{Optional: true, PlanModifiers: replaces}
	return successor{stored{"testbed_successor", schema.Schema{Attributes: attributes{"key": keyAttribute, "caption": caption}}}}
}

func (r successor) MoveState(context.Context) []resource.StateMover {
	source := frameworkSchemas()["testbed_anonymous"]
	move := func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
		if req.SourceTypeName == "testbed_anonymous" {
			resp.TargetState.Raw = r.state(ctx, plain(req.SourceState.Raw, req.SourceState.Raw.Type()).(entry))
			resp.TargetPrivate.SetKey(ctx, "ticket", []byte(`"moved"`))
		}
	}
	return []resource.StateMover{{SourceSchema: &source, StateMover: move}}
}

func (r successor) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if object := loadEntry(keyOf(req.State.Raw)); object == nil {
		resp.State.RemoveResource(ctx)
	} else if hasTicket(ctx, req.Private, &resp.Diagnostics) {
		resp.State.Raw = r.state(ctx, object)
	}
}

func (r successor) state(ctx context.Context, object entry) tftypes.Value {
	state := entry{"key": object["key"], "caption": cmp.Or(object["caption"], object["text"])}
	return must(tfprotov6.RawState{JSON: []byte(text(state))}.Unmarshal(r.schema.Type().TerraformType(ctx)))
}
