package main

import (
	"context"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// rawServer adds a resource written on the bare protocol, for what neither library can declare: map
// and group blocks, a tuple, and a list block with a dynamic attribute. Each of its plans names
// `pinned` as a reason to replace, changed or not. The fault `unknown` leaves a result undecided.
type rawServer struct{ tfprotov6.ProviderServer }

const rawName = "testbed_raw"

func rawAttribute(name string, kind tftypes.Type) *tfprotov6.SchemaAttribute {
	return &tfprotov6.SchemaAttribute{Name: name, Type: kind, Optional: true}
}

func rawBlock(name string, nesting tfprotov6.SchemaNestedBlockNestingMode, members ...*tfprotov6.SchemaAttribute) *tfprotov6.SchemaNestedBlock {
	return &tfprotov6.SchemaNestedBlock{TypeName: name, Nesting: nesting, Block: &tfprotov6.SchemaBlock{Attributes: members}}
}

var rawSchema = &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{
	Attributes: []*tfprotov6.SchemaAttribute{
		{Name: "key", Type: tftypes.String, Required: true},
		{Name: "id", Type: tftypes.String, Computed: true},
		{Name: "etag", Type: tftypes.String, Computed: true},
		rawAttribute("text", tftypes.String),
		rawAttribute("pinned", tftypes.String),
		rawAttribute("pair", tftypes.Tuple{ElementTypes: []tftypes.Type{tftypes.String, tftypes.Bool}}),
	},
	BlockTypes: []*tfprotov6.SchemaNestedBlock{
		rawBlock("settings", tfprotov6.SchemaNestedBlockNestingModeGroup, rawAttribute("log_level", tftypes.String)),
		rawBlock("route", tfprotov6.SchemaNestedBlockNestingModeMap, rawAttribute("next_hop", tftypes.String)),
		rawBlock("extra", tfprotov6.SchemaNestedBlockNestingModeList, rawAttribute("payload", tftypes.DynamicPseudoType)),
		rawBlock("marker", tfprotov6.SchemaNestedBlockNestingModeSingle),
	},
}}

var rawType = func() tftypes.Object {
	kind := rawSchema.ValueType().(tftypes.Object)
	// Its elements may differ in type, so Terraform sends a tuple.
	kind.AttributeTypes["extra"] = tftypes.DynamicPseudoType
	return kind
}()

func rawValue(wire *tfprotov6.DynamicValue) tftypes.Value { return must(wire.Unmarshal(rawType)) }

func rawWire(value tftypes.Value) *tfprotov6.DynamicValue {
	wire := must(tfprotov6.NewDynamicValue(rawType, value))
	return &wire
}

func (s rawServer) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	resp, err := s.ProviderServer.GetProviderSchema(ctx, req)
	if err == nil && !switchedOn("no-raw") {
		resp.ResourceSchemas[rawName] = rawSchema
	}
	return resp, err
}

func (s rawServer) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	if req.TypeName != rawName {
		return s.ProviderServer.ValidateResourceConfig(ctx, req)
	}
	_, err := req.Config.Unmarshal(rawType)
	return &tfprotov6.ValidateResourceConfigResponse{}, err
}

func (s rawServer) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	if req.TypeName != rawName {
		return s.ProviderServer.UpgradeResourceState(ctx, req)
	}
	state, err := req.RawState.Unmarshal(rawType)
	if err != nil {
		return nil, err
	}
	return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: rawWire(state)}, nil
}

func (s rawServer) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	if req.TypeName != rawName {
		return s.ProviderServer.ReadResource(ctx, req)
	}
	state := tftypes.NewValue(rawType, nil)
	if object := load(keyOf(rawValue(req.CurrentState))); object != nil {
		state = must(tfprotov6.RawState{JSON: object}.Unmarshal(rawType))
	}
	return &tfprotov6.ReadResourceResponse{NewState: rawWire(state)}, nil
}

func (s rawServer) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	if req.TypeName != rawName {
		return s.ProviderServer.PlanResourceChange(ctx, req)
	}
	prior, plan := rawValue(req.PriorState), rawValue(req.ProposedNewState)
	if plan.IsNull() {
		return &tfprotov6.PlanResourceChangeResponse{PlannedState: req.ProposedNewState}, nil
	}
	if text(plain(prior, rawType)) != text(plain(plan, rawType)) {
		plan = with(plan, "etag", tftypes.UnknownValue)
	}
	if prior.IsNull() {
		plan = with(plan, "id", tftypes.UnknownValue)
	}
	root := tftypes.NewAttributePath()
	return &tfprotov6.PlanResourceChangeResponse{
		PlannedState:    rawWire(plan),
		RequiresReplace: []*tftypes.AttributePath{root.WithAttributeName("key"), root.WithAttributeName("pinned")},
	}, nil
}

func (s rawServer) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	if req.TypeName != rawName {
		return s.ProviderServer.ApplyResourceChange(ctx, req)
	}
	prior, state := rawValue(req.PriorState), rawValue(req.PlannedState)
	if state.IsNull() {
		return &tfprotov6.ApplyResourceChangeResponse{NewState: req.PlannedState}, remove(keyOf(prior))
	}
	key, operation := keyOf(state), "update"
	if prior.IsNull() {
		operation = "create"
	}
	state = with(with(state, "id", "id-"+key), "etag", "made-"+strconv.Itoa(nextRevision(key)))
	err := save(operation, key, plain(state, rawType))
	if faultOf(operation, key) == "unknown" {
		state = with(state, "etag", tftypes.UnknownValue)
	}
	return &tfprotov6.ApplyResourceChangeResponse{NewState: rawWire(state)}, err
}
