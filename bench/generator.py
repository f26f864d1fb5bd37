"""The time and memory that a maintainer waits for."""

import json
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from harness import BINARIES, ROOT, corpus, pulumi_env, run, tool
from measure import Cost, cost_of, in_sequence, in_turns, median, row, rows, stop_processes_from

LANGUAGES = ["nodejs", "python", "go", "dotnet"]
PEER_PATIENCE_SECONDS = 600


def ours(project: Path, *arguments: str | Path) -> Cost:
    return cost_of(BINARIES / "bridgegen", "-C", project, "--set-version", "1.0.0", *arguments)


def fresh(work: Path) -> Path:
    return Path(tempfile.mkdtemp(dir=work))


def peer_plugin() -> Path:
    return Path(tool("peer")) / "bin/pulumi-resource-terraform-provider"


def large_provider(work: Path, name: str) -> Path:
    """Under the exact name that the peer needs."""
    [binary] = tool("large-providers").glob(f"env/plugins/*/*/{name}/*/*/terraform-provider-{name}*")
    return Path(shutil.copy(binary, fresh(work) / f"terraform-provider-{name}"))


def our_schema(work: Path, binary: Path) -> Cost:
    return ours(fresh(work), "tfgen", "--provider-binary", binary)


def later_schema(work: Path, binary: Path, runs: int) -> Cost:
    """In a project whose lock file has the answers."""
    project = fresh(work)
    ours(project, "tfgen", "--provider-binary", binary)
    return median(ours(project, "tfgen", "--provider-binary", binary) for _ in range(runs))


def peer_schema(work: Path, binary: Path) -> tuple[Cost, Path]:
    schema = fresh(work) / "schema.json"
    command = 'exec pulumi package get-schema "$0" "$1" > "$2"'
    try:
        return cost_of("sh", "-c", command, peer_plugin(), binary, schema, env=pulumi_env(fresh(work))), schema
    finally:
        stop_processes_from(binary.parent)


def peer_sdks(work: Path, schema: Path, out: Path, languages: list[str]) -> Cost:
    program = work / "peer_sdks"
    if not program.exists():
        run("go", "build", "-ldflags=-s -w", "-o", program, ROOT / "bench/peer_sdks.go", cwd=tool("peer"))
    costs = (cost_of(program, schema, it, out / it, stop_after=PEER_PATIENCE_SECONDS) for it in languages)
    return in_sequence(costs)


def published_yandex(work: Path) -> Path:
    """A project that holds only the schema that Pulumi's tools made for Yandex Cloud."""
    project = fresh(work)
    (folder := project / "provider/cmd/pulumi-resource-yandex").mkdir(parents=True)
    shutil.copyfile(corpus("corpus/yandex-0.130.0/published/schema.json"), folder / "schema.json")
    return project


def sdks(work: Path) -> None:
    [schema] = published_yandex(work).rglob("schema.json")
    costs = in_turns(
        5, lambda: ours(published_yandex(work), "build-sdks"), lambda: peer_sdks(work, schema, fresh(work), LANGUAGES)
    )
    rows("Four Yandex SDKs", *costs)


def schema(work: Path) -> None:
    binary = large_provider(work, "vault")
    costs = in_turns(5, lambda: our_schema(work, binary), lambda: peer_schema(work, binary)[0])
    rows("First schema from vault's binary, with its questions", *costs)
    rows("A later one", later_schema(work, binary, 5), costs[1])


def export_to_sdks(project: Path, export: Path) -> Cost:
    return in_sequence([ours(project, "tfgen", "--schema", export), ours(project, "build-sdks")])


def scale(work: Path) -> None:
    export = corpus("corpus/yandex-0.150.0/export.json")
    document = json.loads(export.read_text())
    [provider] = document["provider_schemas"].values()
    for section in ("resource_schemas", "data_source_schemas"):
        provider[section] = {f"{name}_{copy}": it for name, it in provider[section].items() for copy in "abcdefghij"}
    (tenfold := work / "tenfold.json").write_text(json.dumps(document))
    costs = in_turns(5, lambda: export_to_sdks(fresh(work), export), lambda: export_to_sdks(fresh(work), tenfold))
    rows("Export to SDKs: Yandex, against ten times as much", *costs)


def aws_schema(work: Path) -> None:
    binary = large_provider(work, "aws")
    (peer, _), project = peer_schema(work, binary), fresh(work)
    tfgen = partial(ours, project, "tfgen", "--provider-binary", binary)
    rows("First schema from aws's binary, with its questions", tfgen(), peer)
    rows("A later one", median(tfgen() for _ in range(3)), peer)


def aws(work: Path) -> None:
    """Takes the peer about twenty minutes."""
    peer, peers_schema = peer_schema(work, large_provider(work, "aws"))
    total = in_sequence([peer, peer_sdks(work, peers_schema, fresh(work), LANGUAGES)])
    export = corpus("corpus/aws-6.46.0/export.json")
    rows("aws, to four SDKs", median(export_to_sdks(fresh(work), export) for _ in range(3)), total)


IMPORT = """
import resource, time, pulumi
resident = lambda: int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize() / 2**20
before, started = resident(), time.perf_counter()
import pulumi_yandex
pulumi_yandex.ComputeInstance
print(time.perf_counter() - started, 0, resident() - before)
"""


def python_import(work: Path) -> None:
    project, theirs = published_yandex(work), fresh(work)
    ours(project, "build-sdks", "--language", "python")
    peer_sdks(work, next(project.rglob("schema.json")), theirs, ["python"])
    # The peer's SDK asks for its installed version.
    run(sys.executable, "-m", "pip", "install", "--quiet", "--target", theirs / "python", "parver", "semver")
    (installed := theirs / "python/pulumi_yandex-1.0.0.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: pulumi_yandex\nVersion: 1.0.0\n")

    def load(folder: Path) -> Cost:
        # The first of the runs caches the bytecode, as an install would.
        done = run(sys.executable, "-c", IMPORT, cwd=folder, env={"PYTHONDONTWRITEBYTECODE": ""})
        return Cost(*map(float, done.stdout.split()))

    mine, peer = in_turns(7, lambda: load(project / "sdk/python"), lambda: load(theirs / "python"))
    row("Importing the Yandex Python SDK", "ms", mine.seconds * 1000, peer.seconds * 1000)
    row("... memory", "MB", mine.megabytes, peer.megabytes)
