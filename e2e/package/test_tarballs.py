"""`package` and `install`, with the real Pulumi CLI as the judge of a tarball."""

import json
import os
import shutil

import pytest
from harness import BINARIES, bridgegen, no_registry, provider_binary, pulumi_env, run
from package.projects import PLATFORMS, RUNTIME_MARK, contents, generated, package, refusal, snapshot, stub_runtimes
from upstream_registry import HOST, stub_executable


@pytest.fixture
def project(tmp_path):
    return generated(tmp_path / "мой проект")


@pytest.fixture
def env(tmp_path):
    return stub_runtimes(tmp_path / "runtimes")


def stub(path, target=HOST):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(stub_executable(target))
    return path


def test_pulumi_installs_a_bundled_tarball_and_reads_its_schema(project, tmp_path):
    report = package(project, "--provider-binary", provider_binary("random"), "--set-version", "1.2.3")
    [tarball] = report["tarballs"]
    assert tarball["path"] == f"dist/pulumi-resource-random-v1.2.3-{HOST.replace('_', '-')}.tar.gz"
    assert "linked against this machine's libc" in report["warnings"][0]
    run("sha256sum", "--check", project / report["checksums"], cwd=project / "dist")

    pulumi = pulumi_env(tmp_path / "pulumi")
    run("pulumi", "plugin", "install", "resource", "random", "1.2.3", "--file", project / tarball["path"], env=pulumi)
    bundled = tmp_path / "pulumi/plugins/resource-random-v1.2.3/upstream" / provider_binary("random").name
    assert os.access(bundled, os.X_OK) and bundled.read_bytes() == provider_binary("random").read_bytes()
    plugin = bundled.parent.parent / "pulumi-resource-random"
    schema = json.loads(run("pulumi", "package", "get-schema", plugin, env=pulumi, cwd=tmp_path).stdout)
    assert (schema["version"], len(schema["resources"])) == ("1.2.3", 1)


def test_the_bytes_depend_on_no_folder_time_permission_or_core_count(project, env, tmp_path):
    binary = stub(tmp_path / "fork/provider")
    binary.write_bytes(binary.read_bytes() + bytes(range(251)) * 12_000)
    (tmp_path / "fork/LICENSE").write_text("The licence.")
    [first] = package(project, "--provider-binary", binary, env=env)["tarballs"]
    written = (project / first["path"]).stat().st_mtime_ns
    os.utime(binary, (1, 1))
    binary.chmod(0o700)
    for folder in (project, generated(tmp_path / "elsewhere")):
        assert package(folder, "--provider-binary", binary, env={**env, "RAYON_NUM_THREADS": 1})["tarballs"] == [first]
    assert (project / first["path"]).stat().st_mtime_ns == written
    files = contents(project / first["path"])
    top = ["pulumi-resource-random", "schema.json", "mapping.json"]
    assert list(files) == [*top, "upstream/terraform-provider-random", "upstream/LICENSE"]
    assert [json.loads(files[name])["version"] for name in top[1:]] == ["1.2.3", "1.2.3"]


def test_with_no_upstream_known_the_tarball_is_thin_and_both_ways_to_bundle_are_named(project, env):
    report = package(project, env=env)
    [warning] = report["warnings"]
    assert report["tarballs"][0]["kind"] == "thin" and "--provider-binary" in warning and "[upstream]" in warning


def test_the_url_that_pulumi_will_ask_for_is_printed(tmp_path, env):
    project = generated(tmp_path / "project", 'plugin_download_url = "https://get.example/${VERSION}/"\n')
    done = bridgegen(project, "package", "--os", "windows", "--arch", "arm64", "--set-version", "1.0.0+a", env=env)
    assert "https://get.example/1.0.0%2Ba/pulumi-resource-random-v1.0.0%2Ba-windows-arm64.tar.gz" in done.stdout
    (project / "bridgegen.toml").write_text('plugin_download_url = "https://github.com/acme/cloud/releases/"\n')
    assert "github://api.github.com/acme/cloud" in refusal(project, "package", env=env)


@pytest.mark.parametrize("flag", ["--provider-binary", "--runtime", "--binary"])
def test_a_wrong_binary_never_gets_a_right_name(project, env, flag):
    arguments = ("package", "--os", "darwin", "--arch", "arm64", flag)
    said = refusal(project, *arguments, provider_binary("random"), env=env)
    assert f"is for {HOST.replace('_', '-')}, not darwin-arm64" in said
    assert "not an executable" in refusal(project, *arguments, "export.json", env=env)
    assert "missing: cannot read" in refusal(project, *arguments, "missing", env=env)
    assert not (project / "dist").exists()


def test_a_missing_or_mismatched_runtime_names_the_command_to_run(project, tmp_path):
    arguments, command = ("package", "--os", "darwin", "--arch", "arm64"), "bridgegen runtime --os darwin --arch arm64"
    assert command in refusal(project, *arguments)
    runtime = stub(tmp_path / "runtime", "darwin_arm64")
    assert "not bridgegen's plugin runtime" in refusal(project, *arguments, "--runtime", runtime)
    runtime.write_bytes(runtime.read_bytes() + RUNTIME_MARK.replace(b"2", b"99"))
    message = refusal(project, *arguments, "--runtime", runtime)
    assert "does not read mapping format 2" in message and command in message


def test_runtimes_are_found_beside_the_program_even_through_a_link(project, tmp_path):
    (tmp_path / "archive").mkdir()
    stub_runtimes(tmp_path / "archive/runtimes")
    (tmp_path / "link").symlink_to(shutil.copy(BINARIES / "bridgegen", tmp_path / "archive"))
    run(tmp_path / "link", "-C", project, "package", "--all", "--thin", env=no_registry())
    assert len(list(project.glob("dist/*.tar.gz"))) == len(PLATFORMS)


def test_a_plugin_built_elsewhere_is_wrapped_for_each_platform_that_has_one(project, env):
    stub(project / "bin/linux-arm64/plugin", "linux_arm64")
    stub(project / "bin/windows-amd64/plugin.exe", "windows_amd64")
    report = package(project, "--all", "--binary", "bin/${OS}-${ARCH}/plugin", env=env)
    names = [list(contents(project / tarball["path"])) for tarball in report["tarballs"]]
    assert names == [["pulumi-resource-random"], ["pulumi-resource-random.exe"]] and len(report["skipped"]) == 4


def test_separate_runs_share_one_checksums_file_and_sweep_up_after_a_killed_one(project, env):
    package(project, "--os", "linux", "--arch", "arm64", env=env)
    (project / "dist/.partial-left").write_text("half")
    report = package(project, "--os", "darwin", "--arch", "arm64", env=env)
    assert run("sha256sum", "--check", project / report["checksums"], cwd=project / "dist").stdout.count("OK") == 2
    assert len(list((project / "dist").iterdir())) == 3


def test_a_full_disk_leaves_the_earlier_tarball_whole(project, env, tmp_path):
    package(project, env=env)
    before = snapshot(project)
    binary = stub(tmp_path / "provider")
    binary.write_bytes(binary.read_bytes() + os.urandom(200_000))
    limited = ["bash", "-c", 'trap "" XFSZ; ulimit -f 64; exec "$@"', "-", BINARIES / "bridgegen"]
    done = run(*limited, "-C", project, "package", "--provider-binary", binary, env=no_registry() | env, check=False)
    assert done.returncode == 1 and "too large" in done.stderr
    assert snapshot(project) == before


def test_build_and_install_give_pulumi_the_plugin_and_say_how_to_use_each_sdk(tmp_path):
    project, pulumi = tmp_path / "my provider", {**pulumi_env(tmp_path / "pulumi"), "PROVIDER_VERSION": "0.3.0"}
    project.mkdir()
    flag = ("--provider-binary", provider_binary("random"))
    report = json.loads(bridgegen(project, "build", "--json", *flag, env=pulumi).stdout)
    assert report["package"]["tarballs"][0]["kind"] == "bundled" and report["buildSdks"]["version"] == "0.3.0"
    bridgegen(project, "install", "--thin", env=pulumi)
    assert not list(tmp_path.glob("pulumi/plugins/*/upstream"))
    report = json.loads(bridgegen(project, "install", "--json", env=pulumi).stdout)
    assert report["warnings"] == [] and sorted(report["usage"]) == ["dotnet", "go", "nodejs", "python"]
    [listed] = json.loads(run("pulumi", "plugin", "ls", "--json", env=pulumi).stdout)
    assert (listed["name"], listed["version"]) == ("random", "0.3.0")
    assert snapshot(tmp_path / "pulumi/plugins/resource-random-v0.3.0") == contents(next(project.glob("dist/*.tar.gz")))

    program = tmp_path / "program"
    program.mkdir()
    (program / "go.mod").write_text("module program\n")
    run("sh", "-c", report["usage"]["go"][0], cwd=program)
    assert f'=> "{project}/sdk"' in (program / "go.mod").read_text()
    later = bridgegen(project, "install", *flag, env={**pulumi, "PROVIDER_VERSION": "0.4.0"})
    assert "run `bridgegen build-sdks`" in later.stderr
