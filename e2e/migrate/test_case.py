"""A CA, a private key, passwords and grants, none of which an import by ID could carry over."""

import json

import pytest
from harness import corpus
from migrate.migrations import LANGUAGES, Migration, server_env
from plugin import servers

pytestmark = pytest.mark.corpus


def held(vault):
    kept = {name: vault.data(f"legacy/data/{name}")["data"] for name in ("jwt", "billing/db", "search/db")}
    return kept | {"ca": vault.data("legacy-pki/cert/ca")["certificate"]}


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_recreated_and_an_edit_and_a_destroy_work(tmp_path, language):
    with servers.vault() as vault, servers.postgres() as postgres:
        migration = Migration(tmp_path, server_env(vault, postgres)).copy(corpus("cases/migration")).apply()
        before, files = held(vault), migration.fingerprint()
        report = migration.migrate(language)
        assert (report["instances"], report["notes"], report["differences"]) == (17, [], [])
        assert migration.fingerprint() == files
        password = before["billing/db"]["password"]
        assert migration.files_that_show(password, before["jwt"]["key"], servers.PASSWORD) == []
        migration.pulumi("preview", "--expect-no-changes")
        assert migration.changes("--refresh") == {}

        migration.pulumi("config", "set", "teams", '["billing", "search", "audit"]')
        migration.edit(
            "components/team.*",
            '\\"read\\"' if language == "python" else '"read"]',
            '\\"list\\"' if language == "python" else '"list"]',
        )
        migration.pulumi("up", "--yes", "--skip-preview")
        assert held(vault) == before
        assert "list" in vault.policy("billing") and postgres.sql("select 1 from pg_database where datname = 'audit'")
        result = migration.resources()["Password", "team-billing-db"]["outputs"]["result"]
        assert json.loads(result["plaintext"]) == password

        migration.pulumi("destroy", "--yes", "--skip-preview")
        assert "legacy/" not in vault.data("sys/mounts") and vault.policy("billing") is None
        assert postgres.sql("select rolname from pg_roles where rolname in ('billing', 'search', 'audit')") == []
