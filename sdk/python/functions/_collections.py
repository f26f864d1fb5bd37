"""Lists, sets and maps."""

import builtins
import itertools
import math
from typing import Any

from . import _values as v
from ._text import letters


def length(value: Any) -> int:
    return len(letters(value) if isinstance(value, str) else value)


def keys(mapping: Any) -> list[str]:
    return sorted(v.as_map(mapping))


def values(collection: Any) -> list[Any]:
    """Of a map in the order of its keys, or of a list."""
    return [value for _, value in v.entries(collection)]


def lookup(mapping: Any, key: Any, *fallback: Any) -> Any:
    return v.as_map(mapping).get(v.as_text(key), *fallback) if fallback else v.at(v.as_map(mapping), key)


def merge(*mappings: Any) -> dict[str, Any]:
    return {key: value for mapping in mappings if mapping is not None for key, value in v.as_map(mapping).items()}


def zipmap(names: Any, items: Any) -> dict[str, Any]:
    return dict(zip(map(v.as_text, v.as_list(names)), v.as_list(items), strict=True))


def group(pairs: Any) -> dict[str, list[Any]]:
    """For a `for` that groups its results."""
    groups: dict[str, list[Any]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def transpose(mapping: Any) -> dict[str, list[str]]:
    return group((v.as_text(item), key) for key, items in v.entries(v.as_map(mapping)) for item in v.as_list(items))


def concat(*lists: Any) -> list[Any]:
    return [item for items in lists for item in v.as_list(items)]


def flatten(items: Any) -> list[Any]:
    return concat(*(flatten(item) if isinstance(item, list) else [item] for item in v.as_list(items)))


def compact(items: Any) -> list[str]:
    return [text for text in map(v.tostring, v.as_list(items)) if text]


def contains(items: Any, value: Any) -> bool:
    return any(v.equal(item, value) for item in v.as_list(items))


def index(items: Any, value: Any) -> int:
    return [v.equal(item, value) for item in v.as_list(items)].index(True)


def element(items: Any, position: Any) -> Any:
    return v.as_list(items)[v.as_whole(position) % len(items)]


def one(items: Any) -> Any:
    [only] = v.as_list(items) or [None]
    return only


def slice(items: Any, start: Any, end: Any) -> list[Any]:
    v.check(0 <= v.as_whole(start) <= v.as_whole(end) <= len(items), "out of range")
    return v.as_list(items)[v.as_whole(start) : v.as_whole(end)]


def reverse(items: Any) -> list[Any]:
    return v.as_list(items)[::-1]


def sort(items: Any) -> list[str]:
    return sorted(map(v.as_text, v.as_list(items)))


def chunklist(items: Any, size: Any) -> list[list[Any]]:
    v.check(v.as_whole(size) >= 0, "the size is negative")
    whole, step = v.unified(v.as_list(items)), v.as_whole(size) or len(items) or 1
    return [whole[start : start + step] for start in builtins.range(0, len(whole), step)]


def range(*bounds: Any) -> list[Any]:
    start, end, *given = map(v.as_number, (0, *bounds) if len(bounds) == 1 else bounds)
    [step] = given or [-1 if end < start else 1]
    size = 0 if start == end else math.ceil((end - start) / step)
    v.check((end - start) * step >= 0 and size <= 1024, "the range is endless, or too long")
    return [v.tonumber(start + i * step) for i in builtins.range(size)]


def coalesce(*choices: Any) -> Any:
    filled = [choice for choice in v.unified(choices) if choice not in (None, "")]
    v.check(filled, "every choice is empty")
    return filled[0]


def coalescelist(*lists: Any) -> list[Any]:
    filled = [v.as_list(items) for items in lists if items not in (None, [])]
    v.check(filled, "every list is empty")
    return filled[0]


def alltrue(items: Any) -> bool:
    return all(list(map(v.tobool, v.as_list(items))))


def anytrue(items: Any) -> bool:
    return any(list(map(v.tobool, v.as_list(items))))


def _alike(*lists: Any) -> list[list[Any]]:
    """The same lists, with elements of one type."""
    converted = iter(v.unified(concat(*lists)))
    return [list(itertools.islice(converted, len(items))) for items in lists]


def matchkeys(items: Any, names: Any, wanted: Any) -> list[Any]:
    own, searched = _alike(names, wanted)
    return [item for item, name in zip(v.tolist(items), own, strict=True) if contains(searched, name)]


def setunion(*sets: Any) -> Any:
    return v.toset(concat(*sets))


def setintersection(*sets: Any) -> Any:
    first, *others = _alike(*sets)
    return v.toset([item for item in first if all(contains(other, item) for other in others)])


def setsubtract(items: Any, removed: Any) -> Any:
    first, other = _alike(items, removed)
    return v.toset([item for item in first if not contains(other, item)])


def setproduct(*lists: Any) -> list[list[Any]]:
    return [list(row) for row in itertools.product(*map(v.tolist, lists))]
