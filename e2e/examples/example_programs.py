"""Converts a provider's examples, and takes the programs out of the schema, where users' tools find them."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT, bridgegen, corpus

LANGUAGES = ["typescript", "python", "go", "csharp", "java", "yaml"]
FIXTURES = ROOT / "crates/codegen/tests/generate/examples"
FENCE = re.compile(r"^(`{3,})(\w+)\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
VERSION = {"PROVIDER_VERSION": "1.2.3"}


@dataclass
class Converted:
    project: Path
    summary: dict
    schema: dict
    # By language, then by a name that is an identifier everywhere.
    programs: dict


def write_page(docs, resource, examples):
    (docs / "resources").mkdir(parents=True, exist_ok=True)
    blocks = "".join(f"### {title}\n\n```terraform\n{hcl}```\n\n" for title, hcl in examples.items())
    page = f"# {resource} (Resource)\n\nA resource.\n\n## Example Usage\n\n{blocks}"
    (docs / "resources" / f"{resource.split('_', 1)[1]}.md").write_text(page, encoding="utf-8")


def convert(project, export, docs, config="[java]\n"):
    project.mkdir(parents=True, exist_ok=True)
    (project / "bridgegen.toml").write_text(config)
    report = json.loads(bridgegen(project, "--json", "tfgen", "--schema", export, "--docs", docs).stdout)
    bridgegen(project, "build-sdks", env=VERSION)
    schema = json.loads(next(project.glob("provider/cmd/*/schema.json")).read_text(encoding="utf-8"))
    programs = {language: {} for language in LANGUAGES}
    for token, description in descriptions(schema):
        # Every example that converts at all has a TypeScript program, which comes first.
        number = 0
        for _, language, code in FENCE.findall(description):
            number += language == "typescript"
            if language in programs and number:
                programs[language][re.sub(r"\W", "_", f"{token.split(':', 1)[1]}_{number}")] = code
    return Converted(project, report["docs"]["examples"], schema, programs)


def descriptions(schema):
    members = {**schema.get("resources", {}), **schema.get("functions", {}), "pulumi:provider": schema["provider"]}
    for token, member in members.items():
        yield token, member.get("description", "")


def convert_corpus(folder, name):
    return convert(folder / name, corpus(f"corpus/{name}/export.json"), corpus(f"corpus/{name}/docs"))


def convert_fixtures(folder):
    examples = {path.stem: path.read_text(encoding="utf-8") for path in sorted(FIXTURES.glob("hcl/*.tf"))}
    write_page(folder / "acme-docs", "acme_server", examples)
    config = (FIXTURES / "bridgegen.toml").read_text()
    return convert(folder / "acme", FIXTURES / "export.json", folder / "acme-docs", config)
