"""Imports every module of a package, resolves every annotation, makes each resource and calls each function."""

import importlib
import inspect
import json
import pkgutil
import sys
import typing

import pulumi

used = {"providers": 0, "resources": [], "functions": []}


class Mocks(pulumi.runtime.Mocks):
    def new_resource(self, args):
        used["resources"].append(args.typ)
        return "id", {}

    def call(self, args):
        used["functions"].append(args.token)
        return {"result": None}


def use(member):
    if inspect.isfunction(member):
        parameters = inspect.signature(member).parameters.values()
        member(*(None for parameter in parameters if parameter.default is parameter.empty))
        return
    for value in vars(member).values():
        if isinstance(value, property):
            typing.get_type_hints(value.fget, vars(sys.modules[member.__module__]), {"Output": pulumi.Output, "T": int})
    if issubclass(member, pulumi.ProviderResource):
        used["providers"] += 1
    elif issubclass(member, pulumi.CustomResource):
        member.get("name", "id")


@pulumi.runtime.test
def main():
    package = importlib.import_module(sys.argv[1])
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    modules = [package, *(importlib.import_module(module.name) for module in found if "._utilities" not in module.name)]
    for module in modules:
        for name in getattr(module, "__all__", []):
            member = getattr(module, name)
            assert not inspect.ismodule(member) or hasattr(member, "__path__") or name == "outputs", member
            if getattr(member, "__module__", None) == module.__name__:
                use(member)


pulumi.runtime.set_mocks(Mocks())
main()
print(json.dumps(used))
