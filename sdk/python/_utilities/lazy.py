"""Modules that load each name when it is first used."""

import importlib
import json
import sys
from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Any

import pulumi

from . import numbers, plugin
from .fields import Field


class _LazyModule(ModuleType):
    _files: Mapping[str, Sequence[str]]
    _origins: dict[str, str]
    _children: Sequence[str]
    _has_inputs: bool
    _settings: dict[str, Field]

    def __getattr__(self, name: str) -> Any:
        if name in self._settings:
            return _read_setting(self._settings[name], name)
        if name == "__all__":
            own = [key for key, value in vars(self).items() if key[0] != "_" and not isinstance(value, ModuleType)]
            inputs = self._import("_inputs").__all__ if self._has_inputs else []
            # A star import of the settings must not hide Python's own `vars`.
            children = set(self._children) - ({"vars"} if self.__name__.endswith(".config") else set())
            return sorted({*own, *self._origins, *children, *self._settings, *inputs})
        if name in self._origins:
            value = getattr(self._import(self._origins[name]), name)
        elif name in self._children or name in self._files:
            value = self._import(name)
        elif self._has_inputs and name[:1] != "_" and name in self._import("_inputs")._origins:
            value = getattr(self._import("_inputs"), name)
        else:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        vars(self)[name] = value
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        # Importing the file `get_zone` must not hide the function `get_zone`.
        if not (isinstance(value, ModuleType) and (name in self._origins or name in self._settings)):
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return sorted({*vars(self), *self.__all__})

    def _import(self, file: str) -> ModuleType:
        return importlib.import_module(f".{file}", self.__package__)


def export_lazily(
    name: str, files: Mapping[str, Sequence[str]], children: Sequence[str] = (), has_inputs: bool = False
) -> None:
    """Makes a module export the names in its files, its child modules, and all of its `_inputs`.

    Each `Field` among its globals becomes a setting, read from the stack's configuration whenever it is used.
    """
    module = sys.modules[name]
    settings = {key: vars(module).pop(key) for key, value in list(vars(module).items()) if isinstance(value, Field)}
    origins = {export: file for file, exports in files.items() for export in exports}
    vars(module).update(_files=files, _origins=origins, _children=children, _has_inputs=has_inputs, _settings=settings)
    module.__class__ = _LazyModule


def _read_setting(spec: Field, name: str) -> Any:
    config = pulumi.Config(plugin.NAME)
    readers: dict[str, Any] = {"boolean": config.get_bool, "number": config.get_float}
    configured = numbers.exact(readers.get(spec.kind, config.get)(spec.wire or name))
    value = spec.or_default(configured)
    # Objects and collections are given as JSON text.
    return json.dumps(value) if spec.kind == "json" and configured is None and value is not None else value
