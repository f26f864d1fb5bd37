"""Values reach the provider as Terraform would send them, and survive Pulumi's state."""

from decimal import Decimal

import pytest
from google._upb._message import SetAllowOversizeProtos
from plugin.client import Refused
from plugin.cloud import BEYOND_FLOAT
from plugin.wire import SIGNATURE, UNKNOWN

OTHER_UNKNOWNS = {
    "flag": "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
    "whole": "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
    "words": "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
    "contact": "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
    "text": "030794c1-ac77-496b-92df-f27374a8bd58",
    "anything": "e48ece36-62e2-4504-bad9-02848725956a",
}


def test_what_is_absent_has_terraforms_form(plugin, cloud):
    plugin.created("testbed_nested", {"key": "a"})
    plugin.created("testbed_raw", {"key": "b"})
    nested, raw = cloud.last("Apply", "a"), cloud.last("Apply", "b")
    nulls = dict.fromkeys(["id", "text", "primary", "replicas", "peers", "endpoints", "placement", "backups", "boot"])
    assert nested["prior"] is None
    assert nested["config"] == nulls | {"key": "a", "disk": [], "rule": []}
    assert raw["config"] == dict.fromkeys(["id", "etag", "text", "pinned", "pair", "marker"]) | {
        "key": "b",
        "settings": {"log_level": None},
        "route": {},
        "extra": {"type": ["tuple", []], "value": []},
    }


def test_a_list_is_unset_then_empty_then_holds_an_empty_object(plugin, cloud):
    nulls = dict.fromkeys(["host_name", "port", "fixed_text", "aliases", "member_id"])
    thing = plugin.resource("testbed_nested")
    for given, action, sent in [({}, "create", None), ([], "update", []), ([{}], "update", [nulls])]:
        inputs = {"key": "a"} if given == {} else {"key": "a", "replicas": given}
        assert thing.up(inputs) == action
        assert cloud.last("Apply")["config"]["replicas"] == sent
        outputs, stored_inputs = thing.outputs, thing.inputs
        thing.refresh()
        assert (thing.outputs, thing.inputs) == (outputs, stored_inputs)
        assert thing.action(inputs) == "none"


@pytest.mark.parametrize("inputs", [{}, {"fixedWords": []}, {"fixedRatio": 0.1}, {"fixedText": ""}])
def test_null_empty_and_fractions_force_no_replacement(plugin, inputs):
    thing = plugin.created("testbed_value", {"key": "a"} | inputs)
    thing.refresh()
    assert thing.action({"key": "a"} | inputs) == "none"


def test_an_integer_beyond_a_float_goes_back_exactly(plugin, cloud):
    thing = plugin.created("testbed_value", {"key": "a"})
    thing.refresh()
    assert thing.up({"key": "a", "text": "changed"}) == "update"
    assert cloud.last("Apply")["prior"]["serial"] == cloud.object("a")["serial"] == BEYOND_FLOAT
    assert thing.outputs["serial"] == float(BEYOND_FLOAT)


def test_numbers_that_come_as_decimal_strings_are_numbers(plugin, cloud):
    thing = plugin.created("testbed_value", {"key": "a", "amount": 0.1})
    assert (thing.outputs["amount"], cloud.last("Apply")["config"]["amount"]) == (0.1, Decimal("0.1"))
    huge = 10**29 + 1
    cloud.edit("a", serial=huge)
    thing.refresh()
    assert thing.outputs["serial"] == float(huge)
    thing.delete()
    assert cloud.last("Apply")["prior"]["serial"] == huge


def test_a_dynamic_attribute_changes_its_type(plugin, cloud):
    thing = plugin.created("testbed_value", {"key": "a"})
    nested = ["object", {"snake_case": ["tuple", ["bool", "string"]], "camelCase": "number"}]
    for value, kind in [("1", "string"), (1, "number"), ({"snake_case": [True, "x"], "camelCase": 2}, nested)]:
        inputs = {"key": "a", "anything": value}
        assert thing.up(inputs) == "update"
        assert cloud.object("a")["anything"] == {"type": kind, "value": value}
        thing.refresh()
        assert thing.outputs["anything"] == value
        assert thing.action(inputs) == "none"


def test_map_keys_are_never_renamed(plugin, cloud):
    endpoints = {"snake_case": {"hostName": "x"}, "camelCase": {"hostName": "y"}, "__meta": {}}
    thing = plugin.created("testbed_nested", {"key": "a", "endpoints": endpoints})
    assert cloud.object("a")["endpoints"]["snake_case"]["host_name"] == "x"
    assert cloud.object("a")["endpoints"].keys() == thing.outputs["endpoints"].keys() == endpoints.keys()
    assert thing.action({"key": "a", "endpoints": endpoints}) == "none"


def test_primitives_are_converted_and_set_members_merged(plugin, cloud):
    plugin.created("testbed_value", {"key": "a", "text": 5, "whole": "7", "flag": "true", "tags": ["x", "y", "x"]})
    config = cloud.last("Apply")["config"]
    assert [config[name] for name in ("text", "whole", "flag", "tags")] == ["5", 7, True, ["x", "y"]]


@pytest.mark.parametrize(
    ("inputs", "named"),
    [
        ({}, "key"),
        ({"key": "a", "colour": "red"}, "colour"),
        ({"key": "a", "quotaGb": "many"}, "quotaGb"),
        ({"key": "a", "logins": "x"}, "logins"),
        ({"key": "a", "logins": [{"userName": "x", "user_name": "y"}]}, "user_name"),
        ({"key": "a", "logins": [{}]}, "userName"),
        ({"key": "a", "logins": [{"userName": name} for name in "xyz"]}, "logins"),
    ],
)
def test_bad_inputs_are_refused_by_name(plugin, inputs, named):
    with pytest.raises(Refused, match=named):
        plugin.resource("testbed_legacy_account").check(inputs)


def test_every_form_of_unknown_is_unknown(plugin, cloud):
    thing = plugin.resource("testbed_value")
    thing.create({"key": "a", "tags": ["x", UNKNOWN]} | OTHER_UNKNOWNS, preview=True)
    config = cloud.last("Plan")["config"]
    assert {config[name] for name in OTHER_UNKNOWNS} == {"<unknown>"}
    assert config["tags"] == ["<unknown>", "x"]
    assert {thing.outputs[name] for name in [*OTHER_UNKNOWNS, "etag"]} == {UNKNOWN}
    assert (thing.id, thing.outputs["size"], cloud.keys()) == ("", 10, [])


@pytest.mark.parametrize("kind", ["testbed_nested", "testbed_legacy"])
def test_an_unknown_list_of_blocks_stays_unknown(plugin, cloud, kind):
    thing = plugin.created(kind, {"key": "a"})
    inputs = {"key": "a", "disks": UNKNOWN, "rules": UNKNOWN}
    assert thing.action(inputs) in ("update", "replace")
    assert cloud.last("Plan")["config"]["disk"] == cloud.last("Plan")["config"]["rule"] == "<unknown>"
    thing.create(inputs, preview=True)
    assert thing.outputs["disks"] == thing.outputs["rules"] == UNKNOWN


def test_a_resource_reference_stands_for_its_id(plugin, cloud):
    reference = {SIGNATURE: "5cf8f73096256a8f31e491e813e4eb8e", "urn": "urn:pulumi:dev::test::a:b:C::d", "id": "id-d"}
    plugin.created("testbed_value", {"key": "a", "text": reference})
    assert cloud.object("a")["text"] == "id-d"


def test_a_string_need_not_be_utf8(launch, packages):
    plugin = launch(packages.real("local")).configure()
    (plugin.folder / "binary").write_bytes(b"ok\xff\xfe")
    result = plugin.invoke("local_file", {"filename": "binary"})
    assert result["content"].startswith("ok")
    assert result["contentBase64"] == "b2v//g=="


def test_a_schema_and_a_state_over_4_mib(launch):
    plugin = launch(TESTBED_SWITCHES="big-schema").configure()
    inputs = {"key": "a", "text": "x" * (5 << 20)}
    thing = plugin.created("testbed_value", inputs)
    assert thing.outputs["text"] == inputs["text"]
    assert thing.action(inputs) == "none"


def test_a_value_forty_objects_deep(plugin):
    SetAllowOversizeProtos(True)  # Python's protobuf has the same limit as prost.
    value = "bottom"
    for _ in range(40):
        value = {"down": value}
    thing = plugin.created("testbed_value", {"key": "a", "anything": value})
    assert thing.outputs["anything"] == value
    assert thing.action({"key": "a", "anything": value}) == "none"
