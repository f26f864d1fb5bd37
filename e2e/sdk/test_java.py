"""The Java SDK against javac and Pulumi's real runtime. test_java_engine.py runs it under the engine."""

import json
from pathlib import Path

import pytest
from harness import bridgegen, run, tool
from sdk.java_toolchain import classpath, compile_sdk, java, javac

from sdk import feature_schema, sdk_projects

SCHEMA = feature_schema.SCHEMA | {"language": {"java": {"basePackage": "io.acme"}}}


@pytest.mark.parametrize("name", sdk_projects.each())
def test_an_export_gives_code_that_compiles_with_no_warning(name, tmp_path):
    compile_sdk(sdk_projects.project(name, tmp_path, "java"), tmp_path / "classes")


def test_any_description_stays_a_comment(tmp_path):
    compile_sdk(feature_schema.generate(tmp_path, "java", feature_schema.described(40, seed=1)), tmp_path / "classes")


@pytest.fixture(scope="module")
def zoo(tmp_path_factory):
    project = feature_schema.generate(tmp_path_factory.mktemp("zoo"), "java", SCHEMA)
    overlay = 'package io.acme.zoo;\n\npublic class Greeting { public static final String TEXT = "by hand"; }\n'
    (project / "sdk/java/src/main/java/io/acme/zoo/Greeting.java").write_text(overlay)
    return feature_schema.generate(project, "java", SCHEMA)


@pytest.fixture(scope="module", params=["oldest", "newest"])
def seen(request, zoo, tmp_path_factory):
    sources = [Path(__file__).parent / "java_programs/Features.java", *zoo.glob("sdk/java/src/**/*.java")]
    classes = javac(tmp_path_factory.mktemp("classes"), sources, runtime=request.param)
    done = java([classes], "Features", runtime=request.param, env={"ZOO_RETRIES": "4"})
    return json.loads(done.stdout.splitlines()[-1])


def test_a_resource_sends_its_inputs_with_defaults(seen):
    assert seen["cage"] == {
        "size": 1,
        "door": {"lock": {"kind": "bolt", "pins": 5}, "width": 1.5},
        "notes": {"snake_key": [{"text": 7, "diet": "meat"}]},
        "diets": ['pla"nts', "in"],
        "grid": [[{"a": "b"}], []],
        "legs": 4,
        "class": "first",
        "old": "a\u2028b",
    }
    assert "size" in seen["missing"] and "CageArgs" in seen["missing"]
    assert seen["provider"] == {"region": "north", "retries": 4, "debug": False, "ratio": 0.5, "zones": ["a", "b"]}
    assert seen["read"] == {"size": 2}
    assert seen["owl"] == {"pond": {"nests": [{"legs": -1}]}}


def test_outputs_are_typed_at_any_depth(seen):
    names = ["nested output", "absent output", "indexed output", "enum output"]
    assert [seen[name] for name in names] == ["bolt", "Optional.empty", "Optional[meat]", "Optional[Four]"]


def test_functions_work_in_both_forms(seen):
    # The mock engine answers with the arguments that it got.
    expected = {
        "lookup": {"name": "a", "filter": {"name": "f", "limit": 10}, "page": 1},
        "lookup output": {"name": "b", "page": 1},
        "join": {"type": "a", "args": ["b"]},
        "join output": {"type": "a", "invokeOptions": 2},
        "parse": {"url": "u", "filter": {"name": "f", "limit": 10}},
        "parse output": {"url": "u", "filter": {"name": "f", "limit": 10}},
        "dynamic output": {},
    }
    assert {name: json.loads(seen[name]) for name in expected} == expected


def test_config_prefers_the_stack_then_the_environment_then_the_constant(seen):
    assert seen["config"] == ["south", 4, 0.5, ["a"], "u"]
    assert seen["overlay"] == "by hand"


@pytest.mark.parametrize("base", ["com.pulumi", "com", "io.acme"])
def test_pulumi_finds_the_plugin_whatever_the_base_package_is(base, tmp_path):
    schema = {
        "name": "zoo",
        "pluginDownloadURL": feature_schema.DOWNLOAD_URL,
        "language": {"java": {"basePackage": base}},
    }
    resources = feature_schema.generate(tmp_path, "java", schema) / "sdk/java/src/main/resources"
    found = json.loads(java([resources], "com.pulumi.bootstrap.internal.Main", "packages").stdout)
    expected = {
        "resource": True,
        "name": "zoo",
        "version": feature_schema.VERSION,
        "server": schema["pluginDownloadURL"],
    }
    assert [{key: it.get(key) for key in expected} for it in found if it["resource"]] == [expected]


def test_a_project_has_java_only_if_it_asks(tmp_path):
    project = sdk_projects.project("clashing", tmp_path, "nodejs")
    tfgen, env = ["tfgen", "--schema", "export.json"], {"PROVIDER_VERSION": sdk_projects.VERSION}
    bridgegen(project, "build-sdks", env=env)
    [schema] = project.glob("provider/cmd/*/schema.json")
    assert not (project / "sdk/java").exists()
    assert '"java"' not in schema.read_text() and "java =" not in (project / "bridgegen.lock").read_text()

    (project / "bridgegen.toml").write_text('[java]\nbase_package = "org.acme"\n')
    (project / "templates/java").mkdir(parents=True)
    (project / "templates/java/readme.hbs").write_text("Add {{distribution}}.\n")
    before = tmp_path / "before.json"
    before.write_text(schema.read_text())
    bridgegen(project, *tfgen, env=env)
    bridgegen(project, "build-sdks", env=env)
    assert (project / "sdk/java/README.md").read_text().startswith("Add org.acme:")
    assert "java =" in (project / "bridgegen.lock").read_text()
    changes = json.loads(bridgegen(project, "--json", "diff", before, schema).stdout)
    assert (changes["breaking"], [it["change"] for it in changes["additive"]]) == ([], ["the java SDK added"])


def test_a_takeover_keeps_the_published_package_names(tmp_path):
    published = sdk_projects.project("clashing", tmp_path, "nodejs")
    [path] = published.glob("provider/cmd/*/schema.json")
    schema = json.loads(path.read_text())
    schema["language"]["java"] = {
        "basePackage": "org.old",
        "packages": {schema["name"]: "cloud"},
        "buildFiles": "gradle",
    }
    path.write_text(json.dumps(schema))
    (project := tmp_path / "new").mkdir()
    (project / "bridgegen.toml").write_text("[java]\n")
    # The lock file keeps them for the second run.
    for baseline in [["--baseline", path], []]:
        bridgegen(project, "tfgen", "--schema", published / "export.json", *baseline)
    bridgegen(project, "build-sdks", "--language", "java")
    assert (project / "sdk/java/src/main/java/org/old/cloud/Provider.java").is_file()


def surface(classes):
    """Each public class and member, as javap prints them."""
    files, found, owner = sorted(map(str, classes.rglob("*.class"))), set(), ""
    for start in range(0, len(files), 500):
        for line in run("javap", "-public", "-classpath", classpath(), *files[start : start + 500]).stdout.splitlines():
            owner = line if line.endswith("{") else owner
            if line.startswith("  ") and ".Utilities " not in owner:
                found.add(f"{owner} {line.replace(' final ', ' ')}")
    return found


@pytest.mark.slow
@pytest.mark.corpus
@pytest.mark.parametrize("name", ["tls-4.3.0", "yandex-0.150.0"])
def test_it_declares_all_that_pulumis_generator_does(name, tmp_path):
    project = sdk_projects.project(name, tmp_path, "java")
    [path] = project.glob("provider/cmd/*/schema.json")
    # Pulumi's generator would cut off these numbers.
    path.write_text(path.read_text().replace('"large": true', '"large": false'))
    bridgegen(project, "build-sdks", "--language", "java", env={"PROVIDER_VERSION": "1.2.3"})
    generator, theirs = tool("pulumi-java") / "bin/pulumi-java-gen", tmp_path / "theirs"
    run(
        generator,
        "generate",
        "--schema",
        path,
        "--out",
        theirs.name,
        "--version",
        "1.2.3",
        "--build",
        "none",
        cwd=tmp_path,
    )
    ours = surface(compile_sdk(project, tmp_path / "our-classes"))
    assert sorted(surface(javac(tmp_path / "their-classes", theirs.rglob("*.java"), lint="none")) - ours) == []
