"""Changes that lose data unless the plugin takes care, checked by what Vault, Consul and PostgreSQL then hold."""

import json

import pulumi
import pytest
from plugin.servers import PASSWORD
from plugin.wire import exposed, is_secret

SECRET = 'hunter<2>"x'
WIDE = 'path "*" { capabilities = ["read", "sudo"] }'
NARROW = 'path "*" { capabilities = ["read"] }'


@pytest.fixture
def on_vault(packages, stack, vault):
    return stack.connect(packages.real("vault"), vault)


@pytest.fixture
def on_consul(packages, stack, consul):
    return stack.connect(packages.real("consul"), consul)


@pytest.fixture
def on_postgres(packages, stack, postgres):
    return stack.connect(packages.real("postgresql"), postgres)


def transit_key(package, name):
    mount = package.resource("vault_mount", "transit", {"path": "transit", "type": "transit"})
    inputs = {"backend": mount.path, "name": name, "deletionAllowed": True}
    package.resource("vault_transit_secret_backend_key", "key", inputs)


def test_a_key_named_after_a_certificate_outlives_it(stack, vault, on_vault):
    vault.call("POST", "sys/mounts/pki", {"type": "pki"})
    vault.call("POST", "pki/root/generate/internal", {"common_name": "root", "key_type": "ec", "ttl": "48h"})
    vault.call("POST", "pki/roles/any", {"allow_any_name": True, "key_type": "ec", "ttl": "1h"})

    def program(other_name):
        inputs = {"backend": "pki", "name": "any", "commonName": "shop", "altNames": [other_name]}
        return lambda: transit_key(
            on_vault, on_vault.resource("vault_pki_secret_backend_cert", "cert", inputs).commonName
        )

    stack.up(program("one"))
    ciphertext = vault.encrypt("transit", "shop", "precious")
    assert stack.up(program("two")).actions == {"cert": "replace"}
    assert vault.decrypt("transit", "shop", ciphertext) == "precious"


def test_a_key_named_after_another_plugins_file_outlives_it(packages, stack, vault, on_vault):
    stack.install(local := packages.real("local"))

    def program(content):
        inputs = {"filename": "shop", "content": content}
        return lambda: transit_key(on_vault, local.resource("local_file", "file", inputs).filename)

    stack.up(program("one"))
    ciphertext = vault.encrypt("transit", "shop", "precious")
    assert stack.up(program("two")).actions == {"file": "replace"}
    assert vault.decrypt("transit", "shop", ciphertext) == "precious"
    assert (stack.folder / "shop").read_text() == "two"


def test_an_update_that_vault_refused_is_made_by_the_next_run(stack, vault, on_vault):
    def program(policy):
        return lambda: on_vault.resource("vault_policy", "policy", {"name": "app", "policy": policy})

    stack.up(program(WIDE))
    vault.refusals["app"] = 503
    stack.up(program(NARROW), ok=False)
    vault.refusals.clear()
    assert stack.up(program(NARROW)).actions == {"policy": "update"}
    assert vault.policy("app") == NARROW


def test_an_update_that_consul_refused_is_made_by_the_next_run(stack, consul, on_consul):
    def program(value):
        return lambda: on_consul.resource("consul_key_prefix", "keys", {"pathPrefix": "app/", "subkeys": {"a": value}})

    stack.up(program("old"))
    consul.refusals["app"] = 413
    stack.up(program("new"), ok=False)
    consul.refusals.clear()
    stack.up(program("new"))
    assert consul.value("app/a") == "new"


@pytest.mark.parametrize("way", ["--replace", "taint"])
def test_a_policy_that_the_user_replaces_exists(stack, vault, on_vault, way):
    def program():
        on_vault.resource("vault_policy", "policy", {"name": "app", "policy": NARROW})

    stack.up(program)
    urn = stack.stored()["policy"]["urn"]
    if way == "taint":
        stack.pulumi("state", "taint", "--yes", urn)
    assert stack.up(program, *[f"--replace={urn}"] * (way == "--replace")).actions == {"policy": "replace"}
    assert vault.policy("app") == NARROW and len(stack.entries()) == 1


def test_a_grant_that_is_replaced_on_changes_exists(stack, postgres, on_postgres):
    postgres.sql("create role app")

    def program(*privileges):
        inputs = {"database": "postgres", "role": "app", "objectType": "database", "privileges": privileges}
        return lambda: on_postgres.resource("postgresql_grant", "grant", inputs, replace_on_changes=["*"])

    stack.up(program("CONNECT"))
    assert stack.up(program("CONNECT", "CREATE")).actions == {"grant": "replace"}
    assert postgres.sql("select has_database_privilege('app', 'postgres', 'create')") == ["t"]


def test_an_attribute_that_the_stored_state_lacks_is_read_and_replaces_nothing(stack, on_postgres):
    def program():
        inputs = {"name": "one", "database": "postgres", "returns": "integer", "body": "BEGIN RETURN 1; END;"}
        on_postgres.resource("postgresql_function", "function", inputs)

    stack.up(program)
    stack.edit("function", lambda resource: resource["outputs"].pop("language"))
    assert stack.up(program).actions == {}


def test_an_alias_to_a_type_that_cannot_take_the_state_is_refused(stack, vault, on_vault):
    vault.call("POST", "sys/mounts/kv", {"type": "kv", "options": {"version": "2"}})
    stack.up(lambda: on_vault.resource("vault_generic_secret", "secret", {"path": "kv/app", "dataJson": '{"a":"1"}'}))

    def program():
        aliases = [pulumi.Alias(type_=on_vault.token("vault_generic_secret"))]
        inputs = {"mount": "kv", "name": "app", "dataJson": '{"a":"1"}'}
        on_vault.resource("vault_kv_secret_v2", "secret", inputs, aliases=aliases)

    assert "cannot move to vault_kv_secret_v2" in stack.up(program, ok=False).diagnostics("secret")
    assert vault.data("kv/data/app")["metadata"]["version"] == 1


def test_a_renamed_roles_new_id_reaches_its_dependents(stack, postgres, on_postgres):
    def program(name):
        def declare():
            role = on_postgres.resource("postgresql_role", "role", {"name": name})
            on_postgres.resource("postgresql_role", "user", {"name": "reader", "searchPaths": [role.id]})

        return declare

    stack.up(program("before"))
    assert "pulumi up --refresh" in stack.up(program("after")).diagnostics("role", "warning")
    assert stack.up(program("after")).actions == {"user": "update"}
    assert postgres.sql("select rolconfig from pg_roles where rolname = 'reader'") == ["{search_path=after}"]


def test_a_large_number_arrives_exactly(launch, packages, consul):
    plugin = launch(packages.real("consul")).configure(consul.settings)
    inputs = {"keys": [{"path": "a", "value": "x", "flags": float(2**62)}]}
    thing = plugin.created("consul_keys", inputs)
    assert consul.call("GET", "kv/a")[0]["Flags"] == 2**62
    assert thing.action(inputs) == "none"


def test_a_password_from_inside_a_secret_document_is_masked_in_the_servers_error(stack, on_vault):
    def program():
        # Vault quotes a value that it cannot take as a duration.
        document = pulumi.Output.secret(json.dumps({"type": "kv", "config": {"default_lease_ttl": SECRET}}))
        on_vault.resource("vault_generic_endpoint", "mount", {"path": "sys/mounts/kv", "dataJson": document})

    assert "[secret]" in stack.up(program, ok=False).diagnostics("mount")
    assert stack.files_holding("hunter") == []


def test_a_functions_error_does_not_quote_its_argument(packages, stack):
    stack.install(time := packages.real("time"))
    failed = stack.up(
        lambda: pulumi.export(
            "time", time.invoke("rfc3339_parse", {"timestamp": pulumi.Output.secret(SECRET)}, "functions")
        ),
        ok=False,
    )
    assert "[timestamp]" in failed.output
    assert stack.files_holding("hunter") == []


def test_a_secret_that_becomes_the_id_is_hidden_where_it_can_be_and_reported(stack, on_vault):
    inputs = {"policy": NARROW}
    done = stack.up(
        lambda: on_vault.resource("vault_policy", "policy", inputs | {"name": pulumi.Output.secret("hunter2")})
    )
    outputs = stack.stored()["policy"]["outputs"]
    assert is_secret(outputs["id"]) and "hunter2" not in exposed(outputs) and PASSWORD not in exposed(outputs)
    assert "ID holds a secret" in done.diagnostics("policy", "warning")
