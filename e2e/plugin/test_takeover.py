"""Stacks that Pulumi's Go bridge made carry on under the plugin."""

import asyncio
import base64
import contextlib
import json
import os
import shutil
import signal

import pulumi
import pytest
from harness import tool
from plugin.cloud import BEYOND_FLOAT, running
from plugin.configurations import ed25519_key
from plugin.wire import reveal
from pulumi.runtime.settings import register_package

DELTA = "__pulumi_raw_state_delta"
MEMBER = {"hostName": "h", "aliases": ["b", "a"]}
RESOURCES = {
    "password": ("random_password", {"length": 12, "keepers": {"snake_case": "1"}}),
    "string": ("random_string", {"length": 8, "special": False}),
    "shuffle": ("random_shuffle", {"inputs": ["a", "b", "c"], "keepers": {}}),
    "key": ("tls_private_key", {"algorithm": "ED25519"}),
    "request": (
        "tls_cert_request",
        {"privateKeyPem": ed25519_key(1), "subjects": [{"commonName": "a"}], "dnsNames": []},
    ),
    "file": ("local_file", {"filename": "kept.txt", "content": "kept"}),
    "value": ("testbed_value", {"key": "value", "tags": ["b", "a"], "ratio": 0.5, "fixedWords": [], "password": "p"}),
    "dynamic": ("testbed_value", {"key": "dynamic", "anything": {"snake_case": "x"}}),
    "nested": ("testbed_nested", {"key": "nested", "peers": [MEMBER], "endpoints": {"a_b": MEMBER}, "disks": [MEMBER]}),
    "versioned": ("testbed_versioned", {"key": "versioned", "port": 80}),
    "anonymous": ("testbed_anonymous", {"key": "anonymous"}),
    "legacy": ("testbed_legacy", {"key": "legacy", "script": "s", "boot": {"imageName": "i"}, "rules": [{"port": 1}]}),
    "account": ("testbed_legacy_account", {"key": "account"}),
}


@pytest.fixture
def upstream(tmp_path):
    """A folder for the peer's providers, which it leaves running."""
    folder = tmp_path / "upstream"
    yield folder
    for process in running(folder):
        with contextlib.suppress(ProcessLookupError):
            os.kill(process, signal.SIGKILL)


@pytest.mark.parametrize("host", ["naming its packages", "inline"])
def test_a_stack_of_the_dynamic_bridge_continues_unchanged(packages, stack, cloud, upstream, host):
    # The dynamic bridge generates no names.
    ours = {name: packages.real(name) for name in ("random", "tls", "local")}
    ours["testbed"] = packages.testbed("auto_naming = false", switches="no-raw")
    stack.install(*ours.values())
    peer = stack.home / "plugins/resource-terraform-provider-v0.0.0-dev/pulumi-resource-terraform-provider"
    peer.parent.mkdir()
    peer.symlink_to(tool("peer") / "bin" / peer.name)
    schemas = {}
    for name, package in ours.items():
        shutil.copytree(package.plugin / "upstream", upstream, copy_function=os.link, dirs_exist_ok=True)
        # By path: given a name, the CLI looks for the latest release on GitHub.
        schemas[name] = json.loads(stack.pulumi("package", "get-schema", peer, upstream / f"terraform-provider-{name}"))

    def under_the_peer():
        for name, (kind, inputs) in RESOURCES.items():
            schema = schemas[kind.split("_")[0]]
            parameter = schema["parameterization"]["parameter"]
            registered = register_package(
                "terraform-provider", "0.0.0-dev", "", schema["name"], schema["version"], parameter
            )
            token = ours[schema["name"]].token(kind)
            assert inputs.keys() <= schema["resources"][token]["inputProperties"].keys()
            pulumi.CustomResource(token, name, inputs, package_ref=asyncio.ensure_future(registered))

    def under_ours(resources):
        return lambda: [ours[kind.split("_")[0]].resource(kind, name, it) for name, (kind, it) in resources.items()]

    stack.configure({"testbed:insecure": True, "testbed:assumeRole": {"useCache": True}})
    stack.up(under_the_peer)
    before = stack.revealed()
    assert before.keys() == RESOURCES.keys()

    # For an inline program the engine takes the packages from the stack, the peer's parameters included.
    stack.required = [] if host == "inline" else ours.values()
    cloud.forget_calls()
    assert stack.up(under_ours(RESOURCES)).actions == {}
    assert cloud.writes() == []
    assert stack.refresh().drift == {}
    after = stack.revealed()
    for name in RESOURCES:
        assert '"bridgegen"' in after[name]["outputs"]["__meta"]
        assert after[name]["id"] == before[name]["id"]
        assert after[name]["outputs"].get("result") == before[name]["outputs"].get("result")
    assert (stack.folder / "kept.txt").read_text() == "kept"

    changed = {name: (kind, it | {"text": "x"}) for name, (kind, it) in RESOURCES.items() if "testbed" in kind}
    del changed["versioned"]
    assert stack.up(under_ours(RESOURCES | changed)).actions == dict.fromkeys(changed, "update")
    stack.destroy()
    assert cloud.keys() == [] and not (stack.folder / "kept.txt").exists()


# The static bridge cannot be built for the test provider, so these states are written out as it stores them.
TIMEOUTS = {"e2bfb730-ecaa-11e6-8f88-34363bc7c4c0": {"delete": 7_000_000_000}}
LEGACY_DELTA = {
    "obj": {"ps": {"listenOns": {"arr": {"el": {"0": {"obj": {}}}}}}, "renamed": {"listenOns": "listen_on"}}
}


@pytest.mark.parametrize(
    "reserved",
    [
        {"__meta": json.dumps({"schema_version": "1"} | TIMEOUTS)},
        {"__meta": json.dumps({"schema_version": "1"} | TIMEOUTS), DELTA: LEGACY_DELTA},
        {},
    ],
    ids=["meta", "meta and delta", "neither"],
)
def test_state_of_the_static_bridges_sdkv2_path(launch, plugin, cloud, reserved):
    inputs = {"key": "a", "listenOns": [{"hostName": "h"}]}
    thing = plugin.created("testbed_legacy_versioned", inputs)
    thing.inputs = {"key": "a", "listenOns": [{"hostName": "h", "__defaults": []}], "__defaults": []}
    thing.outputs = inputs | {"id": "id-a"} | reserved
    assert thing.action(inputs) == "none"
    assert cloud.last("Upgrade")["version"] == 1
    thing.moved_to(launch().configure()).delete()
    assert cloud.last("Timeout")["seconds"] == (7 if reserved else 1200)


@pytest.mark.parametrize("with_delta", [False, True])
def test_state_of_the_static_bridges_framework_path(plugin, cloud, with_delta):
    thing = plugin.created("testbed_versioned", {"key": "a", "port": 80})
    private = base64.b64encode(json.dumps({"ticket": base64.b64encode(b"1").decode()}).encode()).decode()
    meta = json.dumps({"schema_version": "1", "private_state": private})
    thing.outputs = {"key": "a", "id": "id-a", "port": 80, "serial": float(BEYOND_FLOAT), "__meta": meta}
    if with_delta:
        thing.outputs[DELTA] = {"obj": {"ps": {"text": {}, "listenOns": {}}, "renamed": {"listenOns": "listen_on"}}}
    assert thing.action({"key": "a", "port": 80}) == "none"
    assert thing.up({"key": "a", "listenOns": [{"hostName": "h"}]}) == "update"
    # The old delta does not describe the new state.
    thing.refresh()
    assert cloud.last("Upgrade")["state"] == cloud.object("a")
    assert json.loads(reveal(thing.outputs["__meta"]))["schema_version"] == "1"


def test_a_name_that_the_static_bridge_generated_is_kept(plugin):
    thing = plugin.created("testbed_legacy_account", {"key": "a", "name": "thing-0123abc"})
    thing.inputs = {"key": "a", "name": "thing-0123abc", "__defaults": ["name"]}
    assert thing.action({"key": "a"}) == "none"


def test_every_value_that_the_static_bridge_generated_is_kept(plugin):
    thing = plugin.created("testbed_legacy", {"key": "a", "fixedText": "made", "boot": {"imageName": "made too"}})
    thing.inputs["__defaults"], thing.inputs["boot"]["__defaults"] = ["fixedText"], ["imageName"]
    for _ in range(2):
        assert thing.up({"key": "a", "boot": {}}) == "none"
    assert thing.action({"key": "a", "boot": {}, "fixedText": "mine"}) == "replace"
