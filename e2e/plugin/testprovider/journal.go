package main

import (
	"context"
	"encoding/json"
	"os"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type entry = map[string]any

// record appends a line to journal.jsonl, from which tests learn what the provider was sent.
func record(call string, fields entry) {
	if os.Getenv("TESTBED_CLOUD") == "" {
		return
	}
	fields["call"] = call
	file := must(os.OpenFile(cloudPath("", "journal.jsonl"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600))
	defer file.Close()
	must(file.WriteString(text(fields) + "\n"))
}

type journal struct {
	tfprotov6.ProviderServer
	schemas func() *tfprotov6.GetProviderSchemaResponse
}

func journalled(server tfprotov6.ProviderServer) journal {
	return journal{server, sync.OnceValue(func() *tfprotov6.GetProviderSchemaResponse {
		return must(server.GetProviderSchema(context.Background(), &tfprotov6.GetProviderSchemaRequest{}))
	})}
}

func decoded(value *tfprotov6.DynamicValue, kind tftypes.Type) any {
	if value == nil {
		return "<absent>"
	}
	result, err := value.Unmarshal(kind)
	if err != nil {
		return "<invalid: " + err.Error() + ">"
	}
	return plain(result, kind)
}

// resource records a call about one resource, under the key that its values hold.
func (j journal) resource(call, name string, fields entry) {
	kind := tftypes.Type(rawType)
	if name != rawName {
		kind = j.schemas().ResourceSchemas[name].ValueType()
	}
	line := entry{"type": name}
	for field, value := range fields {
		if wire, ok := value.(*tfprotov6.DynamicValue); ok {
			value = decoded(wire, kind)
		}
		if object, ok := value.(entry); ok && object["key"] != nil {
			line["key"] = object["key"]
		}
		line[field] = value
	}
	record(call, line)
}

func (j journal) ConfigureProvider(ctx context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	record("Configure", entry{"config": decoded(req.Config, j.schemas().Provider.ValueType()), "version": req.TerraformVersion})
	return j.ProviderServer.ConfigureProvider(ctx, req)
}

func (j journal) StopProvider(ctx context.Context, req *tfprotov6.StopProviderRequest) (*tfprotov6.StopProviderResponse, error) {
	record("Stop", entry{})
	return j.ProviderServer.StopProvider(ctx, req)
}

func (j journal) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	var stored struct{ Key string }
	_ = json.Unmarshal(req.RawState.JSON, &stored)
	record("Upgrade", entry{"type": req.TypeName, "key": stored.Key, "version": req.Version, "state": json.RawMessage(req.RawState.JSON)})
	return j.ProviderServer.UpgradeResourceState(ctx, req)
}

func (j journal) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	j.resource("Plan", req.TypeName, entry{"prior": req.PriorState, "proposed": req.ProposedNewState, "config": req.Config, "private": string(req.PriorPrivate)})
	return j.ProviderServer.PlanResourceChange(ctx, req)
}

func (j journal) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	j.resource("Apply", req.TypeName, entry{"prior": req.PriorState, "planned": req.PlannedState, "config": req.Config, "private": string(req.PlannedPrivate)})
	return j.ProviderServer.ApplyResourceChange(ctx, req)
}

func (j journal) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	j.resource("Read", req.TypeName, entry{"prior": req.CurrentState, "private": string(req.Private)})
	return j.ProviderServer.ReadResource(ctx, req)
}

func (j journal) ImportResourceState(ctx context.Context, req *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	record("Import", entry{"type": req.TypeName, "key": keyOfID(req.ID), "id": req.ID})
	return j.ProviderServer.ImportResourceState(ctx, req)
}

// The plugin validates before every change, so only a test that is about validation wants to see it.
func (j journal) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	if switchedOn("witness") {
		record("Validate", entry{"type": req.TypeName})
	}
	return j.ProviderServer.ValidateResourceConfig(ctx, req)
}
