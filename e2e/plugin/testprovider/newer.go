package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

// newerProvider has one member of each of Terraform's newer kinds, and nothing that protocol 5 lacks.
type newerProvider struct{}

func serveNewer(ctx context.Context) error {
	options := providerserver.ServeOpts{Address: address, ProtocolVersion: 6, Debug: switchedOn("debug")}
	if switchedOn("protocol5") {
		options.ProtocolVersion = 5
	}
	return providerserver.Serve(ctx, func() provider.Provider { return newerProvider{} }, options)
}

func (newerProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "testbed"
}

func (newerProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (newerProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (newerProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (newerProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{newUser}
}

func (newerProvider) ListResources(context.Context) []func() list.ListResource {
	return []func() list.ListResource{func() list.ListResource { return users{} }}
}

func (newerProvider) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return []func() ephemeral.EphemeralResource{func() ephemeral.EphemeralResource { return lease{} }}
}

func (newerProvider) Actions(context.Context) []func() action.Action {
	return []func() action.Action{func() action.Action { return notify{} }}
}
