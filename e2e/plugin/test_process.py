"""How the plugin starts, logs and ends."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from plugin.client import Failed
from plugin.cloud import Cloud, running, wait_until
from plugin.wire import secret
from pulumi.runtime.proto import engine_pb2


def test_the_engines_address_comes_last(launch, cloud):
    plugin = launch(arguments=["--logtostderr", "-v=9", "--tracing", "file:trace"]).configure()
    cloud.fault("create", "a", "warn")
    plugin.created("testbed_value", {"key": "a"})
    assert "quota" in plugin.log.text(engine_pb2.WARNING)


def test_the_handshake_and_the_schema_need_no_provider(launch, cloud):
    plugin = launch()
    assert plugin.handshake.accept_secrets
    assert plugin.call("GetPluginInfo").version == "1.0.0"
    assert json.loads(plugin.call("GetSchema").schema)["name"] == "testbed"
    assert cloud.calls() == []


def test_by_default_it_is_quiet(plugin):
    plugin.created("testbed_legacy", {"key": "a"}).delete()
    assert (plugin.log.text(engine_pb2.INFO), plugin.stderr()) == ("", "")


def test_tf_log_shows_the_providers_log_without_secrets(launch, tmp_path):
    plugin = launch(TF_LOG="debug").configure()
    plugin.created("testbed_legacy", {"key": secret("MARKER-7f3a")})
    wait_until(lambda: "testbed is about to create" in plugin.log.text(), "the line is logged")
    assert "MARKER-7f3a" not in plugin.log.text()

    log = tmp_path / "provider.log"
    launch(TF_LOG="debug", TF_LOG_PATH=str(log)).configure().created("testbed_legacy", {"key": "b"})
    wait_until(lambda: "testbed is about to create b" in log.read_text(), "the line is in the file")


def test_a_long_temporary_folder_and_an_inherited_certificate_do_no_harm(launch, cloud, tmp_path):
    folder = tmp_path / ("long" * 40)
    folder.mkdir()
    launch(TMPDIR=str(folder), PLUGIN_CLIENT_CERT="stale").configure().created("testbed_value", {"key": "a"})
    assert cloud.keys() == ["a"]


@pytest.mark.parametrize("switches", ["", "hang-on-exit"])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL, "the engine dies"], ids=str)
def test_no_process_or_socket_outlives_the_plugin(launch, cloud, switches, ending):
    plugin = launch(TESTBED_SWITCHES=switches).configure()
    plugin.created("testbed_value", {"key": "a"})
    provider = cloud.last("Start")
    assert provider["pid"] in running(plugin.folder)
    if ending == "the engine dies":
        plugin.process.stdin.close()
    else:
        plugin.process.send_signal(ending)
    wait_until(lambda: not running(plugin.folder), "both processes have ended", seconds=30)
    assert provider["sockets"] and not Path(provider["sockets"]).exists()


def test_protocol_5_lives_a_whole_life(launch, packages, cloud):
    plugin = launch(packages.testbed(switches="protocol5")).configure()
    thing = plugin.created("testbed_legacy", {"key": "a", "boot": {"imageName": "x"}})
    assert thing.up({"key": "a", "boot": {"imageName": "x"}, "text": "y"}) == "update"
    assert thing.up({"key": "a", "boot": {"imageName": "z"}}) == "replace"
    assert plugin.resource("testbed_legacy").read("by-key/a").id == "id-a"
    assert plugin.invoke("testbed_legacy_lookup", {"key": "a"})["id"] == "id-a"
    thing.delete()
    assert cloud.keys() == []


@pytest.mark.parametrize("protocol", ["", ",protocol5"])
def test_it_attaches_to_a_running_provider_and_leaves_it_running(launch, packages, newer, tmp_path, protocol):
    debugged = Cloud(tmp_path / "debugged")
    env = os.environ | debugged.env | {"TESTBED_SWITCHES": f"newer,debug{protocol}"}
    with subprocess.Popen([packages.testbed_binary], env=env, stdout=subprocess.PIPE, text=True) as provider:
        try:
            setting = next(line for line in provider.stdout if "TF_REATTACH_PROVIDERS=" in line).split("'")[1]
            for key in ("a", "b"):
                plugin = launch(newer, TF_REATTACH_PROVIDERS=setting).configure()
                plugin.created("testbed_user", {"key": key})
                plugin.call("Cancel")
                plugin.process.send_signal(signal.SIGINT)
                plugin.process.wait(timeout=60)
            assert (debugged.keys(), provider.poll()) == (["a", "b"], None)
        finally:
            provider.send_signal(signal.SIGINT)
    with pytest.raises(Failed, match=r"TF_REATTACH_PROVIDERS.*cannot connect"):
        launch(newer, TF_REATTACH_PROVIDERS=setting).configure()
