"""The Node and Python SDKs send the same requests for the same program, as Pulumi's own runtimes serialise them."""

import copy
import json
import shutil

import pytest
from harness import bridgegen, run, tool
from sdk.feature_schema import ANY, INTEGER, STRING, array, either, map_of, ref, struct, token
from sdk.script_toolchains import NODEJS_PROGRAMS, PYTHON_PROGRAMS, install_nodejs, mypy, python, tsc

from sdk import feature_schema as zoo

SHIFTS = array(ref("KeeperShift"))
PLUGIN = {"version": zoo.VERSION, "url": zoo.DOWNLOAD_URL}
ENV = {
    "ZOO_UNSET": "",
    "ZOO_RETRIES": "4",
    "ZOO_DEBUG": "T",
    "ZOO_LEGS": "4",
    "ZOO_REGION": "south",
    "PULUMI_CONFIG": json.dumps({"zoo:region": "west", "zoo:ratio": "0"}),
    "ANSWERS": json.dumps(
        {
            "keeper": {"badgeNumber": 12},
            token("getCage"): {"size": 8, "password": "p"},
            token("getKeeper"): {"lastShift": {"startHour": 22}},
            token("join"): {"result": "joined"},
            token("parse"): {"host": "h", "port": 80},
        }
    ),
}
TYPESCRIPT_OVERLAY = """
import { Cage } from "./cage";
import { getVersion } from "./utilities";
export function describe(cage: Cage): string { return `${cage.constructor.name} ${getVersion()}`; }
"""
PYTHON_OVERLAY = """
from . import Cage, _utilities
def describe(cage: Cage) -> str: return f"{type(cage).__name__} {_utilities.get_version()}"
"""


def schema():
    """The shared one, and a keeper whose names and shapes trouble these two languages."""
    schema = copy.deepcopy(zoo.SCHEMA)
    names = dict.fromkeys(["getProvider", "toString", "resourceName", "opts"], STRING)
    keeper = zoo.resource(
        **names, args=array(STRING), shifts=SHIFTS, extra=ANY, oneOrMany=either(STRING, array(STRING))
    )
    schema["resources"][token("Keeper")] = {**keeper, "properties": {**keeper["properties"], "badgeNumber": INTEGER}}
    schema["types"][token("KeeperShift")] = struct(startHour=INTEGER, byDay=map_of(SHIFTS))
    outputs = struct(["lastShift"], lastShift=ref("KeeperShift"))
    schema["functions"][token("getKeeper")] = {"inputs": struct(shifts=SHIFTS), "outputs": outputs}
    schema["provider"]["inputProperties"]["shifts"] = SHIFTS
    return schema


def with_overlay(folder, language, path, overlay):
    sdk = zoo.generate(folder, language, schema()) / "sdk" / language
    (sdk / path).write_text(overlay)
    zoo.generate(folder, language, schema())
    assert (sdk / path).read_text() == overlay
    return sdk


@pytest.fixture(scope="module")
def nodejs_app(tmp_path_factory):
    """A folder with the SDK installed from its tarball, as a user gets it."""
    project, app = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("app")
    sdk = with_overlay(project, "nodejs", "describe.ts", TYPESCRIPT_OVERLAY)
    install_nodejs(project)
    run(tool("node") / "node_modules/.bin/tsc", "--skipLibCheck", "--types", "node", cwd=sdk)
    bridgegen(project, "build-sdks", "--language", "nodejs", "--check")
    run("npm", "pack", "--ignore-scripts", "--pack-destination", app, cwd=sdk)
    shutil.unpack_archive(next(app.glob("*.tgz")), app)
    install_nodejs(app, app / "package")
    return app


@pytest.fixture(scope="module")
def seen_by_nodejs(nodejs_app):
    shutil.copy(NODEJS_PROGRAMS / "zoo.ts", nodejs_app)
    tsc(nodejs_app, "zoo.ts")
    return json.loads(run("node", "zoo.js", cwd=nodejs_app, env=ENV).stdout)


@pytest.fixture(scope="module")
def seen_by_python(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    sdk = with_overlay(project, "python", "pulumi_zoo/describing.py", PYTHON_OVERLAY)
    mypy(
        project / "cache",
        [sdk],
        "--strict",
        "--allow-untyped-calls",
        "--allow-untyped-decorators",
        PYTHON_PROGRAMS / "zoo.py",
    )
    return json.loads(python([sdk], "-B", PYTHON_PROGRAMS / "zoo.py", env=ENV).stdout)


@pytest.fixture(params=["nodejs", "python"])
def seen(request):
    return request.getfixturevalue(f"seen_by_{request.param}")


def secret(value):
    return {"4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", "value": value}


def calls(seen, name):
    return [call["inputs"] for call in seen["calls"] if call["token"] == token(name)]


def test_a_resource_sends_defaults_and_wraps_even_empty_secrets(seen):
    assert seen["requests"]["cage"]["inputs"] == {
        "size": 3,
        "password": secret(""),
        "food": secret('pla"nts'),
        "label": secret(0),
        "diets": ["meat"],
        "class": "A",
        "diet": "meat",
        "legs": 4,
        "scale": 0.5,
        "old": "a\u2028b",
    }
    assert seen["requests"]["pinned"]["inputs"]["diet"] == "in"
    assert "Missing required property 'size'" in seen["errors"]["missing"]


def test_options_are_merged_and_the_program_wins(seen):
    cage = seen["requests"]["cage"]
    assert cage.items() >= PLUGIN.items()
    assert cage["secrets"] == ["class", "food", "hidden", "keys", "label", "password", "pins", "safe"]
    assert sorted(cage["aliases"]) == ["zoo:index/box:Box", "zoo:index/pen:Pen"]
    assert seen["requests"]["pinned"]["version"] == "9.9.9"


def test_respelled_names_keep_their_wire_names_and_map_keys_stay(seen):
    assert seen["requests"]["keeper"]["inputs"] == {
        "getProvider": "mine",
        "toString": "yes",
        "resourceName": "Ann",
        "args": ["a"],
        "opts": "b",
        "shifts": [{"startHour": 6, "byDay": {"mon_day": [{"startHour": 7}]}}],
        "extra": {"snake_case": 1},
        "oneOrMany": ["x"],
    }
    assert seen["requests"]["nobody"]["inputs"] == {}
    assert (seen["values"]["keeper"], seen["values"]["inherited"]) == (["mine", "yes", "Ann", 12], "works")


def test_outputs_are_typed_at_any_depth_and_across_modules(seen):
    assert [repr(seen["values"][name]) for name in ["size", "legs", "hour", "nest"]] == ["3", "4", "7", "4"]


def test_get_sends_the_state_and_a_urn_gives_the_class(seen):
    found = seen["requests"]["found"]
    assert found.items() >= {"inputs": {"badgeNumber": 7, "shifts": [{"startHour": 1}]}, **PLUGIN}.items()
    assert (seen["values"]["found"], seen["values"]["rebuilt"]) == (7, ["Keeper", 12])


def test_a_provider_sends_all_but_strings_as_json(seen):
    provider = seen["requests"]["provider"]
    inputs = dict(provider["inputs"])
    shifts = inputs.pop("shifts")
    assert (shifts, json.loads(shifts["value"])) == (secret(shifts["value"]), [{"startHour": 5}])
    texts = {"region": "south", "mood": "meat", "retries": "4", "debug": "true", "ratio": "0.5", "zones": '["a"]'}
    assert inputs == {**texts, "token": secret("t")}
    assert provider.items() >= {"token": "pulumi:providers:zoo", **PLUGIN}.items()
    assert seen["values"]["region"] == "south"


def test_functions_work_in_both_forms(seen):
    assert calls(seen, "getCage") == [{"name": "a", "filter": {"name": "f", "limit": 1}, "page": 1}]
    assert calls(seen, "getKeeper") == [{"shifts": [{"startHour": 3}]}]
    assert calls(seen, "join") == [{"type": "-", "args": ["a", "b"]}, {"type": "+"}]
    assert all(call.items() >= PLUGIN.items() for call in seen["calls"] if call["token"].startswith("zoo:"))
    names = ["plain", "output", "joined", "joinedOutput", "parsed"]
    assert [repr(seen["values"][name]) for name in names] == ["8", "22", "'joined'", "'joined'", "80"]


def test_config_prefers_the_stack_then_the_environment_then_the_constant(seen):
    assert seen["values"]["config"] == ["west", 4, True, 0, None]


def test_a_deprecated_resource_warns(seen):
    assert any("CageState" in warning and "is deprecated: Gone." in warning for warning in seen["warnings"])


def test_an_overlay_is_exported(seen):
    assert seen["values"]["overlay"] == f"Cage {zoo.VERSION}"


def test_nothing_unused_is_loaded(seen):
    assert seen["loadedAtImport"] == []


def test_python_names_the_fault_in_a_call(seen_by_python):
    errors = seen_by_python["errors"]
    assert "'sise'" in errors["unknown"] and "CageLockArgs" in errors["incomplete"] and "'kind'" in errors["incomplete"]
    assert errors["camelCase"] == "'startHour'"
    assert "Key 'startHour' not found in KeeperShiftResult. Use 'start_hour' instead." in seen_by_python["warnings"]


def test_an_es_module_imports_by_name(nodejs_app, seen_by_nodejs):
    program = """
    import { Cage, Diet, birds, describe } from "@pulumi/zoo";
    import { region } from "@pulumi/zoo/config/index.js";
    console.log(Cage.name, Diet.Meat, birds.Owl.name, typeof describe, region);
    """
    output = run("node", "--input-type=module", cwd=nodejs_app, input=program).stdout
    assert output == "Cage meat Owl function north\n"
    assert seen_by_nodejs["values"]["isInstance"] == [True, False, False]
