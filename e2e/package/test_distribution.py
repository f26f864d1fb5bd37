"""bridgegen as its users get it: by `cargo install`, and as an archive with a runtime for each platform."""

import json
import os
import tarfile
from pathlib import Path

import pytest
from harness import ROOT, TARGET, no_registry, run, tool
from package.plugin_calls import serving, unpacked
from package.projects import PLATFORMS, export, upstream
from pulumi.runtime.proto import provider_pb2
from upstream_registry import Registry

pytestmark = pytest.mark.slow
HOUR = 3600


def cargo_install(folder, *source):
    """Installs what is committed. The checkout's target folder spares compiling the dependencies again."""
    options = ("--debug", "--locked", "--root", folder, "--target-dir", TARGET)
    run("cargo", "install", *options, *source, cwd=folder, timeout=HOUR)
    return folder / "bin/bridgegen"


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    return cargo_install(tmp_path_factory.mktemp("git"), "--git", ROOT.as_uri(), "bridgegen")


def test_an_installed_bridgegen_does_the_main_job_outside_the_checkout(from_git, tmp_path):
    assert_does_the_main_job(from_git, tmp_path)


def assert_does_the_main_job(program, tmp_path):
    tmp_path.mkdir(exist_ok=True)
    (tmp_path / "export.json").write_text(export())
    for command in (["tfgen", "--schema", "export.json"], ["build-sdks"], ["package"]):
        run(program, *command, cwd=tmp_path, env=no_registry())
    assert all(any((tmp_path / "sdk" / language).iterdir()) for language in ("nodejs", "python", "go", "dotnet"))
    with serving(unpacked(next(tmp_path.glob("dist/*.tar.gz")), tmp_path / "plugin")) as provider:
        assert "random:index/pet:Pet" in provider.GetSchema(provider_pb2.GetSchemaRequest()).schema


def test_the_release_archive_packages_six_platforms_and_arm64_runs(from_git, tmp_path):
    cross = tool("cross")
    toolchain = {
        "PATH": os.pathsep.join([str(cross / "env/bin"), str(cross / "bin"), os.environ["PATH"]]),
        # Stands in for `rustup target add`.
        "RUSTC_BOOTSTRAP": 1,
        "CARGO_UNSTABLE_BUILD_STD": "std,panic_unwind",
        # Kept between runs, since the dependencies take minutes for each platform.
        "BRIDGEGEN_CACHE_DIR": cross.with_name("cross-cache"),
    }
    env = {**toolchain, "BRIDGEGEN": from_git, "DIST_FOLDER": tmp_path}
    archive = Path(run("make", "--silent", "dist", cwd=ROOT, env=env, timeout=3 * HOUR).stdout.strip())
    with tarfile.open(archive) as reader:
        reader.extractall(tmp_path / "unpacked", filter="tar")
    [program] = tmp_path.glob("unpacked/*/bridgegen")
    sizes = [runtime.stat().st_size for runtime in program.parent.glob("runtimes/*")]
    assert len(sizes) == len(PLATFORMS) and max(sizes) < 8_000_000
    assert_does_the_main_job(program, tmp_path / "main")

    with Registry(tmp_path / "registry") as registry:
        registry.publish("1.0.0", dict.fromkeys(PLATFORMS))
        (tmp_path / "export.json").write_text(export(registry.source))
        (tmp_path / "bridgegen.toml").write_text(upstream(registry.source, "1.0.0"))
        run(program, "tfgen", "--schema", "export.json", cwd=tmp_path, env=registry.env)
        report = json.loads(run(program, "package", "--all", "--json", cwd=tmp_path, env=registry.env).stdout)
    tarballs = {tarball["platform"]: tmp_path / tarball["path"] for tarball in report["tarballs"]}
    assert len(tarballs) == len(PLATFORMS) and report["warnings"] == []

    tool("qemu")
    with serving("qemu-aarch64", unpacked(tarballs["linux-arm64"], tmp_path / "arm64")) as provider:
        assert "random:index/pet:Pet" in provider.GetSchema(provider_pb2.GetSchemaRequest()).schema
