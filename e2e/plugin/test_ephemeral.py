"""Ephemeral resources are opened by a function, renewed while the plugin runs, and closed however it ends."""

import json
import os
import signal
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pulumi
import pytest
from plugin.client import Failed
from plugin.cloud import wait_until
from plugin.wire import UNKNOWN, is_secret, reveal
from pulumi.runtime.proto import engine_pb2

LEASE = "ephemeral.testbed_lease"


def test_a_lease_is_secret_and_is_renewed_until_the_plugin_ends(newer_plugin, cloud):
    assert newer_plugin.invoke(LEASE, {"key": UNKNOWN}) == {}
    result = newer_plugin.invoke(LEASE, {"key": "a", "renews": True})
    newer_plugin.invoke(LEASE, {"key": "b"})
    assert all(map(is_secret, result.values()))
    assert reveal(result["token"]) == cloud.last("open", "a")["token"]
    wait_until(lambda: len(cloud.calls("renew", "a")) >= 3, "it was renewed with each new ticket")
    assert cloud.leases() == ["a", "b"]

    newer_plugin.process.stdin.close()
    newer_plugin.process.wait(timeout=60)
    assert (cloud.leases(), cloud.calls("renew", "b")) == ([], [])
    assert [call["key"] for call in cloud.calls("close")] == ["b", "a"]
    assert newer_plugin.log.text(engine_pb2.WARNING) == ""


def test_failures_are_told_and_hold_up_no_other_lease(launch, newer, cloud):
    plugin = launch(newer).configure()
    for operation, key in [("open", "denied"), ("renew", "stale"), ("close", "stuck")]:
        cloud.fault(operation, key, "error")
    with pytest.raises(Failed, match="refused to open"):
        plugin.invoke(LEASE, {"key": "denied"})
    plugin.invoke(LEASE, {"key": "stale", "renews": True})
    plugin.invoke(LEASE, {"key": "stuck"})
    wait_until(lambda: "testbed_lease could not be renewed" in plugin.log.text(), "the failure is told")

    plugin.process.send_signal(signal.SIGINT)
    plugin.process.wait(timeout=60)
    assert (cloud.leases(), cloud.calls("close", "denied")) == (["stuck"], [])
    assert "testbed_lease could not be closed" in plugin.log.text(engine_pb2.WARNING)


@pytest.mark.parametrize("fault", ["error", "wait"])
def test_a_run_that_fails_or_gets_ctrl_c_closes_its_leases(stack, newer, cloud, fault):
    def program():
        newer.resource("testbed_user", "user", {"key": "a", "passwordWo": newer.invoke(LEASE, {"key": "l"})["token"]})

    cloud.fault("create", "a", fault)
    with stack.install(newer).start(program, "up", "--yes", "--skip-preview") as started:
        if fault == "wait":
            wait_until(lambda: cloud.calls("Waiting"), "the provider is at work")
            assert cloud.leases() == ["l"]
            os.killpg(started.process.pid, signal.SIGINT)
        started.finish(ok=False)
    assert (len(cloud.calls("open")), cloud.leases()) == (1, [])


class TokenService(BaseHTTPRequestHandler):
    """Stands in for HCP Terraform behind Vault: its tokens are among the few leases that Vault's provider revokes."""

    def answer(self, status, body=b""):
        self.send_response_only(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        self.answer(204)

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.issued.append(id := f"at-{len(self.server.issued)}")
        token = {"type": "authentication-tokens", "id": id, "attributes": {"token": f"LEASED-{id}"}}
        self.answer(201, json.dumps({"data": token}).encode())

    def do_DELETE(self):
        id = self.path.rpartition("/")[2]
        self.server.revoked.append(id)
        self.answer(204 if id in self.server.issued else 404)


@pytest.fixture
def token_service():
    with ThreadingHTTPServer(("127.0.0.1", 0), TokenService) as server:
        server.issued, server.revoked = [], []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_a_password_from_vault_logs_in_to_postgresql_and_leaves_no_trace(
    stack, packages, vault, postgres, token_service
):
    vault.call("POST", "secret/data/app", {"data": {"password": "KEPT-in-vault"}})
    vault.call("POST", "sys/mounts/tokens", {"type": "terraform"})
    vault.call("POST", "tokens/config", {"token": "t", "address": f"http://127.0.0.1:{token_service.server_port}"})
    vault.call("POST", "tokens/role/app", {"user_id": "user-1"})
    secrets, database = (
        stack.connect(packages.real("vault"), vault),
        stack.connect(packages.real("postgresql"), postgres),
    )

    def program():
        kept = secrets.invoke("ephemeral.vault_kv_secret_v2", {"mount": "secret", "name": "app"})["data"]["password"]
        leased = secrets.invoke("ephemeral.vault_terraform_token", {"mount": "tokens", "roleName": "app"})["token"]
        for name, password in {"kept": kept, "leased": leased}.items():
            inputs = {"name": name, "login": True, "passwordWo": password, "passwordWoVersion": "1"}
            database.resource("postgresql_role", name, inputs)
        pulumi.export("control", pulumi.Output.secret("decrypted"))

    stack.env["PULUMI_EXPERIMENTAL"] = "true"
    stack.preview(program, "--save-plan=plan.json")
    stack.up(program, "--plan=plan.json")
    assert postgres.sql("select current_user", user="kept", password="KEPT-in-vault") == ["kept"]
    assert postgres.sql("select current_user", user="leased", password="LEASED-at-1") == ["leased"]
    assert postgres.sql("select current_user", user="leased", password="LEASED-at-0", check=False) == []
    assert stack.preview(program, "--expect-no-changes").actions == {}

    everything = stack.everything() + stack.pulumi("stack", "export", "--show-secrets")
    assert '"decrypted"' in everything
    assert "KEPT-in-vault" not in everything
    assert "LEASED-" not in everything
    wait_until(lambda: not vault.keys("sys/leases/lookup/tokens/creds/app"), "Vault holds no lease", seconds=10)
    assert token_service.revoked == token_service.issued == ["at-0", "at-1", "at-2"]
