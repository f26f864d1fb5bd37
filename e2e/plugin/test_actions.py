"""An action is a resource that runs once for each change of its triggers."""

import pytest
from plugin.client import Failed
from plugin.wire import exposed, secret

NOTIFY = "action.testbed_notify"


def test_local_command_runs_once_for_each_change_of_its_triggers(stack, packages, tmp_path):
    local, log = packages.real("local"), tmp_path / "runs.txt"

    def program(content, word="ran"):
        def declare():
            inputs = {"filename": str(tmp_path / "file.txt"), "content": content}
            file = local.resource("local_file", "file", inputs, outputs=["contentMd5"])
            arguments = ["-c", f'echo {word} | tee -a "$0"; echo with progress', str(log)]
            inputs = {"command": "sh", "arguments": arguments, "triggers": [file.contentMd5]}
            local.resource("action.local_command", "command", inputs)

        return declare

    stack.install(local)
    assert stack.preview(program("one")).actions == {"file": "create", "command": "create"}
    assert not log.exists()
    assert "with progress" in stack.up(program("one")).diagnostics("command", "info")
    assert stack.up(program("one"), "--refresh").actions == {}
    assert stack.up(program("one", "edited")).actions == {"command": "update"}
    # The file is deleted first, which must not take the action along.
    assert stack.up(program("two", "again")).actions == {"file": "replace", "command": "update"}
    stack.destroy()
    assert log.read_text().split() == ["ran", "again"]


def test_a_failed_action_runs_again_and_keeps_its_secrets(newer_plugin, cloud):
    action = newer_plugin.resource(NOTIFY)
    inputs = {"key": "a", "text": secret("MARKER"), "triggers": [{"n": 1}]}
    assert action.up(inputs) == "create"
    assert cloud.last("notify")["config"]["text"] == "MARKER"
    assert action.up(inputs) == "none"
    assert action.up(inputs | {"triggers": secret([{"n": 1}])}) == "update"
    assert len(cloud.calls("notify")) == 1

    cloud.fault("notify", "a", "error")
    with pytest.raises(Failed, match="refused to notify"):
        action.up(inputs | {"triggers": [{"n": 2}]})
    cloud.mend()
    assert action.up(inputs | {"triggers": [{"n": 2}]}) == "update"
    assert len(cloud.calls("notify")) == 2
    assert "sending" in newer_plugin.log.text()
    assert "MARKER" not in exposed(action.inputs) + exposed(action.outputs) + newer_plugin.log.text()


def test_an_action_cannot_be_imported_and_a_crash_is_told(launch, newer, cloud):
    action = launch(newer).configure().resource(NOTIFY)
    with pytest.raises(Failed, match="cannot be imported"):
        action.read("testbed_notify")
    cloud.fault("notify", "a", "kill")
    with pytest.raises(Failed, match="exited during InvokeAction"):
        action.create({"key": "a"})
