"""Gives a program each number as it is: an `int` if it is whole, and else a `float`.

Every number travels as a double. Left alone, the runtime cuts off the fraction of one that is declared an integer,
and gives any other as a `float`, so that a port prints as 5432.0.
"""

import re
from typing import Any

_INTEGER = re.compile(r"(?<![\w.])(_builtins\.)?int\b")
_MAY_HOLD_NUMBERS = re.compile(r"\b(int|float|Any)\b")

Number = float


def exact(value: Any) -> Any:
    """At any depth of plain lists and dicts. An output type has seen to its own fields."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if type(value) is list:
        return [exact(item) for item in value]
    if type(value) is dict:
        return {key: exact(item) for key, item in value.items()}
    return value


def parse(text: str) -> Any:
    return exact(float(text))


def uncut(annotation: object) -> object:
    """An output's annotation, as the runtime is to see it."""
    return _INTEGER.sub("_utilities.Number", annotation) if isinstance(annotation, str) else annotation


def may_hold_numbers(annotation: object) -> bool:
    return _MAY_HOLD_NUMBERS.search(str(annotation)) is not None
