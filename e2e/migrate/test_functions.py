"""Each function gives what `tofu console` gives, and fails where it fails."""

import base64
import json
import os

import pytest
from harness import ROOT
from migrate.calls import FILES, calls
from migrate.migrations import LANGUAGES, Migration

SEED = int(os.environ.get("BRIDGEGEN_SEED", 1))
CALLS_OF_EACH = 40
# The first two give another result each time, and the others have tests of their own.
NOT_COMPARED = {"timestamp", "uuid", "sensitive", "nonsensitive", "templatefile"}


def test_every_converted_function_is_compared():
    table = (ROOT / "crates/codegen/src/hcl/library.rs").read_text().split("const FUNCTIONS")[1].split("];")[0]
    converted = {name for text in table.split('"')[1::2] for name in text.replace("\\", "").split()}
    assert len(converted) > 80 and converted - NOT_COMPARED <= calls(SEED, 1).keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_agrees_with_the_console(tmp_path, language):
    groups = list(calls(SEED, CALLS_OF_EACH).values())
    results = ["".join(f'    try(jsonencode({call}), "fails"),\n' for call in group) for group in groups]
    blocks = (
        f'locals {{\n  r{i} = [\n{it}  ]\n}}\noutput "r{i}" {{ value = local.r{i} }}\n' for i, it in enumerate(results)
    )
    migration = Migration(tmp_path).write({"main.tf": "".join(blocks), **FILES}).apply()
    everything = ", ".join(f"local.r{i}" for i in range(len(groups)))
    answer = migration.tofu("console", input=f"base64encode(jsonencode([{everything}]))").stdout
    expected = json.loads(base64.b64decode(json.loads(answer)))

    report = migration.migrate(language, check=False)
    assert report["error"] is None, report["error"]["message"]
    assert [note for note in report["notes"] if note["kind"] != "notCopied"] == []
    migration.pulumi("up", "--yes", "--skip-preview")
    outputs = json.loads(migration.pulumi("stack", "output", "--json").stdout)
    rows = (row for i, group in enumerate(groups) for row in zip(group, expected[i], outputs[f"r{i}"], strict=True))
    wrong = [f"{call} is {theirs}, not {ours}" for call, theirs, ours in rows if theirs != ours]
    assert not wrong, "\n".join(wrong)
    assert report["ok"]
    print(f"{sum(map(len, groups))} calls of {len(groups)} functions and operators")
