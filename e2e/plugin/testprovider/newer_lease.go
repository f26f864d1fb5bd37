package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
)

// lease is the file leases/KEY while it is open. Each renewal hands out a new ticket, and only the latest one counts.
type lease struct{}

type ticket struct{ Key, Serial string }

const renewalTime = 200 * time.Millisecond

func (lease) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = "testbed_lease"
}

func (lease) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"key":    schema.StringAttribute{Required: true},
		"renews": schema.BoolAttribute{Optional: true},
		"token":  schema.StringAttribute{Computed: true},
	}}
}

func issue(ctx context.Context, key string, private privateData) error {
	data := []byte(text(ticket{key, rand.Text()}))
	private.SetKey(ctx, "ticket", data)
	return os.WriteFile(cloudPath("leases", key), data, 0o600)
}

func withTicket(ctx context.Context, operation string, private privateData, change func(key string) error) outcome {
	data, _ := private.GetKey(ctx, "ticket")
	var shown ticket
	_ = json.Unmarshal(data, &shown)
	record(operation, entry{"key": shown.Key})
	return attempt(ctx, operation, shown.Key, func() error {
		if latest, _ := os.ReadFile(cloudPath("leases", shown.Key)); string(latest) != string(data) {
			return errors.New("the ticket is out of date")
		}
		return change(shown.Key)
	})
}

func (lease) Open(ctx context.Context, req ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	key, token := keyOf(req.Config.Raw), "token-"+rand.Text()
	record("open", entry{"key": key, "token": token})
	report(attempt(ctx, "open", key, func() error { return issue(ctx, key, resp.Private) }), &resp.Diagnostics)
	resp.Result.SetAttribute(ctx, path.Root("token"), token)
	if as[bool](membersOf(req.Config.Raw)["renews"]) {
		resp.RenewAt = time.Now().Add(renewalTime)
	}
}

func (lease) Renew(ctx context.Context, req ephemeral.RenewRequest, resp *ephemeral.RenewResponse) {
	report(withTicket(ctx, "renew", req.Private, func(key string) error { return issue(ctx, key, resp.Private) }), &resp.Diagnostics)
	resp.RenewAt = time.Now().Add(renewalTime)
}

// Like a call to a server, it takes a moment, and gives up if the provider is told to stop.
func (lease) Close(ctx context.Context, req ephemeral.CloseRequest, resp *ephemeral.CloseResponse) {
	report(withTicket(ctx, "close", req.Private, func(key string) error {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(20 * time.Millisecond):
			return os.Remove(cloudPath("leases", key))
		}
	}), &resp.Diagnostics)
}
