"""Checks a Pulumi YAML program against a package's schema: tokens, properties, types and references."""

import re

import yaml

ANY = {}
STRING = {"type": "string"}
SCALARS = {str: "string", bool: "boolean", int: "integer", float: "number"}
ACCEPTS = {"string": {"string", "integer", "number", "boolean"}, "number": {"number", "integer"}}
REFERENCE = re.compile(r"\$\$|\$\{([^}]*)\}")
STEP = re.compile(r'\.?([^.\[\]]+)|\[(\d+)\]|\["([^"]*)"\]')
OPTIONS = {"customTimeouts", "deleteBeforeReplace", "dependsOn", "ignoreChanges", "protect", "provider"}


class Mismatch(Exception):
    pass


def require(condition, problem):
    if not condition:
        raise Mismatch(problem)


def check_program(schema, text):
    try:
        Program(schema, yaml.safe_load(text)).check()
    except (Mismatch, yaml.YAMLError) as problem:
        return [str(problem)]
    return []


class Program:
    def __init__(self, schema, document):
        self.schema = schema
        require(set(document) <= {"config", "variables", "resources", "outputs"}, f"sections {list(document)}")
        self.config, self.variables, self.resources, self.outputs = (
            document.get(section, {}) for section in ["config", "variables", "resources", "outputs"]
        )

    def check(self):
        names = [*self.config, *self.variables, *self.resources]
        require(len(set(names)) == len(names) and all(isinstance(name, str) for name in names), f"names {names}")
        for name, setting in self.config.items():
            if "default" in setting:
                self.assign(setting["default"], setting, name)
        for name, resource in self.resources.items():
            require(set(resource) <= {"type", "name", "properties", "options"}, f"keys of {name}")
            spec = self.member("resources", resource["type"])
            inputs = {"properties": spec.get("inputProperties", {}), "required": spec.get("requiredInputs", [])}
            self.assign(resource.get("properties", {}), {"type": "object", **inputs}, name)
            self.options(resource.get("options", {}))
        for value in [*self.variables.values(), *self.outputs.values()]:
            self.assign(value, ANY, "a variable or an output")

    def member(self, kind, token):
        if token == f"pulumi:providers:{self.schema['name']}":
            return self.schema["provider"]
        package, *module, name = token.split(":")
        whole = f"{package}:{module[0] if module else 'index'}/{name[0].lower()}{name[1:]}:{name}"
        spec = self.schema[kind].get(token, self.schema[kind].get(whole))
        require(spec is not None, f"no {token} among the {kind}")
        return spec

    def options(self, options):
        require(set(options) <= OPTIONS, f"options {list(options)}")
        for reference in options.get("dependsOn", []) + [options[key] for key in ["provider"] if key in options]:
            require(reference[2:-1] in self.resources, f"{reference} is no resource")

    def resolved(self, spec):
        reference = spec.get("$ref", "")
        return self.schema["types"][reference[8:]] if reference.startswith("#/types/") else {} if reference else spec

    def assign(self, value, wanted, place):
        wanted = self.resolved(wanted)
        kind = wanted.get("type")
        if isinstance(value, list):
            require(kind in (None, "array"), f"{place} takes no list")
            for item in value:
                self.assign(item, wanted.get("items", ANY), place)
        elif isinstance(value, dict) and not is_call(value):
            require(kind in (None, "object"), f"{place} takes no object")
            # A type that a data source also returns lists what results always have.
            required = wanted.get("language", {}).get("nodejs", {}).get("requiredInputs", wanted.get("required", []))
            require(set(required) <= set(value), f"{place} needs {required}")
            for key, item in value.items():
                self.assign(key, STRING, place)
                require(isinstance(key, str) and key in wanted.get("properties", [key]), f"{place} has no {key}")
                field = wanted["properties"][key] if "properties" in wanted else wanted.get("additionalProperties", ANY)
                self.assign(item, field, f"{place}.{key}")
        else:
            self.fits(self.type_of(value), wanted, place, is_literal=not isinstance(value, str | dict))

    def fits(self, given, wanted, place, is_literal=False):
        given, wanted = self.resolved(given), self.resolved(wanted)
        if "type" not in given or "type" not in wanted:
            return
        accepted = ACCEPTS.get(wanted["type"], {wanted["type"]}) - (
            {"integer", "boolean"} if is_literal and wanted["type"] == "string" else set()
        )
        require(given["type"] in accepted, f"{place} is {wanted['type']}, and is given {given['type']}")
        for inner in ["items", "additionalProperties"]:
            self.fits(given.get(inner, ANY), wanted.get(inner, ANY), place)

    def type_of(self, value):
        if isinstance(value, str):
            references = [found for found in REFERENCE.finditer(value) if found[1] is not None]
            types = [self.follow(found[1]) for found in references]
            if len(references) == 1 and references[0][0] == value:
                return types[0]
            for given in types:
                self.fits(given, STRING, value)
            return STRING
        if isinstance(value, list):
            return {"type": "array", "items": self.type_of(value[0]) if value else ANY}
        if is_call(value):
            return self.call(*next(iter(value.items())))
        if isinstance(value, dict):
            return {"type": "object", "properties": {key: self.type_of(item) for key, item in value.items()}}
        return ANY if value is None else {"type": SCALARS[type(value)]}

    def call(self, function, operand):
        if function == "fn::invoke":
            spec = self.member("functions", operand["function"])
            self.assign(operand.get("arguments", {}), spec.get("inputs", {"properties": {}}), operand["function"])
            self.options(operand.get("options", {}))
            return spec["outputs"]
        if function == "fn::secret":
            return self.type_of(operand)
        strings = {"type": "array", "items": STRING}
        signatures = {
            "fn::toJSON": (ANY, STRING),
            "fn::readFile": (STRING, STRING),
            "fn::toBase64": (STRING, STRING),
            "fn::fromBase64": (STRING, STRING),
            "fn::join": ([STRING, strings], STRING),
            "fn::split": ([STRING, STRING], strings),
            "fn::select": ([{"type": "integer"}, {"type": "array"}], ANY),
        }
        require(function in signatures, f"no function {function}")
        parameters, result = signatures[function]
        pairs = zip(operand, parameters, strict=True) if isinstance(parameters, list) else [(operand, parameters)]
        for argument, parameter in pairs:
            self.assign(argument, parameter, function)
        return result

    def follow(self, path):
        (root, _, _), *steps = STEP.findall(path)
        if root in self.resources:
            outputs = self.member("resources", self.resources[root]["type"]).get("properties", {})
            spec = {"type": "object", "properties": {**outputs, "id": STRING}}
        else:
            require(root in self.config or root in self.variables, f"{root} is not declared")
            spec = self.config[root] if root in self.config else self.type_of(self.variables[root])
        for name, position, key in steps:
            spec = self.resolved(spec)
            require(
                spec.get("type") in (None, "array" if position else "object"), f"{path} goes into {spec.get('type')}"
            )
            require("properties" not in spec or (name or key) in spec["properties"], f"{path} has no {name or key}")
            spec = (
                spec["properties"][name or key]
                if "properties" in spec
                else spec.get("items" if position else "additionalProperties", ANY)
            )
        return spec


def is_call(value):
    return isinstance(value, dict) and len(value) == 1 and str(next(iter(value))).startswith("fn::")
