"""Write-only values reach the provider and nothing that is stored. docs/write-only-and-ephemeral.md has the rules."""

import json
from functools import partial

import pulumi
import pytest
from plugin.client import Failed
from plugin.cloud import Cloud
from plugin.tofu import Tofu
from plugin.wire import SECRET, SIGNATURE

PLACEHOLDER = "(write-only, not stored)"


def user(package, password, version=1, inputs=None, **options):
    given = {"key": "a", "passwordWo": password, "passwordWoVersion": version} | (inputs or {})
    return package.resource("testbed_user", "user", given, **options)


def test_a_value_arrives_on_create_update_and_replacement_and_is_stored_nowhere(stack, newer, cloud):
    def program(number, version, fixed="x"):
        device = {"label": "phone", "pinWo": 7318040 + number}
        secret = pulumi.Output.secret
        return lambda: user(
            newer,
            f"MARKER-{number}",
            version,
            {"fixedText": fixed, "devices": secret([device]), "text": secret("stays")},
        )

    def held():
        return cloud.passwords("a")["password"], cloud.passwords("a")["devices"][0]["pin_wo"]

    stack.install(newer)
    stack.env["PULUMI_EXPERIMENTAL"] = "true"
    stack.preview(program(0, 1), "--save-plan=plan.json")
    stack.up(program(1, 1), "--plan=plan.json")
    assert held() == ("MARKER-1", 7318041)
    assert stack.up(program(2, 1), "--refresh", "--expect-no-changes").actions == {}
    assert stack.up(program(3, 2)).actions == {"user": "update"}
    assert held() == ("MARKER-3", 7318043)
    assert stack.up(program(4, 2, fixed="y")).actions == {"user": "replace"}
    assert held() == ("MARKER-4", 7318044)
    cloud.fault("update", "a", "partial")
    stack.up(program(5, 3, fixed="y"), ok=False)

    everything = stack.everything()
    assert '"stays"' in everything, "secrets were not decrypted"
    assert "MARKER" not in everything
    assert "731804" not in everything


def test_a_stack_that_holds_a_value_loses_it_with_no_other_change(stack, newer, cloud):
    stack.install(newer).up(lambda: user(newer, "MARKER"))
    before = stack.revealed()["user"]
    as_released = {SIGNATURE: SECRET, "plaintext": json.dumps("MARKER")}
    stack.edit("user", lambda resource: resource["inputs"].update(passwordWo=as_released))
    assert stack.revealed()["user"]["inputs"]["passwordWo"] == "MARKER"

    assert stack.up(lambda: user(newer, "MARKER"), "--expect-no-changes").actions == {}
    after = stack.revealed()["user"]
    assert (after["inputs"], after["outputs"]) == (before["inputs"], before["outputs"])
    assert cloud.object("a")["password_wo_version"] == 1


def test_a_refresh_and_a_half_made_object_keep_no_value_either(newer_plugin, cloud):
    thing = newer_plugin.resource("testbed_user")
    cloud.fault("create", "a", "partial")
    with pytest.raises(Failed) as failure:
        thing.create({"key": "a", "passwordWo": "MARKER"})
    assert "MARKER" not in str(failure.value.partial)
    cloud.mend()
    thing.inputs["passwordWo"] = "MARKER"
    thing.refresh()
    assert thing.inputs["passwordWo"] == PLACEHOLDER


def test_an_ignored_value_stops_an_update_that_would_lack_it(stack, newer, cloud):
    def program(version):
        return lambda: user(newer, "MARKER", version, ignore_changes=["passwordWo"])

    stack.install(newer).up(program(1))
    assert stack.up(program(1)).actions == {}
    assert "out of `ignoreChanges`" in stack.up(program(2), ok=False).diagnostics("user")
    assert (cloud.object("a")["password_wo_version"], cloud.passwords("a")["password"]) == (1, "MARKER")


def test_a_resource_whose_value_comes_from_a_replaced_one_is_kept(stack, newer, cloud):
    def program(fixed):
        inputs = {"key": "source", "fixedText": fixed}
        source = newer.resource("testbed_user", "source", inputs, delete_before_replace=True)
        user(newer, source.id)

    stack.install(newer).up(lambda: program("x"))
    assert stack.up(lambda: program("y")).actions == {"source": "replace"}
    assert cloud.passwords("a")["password"] == "id-source"


def test_opentofu_does_the_same_with_write_only_and_ephemeral_values(stack, newer, cloud, tmp_path):
    tofu_cloud = Cloud(tmp_path / "tofu-cloud")
    tofu = Tofu(tmp_path / "tofu", [newer], tofu_cloud.env)
    stack.install(newer)

    def outcome(action, side, stored):
        """Whether the password is this run's own, since every run opens another."""
        tokens = [call["token"] for call in side.calls("open")]
        assert tokens and not any(token in stored for token in tokens)
        passwords = side.passwords("a")
        return action, side.object("a"), passwords["password"] in tokens, passwords["devices"], side.leases()

    def with_lease(version, inputs):
        user(newer, newer.invoke("ephemeral.testbed_lease", {"key": "l"})["token"], version, inputs)

    rounds = [(1, "t", "x"), (1, "t", "x"), (1, "u", "x"), (2, "u", "x"), (2, "u", "y")]
    seen = []
    for pin, (version, text, fixed) in enumerate(rounds):
        program = partial(with_lease, version, {"text": text, "fixedText": fixed, "devices": [{"pinWo": pin}]})
        config = {"key": "a", "text": text, "fixed_text": fixed, "password_wo_version": version}
        config |= {"password_wo": "${ephemeral.testbed_lease.l.token}", "device": [{"pin_wo": pin}]}
        blocks = {"ephemeral": {"testbed_lease": {"l": {"key": "l"}}}, "resource": {"testbed_user": {"user": config}}}
        cloud.forget_calls()
        tofu_cloud.forget_calls()
        tofu.write_document(blocks)
        theirs = outcome(tofu.apply_written().get("user"), tofu_cloud, str(tofu.state()["user"]))
        ours = outcome(stack.up(program).actions.get("user"), cloud, str(stack.revealed()))
        assert ours == theirs
        seen.append((ours[0], ours[2]))
    assert seen == [("create", True), (None, False), ("update", False), ("update", True), ("replace", True)]
