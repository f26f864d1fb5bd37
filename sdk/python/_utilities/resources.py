"""Registers resources, reads them, and rebuilds them from a URN."""

import functools
import importlib
import json
import operator
from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter, Signature
from typing import Any, NamedTuple, TypeVar

import pulumi
from semver import Version

from . import plugin
from .fields import fields_of, install_properties
from .wire import hints_of, to_wire

R = TypeVar("R", bound=pulumi.CustomResource)

# The constructor has parameters of these names already.
_KEYWORDS = {"resource_name": "resource_name_", "opts": "opts_"}


class _Definition(NamedTuple):
    token: str
    args: type
    state: type | None
    aliases: Sequence[str]


_definitions: dict[type, _Definition] = {}


def resource(
    token: str, args: type, state: type | None = None, aliases: Sequence[str] = ()
) -> Callable[[type[R]], type[R]]:
    """Makes each annotation of the class an output."""

    def define(cls: type[R]) -> type[R]:
        install_properties(cls, writable=False)
        _definitions[cls] = _Definition(token, args, state, aliases)
        pulumi.type_token(token)(cls)
        return cls

    return define


def prepare(cls: type, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[Any, pulumi.ResourceOptions]:
    """The properties and options for the base constructor, from either form of the resource's own."""
    definition = _definitions[cls]
    input_class, values, opts = _bind(definition, args, kwargs)
    if not isinstance(opts, pulumi.ResourceOptions | None):
        raise TypeError("Expected resource options to be a ResourceOptions instance")
    exists = opts is not None and (opts.id is not None or opts.urn is not None)

    props: object = object.__new__(input_class)
    # An output that has no entry here would never be made.
    vars(props).update(dict.fromkeys(fields_of(cls)))
    for name, spec in fields_of(input_class).items():
        value = values.get(name) if exists else spec.or_default(values.get(name))
        if value is None and spec.default is Parameter.empty and not exists:
            raise TypeError(f"Missing required property '{name}'")
        if value is not None and spec.kind != "string" and definition.token == plugin.PROVIDER_TOKEN:
            value = pulumi.Output.from_input(to_wire(value, hints_of(input_class)[spec.wire])).apply(json.dumps)
        vars(props)[name] = pulumi.Output.secret(value) if spec.secret and value is not None else value

    own = pulumi.ResourceOptions(
        additional_secret_outputs=[spec.wire for spec in fields_of(cls).values() if spec.secret],
        aliases=[pulumi.Alias(type_=token) for token in definition.aliases],
    )
    return props, plugin.get_resource_opts_defaults().merge(opts).merge(own)


def _bind(definition: _Definition, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[type, dict[str, Any], Any]:
    """The class of the inputs, their values by name, and the options."""
    if len(args) + len(kwargs) <= 2 and kwargs.keys() <= {"args", "opts"}:
        call = {**dict(zip(("args", "opts"), args, strict=False)), **kwargs}
        given, opts = call.get("args"), call.get("opts")
        if isinstance(given, (definition.args, definition.state or definition.args)):
            return type(given), vars(given), opts
        if given is None and isinstance(opts, pulumi.ResourceOptions | None):
            return definition.args, {}, opts
    bound = _keyword_form(definition.args).bind(*args, **kwargs).arguments
    values = {name: bound.get(_KEYWORDS.get(name, name)) for name in fields_of(definition.args)}
    for name, spec in fields_of(definition.args).items():
        spec.warn_if_deprecated(name, values[name], stacklevel=4)
    return definition.args, values, bound.get("opts")


@functools.cache
def _keyword_form(input_class: type) -> Signature:
    names = ["opts", *(_KEYWORDS.get(name, name) for name in fields_of(input_class))]
    return Signature([Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None) for name in names])


def read(
    cls: Callable[..., R], name: str, id: pulumi.Input[str], opts: pulumi.ResourceOptions | None, state: object
) -> R:
    return cls(name, state, pulumi.ResourceOptions.merge(opts, pulumi.ResourceOptions(id=id)))


class _Builder(pulumi.runtime.ResourceModule, pulumi.runtime.ResourcePackage):
    def __init__(self, classes: Mapping[str, str]) -> None:
        self._classes = classes
        self._version = Version.parse(plugin.VERSION)

    def version(self) -> Version:
        return self._version

    def construct(self, name: str, typ: str, urn: str) -> Any:
        if typ not in self._classes:
            raise ValueError(f"unknown resource type {typ}")
        cls = operator.attrgetter(self._classes[typ])(importlib.import_module(plugin.ROOT_PACKAGE))
        return cls(name, pulumi.ResourceOptions(urn=urn))

    construct_provider = construct


def register(classes: Mapping[str, str]) -> None:
    """Lets the runtime rebuild resources. `classes` has each one's dotted name in this package, by token."""
    builder = _Builder(classes)
    for module in {token.split(":")[1] for token in classes if token != plugin.PROVIDER_TOKEN}:
        pulumi.runtime.register_resource_module(plugin.NAME, module, builder)
    pulumi.runtime.register_resource_package(plugin.NAME, builder)
