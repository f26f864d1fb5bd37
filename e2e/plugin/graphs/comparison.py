"""Takes many programs through the same steps in two worlds, and compares what the servers then hold."""

import collections
import random
import time

import pytest
from plugin.engine import name_of
from plugin.graphs.drivers import PulumiDriver, TofuDriver
from plugin.graphs.programs import Program
from plugin.graphs.worlds import holdings, program_of

TRIES = 8


class Comparison:
    """The programs share one stack and one state, because a run costs far more than a resource."""

    def __init__(self, packages, stack, folder, worlds, seed, count):
        self.random, self.packages, self.release = random.Random(seed), packages, 1
        self.their_world, self.our_world = self.worlds = worlds
        first = self.our_world.packages(packages, self.release)
        self.tofu = TofuDriver(folder / "tofu", self.their_world, first)
        self.pulumi = PulumiDriver(stack, self.our_world, first)
        self.programs = [
            Program(random.Random(f"{seed} {index}"), f"g{index}", self.our_world.kinds) for index in range(count)
        ]
        self.tally, self.steps, self.disagreements = collections.Counter(), 0, {}
        self.births, self.goes_on = [set(), set()], False
        self.apply()

    def agreeing(self):
        """A program that has disagreed stays as it is, so that the fault is reported once."""
        return [program for program in self.programs if program.name not in self.disagreements]

    def nodes(self):
        return {label: node for program in self.programs for label, node in program.nodes.items()}

    def forced(self, *ways):
        return [label for it in self.agreeing() for label, way in it.forced.items() if not ways or way in ways]

    def round(self, event=None):
        """One step of every program, along with an `event`: faults, drift or an upgrade."""
        deletes_first = self.random.random() < 0.7
        # The engine hangs if it is to go on after a replacement's first delete has failed. So a run either meets every
        # fault, none of them in a delete, or stops at its first error and interrupts the other programs.
        self.goes_on = self.random.random() < (0.7 if event == "faults" else 0.5)
        for program in self.agreeing():
            program.advance(deletes_first)
        if event == "upgrade":
            self.release += 1
            for driver in (self.tofu, self.pulumi):
                driver.use(self.our_world.packages(self.packages, self.release))
        for program in self.agreeing():
            if event == "upgrade":
                program.changes.append(event)
            elif event and self.random.random() < 0.6:
                self.disturb(program, event)
        self.apply(event)

    def disturb(self, program, event):
        touched = [*program.edited, *program.forced] if event == "faults" else []
        node = program.nodes[self.random.choice(touched or list(program.nodes))]
        seed, how = self.random.random(), self.random.choice(["edit", "edit", "replace", "vanish"])
        # The engine refuses to replace a resource that its refresh has just dropped.
        how = "edit" if how == "vanish" and program.forced else how
        for world in self.worlds:
            world.fail(node, random.Random(seed), not self.goes_on) if event == "faults" else world.drift(node, how)
        program.changes.append(f"fault of {node.label}" if event == "faults" else f"drift of {node.label}: {how}")

    def apply(self, event=None):
        if event == "drift":
            self.births = [holdings(world)[1] for world in self.worlds]
        condemned = self.apply_with_tofu(self.forced())
        self.apply_with_pulumi(event)
        (theirs, their_births), (ours, our_births) = map(holdings, self.worlds)
        if theirs != ours:
            # A delete can change other objects, which OpenTofu mends only in its next run.
            condemned |= self.apply_with_tofu(forced=[])
            theirs, their_births = holdings(self.their_world)
        condemned |= {label for label, _ in self.births[0] - their_births}
        for label, _ in sorted(self.births[1] - our_births, key=str):
            self.tally["objects destroyed"] += 1
            if label not in condemned:
                self.disagree(label, "destroyed an object that OpenTofu keeps")
        for label in sorted({*theirs, *ours}):
            if label not in ours:
                self.disagree(label, "the stack lists an object that does not exist")
            elif theirs.get(label) != ours[label]:
                self.disagree(label, f"the server is not as the program says:\n  {theirs.get(label)}\n  {ours[label]}")
        labels = self.nodes()
        for entry in self.pulumi.stack.entries():
            if entry.get("delete") or name_of(entry["urn"]) not in labels:
                self.disagree(name_of(entry["urn"]), "the stack still lists an old object")
        self.births = [their_births, our_births]
        self.steps += len(self.agreeing())
        self.tally.update(change.partition(" of")[0] for program in self.agreeing() for change in program.changes)
        print(f"{time.strftime('%X')} {self.steps} steps, {len(self.disagreements)} disagreements", flush=True)

    def apply_with_tofu(self, forced):
        """Gives the labels whose objects it planned to destroy."""
        condemned = set()
        for _ in range(TRIES):
            actions, errors, created = self.tofu.apply(self.nodes(), forced)
            self.their_world.mend()
            condemned |= {label for label, action in actions.items() if action in ("replace", "delete")}
            forced = [label for label in forced if label not in created]
            # Only its next refresh shows it what a delete took along.
            if not errors and self.nodes().keys() <= {it.label for it in self.their_world.objects()}:
                return condemned
        pytest.fail(f"OpenTofu does not settle: {actions} {errors}")

    def apply_with_pulumi(self, event):
        self.pulumi.taint(self.forced("taint"))
        nodes, replaced, errors = self.nodes(), set(self.forced("--replace")), {}
        for attempt in range(TRIES):
            flags = ["--refresh"] * (event == "drift") + ["--continue-on-error"] * (attempt > 0 or self.goes_on)
            errors, done = self.pulumi.up(nodes, replaced, *flags)
            self.our_world.mend()
            replaced -= done
            errors = {label: error for label, error in errors.items() if program_of(label) not in self.disagreements}
            if not errors:
                return
            for label, error in errors.items():
                if event == "faults" and attempt == 0:
                    self.tally["failures"] += 1
                elif (
                    label in nodes
                    and "set `deleteBeforeReplace`" in error
                    and not nodes[label].options.get("delete_before_replace")
                ):
                    self.take_remedy(nodes[label], error)
                else:
                    self.disagree(label, f"stopped where OpenTofu went through: {error}")
        for label, error in errors.items():
            self.disagree(label, f"does not settle: {error}")

    def take_remedy(self, node, error):
        """Only a replacement that the plugin is not asked about may need the option."""
        if node.label in self.forced("--replace", "taint", "replacementTrigger", "replaceWith"):
            node.options["delete_before_replace"] = True
            self.tally["stops that named their option"] += 1
        else:
            self.disagree(node.label, f"chose the wrong order: {error}")

    def disagree(self, label, what):
        [program] = [it for it in self.programs if it.name == program_of(label)]
        if program.name not in self.disagreements:
            self.disagreements[program.name] = f"{label} after {program.changes}: {what}\n{program.describe()}"
            print(self.disagreements[program.name], flush=True)

    def conclude(self, at_least):
        print(sorted(self.tally.items()))
        if self.disagreements:
            pytest.fail("\n".join(self.disagreements.values()), pytrace=False)
        assert self.steps >= at_least and self.tally["failures"] and self.tally["objects destroyed"]
        self.pulumi.stack.destroy()
        assert holdings(self.our_world)[0] == {}
