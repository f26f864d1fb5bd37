"""Random programs of resources that refer to each other, and the changes that people make to them."""

import copy
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Reference:
    """Another resource's attribute, perhaps inside a text."""

    label: str
    attribute: str
    template: str = "{}"


@dataclass(frozen=True)
class Slot:
    """An attribute that takes any word, or one of `choices`. A dot in its path leads into a block or a map."""

    path: str
    replaces: bool = False
    template: str = "{}"
    choices: tuple = ()
    takes_references: bool = True


@dataclass(frozen=True)
class Parent:
    """The attribute that names the object which this one is in, or uses."""

    path: str
    # By kind, the attributes that can name it.
    kinds: dict
    template: str = "{}"
    required: bool = True


@dataclass(frozen=True)
class Kind:
    name: str
    type: str
    packages: tuple
    slots: tuple
    # What other resources may refer to.
    exports: tuple
    naming: Slot | None = None
    namings: tuple = ("explicit",)
    parent: Parent | None = None
    constants: dict = field(default_factory=dict)
    # The server refuses to create a second one of a name; to delete one that is in use.
    is_unique: bool = True
    refuses_in_use: bool = False


@dataclass
class Node:
    label: str
    kind: Kind
    package: str
    naming: str | None
    values: dict = field(default_factory=dict)
    trigger: int = 0
    # Pulumi's options, for one step.
    options: dict = field(default_factory=dict)

    def references(self):
        return [value for value in self.values.values() if isinstance(value, Reference)]


FORCED = ["--replace", "taint", "replacementTrigger", "replaceOnChanges", "replaceWith"]
CHANGES = ["edit"] * 3 + ["replace"] * 4 + ["rename", "add", "add", "remove", "none", "force", "force", "force"]


class Program:
    """Every resource has a label that no other has, and that its object carries on the server."""

    def __init__(self, random, name, kinds):
        self.random, self.name, self.kinds = random, name, kinds
        self.nodes, self.before, self.made = {}, {}, 0
        self.changes, self.forced, self.edited = ["first"], {}, []
        for _ in range(random.choice([3, 3, 4, 4, 5, 5, 6, 7, 9, 12])):
            self.add()

    def word(self):
        # Few words, so that values often agree by chance.
        return self.random.choice(["alpha", "beta", "gamma", "delta", "north", "south", "eastern", "westernmost"])

    def earlier(self, node):
        labels = list(self.nodes)
        return [self.nodes[label] for label in (labels[: labels.index(node.label)] if node.label in labels else labels)]

    def exports(self, node):
        """Where Terraform cannot generate a name too, nothing refers to a generated one."""
        is_ours_alone = node.naming == "generated" and "none" not in node.kind.namings
        hidden = {node.kind.naming.path, "id"} if is_ours_alone else set()
        return [attribute for attribute in node.kind.exports if attribute not in hidden]

    def value(self, node, slot, prefix=""):
        if slot.choices:
            return self.random.choice([it for it in slot.choices if it != node.values.get(slot.path)])
        sources = [(it.label, attribute) for it in self.earlier(node) for attribute in self.exports(it)]
        if sources and slot.takes_references and self.random.random() < (0.25 if prefix else 0.6):
            text = self.random.choice(["{}", "{}", f"{self.word()}-{{}}"])
            reference = Reference(*self.random.choice(sources), slot.template.replace("{}", prefix + text))
            # Servers limit the length of a name.
            if not prefix or not self.nodes[reference.label].references():
                return reference
        return slot.template.replace("{}", prefix + self.word())

    def parents(self, node):
        parent = node.kind.parent
        # Only the plugin that deletes an object can tell which of its users must go first.
        usable = [it for it in self.earlier(node) if it.package == node.package or not it.kind.refuses_in_use]
        names = [(it, name) for it in usable for name in parent.kinds.get(it.kind.name, ()) if name in self.exports(it)]
        return [Reference(it.label, name, parent.template.replace("LABEL", node.label)) for it, name in names]

    def add(self):
        self.made += 1
        while True:
            kind = self.random.choice(self.kinds)
            naming = self.random.choice(kind.namings) if kind.naming else None
            # The second test package generates no names, and so leaves them to the server.
            packages = {"generated": kind.packages[:1], "none": kind.packages[-1:]}.get(naming, kind.packages)
            node = Node(f"{self.name}n{self.made}x", kind, self.random.choice(packages), naming)
            parents = self.parents(node) if kind.parent else []
            if parents or not (kind.parent and kind.parent.required):
                break
        if parents and (kind.parent.required or self.random.random() < 0.7):
            node.values[kind.parent.path] = self.random.choice(parents)
        if naming == "explicit":
            node.values[kind.naming.path] = self.value(node, kind.naming, f"{node.label}-")
        for slot in kind.slots:
            node.values[slot.path] = self.value(node, slot)
        self.nodes[node.label] = node

    def users(self, node):
        return [it for it in self.nodes.values() if any(ref.label == node.label for ref in it.references())]

    def is_in_use(self, node):
        parents = (it.values.get(it.kind.parent.path) for it in self.users(node) if it.kind.parent)
        return node.kind.refuses_in_use and any(parent and parent.label == node.label for parent in parents)

    def edit(self, node, replaces):
        slots = [slot for slot in node.kind.slots if slot.replaces == replaces]
        if slots:
            slot = self.random.choice(slots)
            node.values[slot.path] = self.value(node, slot)
            self.edited.append(node.label)
        return slots and slot

    def force(self, node, deletes_first):
        """A replacement that the program's options or the command ask for, and not the provider."""
        way = self.random.choice(FORCED)
        # The engine tells the plugin nothing of the old object, so its users cannot be told from other dependents.
        if self.is_in_use(node) and node.naming == "explicit":
            way = "replaceOnChanges"
        if way == "replaceOnChanges":
            slot = self.edit(node, replaces=False)
            if not slot:
                return "none"
            node.options["replace_on_changes"] = ["*"]
        elif way == "replacementTrigger":
            node.trigger += 1
        elif way == "replaceWith":
            leaders = [it for it in self.earlier(node) if it.naming != "explicit"]
            if not leaders:
                return "none"
            node.options["replace_with"] = (leader := self.random.choice(leaders)).label
            self.forced[leader.label] = "--replace"
        if deletes_first and node.naming == "explicit" and node.kind.is_unique and way != "replaceOnChanges":
            node.options["delete_before_replace"] = True
        self.forced[node.label] = way
        return way

    def advance(self, deletes_first):
        """One step. `deletes_first` sets that option where a forced replacement is known to need it."""
        # The engine goes by the options in the stack too, so they get a step to leave it.
        must_rest = any(node.options.keys() & {"replace_with", "replace_on_changes"} for node in self.nodes.values())
        for node in self.nodes.values():
            node.options = {}
        self.before, self.changes, self.forced, self.edited = copy.deepcopy(self.nodes), [], {}, []
        change = "none" if must_rest else self.random.choice(CHANGES)
        # Earlier resources have more dependents.
        node = min(self.random.sample(list(self.nodes.values()), 2), key=lambda it: list(self.nodes).index(it.label))
        leaves = [it for it in self.nodes.values() if not self.users(it)]
        if change in ("edit", "replace"):
            self.edit(node, replaces=change == "replace")
        elif change == "rename" and node.naming == "explicit" and node.kind.naming.replaces:
            node.values[node.kind.naming.path] = self.value(node, node.kind.naming, f"{node.label}-")
        elif change == "add" and len(self.nodes) < 12:
            self.add()
        elif change == "remove" and len(self.nodes) > 3:
            del self.nodes[self.random.choice(leaves).label]
        elif change == "force":
            change = self.force(node, deletes_first)
        self.changes.append(change)
        if change in ("edit", "replace", "rename", "add") and self.random.random() < 0.3:
            self.edit(self.random.choice(list(self.nodes.values())), replaces=False)

    def describe(self):
        before = self.before
        lines = []
        for label, node in self.nodes.items():
            lines.append(
                f"  {label} {node.package}.{node.kind.name} {node.naming} {node.options} {self.forced.get(label, '')}"
            )
            for path, value in node.values.items():
                old = before[label].values.get(path) if label in before else value
                lines.append(f"    {path} = {value}" + (f"   (was {old})" if old != value else ""))
        return "\n".join(lines)
