"""`bridgegen examples` writes projects that run, and converted programs mean what their HCL means."""

import json
import os
import shutil
from pathlib import Path

import pytest
import yaml
from examples.example_programs import FIXTURES, LANGUAGES, VERSION, convert, convert_corpus, write_page
from harness import bridgegen, corpus, provider_binary, pulumi_env, run, tool
from sdk.dotnet_toolchain import dotnet_build
from sdk.go_toolchain import go, go_module
from sdk.java_toolchain import JVM, classpath, javac, maven_env
from sdk.script_toolchains import install_nodejs

from examples import example_compilers, example_engine

RANDOM = ["bytes", "id", "integer", "password", "pet", "shuffle", "string", "uuid", "uuid4", "uuid7"]
IN_CI = "integer"
SLOW = pytest.mark.slow
RUNNABLE = ["typescript", "python", "go"]
FILES = {"typescript": "index.ts", "python": "__main__.py", "go": "main.go", "csharp": "Program.cs"}
FILES |= {"java": "src/main/java/myproject/App.java"}


@pytest.fixture(scope="module")
def random(tmp_path_factory):
    """The project, and the environment of a Pulumi CLI that has its plugin."""
    folder = tmp_path_factory.mktemp("random")
    project, env = convert_corpus(folder, "random-3.9.0").project, pulumi_env(folder / "home")
    bridgegen(project, "package", "--provider-binary", provider_binary("random"), env=VERSION)
    bridgegen(project, "install", env=env | VERSION)
    bridgegen(project, "examples")
    install_nodejs(folder, project / "sdk/nodejs")
    go_module(folder / "go", project)
    return project, env


def up(random, language, folder):
    project, env = random
    if language == "typescript":
        return example_engine.up_typescript(folder, env)
    if language == "python":
        return example_engine.up_python(folder, env, project / "sdk/python")
    if language == "yaml":
        return example_engine.up(folder, env | {"PATH": f"{tool('pulumi-yaml') / 'bin'}{os.pathsep}{env['PATH']}"})
    if language == "java":
        # Another test tries the project's own pom.
        classes = javac(folder / "classes", folder.rglob("App.java"), project, lint="all,-deprecation,-cast")
        command = ["java", *JVM, "-classpath", classpath(classes), "myproject.App"]
        return example_engine.up_process(folder, env, lambda _request: command)
    # In a module whose dependencies are already compiled. Another test tries the project's own.
    shutil.copy(folder / "main.go", project.parent / "go")
    go(project.parent / "go", "build", "-ldflags=-s -w", "-o", folder / "program", ".")
    return example_engine.up_process(folder, env, lambda _request: [folder / "program"])


@pytest.mark.corpus
def test_every_resource_gets_a_project_in_every_language(random):
    project, _ = random
    report = json.loads(bridgegen(project, "--json", "examples").stdout)
    assert {it["path"] for it in report["projects"]} == {f"examples/{a}/{b}" for a in RANDOM for b in LANGUAGES}
    assert {it["source"] for it in report["projects"]} == {"upstream"}
    assert report["files"]["written"] == report["skipped"] == []
    code = (project / "examples/pet/typescript/index.ts").read_text()
    assert "new random.Pet(" in code and "aws" not in code.split("// Left out")[0].replace("AWS", "")


@pytest.mark.parametrize("language", [*RUNNABLE, *(pytest.param(it, marks=SLOW) for it in ["java", "yaml"])])
@pytest.mark.parametrize("name", [pytest.param(name, marks=() if name == IN_CI else SLOW) for name in RANDOM])
@pytest.mark.corpus
def test_the_projects_for_random_come_up(random, name, language):
    _, created = up(random, language, random[0] / "examples" / name / language)
    assert f"random:index/{name}:{name.title()}" in created


@pytest.fixture(scope="module")
def meaning(random):
    """The programs for meaning.tf, and the outputs that OpenTofu gives for it."""
    folder, hcl = random[0].parent / "meaning", Path(__file__).with_name("meaning.tf")
    write_page(folder / "docs", "random_id", {"Meaning": hcl.read_text(encoding="utf-8")})
    converted = convert(folder / "project", corpus("corpus/random-3.9.0/export.json"), folder / "docs")
    shutil.copy(hcl, folder)
    tofu, plugins = tool("terraform") / "env/bin/tofu", tool("terraform") / "env/plugins"
    required = 'terraform {\n  required_providers {\n    random = { source = "%s" }\n  }\n}\n'
    (folder / "providers.tf").write_text(required % "registry.terraform.io/hashicorp/random")
    run(tofu, "init", f"-plugin-dir={plugins}", cwd=folder)
    run(tofu, "apply", "-auto-approve", cwd=folder)
    outputs = json.loads(run(tofu, "output", "-json", cwd=folder).stdout)
    return converted, {name: output["value"] for name, output in outputs.items()}


@pytest.mark.parametrize("language", [*RUNNABLE, "java"])
@pytest.mark.corpus
def test_a_program_has_the_outputs_of_its_hcl(random, meaning, language):
    converted, expected = meaning
    folder = random[0].parent / f"meaning-{language}"
    shutil.copytree(random[0] / "examples/uuid" / language, folder, ignore=shutil.ignore_patterns("Pulumi.test.yaml"))
    (folder / "Pulumi.yaml").write_text(f"name: {folder.name}\nruntime: any\n")
    code = converted.programs[language]["index_id_Id_1"]
    (folder / FILES[language]).write_text(code, encoding="utf-8")
    outputs, _ = up(random, language, folder)
    # Languages differ in the spaces and the order of keys that they give JSON.
    assert outputs | {"json": json.loads(outputs["json"])} == expected | {"json": json.loads(expected["json"])}


@SLOW
@pytest.mark.parametrize("language", ["typescript", "python", "csharp"])
@pytest.mark.corpus
def test_the_program_with_every_function_compiles(meaning, language, tmp_path):
    converted, _ = meaning
    example_compilers.CHECKS[language](tmp_path / language, converted, converted.programs[language])


@SLOW
@pytest.mark.corpus
def test_each_projects_own_manifest_finds_the_sdk(random, tmp_path):
    shutil.copytree(random[0], tmp_path, dirs_exist_ok=True)
    folder = tmp_path / "examples/pet"
    run("npm", "install", "--no-audit", "--no-fund", cwd=folder / "typescript")
    run("npx", "tsc", "--noEmit", cwd=folder / "typescript")
    run("node", "-e", "require('@pulumi/random').Pet", cwd=folder / "typescript")
    run("python3", "-m", "venv", "venv", cwd=folder / "python")
    run("venv/bin/pip", "install", "-r", "requirements.txt", cwd=folder / "python")
    run("venv/bin/python", "-c", "from pulumi_random import Pet", cwd=folder / "python")
    go(folder / "go", "mod", "tidy")
    go(folder / "go", "list", "-deps", ".")
    dotnet_build(folder / "csharp", tmp_path / "artifacts")
    run("mvn", "--batch-mode", "compile", cwd=folder / "java", env=maven_env(tmp_path / "maven"))
    assert sorted(it.name for it in folder.glob("java/target/classes/com/pulumi/random/P*.class")) == [
        *["Pet.class", "PetArgs$Builder.class", "PetArgs.class"]
    ]


@pytest.fixture
def acme(tmp_path):
    write_page(tmp_path / "docs", "acme_server", {"Leaning": (FIXTURES / "hcl/other_providers.tf").read_text()})
    bridgegen(tmp_path, "tfgen", "--schema", FIXTURES / "export.json", "--docs", tmp_path / "docs")
    return tmp_path


def test_an_example_that_needs_another_provider_gives_way_to_required_inputs(acme):
    names = ["acme_server", "Server", "data.acme_network"]
    report = json.loads(bridgegen(acme, "--json", "examples", *names, "--language", "nodejs,yaml").stdout)
    assert [(it["path"], it["source"], it["config"]) for it in report["projects"]] == [
        (f"examples/{folder}/{language}", "requiredInputs", [key])
        for folder, key in [("server", "networkId"), ("get-network", "name")]
        for language in ["typescript", "yaml"]
    ]
    for language in ["typescript", "yaml"]:
        settings = yaml.safe_load((acme / "examples/server" / language / "Pulumi.yaml").read_text())["config"]
        assert settings["networkId"]["default"] == "example-network-id"


def test_what_upstream_leaves_to_the_reader_becomes_a_placeholder_in_config(tmp_path):
    server = 'resource "acme_server" "%s" {\n  network_id = "<network ID>"\n  zone = "west"\n}\n'
    write_page(tmp_path / "docs", "acme_server", {"Two": server % "a" + server % "b"})
    bridgegen(tmp_path, "tfgen", "--schema", FIXTURES / "export.json", "--docs", tmp_path / "docs")
    [project] = json.loads(bridgegen(tmp_path, "--json", "examples", "server", "--language=python").stdout)["projects"]
    assert (project["source"], project["config"]) == ("upstream", ["networkId"])
    folder = tmp_path / project["path"]
    assert (folder / "__main__.py").read_text().count("network_id=network_id") == 2
    assert "default: example-network-id # a placeholder" in (folder / "Pulumi.yaml").read_text()


def test_an_unknown_name_gets_the_nearest_ones(acme):
    done = bridgegen(acme, "examples", "acme_servr", check=False)
    assert done.returncode == 1 and "`acme_server`" in done.stderr
    assert not (acme / "examples").exists()


def test_go_projects_import_the_major_version_of_the_sdk(acme):
    bridgegen(acme, "build-sdks", "--language", "go", env={"PROVIDER_VERSION": "3.0.0"})
    bridgegen(acme, "examples", "network", "--language", "go")
    assert '/sdk/v3/go/acme"' in (acme / "examples/network/go/main.go").read_text()
    assert "/sdk/v3 v3.0.0" in (acme / "examples/network/go/go.mod").read_text()


@SLOW
@pytest.mark.parametrize("name", ["tls-4.3.0", "kubernetes-3.1.0", "postgresql-1.26.0"])
@pytest.mark.corpus
def test_programs_of_required_inputs_compile(name, tmp_path):
    (tmp_path / "docs/resources").mkdir(parents=True)
    write_page(tmp_path / "docs", "none_such", {})
    converted = convert(tmp_path / "project", corpus(f"corpus/{name}/export.json"), tmp_path / "docs")
    assert json.loads(bridgegen(converted.project, "--json", "examples").stdout)["skipped"] == []
    for language, file in FILES.items():
        found = converted.project.glob(f"examples/*/{language}/{file}")
        programs = {
            f"x_{path.relative_to(converted.project).parts[1].replace('-', '_')}": path.read_text() for path in found
        }
        assert len(programs) == sum("deprecationMessage" not in it for it in converted.schema["resources"].values())
        example_compilers.CHECKS[language](tmp_path / language, converted, programs)
