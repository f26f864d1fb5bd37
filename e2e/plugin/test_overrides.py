"""Each override of bridgegen.toml takes effect in the plugin."""

import re

import pytest
from plugin.client import Refused
from plugin.wire import exposed, is_secret
from pulumi import Alias

OVERRIDES = """
[provider.fields]
region = { name = "location", env = ["TESTBED_REGION"], default = "home", force_new = true }
max_retries = { env = ["TESTBED_RETRIES"] }

[resources.testbed_value]
module = "storage"
name = "Box"
aliases = ["testbed:index/value:Value"]
replacement = "create-first"
id = "etag"

[resources.testbed_value.fields]
text = { name = "caption" }
"contact.full_name" = { name = "person", secret = true }
words = { max_items_one = true }
whole = { env = ["TESTBED_UNSET", "TESTBED_WHOLE"], default = 4 }
flag = { force_new = true }
labels = { omit = true }
amount = { type = "string" }

[resources.testbed_legacy.fields]
boot = { max_items_one = false }
disk = { max_items_one = true }
"disk.host_name" = { default = "localhost" }
text = { auto_name = { separator = "_", random_length = 4, max_length = 12 } }

[resources.testbed_legacy_account]
auto_naming = false

[data_sources.testbed_lookup.fields]
key = { name = "query" }
echo = { secret = true }
"""


@pytest.fixture
def overridden(packages):
    return packages.testbed(OVERRIDES, version="2.0.0")


@pytest.fixture
def plugin(launch, overridden):
    return launch(overridden).configure()


def test_renamed_and_secret_fields(plugin, cloud):
    thing = plugin.created("testbed_value", {"key": "a", "caption": "x", "contact": {"person": "MARKER"}})
    assert (cloud.object("a")["text"], cloud.object("a")["contact"]["full_name"]) == ("x", "MARKER")
    assert "MARKER" not in exposed([thing.inputs, thing.outputs])
    assert thing.changes({"key": "a", "caption": "y", "contact": {"person": "MARKER"}}) == {"caption": "UPDATE"}
    assert is_secret(plugin.invoke("testbed_lookup", {"query": "a"})["echo"])


def test_flattening_either_way(plugin, cloud):
    assert plugin.created("testbed_value", {"key": "a", "words": "one"}).outputs["words"] == "one"
    assert cloud.object("a")["words"] == ["one"]
    thing = plugin.created("testbed_legacy", {"key": "b", "boots": [{"imageName": "x"}], "disk": {}})
    assert (thing.outputs["boots"][0]["imageName"], thing.outputs["disk"]["hostName"]) == ("x", "localhost")


@pytest.mark.parametrize(
    ("env", "inputs", "whole"),
    [({}, {}, 4), ({"TESTBED_WHOLE": "5"}, {}, 5), ({"TESTBED_WHOLE": "5"}, {"whole": 0}, 0)],
)
def test_an_input_beats_the_environment_which_beats_the_default(launch, overridden, cloud, env, inputs, whole):
    launch(overridden, **env).configure().created("testbed_value", {"key": "a"} | inputs)
    assert cloud.object("a")["whole"] == whole


def test_provider_settings(launch, overridden, cloud):
    plugin = launch(overridden, TESTBED_RETRIES="6").configure()
    plugin.created("testbed_value", {"key": "a"})
    assert cloud.last("Configure")["config"].items() >= {"region": "home", "max_retries": 6}.items()
    olds = plugin.settings
    for location, replaces in (("home", []), ("away", ["location"])):
        diff = plugin.call("DiffConfig", urn=plugin.urn, olds=olds, old_inputs=olds, news=olds | {"location": location})
        assert diff.replaces == replaces


def test_auto_naming(plugin):
    assert re.fullmatch("thing_[0-9a-f]{4}", plugin.resource("testbed_legacy").check({"key": "a"})["text"])
    with pytest.raises(Refused, match="12"):
        plugin.resource("testbed_legacy", name="far-too-long").check({"key": "a"})
    assert "name" not in plugin.resource("testbed_legacy_account").check({"key": "a"})


def test_id_force_new_and_replacement_order(plugin, cloud):
    thing = plugin.created("testbed_value", {"key": "a", "flag": True})
    assert thing.id == cloud.object("a")["etag"]
    diff = thing.diff({"key": "a", "flag": False})
    assert (diff.replaces, diff.deleteBeforeReplace) == (["flag"], False)
    thing.refresh()
    assert cloud.last("Read")["prior"]["id"] == "id-a"


def test_an_omitted_field_and_a_changed_type(plugin, cloud):
    with pytest.raises(Refused, match="labels"):
        plugin.resource("testbed_value").check({"key": "a", "labels": {}})
    thing = plugin.created("testbed_value", {"key": "a", "amount": "9007199254740993"})
    assert (thing.outputs["amount"], cloud.object("a")["amount"]) == ("9007199254740993", 9007199254740993)
    assert "labels" not in thing.outputs


def test_a_stack_follows_a_moved_token_and_renamed_fields(stack, cloud, testbed, overridden):
    stack.install(testbed, overridden)
    stack.up(lambda: testbed.resource("testbed_value", "box", {"key": "a", "text": "x", "words": ["w"], "whole": 4}))
    token = "testbed:storage/box:Box"

    def program(key):
        # An SDK passes the schema's aliases like this.
        aliases = [Alias(type_=alias["type"]) for alias in overridden.schema["resources"][token]["aliases"]]
        inputs = {"key": key, "caption": "x", "words": "w"}
        return lambda: overridden.resource(token, "box", inputs, aliases=aliases)

    # The update writes nothing to the cloud: it gives the outputs their new names.
    assert stack.up(program("a")).actions == {"box": "update"}
    assert (stack.stored()["box"]["type"], stack.stored()["box"]["outputs"]["caption"]) == (token, "x")
    assert stack.up(program("b")).actions == {"box": "replace"}
    assert cloud.writes() == [("create", "a"), ("create", "b"), ("delete", "a")]


def test_force_new_on_a_field_inside_a_set(launch, packages):
    plugin = launch(packages.testbed('resources.testbed_legacy.fields."rule.port".force_new = true')).configure()
    thing = plugin.created("testbed_legacy", {"key": "a", "rules": [{"port": 1}, {"port": 2}]})
    assert thing.action({"key": "a", "rules": [{"port": 2}, {"port": 1, "protocol": "udp"}]}) == "update"
    assert thing.action({"key": "a", "rules": [{"port": 2}, {"port": 3}]}) == "replace"
