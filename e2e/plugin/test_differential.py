"""OpenTofu and the plugin are given the same configurations, round after round, and must do the same."""

import collections
import os
import random

import pulumi
import pytest
from plugin.cloud import Cloud, exact_json
from plugin.configurations import REAL_TYPES, TESTBED_TYPES, Sequence
from plugin.tofu import Tofu, Translation

SEED = os.environ.get("DIFFERENTIAL_SEED")


def difference(tofu, ours, path=""):
    """The first place where two values differ."""
    if isinstance(tofu, dict) and isinstance(ours, dict):
        pairs = [(key, tofu.get(key, "<missing>"), ours.get(key, "<missing>")) for key in sorted({*tofu, *ours})]
    elif isinstance(tofu, list) and isinstance(ours, list) and len(tofu) == len(ours):
        pairs = zip(range(len(tofu)), tofu, ours, strict=True)
    else:
        same = tofu == ours and isinstance(tofu, bool) == isinstance(ours, bool)
        return None if same else f"{path}: OpenTofu has {tofu!a}, the plugin has {ours!a}"
    return next(filter(None, (difference(one, other, f"{path}.{key}") for key, one, other in pairs)), None)


def requests(cloud):
    """By key, what the provider was sent: the first read, the last plan against a prior state, and every apply."""
    found = collections.defaultdict(dict)
    for call in cloud.calls():
        if call["call"] == "Apply":
            found[call["key"]].setdefault("applies", []).append(call)
        elif call["call"] == "Read":
            found[call["key"]].setdefault("Read", call)
        elif call["call"] == "Plan" and call["prior"] and call["config"]:
            found[call["key"]]["Plan"] = call
    return found


def allow_for_intended_differences(tofu, ours):
    if tofu["action"] == "replace":
        # The old object's delete gets its own private data, where OpenTofu sends that of the new object's plan.
        tofu["requests"]["applies"][0]["private"] = tofu["requests"]["Plan"]["private"]
    if tofu["action"] == "delete":
        # The engine asks for a diff after each refresh, even of what it is about to delete.
        ours["requests"].pop("Plan", None)


class Comparison:
    def __init__(self, packages, stack, cloud, folder, seed, copies):
        self.random, self.stack, self.cloud = random.Random(seed), stack, cloud
        self.packages = {name: packages.real(name) for name in ("random", "tls", "local", "time")}
        self.packages["testbed"] = packages.testbed()
        stack.install(*self.packages.values())
        stack.env["PULUMI_SKIP_CHECKPOINTS"] = "true"
        self.tofu_cloud = Cloud(folder / "tofu-cloud")
        self.tofu = Tofu(folder / "tofu", self.packages.values(), self.tofu_cloud.env)
        kinds = [*TESTBED_TYPES * 3, *REAL_TYPES] * copies
        self.sequences = [
            Sequence(random.Random(f"{seed} {index}"), f"r{index}", kind, self.tofu.schemas[kind])
            for index, kind in enumerate(kinds)
        ]
        self.translations = {kind: Translation(self.package(kind), kind, self.tofu.schemas[kind]) for kind in kinds}
        self.tally, self.disagreements, self.parted = collections.Counter(), [], set()
        self.always_set, self.was_refreshed = {}, True

    def package(self, kind):
        return self.packages[kind.split("_")[0]]

    def program(self):
        for index, it in enumerate(self.sequences):
            if it.config is None:
                self.always_set.pop(it.name, None)
            else:
                inputs = self.translations[it.kind].inputs(it.config)
                self.always_set[it.name] = inputs.keys() & self.always_set.get(it.name, inputs)
                # Secrecy must change nothing. Only an input that turned secret later would rightly be an update.
                if index % 4 == 0:
                    inputs |= {name: pulumi.Output.secret(inputs[name]) for name in self.always_set[it.name]}
                self.package(it.kind).resource(it.kind, it.name, inputs)

    def drift(self):
        """Changes or removes some objects behind both tools' backs."""
        for key in sorted(set(self.cloud.keys()) & set(self.tofu_cloud.keys())):
            roll = self.random.random()
            for cloud in (self.cloud, self.tofu_cloud):
                if roll < 0.1:
                    cloud.path(key).unlink()
                elif roll < 0.35:
                    cloud.edit(key, text="drifted")
                elif roll < 0.45 and "fixed_text" in cloud.object(key):
                    cloud.edit(key, fixed_text="drifted")

    def round(self, refresh=True, preview=False, last=False):
        """OpenTofu always refreshes. The plugin then holds the very same states only if it does too."""
        is_exact, self.was_refreshed = refresh and self.was_refreshed, refresh
        before = {it.name: it.config for it in self.sequences}
        for it in self.sequences:
            it.advance()
            it.config = None if last else it.config
        if refresh:
            self.drift()
        flags = ["--refresh"] if refresh else []
        previewed = self.stack.preview(self.program, *flags).actions if preview else None
        self.cloud.forget_calls()
        self.tofu_cloud.forget_calls()
        resources = {it.name: (it.kind, it.config) for it in self.sequences if it.config is not None}
        expected = self.tofu.apply(resources, refresh=True)
        actions = self.stack.up(self.program, *flags).actions
        tofu_requests, our_requests = requests(self.tofu_cloud), requests(self.cloud)
        tofu_state, our_state = self.tofu.state(), self.stack.revealed()

        for it in self.sequences:
            if it.name in self.parted or before[it.name] is it.config is None:
                continue
            tofu, ours = {"action": expected.get(it.name, "none")}, {"action": actions.get(it.name, "none")}
            self.tally[it.kind.split("_")[0], tofu["action"]] += 1
            if preview:
                tofu["action previewed"], ours["action previewed"] = tofu["action"], previewed.get(it.name, "none")
            if it.kind in TESTBED_TYPES:
                if is_exact:
                    tofu["requests"], ours["requests"] = tofu_requests[it.name], our_requests[it.name]
                    allow_for_intended_differences(tofu, ours)
                for side, cloud in ((tofu, self.tofu_cloud), (ours, self.cloud)):
                    side["stored"] = cloud.path(it.name).exists() and exact_json(cloud.path(it.name).read_text())
                if it.config is not None and refresh:
                    tofu["state"] = self.translations[it.kind].outputs(tofu_state[it.name])
                    ours["state"] = self.translations[it.kind].comparable(our_state[it.name]["outputs"])
            if found := difference(tofu, ours):
                # From here on the two would differ for the same reason, so it is reported once.
                self.parted.add(it.name)
                configs = f"from {before[it.name]}\n  to {it.config}"
                self.disagreements.append(f"{it.kind} {it.name}, refresh={refresh}: {found}\n  {configs}")
                print(self.disagreements[-1])
        print(f"{self.tally.total()} steps, {len(self.disagreements)} disagreements")

    def conclude(self, at_least):
        self.round(last=True)
        print(sorted(self.tally.items()))
        if self.disagreements:
            pytest.fail("\n".join(self.disagreements), pytrace=False)
        assert self.tally.total() >= at_least
        assert {action for _, action in self.tally} == {"none", "create", "update", "replace", "delete"}
        assert self.cloud.keys() == []
        assert [path for path in (self.stack.folder / "files").rglob("*") if path.is_file()] == []


def test_a_quick_run_agrees_with_opentofu(packages, stack, cloud, tmp_path):
    comparison = Comparison(packages, stack, cloud, tmp_path, SEED or "quick", copies=1)
    for number in range(4):
        comparison.round(refresh=number != 3, preview=number == 3)
    comparison.conclude(at_least=200)


@pytest.mark.slow
def test_a_long_run_agrees_with_opentofu(packages, stack, cloud, tmp_path):
    comparison = Comparison(packages, stack, cloud, tmp_path, SEED or "long", copies=3)
    for number in range(14):
        comparison.round(refresh=number % 4 != 3, preview=number % 3 == 1)
    comparison.conclude(at_least=2000)
