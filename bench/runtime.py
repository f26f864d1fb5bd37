"""What the plugin costs each `pulumi up`."""

import asyncio
import json
import shutil
import subprocess
import tarfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pulumi
from generator import fresh, large_provider, ours, peer_plugin
from harness import BINARIES, TARGET, provider_binary, run
from measure import Cost, cpu_of_processes_from, in_turns, processes_from, resident_megabytes, row, stop_processes_from
from plugin.engine import Stack
from pulumi.runtime import register_package

RESOURCES = 500
TOKEN = "random:index/string:String"


def our_plugin(work: Path, binary: Path, folder: Path) -> Path:
    project = fresh(work)
    ours(project, "tfgen", "--provider-binary", binary)
    # As a release has it. The cache is kept between runs, since building takes minutes.
    cache = {"BRIDGEGEN_CACHE_DIR": TARGET / "bench-cache"}
    [runtime] = json.loads(run(BINARIES / "bridgegen", "--json", "runtime", env=cache).stdout)["runtimes"]
    ours(project, "package", "--provider-binary", binary, "--runtime", runtime["path"])
    with tarfile.open(next(project.glob("dist/*.tar.gz"))) as archive:
        archive.extractall(folder, filter="data")
    return next(folder.glob("pulumi-resource-*"))


def start(plugin: Path) -> Cost:
    """The time to its port line, and the memory that it and anything it started then hold."""
    started = time.perf_counter()
    with subprocess.Popen([plugin], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout and process.stdout.readline().strip().isdigit()
        seconds = time.perf_counter() - started
        time.sleep(0.5)
        megabytes = sum(map(resident_megabytes, processes_from(plugin.parent)))
        stop_processes_from(plugin.parent)
    return Cost(seconds, 0, megabytes)


def startup(work: Path) -> None:
    theirs = Path(shutil.copy(peer_plugin(), fresh(work)))
    for name, binary in [("random", provider_binary("random")), ("aws", large_provider(work, "aws"))]:
        plugin = our_plugin(work, binary, fresh(work))
        mine, peer = in_turns(9, partial(start, plugin), partial(start, theirs))
        row(f"Plugin for {name}: time to its port", "ms", mine.seconds * 1000, peer.seconds * 1000)
        row("... memory when idle", "MB", mine.megabytes, peer.megabytes)
    row("... size", "MB", plugin.stat().st_size / 2**20, theirs.stat().st_size / 2**20)


def previewer(stack: Stack, program: Callable[[], None]) -> Callable[[], Cost]:
    """Brings the stack up. Plugin and provider both live under its home."""

    def actions(*arguments: str) -> int:
        try:
            with stack.start(program, *arguments) as running:
                return len(running.finish().actions)
        finally:
            stop_processes_from(stack.home)

    def once() -> Cost:
        started = time.perf_counter()
        with cpu_of_processes_from(stack.home) as cpu:
            assert actions("preview") == 0
        return Cost(time.perf_counter() - started, sum(cpu.values()), 0)

    stack.env["PULUMI_SKIP_CHECKPOINTS"] = "true"
    assert actions("up", "--yes", "--skip-preview") == RESOURCES
    return once


def preview(work: Path) -> None:
    def register(options: pulumi.ResourceOptions | None = None, package: asyncio.Future[str] | None = None) -> None:
        for index in range(RESOURCES):
            pulumi.CustomResource(TOKEN, f"string{index}", {"length": 12}, options, package_ref=package)

    stack = Stack(fresh(work))
    our_plugin(work, provider_binary("random"), stack.home / "plugins/resource-random-v1.0.0")
    with_ours = previewer(stack, lambda: register(pulumi.ResourceOptions(version="1.0.0")))

    stack = Stack(fresh(work))
    (folder := stack.home / "plugins/resource-terraform-provider-v0.0.0-dev").mkdir(parents=True)
    binary = shutil.copy(provider_binary("random"), stack.home / "terraform-provider-random")
    schema = json.loads(stack.pulumi("package", "get-schema", shutil.copy(peer_plugin(), folder), binary))
    identity = (
        "terraform-provider",
        "0.0.0-dev",
        "",
        "random",
        schema["version"],
        schema["parameterization"]["parameter"],
    )
    with_theirs = previewer(stack, lambda: register(package=asyncio.ensure_future(register_package(*identity))))
    mine, peer = in_turns(5, with_ours, with_theirs)
    row(f"Preview of {RESOURCES} unchanged resources", "s", mine.seconds, peer.seconds)
    row("... CPU of plugin and provider", "s", mine.cpu_seconds, peer.cpu_seconds)
