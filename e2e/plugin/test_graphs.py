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


def sizes(quick, long):
    """As programs and rounds."""
    cases = [pytest.param("quick", *quick), pytest.param("long", *long, marks=pytest.mark.slow)]
    return pytest.mark.parametrize(("seed", "programs", "rounds"), cases)


@sizes(quick=(24, 4), long=(40, 112))
def test_on_the_test_provider(packages, stack, tmp_path, seed, programs, rounds):
    worlds = [TestCloud(tmp_path / name) for name in ("theirs", "ours")]
    compare(Comparison(packages, stack, tmp_path, worlds, SEED or seed, programs), rounds)


@sizes(quick=(8, 3), long=(25, 21))
def test_on_real_servers(packages, stack, tmp_path, seed, programs, rounds):
    with contextlib.ExitStack() as exits:
        worlds = [RealServers(exits), RealServers(exits)]
        compare(Comparison(packages, stack, tmp_path, worlds, SEED or seed, programs), rounds)
