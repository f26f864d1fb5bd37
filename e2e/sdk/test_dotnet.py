"""The .NET SDK against the real compiler, and a stand-in for the Pulumi package."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
from sdk.dotnet_toolchain import csharp_program, dotnet, dotnet_build, inspect

from sdk import feature_schema, sdk_projects

PLUGIN = [feature_schema.VERSION, feature_schema.DOWNLOAD_URL]


def build(project, artifacts):
    [file] = (project / "sdk/dotnet").glob("*.csproj")
    dotnet_build(file, artifacts)
    return artifacts / f"bin/{file.stem}/debug/{file.stem}.dll"


def assert_wire_names_match(project, classes):
    """The runtime finds classes and fields by attribute, and constructor parameters by name."""
    [file] = project.glob("provider/cmd/*/schema.json")
    schema = json.loads(file.read_text())
    by_token = {found["token"]: name for name, found in classes.items() if found["token"]}
    assert set(by_token) == {*schema["resources"], f"pulumi:providers:{schema['name']}"}
    for token, resource in schema["resources"].items():
        name = by_token[token]
        inputs, outputs = resource.get("inputProperties", {}), resource.get("properties", {})
        required = resource.get("requiredInputs", [])
        assert set(classes[name]["outputs"]) == set(outputs)
        assert classes[f"{name}Args"]["inputs"] == {key: {"required": key in required, "json": False} for key in inputs}
        assert set(classes[f"{name}State"]["inputs"]) == {*inputs, *outputs}

    def names(spec):
        return frozenset(spec.get("properties", {}))

    functions = [spec for spec in schema.get("functions", {}).values() if "outputs" in spec]
    results = {names(spec["outputs"]) for spec in functions} | {frozenset(["result"])}
    objects = {names(spec) for spec in schema.get("types", {}).values()}
    constructors = {name: frozenset(c["constructor"]) for name, c in classes.items() if c["constructor"] is not None}
    assert {found for name, found in constructors.items() if ".Outputs." not in name} == results
    assert {found for name, found in constructors.items() if ".Outputs." in name} <= objects
    assert {frozenset(found["inputs"]) for name, found in classes.items() if ".Inputs." in name} <= objects


@pytest.mark.parametrize("name", sdk_projects.each())
def test_an_export_builds_without_a_warning(name, tmp_path):
    project = sdk_projects.project(name, tmp_path, ["dotnet"])
    assert_wire_names_match(project, inspect(build(project, tmp_path / "artifacts")))


def test_any_description_stays_a_comment(tmp_path):
    project = feature_schema.generate(tmp_path / "zoo", "dotnet", feature_schema.described(30, seed=1))
    assert_wire_names_match(project, inspect(build(project, tmp_path / "artifacts")))


@pytest.fixture(scope="module")
def zoo(tmp_path_factory):
    project = feature_schema.generate(tmp_path_factory.mktemp("zoo"), "dotnet")
    overlay = 'namespace Acme.Zoo { public partial class Cage { public const string Greeting = "by hand"; } }\n'
    (project / "sdk/dotnet/Cage.Greeting.cs").write_text(overlay)
    return feature_schema.generate(project, "dotnet")


@pytest.fixture(scope="module")
def program(zoo, tmp_path_factory):
    source = Path(__file__).parent / "dotnet_programs/features"
    return csharp_program(shutil.copytree(source, tmp_path_factory.mktemp("program") / "features"), zoo)


@pytest.fixture(scope="module")
def seen(program):
    return json.loads(dotnet(program, env=feature_schema.ENVIRONMENT).stdout)


def test_attributes_tell_the_runtime_what_it_needs(zoo, program):
    classes = inspect(program.with_name("Acme.Zoo.dll"))
    assert_wire_names_match(zoo, classes)
    assert classes["Acme.Zoo.Cage"]["version"] == feature_schema.VERSION
    assert classes["Acme.Zoo.Provider"]["outputs"] == ["mood", "region", "token"]
    as_json = {name for name, found in classes["Acme.Zoo.ProviderArgs"]["inputs"].items() if found["json"]}
    assert as_json == {"debug", "proxy", "ratio", "retries", "zones"}
    assert classes["Acme.Zoo.Inputs.GetCageFilterArgs"]["parent"] == "InvokeArgs"
    assert classes["Acme.Zoo.Inputs.GetCageFilterInputArgs"]["parent"] == "ResourceArgs"


def test_the_package_names_its_plugin_and_keeps_its_description_as_text(zoo, program):
    artifacts = program.parents[3]
    dotnet_build(zoo / "sdk/dotnet", artifacts, "--no-build", verb="pack")
    package = zipfile.ZipFile(artifacts / "package/debug/Acme.Zoo.2.3.4-beta.1.nupkg")
    manifest = json.loads(package.read("content/pulumi-plugin.json"))
    assert manifest == {"resource": True, "name": "zoo", "version": PLUGIN[0], "server": PLUGIN[1]}
    assert package.read("content/version.txt").decode().split() == ["zoo", PLUGIN[0]]
    assert feature_schema.SCHEMA["description"].replace("&", "&amp;") in package.read("Acme.Zoo.nuspec").decode()


def test_a_resource_sends_its_inputs_with_defaults_and_secrets(seen):
    assert seen["cage"]["inputs"] == {
        "size": 1,
        "cage": "c",
        "password": {"secret": ""},
        "keys": {"secret": ["k"]},
        "pins": {"secret": {"snake_key": 1}},
        "food": {"secret": "meat"},
        "door": {"lock": {"kind": "bolt", "code": {"secret": "1"}, "pins": 5}, "width": 1.5},
        "notes": {"a": [{"text": 7, "diet": "diet"}]},
        "diets": ['pla"nts', "="],
        "diet": "meat",
        "legs": 4,
        "scale": 0.5,
        "old": "a\u2028b",
    }
    settings = {"region": "north", "retries": 4, "debug": True, "ratio": 0.5, "mood": "meat", "token": {"secret": "t"}}
    assert seen["provider"]["inputs"] == settings
    assert (seen["read"]["id"], seen["read"]["inputs"]) == ("old", {"door": {}})


def test_a_resource_carries_its_options_and_the_program_wins(seen):
    assert all(
        seen[name]["plugin"] == PLUGIN for name in ["cage", "provider", "read", "lookup", "lookup output", "join"]
    )
    assert seen["owl"]["plugin"] == ["9.0.0", PLUGIN[1]]
    assert seen["cage"]["aliases"] == ["zoo:index/pen:Pen"]
    assert seen["cage"]["secrets"] == ["food", "hidden", "keys", "label", "password", "pins", "safe", "size"]
    assert seen["options untouched"]


def test_functions_work_in_both_forms(seen):
    expected = {
        "lookup": {"name": "a", "filter": {"name": "f", "limit": 10}, "page": 1},
        "lookup output": {"name": "b", "filter": {"limit": 10}, "page": 1},
        "join": {"type": "a", "args": ["b"]},
        "join output": {"type": "a", "invokeOptions": 2},
    }
    assert {name: seen[name]["inputs"] for name in expected} == expected
    assert seen["terraformConfig"]["type"] == "pulumi:providers:zoo/terraformConfig"


def test_config_prefers_the_program_then_the_stack_then_the_environment(seen):
    assert seen["config"] == ["south", 4, True, 2, ["a"], "u"]


def test_an_overlay_survives_regeneration(seen):
    assert seen["overlay"] == "by hand"
