"""Turns annotated classes into the input and output types that Pulumi's runtime knows.

The runtime reads each property's annotation to translate keys and to build results. Annotations stay
text until then, so that loading a class loads none of the types that it mentions.
"""

import json
import os
import warnings
from collections.abc import Callable, Sequence
from inspect import Parameter, Signature
from typing import Any, TypeVar

import pulumi
from typing_extensions import dataclass_transform

from . import nulls, numbers

T = TypeVar("T")

_BOOLEANS = {
    **dict.fromkeys(["1", "t", "T", "true", "TRUE", "True"], True),
    **dict.fromkeys(["0", "f", "F", "false", "FALSE", "False"], False),
}
_PARSERS: dict[str, Callable[[str], Any]] = {
    "string": str,
    "boolean": _BOOLEANS.get,
    "number": numbers.parse,
    "json": json.loads,
}


class Field:
    """What the schema says about a property, beyond its type.

    :param wire: The engine's name for it, where that differs.
    :param default: None if it is optional.
    :param kind: How to read it from text.
    :param untyped: It takes both lists and other values, which the runtime cannot check.
    """

    def __init__(
        self,
        wire: str = "",
        *,
        default: Any = Parameter.empty,
        secret: bool = False,
        kind: str = "string",
        env: Sequence[str] = (),
        fallback: Any = None,
        deprecation: str = "",
        untyped: bool = False,
    ) -> None:
        self.wire = wire
        self.default = default
        self.secret = secret
        self.kind = kind
        self.env = env
        self.fallback = fallback
        self.deprecation = deprecation
        self.untyped = untyped

    def or_default(self, value: Any) -> Any:
        """The value, else that of the first environment variable that is set, else the constant."""
        text = next(filter(None, map(os.environ.get, self.env)), None)
        if value is None and text is not None:
            try:
                value = _PARSERS[self.kind](text)
            except ValueError:
                # Text of the wrong kind counts as unset, as it does in the other SDKs.
                value = None
        return self.fallback if value is None else value

    def warn_if_deprecated(self, name: str, value: Any, stacklevel: int) -> None:
        if self.deprecation and value is not None:
            warnings.warn(f"{name} is deprecated: {self.deprecation}", DeprecationWarning, stacklevel + 1)


def field(wire: str = "", *, default: Any = Parameter.empty, **facts: Any) -> Any:
    """A `Field`, in the place of a value of the annotated type."""
    return Field(wire, default=default, **facts)


def fields_of(cls: object) -> dict[str, Field]:
    """By Python name, in the schema's order."""
    return getattr(cls, "_sdk_fields", {})


def install_properties(cls: type, writable: bool) -> None:
    """Replaces each annotation of the class with a property."""
    fields = {}
    for name, annotation in cls.__annotations__.items():
        given = vars(cls).get(name, Parameter.empty)
        fields[name] = spec = given if isinstance(given, Field) else Field(default=given)
        spec.wire = spec.wire or name
        setattr(cls, name, _property(name, spec.wire, Any if spec.untyped else annotation, writable))
    cls.__annotations__ = {}
    cls._sdk_fields = fields  # type: ignore[attr-defined]


def _property(name: str, wire: str, annotation: object, writable: bool) -> property:
    has_numbers = not writable and numbers.may_hold_numbers(annotation)

    def get(self: object) -> Any:
        value = pulumi.get(self, name)
        if isinstance(self, pulumi.CustomResource) and isinstance(value, pulumi.Output) and pulumi.runtime.is_dry_run():
            value = nulls.known_if_null(value, (pulumi.get(self, other) for other in fields_of(type(self))))
        return value.apply(numbers.exact) if has_numbers and isinstance(value, pulumi.Output) else value

    def set(self: object, value: Any) -> None:
        pulumi.set(self, name, value)

    get.__name__ = name
    get.__annotations__ = {"return": annotation if writable else numbers.uncut(annotation)}
    return property(pulumi.getter(name=wire)(get), set if writable else None)


def _install_constructor(cls: type, convert: Callable[[Any], Any]) -> None:
    fields = fields_of(cls)
    keywords = [Parameter(name, Parameter.KEYWORD_ONLY, default=spec.default) for name, spec in fields.items()]
    signature = Signature([Parameter("__self__", Parameter.POSITIONAL_ONLY), *keywords])

    def __init__(__self__: object, /, **values: Any) -> None:
        try:
            signature.bind(__self__, **values)
        except TypeError as error:
            raise TypeError(f"{cls.__name__}() {error}") from None
        for name, spec in fields.items():
            spec.warn_if_deprecated(name, values.get(name), stacklevel=2)
            value = spec.or_default(values.get(name))
            if value is not None or spec.default is Parameter.empty:
                pulumi.set(__self__, name, convert(value))

    __init__.__signature__ = signature  # type: ignore[attr-defined]
    cls.__init__ = __init__  # type: ignore[misc]


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def input_type(cls: type[T]) -> type[T]:
    install_properties(cls, writable=True)
    _install_constructor(cls, lambda value: value)
    return pulumi.input_type(cls)


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def output_type(cls: type[T]) -> type[T]:
    install_properties(cls, writable=False)
    _install_constructor(cls, numbers.exact)
    return pulumi.output_type(cls)


class Arguments:
    """The base of the SDK's private input types, which also take the dicts that their annotations leave out."""

    def __init__(__self__, /, **values: Any) -> None: ...

    def __init_subclass__(cls) -> None:
        input_type(cls)


class OutputDict(dict[str, Any]):
    """An output that is also a dict with snake_case keys, and warns whoever asks for a camelCase one."""

    def __missing__(self, key: str) -> Any:
        for name, spec in fields_of(self).items():
            if spec.wire == key != name:
                pulumi.log.warn(f"Key '{key}' not found in {type(self).__name__}. Use '{name}' instead.")
        raise KeyError(key)

    def get(self, key: str, default: Any = None, /) -> Any:
        try:
            return self[key]
        except KeyError:
            return default
