"""A secret's text is in nothing that the engine stores or shows unencrypted."""

import base64
import json

import pytest
from plugin.client import Failed, Refused
from plugin.wire import exposed, is_secret, reveal, secret

MARKER = "MARKER-7f3a"


def assert_hidden(thing):
    assert MARKER not in exposed([thing.id, thing.inputs, thing.outputs])


@pytest.mark.parametrize(
    ("kind", "inputs"),
    [
        ("testbed_value", {"text": secret(MARKER)}),
        ("testbed_value", {"password": MARKER}),
        ("testbed_value", {"tags": ["z", secret(MARKER), "a"]}),
        ("testbed_value", {"labels": secret({MARKER: "a secret key"})}),
        ("testbed_value", {"layers": secret({MARKER: [["x"]]})}),
        ("testbed_value", {"anything": {"deep": [secret(MARKER)]}}),
        ("testbed_value", {"anything": secret({MARKER: 1})}),
        ("testbed_nested", {"peers": [{"hostName": secret(MARKER)}, {"hostName": "A"}]}),
        ("testbed_nested", {"endpoints": secret({MARKER: {"hostName": "x"}})}),
        ("testbed_legacy", {"boot": {"imageName": secret(MARKER)}}),
        ("testbed_legacy", {"rules": [{"port": 1, "ranges": [secret(MARKER)]}]}),
        ("testbed_legacy_account", {"logins": [{"userName": "u", "privateKey": MARKER}]}),
        ("testbed_raw", {"extras": [{"payload": secret(MARKER)}]}),
    ],
)
def test_a_secret_stays_secret_for_life(plugin, cloud, kind, inputs):
    preview = plugin.resource(kind)
    preview.create({"key": "a"} | inputs, preview=True)
    assert_hidden(preview)
    thing = plugin.created(kind, {"key": "a"} | inputs)
    assert MARKER in cloud.path("a").read_text() and MARKER in exposed(reveal(thing.outputs))
    assert_hidden(thing)
    thing.refresh()
    assert_hidden(thing)
    assert thing.action({"key": "a"} | inputs) == "none"
    assert MARKER not in str(thing.diff({"key": "a"}))
    thing.update({"key": "a", "text": "changed"} | inputs)
    assert_hidden(thing)


def test_an_input_that_turns_secret_is_hidden_without_a_write(plugin, cloud):
    thing = plugin.created("testbed_value", {"key": "a", "fixedText": MARKER})
    assert thing.up({"key": "a", "fixedText": secret(MARKER)}) != "replace"
    assert_hidden(thing)
    assert cloud.writes() == [("create", "a")]


def test_a_secret_that_drifts_stays_secret(plugin, cloud):
    thing = plugin.created("testbed_value", {"key": "a", "text": secret("before")})
    cloud.edit("a", text=MARKER)
    thing.refresh()
    assert reveal(thing.outputs["text"]) == MARKER
    assert_hidden(thing)


def test_partial_state_keeps_its_secrets(plugin, cloud):
    cloud.fault("create", "a", "partial")
    thing = plugin.resource("testbed_legacy")
    with pytest.raises(Failed) as failure:
        thing.create({"key": "a", "text": secret(MARKER), "script": secret(MARKER)})
    assert_hidden(thing)
    assert MARKER not in "".join(failure.value.partial.reasons)
    # SDKv2 carries the script in its private data.
    meta = thing.outputs["__meta"]
    assert is_secret(meta) or base64.b64encode(MARKER.encode())[:12].decode() not in meta


@pytest.mark.parametrize("kind", ["testbed_account", "testbed_legacy_account"])
def test_a_sensitive_field_of_an_imported_block_is_secret(plugin, kind):
    plugin.created(kind, {"key": "a", "logins": [{"userName": "u", "privateKey": MARKER}]})
    imported = plugin.resource(kind)
    imported.read("by-key/a")
    assert reveal(imported.inputs)["logins"][0]["privateKey"] == MARKER
    assert_hidden(imported)


@pytest.mark.parametrize(
    "inputs",
    [
        {"passwordWoVersion": secret(MARKER)},
        {"logins": secret(MARKER)},
        {"logins": secret([{MARKER: "x"}])},
        {"text": secret({"a": MARKER})},
        {"logins": [{"userName": secret(f"bad {MARKER}")}]},
        {"logins": [{"userName": secret(f'bad "quoted"\n{MARKER}')}]},
    ],
)
@pytest.mark.parametrize("kind", ["testbed_account", "testbed_legacy_account"])
def test_a_refused_secret_is_not_quoted(plugin, kind, inputs):
    with pytest.raises(Refused) as refusal:
        plugin.resource(kind).check({"key": "a"} | inputs)
    assert MARKER not in str(refusal.value) + plugin.log.text() + plugin.stderr()


def test_results_are_secret_when_sensitive_or_made_from_a_secret(plugin):
    found = plugin.invoke("testbed_lookup", {"key": "a"})
    assert reveal(found)["accessKey"] == "access-a" and reveal(found)["owner"]["pinCode"] == "pin-a"
    assert "access-a" not in exposed(found) and "pin-a" not in exposed(found)
    assert MARKER not in exposed(plugin.invoke("testbed_lookup", {"key": secret(MARKER)}))
    assert MARKER not in exposed(plugin.invoke("join_words", {"separator": "", "words": [secret(MARKER)]}, "functions"))


def test_a_secret_setting_that_the_provider_copies_is_secret(launch):
    plugin = launch().configure({"defaultLabels": secret(json.dumps({"owner": MARKER}))})
    thing = plugin.created("testbed_token", {"label": "a"})
    assert reveal(thing.outputs["labelsAll"]) == {"owner": MARKER}
    assert_hidden(thing)
    # With the setting gone, the object still has the copy.
    thing.moved_to(launch().configure()).refresh()
    assert_hidden(thing)


def test_a_secret_that_the_provider_escapes_into_a_document_is_secret(plugin):
    thing = plugin.created("testbed_token", {"label": "a", "text": secret(f'<{MARKER}> "x"')})
    assert "\\u003c" in reveal(thing.outputs["rendered"])
    assert_hidden(thing)


def test_a_nested_field_that_a_later_release_marks_is_hidden_without_a_write(launch, packages, plugin, cloud):
    inputs = {"key": "a", "disks": [{"hostName": "h"}]}
    thing = plugin.created("testbed_legacy", inputs)
    made = thing.outputs["disks"][0]["memberId"]
    later = packages.testbed('resources.testbed_legacy.fields."disk.member_id".secret = true')
    assert thing.moved_to(launch(later).configure()).up(inputs) == "update"
    assert made not in exposed(thing.outputs)
    assert thing.action(inputs) == "none"
    assert cloud.writes() == [("create", "a")]


@pytest.mark.parametrize("meanwhile", [{"open": "x"}, None])
def test_a_secret_map_value_that_vanishes_and_comes_back_is_still_secret(plugin, cloud, meanwhile):
    thing = plugin.created("testbed_value", {"key": "a", "labels": {"open": "x", "token": secret(MARKER)}})
    for labels in (meanwhile, {"open": "x", "token": MARKER}):
        cloud.edit("a", labels=labels)
        thing.refresh()
    assert reveal(thing.outputs["labels"])["token"] == MARKER
    assert_hidden(thing)
