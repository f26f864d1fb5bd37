"""Versions from git, against pulumictl's recorded answers and the real git."""

import json
import os
import sys

import pytest
from harness import BINARIES, bridgegen, corpus, run
from package.projects import generated, package, refusal, stub_runtimes


def git(folder, *arguments):
    return run("git", "-c", "user.name=ci", "-c", "user.email=ci@example.com", *arguments, cwd=folder)


def commit(folder, tag=None):
    git(folder, "init", "--quiet")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--allow-empty", "--message", "work")
    if tag:
        git(folder, "tag", tag)


@pytest.mark.corpus
def test_every_recorded_answer_of_pulumictl():
    cases = json.loads(corpus("cases/versions.json").read_text())
    done = run(sys.executable, corpus("bin/check-versions"), BINARIES / "bridgegen")
    assert f"{len(cases)} of {len(cases)} cases agree" in done.stdout


def test_regenerating_keeps_the_version_and_an_edit_does_not(tmp_path):
    project = generated(tmp_path / "project", 'description = "One"\n')
    bridgegen(project, "build-sdks")
    commit(project, "v2.0.0-rc.1")
    env = {**stub_runtimes(tmp_path / "runtimes"), "PROVIDER_VERSION": ""}
    bridgegen(project, "build-sdks")
    assert "sdk/dotnet/pulumi-plugin.json" in git(project, "status", "--short").stdout
    assert json.loads((project / "sdk/dotnet/pulumi-plugin.json").read_text())["version"] == "2.0.0-rc.1"
    assert package(project, env=env)["version"] == "2.0.0-rc.1"
    (project / "bridgegen.toml").write_text('description = "Two"\n')
    assert bridgegen(project, "version", "--quiet").stdout == "2.0.0-rc.1+dirty\n"


def test_outside_git_there_is_a_development_version(tmp_path):
    done = bridgegen(tmp_path, "version")
    assert done.stdout == "0.0.1-alpha.0+dev\n" and "not in a git repository" in done.stderr
    assert bridgegen(tmp_path, "version", "--set-version", "v3.1.0").stdout == "3.1.0\n"
    assert "not a semantic version" in refusal(tmp_path, "version", "--set-version", "3.1")
    assert "not in a git repository" in refusal(tmp_path, "get", "version")


def test_a_shallow_clone_gets_a_warning_with_the_remedy(tmp_path):
    origin = tmp_path / "origin"
    origin.mkdir()
    commit(origin, "v1.0.0")
    commit(origin)
    for depth, version, warns in [(1, "0.0.1-alpha.", True), (2, "1.1.0-alpha.", False)]:
        git(tmp_path, "clone", "--quiet", f"--depth={depth}", origin.as_uri(), depth)
        done = bridgegen(tmp_path / str(depth), "version")
        assert done.stdout.startswith(version)
        assert ("git fetch --unshallow" in done.stderr) == warns


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder to another user")
def test_another_user_s_repository_is_an_error_until_it_is_trusted(tmp_path):
    project = tmp_path / "project"
    project.mkdir()
    commit(project, "v1.0.0")
    run("chown", "-R", "12345", project)
    env = {"GIT_CONFIG_GLOBAL": tmp_path / "gitconfig", "GIT_CONFIG_NOSYSTEM": "1"}
    assert f'safe.directory "{project}"' in refusal(project, "version", env=env)
    run("git", "config", "--global", "--add", "safe.directory", project, env=env)
    assert bridgegen(project, "version", env=env).stdout == "1.0.0\n"
