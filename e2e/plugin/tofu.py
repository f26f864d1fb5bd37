"""OpenTofu, and the translation between its values and Pulumi's."""

import json
from decimal import Decimal

from harness import run, tool
from plugin.cloud import exact_json


class Tofu:
    """A working directory that uses the provider binaries of these packages."""

    def __init__(self, folder, packages, env=None):
        self.folder = folder
        folder.mkdir(parents=True)
        self.env = {"TF_CLI_CONFIG_FILE": folder / "tofurc", "TF_LOG_SDK": "off", "TF_LOG_SDK_PROTO": "off"}
        self.env |= {"TF_LOG_SDK_FRAMEWORK": "off", "TF_LOG_SDK_MUX": "off"} | (env or {})
        self.use(packages)

    def use(self, packages):
        overrides = "".join(f'"hashicorp/{package.name}" = "{package.plugin}/upstream"\n' for package in packages)
        (self.folder / "tofurc").write_text(f"provider_installation {{\ndev_overrides {{\n{overrides}}}\n}}\n")
        self.names = [package.name for package in packages]
        self.write({})
        exports = json.loads(self.run("providers", "schema", "-json").stdout)["provider_schemas"].values()
        self.schemas = {name: it["block"] for export in exports for name, it in export["resource_schemas"].items()}

    def run(self, *arguments, **options):
        return run(tool("terraform") / "env/bin/tofu", *arguments, cwd=self.folder, env=self.env, **options)

    def write(self, resources):
        by_kind = {}
        for name, (kind, config) in resources.items():
            by_kind.setdefault(kind, {})[name] = literal(config)
        self.write_document({"resource": by_kind})

    def write_document(self, blocks):
        required = {"terraform": {"required_providers": {name: {"source": f"hashicorp/{name}"} for name in self.names}}}
        (self.folder / "main.tf.json").write_text(json.dumps(required | {key: it for key, it in blocks.items() if it}))

    def apply(self, resources, refresh=False):
        """Takes `{name: (type, config)}`, and gives the action for each resource that changed."""
        self.write(resources)
        return self.apply_written(refresh)

    def apply_written(self, refresh=True):
        done = self.run("apply", "-auto-approve", "-json", f"-refresh={str(refresh).lower()}", check=False)
        lines = [json.loads(line) for line in done.stdout.split("\n")[:-1]]
        errors = [
            line["diagnostic"] | {"snippet": None}
            for line in lines
            if "diagnostic" in line and line["@level"] == "error"
        ]
        assert done.returncode == 0, f"{errors}\n{done.stderr}"
        changes = [line["change"] for line in lines if line["type"] == "planned_change"]
        return {change["resource"]["resource_name"]: change["action"] for change in changes}

    def updates_of_marks(self, resources):
        """The resources that OpenTofu would update only to record which of their attributes are sensitive."""
        self.write(resources)
        self.run("plan", "-refresh=false", "-out=plan")
        changes = {
            it["name"]: it["change"] for it in json.loads(self.run("show", "-json", "plan").stdout)["resource_changes"]
        }
        return {name for name, it in changes.items() if it["actions"] == ["update"] and it["before"] == it["after"]}

    def state(self):
        resources = exact_json((self.folder / "terraform.tfstate").read_text())["resources"]
        return {it["name"]: it["instances"][0]["attributes"] for it in resources}


def literal(value):
    """Every string of a JSON configuration is a template."""
    if isinstance(value, dict):
        return {literal(key): literal(member) for key, member in value.items()}
    if isinstance(value, list):
        return [literal(element) for element in value]
    return value.replace("${", "$${").replace("%{", "%%{") if isinstance(value, str) else value


def block_type(block):
    """A block or nested attribute as a type, in the export's notation."""

    def nested(mode, element):
        return element if mode in ("single", "group") else [mode, element]

    members = {}
    for name, attribute in block.get("attributes", {}).items():
        inner = attribute.get("nested_type")
        members[name] = nested(inner["nesting_mode"], block_type(inner)) if inner else attribute["type"]
    for name, inner in block.get("block_types", {}).items():
        members[name] = nested(inner["nesting_mode"], block_type(inner["block"]))
    return ["object", members]


def unordered(elements):
    return sorted(elements, key=lambda element: json.dumps(element, sort_keys=True))


class Translation:
    """Turns values of one resource type into what a Pulumi program writes or reads."""

    def __init__(self, package, terraform_name, block):
        self.objects, self.type = package.mapping["objects"], block_type(block)
        self.fields = package.mapping["resources"][package.token(terraform_name)]["fields"]

    def inputs(self, config):
        return self.convert(config, self.type, self.fields)

    def convert(self, value, kind, fields):
        if value is None or isinstance(kind, str):
            return value
        match kind[0]:
            case "map":
                return {key: self.convert(member, kind[1], fields) for key, member in value.items()}
            case "list" | "set":
                return [self.convert(element, kind[1], fields) for element in value]
            case "tuple":
                value = {f"t{index}": element for index, element in enumerate(value)}
                kind = ["object", {f"t{index}": element for index, element in enumerate(kind[1])}]
        converted = {}
        for name in value.keys() & fields.keys():
            field = fields[name]
            member = self.convert(value[name], kind[1][name], self.objects.get(field.get("object")))
            if field.get("flatten") and member is not None:
                [member] = member or [None]
            if member is not None:
                converted[field["name"]] = member
        return converted

    def comparable(self, outputs):
        """Pulumi outputs without nulls and reserved keys, with sets sorted and every number a float."""
        visible = {key: value for key, value in outputs.items() if not key.startswith("__") and key != "id"}
        return self.normal(visible, self.type, self.fields)

    def normal(self, value, kind, fields):
        if value is None or isinstance(kind, str) or kind[0] == "tuple":
            return floats(value)
        if kind[0] == "map":
            return {key: self.normal(member, kind[1], fields) for key, member in value.items()}
        if kind[0] != "object":
            elements = [self.normal(element, kind[1], fields) for element in value]
            return unordered(elements) if kind[0] == "set" else elements
        names = {field["name"]: name for name, field in fields.items()}
        members = {}
        for key, member in value.items():
            field, member_kind = fields[names[key]], kind[1][names[key]]
            if member is not None:
                member_kind = member_kind[1] if field.get("flatten") else member_kind
                members[key] = self.normal(member, member_kind, self.objects.get(field.get("object")))
        return members

    def outputs(self, state):
        """What a program should see of OpenTofu's state."""
        return self.comparable(self.convert(untyped(state), self.type, self.fields))


def untyped(value):
    """State wraps a dynamic value with its type."""
    if isinstance(value, dict):
        if value.keys() == {"type", "value"}:
            return untyped(value["value"])
        return {key: untyped(member) for key, member in value.items()}
    return [untyped(element) for element in value] if isinstance(value, list) else value


def floats(value):
    if isinstance(value, dict):
        return {key: floats(member) for key, member in value.items()}
    if isinstance(value, list):
        return [floats(element) for element in value]
    return float(value) if isinstance(value, int | Decimal) and not isinstance(value, bool) else value
