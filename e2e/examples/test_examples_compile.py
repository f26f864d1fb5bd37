"""Every converted example passes its language's compiler against the generated SDK, and nearly all convert."""

import re

import pytest
from examples.example_compilers import CHECKS
from examples.example_programs import FENCE, LANGUAGES, convert_corpus, convert_fixtures
from examples.pulumi_yaml import check_program

# The most examples that may be called upstream's fault.
MAX_INVALID = {"fixtures": 0, "random-3.9.0": 0, "yandex-0.150.0": 45, "yandex-0.123.0": 25}
MARKS = {"fixtures": [], "yandex-0.123.0": [pytest.mark.corpus, pytest.mark.slow]}


@pytest.fixture(
    scope="module", params=[pytest.param(name, marks=MARKS.get(name, pytest.mark.corpus)) for name in MAX_INVALID]
)
def converted(request, tmp_path_factory):
    folder, name = tmp_path_factory.mktemp("converted"), request.param
    return convert_fixtures(folder) if name == "fixtures" else convert_corpus(folder, name)


def test_the_rates(converted):
    summary, name = converted.summary, converted.project.name
    assert summary["all"] == summary["valid"] + len(summary["invalid"])
    assert len(summary["invalid"]) <= MAX_INVALID.get(name, 0)
    for language in LANGUAGES:
        # What the summary counts is what the other tests compile.
        assert len(converted.programs[language]) == summary["converted"][language] + len(summary["minimal"])
        # The fixtures go out of their way to find the limits, which the snapshots of the unit tests record.
        assert summary["converted"][language] >= (0.97 if name in MAX_INVALID else 0.5) * summary["valid"]


def test_every_resource_has_an_example_in_every_language_and_imports_itself(converted):
    for token, resource in converted.schema["resources"].items():
        assert {language for _, language, _ in FENCE.findall(resource["description"])} >= set(LANGUAGES), token
        assert set(re.findall(r"pulumi import (\w+:\S+)", resource["description"])) <= {token}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_program_compiles(converted, language, tmp_path):
    assert converted.programs[language]
    CHECKS[language](tmp_path / language, converted, converted.programs[language])


def test_the_yaml_check_finds_faults(tmp_path):
    schema = convert_fixtures(tmp_path).schema
    server = "resources:\n  web:\n    type: acme:Server\n    properties:\n      "
    assert check_program(schema, server + "networkId: n") == []
    for fault in ["zone: a", "networkId: [a]", "networkId: 1", "networkId: ${web.no}", "{networkId: n, cores: a}"]:
        assert check_program(schema, server + fault), fault
