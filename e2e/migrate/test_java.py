"""A migration to Java, proved by the real language host and Maven."""

import os

import pytest
from harness import tool
from migrate.migrations import Migration, requirements
from sdk.java_toolchain import maven_env

MAIN = """
variable "teams" {
  type    = map(number)
  default = { billing = 2, search = 3 }
}

resource "random_pet" "team" {
  for_each = var.teams
  length   = each.value
  keepers  = { name = upper(each.key), settings = jsonencode({ size = each.value, path = "<a>" }) }
}

resource "tls_private_key" "key" {
  count     = 2
  algorithm = "ED25519"
}

resource "tls_cert_request" "request" {
  private_key_pem = tls_private_key.key[1].private_key_pem
  dns_names       = [for pet in random_pet.team : "${pet.id}.test"]
  subject {
    common_name = <<-TEXT
      first
        second "${random_pet.team["search"].id}"
    TEXT
  }
}

output "names" {
  value = tls_cert_request.request.dns_names
}
"""


@pytest.mark.slow
def test_nothing_is_recreated(tmp_path):
    migration = Migration(tmp_path, maven_env(tmp_path / "maven"))
    migration.env["PATH"] = f"{tool('pulumi-java') / 'bin'}{os.pathsep}{migration.env['PATH']}"
    report = migration.write({"main.tf": requirements("random", "tls") + MAIN}).apply().migrate("java")
    assert (report["instances"], report["notes"], report["differences"]) == (5, [], [])
    migration.pulumi("config", "set", "teams", '{"billing": 2, "search": 4}')
    assert set(migration.changes()) == {"team-search", "request"}
