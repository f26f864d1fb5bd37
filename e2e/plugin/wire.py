"""Pulumi's special values, as they are on the wire and in state."""

import json

SIGNATURE = "4dabf18193072939515e22adb298388d"
SECRET = "1b47061264138c4ac30d75fd1eb44270"
UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9"


def secret(value):
    return {SIGNATURE: SECRET, "value": value}


def is_secret(value):
    return isinstance(value, dict) and value.get(SIGNATURE) == SECRET


def map_secrets(value, change):
    if is_secret(value):
        return change(value)
    if isinstance(value, dict):
        return {key: map_secrets(member, change) for key, member in value.items()}
    if isinstance(value, list):
        return [map_secrets(element, change) for element in value]
    return value


def reveal(value):
    """Takes secrets as the wire has them, or as `pulumi stack export --show-secrets` does."""
    return map_secrets(value, lambda it: reveal(json.loads(it["plaintext"]) if "plaintext" in it else it.get("value")))


def exposed(value):
    """The text that the engine would store unencrypted."""
    return json.dumps(map_secrets(value, lambda _: "[secret]"), ensure_ascii=False)
