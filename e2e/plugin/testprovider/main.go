// A Terraform provider for testing the plugin, built like most large providers: an SDKv2 half and a
// Plugin Framework half behind protocol 6. Its cloud is the folder $TESTBED_CLOUD.
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-mux/tf6muxserver"
	"github.com/hashicorp/terraform-plugin-mux/tf6to5server"
)

const address = "registry.terraform.io/bridgegen/testbed"

// switchedOn tells whether the comma-separated $TESTBED_SWITCHES holds the name. A file
// named switches beside the program takes its place, so that two releases can run at once:
//
//	old            be the previous release, whose versioned resources are at schema version 0
//	protocol5      serve the SDKv2 half alone, over protocol 5
//	newer          be the provider of newer.go instead, over protocol 6 or, with protocol5, over 5
//	debug          with newer: wait for a client to attach, as under a debugger
//	no-raw         leave out testbed_raw, whose schema Pulumi's own bridge cannot map
//	big-schema     make the schema larger than 4 MiB
//	kinds          add the resources of kinds.go
//	temperamental  add one whose validators crash and hang
//	sluggish       add one that takes seconds to refuse any text, without saying which
//	witness        keep the journal beside the program, and note the environment in it
//	exit-at-start  fail before the handshake
//	hang-on-exit   ignore SIGTERM, and stay alive when told to shut down
func switchedOn(name string) bool {
	own, _ := os.ReadFile(filepath.Join(filepath.Dir(must(os.Executable())), "switches"))
	return slices.Contains(strings.Split(cmp.Or(string(own), os.Getenv("TESTBED_SWITCHES")), ","), name)
}

func main() {
	if environment := os.Environ(); switchedOn("witness") {
		os.Setenv("TESTBED_CLOUD", filepath.Dir(must(os.Executable())))
		record("Environment", entry{"variables": environment})
	}
	record("Start", entry{"pid": os.Getpid(), "parent": os.Getppid(), "sockets": os.Getenv("PLUGIN_UNIX_SOCKET_DIR")})
	if switchedOn("exit-at-start") {
		fmt.Fprintln(os.Stderr, "testbed cannot find its licence file")
		os.Exit(3)
	}
	if switchedOn("hang-on-exit") {
		signal.Ignore(syscall.SIGTERM)
		defer time.Sleep(10 * time.Minute)
	}
	if err := serve(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func serve(ctx context.Context) error {
	if switchedOn("newer") {
		return serveNewer(ctx)
	}
	legacy, err := tf5to6server.UpgradeServer(ctx, legacyProvider().GRPCProvider)
	if err != nil {
		return err
	}
	if switchedOn("protocol5") {
		server, err := tf6to5server.DowngradeServer(ctx, func() tfprotov6.ProviderServer { return journalled(legacy) })
		if err != nil {
			return err
		}
		return tf5server.Serve(address, func() tfprotov5.ProviderServer { return server })
	}
	mux, err := tf6muxserver.NewMuxServer(ctx,
		providerserver.NewProtocol6(frameworkProvider{}),
		func() tfprotov6.ProviderServer { return legacy })
	if err != nil {
		return err
	}
	return tf6server.Serve(address, func() tfprotov6.ProviderServer { return journalled(rawServer{mux.ProviderServer()}) })
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
