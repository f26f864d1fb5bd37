"""Conversions, comparisons and arithmetic."""

import builtins
import contextlib
import functools
import json
import math
import operator
import re
import string
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any


def check(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def kind_of(value: Any) -> type | None:
    """A bool is no number here, and there is one kind of number."""
    kinds = (kind for kind in (bool, str, list, dict) if isinstance(value, kind))
    return None if value is None else next(kinds, float)


def tostring(value: Any) -> Any:
    check(kind_of(value) not in (list, dict), "a string is required")
    if kind_of(value) is float:
        return format(Decimal(repr(tonumber(value))), "f")
    return str(value).lower() if isinstance(value, bool) else value


def tonumber(value: Any) -> Any:
    """An `int` if it is whole."""
    if isinstance(value, str) and re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", value, re.ASCII):
        value = int(value) if value.lstrip("+-").isdigit() else float(value)
    check(kind_of(value) in (None, float), "a number is required")
    return int(Decimal(repr(value))) if isinstance(value, float) and value.is_integer() else value


def tobool(value: Any) -> Any:
    check(kind_of(value) in (None, bool) or value in ("true", "false"), "a bool is required")
    return value == "true" if isinstance(value, str) else value


def as_text(value: Any) -> str:
    check(value is not None, "a string is required, and not null")
    return str(tostring(value))


def as_number(value: Any) -> Any:
    check(value is not None, "a number is required, and not null")
    return tonumber(value)


def as_whole(value: Any) -> int:
    return operator.index(as_number(value))


def as_list(value: Any) -> list[Any]:
    check(isinstance(value, list), "a list is required")
    return list(value)


def as_map(value: Any) -> Any:
    check(isinstance(value, dict), "a map is required")
    return value


def entries(collection: Any) -> list[tuple[Any, Any]]:
    """The keys and values that a `for` goes through."""
    return list(enumerate(collection)) if isinstance(collection, list) else sorted(as_map(collection).items())


def instances(collection: Any) -> Any:
    """What `for_each` makes instances of. A list stands for a set."""
    return {key: key for key in collection} if isinstance(collection, list) else as_map(collection)


def splat(value: Any) -> list[Any]:
    """`value[*]`"""
    return value if isinstance(value, list) else [] if value is None else [value]


def at(collection: Any, key: Any) -> Any:
    """`collection[key]`, which fails if there is no such element."""
    if not isinstance(collection, list):
        return as_map(collection)[as_text(key)]
    check(as_whole(key) >= 0, "the index is negative")
    return collection[as_whole(key)]


def fingerprint(value: Any) -> str:
    """Stands for a value wherever equal ones count once, and orders those that are not primitive."""
    if kind_of(value) not in (list, dict):
        return as_text(value) if kind_of(value) is float else json.dumps(value, ensure_ascii=False)
    parts = (f"{key if isinstance(value, dict) else ''}:{fingerprint(part)};" for key, part in entries(value))
    return f"<{''.join(parts)}>"


def equal(a: Any, b: Any) -> bool:
    return kind_of(a) is kind_of(b) and fingerprint(a) == fingerprint(b)


def unified(values: Iterable[Any]) -> list[Any]:
    """Values that must have one type become text if any of them is."""
    values = list(values)
    kinds = {kind_of(value) for value in values} - {None}
    check(len(kinds) < 2 or str in kinds, "the elements must have one type")
    return values if len(kinds) < 2 else [tostring(value) for value in values]


def tolist(items: Any) -> Any:
    return None if items is None else unified(as_list(items))


def tomap(mapping: Any) -> Any:
    return None if mapping is None else dict(zip(mapping, unified(as_map(mapping).values()), strict=True))


def distinct(items: Any) -> list[Any]:
    return list({fingerprint(item): item for item in unified(as_list(items))}.values())


def toset(items: Any) -> Any:
    """A set is a list in Terraform's order."""

    def order(item: Any) -> tuple[bool, Any]:
        return item is None, fingerprint(item) if kind_of(item) in (list, dict) else item

    return None if items is None else sorted(distinct(items), key=order)


def conform(value: Any, declared: Any) -> Any:
    """Converts a variable to its type, such as `["set", "string"]`, or `["object", {"port": "number"}, {"port": 80}]`
    with the defaults of its optional attributes."""
    if value is None or declared == "any":
        return value
    if isinstance(declared, str):
        return {"string": tostring, "bool": tobool, "number": tonumber}[declared](value)
    kind, inner, *defaults = declared
    if kind == "object":
        given = dict(*defaults) | {name: field for name, field in as_map(value).items() if field is not None}
        return {name: conform(given.get(name), inner[name]) for name in inner}
    if kind == "map":
        return {key: conform(item, inner) for key, item in as_map(value).items()}
    items = [conform(item, inner[i] if kind == "tuple" else inner) for i, item in enumerate(as_list(value))]
    return toset(items) if kind == "set" else items


def attempt(*choices: Callable[[], Any]) -> Any:
    """Terraform's `try`."""
    for choice in choices[:-1]:
        with contextlib.suppress(Exception):
            return choice()
    return choices[-1]()


def can(expression: Callable[[], Any]) -> bool:
    with contextlib.suppress(Exception):
        expression()
        return True
    return False


def remainder(dividend: Any, divisor: Any) -> Any:
    return tonumber(math.fmod(as_number(dividend), as_number(divisor)) if as_number(divisor) else dividend)


def max(*numbers: Any) -> Any:
    return builtins.max(map(as_number, numbers))


def min(*numbers: Any) -> Any:
    return builtins.min(map(as_number, numbers))


def sum(numbers: Any) -> Any:
    return tonumber(functools.reduce(operator.add, map(as_number, as_list(numbers))))


def pow(base: Any, exponent: Any) -> Any:
    return tonumber(math.pow(as_number(base), as_number(exponent)))


def signum(number: Any) -> int:
    return (as_whole(number) > 0) - (as_whole(number) < 0)


def parseint(numeral: Any, base: Any) -> int:
    radix = as_whole(base)
    check(2 <= radix <= 62 and re.fullmatch(r"[+-]?[0-9a-zA-Z]+", numeral), f"this is no number in base {radix}")
    alphabet, total = (string.digits + string.ascii_letters)[:radix], 0
    for digit in (numeral if radix > 36 else numeral.lower()).lstrip("+-"):
        total = total * radix + alphabet.index(digit)
    return -total if numeral.startswith("-") else total
