"""Number kinds and names, against the schemas that Pulumi's tools made from the providers' own code."""

import json

import pytest
from harness import bridgegen, corpus, provider_binary

pytestmark = pytest.mark.corpus


def tfgen(project, *flags):
    project.mkdir(exist_ok=True)
    return json.loads(bridgegen(project, "--json", "tfgen", *flags).stdout)


def schema(project):
    [path] = project.glob("provider/cmd/*/schema.json")
    return json.loads(path.read_text())


def numbers(package, sides):
    """The type of each number under these keys of the members, by the member's class name and the path in it."""
    found = {}

    def walk(properties, path, above):
        for name, spec in properties.items():
            while inner := spec.get("items") or spec.get("additionalProperties"):
                spec = inner
            token = spec.get("$ref", "").removeprefix("#/types/")
            if spec.get("type") in ("integer", "number"):
                found[*path, name] = spec["type"]
            elif token in package.get("types", {}) and token not in above:
                walk(package["types"][token].get("properties", {}), (*path, name), {*above, token})

    for token, member in {
        "::Provider": package["provider"],
        **package["resources"],
        **package.get("functions", {}),
    }.items():
        for side in sides:
            properties = member.get(side, {})
            properties = properties.get("properties", {}) if side in ("inputs", "outputs") else properties
            walk(properties, (token.split(":")[2].lower().removeprefix(package["name"]),), set())
    return found


@pytest.mark.parametrize(("name", "count"), [("random-3.9.0", 16), ("tls-4.3.0", 5), ("postgresql-1.26.0", 7)])
def test_a_binary_gives_every_inputs_published_kind(tmp_path, name, count):
    tfgen(tmp_path, "--provider-binary", provider_binary(name.split("-")[0]))
    published = json.loads(corpus(f"corpus/{name}/published/schema.json").read_text())
    ours = numbers(schema(tmp_path), ["inputProperties", "inputs"])
    # Pulumi's bridge has no functions for ephemeral resources.
    ours = {path: kind for path, kind in ours.items() if not path[0].startswith("open")}
    assert ours == numbers(published, ["inputProperties", "inputs"]) and len(ours) >= count


@pytest.mark.parametrize(
    "published",
    [
        "yandex-0.130.0/published/schema.json",
        "digitalocean-2.79.0/nearest-published.json",
        "cloudflare-4.37.0/nearest-published.json",
    ],
)
def test_an_export_makes_no_float_an_integer(tmp_path, published):
    tfgen(tmp_path, "--schema", corpus(f"corpus/{published.split('/')[0]}/export.json"))
    sides = ["properties", "inputProperties", "inputs", "outputs"]
    ours, theirs = (
        numbers(schema(tmp_path), sides),
        numbers(json.loads(corpus(f"corpus/{published}").read_text()), sides),
    )
    ours_for = {kind: [ours[path] for path in ours if theirs.get(path) == kind] for kind in ("integer", "number")}
    print(published, {kind: (found.count("integer"), len(found)) for kind, found in ours_for.items()})
    assert set(ours_for["number"]) == {"number"} and "integer" in ours_for["integer"]


def case(project, name):
    folder = corpus(f"cases/{name}")
    docs = ["--docs", folder / "docs"] if (folder / "docs").exists() else []
    return tfgen(project, "--schema", folder / "export.json", *docs)


def converts(summary):
    return set(summary["docs"]["examples"]["converted"].values()) == {1}


def test_fractions(tmp_path):
    case(tmp_path, "fractions")
    assert list(numbers(schema(tmp_path), ["properties"]).values()) == ["number"] * 6


def test_large_integers(tmp_path):
    assert converts(case(tmp_path, "large-integers"))
    bridgegen(tmp_path, "build-sdks", "--language", "dotnet")
    code = (tmp_path / "sdk/dotnet/Volume.cs").read_text()
    assert "Input<double>? Size" in code and "Output<double?> Size" in code


def test_meaningful_names(tmp_path):
    summary = case(tmp_path, "meaningful-names")
    assert (summary["autoNamed"], len(summary["notAutoNamed"])) == ([], 3)


def test_data_source_id(tmp_path):
    assert converts(case(tmp_path, "data-source-id"))
    assert "id" in schema(tmp_path)["functions"]["acme:index/getNetwork:getNetwork"]["inputs"]["properties"]
