"""What the Yandex Go SDK costs to compile, beside the one that Pulumi's generator writes from the same schema."""

import json
import shutil
import uuid
from pathlib import Path

from generator import fresh, ours, peer_sdks
from harness import corpus
from measure import Cost, cost_of, rows
from sdk.go_toolchain import go, go_module, module_path

PROGRAM = """package main

import (
{imports}
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func main() {{
	pulumi.Run(func(ctx *pulumi.Context) error {{
		network, err := {network}.NewVpcNetwork(ctx, "network", nil)
		if err != nil {{
			return err
		}}
		subnet, err := {subnet}.NewVpcSubnet(ctx, "subnet", &{subnet}.VpcSubnetArgs{{
			NetworkId:    network.ID(),
			V4CidrBlocks: pulumi.ToStringArray([]string{{"10.0.0.0/24"}}),
		}})
		if err != nil {{
			return err
		}}
		_, err = {vm}.NewComputeInstance(ctx, "vm", &{vm}.ComputeInstanceArgs{{
			BootDisk:  {vm}.ComputeInstanceBootDiskArgs{{}},
			Resources: {vm}.ComputeInstanceResourcesArgs{{}},
			NetworkInterfaces: {vm}.ComputeInstanceNetworkInterfaceArray{{
				{vm}.ComputeInstanceNetworkInterfaceArgs{{SubnetId: subnet.ID()}},
			}},
		}})
		return err
	}})
}}
"""
PARTS = {"network": "vpc", "subnet": "vpc", "vm": "compute"}


def project(work: Path) -> Path:
    """Its module has a new path each time, so that Go's build cache holds Pulumi's SDK and none of this one."""
    folder = fresh(work)
    (folder / "bridgegen.toml").write_text(f'repository = "https://example.com/{uuid.uuid4().hex}"\n')
    ours(folder, "tfgen", "--schema", corpus("corpus/yandex-0.150.0/export.json"))
    ours(folder, "build-sdks", "--language", "go")
    return folder


def build(work: Path, sdk: Path, imports: list[str], names: dict[str, str]) -> Cost:
    """Of the program with a network, a subnet and a VM, and of all that it imports from the SDK."""
    folder = go_module(fresh(work), sdk)
    lines = "\n".join(f'\t"{module_path(sdk)}/go/{path}"' for path in imports)
    (folder / "main.go").write_text(PROGRAM.format(imports=lines, **names))
    go(folder, "build", *(f"github.com/pulumi/pulumi/sdk/v3/go/pulumi{it}" for it in ["", "/config", "/internals"]))
    return cost_of("go", "-C", folder, "build", "-o", "program", ".")


def go_builds(work: Path) -> None:
    """Takes about ten minutes, and the peer 10 GB."""
    theirs = project(work)
    [schema] = theirs.rglob("schema.json")
    schema.write_text(json.dumps(json.loads(schema.read_text()) | {"version": "1.0.0"}))
    shutil.rmtree(theirs / "sdk/go")
    peer_sdks(work, schema, theirs / "sdk", ["go"])
    whole = dict.fromkeys(PARTS, "yandex")
    mine = build(work, project(work), ["yandex/parts/compute", "yandex/parts/vpc"], PARTS)
    my_whole, peer = (build(work, sdk, ["yandex"], whole) for sdk in [project(work), theirs])
    rows("A Go program that imports the whole Yandex SDK", my_whole, peer)
    rows("The same, importing two parts", mine, peer)
