"""Upstream binaries from a registry, from mirrors and from what Terraform left behind."""

import json
import re
import select
import shutil
import socket
import socketserver
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import bridgegen, provider_binary, run, tool
from package.projects import (
    PLATFORMS,
    contents,
    export,
    generated,
    package,
    refusal,
    snapshot,
    stub_runtimes,
    upstream,
)
from upstream_registry import HOST, LICENCE, Registry, revoked_key, signature

TOKEN = "hunter2"
DOWNLOAD = f"/v1/providers/acme/random/1.0.0/download/{HOST.replace('_', '/')}"


@pytest.fixture
def registry(tmp_path):
    with Registry(tmp_path / "registry", tls=True) as registry:
        registry.env |= stub_runtimes(tmp_path / "runtimes")
        registry.publish("1.0.0", dict.fromkeys(PLATFORMS[:5]))
        yield registry


@pytest.fixture
def project(tmp_path, registry):
    return generated(tmp_path / "project", upstream(registry.source, "1.0.0"), registry.source)


def pin(project):
    return tomllib.loads((project / "bridgegen.lock").read_text())["upstream"]


def install_from(registry, method, setting):
    registry.config.write_text(f"provider_installation {{ {method} {{ {setting} }} }}")


def test_all_platforms_are_fetched_verified_pinned_and_bundled(project, registry):
    report = package(project, "--all", env=registry.env)
    assert [tarball["kind"] for tarball in report["tarballs"]] == ["bundled"] * 5
    assert (report["skipped"], report["warnings"]) == (["windows-arm64"], [])
    hashes = pin(project)["hashes"]
    assert sorted(hashes) == sorted(PLATFORMS[:5])
    files = contents(project / report["tarballs"][-1]["path"])
    assert files["upstream/LICENSE.txt"] == LICENCE and "upstream/terraform-provider-random_v1.0.0.exe" in files
    assert json.loads(files["mapping.json"])["upstream"]["hashes"] == {"windows_amd64": hashes["windows_amd64"]}

    registry.requests.clear()
    again = package(project, "--os", "windows", "--arch", "amd64", env=registry.env)
    assert again["tarballs"] == report["tarballs"][-1:] and registry.requests == []
    said = refusal(project, "package", "--os", "windows", "--arch", "arm64", env=registry.env)
    assert "no build for windows-arm64" in said


def test_a_thin_tarball_pins_hashes_and_downloads_no_archive(project, registry):
    report = package(project, "--all", "--thin", env=registry.env)
    assert [tarball["kind"] for tarball in report["tarballs"]] == ["thin"] * 5
    assert len(pin(project)["hashes"]) == 5 and registry.downloads() == [] and report["warnings"] == []


def wrong_hash(registry):
    registry.files[registry.archive_path("1.0.0")] += b"\0"


def bad_signature(registry):
    sums = "/files/1.0.0/SHA256SUMS"
    registry.files[f"{sums}.sig"] = signature(registry.files[sums], "stranger")


def unsigned_hash(registry):
    registry.files[DOWNLOAD]["shasum"] = "0" * 64


def no_key(registry):
    registry.files[DOWNLOAD]["signing_keys"] = None


def revoked(registry):
    registry.files[DOWNLOAD]["signing_keys"] = {"gpg_public_keys": [{"ascii_armor": revoked_key("publisher")}]}


def escaping_entry(registry):
    registry.publish("1.0.0", {HOST: None}, {"../../escaped": b"x"})


def cut_download(registry):
    registry.faults[".zip"] = "cut"


def status_401(registry):
    registry.token = TOKEN


def status_500(registry):
    registry.faults[".zip"] = 500


def login_page(registry):
    registry.files["/.well-known/terraform.json"] = b"<html>"


def unknown_authority(registry):
    registry.env["SSL_CERT_FILE"] = ""


@pytest.mark.parametrize(
    ("fault", "message", "downloads"),
    [
        (wrong_hash, "but its source states zh:", 1),
        (bad_signature, "signature does not verify", 0),
        (unsigned_hash, "the signed checksums lack the hash", 0),
        (no_key, "lists no key", 0),
        (revoked, "that is not revoked", 0),
        (escaping_entry, '"../../escaped" could escape its folder', 1),
        (cut_download, "the download was cut off", 4),
        (status_401, "401 Unauthorized\n  help: add `credentials", 0),
        (status_500, "500 Internal Server Error", 4),
        (login_page, "not the JSON that was expected", 0),
        (unknown_authority, "set SSL_CERT_FILE", 0),
    ],
)
def test_a_faulty_download_is_a_clear_error_and_leaves_nothing(project, registry, fault, message, downloads):
    before = snapshot(project)
    fault(registry)
    said = refusal(project, "package", env=registry.env)
    assert message in said and f"{registry.url}/" in said
    assert len(registry.downloads()) == downloads
    assert snapshot(project) == before and not any(snapshot(registry.cache).values())


def test_a_release_that_changes_after_it_was_pinned_is_refused(project, registry):
    package(project, "--thin", env=registry.env)
    registry.publish("1.0.0", {HOST: None}, {"added": b"later"})
    assert "but the pinned hash is" in refusal(project, "package", env=registry.env)


def test_the_token_goes_to_the_registry_and_not_with_the_archive(project, registry):
    registry.token = TOKEN
    registry.config.write_text(f'credentials "{registry.host}" {{\r\n  token = "wrong-{TOKEN}"\r\n}}\r\n', "utf-16")
    said = refusal(project, "package", env=registry.env)
    assert "was refused" in said and TOKEN not in said
    registry.requests.clear()
    package(project, env={**registry.env, f"TF_TOKEN_{registry.host}": TOKEN})
    assert all((token is None) == path.startswith("/files/") for path, token in registry.requests)


@pytest.mark.parametrize("states_hashes", [True, False])
def test_a_network_mirror_replaces_the_registry(project, registry, states_hashes):
    listing = f"/mirror/{registry.source}/1.0.0.json"
    if not states_hashes:
        del registry.files[listing]["archives"][HOST]["hashes"]
    install_from(registry, "network_mirror", f'url = "{registry.url}/mirror"')
    package(project, env=registry.env)
    assert [path for path, _ in registry.requests] == [listing, registry.archive_path("1.0.0")]
    assert [value[:3] for value in pin(project)["hashes"][HOST]] == ["h1:", "zh:"]


def test_requests_go_through_the_proxy(project, registry):
    asked = set()

    class Tunnel(socketserver.StreamRequestHandler):
        def handle(self):
            asked.add(self.rfile.readline().split()[1])
            while self.rfile.readline().strip():
                pass
            with socket.create_connection(registry.server.server_address) as server:
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                other = {server: self.request, self.request: server}
                while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                    other[ready].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        install_from(registry, "network_mirror", 'url = "https://mirror.test/mirror/"')
        address = f"http://127.0.0.1:{proxy.server_address[1]}"
        try:
            package(project, env={**registry.env, "ALL_PROXY": "", "HTTPS_PROXY": address, "NO_PROXY": ""})
        finally:
            proxy.shutdown()
    assert asked == {b"mirror.test:443"}


def test_many_runs_at_once_download_once(project, registry, tmp_path):
    copies = [shutil.copytree(project, tmp_path / str(index)) for index in range(6)]
    with ThreadPoolExecutor(len(copies)) as pool:
        hashes = set(pool.map(lambda copy: package(copy, env=registry.env)["tarballs"][0]["sha256"], copies))
    assert len(hashes) == 1 and len(registry.downloads()) == 1


def test_what_tofu_init_left_is_enough_to_bundle_offline(registry, tmp_path):
    """OpenTofu accepts the test registry here, and its hashes must equal ours."""
    terraform, project = tmp_path / "terraform", tmp_path / "project"
    terraform.mkdir()
    project.mkdir()
    required = f'random = {{ source = "{registry.source}" }}'
    (terraform / "main.tf").write_text(f"terraform {{\n  required_providers {{\n    {required}\n  }}\n}}\n")
    assert "signed" in run(tool("terraform") / "env/bin/tofu", "init", cwd=terraform, env=registry.env).stdout
    (terraform / "export.json").write_text(export(registry.source))
    registry.requests.clear()
    bridgegen(project, "tfgen", "--schema", terraform / "export.json", env=registry.env)
    assert package(project, env=registry.env)["tarballs"][0]["kind"] == "bundled"
    assert registry.requests == [] and pin(project)["version"] == "1.0.0"

    assert len(package(project, "--all", env=registry.env)["tarballs"]) == 5
    bridgegen(project, "tfgen", "--schema", terraform / "export.json", "--check", env=registry.env)
    shutil.rmtree(registry.cache)
    registry.faults[""] = 503
    assert package(project, env=registry.env)["tarballs"][0]["kind"] == "thin"


def test_a_filesystem_mirror_needs_no_flag_and_no_terraform(registry, tmp_path):
    project = tmp_path / "project"
    project.mkdir()
    (project / "bridgegen.toml").write_text(upstream("hashicorp/random"))
    install_from(registry, "filesystem_mirror", f'path = "{tool("terraform")}/env/plugins"')
    bridgegen(project, "tfgen", env=registry.env)
    assert (pin(project)["version"], list(pin(project)["hashes"])) == ("3.9.0", [HOST])
    files = contents(project / package(project, env=registry.env)["tarballs"][0]["path"])
    assert files[f"upstream/{provider_binary('random').name}"] == provider_binary("random").read_bytes()


def test_a_local_fork_is_used_and_never_pinned(project, registry):
    package(project, "--thin", env=registry.env)
    registry.requests.clear()
    (project / "fork").symlink_to(provider_binary("random"))
    (project / "bridgegen.toml").write_text(upstream(registry.source, "1.0.0") + 'binary = "fork"\n')
    bridgegen(project, "tfgen", env=registry.env)
    files = contents(project / package(project, env=registry.env)["tarballs"][0]["path"])
    assert files["upstream/terraform-provider-random"] == provider_binary("random").read_bytes()
    assert "hashes" not in pin(project) and registry.requests == []


def test_a_version_that_the_schema_was_not_generated_from_is_refused(project, registry):
    (project / "bridgegen.toml").write_text(upstream(registry.source, "1.1.0"))
    assert "run `bridgegen tfgen` first" in refusal(project, "package", env=registry.env)
    assert "the newest there are 1.0.0" in refusal(project, "tfgen", env=registry.env)
    (project / "bridgegen.toml").write_text(upstream(registry.source, "~> 1.0"))
    assert "bridgegen.toml:3" in refusal(project, "tfgen", env=registry.env)


def test_an_archive_with_folders_has_the_hash_that_opentofu_gives_it(registry, tmp_path):
    registry.publish("1.0.0", {HOST: None}, {"docs/": b"", "docs/index.md": b"Words."})
    install_from(registry, "network_mirror", f'url = "{registry.url}/mirror"')
    required = f'random = {{ source = "{registry.source}" }}'
    (tmp_path / "main.tf").write_text(f"terraform {{\n  required_providers {{\n    {required}\n  }}\n}}\n")
    (mirror := tmp_path / "packed" / registry.source).mkdir(parents=True)
    (mirror / Path(registry.archive_path("1.0.0")).name).write_bytes(registry.files[registry.archive_path("1.0.0")])
    tofu = tool("terraform") / "env/bin/tofu"
    run(tofu, "providers", "lock", f"-fs-mirror={tmp_path / 'packed'}", cwd=tmp_path, env=registry.env)
    theirs = re.findall(r'"(h1:.*?)"', (tmp_path / ".terraform.lock.hcl").read_text())
    registry.files[f"/mirror/{registry.source}/1.0.0.json"]["archives"][HOST]["hashes"] = theirs
    project = generated(tmp_path / "project", upstream(registry.source, "1.0.0"), registry.source)
    package(project, env=registry.env)
    assert theirs and set(theirs) <= set(pin(project)["hashes"][HOST])


def test_a_package_that_terraforms_lock_file_does_not_know_is_refused(registry, tmp_path):
    (project := tmp_path / "project").mkdir()
    lock = f'provider "{registry.source}" {{\n  version = "1.0.0"\n  hashes = ["h1:{"A" * 43}="]\n}}\n'
    (project / ".terraform.lock.hcl").write_text(lock)
    generated(project, source=registry.source, env=registry.env)
    assert "no hash from .terraform.lock.hcl fits" in refusal(project, "package", env=registry.env)


def test_opentofus_own_folder_is_read_and_a_later_file_wins(project, registry, tmp_path):
    registry.token = TOKEN
    (folder := tmp_path / "config/opentofu").mkdir(parents=True)
    for name, token in [("tofurc", "wrong"), ("login.tfrc", TOKEN)]:
        (folder / name).write_text(f'credentials "{registry.host}" {{\n  token = "{token}"\n}}\n')
    package(project, env={**registry.env, "TF_CLI_CONFIG_FILE": "", "HOME": tmp_path, "XDG_CONFIG_HOME": folder.parent})
