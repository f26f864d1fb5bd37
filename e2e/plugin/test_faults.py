"""A provider that fails loses nothing, and says why."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from plugin.client import Failed
from plugin.cloud import wait_until
from plugin.wire import UNKNOWN, exposed
from pulumi.runtime.proto import plugin_pb2

BOTH_HALVES = pytest.mark.parametrize("kind", ["testbed_value", "testbed_legacy"])


@BOTH_HALVES
def test_a_failed_create_keeps_its_state_and_is_replaced(plugin, cloud, kind):
    cloud.fault("create", "a", "partial")
    thing = plugin.resource(kind)
    with pytest.raises(Failed, match="never became ready"):
        thing.create({"key": "a", "text": "x"})
    assert (thing.id, thing.outputs["text"]) == ("id-a", "x")
    cloud.mend()
    thing.refresh()
    assert thing.up({"key": "a", "text": "x"}) == "replace"
    assert thing.action({"key": "a", "text": "x"}) == "none"


@BOTH_HALVES
def test_a_create_that_made_nothing_records_nothing(plugin, cloud, kind):
    cloud.fault("create", "a", "error")
    with pytest.raises(Failed, match="the cloud refused to create") as failure:
        plugin.created(kind, {"key": "a"})
    assert failure.value.partial is None


@BOTH_HALVES
@pytest.mark.parametrize(("fault", "text", "then"), [("partial", "new", "none"), ("error", "old", "update")])
def test_a_failed_update_keeps_what_is_true(plugin, cloud, kind, fault, text, then):
    thing = plugin.created(kind, {"key": "a", "text": "old"})
    cloud.fault("update", "a", fault)
    with pytest.raises(Failed):
        thing.update({"key": "a", "text": "new"})
    assert thing.outputs["text"] == cloud.object("a")["text"] == text
    assert thing.action({"key": "a", "text": "new"}) == then


@BOTH_HALVES
@pytest.mark.parametrize(("operation", "call"), [("delete", "delete"), ("read", "refresh")])
def test_a_failed_delete_or_read_is_no_disappearance(plugin, cloud, kind, operation, call):
    thing = plugin.created(kind, {"key": "a"})
    cloud.fault(operation, "a", "error")
    with pytest.raises(Failed, match=f"the cloud refused to {operation}"):
        getattr(thing, call)()


def test_an_unknown_left_by_apply_is_reported_and_not_stored(plugin, cloud):
    cloud.fault("create", "a", "unknown")
    thing = plugin.resource("testbed_raw")
    with pytest.raises(Failed, match="etag|unknown"):
        thing.create({"key": "a"})
    assert thing.id == "id-a"
    assert UNKNOWN not in exposed(thing.outputs)


@BOTH_HALVES
@pytest.mark.parametrize(("fault", "words"), [("panic", "testbed lost its marbles"), ("kill", "SIGKILL|signal")])
def test_a_crash_names_the_resource_and_the_cause(plugin, cloud, kind, fault, words):
    cloud.fault("create", "a", fault)
    with pytest.raises(Failed, match=words) as failure:
        plugin.resource(kind, name="my-server").create({"key": "a"})
    assert "my-server" in str(failure.value)
    assert "EOF" not in str(failure.value)


def test_a_provider_that_cannot_start_is_quoted(launch):
    with pytest.raises(Failed, match="cannot find its licence file"):
        launch(TESTBED_SWITCHES="exit-at-start").configure().created("testbed_value", {"key": "a"})


def test_a_flood_of_output_blocks_nothing_and_is_not_relayed(plugin, cloud):
    for key in "abc":
        cloud.fault("create", key, "flood")
        plugin.created("testbed_value", {"key": key})
    assert len(plugin.log.text() + plugin.stderr()) < 10_000


@pytest.mark.parametrize("kind", ["testbed_value", "testbed_legacy"])
def test_cancel_stops_the_provider_and_the_call_still_reports(plugin, cloud, kind):
    cloud.fault("create", "a", "wait")
    thing = plugin.resource(kind)
    with ThreadPoolExecutor() as pool:
        creating = pool.submit(thing.create, {"key": "a"})
        wait_until(lambda: cloud.calls("Waiting"), "the create has begun")
        plugin.call("Cancel")
        with pytest.raises(Failed, match="stopped while waiting"):
            creating.result()
    assert thing.id == "id-a"
    assert plugin.process.poll() is None


def test_calls_run_at_once(plugin, cloud):
    keys = [f"k{number}" for number in range(32)]
    for key in keys:
        cloud.fault("create", key, "meet 32")
    with ThreadPoolExecutor(32) as pool:
        list(pool.map(lambda key: plugin.created("testbed_value", {"key": key}), keys))
    assert cloud.keys() == sorted(keys)


def test_nothing_begins_after_cancel(plugin, cloud):
    thing = plugin.created("testbed_value", {"key": "a"})
    plugin.call("Cancel")
    calls = [lambda: plugin.resource("testbed_value", "late").create({"key": "b"}), thing.delete]
    for call in [*calls, lambda: thing.update({"key": "a", "text": "x"})]:
        with pytest.raises(Failed, match="cancelled"):
            call()
    assert cloud.writes() == [("create", "a")]
    # Under a debugger, the engine attaches to the same process for its next run.
    plugin.stub.Attach(plugin_pb2.PluginAttach())
    assert thing.up({"key": "a", "text": "x"}) == "update"


@pytest.mark.parametrize("fault", ["error", "partial", "kill-after"])
@pytest.mark.parametrize("wanted", ["new", "old"])
def test_after_a_failed_update_even_what_no_read_shows_ends_as_the_program_says(launch, plugin, cloud, fault, wanted):
    def inputs(value):
        return {"label": "a", "name": "a", "text": value, "password": value}

    thing = plugin.created("testbed_bucket", inputs("old"))
    cloud.fault("update", "a", fault)
    with pytest.raises(Failed):
        thing.up(inputs("new"))
    cloud.mend()
    thing.moved_to(launch().configure()).refresh()
    thing.up(inputs(wanted))
    assert cloud.object("bucket.a").items() >= inputs(wanted).items()
    assert thing.action(inputs(wanted)) == "none"
