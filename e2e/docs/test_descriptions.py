"""Real providers' docs: how much is described, and that the text is upstream's and in the right place."""

import json
import re

import pytest
from docs.documented import descriptions, from_corpus, inputs, schema, schema_file
from harness import bridgegen, corpus, pulumi_env, run, tool

pytestmark = pytest.mark.corpus

OLD, NEW = "yandex-0.123.0", "yandex-0.150.0"
# What bridgegen respells or re-addresses, which splits a text into the runs that it copies.
RESPELLED = r"<span pulumi.*?</span>|```.*?```|`[^`]*`|\]\([^)]*\)|\]\[[^\]]*\]|\w*_\w*|[\n()]"
REWRITTEN = re.compile(RESPELLED + r"|Terraform|Pulumi|meta-argument|resource option", re.S)


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    found = {}
    for name in (OLD, NEW):
        folder = tmp_path_factory.mktemp(name)
        found[name] = from_corpus(folder, name, "--skip-examples")["docs"], schema(folder)
    return found


def words(text):
    return re.findall(r"[^\W_]+", text.lower())


def triples(text):
    found = words(text)
    return set(zip(found, found[1:], found[2:], strict=False))


def copied_triples(text):
    return set().union(*map(triples, REWRITTEN.split(text)))


def pages(name):
    return {path: path.read_text() for path in corpus(f"corpus/{name}/docs").rglob("*") if path.is_file()}


@pytest.mark.parametrize(("name", "limit"), [(OLD, 0.19), (NEW, 0.13)])
def test_few_inputs_lack_a_description(generated, name, limit):
    summary, package = generated[name]
    found = inputs(package)
    lacking = sum(not text for text in found.values())
    print(f"{name}: {lacking} of {len(found)} inputs lack a description")
    assert lacking / len(found) <= limit
    assert (summary["descriptions"]["inputs"], summary["descriptions"]["described"]) == (
        len(found),
        len(found) - lacking,
    )


@pytest.mark.parametrize("name", [OLD, NEW])
def test_no_text_is_invented(generated, name):
    export = json.loads(corpus(f"corpus/{name}/export.json").read_text())
    upstream = set().union(*map(triples, {*pages(name).values(), *descriptions(export)}))
    package = generated[name][1]
    del package["functions"]["pulumi:providers:yandex/terraformConfig"]
    texts = set(descriptions({part: package[part] for part in ("resources", "functions", "types", "config")}))
    assert {text for text in texts if not copied_triples(text) <= upstream} == set()


@pytest.mark.parametrize("name", [OLD, NEW])
def test_every_note_is_kept(generated, name):
    kept = set().union(*map(triples, set(descriptions(generated[name][1]))))
    notes = {(path.name, note) for path, page in pages(name).items() for note in re.findall(r"(?m)^ *[-~!]> .*", page)}
    assert len(notes) > 100
    assert sorted((page, note) for page, note in notes if not copied_triples(note) <= kept) == []


def test_the_pages_alone_give_each_input_the_text_that_the_export_has_for_it(generated, tmp_path):
    def blank(value):
        is_described = "description_kind" in value
        return {key: inner for key, inner in value.items() if key != "description" or not is_described}

    export = tmp_path / "export.json"
    export.write_text(json.dumps(json.loads(corpus(f"corpus/{NEW}/export.json").read_text(), object_hook=blank)))
    from_corpus(tmp_path, NEW, "--skip-examples", export=export)
    from_pages = inputs(schema(tmp_path))
    exported = tmp_path / "exported"
    exported.mkdir()
    from_corpus(exported, NEW, "--skip-docs")
    stated = inputs(schema(exported))
    both = [path for path, text in from_pages.items() if text and stated[path]]
    assert len(both) > 4000
    # Upstream's page still lists versions that its export has dropped, so with both the export wins.
    stale = "MdbPostgresqlCluster.config.version"
    assert [path for path in both if not set(words(from_pages[path])) <= set(words(stated[path]))] == [stale]
    assert inputs(generated[NEW][1])[stale] == stated[stale]


@pytest.mark.parametrize(
    ("path", "own_word"),
    [
        ("MdbClickhouseCluster.clickhouse.resources.diskSize", "ClickHouse"),
        ("MdbClickhouseCluster.zookeeper.resources.diskSize", "ZooKeeper"),
        ("DatatransferEndpoint.settings.mysqlTarget.connection.onPremise.hosts", "MySQL"),
        ("DatatransferEndpoint.settings.postgresTarget.connection.onPremise.hosts", "PostgreSQL"),
        ("DatatransferEndpoint.settings.kafkaSource.connection.onPremise", "Kafka"),
        ("ApiGateway.logOptions.folderId", "log group"),
    ],
)
def test_blocks_of_one_name_keep_their_own_text(generated, path, own_word):
    assert own_word in inputs(generated[OLD][1])[path]


def test_pulumi_accepts_the_markup_and_each_sdk_shows_its_own_language(tmp_path):
    from_corpus(tmp_path, "random-3.9.0")
    run(tool("pulumi") / "bin/pulumi", "schema", "check", schema_file(tmp_path), env=pulumi_env(tmp_path / "home"))
    bridgegen(tmp_path, "build-sdks")
    marks = {
        "nodejs/**/password.d.ts": ("`minUpper`", "import * as random from"),
        "python/**/password.py": ("`min_upper`", "import pulumi_random as random"),
        "go/**/password.go": ("`MinUpper`", "pulumi.Run(func"),
        "dotnet/**/Password.cs": ("`MinUpper`", "Deployment.RunAsync"),
    }
    for pattern, (mention, example) in marks.items():
        [source] = [path.read_text() for path in (tmp_path / "sdk").glob(pattern)]
        assert mention in source, pattern
        assert [mark for _, mark in marks.values() if mark in source] == [example], pattern
        assert "pulumi-lang" not in source and "PulumiCodeChooser" not in source
        assert "pulumi import random:index/password:Password password" in source
