"""What `migrate` reads, what it refuses, and what it does with a state that is not at rest."""

import json
import shutil

import pytest
from harness import bridgegen, provider_binary, run, tool
from migrate.migrations import Migration, requirements, server_env
from plugin import servers
from plugin.wire import reveal

RANDOM = requirements("random")
PETS = RANDOM + 'resource "random_pet" "a" {}\nresource "random_pet" "b" { prefix = random_pet.a.id }\n'


@pytest.fixture
def pets(tmp_path):
    return Migration(tmp_path).write({"main.tf": PETS}).apply()


def with_state(migration, change):
    state = migration.state()
    change(state)
    return migration.write({"terraform.tfstate": json.dumps(state)})


def test_values_come_from_every_place_that_terraform_reads(tmp_path):
    names = ["plain", "json", "auto", "named", "environment", "listed", "unset"]
    variables = "".join(f'variable "{name}" {{ default = "default" }}\n' for name in names if name != "listed")
    variables += 'variable "listed" { type = list(number) }\nvariable "hidden" { sensitive = true }\n'
    keepers = ", ".join(f"{name} = jsonencode(var.{name})" for name in [*names, "hidden"])
    generated = {"resource": {"random_id": {"json": {"byte_length": 1, "prefix": '${upper("a")}$${b}'}}}}
    files = {
        "main.tf": f'\ufeff{RANDOM}{variables}resource "random_pet" "a" {{\r\n  keepers = {{ {keepers} }}\r\n}}\r\n',
        "main_override.tf": 'resource "random_pet" "a" { length = 3 }\n',
        "generated.tf.json": json.dumps(generated),
        "terraform.tfvars": 'plain = "tfvars"\nauto = "lost"\nhidden = <<EOT\ntwo lines\nof secret\nEOT\n',
        "terraform.tfvars.json": '{"json": {"a": [1, "${x}"]}}',
        "z.auto.tfvars": 'auto = 5\nnamed = "lost"\n',
        "prod.tfvars": 'named = "a=b"\n',
    }
    env = {"TF_VAR_environment": "[not parsed]", "TF_VAR_listed": "[1, 2.5]", "TF_VAR_plain": "lost"}
    migration = Migration(tmp_path, env).write(files).apply("-var-file=prod.tfvars")
    given = migration.env.pop("TF_VAR_listed")
    assert "main.tf:12: var.listed has no value" in migration.refusal("typescript")
    migration.env["TF_VAR_listed"] = given
    assert migration.migrate("typescript", "--var-file", "terraform/prod.tfvars")["notes"] == []
    config = json.loads(migration.pulumi("config", "--json").stdout)
    assert sorted(config) == sorted(f"infra:{name}" for name in [*names[:-1], "hidden"])
    assert [key for key, setting in config.items() if setting["secret"]] == ["infra:hidden"]
    assert migration.files_that_show("of secret") == []


def test_each_resource_keeps_its_provider_and_a_module_that_was_fetched_is_a_component(tmp_path):
    with servers.vault() as first, servers.vault() as second:
        module = 'resource "vault_policy" "own" {\n  name = "own"\n  policy = "# own"\n}\n'
        module += (
            'resource "vault_policy" "other" {\n  provider = vault.other\n  name = "other"\n  policy = "# other"\n}\n'
        )
        aliased = requirements("vault").replace('" }', '", configuration_aliases = [vault.other] }')
        (repository := tmp_path / "policies").mkdir()
        (repository / "main.tf").write_text(aliased + module)
        commit = "git init -q && git add . && git -c user.name=Test -c user.email=test@example.test commit -qm Add"
        run("sh", "-c", commit, cwd=repository)
        main = f"""{requirements("vault")}
            variable "token" {{ sensitive = true }}
            provider "vault" {{
              alias   = "second"
              address = "{second.settings["address"]}"
              token   = var.token
            }}
            module "swapped" {{
              source    = "git::{repository.as_uri()}"
              providers = {{ vault = vault.second, vault.other = vault }}
            }}
        """
        env = server_env(first) | {"TF_VAR_token": servers.PASSWORD}
        migration = Migration(tmp_path / "run", env).write({"main.tf": main}).apply()
        migration.migrate("typescript")
        assert (migration.out / "components/swapped.ts").is_file() and migration.files_that_show(servers.PASSWORD) == []
        assert migration.changes("--refresh") == {}
        assert (second.policy("own"), first.policy("other")) == ("# own", "# other")
        # With no update before it, the stack alone must know where each one is.
        migration.pulumi("destroy", "--yes", "--skip-preview")
        assert (second.policy("own"), first.policy("other")) == (None, None)


def test_the_stack_has_dependencies_options_and_private_data_before_any_update(tmp_path):
    kept = 'resource "postgresql_role" "kept" {\n  name = random_pet.b.id\n  lifecycle { prevent_destroy = true }\n}\n'
    main = PETS.replace(RANDOM, requirements("random", "postgresql")) + kept
    with servers.postgres() as postgres:
        migration = Migration(tmp_path, server_env(postgres=postgres) | {"PGSSLMODE": "disable"})
        migration.write({"main.tf": main}).apply().migrate("yaml")
    resources = migration.resources()
    first, second, role = resources["Pet", "a"], resources["Pet", "b"], resources["Role", "kept"]
    assert (second["dependencies"], second["propertyDependencies"]["prefix"]) == ([first["urn"]], [first["urn"]])
    assert role["protect"] and role["inputs"]["name"] == second["id"]
    [instance] = next(it for it in migration.state()["resources"] if it["name"] == "kept")["instances"]
    assert json.loads(role["outputs"]["__meta"])["private_state"] == instance["private"]


def test_what_terraform_would_still_do_is_shown_and_the_run_can_be_repeated(pets):
    def unsettle(state):
        [a], [b] = (resource["instances"] for resource in state["resources"])
        state["resources"][0]["instances"].append(
            a | {"deposed": "00000001", "attributes": a["attributes"] | {"id": "old"}}
        )
        b["status"] = "tainted"
        state["resources"].append(state["resources"][1] | {"name": "removed", "instances": [dict(a)]})

    settled = json.dumps(pets.state())
    report = with_state(pets, unsettle).migrate("typescript", check=False)
    shown = {(it["operation"], it["urn"].split("::")[-1]) for it in report["differences"]}
    assert not report["ok"] and {("delete-replaced", "a"), ("replace", "b"), ("delete", "removed")} <= shown
    exported = json.loads(pets.pulumi("stack", "export").stdout)["deployment"]["resources"]
    assert [it["id"] for it in exported if it.get("delete")] == ["old"]

    pets.edit("index.ts", "prefix: a.id", 'prefix: "edited"')
    output = pets.refusal("typescript", "--state", "-", input=settled)
    assert "index.ts was edited" in output and '=> "edited"' in output and "removed" not in output
    (pets.out / "index.ts").unlink()
    assert pets.migrate("typescript", "--state", "-", input=settled)["differences"] == []

    before = pets.resources()
    assert "is not empty" in pets.refusal("typescript")
    shutil.move(pets.out, pets.root / "moved")
    assert "already has 3 resources" in pets.refusal("typescript")
    assert pets.resources() == before


def test_a_stack_that_was_updated_since_a_failed_run_is_refused(pets):
    pets.write({"more.tf": 'resource "random_pet" "new" {}\n'})
    assert "create urn:pulumi:dev::infra::random:index/pet:Pet::new" in pets.refusal("yaml")
    pets.pulumi("up", "--yes", "--skip-preview")
    assert "already has 4 resources" in pets.refusal("yaml")


def test_a_state_or_a_lock_that_does_not_fit_is_refused(pets):
    state = pets.state()
    for text, expected in [
        (json.dumps(state | {"version": 3}), "format version 3"),
        (json.dumps({"encrypted_data": "abc", "encryption_version": "v0"}), "tofu state pull"),
        (json.dumps(state)[:-20], "cut short"),
        (json.dumps(state).replace("hashicorp/random", "acme/random"), "acme/random, which is not locked"),
    ]:
        assert expected in pets.refusal("yaml", "--state", "-", input=text) and not pets.out.exists()
    newer = json.dumps(state).replace('"schema_version": 0', '"schema_version": 9')
    assert "random_pet.a does not fit hashicorp/random" in pets.refusal("yaml", "--state", "-", input=newer)
    pets.write({".terraform/terraform.tfstate": '{"backend": {"type": "s3"}}'})
    assert "terraform state pull" in pets.refusal("yaml")


def test_a_state_of_an_older_provider_is_upgraded_by_a_package_of_ones_own(tmp_path):
    main = RANDOM + 'resource "random_password" "word" { length = 12 }\nresource "random_pet" "pet" {}\n'
    migration = Migration(tmp_path).write({"main.tf": main})
    migration.tofu("init", f"-plugin-dir={tool('terraform-old')}/env/plugins")
    migration.tofu("workspace", "new", "prod")
    migration.tofu("apply", "-auto-approve")
    (package := tmp_path / "own").mkdir()
    settings = (
        'name = "chance"\nplugin_download_url = "http://127.0.0.1:1/a@b"\n[upstream]\nsource = "hashicorp/random"\n'
    )
    (package / "bridgegen.toml").write_text(f'{settings}binary = "{provider_binary("random")}"\n')
    bridgegen(package, "tfgen")
    report = migration.migrate("typescript", "--package", package)
    assert (report["stack"], report["packages"][0]["name"]) == ("prod", "chance")
    assert json.loads(reveal(migration.resources()["Password", "word"]["outputs"]["__meta"]))["schema_version"] != "0"


@pytest.mark.slow
def test_an_ephemeral_password_reaches_its_write_only_argument_after_the_migration(tmp_path):
    hcl = (
        requirements("vault", "postgresql")
        + """
        provider "postgresql" { sslmode = "disable" }
        ephemeral "vault_kv_secret_v2" "app" {
          mount = "secret"
          name  = "app"
        }
        resource "postgresql_role" "app" {
          name                = "app"
          login               = true
          password_wo         = ephemeral.vault_kv_secret_v2.app.data["password"]
          password_wo_version = "version-1"
          lifecycle { ignore_changes = [password_wo] }
        }
    """
    )
    with servers.vault() as vault, servers.postgres() as postgres:
        vault.call("POST", "secret/data/app", {"data": {"password": "first-MARKER"}})
        migration = Migration(tmp_path, server_env(vault, postgres)).write({"main.tf": hcl}).apply()
        assert migration.migrate("yaml")["notes"] == []
        vault.call("POST", "secret/data/app", {"data": {"password": "second-MARKER"}})
        migration.edit("Pulumi.yaml", "version-1", "version-2")
        migration.pulumi("up", "--yes", "--skip-preview")
        assert postgres.sql("select current_user", user="app", password="second-MARKER") == ["app"]
    assert "MARKER" not in migration.pulumi("stack", "export", "--show-secrets").stdout


@pytest.mark.slow
def test_a_write_only_argument_that_does_not_convert_stops_the_migration(tmp_path):
    hcl = """
        resource "vault_database_secret_backend_connection" "app" {
          backend           = "db"
          name              = "app"
          verify_connection = false
          postgresql {
            connection_url      = "postgresql://127.0.0.1:1/app"
            password_wo         = base64gzip("word")
            password_wo_version = 1
          }
        }
    """
    with servers.vault() as vault:
        vault.call("POST", "sys/mounts/db", {"type": "database"})
        migration = Migration(tmp_path, server_env(vault)).write({"main.tf": requirements("vault") + hcl}).apply()
        assert "connection.app cannot be converted" in migration.refusal("yaml")
