"""`upgrade`, from the real random 3.1.0 to 3.9.0."""

import json
import shutil

import pytest
from harness import bridgegen, provider_binary
from package.projects import export, generated, refusal, snapshot, upstream
from upstream_registry import HOST, Registry


@pytest.fixture(scope="module")
def registry(tmp_path_factory):
    with Registry(tmp_path_factory.mktemp("registry")) as registry:
        registry.env["PROVIDER_VERSION"] = "1.0.0"
        registry.publish("3.1.0", {HOST: provider_binary("random", old=True)})
        registry.publish("3.9.0", {HOST: provider_binary("random"), "darwin_arm64": None})
        registry.publish("4.0.0-beta.1", {HOST: None})
        yield registry


@pytest.fixture(scope="module")
def old_project(registry, tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    (folder / "bridgegen.toml").write_text("# Мой провайдер\n" + upstream(registry.source, "3.1.0"), newline="\r\n")
    bridgegen(folder, "tfgen", env=registry.env)
    bridgegen(folder, "build-sdks", "--language", "dotnet", env=registry.env)
    return folder


@pytest.fixture
def project(old_project, tmp_path):
    return shutil.copytree(old_project, tmp_path / "project")


def test_one_command_moves_to_the_latest_release_and_shows_the_diff(project, registry):
    config = (project / "bridgegen.toml").read_bytes()
    done = bridgegen(project, "upgrade", env=registry.env)
    assert "from 3.1.0 to 3.9.0" in done.stdout and "random:index/bytes:Bytes" in done.stdout
    assert (project / "bridgegen.toml").read_bytes() == config.replace(b'"3.1.0"', b'"3.9.0"')
    assert "darwin_arm64" in (project / "bridgegen.lock").read_text()
    assert (project / "sdk/dotnet/Bytes.cs").exists() and not (project / "sdk/nodejs").exists()
    bridgegen(project, "tfgen", "--check", env=registry.env)
    assert json.loads(bridgegen(project, "upgrade", "--json", env=registry.env).stdout)["changed"] is False


@pytest.mark.parametrize(
    ("version", "message"),
    [("9.9.9", "has no version 9.9.9"), ("4.0.0-beta.1", "undone"), ("3.9.0", "will not overwrite")],
    ids=["download", "tfgen", "build-sdks"],
)
def test_a_failure_at_any_step_leaves_the_project_as_it_was(project, registry, version, message):
    (project / "sdk/dotnet/Bytes.cs").write_text("// Written by hand.")
    before = snapshot(project)
    assert message in refusal(project, "upgrade", version, env=registry.env)
    assert snapshot(project) == before


def test_a_project_with_no_sdk_gets_none(project, registry):
    shutil.rmtree(project / "sdk")
    bridgegen(project, "upgrade", env=registry.env)
    assert not (project / "sdk").exists()


def test_a_project_from_an_export_takes_the_new_one_and_only_that(registry, tmp_path):
    config = upstream(registry.source, "3.1.0") + 'schema = "export.json"\n'
    project = generated(tmp_path / "project", config, registry.source)
    new = export(registry.source).replace("length", "words")
    (tmp_path / "new.json").write_text(new)
    assert "would stay at its old version" in refusal(project, "upgrade", "3.9.0", env=registry.env)
    assert "still bundle the old version" in refusal(project, "upgrade", "--schema", "../new.json", env=registry.env)
    done = bridgegen(project, "upgrade", "3.9.0", "--schema", "../new.json", env=registry.env)
    assert "Pet.length: removed" in done.stdout and (project / "export.json").read_text() == new
    assert '"3.9.0"' in (project / "bridgegen.toml").read_text()
    bridgegen(project, "tfgen", "--check", env=registry.env)


@pytest.mark.parametrize("is_configured", [False, True])
def test_a_project_from_a_binary_takes_the_new_one(tmp_path, is_configured):
    old, new = provider_binary("random", old=True), provider_binary("random")
    if is_configured:
        (tmp_path / "bridgegen.toml").write_text(f'[upstream]\nbinary = "{old}"\n')
    bridgegen(tmp_path, "tfgen", "--provider-binary", old)
    assert "random:index/bytes:Bytes" in bridgegen(tmp_path, "upgrade", "--provider-binary", new).stdout
    bridgegen(tmp_path, "tfgen", "--check", *([] if is_configured else ["--provider-binary", new]))
