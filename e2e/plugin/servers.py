"""Real servers on loopback, and a proxy that makes one refuse."""

import base64
import contextlib
import http.client
import json
import os
import shutil
import socket
import subprocess
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import run, tool
from plugin.cloud import wait_until

PASSWORD = "MARKER-7f3a"


def free_ports(count):
    with contextlib.ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]


@contextlib.contextmanager
def serving(command, is_ready, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options) as process:
        try:
            wait_until(is_ready, f"{command[0]} answers")
            yield
        finally:
            process.terminate()


class Postgres:
    def __init__(self, port):
        self.port = port
        self.settings = {"host": "127.0.0.1", "port": port, "username": "admin", "sslmode": "disable"}
        self.settings["password"] = PASSWORD

    def sql(self, statement, database="postgres", user="admin", password=PASSWORD, check=True):
        address = f"host=127.0.0.1 port={self.port} user={user} dbname={database} password={password}"
        return run(tool("postgresql") / "bin/psql", "-XAtc", statement, address, check=check).stdout.splitlines()


@contextlib.contextmanager
def postgres():
    programs = (tool("postgresql") / "bin").resolve()
    # PostgreSQL refuses to run as root, and other users cannot enter pytest's folders.
    user = "nobody" if os.getuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        shutil.chown(folder, user or os.getuid())
        Path(folder, "password").write_text(PASSWORD)
        initdb = ["--no-sync", "--no-locale", "-E", "UTF8", "-U", "admin", "--auth=scram-sha-256", "--pwfile=password"]
        subprocess.run([programs / "initdb", *initdb, "data"], check=True, user=user, cwd=folder, capture_output=True)
        server = Postgres(*free_ports(1))
        command = [programs / "postgres", "-D", "data", "-F", "-h", "127.0.0.1", "-p", str(server.port), "-k", folder]
        with serving(command, lambda: server.sql("select 1", check=False), user=user, cwd=folder):
            yield server


def request(port, method, path, body=None, headers=()):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(method, path, body, dict(headers))
        reply = connection.getresponse()
        return reply.status, reply.getheaders(), reply.read()


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        # Vault's provider retries a mount's update for a minute.
        is_write = self.command != "GET" and not self.path.endswith("/tune")
        is_delete = self.command == "DELETE" or "/deregister" in self.path
        is_write = is_write and not (is_delete and self.server.spares_deletes)
        refusals = [it for word, it in self.server.refusals.items() if word in f"{self.path} {body}" and is_write]
        if refusals:
            status, headers, reply = refusals[0], [], json.dumps({"errors": ["refused for the test"]}).encode()
        else:
            status, headers, reply = request(self.server.target, self.command, self.path, body, self.headers.items())
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in ("content-length", "transfer-encoding"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST = do_PUT = do_DELETE = relay


class Proxy(ThreadingHTTPServer):
    """Providers come through it. A write that holds a word of `refusals` gets that word's status."""

    request_queue_size = 128

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), Relay)
        self.target, self.refusals, self.spares_deletes = target, {}, False
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()


class Api:
    def __init__(self, proxy):
        self.proxy, self.port, self.refusals = proxy, proxy.target, proxy.refusals
        self.address = f"127.0.0.1:{proxy.server_port}"

    def call(self, method, path, body=None):
        """The reply's JSON, or None for what does not exist."""
        data = json.dumps(body) if isinstance(body, dict) else body
        status, _, reply = request(self.port, method, f"/v1/{path}", data, {"X-Vault-Token": PASSWORD})
        assert status < 400 or status == 404, reply
        return json.loads(reply) if reply and status != 404 else None

    def answers(self, path):
        with contextlib.suppress(OSError, AssertionError):
            return self.call("GET", path)


class Vault(Api):
    @property
    def settings(self):
        return {"address": f"http://{self.address}", "token": PASSWORD, "skip_child_token": True, "max_retries": 0}

    def data(self, path, method="GET", body=None):
        return (self.call(method, path, body) or {}).get("data")

    def keys(self, path):
        return (self.data(f"{path}?list=true") or {}).get("keys", [])

    def policy(self, name):
        return (self.data(f"sys/policies/acl/{name}") or {}).get("policy")

    def encrypt(self, mount, key, text):
        body = {"plaintext": base64.b64encode(text.encode()).decode()}
        return self.data(f"{mount}/encrypt/{key}", "POST", body)["ciphertext"]

    def decrypt(self, mount, key, ciphertext):
        return base64.b64decode(
            self.data(f"{mount}/decrypt/{key}", "POST", {"ciphertext": ciphertext})["plaintext"]
        ).decode()


@contextlib.contextmanager
def vault():
    [port] = free_ports(1)
    command = [tool("hashicorp") / "env/bin/vault", "server", "-dev", "-dev-no-store-token"]
    command += [f"-dev-root-token-id={PASSWORD}", f"-dev-listen-address=127.0.0.1:{port}"]
    with Proxy(port) as proxy, serving(command, lambda: Vault(proxy).answers("sys/mounts/secret")):
        yield Vault(proxy)


class Consul(Api):
    @property
    def settings(self):
        return {"address": self.address, "datacenter": "dc1"}

    def value(self, key):
        found = self.call("GET", f"kv/{key}")
        return found and base64.b64decode(found[0]["Value"] or "").decode()


@contextlib.contextmanager
def consul():
    port, server, serf = free_ports(3)
    ports = f"ports {{ http = {port}, server = {server}, serf_lan = {serf}, serf_wan = -1, dns = -1, grpc = -1 }}"
    command = [tool("hashicorp") / "env/bin/consul", "agent", "-dev", "-node=agent", "-bind=127.0.0.1", "-hcl", ports]
    command += ["-hcl", "disable_update_check = true", "-hcl", "limits { http_max_conns_per_client = 0 }"]
    with Proxy(port) as proxy, serving(command, lambda: Consul(proxy).answers("catalog/nodes")):
        yield Consul(proxy)
