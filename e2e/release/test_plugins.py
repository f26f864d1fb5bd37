"""Publishing and verifying plugins over HTTP, in S3 and in a folder."""

import hashlib
import json
import os
import shutil
import subprocess
import threading

import pytest
from harness import BINARIES
from release.mocks import TOKEN
from release.projects import PLATFORMS, Acme, release_files, tarball
from release.servers import PASSWORD, S3_KEY, S3_SECRET, USER, fetch
from upstream_registry import Registry

LOGIN = {"BRIDGEGEN_PUBLISH_USERNAME": USER, "BRIDGEGEN_PUBLISH_PASSWORD": PASSWORD}
S3_LOGIN = {"AWS_ACCESS_KEY_ID": S3_KEY, "AWS_SECRET_ACCESS_KEY": S3_SECRET}


@pytest.fixture
def acme(tmp_path, files):
    acme = Acme(tmp_path, f"{files.url}/plugins")
    acme.env |= {"SSL_CERT_FILE": files.authority, "BRIDGEGEN_PUBLISH_TOKEN": TOKEN}
    return acme.tagged()


def actions(answer):
    return [step["action"] for step in answer["plugins"]]


def names_under(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def failures(acme, *arguments):
    answer = acme.json("verify", *arguments, check=False)
    failed = {check["subject"]: check["problem"] for check in answer["checks"] if not check["ok"]}
    assert answer["ok"] == (not failed)
    return failed


def test_webdav_gets_every_platform_once(tmp_path, nginx):
    url, served = nginx
    acme = Acme(tmp_path, url + "/${NAME}/${VERSION}/").tagged()
    acme.run("package")
    plan = acme.json("publish", "--dry-run")
    assert actions(plan) == ["upload"] * 7 and names_under(served) == []
    assert actions(acme.json("publish", env=LOGIN)) == ["upload"] * 7
    assert names_under(served / "acme/1.0.0") == release_files("1.0.0")
    shutil.rmtree(acme.root / "dist")
    assert failures(acme) == {}
    again = acme.json("publish", env=LOGIN)
    assert actions(again) == ["skip"] * 7 and [check["subject"] for check in again["checks"]] == PLATFORMS


def test_a_wrong_password_is_explained_and_not_shown(tmp_path, nginx):
    url, served = nginx
    output = Acme(tmp_path, url).tagged().refusal("publish", env={**LOGIN, "BRIDGEGEN_PUBLISH_PASSWORD": "hunter2"})
    assert "401" in output and "BRIDGEGEN_PUBLISH_PASSWORD" in output and "hunter2" not in output
    assert names_under(served) == []


def test_files_that_only_the_maintainer_can_read_fail_verification(tmp_path, nginx):
    output = Acme(tmp_path, f"{nginx[0]}/private").tagged().refusal("publish", env=LOGIN)
    assert "401" in output and "Pulumi sends no credentials" in output and "no SDK was published" in output


def test_a_folder_gets_checksums_beside_each_platform(tmp_path, nginx):
    url, served = nginx
    settings = f'plugins = "{served}/${{OS}}"\nplatforms = ["linux-arm64", "linux-amd64", "windows-amd64"]'
    acme = Acme(tmp_path, url + "/${OS}", settings)
    acme.run("build-sdks", "--language", "go", "--set-version", "1.0.0-alpha.7+abc")
    acme.run("publish", "--set-version", "1.0.0-alpha.7+abc")
    assert [len(names_under(served / system)) for system in ("linux", "darwin", "windows")] == [3, 0, 2]


def test_a_lock_that_knows_one_platform_does_not_shrink_the_release(acme, files):
    with Registry(acme.home / "registry", name="acme") as upstream:
        upstream.publish("2.0.0", dict.fromkeys(["linux_amd64", "darwin_arm64", "windows_amd64"]))
        acme.env |= upstream.env
        acme.edit("bridgegen.toml", "binary =", f'source = "{upstream.source}"\nversion = "2.0.0"\n# binary =')
        acme.regenerate()
        acme.run("package", "--os", "linux", "--arch", "amd64")
        assert "darwin_arm64" not in (acme.root / "bridgegen.lock").read_text()
        acme.commit()
        checks = acme.tagged("1.1.0").json("publish")["checks"]
    assert [check["subject"] for check in checks] == ["linux-amd64", "darwin-arm64", "windows-amd64"]
    # A fresh checkout has neither the new pins nor dist/.
    acme.git("restore", ".")
    shutil.rmtree(acme.root / "dist")
    del files.files[f"/plugins/{tarball('1.1.0', 'darwin-arm64')}"]
    assert list(failures(acme)) == ["darwin-arm64"]


def test_s3_is_found_from_the_download_address(tmp_path, s3):
    acme = Acme(tmp_path, s3 + "/public/acme/v${VERSION}", f's3_endpoint = "{s3}"').tagged()
    assert "AWS_ACCESS_KEY_ID is not set" in acme.refusal("publish")
    output = acme.refusal("publish", env={**S3_LOGIN, "AWS_SECRET_ACCESS_KEY": "hunter2"})
    assert "403 Forbidden: SignatureDoesNotMatch" in output
    assert not any(secret in output for secret in ("hunter2", S3_KEY, "X-Amz"))
    assert actions(acme.json("publish", env=S3_LOGIN)) == ["upload"] * 7
    name = tarball("1.0.0", "darwin-arm64")
    assert fetch(f"{s3}/public/acme/v1.0.0/{name}") == (200, (acme.root / "dist" / name).read_bytes())
    assert actions(acme.json("publish", env=S3_LOGIN)) == ["skip"] * 7


def test_a_private_bucket_fails_verification(tmp_path, s3):
    acme = Acme(tmp_path, f"{s3}/private", f'plugins = "s3://private"\ns3_endpoint = "{s3}"').tagged()
    assert "anyone must be allowed to read" in acme.refusal("publish", env=S3_LOGIN)


def test_a_passing_server_error_is_retried(acme, files):
    errors = [(500, b""), (503, b"")]
    files.interfere = lambda request: errors.pop() if request.command == "PUT" and errors else None
    acme.run("publish")
    assert not errors and len(files.files) == 7


@pytest.mark.parametrize("status", [401, 500])
def test_a_failure_halfway_is_explained_and_then_resumed(acme, files, status):
    def refuse_the_fourth(request):
        if request.command == "PUT" and len(files.files) == 3:
            return status, {"errors": [{"message": f"not now, {request.headers['Authorization']}"}]}

    files.interfere = refuse_the_fourth
    output = acme.refusal("--json", "publish")
    assert f"answered {status}" in output and tarball("1.0.0", PLATFORMS[3]) in output and TOKEN not in output
    assert "not now, Bearer ***" in output
    assert names_under(acme.root / "dist") == release_files("1.0.0")
    files.interfere = lambda request: None
    assert actions(acme.json("publish")) == ["skip"] * 3 + ["upload"] * 4


def test_a_killed_run_is_completed_by_the_next(acme, files):
    halfway, killed = threading.Event(), threading.Event()

    def stall_the_fourth(request):
        if request.command == "PUT" and len(files.files) == 3 and not halfway.is_set():
            halfway.set()
            killed.wait()
            return 500, b""

    files.interfere = stall_the_fourth
    env = {name: str(value) for name, value in {**os.environ, **acme.env}.items()}
    with subprocess.Popen([BINARIES / "bridgegen", "publish"], cwd=acme.root, env=env) as process:
        while not halfway.wait(0.1):
            assert process.poll() is None
        process.kill()
    killed.set()
    # The next run is on another machine.
    shutil.rmtree(acme.root / "dist")
    assert actions(acme.json("publish")) == ["skip"] * 3 + ["upload"] * 4
    assert failures(acme) == {}


def test_other_bytes_are_never_replaced(acme, files):
    files.files[f"/plugins/{tarball('1.0.0', 'windows-arm64')}"] = b"another build"
    assert "already exists with other bytes" in acme.refusal("publish")
    assert files.writes() == []


def test_a_release_that_is_not_whole_is_refused_before_any_upload(acme, files):
    acme.edit("bridgegen.toml", "[publish]", "[publish] # edited")
    assert "dirty" in acme.refusal("publish")
    acme.git("add", "--all")
    assert "dirty" in acme.refusal("publish")
    acme.commit()
    assert "they ask for plugin 1.0.0" in acme.refusal("publish")
    acme.git("reset", "--quiet", "--hard", "v1.0.0")

    acme.edit("sdk/go.mod", "module ", "module  ")
    assert "the SDKs are stale" in acme.refusal("publish")
    acme.git("restore", "sdk")

    (acme.binaries / "bridgegen-provider-darwin-arm64").unlink()
    output = acme.refusal("publish")
    assert "bridgegen runtime --os darwin --arch arm64" in output and "`platforms`" in output

    acme.run("package", "--thin")
    assert "thin plugin with no pinned" in acme.refusal("publish", "--thin")

    acme.git("tag", "--delete", "sdk/v1.0.0")
    assert "Go installs the SDK from this tag" in acme.refusal("publish")
    assert files.writes() == []


def test_a_download_address_that_cannot_work_is_refused_with_the_right_one(acme):
    [schema] = acme.root.glob("provider/cmd/*/schema.json")
    spec = {**json.loads(schema.read_text()), "pluginDownloadURL": "github://127.0.0.1/acme/pulumi-acme/releases/"}
    schema.write_text(json.dumps(spec))
    acme.commit()
    for command in (["tag", "v1.1.0"], ["publish"], ["verify"]):
        assert "use github://127.0.0.1/acme/pulumi-acme\n" in acme.refusal(*command)


def test_verify_names_each_broken_platform_and_sends_no_credential(acme, files):
    acme.run("publish")
    shutil.rmtree(acme.root / "dist")
    path = {platform: f"/plugins/{tarball('1.0.0', platform)}" for platform in PLATFORMS}
    checksums = "/plugins/pulumi-resource-acme-v1.0.0-checksums.txt"
    del files.files[path["linux-arm64"]]
    files.files[path["darwin-amd64"]] += b"\0"
    # The right hash, of a tarball for another processor.
    old, new = (files.files[path[platform]] for platform in ("windows-arm64", "windows-amd64"))
    files.files[path["windows-arm64"]] = new
    files.files[checksums] = files.files[checksums].replace(
        *(hashlib.sha256(x).hexdigest().encode() for x in (old, new))
    )
    files.requests.clear()
    failed = failures(acme)
    assert sorted(failed) == ["darwin-amd64", "linux-arm64", "windows-arm64"]
    assert "404" in failed["linux-arm64"] and "SHA-256" in failed["darwin-amd64"]
    assert "is for windows-amd64" in failed["windows-arm64"]
    assert {credential for _, _, credential in files.requests} == {None}


def test_verify_reads_the_sdks_of_the_release_that_it_is_asked_about(tmp_path, nginx):
    acme = Acme(tmp_path, nginx[0], languages="nodejs,go").tagged("1.0.0")
    assert "the nodejs SDK is not published" in acme.run("publish", env=LOGIN).stderr
    acme.edit("sdk/nodejs/package.json", nginx[0], f"{nginx[0]}/moved")
    assert "names the download address" in failures(acme)["nodejs"]
    acme.git("restore", "sdk")
    acme.tagged("1.1.0")
    assert sorted(failures(acme)) == sorted(PLATFORMS)
    assert failures(acme, "--set-version", "1.0.0") == {}
