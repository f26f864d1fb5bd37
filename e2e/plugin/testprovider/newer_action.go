package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/action/schema"
)

// notify leaves nothing but a line in the journal.
type notify struct{}

func (notify) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = "testbed_notify"
}

func (notify) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"key":  schema.StringAttribute{Required: true},
		"text": schema.StringAttribute{Optional: true},
	}}
}

func (notify) Invoke(ctx context.Context, req action.InvokeRequest, resp *action.InvokeResponse) {
	key, config := keyOf(req.Config.Raw), plain(req.Config.Raw, req.Config.Raw.Type())
	resp.SendProgress(action.InvokeProgressEvent{Message: "sending " + text(config)})
	report(attempt(ctx, "notify", key, func() error {
		record("notify", entry{"key": key, "config": config})
		return nil
	}), &resp.Diagnostics)
}
