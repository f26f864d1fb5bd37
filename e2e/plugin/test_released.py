"""What bridgegen's first release stored still opens. The files in released/ were written by that release."""

import json
import shutil
import tomllib
from pathlib import Path

import pulumi
import pytest
import yaml
from plugin.wire import exposed

RELEASED = Path(__file__).parent / "released"
INCLUDED = {
    "testbed": ["value", "nested", "legacy", "legacy_account", "anonymous", "successor", "bucket", "token"],
    "random": ["password", "pet", "integer"],
}
MEMBER = {"hostName": "h", "aliases": ["b", "a"]}


def config(name):
    return f"include = {json.dumps([f'{name}_{kind}' for kind in INCLUDED[name]])}"


def unchanged(testbed, random):
    password = random.resource("random_password", "password", {"length": 12}, ["result"])
    pet = random.resource("random_pet", "pet", {"keepers": {"snake_case": "1"}})
    random.resource("random_integer", "integer", {"min": 1, "max": 9})
    inputs = {"key": "value", "text": password.result, "ratio": 0.5, "fixedWords": [], "anything": {"a_b": [1]}}
    testbed.resource("testbed_value", "value", inputs | {"whole": "4611686018427388000", "fixedText": pet.id})
    testbed.resource("testbed_nested", "nested", {"key": "nested", "peers": [MEMBER], "disks": [MEMBER]})
    inputs = {"key": "legacy", "script": "s", "boot": {"imageName": "i"}, "rules": [{"port": 1}]}
    testbed.resource("testbed_legacy", "legacy", inputs)
    inputs = {"key": "account", "logins": [{"userName": "u", "privateKey": "hunter2"}]}
    testbed.resource("testbed_legacy_account", "account", inputs)
    testbed.resource("testbed_bucket", "bucket", {"label": "bucket", "password": pulumi.Output.secret("hunter2")})


def harmed(testbed, text="new", aliased=("testbed_anonymous", {"text": "x"})):
    """That release left a secret's copy in the open, and recorded as made an update that had failed."""
    testbed.resource("testbed_token", "leaky", {"label": "leaky", "text": pulumi.Output.secret("hunter2")})
    testbed.resource("testbed_bucket", "failed", {"label": "failed", "name": "failed", "text": text})
    aliases = [pulumi.Alias(type_=testbed.token("testbed_anonymous"))]
    testbed.resource(aliased[0], "aliased", {"key": "aliased"} | aliased[1], aliases=aliases)


@pytest.fixture
def regenerated(packages, stack):
    """Today's packages, from that release's lock files."""
    testbed = packages.testbed(config("testbed"), "1.1.0", lock=RELEASED / "testbed.lock")
    random = packages.real("random", config("random"), "1.1.0", lock=RELEASED / "random.lock")
    # The engine starts the plugins that the stack names too. Today's stand in for them.
    for package in (testbed, random):
        stack.install(package)
        package.install(stack.home / f"plugins/resource-{package.name}-v1.0.0")
    return testbed, random


def restore(stack, cloud, name):
    saved = json.loads((RELEASED / f"{name}.json").read_text())
    salt = saved["stack"]["deployment"]["secrets_providers"]["state"]["salt"]
    (stack.folder / "Pulumi.dev.yaml").write_text(yaml.safe_dump({"encryptionsalt": salt}))
    stack.load(saved["stack"])
    for key, contents in saved["cloud"].items():
        cloud.path(key).write_text(contents)


def test_its_lock_files_keep_every_decision(regenerated):
    for package in regenerated:
        # The binary shows which integers can pass 32 bits, and that one can hold a fraction.
        text = (package.plugin.parents[2] / "bridgegen.lock").read_text().replace("large-integer", "integer")
        text = text.replace('"amount", number = "float"', '"amount", number = "integer"')
        migrated, released = map(tomllib.loads, [text, (RELEASED / f"{package.name}.lock").read_text()])
        assert (released.pop("format"), migrated["format"]) == (1, 2)
        assert {key: migrated[key] for key in released} == released


def test_its_mapping_drives_the_plugin(launch, packages, tmp_path):
    package = packages.real("random", config("random"))
    shutil.copytree(package.plugin, tmp_path / "plugin")
    shutil.copy(RELEASED / "random.mapping.json", tmp_path / "plugin/mapping.json")
    plugin = launch(type(package)("random", "1.0.0", tmp_path / "plugin")).configure()
    assert plugin.created("random_integer", {"min": 4, "max": 4}).outputs["result"] == 4


def test_its_stack_previews_with_no_change(stack, cloud, regenerated):
    restore(stack, cloud, "unchanged")
    assert len(stack.preview(lambda: unchanged(*regenerated), "--expect-no-changes").steps()) == 8
    assert cloud.calls("Read") == []
    assert stack.up(lambda: unchanged(*regenerated), "--refresh").actions == {}
    stack.destroy()
    assert cloud.keys() == []


def test_what_it_got_wrong_is_mended_by_the_next_update(stack, cloud, regenerated):
    restore(stack, cloud, "harmed")
    assert "hunter2" in exposed(stack.stored()["leaky"]) and cloud.object("bucket.failed")["text"] == "old"
    done = stack.up(lambda: harmed(regenerated[0], aliased=("testbed_successor", {"caption": "x"})))
    assert done.actions == dict.fromkeys(["leaky", "failed", "aliased"], "update")
    assert "hunter2" not in exposed(stack.stored()["leaky"]) and cloud.object("bucket.failed")["text"] == "new"
    assert [call["planned"]["label"] for call in cloud.calls("Apply")] == ["failed"]
