"""Whole stacks, through the real engine."""

import os
import signal

import pulumi
import pytest
from plugin.cloud import wait_until
from plugin.wire import UNKNOWN, is_secret

MARKER = "MARKER-7f3a"


def test_a_replacement_deletes_first_where_its_key_stays(stack, cloud, testbed):
    def program(version):
        def declare():
            fixed = testbed.resource("testbed_legacy", "fixed", {"key": "a", "fixedText": version}, outputs=["etag"])
            testbed.resource("testbed_value", "user", {"key": "b", "text": fixed.etag})
            testbed.resource("testbed_value", "free", {"key": f"c{version}"})

        return declare

    stack.install(testbed).up(program("1"))
    expected = {"fixed": "replace", "user": "update", "free": "replace"}
    preview = stack.preview(program("2"))
    assert preview.actions == expected
    assert preview.step("fixed", "replace")["keys"] == ["fixedText"]
    assert preview.step("user", "update")["new"]["inputs"]["text"] == UNKNOWN
    assert 'fixedText: "1" => "2"' in preview.output

    cloud.forget_calls()
    assert stack.up(program("2")).actions == expected
    writes = cloud.writes()
    assert writes.index(("delete", "a")) < writes.index(("create", "a"))
    assert writes.index(("create", "c2")) < writes.index(("delete", "c1"))
    assert cloud.keys() == ["a", "b", "c2"]
    assert cloud.object("b")["text"] == cloud.object("a")["etag"]


def test_providers_default_explicit_and_unknown(stack, cloud, testbed):
    def program(retries):
        def declare():
            first = testbed.resource("testbed_value", "first", {"key": "a"}, outputs=["etag"])
            role = pulumi.Output.json_dumps({"useCache": True, "externalId": pulumi.Output.secret(MARKER)})
            other = testbed.provider("other", {"region": first.etag, "assumeRole": role, "maxRetries": retries})
            testbed.resource("testbed_legacy", "second", {"key": "b"}, provider=other)

        return declare

    stack.install(testbed).configure({"testbed:insecure": True, "testbed:zones": ["x"], "testbed:region": "1"})
    assert stack.preview(program("1")).actions == {"first": "create", "second": "create"}
    cloud.forget_calls()
    stack.up(program("1"))
    default, explicit = (call["config"] for call in cloud.calls("Configure"))
    assert (default["insecure"], default["zones"], default["region"]) == (True, ["x"], "1")
    assert (explicit["region"], explicit["max_retries"]) == (cloud.object("a")["etag"], 1)
    assert explicit["assume_role"] == [{"role_name": None, "use_cache": True, "external_id": MARKER}]

    stack.configure({"testbed:insecure": "true", "testbed:region": "2"})
    assert stack.up(program(2)).actions == {}
    assert stack.files_holding(MARKER) == []


def test_import_get_refresh_and_functions(stack, cloud, testbed, plugin):
    login = {"userName": "u", "privateKey": MARKER}
    plugin.created("testbed_legacy_account", {"key": "a", "name": "n", "quotaGb": 2, "logins": [login]})
    plugin.created("testbed_value", {"key": "b", "text": "theirs"})

    def program():
        inputs = {"key": "a", "name": "n", "quotaGb": 2, "logins": [login]}
        testbed.resource("testbed_legacy_account", "imported", inputs, import_="by-key/a")
        got = testbed.resource("testbed_value", "got", {"key": "b"}, outputs=["text"], id="id-b")
        found = testbed.invoke("testbed_lookup", {"key": MARKER})
        joined = testbed.invoke("join_words", {"separator": "+", "words": [got.text, "mine"]}, "functions")
        inputs = {"key": "c", "text": joined["result"], "fixedText": found["accessKey"]}
        testbed.resource("testbed_value", "made", inputs)

    assert stack.install(testbed).up(program).actions == {"imported": "import", "got": "read", "made": "create"}
    assert cloud.object("c")["text"] == "theirs+mine"
    assert is_secret(stack.stored()["made"]["outputs"]["fixedText"])
    assert set(stack.preview(program).actions.items()) <= {("got", "read")}

    cloud.forget_calls()
    cloud.edit("a", text="drifted")
    cloud.path("c").unlink()
    assert stack.refresh().drift == {"imported": "update", "made": "delete"}
    assert cloud.calls("Import", "a") == []
    stack.destroy()
    assert cloud.keys() == ["b"]
    assert stack.files_holding(MARKER) == []


def test_pulumi_import_gives_inputs_that_change_nothing(stack, testbed, plugin):
    plugin.created("testbed_legacy_account", {"key": "a", "quotaGb": 2})
    token = testbed.token("testbed_legacy_account")
    inputs = stack.install(testbed).import_(token, "thing", "by-key/a")
    assert stack.preview(lambda: testbed.resource(token, "thing", inputs)).actions == {}


def test_options_and_settings_of_the_engine(stack, cloud, testbed):
    def program(text):
        timeouts = pulumi.CustomTimeouts(create="2m", delete="3m")
        inputs = {"key": "a", "text": text, "alias": text}
        return lambda: testbed.resource(
            "testbed_legacy_account", "thing", inputs, custom_timeouts=timeouts, ignore_changes=["text"]
        )

    stack.install(testbed).configure({"pulumi:autonaming": {"pattern": "${stack}-${name}"}})
    cloud.fault("create", "a", "warn")
    assert "the quota is nearly used up" in stack.up(program("one")).diagnostics("thing", "warning")
    cloud.edit("a", text="drifted")
    assert stack.up(program("two"), "--refresh").actions == {"thing": "update"}
    assert cloud.object("a").items() >= {"name": "dev-thing", "text": "drifted", "alias": "two"}.items()
    stack.destroy()
    assert cloud.last("Apply")["prior"]["id"] == "id-a@two"
    assert [call["seconds"] for call in cloud.calls("Timeout")] == [120, 300, 180]


def test_a_refused_secret_is_named_and_not_shown(stack, testbed):
    def program():
        testbed.resource("testbed_account", "word", {"key": "a", "displayName": pulumi.Output.secret(f"bad {MARKER}")})
        testbed.resource("testbed_value", "type", {"key": "b", "whole": pulumi.Output.secret(MARKER)})

    failed = stack.install(testbed).up(program, ok=False)
    assert "displayName" in failed.diagnostics("word") or "whole" in failed.diagnostics("type")
    assert stack.files_holding(MARKER) == []


OPERATIONS = ["create", "update", "delete"]
KINDS = ["testbed_value", "testbed_legacy"]
ERRORS = [(kind, fault) for kind in KINDS for fault in ("error", "partial")]


def test_up_converges_after_errors(stack, cloud, testbed):
    """Each fault has a resource of its own, so that one run meets them all."""
    cases = {
        f"{operation}-{fault}-{kind}": (operation, fault, kind) for kind, fault in ERRORS for operation in OPERATIONS
    }

    def program(*operations, text):
        return lambda: [
            testbed.resource(kind, key, {"key": key, "text": text, "password": MARKER})
            for key, (operation, _, kind) in cases.items()
            if operation in operations
        ]

    stack.install(testbed).up(program("update", "delete", text="old"))
    for key, (operation, fault, _) in cases.items():
        cloud.fault(operation, key, fault)
    wanted = program("create", "update", text="new")
    failed = stack.up(wanted, "--continue-on-error", ok=False)
    assert {
        key for key in cases if "cloud refused" in failed.diagnostics(key) or "never became" in failed.diagnostics(key)
    } >= {key for key in cases if not key.startswith("delete")}
    assert set(cloud.keys()) <= stack.stored().keys()
    first = failed
    # The engine may delete nothing after a failed program, so the deletes get a run of their own.
    for key in cases:
        if not key.startswith("delete"):
            cloud.fault(cases[key][0], key, "")
    failed = stack.up(wanted, "--continue-on-error", ok=False)
    assert all(failed.diagnostics(key) for key in cases if key.startswith("delete-error"))
    for key in (key for key in cases if key.startswith("delete-partial")):
        assert "is gone" in first.diagnostics(key, "warning") + failed.diagnostics(key, "warning")
    assert sorted(stack.stored()) == cloud.keys()

    cloud.mend()
    stack.up(wanted)
    assert cloud.keys() == sorted(stack.stored()) == sorted(key for key in cases if not key.startswith("delete"))
    assert {cloud.object(key)["text"] for key in cloud.keys()} == {"new"}
    assert stack.preview(wanted, "--refresh").actions == {}
    assert stack.files_holding(MARKER) == []


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("kind", "operation", "fault"),
    [
        ("testbed_legacy", "create", "ctrl-c"),
        ("testbed_value", "create", "panic"),
        ("testbed_legacy", "update", "kill-after"),
        slow("testbed_value", "create", "ctrl-c"),
        slow("testbed_legacy", "create", "kill"),
        slow("testbed_legacy", "update", "ctrl-c"),
        slow("testbed_legacy", "update", "panic"),
        slow("testbed_value", "update", "kill-plugin"),
        slow("testbed_value", "delete", "panic"),
        slow("testbed_value", "delete", "kill-after"),
        slow("testbed_legacy", "delete", "ctrl-c"),
    ],
)
def test_up_converges_after_a_crash_or_ctrl_c(stack, cloud, testbed, kind, operation, fault):
    def program(text):
        return lambda: text and testbed.resource(kind, "my-server", {"key": "a", "text": text, "password": MARKER})

    stack.install(testbed)
    if operation != "create":
        stack.up(program("old"))
    wanted = program(None if operation == "delete" else "new")
    if fault in ("ctrl-c", "kill-plugin"):
        cloud.fault(operation, "a", "wait")
        with stack.start(wanted, "up", "--yes", "--skip-preview") as started:
            wait_until(lambda: cloud.calls("Waiting"), "the provider is at work")
            if fault == "ctrl-c":
                os.killpg(started.process.pid, signal.SIGINT)
            else:
                os.kill(cloud.last("Start")["parent"], signal.SIGKILL)
            failed = started.finish(ok=False)
        assert fault != "ctrl-c" or "stopped while waiting" in failed.output
        stack.wait_for_plugins()
    else:
        cloud.fault(operation, "a", fault)
        message = stack.up(wanted, ok=False).diagnostics("my-server")
        assert ("testbed lost its marbles" if fault == "panic" else "signal") in message and "EOF" not in message
    assert not cloud.keys() or "my-server" in stack.stored()

    cloud.mend()
    stack.up(wanted)
    assert [cloud.object(key)["text"] for key in cloud.keys()] == ([] if operation == "delete" else ["new"])
    assert len(stack.stored()) == len(cloud.keys())
    assert stack.files_holding(MARKER) == []


def test_a_provider_that_floods_and_hangs_on_exit_does_not_disturb_the_engine(stack, cloud, testbed):
    stack.install(testbed).env["TESTBED_SWITCHES"] = "hang-on-exit"
    cloud.fault("create", "a", "flood")
    done = stack.up(lambda: testbed.resource("testbed_value", "thing", {"key": "a"}))
    assert done.actions == {"thing": "create"}
    assert "flood" not in done.output and "error" not in done.output


@pytest.mark.parametrize("count", [64, slow(1000)])
def test_many_resources_at_once_and_no_secret_in_any_log(stack, cloud, testbed, count):
    def program():
        for number in range(count):
            inputs = {"key": f"k{number}", "text": pulumi.Output.secret(MARKER), "password": MARKER}
            testbed.resource(KINDS[number % 2], f"k{number}", inputs)

    stack.install(testbed).configure({"testbed:region": "r"})
    stack.pulumi("config", "set", "--secret", "testbed:apiToken", MARKER)
    stack.env |= {"PULUMI_SKIP_CHECKPOINTS": "true", "TF_LOG": "trace", "TF_LOG_PATH": str(stack.folder / "tf.log")}
    for number in range(count):
        cloud.fault("create", f"k{number}", "meet 32")
    stack.up(program, "--parallel=32", "--debug")
    assert len(cloud.keys()) == len(stack.stored()) == count
    assert cloud.object("k1")["text"] == cloud.last("Configure")["config"]["api_token"] == MARKER
    assert "testbed is about to create" in (stack.folder / "tf.log").read_text()
    assert MARKER not in stack.pulumi("stack", "export")
    assert stack.files_holding(MARKER) == []

    stack.destroy("--parallel=32", "--debug")
    assert (cloud.keys(), stack.stored()) == ([], {})
    assert stack.files_holding(MARKER) == []
