"""The provider's own configuration."""

import json

import pytest
from plugin.client import Failed, Refused, unstruct
from plugin.wire import UNKNOWN, exposed, is_secret, reveal, secret

NATIVE = {"insecure": True, "maxRetries": 3, "zones": ["a"], "assumeRole": {"roleName": "r", "useCache": False}}
AS_TEXT = {name: json.dumps(value) for name, value in NATIVE.items()}
ENGINE_KEYS = {"version": "1.0.0", "pluginDownloadURL": "http://127.0.0.1:1", "__internal": {}}


@pytest.mark.parametrize("settings", [NATIVE, AS_TEXT])
def test_settings_are_decoded_by_type(launch, cloud, settings):
    plugin = launch().configure(settings | ENGINE_KEYS | {"region": '["text", 1]'})
    plugin.created("testbed_value", {"key": "a"})
    assert plugin.settings["version"] == "1.0.0"
    assert cloud.last("Configure")["config"] == {
        "region": '["text", 1]',
        "api_token": None,
        "insecure": True,
        "max_retries": 3,
        "zones": ["a"],
        "default_labels": None,
        "assume_role": [{"role_name": "r", "use_cache": False, "external_id": None}],
    }


@pytest.mark.parametrize(
    "block",
    [
        secret(json.dumps({"useCache": True, "externalId": "MARKER"})),
        json.dumps({"useCache": True, "externalId": secret("MARKER")}),
    ],
)
def test_a_secret_in_json_text_stays_secret(launch, cloud, block):
    plugin = launch().configure({"assumeRole": block, "apiToken": "MARKER"})
    plugin.created("testbed_value", {"key": "a"})
    assert cloud.last("Configure")["config"]["assume_role"] == [
        {"role_name": None, "use_cache": True, "external_id": "MARKER"}
    ]
    assert "MARKER" not in exposed(plugin.settings)


@pytest.mark.parametrize(
    "news",
    [NATIVE, NATIVE | {"version": "2.0.0"}, {"region": "other"}, {"insecure": UNKNOWN}, {"apiToken": secret("x")}],
)
def test_no_change_of_settings_replaces_the_provider(launch, news):
    plugin = launch()
    diff = plugin.call("DiffConfig", urn=plugin.urn, olds=AS_TEXT, old_inputs=AS_TEXT, news=news)
    assert not diff.replaces
    assert not any(change.Kind.Name(change.kind).endswith("REPLACE") for change in diff.detailedDiff.values())
    if news == NATIVE:
        assert diff.changes == diff.DIFF_NONE


def test_bad_settings_are_named(launch):
    with pytest.raises(Refused, match="maxRetries"):
        launch().configure({"maxRetries": "several"})
    with pytest.raises(Failed, match="region(?s:.*)It sank"):
        launch().configure({"region": "atlantis"}).created("testbed_value", {"key": "a"})


def test_terraform_config_gives_the_settings_in_terraforms_names(launch):
    plugin = launch().configure(AS_TEXT | {"apiToken": "MARKER"})
    returned = unstruct(getattr(plugin.call("Call", tok="pulumi:providers:testbed/terraformConfig", args={}), "return"))
    assert is_secret(returned["result"]) or "MARKER" not in exposed(returned)
    assert reveal(returned)["result"].items() >= {"max_retries": 3, "api_token": "MARKER"}.items()
