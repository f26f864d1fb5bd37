"""Private data, IDs, upgrades, reads, names, timeouts and functions, one call at a time."""

import json
import re

import pytest
from plugin.client import Failed, Refused
from plugin.cloud import BEYOND_FLOAT
from plugin.wire import exposed, reveal
from pulumi.runtime.proto import provider_pb2

ACCOUNTS = pytest.mark.parametrize("kind", ["testbed_account", "testbed_legacy_account"])
Naming = provider_pb2.CheckRequest.AutonamingOptions


def test_private_data_is_handed_on(plugin, cloud):
    # The provider fails any call that lacks it.
    thing = plugin.created("testbed_value", {"key": "a"})
    thing.refresh()
    first = cloud.last("Read")["private"]
    thing.up({"key": "a", "text": "x"})
    assert cloud.last("Apply")["private"] == first
    thing.delete()
    assert cloud.last("Apply")["private"] not in ("", first)
    assert cloud.keys() == []


def test_stored_state_is_always_upgraded_first(plugin, cloud):
    thing = plugin.created("testbed_versioned", {"key": "a"})
    for use in (thing.refresh, lambda: thing.diff({"key": "a"}), thing.delete):
        cloud.forget_calls()
        use()
        assert (cloud.calls()[0]["call"], cloud.calls()[0]["version"]) == ("Upgrade", 1)


def test_an_upgrader_gets_the_state_as_the_old_version_wrote_it(launch, packages, cloud):
    old, new = launch(packages.testbed(switches="old")).configure(), launch().configure()
    framework = old.created(
        "testbed_versioned", {"key": "a", "title": "x", "port": "80", "listenOn": {"hostName": "h"}}
    )
    legacy = old.created("testbed_legacy_versioned", {"key": "b", "listenOn": "h"})
    listeners = {"listenOns": [{"hostName": "h"}]}
    assert framework.moved_to(new).up({"key": "a", "text": "x", "port": 80} | listeners) == "update"
    assert legacy.moved_to(new).up({"key": "b"} | listeners) == "update"
    # Those updates only gave the outputs their new shapes.
    assert framework.outputs["listenOns"] == legacy.outputs["listenOns"] == listeners["listenOns"]
    assert cloud.writes() == [("create", "a"), ("create", "b")]
    upgrade = cloud.last("Upgrade", "a")
    assert (upgrade["version"], upgrade["state"]) == (0, cloud.object("a"))
    assert upgrade["state"]["serial"] == BEYOND_FLOAT

    for thing, key in ((framework, "a"), (legacy, "b")):
        assert thing.up({"key": key}) == "update"
        thing.refresh()
        assert cloud.last("Upgrade", key)["version"] == 1


def test_an_identity_is_kept_and_upgraded(launch, packages, plugin, cloud):
    # The Framework fails an update that ends without one.
    thing = launch(packages.testbed(switches="old")).configure().created("testbed_identified", {"key": "a"})
    assert thing.up({"key": "a", "text": "x"}) == "update"
    assert thing.moved_to(plugin).up({"key": "a", "text": "y"}) == "update"
    assert cloud.calls("UpgradeIdentity", "a")
    imported = plugin.resource("testbed_identified")
    imported.read("by-key/a")
    assert imported.up({"key": "a", "text": "z"}) == "update"
    assert cloud.object("a")["text"] == "z"


def test_state_from_before_there_was_an_identity_can_be_updated(plugin, cloud):
    thing = plugin.created("testbed_identified", {"key": "a"})
    meta = json.loads(reveal(thing.outputs["__meta"]))
    del meta["identity"]
    thing.outputs["__meta"] = json.dumps(meta)
    assert thing.up({"key": "a", "text": "x"}) == "update"


def test_state_from_a_later_provider_is_refused(launch, packages, plugin, cloud):
    thing = plugin.created("testbed_legacy_versioned", {"key": "a"})
    with pytest.raises(Failed, match="version"):
        thing.moved_to(launch(packages.testbed(switches="old")).configure()).delete()
    assert cloud.keys() == ["a"]


@pytest.mark.parametrize(
    ("kind", "inputs"),
    [
        ("testbed_anonymous", {"testbedUrn": "mine"}),
        ("testbed_numbered", {}),
        ("testbed_chosen", {"chosenId": "mine"}),
        ("testbed_legacy", {}),
    ],
)
def test_any_kind_of_id_lives_a_whole_life(plugin, cloud, kind, inputs):
    thing = plugin.created(kind, {"key": "a"} | inputs)
    created = thing.id
    assert cloud.last("Apply")["config"].get("id") == inputs.get("chosenId")
    assert thing.up({"key": "a", "text": "x"} | inputs) == "update"
    thing.refresh()
    assert thing.id == created
    assert thing.outputs.items() >= inputs.items()
    thing.delete()
    assert cloud.keys() == []


def test_an_id_that_an_update_changed_is_used_afterwards(plugin, cloud):
    thing = plugin.created("testbed_legacy_account", {"key": "a"})
    assert thing.up({"key": "a", "alias": "new"}) == "update"
    assert thing.action({"key": "a", "alias": "new"}) == "none"
    thing.refresh()
    assert cloud.last("Read")["prior"]["id"] == "id-a@new"
    thing.delete()
    assert cloud.last("Apply")["prior"]["id"] == "id-a@new"


@pytest.mark.parametrize(
    ("kind", "inputs"),
    [
        ("testbed_value", {"text": "x", "tags": ["b", "a"], "anything": {"snake_case": 1}, "fixedWords": []}),
        ("testbed_value", {"flag": False, "whole": 0, "fixedText": "", "size": 0}),
        ("testbed_nested", {"peers": [{"port": 1}], "disks": [{"options": [{"text": "x"}]}], "boot": {}}),
        ("testbed_legacy", {"boot": {"imageName": "x"}, "rules": [{"port": 0}], "size": 0}),
        ("testbed_legacy_account", {"quotaGb": 2}),
    ],
)
def test_imported_inputs_are_valid_and_change_nothing(plugin, cloud, kind, inputs):
    plugin.created(kind, {"key": "a"} | inputs)
    imported = plugin.resource(kind)
    imported.read("by-key/a")
    assert imported.id == "id-a"
    assert imported.inputs["key"] == "a" and "etag" not in imported.inputs
    assert imported.action(imported.inputs) == "none"
    imported.refresh()
    assert len(cloud.calls("Import")) == 1


@pytest.mark.parametrize(
    ("kind", "id", "inputs"),
    [
        ("testbed_bucket", "a", {"label": "a", "name": "a", "spec": {"note": "n"}, "tier": "standard"}),
        (
            "testbed_legacy",
            "by-key/a",
            {"key": "a", "routes": [{"nextHop": "h"}], "boot": {"imageName": "i", "size": 0}},
        ),
    ],
)
def test_imported_inputs_have_no_empty_zero_or_deprecated_field_that_can_go(plugin, kind, id, inputs):
    plugin.created(kind, inputs)
    imported = plugin.resource(kind)
    imported.read(id)
    assert {key: value for key, value in imported.inputs.items() if key not in ("zone", "size")} == inputs


@pytest.mark.parametrize("kind", ["testbed_value", "testbed_legacy"])
def test_get_with_state_is_no_refresh(plugin, cloud, kind):
    plugin.created(kind, {"key": "a", "text": "real"})
    got = plugin.resource(kind)
    got.read("by-key/a", properties={"text": "guess"}, inputs={"text": "guess"})
    assert cloud.last("Import")["id"] == "by-key/a"
    assert (got.id, got.outputs["text"]) == ("id-a", "real")


@pytest.mark.parametrize("kind", ["testbed_value", "testbed_legacy"])
def test_what_does_not_exist_has_no_id_and_no_properties(plugin, cloud, kind):
    thing = plugin.created(kind, {"key": "a"})
    cloud.path("a").unlink()
    for response in (thing.refresh(), plugin.resource(kind).read("by-key/a")):
        assert (response.id, response.HasField("properties")) == ("", False)


@ACCOUNTS
def test_a_generated_name_is_kept(plugin, cloud, kind):
    thing = plugin.created(kind, {"key": "a"})
    name = cloud.object("a")["name"]
    assert re.fullmatch("thing-[0-9a-f]{7}", name)
    thing.refresh()
    assert thing.up({"key": "a", "text": "x"}) == "update"
    assert cloud.object("a")["name"] == name
    assert thing.up({"key": "a", "name": "mine"}) == "replace"
    assert cloud.object("a")["name"] == "mine"


def test_naming_follows_the_engines_settings(plugin):
    assert plugin.handshake.supports_autonaming_configuration
    thing = plugin.resource("testbed_account", name="with::colons")
    assert thing.check({"key": "a"})["name"].startswith("with::colons-")
    for mode in (Naming.PROPOSE, Naming.ENFORCE):
        assert thing.check({"key": "a"}, autonaming=Naming(mode=mode, proposed_name="given"))["name"] == "given"
    with pytest.raises((Refused, Failed), match="name"):
        thing.check({"key": "a"}, autonaming=Naming(mode=Naming.DISABLE))


def test_a_generated_name_yields_to_a_conflicting_input(plugin):
    assert "name" not in plugin.resource("testbed_legacy_account").check({"key": "a", "namePrefix": "x"})


def test_custom_timeouts_reach_sdkv2(plugin, cloud):
    thing = plugin.resource("testbed_legacy_account")
    thing.create({"key": "a"}, timeout=61)
    assert thing.action({"key": "a"}) == "none"
    thing.update({"key": "a", "text": "x"}, timeout=62)
    thing.delete(timeout=63)
    plugin.created("testbed_legacy_account", {"key": "a"})
    assert [call["seconds"] for call in cloud.calls("Timeout")] == [61, 62, 63, 300]


def test_custom_timeouts_reach_the_framework(plugin, cloud):
    thing = plugin.resource("testbed_account")
    thing.create({"key": "a"}, timeout=61)
    assert cloud.last("Apply")["planned"]["timeouts"]["create"] in ("61s", "1m1s")
    assert thing.action({"key": "a"}) == "none"
    thing.refresh()
    assert thing.action({"key": "a"}) == "none"
    thing.delete(timeout=63)
    assert cloud.last("Apply")["prior"]["timeouts"]["delete"] in ("63s", "1m3s")


@pytest.mark.parametrize(
    ("kind", "switches"),
    [("testbed_account", ""), ("testbed_legacy_account", ""), ("testbed_legacy_account", "protocol5")],
)
def test_a_write_only_value_is_sent_and_not_kept(launch, packages, cloud, kind, switches):
    plugin = launch(packages.testbed(switches=switches)).configure()
    thing = plugin.created(kind, {"key": "a", "passwordWo": "first", "passwordWoVersion": 1})
    assert cloud.last("Apply")["config"]["password_wo"] == "first"
    thing.refresh()
    assert "first" not in exposed(thing.inputs) + exposed(reveal(thing.outputs))
    assert thing.action({"key": "a", "passwordWo": "second", "passwordWoVersion": 1}) == "none"
    assert thing.up({"key": "a", "passwordWo": "second", "passwordWoVersion": 2}) == "update"
    assert cloud.last("Apply")["config"]["password_wo"] == "second"


def test_data_sources(plugin, cloud):
    found = plugin.invoke("testbed_legacy_lookup", {"key": "a", "filter": {"hostName": "h"}})
    assert found == {"id": "id-a", "key": "a", "filter": {"hostName": "h"}, "matches": [{"hostName": "h"}]}
    with pytest.raises((Refused, Failed), match="key"):
        plugin.invoke("testbed_lookup", {})
    cloud.fault("read", "a", "error")
    with pytest.raises(Failed, match="the cloud refused to read"):
        plugin.invoke("testbed_lookup", {"key": "a"})


def test_provider_functions(plugin):
    assert plugin.invoke("join_words", {"separator": "-", "words": ["a", "b"]}, "functions") == {"result": "a-b"}
    assert plugin.invoke("join_words", {"separator": "-"}, "functions") == {"result": ""}
    assert plugin.invoke("split_pair", {"pairText": "a=b"}, "functions") == {"leftSide": "a", "rightSide": "b"}
    with pytest.raises((Refused, Failed), match="pairText(?s:.*)a pair needs an equals sign"):
        plugin.invoke("split_pair", {"pairText": "a"}, "functions")
