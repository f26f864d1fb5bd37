import json

import pytest
from harness import run
from release.projects import Acme, export

# Nothing here downloads a plugin.
URL = "https://127.0.0.1/plugins"


@pytest.fixture
def acme(tmp_path):
    return Acme(tmp_path, URL, languages="nodejs,go")


@pytest.fixture
def origin(acme, tmp_path):
    origin = tmp_path / "origin.git"
    run("git", "init", "--quiet", "--bare", origin, env=acme.env)
    acme.git("remote", "add", "origin", origin)
    acme.git("push", "--quiet", "--set-upstream", "origin", "main")
    return origin


def state(acme):
    return acme.git("show-ref", "--head"), acme.git("status", "--porcelain")


def add_failing_hook(path):
    path.parent.mkdir(exist_ok=True)
    path.write_text("#!/bin/sh\necho the hook says no\nexit 1\n")
    path.chmod(0o755)


@pytest.mark.parametrize(("version", "module"), [("1.2.0", "sdk"), ("2.0.0-rc.1", "sdk/v2")])
def test_the_tagged_commit_holds_sdks_of_that_version(acme, version, module):
    answer = acme.json("tag", f"v{version}")
    assert answer["tags"] == [f"sdk/v{version}", f"v{version}"] == acme.git("tag", "--points-at", "HEAD").split()
    assert answer["commit"] == acme.git("rev-parse", "HEAD")
    assert json.loads(acme.git("show", f"v{version}:sdk/nodejs/package.json"))["pulumi"]["version"] == version
    assert f"module example.test/acme/pulumi-acme/{module}\n" in acme.git("show", f"sdk/v{version}:sdk/go.mod")
    assert acme.git("status", "--porcelain") == ""
    assert acme.run("version").stdout.strip() == version
    assert not (acme.root / "sdk/python").exists()


def test_a_project_in_a_subfolder_gets_the_tag_that_go_looks_for(tmp_path):
    acme = Acme(tmp_path, URL, subfolder="providers/acme")
    assert acme.json("tag", "v1.0.0")["tags"] == ["providers/acme/sdk/v1.0.0", "v1.0.0"]


@pytest.mark.parametrize(
    ("name", "message"),
    [("v1.2", "not a semantic version"), ("v1.2.0+build", "build metadata"), ("v1.0.0", "already exists")],
)
def test_a_bad_version_is_refused(acme, name, message):
    before = state(acme.tagged("1.0.0"))
    assert message in acme.refusal("tag", name)
    assert state(acme) == before


@pytest.mark.parametrize("path", ["notes.txt", "bridgegen.toml", "sdk/nodejs/index.js"])
def test_any_uncommitted_change_is_refused(acme, path):
    with (acme.root / path).open("a") as file:
        file.write("\n")
    before = state(acme)
    output = acme.refusal("tag", "v1.0.0")
    assert "uncommitted" in output and path in output
    assert state(acme) == before


def test_stale_generated_code_is_refused(acme):
    (acme.root / "export.json").write_text(export("acme_widget", "acme_gadget"))
    acme.commit()
    assert "the schema is stale" in acme.refusal("tag", "v1.0.0")
    acme.run("tfgen")
    acme.commit()
    assert "the SDKs are stale" in acme.refusal("tag", "v1.0.0")
    assert acme.git("tag") == ""
    acme.regenerate()
    acme.tagged()


def test_a_project_with_no_upstream_setting_takes_its_schema_as_it_is(acme):
    (acme.root / "bridgegen.toml").unlink()
    acme.run("tfgen", "--schema", "export.json")
    acme.run("build-sdks", "--language", acme.languages)
    acme.commit()
    done = acme.run("tag", "v1.0.0")
    assert "taken as it is" in done.stderr and "no `plugin_download_url`" in done.stderr
    assert "v1.0.0" in acme.git("tag").split()


def test_an_export_given_by_flag_can_be_tagged_with_upstream_out_of_reach(acme):
    (acme.root / "bridgegen.toml").unlink()
    acme.run("init", "example.test/acme/acme")
    acme.run("tfgen", "--schema", "export.json")
    acme.run("build-sdks", "--language", acme.languages)
    acme.commit()
    assert "upstream cannot be downloaded" in acme.run("tag", "v1.0.0").stderr
    acme.edit("bridgegen.toml", "[upstream]", f'plugin_download_url = "{URL}"\n[upstream]')
    acme.commit()
    assert "another `plugin_download_url`" in acme.refusal("tag", "v1.0.1")


def test_push_sends_the_commit_and_both_tags(acme, origin):
    acme.run("tag", "v1.0.0", "--push")
    for name in ("main", "v1.0.0", "sdk/v1.0.0"):
        assert acme.git("--git-dir", origin, "rev-parse", f"{name}^{{commit}}") == acme.git("rev-parse", "HEAD")
    acme.git("tag", "--delete", "v1.0.0", "sdk/v1.0.0")
    assert "already exists on origin" in acme.refusal("tag", "v1.0.0", "--push")


@pytest.mark.parametrize("hook", ["pre-commit", "pre-receive"])
def test_a_failure_changes_nothing_so_the_same_command_can_run_again(acme, origin, hook):
    path = (origin if hook == "pre-receive" else acme.root / ".git") / "hooks" / hook
    add_failing_hook(path)
    before = state(acme)
    assert "the hook says no" in acme.refusal("tag", "v2.0.0", "--push")
    assert state(acme) == before
    path.unlink()
    assert acme.json("tag", "v2.0.0", "--push")["pushed"]


def test_a_run_killed_between_the_two_tags_is_completed(acme):
    commit = acme.json("tag", "v1.0.0")["commit"]
    acme.git("tag", "--delete", "v1.0.0")
    assert acme.json("tag", "v1.0.0")["commit"] == commit
    assert acme.git("tag", "--points-at", "HEAD").split() == ["sdk/v1.0.0", "v1.0.0"]
