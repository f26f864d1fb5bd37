"""Small configurations are applied by OpenTofu, migrated, and previewed.

Installing a project takes far longer than converting it, so all go into one root: side by side, or each as a module.
"""

import re
import shutil
import textwrap

import pytest
from harness import corpus
from migrate.migrations import HERE, LANGUAGES, Migration, requirements, server_env
from plugin import servers

PROVIDERS = ["consul", "local", "postgresql", "random", "time", "tls", "vault"]
FILES = HERE / "configurations/files"
SECRETS = ["literal-secret-value", "default-secret-value", "first-secret-word", "literal-role-password"]
SECRETS += ["unmarked-password", "literal-vault-secret", "password-in-a-local", "BEGIN PRIVATE KEY"]
SECRETS += ["ephemeral-variable-value"]
NEED_THE_STATE = {
    "a function that nothing converts, on a secret",
    "an absolute path",
    "keys from the attributes of several",
    "a value of the built-in provider",
    "blocks that nothing converts",
}
# A component's constructor cannot wait for a data source there.
NEED_IT_IN_A_TYPESCRIPT_MODULE = {
    "a data source with a relative path",
    "one for each that a data source finds",
    "the agent's own data",
}


def own_configurations():
    """Each starts with `### TITLE`, and has X in every name that must be its own."""
    texts = (path.read_text() for path in sorted(HERE.glob("configurations/*.tf")))
    parts = [part.split("\n", 1) for text in texts for part in text.split("### ")[1:]]
    return {f"c{i}": (title, re.sub(r"(?<![A-Z])X(?![A-Z])", f"c{i}", hcl)) for i, (title, hcl) in enumerate(parts)}


def providers_of(hcl):
    return requirements(*(name for name in PROVIDERS if re.search(rf'"{name}_|::{name}::', hcl)))


def arrange(migration, configurations, as_modules):
    migration.copy(FILES)
    for module in migration.source.glob("*/main.tf"):
        module.with_name("versions.tf").write_text(providers_of(module.read_text()))
    everything = "".join(hcl for _, hcl in configurations.values())
    root = providers_of(everything) + (
        'provider "postgresql" { sslmode = "disable" }\n' * ("postgresql_" in everything)
    )
    for name, (_, hcl) in configurations.items():
        if as_modules:
            # The root's outputs show whether those of the module are right.
            root += f'module "{name}" {{ source = "./{name}" }}\n'
            root += (
                f'output "{name}" {{\n  value = module.{name}\n  sensitive = {str("sensitive" in hcl).lower()}\n}}\n'
            )
            migration.write({f"{name}/main.tf": hcl.replace('"./', '"../'), f"{name}/versions.tf": providers_of(hcl)})
            if "notes" in hcl:
                shutil.copytree(FILES / "notes", migration.source / name / "notes")
        else:
            migration.write({f"{name}.tf": hcl})
    return migration.write({"main.tf": root})


def from_state(report, configurations):
    places = {note["place"] for note in report["notes"] if note["kind"] == "fromState"}
    names = {re.split(r"[./]", place)[0] for place in places}
    return {configurations.get(name, [name])[0] for name in names}


@pytest.mark.parametrize(
    ("language", "as_modules"),
    [
        ("typescript", False),
        ("python", True),
        pytest.param("typescript", True, marks=pytest.mark.slow),
        pytest.param("python", False, marks=pytest.mark.slow),
    ],
)
def test_our_own_preview_empty(tmp_path, language, as_modules):
    configurations = own_configurations()
    with servers.vault() as vault, servers.postgres() as postgres, servers.consul() as consul:
        migration = arrange(Migration(tmp_path, server_env(vault, postgres, consul)), configurations, as_modules)
        # PostgreSQL refuses grants that run at once. A second run settles what the first one's reads changed.
        migration.apply("-parallelism=1").tofu("apply", "-auto-approve", "-parallelism=1")
        report = migration.migrate(language)
        migration.pulumi("preview", "--expect-no-changes")
    expected = NEED_THE_STATE | (NEED_IT_IN_A_TYPESCRIPT_MODULE if as_modules and language == "typescript" else set())
    assert from_state(report, configurations) == expected
    assert migration.files_that_show(*SECRETS) == []
    print(f"{len(configurations)} configurations, {report['instances']} instances, {len(expected)} need the state")


def documented_examples():
    """Without the resources of clouds, which only use the result, and with a value for each variable."""
    examples = []
    for page in sorted(corpus("corpus/random-3.9.0/docs").rglob("*.md")):
        for hcl in map(textwrap.dedent, re.findall(r"```terraform\n(.*?)```", page.read_text(), re.S)):
            hcl = re.sub(r'(?ms)^resource "(?!random_).*?^}', "", hcl)
            variables = "".join(
                f'variable "{it}" {{ default = "given" }}\n' for it in set(re.findall(r"var\.(\w+)", hcl))
            )
            examples += [(page.name, hcl + variables)] if "resource " in hcl and "ephemeral " not in hcl else []
    return {f"c{i}": example for i, example in enumerate(examples)}


@pytest.mark.corpus
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_examples_of_random_preview_empty(tmp_path, language):
    examples = documented_examples()
    migration = arrange(Migration(tmp_path), examples, as_modules=True).apply()
    report = migration.migrate(language)
    assert (len(examples), report["notes"]) == (19, [])
    assert migration.changes("--refresh") == {}
