"""Prints each public name of some packages, with its parameters and properties."""

import importlib
import inspect
import json
import sys
import typing

import pulumi


def parameters(function):
    found = inspect.signature(function).parameters.values()
    return [parameter for parameter in found if not parameter.name.startswith("__")]


def describe(member):
    if inspect.isfunction(member):
        return [parameter.name for parameter in parameters(member)]
    if hasattr(member, "__total__"):
        return sorted(member.__annotations__)
    properties = inspect.getmembers(member, lambda value: isinstance(value, property))
    described = {name: getattr(value.fget, "_pulumi_name", None) for name, value in properties}
    if issubclass(member, pulumi.Resource):
        forms = [*typing.get_overloads(member.__init__), *([member.get] if hasattr(member, "get") else [])]
        described["forms"] = [describe(form) for form in forms]
    else:
        described["required"] = sorted(it.name for it in parameters(member.__init__) if it.default is it.empty)
    return described


surface = {}
for name in sys.argv[1:]:
    module = importlib.import_module(name)
    for export in dir(module):
        member = getattr(module, export)
        is_own = getattr(member, "__module__", "").startswith(name.split(".")[0])
        if is_own and callable(member) and not export.startswith("_"):
            surface[f"{name}.{export}"] = describe(member)
print(json.dumps(surface))
