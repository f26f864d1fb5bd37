"""The programs under examples/ compile against the SDKs of their own projects."""

import json
import shutil
from types import SimpleNamespace

import pytest
from examples.example_compilers import CHECKS
from examples.example_programs import LANGUAGES, VERSION
from harness import ROOT, bridgegen, corpus, provider_binary

FILES = {
    "typescript": "index.ts",
    "python": "__main__.py",
    "go": "main.go",
    "csharp": "Program.cs",
    "java": "src/main/java/myproject/App.java",
    "yaml": "Pulumi.yaml",
}
# The rest of the provider would only make the compilers wait.
USED = ["yandex_vpc_network", "yandex_vpc_subnet", "yandex_compute_instance", "yandex_compute_image"]


@pytest.fixture(scope="module", params=["tls", pytest.param("yandex", marks=pytest.mark.corpus)])
def example(request, tmp_path_factory):
    project = tmp_path_factory.mktemp(request.param)
    config = (ROOT / "examples" / request.param / "bridgegen.toml").read_text()
    if request.param == "yandex":
        assert 'version = "0.150.0"' in config
        config, source = f"include = {USED}\n{config}", ["--schema", corpus("corpus/yandex-0.150.0/export.json")]
    else:
        source = ["--provider-binary", provider_binary("tls")]
    (project / "bridgegen.toml").write_text(config)
    shutil.copytree(ROOT / "examples" / request.param / "programs", project / "programs")
    bridgegen(project, "tfgen", "--skip-docs", *source)
    bridgegen(project, "build-sdks", env=VERSION)
    [schema] = project.glob("provider/cmd/*/schema.json")
    return SimpleNamespace(project=project, schema=json.loads(schema.read_text()))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_program_compiles(example, language, tmp_path):
    code = (example.project / "programs" / language / FILES[language]).read_text()
    if language == "yaml":
        code = code.partition("runtime: yaml\n")[2]
    CHECKS[language](tmp_path / language, example, {"program": code})


def test_each_manifest_is_what_bridgegen_examples_writes(example):
    """Other tests install and build from those. These are one folder nearer to the SDKs."""
    name, member = example.schema["name"], min(example.schema["resources"])
    for made in json.loads(bridgegen(example.project, "--json", "examples", member).stdout)["projects"]:
        folder, language = example.project / made["path"], made["language"]
        for path in folder.iterdir():
            if path.is_file() and path.name not in (FILES[language], "Pulumi.yaml", "README.md", ".bridgegen-files"):
                expected = path.read_text().replace("../../../sdk", "../../sdk")
                expected = expected.replace(f"{folder.parent.name}-{language}", f"{name}-{language}")
                assert (example.project / "programs" / language / path.name).read_text() == expected, path
