"""Runs a command and says what it cost."""

import contextlib
import os
import signal
import statistics
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from harness import run, tool

TICKS_A_SECOND = os.sysconf("SC_CLK_TCK")


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    # Of the largest process.
    megabytes: float


def cost_of(*command: str | Path, env: Mapping[str, str] | None = None, stop_after: float | None = None) -> Cost:
    """A command that is stopped has cost what it used until then."""
    tool("gnu-time")
    limit = ["timeout", "--foreground", "--signal=KILL", str(stop_after)] if stop_after else []
    # A child of this process would count our own memory in its peak.
    measured = ["/usr/bin/time", "--format=\\n%U %S %M", *limit, *command]
    started = time.perf_counter()
    done = run(*measured, env=env, check=False)
    seconds = time.perf_counter() - started
    if stop_after and seconds >= stop_after:
        print(f"stopped after {stop_after} s: {command}", flush=True)
    elif done.returncode != 0:
        raise RuntimeError(f"{command} failed:\n{done.stderr}")
    user, system, kilobytes = map(float, done.stderr.splitlines()[-1].split())
    return Cost(seconds, user + system, kilobytes / 1024)


def in_sequence(steps: Iterable[Cost]) -> Cost:
    costs = list(steps)
    return Cost(sum(c.seconds for c in costs), sum(c.cpu_seconds for c in costs), max(c.megabytes for c in costs))


def median(costs: Iterable[Cost]) -> Cost:
    return Cost(*(statistics.median(column) for column in zip(*(vars(c).values() for c in costs), strict=True)))


def in_turns(runs: int, ours: Callable[[], Cost], peer: Callable[[], Cost]) -> tuple[Cost, Cost]:
    """The median of each. Taking turns keeps a machine's slow spells from falling on one side."""
    pairs = [(ours(), peer()) for _ in range(runs)]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


def processes_from(folder: Path) -> Iterator[int]:
    """Those whose program lies in this folder of ours."""
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if (entry / "exe").readlink().is_relative_to(folder):
                yield int(entry.name)


def stop_processes_from(folder: Path) -> None:
    """The peer leaves its provider running."""
    for pid in processes_from(folder):
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


@contextlib.contextmanager
def cpu_of_processes_from(folder: Path) -> Iterator[dict[int, float]]:
    """Their CPU seconds by process, sampled every 20 ms, since the engine and not we can wait for them."""
    seconds: dict[int, float] = {}
    done = threading.Event()

    def sample() -> None:
        while not done.wait(0.02):
            for pid in processes_from(folder):
                with contextlib.suppress(OSError):
                    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
                    seconds[pid] = (int(fields[11]) + int(fields[12])) / TICKS_A_SECOND

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield seconds
    finally:
        done.set()
        sampler.join()


def resident_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def row(what: str, unit: str, ours: float, peer: float) -> None:
    print(f"| {what} | {ours:.3g} {unit} | {peer:.4g} {unit} | {peer / ours:.1f} |", flush=True)


def rows(what: str, ours: Cost, peer: Cost) -> None:
    row(what, "s", ours.seconds, peer.seconds)
    row("... CPU", "s", ours.cpu_seconds, peer.cpu_seconds)
    row("... peak memory", "MB", ours.megabytes, peer.megabytes)
