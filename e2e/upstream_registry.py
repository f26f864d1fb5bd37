"""A Terraform provider registry and network mirror on loopback, which signs its releases with a test key.

with Registry(tmp_path / "registry") as registry:
    registry.publish("3.9.0", {HOST: provider_binary("random")})
    bridgegen(project, "init", registry.source, env=registry.env)
"""

import contextlib
import functools
import hashlib
import io
import json
import platform
import ssl
import struct
import sys
import tempfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import run, tool

HOST = f"{sys.platform}_{'amd64' if platform.machine() == 'x86_64' else 'arm64'}"
LICENCE = b"The licence of the test release.\n"


def stub_executable(target):
    """Only the header of an executable for a platform such as `darwin_arm64`, for builds that cannot be had."""
    system, processor = target.split("_")
    pick = (lambda amd64, _: amd64) if processor == "amd64" else (lambda _, arm64: arm64)
    header = {
        "linux": b"\x7fELF\2\1\1".ljust(16, b"\0") + struct.pack("<HH", 2, pick(62, 183)),
        "darwin": struct.pack("<II", 0xFEEDFACF, pick(0x01000007, 0x0100000C)),
        "windows": b"MZ".ljust(60, b"\0") + struct.pack("<I4sH", 64, b"PE", pick(0x8664, 0xAA64)),
    }[system]
    return header.ljust(256, b"\0")


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100755 << 16
            writer.writestr(entry, content)
    return archive.getvalue()


@contextlib.contextmanager
def keyring():
    tool("signing")
    with tempfile.TemporaryDirectory() as home:
        try:
            yield Path(home), functools.partial(run, "gpg", "--homedir", home, "--batch", "--passphrase", "")
        finally:
            run("gpgconf", "--homedir", home, "--kill", "gpg-agent")


@functools.cache
def key_pair(name):
    """The secret and public halves of an RSA key that signs with a subkey, as HashiCorp's does."""
    with keyring() as (_, gpg):
        recipe = "Key-Type: RSA\nKey-Length: 2048\nKey-Usage: cert\nSubkey-Type: RSA\nSubkey-Length: 2048\n"
        gpg("--generate-key", input=f"%no-protection\n{recipe}Subkey-Usage: sign\nName-Real: Test {name}\n")
        return gpg("--armor", "--export-secret-keys").stdout, gpg("--armor", "--export").stdout


def revoked_key(name):
    """The public half, once its owner has revoked it."""
    with keyring() as (home, gpg):
        gpg("--import", input=key_pair(name)[0])
        answers = "y\n0\n\ny\n"
        certificate = run(
            "gpg", "--homedir", home, "--no-tty", "--command-fd", "0", "--gen-revoke", "Test", input=answers
        )
        gpg("--import", input=certificate.stdout)
        return gpg("--armor", "--export").stdout


@functools.cache
def signature(content, signer):
    with keyring() as (home, gpg):
        gpg("--import", input=key_pair(signer)[0])
        (home / "sums").write_bytes(content)
        gpg("--detach-sign", home / "sums")
        return (home / "sums.sig").read_bytes()


def certificate(folder, names=("localhost",)):
    """A server's TLS context, and the PEM file of the private authority that vouches for it."""
    tool("signing")
    new = functools.partial(run, "openssl", "req", "-x509", "-nodes", "-newkey", "ec", cwd=folder)
    curve = ("-pkeyopt", "ec_paramgen_curve:P-256")
    new(*curve, "-subj", "/CN=Test authority", "-keyout", "ca.key", "-out", "ca.pem")
    signed = ("-CA", "ca.pem", "-CAkey", "ca.key", "-addext", "basicConstraints=CA:FALSE")
    alternatives = ("-addext", "subjectAltName=" + ",".join(f"DNS:{name}" for name in names))
    new(*curve, *signed, *alternatives, "-subj", "/CN=Test server", "-keyout", "server.key", "-out", "server.pem")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "server.pem", folder / "server.key")
    return context, folder / "ca.pem"


class Registry:
    """Without `tls`, the CLI config in `env` names the service, since discovery is always over https."""

    def __init__(self, folder, name="random", tls=False, token=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.name, self.token, self.cache = name, token, folder / "cache"
        self.files = {"/.well-known/terraform.json": b'{"providers.v1": "/v1/providers/"}'}
        self.faults = {}  # By the end of a path: a status, or "cut".
        self.requests = []  # Each is a path and its Authorization header.
        self.versions = {}
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, self))
        self.host = f"localhost:{self.server.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}"
        self.source = f"{self.host}/acme/{name}"
        self.config = folder / "terraformrc"
        self.env = {"TF_CLI_CONFIG_FILE": self.config, "BRIDGEGEN_CACHE_DIR": self.cache, "BRIDGEGEN_HTTP_RETRY_MS": 1}
        if tls:
            context, self.env["SSL_CERT_FILE"] = certificate(folder, ("localhost", "mirror.test"))
            self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
        service = f'host "{self.host}" {{\n  services = {{ "providers.v1" = "{self.url}/v1/providers/" }}\n}}\n'
        self.config.write_text("" if tls else service)

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    def publish(self, version, binaries, extra_files=None, signer="publisher"):
        """`binaries` maps platforms such as `linux_amd64` to a path, or to None for a stub."""
        stem = f"terraform-provider-{self.name}"
        sums, archives, base = f"/files/{version}/SHA256SUMS", {}, f"/v1/providers/acme/{self.name}"
        self.files[sums] = b""
        for target, binary in binaries.items():
            executable = f"{stem}_v{version}{'.exe' if target.startswith('windows') else ''}"
            content = binary.read_bytes() if binary else stub_executable(target)
            archive = zipped({executable: content, "LICENSE.txt": LICENCE, **(extra_files or {})})
            file_name, digest = f"{stem}_{version}_{target}.zip", hashlib.sha256(archive).hexdigest()
            self.files[f"/files/{version}/{file_name}"] = archive
            self.files[sums] += f"{digest}  {file_name}\n".encode()
            archives[target] = {"url": f"/files/{version}/{file_name}", "hashes": [f"zh:{digest}"]}
            system, processor = target.split("_")
            self.files[f"{base}/{version}/download/{system}/{processor}"] = {
                "protocols": ["5.0"],
                "os": system,
                "arch": processor,
                "filename": file_name,
                "download_url": archives[target]["url"],
                "shasum": digest,
                "shasums_url": sums,
                "shasums_signature_url": f"{sums}.sig",
                "signing_keys": {"gpg_public_keys": [{"ascii_armor": key_pair("publisher")[1]}]},
            }
        self.files[f"{sums}.sig"] = signature(self.files[sums], signer)
        self.versions[version] = {}
        self.files[f"{base}/versions"] = {"versions": [{"version": known} for known in self.versions]}
        self.files[f"/mirror/{self.source}/index.json"] = {"versions": self.versions}
        self.files[f"/mirror/{self.source}/{version}.json"] = {"archives": archives}

    def as_mirror_of(self, address):
        """Settings under which what has been published is that provider, and this server its only source."""
        for path in [path for path in self.files if path.startswith(f"/mirror/{self.source}/")]:
            self.files[path.replace(self.source, address)] = self.files[path]
        self.config.write_text(f'provider_installation {{ network_mirror {{ url = "{self.url}/mirror" }} }}')
        return self.env

    def archive_path(self, version, target=HOST):
        return f"/files/{version}/terraform-provider-{self.name}_{version}_{target}.zip"

    def downloads(self):
        return [path for path, _ in self.requests if path.endswith(".zip")]


class Handler(BaseHTTPRequestHandler):
    def __init__(self, registry, *arguments):
        self.registry = registry
        super().__init__(*arguments)

    def do_GET(self):
        registry, authorization = self.registry, self.headers["Authorization"]
        registry.requests.append((self.path, authorization))
        fault = next((fault for ending, fault in registry.faults.items() if self.path.endswith(ending)), None)
        body = registry.files.get(self.path)
        status = fault if isinstance(fault, int) else 404 if body is None else 200
        is_private = registry.token and self.path.startswith(("/v1/", "/mirror/"))
        if is_private and authorization != f"Bearer {registry.token}":
            status = 401
        body = b"{}" if status != 200 else body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", len(body))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    def log_message(self, *_):
        pass
