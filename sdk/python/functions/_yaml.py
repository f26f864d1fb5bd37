"""YAML, which Terraform writes in a style of its own."""

import datetime
import json
import re
from typing import Any

import yaml  # type: ignore[import-untyped]

from ._values import as_text, entries, kind_of, tonumber

_WIDTH = 80
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_UNPRINTABLE = re.compile("[^\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]")


class _Loader(yaml.SafeLoader):  # type: ignore[misc]
    """Reads plain words as Terraform does: `y` is true, `80:80` is text, and a date is a timestamp."""

    yaml_implicit_resolvers: dict[Any, Any] = {}
    bool_values = {**yaml.SafeLoader.bool_values, "y": True, "n": False}


for _kind, _form in {
    "null": "~|null|Null|NULL|",
    "bool": "y|Y|yes|Yes|YES|on|On|ON|true|True|TRUE|n|N|no|No|NO|off|Off|OFF|false|False|FALSE",
    "int": "0x[0-9a-fA-F]+",
    "float": r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?",
    "timestamp": r"\d{4}-\d\d-\d\d",
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_kind}", re.compile(f"({_form})$"), None)


def _as_data(value: Any) -> Any:
    if isinstance(value, dict):
        return {as_text(_as_data(key)): _as_data(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_as_data(item) for item in value]
    if isinstance(value, datetime.date):
        return f"{value}T00:00:00Z"
    return tonumber(value) if isinstance(value, float) else value


def yamldecode(text: Any) -> Any:
    return _as_data(yaml.load(as_text(text), _Loader))


def _escaped(letter: str) -> str:
    if letter in _ESCAPES or not _UNPRINTABLE.match(letter):
        return _ESCAPES.get(letter, letter)
    code = ord(letter)
    return f"\\U{code:08X}" if code > 0xFFFF else f"\\u{code:04X}" if code > 0xFF else f"\\x{code:02X}"


def _quoted(text: str, column: int, indent: str) -> str:
    """A long one is broken at its spaces."""
    lines = ['"']
    for i, letter in enumerate(text):
        end = len(lines[-1]) + (column if len(lines) == 1 else 0)
        if letter == " " and 0 < i < len(text) - 1 and text[i - 1] != " " and end > _WIDTH:
            lines.append(indent + ("\\" if text[i + 1] == " " else ""))
        else:
            lines[-1] += _escaped(letter)
    return "\n".join(lines) + '"'


def _scalar(value: Any, column: int, indent: str) -> str:
    if not isinstance(value, str):
        return (as_text(value) if kind_of(value) is float else json.dumps(value)) + "\n"
    if "\n" not in value or _UNPRINTABLE.search(value) or " \n" in value + "\n":
        return _quoted(value, column, indent) + "\n"
    chomping = "+" if ("\n" + value).endswith("\n\n") else "" if value.endswith("\n") else "-"
    lines = "".join((line and indent + line) + "\n" for line in value.removesuffix("\n").split("\n"))
    return f"|{'2' if value.startswith((' ', chr(10))) else ''}{chomping}\n{lines}"


def _is_filled(value: Any) -> bool:
    return isinstance(value, list | dict) and len(value) > 0


def _collection(value: Any, indent: str) -> str:
    """The first line has no indentation, as it may follow a dash."""
    deeper, parts = indent + "  ", []
    for name, part in entries(value):
        start = "-" if isinstance(value, list) else f'"{"".join(map(_escaped, name))}":'
        if not _is_filled(part):
            parts.append(f"{start} {_scalar(part, len(indent + start) + 1, deeper)}")
        elif isinstance(value, list):
            parts.append(f"- {_collection(part, deeper)}")
        else:
            inner = indent if isinstance(part, list) else deeper
            parts.append(f"{start}\n{inner}{_collection(part, inner)}")
    return indent.join(parts)


def yamlencode(value: Any) -> str:
    if _is_filled(value):
        return _collection(value, "")
    return _scalar(value, 0, "  ") + ("...\n" if kind_of(value) in (None, bool, float) else "")
