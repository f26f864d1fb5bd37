"""Strings and regular expressions."""

import re
import string
import unicodedata
from collections.abc import Callable
from typing import Any

from ._values import as_list, as_text, as_whole, check

_JOINER = "\u200d"
_SPACES = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_CLASSES = {
    "[:alnum:]": "0-9A-Za-z",
    "[:alpha:]": "A-Za-z",
    "[:digit:]": "0-9",
    "[:lower:]": "a-z",
    "[:punct:]": r"!-/:-@\[-`{-~",
    "[:space:]": r"\t-\r ",
    "[:upper:]": "A-Z",
    "[:word:]": r"\w",
    "[:xdigit:]": "0-9A-Fa-f",
}


def _continues(cluster: str, letter: str) -> bool:
    if cluster[-1] < " ":
        return cluster + letter == "\r\n"
    is_flag = len(cluster) == 1 and all("\U0001f1e6" <= half <= "\U0001f1ff" for half in (cluster, letter))
    is_mark = unicodedata.category(letter).startswith("M") or "\U0001f3fb" <= letter <= "\U0001f3ff"
    is_joined = letter == _JOINER or (cluster[-1] == _JOINER and unicodedata.category(letter) == "So")
    return is_flag or is_mark or is_joined


def letters(text: Any) -> list[str]:
    """What a reader takes for single characters, which is what Terraform counts."""
    clusters: list[str] = []
    for letter in as_text(text):
        clusters.append(clusters.pop() + letter if clusters and _continues(clusters[-1], letter) else letter)
    return clusters


def _recased(text: Any, change: Callable[[str], str]) -> str:
    """One character for each, so that ß stays as it is."""
    return "".join(change(letter) if len(change(letter)) == 1 else letter for letter in as_text(text))


def upper(text: Any) -> str:
    return _recased(text, str.upper)


def lower(text: Any) -> str:
    return _recased(text, str.lower)


def title(text: Any) -> str:
    separators = _SPACES + string.punctuation.replace("_", "")
    pairs = zip(" " + as_text(text), as_text(text), strict=False)
    return "".join(upper(letter) if before in separators else letter for before, letter in pairs)


def strrev(text: Any) -> str:
    return "".join(reversed(letters(text)))


def substr(text: Any, offset: Any, length: Any) -> str:
    rest = letters(text)[as_whole(offset) :]
    return "".join(rest if as_whole(length) < 0 else rest[: as_whole(length)])


def chomp(text: Any) -> str:
    return as_text(text).rstrip("\r\n")


def trim(text: Any, cutset: Any) -> str:
    return as_text(text).strip(as_text(cutset))


def trimspace(text: Any) -> str:
    return trim(text, _SPACES)


def trimprefix(text: Any, prefix: Any) -> str:
    return as_text(text).removeprefix(as_text(prefix))


def trimsuffix(text: Any, suffix: Any) -> str:
    return as_text(text).removesuffix(as_text(suffix))


def indent(spaces: Any, text: Any) -> str:
    check(as_whole(spaces) >= 0, "the indentation is negative")
    return as_text(text).replace("\n", "\n" + " " * as_whole(spaces))


def split(separator: Any, text: Any) -> list[str]:
    return list(as_text(text)) if separator == "" else as_text(text).split(as_text(separator))


def join(separator: Any, *lists: Any) -> str:
    return as_text(separator).join(as_text(item) for items in lists for item in as_list(items))


def _matches(pattern: Any, text: Any) -> list[re.Match[str]]:
    """Of a pattern in Go's syntax. As there, an empty match that touches the one before does not count."""
    source = re.sub(r"\[:\w+:\]", lambda found: _CLASSES[found[0]], as_text(pattern))
    respelled = {r"\z": r"\Z", "(?<": "(?P<", "$": "$" if re.match(r"\(\?\w*m", source) else r"\Z"}
    source = re.sub(r"\\.|\[(?:\\.|[^]])+\]|\(\?<|\$", lambda found: respelled.get(found[0], found[0]), source)
    kept: list[re.Match[str]] = []
    for found in re.finditer(source, as_text(text), re.ASCII):
        if not kept or (found.end() > kept[-1].end() and found.start() > kept[-1].start()):
            kept.append(found)
    return kept


def regexall(pattern: Any, text: Any) -> list[Any]:
    return [found.groupdict() or list(found.groups()) or found[0] for found in _matches(pattern, text)]


def regex(pattern: Any, text: Any) -> Any:
    found = regexall(pattern, text)
    check(found, "the pattern does not match")
    return found[0]


def _filled(template: str, found: re.Match[str]) -> str:
    parts = {str(number): part for number, part in enumerate([found[0], *found.groups()])} | found.groupdict()
    reference = re.compile(r"\$(?:(\$)|(\w+)|\{(\w+)\})", re.ASCII)
    return reference.sub(lambda named: named[1] or parts.get(named[2] or named[3]) or "", template)


def replace(text: Any, search: Any, replacement: Any) -> str:
    whole, wanted, template = map(as_text, (text, search, replacement))
    if not re.fullmatch("/.*/", wanted, re.DOTALL):
        return whole.replace(wanted, template)
    result, copied = "", 0
    for found in _matches(wanted[1:-1], whole):
        result += whole[copied : found.start()] + _filled(template, found)
        copied = found.end()
    return result + whole[copied:]
