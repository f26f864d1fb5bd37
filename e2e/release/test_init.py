import hashlib
import os
import re
import shutil
import tarfile
import tomllib

import pytest
import yaml
from harness import BINARIES, ROOT, run, tool
from release.projects import Repository, export

PULUMI = """#!/bin/sh
echo "$(basename "$(dirname "$PWD")") $*" >>"$LOG"
[ "$*" != "$FAILING" ]
"""
NAMES = [("nodejs", "package_name"), ("python", "package_name"), ("dotnet", "package_id")]


@pytest.fixture
def new(tmp_path):
    """An empty folder, whose user has a mirror with two versions of acme/cloud."""
    new = Repository(tmp_path)
    for version in ("1.9.0", "1.10.0"):
        (new.home / f"mirror/example.test/acme/cloud/{version}/linux_amd64").mkdir(parents=True)
    return new


def config(new):
    return tomllib.loads((new.root / "bridgegen.toml").read_text())


def test_the_config_follows_from_the_source_and_the_remote(new):
    new.git("init", "--quiet")
    new.git("remote", "add", "origin", "https://user:hunter2@github.com/Acme/pulumi-cloud.git")
    assert new.json("init", "example.test/acme/cloud")["warnings"] == []
    assert config(new)["upstream"] == {"source": "example.test/acme/cloud", "version": "1.10.0"}
    assert config(new)["plugin_download_url"] == "github://api.github.com/Acme/pulumi-cloud"
    names = [config(new)[table][key] for table, key in NAMES]
    assert names == ["@acme/pulumi-cloud", "acme_pulumi_cloud", "Acme.Pulumi.Cloud"]
    assert "hunter2" not in (new.root / "bridgegen.toml").read_text() + (new.root / "README.md").read_text()


def test_an_unknown_version_does_not_stop_it(new):
    [warning] = new.json("init", "example.test/acme/other", "--repository", "git.test/acme/other")["warnings"]
    assert "cannot find the newest version" in warning
    assert config(new)["upstream"] == {"source": "example.test/acme/other"}
    assert "plugin_download_url" not in config(new)


def test_what_is_left_to_do_is_listed_and_bridgegens_own_source_is_recorded(new, tmp_path):
    left = "\n".join(new.json("init", "example.test/acme/cloud")["leftToDo"])
    assert all(word in left for word in ("`repository`", "`plugin_download_url`", "[docs]", "BRIDGEGEN_SOURCE"))

    (installed := tmp_path / "cargo/bin").mkdir(parents=True)
    record = '[v1]\n"bridgegen 0.1.0 (git+https://git.test/bridgegen.git#0a1b2c)" = ["bridgegen"]\n'
    (installed.parent / ".crates.toml").write_text(record)
    (second := tmp_path / "second").mkdir()
    run(shutil.copy(BINARIES / "bridgegen", installed), "init", "example.test/acme/cloud", cwd=second, env=new.env)
    assert ':-"https://git.test/bridgegen.git#0a1b2c"' in (second / ".ci/install-bridgegen.sh").read_text()


@pytest.mark.parametrize("host", ["registry.terraform.io", "registry.opentofu.org", None])
def test_a_source_with_no_host_comes_from_a_mirror_under_either_and_else_from_opentofu(new, host):
    if host:
        (new.home / f"mirror/{host}/acme/cloud/1.0.0/linux_amd64").mkdir(parents=True)
    assert new.json("init", "acme/cloud")["source"] == f"{host or 'registry.opentofu.org'}/acme/cloud"


def test_a_lock_keeps_the_host_that_it_recorded(new):
    (new.root / "export.json").write_text(export("acme_widget"))
    (new.root / "bridgegen.toml").write_text(
        '[upstream]\nsource = "acme/acme"\nversion = "2.0.0"\nschema = "export.json"'
    )
    (new.root / "bridgegen.lock").write_text(
        'format = 1\n[upstream]\nsource = "registry.terraform.io/acme/acme"\nversion = "1.0.0"'
    )
    new.run("tfgen")
    assert 'source = "registry.terraform.io/acme/acme"\nversion = "2.0.0"' in (new.root / "bridgegen.lock").read_text()


def test_nothing_is_overwritten(new):
    (new.root / "README.md").write_text("Mine")
    first = new.json("init", "example.test/acme/cloud")
    assert first["kept"] == ["README.md"] and (new.root / "README.md").read_text() == "Mine"
    (new.root / "Makefile").unlink()
    assert new.json("init", "example.test/acme/other")["written"] == ["Makefile"]
    assert config(new)["name"] == "cloud"


@pytest.mark.parametrize("arguments", [["cloud"], ["example.test/acme/cloud", "--repository", "acme/cloud"]])
def test_bad_arguments_write_nothing(new, arguments):
    assert "help: write" in new.refusal("init", *arguments)
    assert list(new.root.iterdir()) == []


def test_the_pipelines_pass_their_checkers(new):
    new.git("init", "--quiet")
    new.run("init", "example.test/acme/cloud", "--repository", "github.com/acme/pulumi-cloud")
    checkers = tool("actionlint") / "env/bin"
    done = run(checkers / "actionlint", "-verbose", "-shellcheck", checkers / "shellcheck", cwd=new.root)
    assert "Found 0 errors in 3 files" in done.stderr
    run(checkers / "shellcheck", ".ci/install-bridgegen.sh", cwd=new.root)
    for schema, path in [("gitlab-ci", ".gitlab-ci.yml"), ("github-actions", ".github/actions/*/action.yml")]:
        run(tool("pypi") / "bin/check-jsonschema", "--builtin-schema", f"vendor.{schema}", *new.root.glob(path))
    jobs = yaml.safe_load((new.root / ".gitlab-ci.yml").read_text()).values()
    lines = [line for job in jobs if isinstance(job, dict) for line in job.get("script", [])]
    run(checkers / "shellcheck", "--shell=sh", "--severity=warning", "-", input="\n".join(lines))


def test_every_command_that_the_files_name_exists(new):
    written = new.json("init", "example.test/acme/cloud")["written"]
    text = "".join((new.root / path).read_text() for path in written)
    commands = re.findall(r'(?:`|run: |- |then |  |PATH" |bin/)bridgegen"? (\w[^`>;|\n]*)', text)
    commands += re.findall(r"\$\(BRIDGEGEN\) ([^$\n]*)", text)
    assert {"diff", "upgrade", "runtime", "package", "tag"} <= {command.split()[0] for command in commands}
    for command in set(commands):
        new.run(*command.split(), "--help")


def test_the_install_script_unpacks_a_checked_archive(new):
    new.run("init", "example.test/acme/cloud")
    dist = new.home / "bridgegen-1.0.0"
    (dist / "runtimes").mkdir(parents=True)
    (dist / "bridgegen").write_text("#!/bin/sh\necho installed\n")
    (dist / "bridgegen").chmod(0o755)
    archive = new.home / "bridgegen.tar.gz"
    with tarfile.open(archive, "w:gz") as tar:
        tar.add(dist, dist.name)

    def install(source, sha256=""):
        env = {"BRIDGEGEN_SOURCE": source, "BRIDGEGEN_SHA256": sha256}
        return run("sh", ".ci/install-bridgegen.sh", "--runtimes", cwd=new.root, env=env, check=False)

    assert "Set BRIDGEGEN_SOURCE" in install("").stderr
    assert install(archive.as_uri(), "0" * 64).returncode == 1
    assert not (new.root / ".cache/bridgegen/bin/bridgegen").exists()
    sha256 = hashlib.sha256(archive.read_bytes()).hexdigest()
    assert install(archive.as_uri(), sha256).stdout == "installed\n"
    archive.unlink()
    assert install(archive.as_uri(), sha256).returncode == 0


@pytest.mark.parametrize("failing", ["", "preview --expect-no-changes"])
def test_make_test_always_destroys(new, failing):
    """Pulumi's language hosts are not among the test tools, so a script records the calls."""
    new.run("init", "example.test/acme/cloud")
    (new.home / "pulumi").write_text(PULUMI)
    (new.home / "pulumi").chmod(0o755)
    env = {"PATH": f"{new.home}{os.pathsep}{os.environ['PATH']}", "LOG": new.home / "log", "FAILING": failing}
    make = ["make", "--keep-going", "test", "BRIDGEGEN=true"]
    assert "there is no example" in run(*make, cwd=new.root, env=env, check=False).stderr
    for name in ("disk", "network"):
        (new.root / f"examples/{name}/python").mkdir(parents=True)
        (new.root / f"examples/{name}/python/Pulumi.yaml").touch()
    assert (run(*make, cwd=new.root, env=env, check=False).returncode == 0) == (not failing)
    steps = ["install", "stack select --create test", "preview", "up --yes --skip-preview"]
    steps += ["preview --expect-no-changes", "destroy --yes --skip-preview"]
    calls = (new.home / "log").read_text().splitlines()
    assert calls == [f"{name} {step}" for name in ("disk", "network") for step in steps]


def test_make_test_names_the_placeholders_before_it_creates_anything(new):
    new.run("init", "example.test/acme/cloud")
    (new.home / "pulumi").write_text(PULUMI)
    (new.home / "pulumi").chmod(0o755)
    log, example = new.home / "log", new.root / "examples/disk/python"
    env = {"PATH": f"{new.home}{os.pathsep}{os.environ['PATH']}", "LOG": log, "FAILING": ""}
    example.mkdir(parents=True)
    settings = "".join(f"  {key}:\n    default: example # a placeholder\n" for key in ("zone", "zoneId"))
    (example / "Pulumi.yaml").write_text(f"name: disk\nconfig:\n{settings}  size:\n    default: 5\n")
    (example / "Pulumi.test.yaml").write_text("config:\n  disk:zoneId: z1\n")
    make = ["make", "--keep-going", "--silent", "test", "BRIDGEGEN=true"]

    stopped = run(*make, cwd=new.root, env=env, check=False)
    assert stopped.returncode != 0 and not log.exists()
    assert stopped.stdout.splitlines()[:-1] == ["examples/disk/python: zone is a placeholder"]
    assert "zone is a placeholder" in run(*make, "KEEP_PLACEHOLDERS=yes", cwd=new.root, env=env).stdout
    (example / "Pulumi.test.yaml").write_text("config:\n  disk:zoneId: z1\n  zone: a\n")
    assert "placeholder" not in run(*make, cwd=new.root, env=env).stdout
    assert log.read_text().count("disk up") == 2


def test_bridgegens_own_workflow_passes_its_checker():
    checkers = tool("actionlint") / "env/bin"
    run(
        checkers / "actionlint", "-shellcheck", checkers / "shellcheck", *ROOT.glob(".github/workflows/*.yml"), cwd=ROOT
    )
