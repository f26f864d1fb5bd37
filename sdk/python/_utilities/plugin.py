"""The plugin that this SDK asks Pulumi for."""

import json
import pkgutil

import pulumi

ROOT_PACKAGE = __name__.rsplit(".", 2)[0]
_MANIFEST = json.loads(pkgutil.get_data(ROOT_PACKAGE, "pulumi-plugin.json") or "")
NAME: str = _MANIFEST["name"]
VERSION: str = _MANIFEST["version"]
SERVER: str | None = _MANIFEST.get("server")
PROVIDER_TOKEN = f"pulumi:providers:{NAME}"


def get_version() -> str:
    return VERSION


def get_resource_opts_defaults() -> pulumi.ResourceOptions:
    return pulumi.ResourceOptions(version=VERSION, plugin_download_url=SERVER)


def get_invoke_opts_defaults() -> pulumi.InvokeOptions:
    return pulumi.InvokeOptions(version=VERSION, plugin_download_url=SERVER)
