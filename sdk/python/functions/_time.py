"""Timestamps in the form of RFC 3339."""

import re
from datetime import datetime, timedelta, timezone
from typing import Any

from ._values import as_text, check

_SECONDS = {"ns": 1e-9, "us": 1e-6, "\u00b5s": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "h": 3600}


def _parse(stamp: Any) -> datetime:
    check(re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)", stamp), "this is no timestamp")
    microseconds = re.sub(r"\.\d+", lambda fraction: fraction[0].ljust(7, "0")[:7], stamp)
    return datetime.fromisoformat(microseconds.replace("Z", "+00:00"))


def _spell(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds").replace("+00:00", "Z")


def timestamp() -> str:
    return _spell(datetime.now(timezone.utc))


def timeadd(stamp: Any, duration: Any) -> str:
    text = as_text(duration)
    check(re.fullmatch(r"[+-]?(0|([\d.]+([nu\u00b5m]?s|m|h))+)", text), "this is no duration")
    seconds = sum(float(amount) * _SECONDS[unit] for amount, unit in re.findall(r"([\d.]+)([^\d.]+)", text))
    return _spell(_parse(stamp) + timedelta(seconds=-seconds if text.startswith("-") else seconds))


def timecmp(a: Any, b: Any) -> int:
    return (_parse(a) > _parse(b)) - (_parse(a) < _parse(b))


def formatdate(pattern: Any, stamp: Any) -> str:
    moment = _parse(stamp)
    codes = {"YYYY": "%Y", "YY": "%y", "MMMM": "%B", "MMM": "%b", "EEEE": "%A", "EEE": "%a", "AA": "%p", "ZZZZ": "%z"}
    parts = {name: moment.strftime(code) for name, code in codes.items()}
    for letter, code in {"M": "%m", "D": "%d", "h": "%H", "H": "%I", "m": "%M", "s": "%S"}.items():
        parts |= {letter * 2: moment.strftime(code), letter: str(int(moment.strftime(code)))}
    parts |= {"aa": parts["AA"].lower(), "ZZZZZ": moment.isoformat()[-6:], "Z": _spell(moment)[19:]}
    parts |= {"ZZZ": "UTC" if parts["Z"] == "Z" else parts["ZZZZ"], "''": "'"}

    def fill(found: re.Match[str]) -> str:
        return parts[found[0]] if found[1] is None else found[1].replace("''", "'")

    return re.sub(r"''|'((?:[^']|'')*)'|([A-Za-z])\2*", fill, as_text(pattern))
