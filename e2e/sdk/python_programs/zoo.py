"""Uses each feature of the zoo SDK on mocks, and prints what the engine was sent and what came back."""

import json
import os
import sys
from collections.abc import Callable
from typing import Any

import pulumi
import pulumi_zoo as zoo
from google.protobuf.json_format import MessageToDict  # type: ignore[import-untyped]
from pulumi.runtime.mocks import MockMonitor
from pulumi_zoo.birds import Owl

seen: dict[str, Any] = {"requests": {}, "calls": [], "values": {}, "errors": {}, "warnings": []}
seen["loadedAtImport"] = [
    name for name in sys.modules if name.startswith(("pulumi_zoo.fish.carp", "pulumi_zoo._types"))
]
answers = json.loads(os.environ["ANSWERS"])


class Mocks(pulumi.runtime.Mocks):
    def new_resource(self, args: pulumi.runtime.MockResourceArgs) -> Any:
        return "id", {**args.inputs, **answers.get(args.name, {})}

    def call(self, args: pulumi.runtime.MockCallArgs) -> Any:
        return answers[args.token]


class Monitor(MockMonitor):
    def RegisterResource(self, request: Any) -> Any:
        self.note(request, request.object, aliases=[alias.spec.type or alias.urn for alias in request.aliases])
        return super().RegisterResource(request)

    def ReadResource(self, request: Any) -> Any:
        self.note(request, request.properties)
        return super().ReadResource(request)

    def Invoke(self, request: Any) -> Any:
        plugin = {"version": request.version, "url": request.pluginDownloadURL}
        seen["calls"].append({"token": request.tok, "inputs": MessageToDict(request.args), **plugin})
        return super().Invoke(request)

    def note(self, request: Any, inputs: Any, **more: Any) -> None:
        plugin = {"version": request.version, "url": request.pluginDownloadURL}
        sent = {
            "token": request.type,
            "inputs": MessageToDict(inputs),
            "secrets": sorted(request.additionalSecretOutputs),
        }
        seen["requests"][request.name] = {**sent, **plugin, **more}


def keep(name: str, value: object) -> None:
    pulumi.Output.from_input(value).apply(lambda known: seen["values"].update({name: known}))


def refuse(name: str, attempt: Callable[[], object]) -> None:
    try:
        attempt()
    except (TypeError, KeyError) as error:
        seen["errors"][name] = str(error)


@pulumi.runtime.test
async def main() -> None:
    later = pulumi.Output.from_input
    options = pulumi.ResourceOptions(
        additional_secret_outputs=["class"], aliases=[pulumi.Alias(type_="zoo:index/box:Box")]
    )
    cage = zoo.Cage(
        "cage", options, size=later(3), password="", food=zoo.Diet.PLANTS, label=0, diets=[zoo.Diet.MEAT], class_="A"
    )
    keep("size", cage.size)
    keep("legs", cage.legs)
    zoo.Cage("pinned", zoo.CageArgs(size=1, diet=zoo.Diet.INPUT), pulumi.ResourceOptions(version="9.9.9"))
    refuse("missing", lambda: zoo.Cage("missing"))
    refuse("unknown", lambda: zoo.Cage("unknown", size=1, sise=2))  # type: ignore[call-overload]
    refuse("incomplete", lambda: zoo.CageLockArgs())  # type: ignore[call-arg]

    shift: zoo.KeeperShiftArgsDict = {
        "start_hour": later(6),
        "by_day": {"mon_day": [zoo.KeeperShiftArgs(start_hour=7)]},
    }
    keeper = zoo.Keeper(
        "keeper",
        get_provider_="mine",
        to_string="yes",
        resource_name_="Ann",
        args=["a"],
        opts_="b",
        shifts=[shift],
        extra={"snake_case": 1},
        one_or_many=["x"],
    )
    keep("keeper", [keeper.get_provider_, keeper.to_string, keeper.resource_name, keeper.badge_number])
    keep("hour", keeper.shifts.apply(lambda shifts: shifts and shifts[0]["by_day"]["mon_day"][0].start_hour))
    keep("inherited", keeper.get_provider("zoo:index/cage:Cage") or "works")
    keep("found", zoo.Keeper.get("found", "id-7", badge_number=7, shifts=[{"start_hour": 1}]).badge_number)
    zoo.Keeper("nobody", None, pulumi.ResourceOptions())

    owl = Owl("owl", pond={"depth": 2, "nests": [{"legs": zoo.Legs.FOUR}]})
    keep("nest", owl.pond.apply(lambda pond: pond and pond.nests and pond.nests[0].legs))
    zoo.CageState("old")

    secret = pulumi.Output.secret(5)
    keep("region", zoo.Provider("provider", token="t", zones=["a"], shifts=[{"start_hour": secret}]).region)

    keep("plain", (await zoo.get_cage(name="a", filter={"name": "f", "limit": 1})).size)
    result = zoo.get_keeper_output(shifts=[{"start_hour": cage.size}])
    keep("output", result.last_shift.start_hour)
    result.apply(lambda keeper: refuse("camelCase", lambda: keeper.last_shift["startHour"]))
    keep("joined", zoo.join("-", ["a", "b"]))
    keep("joinedOutput", zoo.join_output(later("+")))
    keep("parsed", zoo.parse("u").port)
    keep("config", [zoo.config.region, zoo.config.vars.retries, zoo.config.debug, zoo.config.ratio, zoo.config.token])
    keep("overlay", zoo.describe(cage))

    module = pulumi.runtime.rpc.get_resource_module("zoo", "index/keeper", "")
    assert module is not None
    rebuilt = module.construct("keeper", "zoo:index/keeper:Keeper", await keeper.urn.future() or "")
    assert isinstance(rebuilt, zoo.Keeper)
    keep("rebuilt", [type(rebuilt).__name__, rebuilt.badge_number])


pulumi.log.warn = lambda message, *_, **__: seen["warnings"].append(message)
pulumi.runtime.set_mocks(Mocks(), monitor=Monitor(Mocks()))
main()
print(json.dumps(seen))
