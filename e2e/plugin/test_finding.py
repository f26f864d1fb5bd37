"""Listing what exists, and importing it by its identity."""

import json

import pytest
from plugin.client import Failed
from plugin.wire import UNKNOWN, reveal

USER = "testbed_user"


def identity(key):
    return json.dumps({"user_key": key}, separators=(",", ":"))


def with_users(plugin, keys):
    for key in keys:
        plugin.resource(USER, key).create({"key": key, "text": f"about {key}"})
    return plugin


def test_pages_hold_each_object_once_under_an_id_that_read_accepts(newer_plugin, cloud):
    plugin = with_users(newer_plugin, ["a1", "a2", "a3", "a4", "b1"])
    first, continuation = plugin.page(USER, {"keyPrefix": "a"}, page_size=2)
    second, end = plugin.page(USER, {"keyPrefix": "a"}, page_size=2, continuation_token=continuation)
    assert (list(first.values()), list(second.values()), end) == (["User a1", "User a2"], ["User a3", "User a4"], "")
    assert len(cloud.calls("List")) == 1
    with pytest.raises(Failed, match="list from the start"):
        plugin.page(USER, continuation_token=continuation)

    found = plugin.resource(USER)
    found.read(next(iter(second)))
    assert (found.id, found.inputs) == ("id-a3", {"key": "a3", "text": "about a3"})


def test_limits_unknowns_and_faults(newer_plugin, cloud):
    plugin = with_users(newer_plugin, ["a", "b", "c", "d"])
    first, continuation = plugin.page(USER, limit=3, page_size=2)
    assert plugin.page(USER, limit=3, page_size=2, continuation_token=continuation) == ({identity("c"): "User c"}, "")
    assert (len(first), cloud.last("List")["limit"]) == (2, 3)
    assert plugin.page(USER, {"keyPrefix": UNKNOWN}) is None
    assert plugin.page(USER, {"keyPrefix": "z"}) == ({}, "")
    with pytest.raises(Failed, match="did you mean `keyPrefix`"):
        plugin.page(USER, {"key_prefix": "a"})
    items = plugin.invoke(f"list.{USER}", {"keyPrefix": "d"})["items"]
    assert items == [{"id": identity("d"), "name": "User d"}]
    cloud.fault("list", "c", "error")
    with pytest.raises(Failed, match="refused to list"):
        plugin.page(USER)


def test_an_identity_that_does_not_fit_is_explained(newer_plugin):
    found = with_users(newer_plugin, ["a"]).resource(USER)
    with pytest.raises(Failed, match=r"no attribute `userKey`[\s\S]*`realm` \(optional\), `user_key`"):
        found.read('{"userKey": "a"}')
    assert found.read(identity("missing")).id == ""
    assert found.read('{"user_key": "a", "realm": "r"}').id == "id-a"
    assert found.read("id-a").id == "id-a"
    assert reveal(found.outputs)["text"] == "about a"


def test_pulumi_do_finds_what_it_made_and_pulumi_imports_it(stack, newer, cloud):
    stack.install(newer)
    stack.env["PULUMI_EXPERIMENTAL"] = "true"
    token = newer.token(USER)
    for key in ("ann", "bob"):
        stack.pulumi("do", token, "create", "--key", key, "--password-wo", "MARKER", "--yes", "--stateless")
    assert cloud.passwords("ann")["password"] == "MARKER"
    for number in range(150):
        cloud.path(f"many{number}").write_text("{}")
    assert len(json.loads(stack.pulumi("do", token, "list", "--all"))) == 152
    [found] = json.loads(stack.pulumi("do", token, "list", "--key-prefix", "b"))
    assert found == {"id": identity("bob"), "name": "User bob"}

    assert stack.import_(token, "bob", found["id"]) == {"key": "bob"}

    def program():
        newer.resource(USER, "bob", {"key": "bob"})
        newer.resource(USER, "ann", {"key": "ann", "passwordWo": "MARKER"}, import_=identity("ann"))

    assert stack.up(program).actions == {"ann": "import"}
    assert stack.up(program).actions == {}
    assert {name: it["id"] for name, it in stack.stored().items()} == {"ann": "id-ann", "bob": "id-bob"}
    assert "MARKER" not in stack.everything()
