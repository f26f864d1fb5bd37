"""Gives the same programs to OpenTofu and to the Pulumi CLI."""

import functools
import itertools
import json

from plugin.engine import name_of
from plugin.graphs.host import DirectHost
from plugin.graphs.programs import Reference
from plugin.tofu import Tofu
from plugin.wire import reveal

# Both tools and their providers then spend less time collecting garbage.
HASTE = {"GOGC": "800"}


def nested(values, is_block):
    """`a.b` as a block's or a map's member."""
    config = {}
    for path, value in values.items():
        outer, _, inner = path.partition(".")
        config[outer] = config.get(outer, {}) | {inner: value} if inner else value
    return {name: [value] if is_block(name) else value for name, value in config.items()}


def written(node):
    return {
        name: node.label if value == "LABEL" else value for name, value in node.kind.constants.items()
    } | node.values


class TofuDriver:
    def __init__(self, folder, world, packages):
        self.world = world
        self.tofu = Tofu(folder, self.providers(packages), world.env | HASTE)

    @staticmethod
    def providers(packages):
        return [package for package in packages if package.name != "annex"]

    def use(self, packages):
        self.tofu.use(self.providers(packages))

    def write(self, nodes):
        def expression(value):
            if not isinstance(value, Reference):
                return value
            return value.template.replace("{}", f"${{{nodes[value.label].kind.type}.{value.label}.{value.attribute}}}")

        resources = {}
        for label, node in nodes.items():
            values = {path: expression(value) for path, value in written(node).items()}
            if node.naming == "generated" and "none" not in node.kind.namings:
                values[node.kind.naming.path] = f"{label}-generated"
            blocks = self.tofu.schemas[node.kind.type].get("block_types", {})
            resources.setdefault(node.kind.type, {})[label] = nested(values, blocks.__contains__)
        self.tofu.write_document(
            {"resource": resources, "provider": {name: it.settings for name, it in self.world.servers.items()}}
        )

    def apply(self, nodes, forced=()):
        """With its default refresh. Gives the actions that it planned by label, its errors, and what it created."""
        self.write(nodes)
        flags = [f"-replace={nodes[label].kind.type}.{label}" for label in forced]
        done = self.tofu.run("apply", "-auto-approve", "-json", *flags, check=False)
        lines = [json.loads(line) for line in done.stdout.splitlines()]
        changes = [line["change"] for line in lines if line["type"] == "planned_change"]
        errors = [line["diagnostic"] for line in lines if line["@level"] == "error" and "diagnostic" in line]
        assert done.returncode == 0 or any(line["type"] == "apply_errored" for line in lines), (errors, done.stderr)
        hooks = [line["hook"] for line in lines if line["type"] == "apply_complete"]
        created = {hook["resource"]["resource_name"] for hook in hooks if hook["action"] == "create"}
        actions = {it["resource"]["resource_name"]: it["action"] for it in changes}
        return actions, [it["summary"] for it in errors], created


class PulumiDriver:
    def __init__(self, stack, world, packages):
        self.stack, self.world = stack, world
        stack.host = DirectHost
        stack.env |= world.env | HASTE | {"PULUMI_SKIP_CHECKPOINTS": "true"}
        self.use(packages)

    def use(self, packages):
        self.packages = {package.name: package for package in packages}
        for package in packages:
            server = self.world.servers.get(package.name)
            self.stack.connect(package, server) if server else self.stack.install(package)

    def names(self, node):
        package = self.packages[node.package]
        fields = package.mapping["resources"][package.token(node.kind.type)]["fields"]
        return {name: field["name"] for name, field in fields.items()} | {"id": "id"}

    def declare(self, nodes, monitor):
        # By position, so that the resources that wait for others do not fill the host's threads.
        for label in sorted(nodes, key=lambda label: int(label.partition("n")[2].rstrip("x"))):
            monitor.register(label, functools.partial(self.describe, nodes, nodes[label], monitor))

    def describe(self, nodes, node, monitor):
        names, package, values, sources = self.names(node), self.packages[node.package], written(node), {}
        for path, value in values.items():
            if isinstance(value, Reference):
                text = monitor.output(value.label, self.names(nodes[value.label])[value.attribute])
                values[path] = value.template.replace("{}", reveal(text))
                sources.setdefault(names[path.partition(".")[0]], []).append(monitor.urn(value.label))
        leaders = [monitor.urn(node.options["replace_with"])] if "replace_with" in node.options else []
        inputs = {names[name]: value for name, value in nested(values, lambda _: False).items()}
        return {
            "type": package.token(node.kind.type),
            "version": package.version,
            "object": inputs,
            "dependencies": sorted({*leaders, *itertools.chain(*sources.values())}),
            "propertyDependencies": {name: {"urns": sources.get(name, [])} for name in inputs},
            "deleteBeforeReplace": node.options.get("delete_before_replace", False),
            "replaceOnChanges": node.options.get("replace_on_changes", []),
            "replace_with": leaders,
            "replacement_trigger": {"number_value": node.trigger},
        }

    def urns(self, labels):
        stored = self.stack.stored() if labels else {}
        return [stored[label]["urn"] for label in labels if label in stored]

    def taint(self, labels):
        if urns := self.urns(labels):
            self.stack.pulumi("state", "taint", "--yes", *urns)

    def up(self, nodes, replaced, *flags):
        """Gives its errors by label, and the labels that it replaced."""
        flags = [*flags, *(f"--replace={urn}" for urn in self.urns(replaced))]
        run = self.stack.up(functools.partial(self.declare, nodes), *flags, ok=None)
        diagnostics = [event["diagnosticEvent"] for event in run.events if "diagnosticEvent" in event]
        errors = {
            name_of(it["urn"]): it["message"] for it in diagnostics if it["severity"] == "error" and it.get("urn")
        }
        errors.pop("test-dev", None)
        assert run.ok or errors, run.output[-3000:]
        done = {name_of(step["urn"]) for step in run.steps("resOutputsEvent") if step["op"] == "create-replacement"}
        return errors, done
