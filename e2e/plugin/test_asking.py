"""What `tfgen` learns from a provider's validation, and what the plugin does with the names that it makes up."""

import json
import tomllib

import pytest
from harness import bridgegen, provider_binary, pulumi_env, run
from plugin.client import Refused

KINDS = {"narrow": "integer", "wide": "large-integer", "loose": "float"}
TIERS = ["cold", "hot", "very hot"]


def tfgen(project, binary, *flags, **options):
    return json.loads(bridgegen(project, "--json", "tfgen", "--provider-binary", binary, *flags, **options).stdout)


def lock(project):
    return tomllib.loads((project / "bridgegen.lock").read_text())


def schema_file(project):
    [path] = project.glob("provider/cmd/*/schema.json")
    return path


def journal(binary):
    path = binary.parent / "journal.jsonl"
    lines = path.read_text().splitlines()
    path.unlink()
    return [json.loads(line) for line in lines]


@pytest.fixture(scope="module")
def asked(packages, tmp_path_factory):
    project = tmp_path_factory.mktemp("asked")
    tfgen(project, packages.switched(project / "binary", "kinds"))
    return project


@pytest.mark.parametrize(("resource", "numbers"), [("testbed_kinds", 38), ("testbed_legacy_kinds", 37)])
def test_kinds_and_values_are_told_apart_at_any_depth(asked, resource, numbers):
    fields, answers = lock(asked)["resources"][resource]["fields"], lock(asked)["answers"]["resources"][resource]
    expected = {path: KINDS[path.rpartition("_")[2]] for path, field in fields.items() if "number" in field}
    assert len(expected) == numbers
    assert answers["numbers"] == expected == {path: fields[path]["number"] for path in expected}
    assert answers["values"] == {path: TIERS for path in fields if path.endswith("tier")}


def test_allowed_values_are_described_and_pulumi_accepts_the_schema(asked, tmp_path):
    inputs = json.loads(schema_file(asked).read_text())["resources"]["testbed:index/kinds:Kinds"]["inputProperties"]
    assert inputs["tier"]["description"] == "Allowed values: `cold`, `hot`, `very hot`."
    assert [inputs[name]["type"] for name in ("tier", "aWide", "bLoose")] == ["string", "integer", "number"]
    run("pulumi", "schema", "check", schema_file(asked), env=pulumi_env(tmp_path))


def test_a_name_that_would_be_refused_is_not_made_up(asked):
    resources = lock(asked)["resources"]
    assert "auto_name" not in resources["testbed_strict"]["fields"]["name"]
    assert resources["testbed_legacy_account"]["fields"]["name"]["auto_name"]


def test_a_made_up_name_that_is_refused_is_not_dropped(packages, launch):
    package = packages.testbed("[resources.testbed_strict]\nauto_naming = true", switches="kinds")
    resource = launch(package).configure().resource("testbed_strict")
    with pytest.raises(Refused, match="name: .*refuses the name that was generated.*letters alone"):
        resource.check({"key": "a"})
    assert resource.check({"key": "a", "name": "mine"})["name"] == "mine"


def test_a_stack_keeps_a_name_that_is_no_longer_made_up(packages, launch):
    old = launch().configure().created("testbed_legacy_account", {"key": "a"})
    new = launch(packages.testbed("auto_naming = false")).configure().resource("testbed_legacy_account")
    assert new.check({"key": "a"}, olds=old.inputs)["name"] == old.inputs["name"]
    assert "name" not in new.check({"key": "b"})


def test_it_only_validates_sees_no_variables_and_asks_nothing_twice(packages, tmp_path):
    binary = packages.switched(tmp_path / "binary", "witness")
    tfgen(tmp_path, binary, env={"ACME_TOKEN": "hunter2", "TF_LOG_SDK": "hunter2"})
    first = journal(binary)
    assert {entry["call"] for entry in first} == {"Environment", "Start", "Validate"}
    assert "hunter2" not in json.dumps(first[0]) and not any(it.startswith("PATH=") for it in first[0]["variables"])

    assert tfgen(tmp_path, binary)["files"]["written"] == []
    assert {entry["call"] for entry in journal(binary)} == {"Environment", "Start"}

    tfgen(tmp_path, packages.switched(tmp_path / "binary", "witness,kinds"))
    new = {entry["type"] for entry in journal(binary) if entry["call"] == "Validate"}
    assert new == {"testbed_kinds", "testbed_legacy_kinds", "testbed_strict"}


def test_a_crash_or_a_hang_costs_only_that_answer(packages, asked, tmp_path):
    summary = tfgen(tmp_path, packages.switched(tmp_path / "binary", "kinds,temperamental"))
    assert summary["unanswered"] == ["testbed_temperamental"]
    answers = lock(tmp_path)["answers"]["resources"]
    own = answers.pop("testbed_temperamental")
    assert (own["numbers"], own["values"]) == ({"a_wide": "large-integer", "b_loose": "float"}, {"tier": TIERS})
    assert answers == lock(asked)["answers"]["resources"]


@pytest.mark.slow
def test_a_member_that_answers_slowly_is_given_up_on_and_keeps_its_answers(packages, tmp_path):
    binary = packages.switched(tmp_path / "binary", "sluggish")
    assert tfgen(tmp_path, binary)["unanswered"] == ["testbed_sluggish"]
    assert lock(tmp_path)["answers"]["resources"]["testbed_sluggish"]["numbers"] == {"a_wide": "large-integer"}
    assert tfgen(tmp_path, binary)["unanswered"] == []


def test_a_real_providers_forgotten_credential_is_secret(tmp_path):
    tfgen(tmp_path, provider_binary("vault"))
    bridgegen(tmp_path, "docs")
    page = (tmp_path / "docs/installation-configuration.md").read_text()
    assert "config set --secret vault:token VALUE" in page and "config set vault:tokenName VALUE" in page
