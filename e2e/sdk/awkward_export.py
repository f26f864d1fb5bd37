"""A seeded export made of the names and texts that trouble some language."""

import json
import random

from harness import ROOT

WORDS = json.loads((ROOT / "crates/codegen/tests/generate/sdks/awkward.json").read_text(encoding="utf-8"))
CONFIG = f'[modules]\nstrategy = "listed"\nprefixes = {json.dumps(WORDS["modules"])}\n'
FLAGS = [["required"], ["optional"], ["optional"], ["optional", "computed"], ["computed"], ["optional", "sensitive"]]


class Dice(random.Random):
    def names(self, count, *first):
        names = dict.fromkeys(first)
        while len(names) < count:
            names["_".join(self.choices(WORDS["members"], k=self.choice([1, 2])))] = None
            names[f"{self.choice(list(names))}_{self.choice(WORDS['suffixes'])}"] = None
        return list(names)[:count]

    def described(self, **keys):
        return {**keys, "description": self.choice(WORDS["descriptions"]), "deprecated": self.random() < 0.05}

    def type(self, depth=2):
        kind = self.choice(
            ["string"] * 3 + ["number", "bool", "dynamic"] + ["list", "set", "map", "object"] * (depth > 0)
        )
        if kind == "object":
            return [kind, {name: self.type(depth - 1) for name in self.sample(WORDS["fields"], 2)}]
        return [kind, self.type(depth - 1)] if kind in ["list", "set", "map"] else kind

    def block(self, size, depth):
        attributes = {
            name: self.described(type=self.type(depth), **dict.fromkeys(self.choice(FLAGS), True))
            for name in self.sample(WORDS["fields"], size)
        }
        nested = [
            name for name in self.sample(WORDS["suffixes"], self.choice([0, 1]) * depth) if name not in attributes
        ]
        return self.described(attributes=attributes, block_types={name: self.nested(depth - 1) for name in nested})

    def nested(self, depth):
        mode = self.choice(["single", "list", "set", "map", "group"])
        limits = {"max_items": self.choice([0, 1]), "min_items": self.choice([0, 1])} if mode in ["list", "set"] else {}
        return {"nesting_mode": mode, "block": self.block(self.randrange(4), depth), **limits}

    def function(self):
        parameters = [{"name": name, "type": self.type(1)} for name in self.sample(WORDS["fields"], self.randrange(4))]
        variadic = {"variadic_parameter": parameters.pop()} if parameters and self.random() < 0.3 else {}
        return self.described(return_type=self.type(1), parameters=parameters, **variadic)


def export(resources=200, seed=1):
    dice = Dice(seed)
    names = dice.names(resources, *(f"{module}_{dice.choice(WORDS['members'])}" for module in WORDS["modules"]))
    # Every field is the provider's too, where the most names are taken.
    provider = {
        "provider": {"block": dice.block(len(WORDS["fields"]), 1)},
        "resource_schemas": {f"odd_{name}": {"block": dice.block(4, 1)} for name in names},
        "data_source_schemas": {
            f"odd_{name}": {"block": dice.block(3, 1)} for name in dice.sample(names, resources // 5)
        },
        "functions": {name: dice.function() for name in dice.names(resources // 10)},
    }
    for kind in ("ephemeral_resource", "action", "list_resource"):
        chosen = dice.sample(names, resources // 25)
        provider[f"{kind}_schemas"] = {f"odd_{name}": {"block": dice.block(3, 1)} for name in chosen}
    return {"format_version": "1.0", "provider_schemas": {"example.com/acme/odd": provider}}
