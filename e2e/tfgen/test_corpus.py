"""Real exports and real published schemas."""

import json
import re
import sys

import pytest
from harness import bridgegen, corpus, provider_binary, pulumi_env, run

pytestmark = pytest.mark.corpus

QUICK = ["yandex-0.150.0", "random-3.9.0", "tls-4.3.0", "local-2.9.0", "time-0.14.0", "postgresql-1.26.0", "helm-3.1.2"]
LARGE = [*(f"yandex-0.{minor}.0" for minor in (76, 123, 130, 181)), "kubernetes-3.1.0", "vault-5.9.0", "aws-6.46.0"]
LARGE += ["cloudflare-4.37.0", "digitalocean-2.79.0"]
EXPORTS = [
    "cases/clashes.json",
    "cases/shapes.json",
    *(f"corpus/{name}/export.json" for name in QUICK),
    *(pytest.param(f"corpus/{name}/export.json", marks=pytest.mark.slow) for name in LARGE),
]


def tfgen(project, name, *flags):
    export = corpus(f"corpus/{name}/export.json")
    return json.loads(bridgegen(project, "--json", "tfgen", "--schema", export, *flags).stdout)


def generated(project, file="schema.json"):
    [path] = project.glob(f"provider/cmd/*/{file}")
    return path


def load(path):
    return json.loads(path.read_text())


def parity(project, name, *flags):
    published = corpus(f"corpus/{name}/published/schema.json")
    last = run(sys.executable, corpus("bin/parity"), generated(project), published, *flags).stdout.splitlines()[-1]
    print(name, last)
    return {row.strip(): float(rate) for row, rate in re.findall(r"([a-z ]+) ([\d.]+)% of \d+", last)}


@pytest.mark.parametrize("export", EXPORTS)
def test_the_schema_has_every_member_and_pulumi_accepts_it(tmp_path, export):
    summary = json.loads(bridgegen(tmp_path, "--json", "tfgen", "--schema", corpus(export)).stdout)
    [provider] = load(corpus(export))["provider_schemas"].values()
    members = sum(len(found) for key, found in provider.items() if key not in ("provider", "resource_identity_schemas"))
    assert (summary["leftOut"], summary["resources"] + summary["functions"]) == ([], members)
    run("pulumi", "schema", "check", generated(tmp_path), env=pulumi_env(tmp_path / "home"))
    bridgegen(tmp_path, "tfgen", "--schema", corpus(export), "--check")


def test_the_rules_alone_come_close_to_a_published_schema(tmp_path):
    tfgen(tmp_path, "yandex-0.130.0")
    rates = parity(tmp_path, "yandex-0.130.0", "--wider-numbers")
    assert rates["tokens"] == 100 and rates["properties"] >= 97.5 and rates["type names"] >= 99.8


@pytest.mark.parametrize("name", ["random-3.9.0", "tls-4.3.0", "postgresql-1.26.0", "yandex-0.130.0"])
def test_a_takeover_matches_and_later_runs_need_no_baseline(tmp_path, name):
    tfgen(tmp_path, name, "--baseline", corpus(f"corpus/{name}/published"))
    assert set(parity(tmp_path, name).values()) == {100}
    assert tfgen(tmp_path, name)["files"]["written"] == []
    run("pulumi", "schema", "check", generated(tmp_path), env=pulumi_env(tmp_path / "home"))
    changes = json.loads(bridgegen(tmp_path, "--json", "diff", corpus(f"corpus/{name}/published")).stdout)
    # The Yandex baseline is two upstream releases older than its export.
    breaking = [change["change"] for change in changes["breaking"] if change["change"] != "added as a required input"]
    # The address of the plugins is the new maintainer's to give.
    assert [change for change in breaking if "download URL" not in change] == []


def test_a_takeover_keeps_defaults_aliases_and_twins(tmp_path):
    published = corpus("corpus/postgresql-1.26.0/published")
    tfgen(tmp_path, "postgresql-1.26.0", "--baseline", published)
    tfgen(tmp_path, "postgresql-1.26.0")
    ours, mapping = load(generated(tmp_path)), load(generated(tmp_path, "mapping.json"))
    timeout = ours["provider"]["inputProperties"]["connectTimeout"]
    assert (timeout["default"], timeout["defaultInfo"]["environment"]) == (180, ["PGCONNECT_TIMEOUT"])
    assert mapping["config"]["connect_timeout"]["default"] == {"env": ["PGCONNECT_TIMEOUT"], "value": 180}
    assert ours["config"]["variables"]["sslmode"]["defaultInfo"]["environment"] == ["PGSSLMODE"]
    old, new = (
        "postgresql:index/defaultPrivileg:DefaultPrivileg",
        "postgresql:index/defaultPrivileges:DefaultPrivileges",
    )
    assert ours["resources"][new]["aliases"] == [{"type": old}]
    assert "DefaultPrivileges" in ours["resources"][old]["deprecationMessage"]
    assert mapping["resources"][old]["terraform"] == mapping["resources"][new]["terraform"]
    assert ours["language"]["csharp"]["namespaces"] == {"postgresql": "PostgreSql"}


def name_table(project):
    """The Pulumi name, shape and type name of everything, by Terraform path."""
    mapping = load(generated(project, "mapping.json"))
    table = {}

    def walk(path, fields, above):
        for name, field in fields.items():
            table[*path, name] = field["name"], field.get("object")
            if "object" in field and field["object"] not in above:
                walk((*path, name), mapping["objects"][field["object"]], {*above, field["object"]})

    for kind in ("resources", "dataSources"):
        for token, member in mapping[kind].items():
            table[kind, member["terraform"]] = token, None
            walk((kind, member["terraform"]), member["fields"], set())
    return table


def test_four_upstream_versions_rename_nothing(tmp_path):
    before, removed_in_all = {}, 0
    for version in ("0.76.0", "0.123.0", "0.130.0", "0.150.0"):
        tfgen(tmp_path, f"yandex-{version}")
        after = name_table(tmp_path)
        for path in before.keys() & after.keys():
            (name, old_type), (new_name, new_type) = before[path], after[path]
            assert name == new_name and (old_type == new_type or not old_type or not new_type), path
        if before:
            breaking = json.loads(bridgegen(tmp_path, "--json", "diff", "old.json").stdout)["breaking"]
            assert not [change for change in breaking if re.search("renamed|its name in", change["change"])]
            reported = {change["subject"] for change in breaking if change["change"].endswith("removed")}
            gone = [path for path in before.keys() - after.keys() if len(path) == 2 or path[:-1] in after]
            subjects = {".".join(before[path[:end]][0] for end in range(2, len(path) + 1)) for path in gone}
            assert subjects == {subject for subject in reported if not subject.startswith(("provider", "config"))}
            removed_in_all += len(gone)
        before = after
        (tmp_path / "old.json").write_bytes(generated(tmp_path).read_bytes())
    assert removed_in_all > 0


def test_plurals_and_singulars_match_pulumis_inflector(tmp_path):
    rows = [line.split("\t") for line in corpus("cases/inflections.tsv").read_text().splitlines()[1:]]
    block = lambda name: {"block": {"block_types": {name: {"nesting_mode": "list", "block": {}}}}}  # noqa: E731
    resources = {f"a_r{index}x": block(row[0]) for index, row in enumerate(rows)}
    export = {"format_version": "1.0", "provider_schemas": {"a": {"resource_schemas": resources}}}
    bridgegen(tmp_path, "tfgen", "--schema", "-", input=json.dumps(export))
    table = name_table(tmp_path)
    for index, (terraform, _, name, singular) in enumerate(rows):
        found, token = table["resources", f"a_r{index}x", terraform]
        assert (found, token.split(":")[2]) == (name, f"R{index}x{singular[0].upper()}{singular[1:]}")


@pytest.mark.parametrize("name", ["random-3.9.0", "postgresql-1.26.0", "time-0.14.0"])
def test_an_export_reuses_the_answers_of_a_binary(tmp_path, name):
    def generated():
        texts = [path.read_text() for path in sorted(tmp_path.glob("provider/cmd/*/*.json"))]
        # Only the export gives the provider's address, which links need.
        texts = [re.sub(r"\[([^]\n]*)\]\(https[^)]*\)", r"\1", text) for text in texts]
        # Only the binary gives the reason for a deprecation.
        return [re.sub(r'"deprecationMessage": .*', "deprecated", text) for text in texts]

    bridgegen(tmp_path, "tfgen", "--provider-binary", provider_binary(name.split("-")[0]))
    from_binary = generated()
    # With nothing but the answers left, every kind is decided anew.
    lock = tmp_path / "bridgegen.lock"
    lock.write_text(re.split(r"\n\[(provider\]|resources\.)", lock.read_text())[0] + "\n[end]\n")
    tfgen(tmp_path, name)
    assert len(from_binary) == 2 and generated() == from_binary
