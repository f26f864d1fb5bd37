"""The projects whose SDKs go through every language's compiler."""

import json

import pytest
from harness import bridgegen, corpus

from sdk import awkward_export, tricky_exports

VERSION = "1.2.3"
OWN = {"clashing": tricky_exports.clashing_names, "hard": tricky_exports.hard_shapes, "awkward": awkward_export.export}
# The rest are in the corpus.
CASES = ["clashes", "shapes"]
QUICK = ["random-3.9.0", "tls-4.3.0", "yandex-0.150.0"]
SLOW = [
    *CASES,
    "cloudflare-4.37.0",
    "digitalocean-2.79.0",
    "helm-3.1.2",
    "kubernetes-3.1.0",
    "local-2.9.0",
    "postgresql-1.26.0",
    "time-0.14.0",
    "vault-5.9.0",
    "yandex-0.76.0",
    "yandex-0.123.0",
    "yandex-0.130.0",
    "yandex-0.181.0",
]
# Slow too, and minutes for each compiler.
AWS = "aws-6.46.0"
IN_CORPUS, SLOW_IN_CORPUS = [pytest.mark.corpus], [pytest.mark.corpus, pytest.mark.slow]


def each(slow=()):
    """Every project as a parameter. `slow` names the quick ones that take this compiler minutes."""
    marks = {name: SLOW_IN_CORPUS if name in [*SLOW, *slow] else IN_CORPUS for name in [*QUICK, *SLOW]}
    marks[AWS] = SLOW_IN_CORPUS
    return [*OWN, *(pytest.param(name, marks=its_marks) for name, its_marks in marks.items())]


def project(name, tmp, languages, *tfgen_arguments):
    """Runs `tfgen` and `build-sdks` in the new folder `tmp/name`, and gives that folder."""
    folder = tmp / name
    folder.mkdir(parents=True)
    if name == "awkward":
        (folder / "bridgegen.toml").write_text(awkward_export.CONFIG)
    if name in OWN:
        export = folder / "export.json"
        export.write_text(json.dumps(OWN[name]()))
    else:
        export = corpus(f"cases/{name}.json" if name in CASES else f"corpus/{name}/export.json")
    if name == AWS:
        (folder / "bridgegen.toml").write_text('[modules]\nstrategy = "inferred"\n')
    docs = ["--docs", export.parent / "docs"] if (export.parent / "docs").is_dir() else []
    env = {"PROVIDER_VERSION": VERSION}
    bridgegen(folder, "tfgen", "--schema", export, *docs, *tfgen_arguments, env=env)
    languages = [languages] if isinstance(languages, str) else languages
    bridgegen(folder, "build-sdks", "--language", ",".join(languages), env=env)
    return folder
