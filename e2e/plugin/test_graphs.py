"""Programs of resources that refer to each other must leave a server as OpenTofu does, and destroy no more."""

import contextlib
import itertools
import os

import pytest
from plugin.graphs.comparison import Comparison
from plugin.graphs.worlds import RealServers, TestCloud

SEED = os.environ.get("DIFFERENTIAL_SEED")
EVENTS = [None, "faults", "drift", "upgrade", None, "faults", None]


def compare(comparison, rounds):
    for event in itertools.islice(itertools.cycle(EVENTS), rounds):
        comparison.round(event)
    comparison.conclude(at_least=len(comparison.programs) * rounds)


def sizes(quick, long, seeds):
    """As programs and rounds. The long run has several seeds, which can run side by side."""
    cases = [pytest.param(f"long{number}", *long, marks=pytest.mark.slow) for number in range(seeds)]
    cases.append(pytest.param("quick", *quick))
    return pytest.mark.parametrize(("seed", "programs", "rounds"), cases)


@sizes(quick=(24, 4), long=(50, 22), seeds=4)
def test_on_the_test_provider(packages, stack, tmp_path, seed, programs, rounds):
    worlds = [TestCloud(tmp_path / name) for name in ("theirs", "ours")]
    compare(Comparison(packages, stack, tmp_path, worlds, SEED or seed, programs), rounds)


@sizes(quick=(8, 3), long=(25, 10), seeds=2)
def test_on_real_servers(packages, stack, tmp_path, seed, programs, rounds):
    with contextlib.ExitStack() as exits:
        worlds = [RealServers(exits), RealServers(exits)]
        compare(Comparison(packages, stack, tmp_path, worlds, SEED or seed, programs), rounds)
