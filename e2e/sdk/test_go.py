"""The Go SDK against gofmt, go vet and the real Pulumi Go SDK."""

import json
import shutil
from pathlib import Path

import pytest
from harness import bridgegen, corpus, provider_binary, pulumi_env, run
from sdk.go_toolchain import go, go_module, go_program, go_surface, module_path

from sdk import feature_schema, sdk_projects

PROGRAMS = Path(__file__).parent / "go_programs"
PUBLISHED = {
    "random": ("3.9.0", "github.com/pulumi/pulumi-random/sdk/v4", "4.21.1"),
    "tls": ("4.3.0", "github.com/pulumi/pulumi-tls/sdk/v5", "5.5.1"),
}
PLUGIN = [feature_schema.VERSION, feature_schema.DOWNLOAD_URL]

# With so many members, the root package is split into parts.
FILLERS = {feature_schema.token(f"fillerNo{n}"): feature_schema.positional(feature_schema.STRING) for n in range(600)}
SPLIT = feature_schema.SCHEMA | {"functions": feature_schema.SCHEMA["functions"] | FILLERS}
METHOD = "\n\nfunc (c *Cage) Bars() (count int) {\n\tfor range 3 {\n\t\tcount++\n\t}\n\treturn count\n}\n"


def assert_clean(project, scratch):
    assert run("gofmt", "-d", project / "sdk/go", check=False).stdout == ""
    go(go_module(scratch / "vet", project), "vet", f"{module_path(project)}/...")


@pytest.mark.parametrize("name", sdk_projects.each(slow=["yandex-0.150.0"]))
def test_an_export_gives_formatted_code_that_passes_vet(name, tmp_path):
    assert_clean(sdk_projects.project(name, tmp_path, ["go"]), tmp_path)


def test_any_description_stays_a_formatted_comment(tmp_path):
    assert_clean(feature_schema.generate(tmp_path / "zoo", "go", feature_schema.described(100, seed=1)), tmp_path)


@pytest.fixture(scope="module", params=["whole", "split"])
def zoo(request, tmp_path_factory):
    schema = SPLIT if request.param == "split" else feature_schema.SCHEMA
    project = feature_schema.generate(tmp_path_factory.mktemp("zoo"), "go", schema)
    (project / "sdk/go/zoo/greeting.go").write_text('package zoo\n\nfunc Greeting() string { return "by hand" }\n')
    return feature_schema.generate(project, "go", schema)


@pytest.fixture(scope="module")
def seen(zoo, tmp_path_factory):
    folder = shutil.copytree(PROGRAMS / "features", tmp_path_factory.mktemp("program"), dirs_exist_ok=True)
    return json.loads(run(go_program(folder, zoo), env=feature_schema.ENVIRONMENT).stdout)


def test_every_feature_passes_vet(zoo, tmp_path):
    assert_clean(zoo, tmp_path)


def test_the_module_is_tidy_and_names_its_plugin(zoo):
    assert module_path(zoo) == "example.com/acme/pulumi-zoo/sdk/v2"
    go(zoo / "sdk", "mod", "tidy", "-diff")
    manifest = json.loads((zoo / "sdk/go/zoo/pulumi-plugin.json").read_text())
    assert manifest == {"resource": True, "name": "zoo", "version": PLUGIN[0], "server": PLUGIN[1]}


@pytest.mark.parametrize(
    "runtime", ["newest", *(pytest.param(it, marks=pytest.mark.slow) for it in ["oldest", "deep"])]
)
def test_a_program_may_import_only_parts_and_a_result_follows_its_arguments(runtime, tmp_path):
    schema = json.loads(json.dumps(SPLIT))
    cage = schema["resources"][feature_schema.token("Cage")]
    for name in ["grid", "cube"] if runtime == "oldest" else []:
        del cage["properties"][name], cage["inputProperties"][name]
    zoo = feature_schema.generate(tmp_path, "go", schema)
    assert ("pulumi/sdk/v3 v3.145.0" in (zoo / "sdk/go.mod").read_text()) == (runtime == "oldest")
    # Inside the SDK's own module, it gets the versions that this asks for.
    folder = shutil.copytree(PROGRAMS / "parts", zoo / "sdk/program")
    if runtime == "newest":
        (zoo / "sdk/go/zoo/parts/cage/bars.go").write_text(f"package cage{METHOD}")
        go_module(folder, feature_schema.generate(zoo, "go", SPLIT))
    # The arguments that reach the engine are the name and one default.
    expected = ["2 true false false", "2 true true false", "<nil> false false false", "2 true false true"]
    assert go(folder, "run", "-ldflags=-s -w", ".").stdout.splitlines() == expected
    assert f"{module_path(zoo)}/go/zoo" not in go(folder, "list", "-deps", ".").stdout.split()


def test_the_module_holds_only_go(tmp_path):
    project = sdk_projects.project("clashing", tmp_path, ["nodejs", "python", "go", "dotnet", "java"])
    # A folder that has this file is left out of the module that users download.
    assert [it.name for it in (project / "sdk").iterdir() if it.is_dir() and not (it / "go.mod").exists()] == ["go"]


def test_a_hand_written_method_must_lie_beside_its_type(tmp_path):
    feature_schema.generate(tmp_path, "go")
    (tmp_path / "sdk/go/zoo/bars.go").write_text(f"package zoo{METHOD}")
    feature_schema.generate(tmp_path, "go")
    with pytest.raises(AssertionError, match=r"(?s)sdk/go/zoo/bars.go:3.*sdk/go/zoo/parts/cage"):
        feature_schema.generate(tmp_path, "go", SPLIT)


def test_a_resource_sends_its_inputs_with_defaults_and_secrets(seen):
    assert seen["cage"]["inputs"] == {
        "size": 1,
        "password": {"secret": ""},
        "keys": {"secret": ["k"]},
        "safe": {"secret": {"kind": "dial", "pins": 5}},
        "food": {"secret": "meat"},
        "door": {"lock": {"kind": "bolt", "pins": 5}, "width": 1.5},
        "rule": {"not": {"isSecret": True}},
        "notes": {"snake_key": [{"text": 7, "diet": "meat"}]},
        "diets": ['pla"nts', "in"],
        "grid": [[{"a": "b"}]],
        "diet": "meat",
        "legs": 4,
        "scale": 1,
        "old": "a\u2028b",
    }
    assert seen["arguments untouched"]
    assert seen["missing"] == "invalid value for required argument 'Size'"
    settings = {"region": "north", "retries": 4, "debug": True, "ratio": 0.5, "mood": "meat", "token": {"secret": "t"}}
    assert seen["provider"]["inputs"] == settings


def test_a_resource_carries_its_options_and_the_program_wins(seen):
    assert seen["cage"]["plugin"] == seen["provider"]["plugin"] == PLUGIN
    assert seen["owl"]["plugin"] == ["9.0.0", PLUGIN[1]]
    assert seen["cage"]["alias"] == "zoo:index/pen:Pen"
    assert seen["read"]["secrets"] == ["food", "hidden", "keys", "label", "password", "pins", "safe"]
    assert seen["cage"]["secrets"] == [*seen["read"]["secrets"], "size"]
    assert seen["read"]["inputs"] == {"size": 2}


def test_outputs_are_typed_at_any_depth(seen):
    names = ["nested output", "absent output", "indexed output", "enum output", "resource as a value"]
    assert [seen[name] for name in names] == ["bolt", None, 7, 4, 1]


def test_modules_may_use_each_others_types(seen):
    assert seen["owl"]["inputs"] == {"pond": {"nests": [{"legs": -1}]}}


def test_functions_work_in_both_forms(seen):
    # The mock engine answers with the arguments that it got.
    expected = {
        "lookup": {"name": "a", "filter": {"name": "f", "limit": 10}, "page": 1},
        "lookup output": {"name": "b", "page": 1},
        "join": {"type": "a", "args": ["b"]},
        "join output": {"type": "a", "invokeOptions": 2},
        "parse": {"url": "u", "filter": {"name": "f"}},
        "parse output": {"url": "u", "filter": {"name": "f"}},
        "dynamic output": {},
    }
    assert {name: json.loads(seen[name]) for name in expected} == expected


def test_config_prefers_the_stack_then_the_environment_then_the_constant(seen):
    assert seen["config"] == ["south", 4, True, 0.5, '["a"]']


def test_an_overlay_survives_regeneration(seen):
    assert seen["overlay"] == "by hand"


@pytest.fixture(scope="module")
def taken_over(tmp_path_factory):
    projects = {}
    for name, (upstream, _, version) in PUBLISHED.items():
        project, source = tmp_path_factory.mktemp(name), corpus(f"corpus/{name}-{upstream}")
        # Pulumi's bridge has no functions for them.
        (project / "bridgegen.toml").write_text('exclude = ["ephemeral.*"]')
        bridgegen(project, "tfgen", "--schema", source / "export.json", "--baseline", source / "published")
        bridgegen(project, "build-sdks", "--language", "go", env={"PROVIDER_VERSION": version})
        projects[name] = project
    return projects


@pytest.mark.parametrize("name", PUBLISHED)
@pytest.mark.corpus
def test_a_takeover_exports_what_the_published_sdk_does(name, taken_over, tmp_path):
    _, module, version = PUBLISHED[name]
    published = json.loads(go(tmp_path, "mod", "download", "-json", f"{module}@v{version}").stdout)["Dir"]
    assert module_path(taken_over[name]) == module
    assert go_surface(taken_over[name] / "sdk/go") == go_surface(Path(published) / "go")


@pytest.mark.corpus
def test_a_program_for_the_published_sdks_runs_through_a_replace(taken_over, tmp_path):
    env = pulumi_env(tmp_path / "home")
    for name, project in taken_over.items():
        settings = {**env, "PROVIDER_VERSION": PUBLISHED[name][2]}
        bridgegen(project, "install", "--provider-binary", provider_binary(name), env=settings)
    program = go_program(shutil.copytree(PROGRAMS / "published", tmp_path / "program"), *taken_over.values())
    outputs = json.loads(run(program, env=env, cwd=tmp_path).stdout)
    values = {name: output["Value"] for name, output in outputs.items()}
    assert len(values["pet"].split("-")) == 3
    assert (values["commonName"], values["subject"]) == (values["pet"], f"CN={values['pet']}")
    assert (values["port"], values["algorithm"], len(values["password"])) == (7, "ED25519", 20)
    assert outputs["password"]["Secret"] and not outputs["port"]["Secret"]
