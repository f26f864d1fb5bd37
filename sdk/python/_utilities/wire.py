"""Gives nested values the engine's names where the runtime does not: in functions' arguments and in JSON."""

import functools
import inspect
import sys
import types
import typing
from collections.abc import Mapping, Sequence
from typing import Any

import pulumi

from .fields import fields_of

# What `pulumi.Input` itself leaves to be resolved.
_INPUT_NAMES = {"Output": pulumi.Output, "T": type(None)}


def to_wire(value: Any, hint: object = Any) -> Any:
    """Plain dicts and lists. The hint tells objects, whose keys change, from maps, whose keys stay."""
    if isinstance(value, pulumi.Output) or inspect.isawaitable(value):
        return pulumi.Output.from_input(value).apply(lambda known: pulumi.Output.from_input(to_wire(known, hint)))
    if isinstance(value, list | tuple):
        return [to_wire(item, _element(hint, Sequence)) for item in value]
    if isinstance(value, Mapping):
        # An output's own fields may hide `items`.
        entries = {key: value[key] for key in value}
        cls = next((option for option in _options(hint) if fields_of(option)), None)
        if cls is not None:
            return _object_to_wire(entries, cls)
        return {key: to_wire(item, _element(hint, Mapping)) for key, item in entries.items()}
    if hasattr(value, "_sdk_fields") and not isinstance(value, pulumi.Resource):
        return _object_to_wire(vars(value), type(value))
    return value


def _object_to_wire(entries: Mapping[str, Any], cls: type) -> dict[str, Any]:
    wire_names = {name: spec.wire for name, spec in fields_of(cls).items()}
    renamed = {wire_names.get(key, key): item for key, item in entries.items() if item is not None}
    return {wire: to_wire(item, hints_of(cls).get(wire, Any)) for wire, item in renamed.items()}


@functools.cache
def hints_of(cls: type) -> dict[str, object]:
    """By wire name."""
    names = vars(sys.modules[cls.__module__])
    return {
        spec.wire: typing.get_type_hints(getattr(cls, name).fget, names, _INPUT_NAMES)["return"]
        for name, spec in fields_of(cls).items()
    }


def _options(hint: object) -> tuple[Any, ...]:
    return typing.get_args(hint) if typing.get_origin(hint) in (typing.Union, types.UnionType) else (hint,)


def _element(hint: object, collection: object) -> object:
    matches = (typing.get_args(option)[-1] for option in _options(hint) if typing.get_origin(option) is collection)
    return next(matches, Any)
