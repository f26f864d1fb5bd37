"""Diffs name what changed, in Pulumi's names, and nothing else."""

import pytest
from plugin.client import Failed, Refused
from plugin.wire import UNKNOWN
from pulumi.runtime.proto import engine_pb2

BOTH_HALVES = pytest.mark.parametrize("kind", ["testbed_value", "testbed_legacy"])


@BOTH_HALVES
def test_a_set_has_no_order(plugin, kind):
    thing = plugin.created(kind, {"key": "a", "tags": ["b", "c", "a"]})
    thing.refresh()
    assert thing.inputs["tags"] == ["b", "c", "a"]
    assert thing.changes({"key": "a", "tags": ["b", "c", "a"]}) == {}
    assert thing.changes({"key": "a", "tags": ["a", "b", "c"]}) == {}
    assert thing.changes({"key": "a", "tags": ["b", "x", "a"]}) == {"tags[1]": "UPDATE"}
    assert thing.changes({"key": "a", "tags": ["b", "c", "a", "0"]}) == {"tags[3]": "ADD"}


@pytest.mark.parametrize("kind", ["testbed_nested", "testbed_legacy"])
def test_blocks_of_a_set_are_paired_by_content(plugin, cloud, kind):
    def rules(*ports):
        # Terraform pairs no elements in which SDKv2 has filled in a default or a zero.
        explicit = {"protocol": "tcp", "ranges": ["all"]} if kind == "testbed_legacy" else {}
        return {"key": "a", "rules": [{"port": port} | explicit for port in ports]}

    thing = plugin.created(kind, rules(3, 1, 2))
    assert thing.action(rules(1, 2, 3)) == "none"
    assert {path.split(".")[0] for path in thing.changes(rules(3, 9, 2))} == {"rules[1]"}
    made = {rule["port"]: rule["member_id"] for rule in cloud.object("a")["rule"]}
    proposed = {rule["port"]: rule["member_id"] for rule in cloud.last("Plan")["proposed"]["rule"]}
    assert proposed == {2: made[2], 3: made[3], 9: None}


@BOTH_HALVES
def test_each_property_has_its_own_change(plugin, kind):
    thing = plugin.created(kind, {"key": "a", "text": "x", "labels": {"a.b": "1", "gone": "2"}, "words": ["p", "q"]})
    changes = thing.changes({"key": "a", "flag": True, "labels": {"a.b": "2", "new": "3"}, "words": ["p", "r"]})
    assert changes == {
        "text": "DELETE",
        "flag": "UPDATE" if thing.outputs["flag"] is False else "ADD",
        'labels["a.b"]': "UPDATE",
        "labels.gone": "DELETE",
        "labels.new": "ADD",
        "words[1]": "UPDATE",
    }


def test_the_property_that_forces_a_replacement_is_named(plugin):
    thing = plugin.created("testbed_legacy", {"key": "a", "text": "x", "boot": {"imageName": "old"}})
    inputs = {"key": "a", "text": "y", "boot": {"imageName": "new"}}
    changes, diff = thing.changes(inputs), thing.diff(inputs)
    assert changes == {"boot.imageName": "UPDATE_REPLACE", "text": "UPDATE"}
    assert (diff.replaces, diff.deleteBeforeReplace) == (["boot"], True)


def test_a_replace_path_whose_value_did_not_change_replaces_nothing(plugin):
    thing = plugin.created("testbed_raw", {"key": "a", "pinned": "x"})
    assert thing.action({"key": "a", "pinned": "x"}) == "none"
    assert thing.up({"key": "a", "pinned": "x", "text": "y"}) == "update"
    assert thing.action({"key": "a", "pinned": "z", "text": "y"}) == "replace"
    assert thing.action({"key": "a", "pinned": UNKNOWN, "text": "y"}) == "replace"


@BOTH_HALVES
def test_a_replacing_plan_is_never_applied_as_an_update(plugin, cloud, kind):
    thing = plugin.created(kind, {"key": "a", "fixedText": "x"})
    with pytest.raises(Failed, match="fixedText"):
        thing.update({"key": "a", "fixedText": "y"})
    assert cloud.writes() == [("create", "a")]


@BOTH_HALVES
def test_an_update_that_changes_nothing_applies_nothing(plugin, cloud, kind):
    thing = plugin.created(kind, {"key": "a"})
    thing.update({"key": "a", "size": 10})
    assert cloud.writes() == [("create", "a")]


def test_sdkv2_may_contradict_its_configuration(plugin, cloud):
    inputs = {"key": "a", "script": "echo hello", "anyCase": "Word"}
    thing = plugin.created("testbed_legacy", inputs)
    assert thing.outputs["size"] == 10
    assert thing.outputs["script"] == cloud.object("a")["script"] != "echo hello"
    assert thing.action(inputs | {"anyCase": "WORD"}) == "none"
    # The state holds a hash of the script, which as an input would force a replacement.
    thing.refresh()
    assert thing.action(thing.inputs) == "none"
    assert thing.action(inputs, ignoreChanges=["script"]) == "none"
    assert thing.action(inputs | {"text": "x"}, ignoreChanges=["script"]) == "update"


@BOTH_HALVES
def test_ignore_changes_ignores_drift(plugin, cloud, kind):
    inputs = {"key": "a", "text": "x", "labels": {"mine": "1", "theirs": "1"}}
    thing = plugin.created(kind, inputs)
    cloud.edit("a", text="drifted", labels={"mine": "1", "theirs": "2"})
    thing.refresh()
    assert thing.changes(inputs) == {"text": "UPDATE", "labels.theirs": "UPDATE"}
    assert thing.action(inputs, ignoreChanges=["text", "labels.*"]) == "none"
    thing.update(inputs | {"labels": {"mine": "3", "theirs": "1"}}, ignoreChanges=["text", 'labels["theirs"]'])
    assert (cloud.object("a")["text"], cloud.object("a")["labels"]) == ("drifted", {"mine": "3", "theirs": "2"})


@pytest.mark.parametrize("kind", ["testbed_account", "testbed_legacy_account"])
def test_a_validation_error_has_pulumis_path(plugin, kind):
    with pytest.raises(Refused, match=r"logins\[1\]\.userName(?s:.*)nacceptable word"):
        plugin.resource(kind).check({"key": "a", "logins": [{"userName": "good"}, {"userName": "bad"}]})


def test_warnings_go_to_the_resource(plugin, cloud):
    cloud.fault("create", "a", "warn")
    thing = plugin.created("testbed_account", {"key": "a", "oldName": "x"})
    warnings = [line for line in plugin.log.lines if line.severity == engine_pb2.WARNING]
    assert {line.urn for line in warnings} == {thing.urn}
    assert "oldName" in warnings[0].message and "Set a display name instead" in warnings[0].message
    assert "the quota is nearly used up" in warnings[-1].message
