import copy
import json
import shutil

import pytest
from package.projects import contents
from plugin.cloud import wait_until
from release.projects import Acme, export

# Nothing here downloads a plugin.
URL = "https://127.0.0.1/plugins"


@pytest.fixture
def acme(tmp_path):
    return Acme(tmp_path, URL, languages="nodejs,go")


@pytest.fixture
def origin(acme):
    return acme.add_remote()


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


def test_an_interrupted_push_is_finished_by_the_same_command(acme, origin):
    commit = acme.json("tag", "v1.0.0")["commit"]
    for _ in range(2):
        assert acme.json("tag", "v1.0.0", "--push")["commit"] == commit
    assert acme.git("--git-dir", origin, "rev-parse", "sdk/v1.0.0^{commit}") == commit


def test_a_run_killed_before_its_commit_is_completed(acme):
    hook = acme.root / ".git/hooks/pre-commit"
    hook.write_text('#!/bin/sh\nrm "$0"\nkill -KILL $(cut -d" " -f4 /proc/$PPID/stat)\nexit 1\n')
    hook.chmod(0o755)
    assert acme.run("tag", "v1.0.0", check=False).returncode == -9
    wait_until(lambda: not (acme.root / ".git/index.lock").exists(), "git has ended")
    assert acme.git("status", "--porcelain") != ""
    acme.tagged("1.0.0")
    assert acme.git("status", "--porcelain") == ""


def test_breaking_changes_need_a_version_that_announces_them(acme):
    acme.tagged("1.0.0")
    (acme.root / "export.json").write_text(export("acme_gadget"))
    acme.regenerate()
    for version in ("v1.0.1", "v1.1.0-rc.1"):
        output = acme.refusal("tag", version)
        assert "Widget: resource removed" in output and "release them as v2.0.0" in output
    assert "next_version" in acme.refusal("diff", "--check")
    acme.edit("bridgegen.toml", "[publish]", '[publish]\nnext_version = "2.0.0"')
    acme.run("diff", "--check")
    acme.commit()
    # A pre-release does not hide them from the release after it.
    acme.run("tag", "v1.1.0-rc.1", "--allow-breaking")
    assert "does not announce" in acme.refusal("tag", "v1.1.0")
    acme.tagged("2.0.0")


def test_a_stale_site_is_refused_and_a_fresh_one_follows_the_major_version(acme):
    acme.run("docs")
    (acme.root / "export.json").write_text(export("acme_widget", "acme_gadget"))
    acme.regenerate()
    assert "the docs are stale" in acme.refusal("tag", "v2.0.0")
    acme.run("docs")
    acme.commit()
    acme.tagged("2.0.0").run("docs", "--check")


def test_the_tag_has_what_the_pulumi_registry_needs(tmp_path):
    acme = Acme(tmp_path, URL + "/${NAME}/${VERSION}", languages="nodejs,python,go,dotnet").tagged("2.1.0")
    schema = json.loads(acme.git("show", "v2.1.0:provider/cmd/pulumi-resource-acme/schema.json"))
    assert schema["pluginDownloadURL"] == f"{URL}/acme/2.1.0" and schema["attribution"]
    assert schema["language"]["go"]["importBasePath"] == "example.test/acme/pulumi-acme/sdk/v2/go/acme"
    assert "layout: package" in acme.git("show", "v2.1.0:docs/_index.md")
    holders = acme.git("grep", "--files-with-matches", "--fixed-strings", "-e", "${VERSION}", "-e", "${NAME}", "v2.1.0")
    assert [path for path in holders.split() if ":sdk/" in path or ":provider/" in path] == []
    for command in ("tfgen", "build-sdks"):
        acme.run(command, "--check")
    [tarball] = acme.json("package", "--set-version", "2.2.0")["tarballs"]
    assert json.loads(contents(acme.root / tarball["path"])["schema.json"])["pluginDownloadURL"] == f"{URL}/acme/2.2.0"


@pytest.mark.parametrize(
    ("language", "host", "key"), [("nodejs", "npmjs", "package_name"), ("dotnet", "nuget", "package_id")]
)
def test_a_name_that_pulumi_has_reserved_is_refused(tmp_path, language, host, key):
    """`tag` asks no registry anything."""
    acme = Acme(tmp_path, URL, f'[publish.{language}]\nregistry = "https://never.{host}.org/"', languages=language)
    acme.edit("bridgegen.toml", "package_name =", "# package_name =")
    acme.regenerate()
    assert f"set `{key}` under [{language}]" in acme.refusal("tag", "v1.0.0")
    assert acme.git("tag") == ""


def test_a_pipeline_that_cannot_install_bridgegen_stops_a_push(acme, origin):
    acme.run("init", "example.test/acme/acme")
    acme.regenerate()
    assert "cannot install bridgegen" in acme.refusal("tag", "v1.0.0", "--push")
    acme.edit(".ci/install-bridgegen.sh", 'SOURCE:-""', 'SOURCE:-"https://git.test/bridgegen.git#v1"')
    acme.commit()
    acme.run("tag", "v1.0.0", "--push")


def test_the_readme_follows_the_names_and_keeps_what_was_added(acme):
    acme.run("init", "example.test/acme/acme")
    acme.edit("README.md", "## Maintain", "My own words.\n\n## Maintain")
    acme.edit("bridgegen.toml", "@acme/pulumi-acme", "@acme/other")
    acme.regenerate()
    readme = acme.tagged("2.0.0").git("show", "v2.0.0:README.md")
    assert all(text in readme for text in ("`npm install @acme/other`", "/sdk/v2/go/acme`", "My own words."))


def test_two_projects_in_one_repository_keep_their_own_versions(tmp_path):
    first = Acme(tmp_path, URL, subfolder="first", languages="nodejs").tagged("3.0.0")
    second = copy.copy(first)
    second.root = first.root.with_name("second")
    shutil.copytree(first.root, second.root, ignore=shutil.ignore_patterns("sdk", "docs", "bridgegen.lock"))
    second.regenerate()
    assert second.run("version").stdout.startswith("0.0.1-alpha")
    assert second.json("tag", "v1.0.0")["tags"] == ["second/v1.0.0"]
    assert (second.run("version").stdout.strip(), first.run("version").stdout[:11]) == ("1.0.0", "3.1.0-alpha")
    assert first.json("tag", "v3.0.1")["tags"] == ["first/v3.0.1"]
    assert second.run("version").stdout.startswith("1.1.0-alpha")
