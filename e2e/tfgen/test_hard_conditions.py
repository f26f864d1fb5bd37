"""Input beyond the limits, a full disk and a killed run: a clear error, and no output lost."""

import json
import os
import shutil
import signal
import subprocess

import pytest
from harness import BINARIES, ROOT, bridgegen, no_registry, run

from sdk import awkward_export

VERSION = ["--set-version", "1.0.0"]
LIMIT_BYTES = 128 << 20
# Address space, which is mostly thread stacks and the allocator's reserves. The threads must not vary by machine.
CAPPED = "export RAYON_NUM_THREADS=2; ulimit -v 500000"
DEPTH = 200_000


def under(limits, project, *arguments):
    command = [BINARIES / "bridgegen", "-C", project, *VERSION, *arguments]
    return run("bash", "-c", f'{limits}; exec "$@"', "bash", *command, env=no_registry(), check=False)


def export_with(resources):
    provider = f'{{"resource_schemas":{{{resources}}}}}'
    return f'{{"format_version":"1.0","provider_schemas":{{"example.com/acme/acme":{provider}}}}}'


def nested(opening, core, closing):
    return opening * DEPTH + core + closing * DEPTH


def contents(project):
    files = (path for path in project.rglob("*") if path.is_file())
    return {path.relative_to(project): path.read_bytes() for path in files}


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    folder.mkdir()
    for file in ("bridgegen.toml", "export.json"):
        shutil.copy(ROOT / "examples/offline" / file, folder)
    bridgegen(folder, "tfgen")
    return folder


@pytest.mark.parametrize("file", ["export.json", "bridgegen.toml", "bridgegen.lock", "docs/resources/vpc_network.md"])
def test_a_file_that_is_too_large_is_refused(project, file):
    (project / "docs/resources").mkdir(parents=True)
    with open(project / file, "wb") as sparse:
        sparse.truncate(LIMIT_BYTES + 1)
    done = under(CAPPED, project, "tfgen", "--docs", "docs")
    assert done.returncode == 1 and f"{file}: larger than the limit of 128 MiB" in done.stderr


def test_endless_standard_input_is_refused(project):
    done = under(f"{CAPPED}; exec </dev/zero", project, "tfgen", "--schema", "-")
    assert done.returncode == 1 and "standard input: larger than the limit" in done.stderr


BEYOND = {
    "blocks": (
        "export.json",
        export_with('"acme_a":' + nested('{"block":{"block_types":{"a":', "{}", "}}}")),
        "deeper than the limit",
    ),
    "types": (
        "export.json",
        export_with('"acme_a":{"block":{"attributes":{"a":{"type":' + nested('["list",', '"bool"', "]") + "}}}}"),
        "deeper than the limit",
    ),
    "name": ("export.json", export_with(f'"acme_{"a" * DEPTH}":{{"block":{{}}}}'), "255 bytes"),
    "config": ("bridgegen.toml", "keywords = " + nested("[", "", "]"), "recurs"),
    "config keys": ("bridgegen.toml", "[resources.a" + ".fields.a" * DEPTH + "]", "recurs"),
    "lock": ("bridgegen.lock", "format = 1\nname = " + nested("{a = ", "1", "}"), "recurs"),
}


@pytest.mark.parametrize("case", BEYOND)
def test_nesting_and_names_beyond_the_limits_are_refused(project, case):
    file, text, cause = BEYOND[case]
    (project / file).write_text(text)
    before = contents(project)
    done = under(CAPPED, project, "tfgen")
    assert done.returncode == 1 and cause in done.stderr and len(done.stderr) < 2000, done.stderr[:2000]
    assert contents(project) == before


def test_a_schema_nested_beyond_the_limit_is_refused(project):
    [schema] = project.glob("provider/cmd/*/schema.json")
    variable = nested('{"type":"array","items":', "{}", "}")
    schema.write_text(f'{{"name":"yandex","config":{{"variables":{{"a":{variable}}}}}}}')
    done = under(CAPPED, project, "build-sdks")
    assert done.returncode == 1 and "schema.json" in done.stderr and "recursion limit" in done.stderr


def test_the_deepest_export_that_is_accepted_gives_four_sdks(tmp_path):
    block = {}
    for level in range(39):
        block = {"block_types": {f"level{level}": {"nesting_mode": "list", "block": block}}}
    (tmp_path / "export.json").write_text(export_with(f'"acme_deep":{json.dumps({"block": block})}'))
    for command in (["tfgen", "--schema", "export.json"], ["build-sdks"]):
        done = under(CAPPED, tmp_path, *command)
        assert done.returncode == 0, done.stderr
    assert max(len(str(path)) for path in contents(tmp_path)) <= 150


@pytest.mark.parametrize("command", ["tfgen", "build-sdks", "docs", "examples", "package"])
def test_a_full_disk_leaves_the_earlier_output_whole(project, command):
    bridgegen(project, *VERSION, command)
    export = project / "export.json"
    export.write_text(export.read_text().replace("yandex_vpc_network", "yandex_vpc_net"))
    if command != "tfgen":
        bridgegen(project, "tfgen")
    before = contents(project)
    # A write beyond a file's first 100 bytes then fails, as it would with no room left.
    done = under("trap '' XFSZ; prlimit --pid $$ --fsize=100", project, command)
    assert done.returncode == 1 and "File too large" in done.stderr
    assert contents(project) == before


def test_the_next_run_mends_what_a_killed_one_left(tmp_path):
    clean, killed = tmp_path / "clean", tmp_path / "killed"
    clean.mkdir()
    for resources in (10, 100):
        bridgegen(clean, "tfgen", "--schema", "-", input=json.dumps(awkward_export.export(resources)))
        if resources == 100:
            shutil.copytree(clean, killed)
        bridgegen(clean, *VERSION, "build-sdks")

    first_new = min({path.name for path in clean.glob("sdk/nodejs/*.js")} - set(os.listdir(killed / "sdk/nodejs")))
    # Once while files are staged, and once when they are being moved into place.
    for sign in (".bridgegen-staging-*/Files/sdk/*/*", f"sdk/nodejs/{first_new}"):
        with subprocess.Popen([BINARIES / "bridgegen", "-C", killed, *VERSION, "--quiet", "build-sdks"]) as process:
            while process.poll() is None and not any(killed.glob(sign)):
                pass
            process.kill()
        assert sign.startswith("sdk/") or process.returncode == -signal.SIGKILL
    bridgegen(killed, *VERSION, "build-sdks")
    assert contents(killed) == contents(clean)
