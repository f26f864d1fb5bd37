"""Whole jobs, from the first command to the last. These have no peer."""

import json
import os
import shutil
import tarfile
import time
from pathlib import Path

from generator import fresh
from harness import provider_binary, pulumi_env, run, tool
from measure import Cost, row
from migrate.migrations import Migration, requirements
from release import servers
from release.projects import Repository, python_packing_env
from release.test_first_release import CREDENTIALS, editor, readme_commands
from upstream_registry import HOST, Registry, stub_executable

OTHER_PLATFORMS = ["linux_arm64", "darwin_amd64", "darwin_arm64", "windows_amd64"]
# Notes each of Pulumi's commands, and the peak of the program that started it.
STOPWATCH = """#!/bin/sh
awk '/VmHWM/ {{ print "bridgegen 0", $2 }}' /proc/$PPID/status >>'{log}'
exec /usr/bin/time --quiet --append --output '{log}' --format "$1 %e %M" '{pulumi}' "$@"
"""


def migrated(work: Path, instances: int) -> tuple[Cost, Cost]:
    """What all but the previews cost, and what they cost. One applied pet is copied to make the state."""
    pets = 'resource "random_pet" "pet" {{\n  count = {}\n  keepers = {{ number = count.index }}\n}}\n'
    migration = Migration(fresh(work)).write({"main.tf": requirements("random") + pets.format(1)}).apply()
    state = migration.state()
    [pet] = state["resources"][0]["instances"]
    attributes = ({"id": f"pet-{i}", "keepers": {"number": str(i)}} for i in range(instances))
    copies = [pet | {"index_key": i, "attributes": pet["attributes"] | own} for i, own in enumerate(attributes)]
    state["resources"][0]["instances"] = copies
    migration.write(
        {"main.tf": requirements("random") + pets.format(instances), "terraform.tfstate": json.dumps(state)}
    )

    log, stopwatch = migration.root / "commands", fresh(work) / "pulumi"
    stopwatch.write_text(STOPWATCH.format(log=log, pulumi=tool("pulumi") / "bin/pulumi"))
    stopwatch.chmod(0o755)
    migration.env["PATH"] = f"{stopwatch.parent}{os.pathsep}{migration.env['PATH']}"
    started = time.perf_counter()
    assert migration.migrate("typescript")["instances"] == instances
    total = time.perf_counter() - started
    commands = [(name, float(seconds), int(peak) / 1024) for name, seconds, peak in map(str.split, log.open())]
    [(_, seconds, megabytes)] = [command for command in commands if command[0] == "preview"]
    return Cost(total - seconds, 0, max(it[2] for it in commands if it[0] != "preview")), Cost(seconds, 0, megabytes)


def migration(work: Path) -> None:
    (small, preview), (large, _) = migrated(work, 1_000), migrated(work, 10_000)
    row(
        "The preview of 1,000 instances, against their whole migration",
        "s",
        preview.seconds,
        small.seconds + preview.seconds,
    )
    row("Migrating 1,000 instances, against 10,000, without the preview", "s", small.seconds, large.seconds)
    row("... peak memory", "MB", small.megabytes, large.megabytes)


def first_release(work: Path) -> None:
    """The README's commands for Vault, with the archive of `make dist` that BRIDGEGEN_ARCHIVE names."""
    with tarfile.open(os.environ["BRIDGEGEN_ARCHIVE"]) as archive:
        archive.extractall(work / "archive", filter="tar")
    [program] = work.glob("archive/*/bridgegen")
    # Only this machine's build can be had. The others get its bytes behind their own header, so that they pack alike.
    binaries = {HOST: Path(shutil.copy(provider_binary("vault"), work / HOST))}
    for platform in OTHER_PLATFORMS:
        binaries[platform] = work / platform
        binaries[platform].write_bytes(stub_executable(platform) + binaries[HOST].read_bytes())
    with (
        servers.nginx(fresh(work)) as webdav,
        servers.verdaccio(fresh(work)) as (npm, token),
        servers.pypiserver(fresh(work)) as pypi,
        Registry(work / "registry", name="vault") as upstream,
    ):
        upstream.publish("5.9.0", binaries)
        maintainer = Repository(fresh(work))
        maintainer.env |= {**CREDENTIALS, "NPM_TOKEN": token, **pulumi_env(work / "pulumi")}
        maintainer.env |= python_packing_env(f"{program.parent}{os.pathsep}{os.environ['PATH']}")
        maintainer.env |= upstream.as_mirror_of("registry.opentofu.org/hashicorp/vault")
        maintainer.env |= {"EDITOR": editor(work, f"{webdav}/plugins", npm, pypi), "BRIDGEGEN_RUNTIMES": ""}
        started = time.perf_counter()
        done = run(
            "sh", "-e", "-c", readme_commands().replace("random", "vault"), cwd=maintainer.root, env=maintainer.env
        )
        assert "Every check passed for vault 1.0.0" in done.stdout
        print(f"| From an empty folder to a verified release of Vault | {time.perf_counter() - started:.3g} s | | |")
