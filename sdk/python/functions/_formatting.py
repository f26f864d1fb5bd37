"""`format` and `formatlist`."""

import builtins
import re
from decimal import Decimal
from typing import Any

from ._encoding import jsonencode
from ._text import letters
from ._values import as_number, as_text, as_whole, check, kind_of, tobool

_VERB = re.compile(r"%([ +\-0#]*)(\d*)(?:\.(\d+))?(?:\[(\d+)\])?(.?)", re.DOTALL)


def _shortest(number: Any) -> str:
    if number == 0 or 1e-4 <= abs(number) < 1e6:
        return as_text(number)
    digits = len(Decimal(repr(number)).normalize().as_tuple().digits)
    return f"{number:.{digits - 1}e}"


def _digits(size: Any, verb: str, precision: int | None) -> str:
    if verb in ("b", "o", "d", "x", "X"):
        return builtins.format(as_whole(size), verb).zfill(precision or 0)
    if verb in ("f", "e", "E"):
        exact = Decimal(repr(size)) if verb == "f" else size
        return builtins.format(exact, f".{6 if precision is None else precision}{verb}")
    check(verb in ("g", "G") and precision is None, f"%{verb} is not supported")
    return _shortest(size).upper() if verb == "G" else _shortest(size)


def _numeral(value: Any, flags: str, width: int, verb: str, precision: int | None) -> str:
    number = as_number(value)
    sign = "-" if number < 0 else "+" if "+" in flags else " " if " " in flags else ""
    has_zeros = "0" in flags and "-" not in flags and (verb in "feE" or precision is None)
    text = sign + _digits(abs(number), verb, precision).zfill(width - len(sign) if has_zeros else 0)
    return text.ljust(width) if "-" in flags else text.rjust(width)


def _formatted(value: Any, flags: str, width: int, verb: str, precision: int | None) -> str:
    if verb == "t":
        return as_text(tobool(value))
    if verb == "v":
        is_plain = "#" not in flags and kind_of(value) in (str, float)
        text = jsonencode(value) if not is_plain else value if isinstance(value, str) else _shortest(as_number(value))
    elif verb in ("s", "q"):
        text = "".join(letters(value)[: precision or None])
        text = jsonencode(text) if verb == "q" else text
    else:
        return _numeral(value, flags, width, verb, precision)
    padding = ("0" if "0" in flags else " ") * (width - len(letters(text)))
    return text + padding if "-" in flags else padding + text


def format(pattern: Any, *values: Any) -> str:
    used = [0]

    def fill(found: re.Match[str]) -> str:
        flags, width, precision, position, verb = found.groups()
        if verb == "%":
            return "%"
        used.append(int(position or used[-1] + 1))
        return _formatted(values[used[-1] - 1], flags, int(width or 0), verb, int(precision) if precision else None)

    text = _VERB.sub(fill, as_text(pattern))
    check(max(used) == len(values), "there are too many values")
    return text


def formatlist(pattern: Any, *values: Any) -> list[str]:
    [length] = {len(value) for value in values if isinstance(value, list)} or {1}
    rows = ([value[i] if isinstance(value, list) else value for value in values] for i in range(length))
    return [format(pattern, *row) for row in rows]
