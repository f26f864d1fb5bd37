"""A release is exactly what its tag describes, and whatever would stop it does so before the first upload."""

import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BINARIES
from package.projects import contents
from release.mocks import TOKEN
from release.projects import Acme, tarball
from upstream_registry import HOST, Registry, stub_executable

PLATFORM = HOST.replace("_", "-")
PUBLISHED = f"/plugins/{tarball('1.0.0', PLATFORM)}"


@pytest.fixture
def forked(tmp_path, files):
    acme = Acme(tmp_path, f"{files.url}/plugins", f'platforms = ["{PLATFORM}"]')
    acme.env |= {"SSL_CERT_FILE": files.authority, "BRIDGEGEN_PUBLISH_TOKEN": TOKEN}
    return acme


@pytest.fixture
def upstream(forked):
    with Registry(forked.home / "registry", name="acme") as registry:
        registry.publish("2.0.0", dict.fromkeys([HOST, "darwin_arm64", "windows_amd64"]))
        yield registry


@pytest.fixture
def acme(forked, upstream):
    """It bundles upstream's release."""
    forked.env |= upstream.env
    forked.edit("bridgegen.toml", "binary =", f'source = "{upstream.source}"\nversion = "2.0.0"\n# binary =')
    forked.regenerate()
    (forked.home / "other").write_bytes(stub_executable(HOST) + b"another provider")
    return forked


def bundled(files, folder):
    (folder / "published").write_bytes(files.files[PUBLISHED])
    return next(content for name, content in contents(folder / "published").items() if "terraform-provider" in name)


@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        (["--provider-binary", "../home/other"], "not the pinned release"),
        (["--binary", "/bin/true"], "built elsewhere"),
        (["--thin"], "is a thin plugin"),
    ],
)
def test_another_kind_of_tarball_is_released_only_when_it_is_asked_for(acme, files, flags, problem):
    acme.tagged().run("package", *flags)
    assert problem in acme.refusal("publish") and files.writes() == []
    acme.run("publish", *flags)
    shutil.rmtree(acme.root / "dist")
    assert problem in acme.refusal("verify")
    acme.run("verify", *flags)


@pytest.mark.parametrize("setting", ["thin = true", 'binary = "/bin/true"'])
def test_the_project_can_ask_for_one(acme, files, setting):
    acme.edit("bridgegen.toml", "[publish]", f"[publish]\n{setting}")
    acme.commit()
    acme.tagged().run("publish")
    assert not any("upstream/" in name for name in contents(next(acme.root.glob("dist/*.tar.gz"))))
    # It is verified by its own settings when later releases have others.
    acme.edit("bridgegen.toml", setting, "")
    acme.commit()
    acme.run("verify", "--set-version", "1.0.0")


def test_a_tarball_of_a_fork_that_has_changed_is_made_again(forked, files, tmp_path):
    forked.tagged().run("package")
    rebuilt = stub_executable(HOST) + b"rebuilt"
    (forked.binaries / f"upstream-{PLATFORM}").write_bytes(rebuilt)
    assert "holds another binary" in forked.run("publish").stderr
    assert bundled(files, tmp_path) == rebuilt


def test_a_plugin_that_needs_this_machines_libc_is_released_only_by_name(acme, files):
    stub = acme.binaries / f"bridgegen-provider-{PLATFORM}"
    dynamic = acme.home / "dynamic"
    dynamic.write_bytes(Path("/bin/true").read_bytes() + stub.read_bytes())
    static = stub.read_bytes()
    shutil.copy(dynamic, stub)
    output = acme.tagged().refusal("publish")
    assert "libc" in output and "bridgegen runtime --os linux" in output and files.writes() == []
    stub.write_bytes(static)
    assert "is not used: it is linked against" in acme.run("publish", "--dry-run").stderr
    acme.run("publish", "--runtime", dynamic)
    assert "libc" in acme.refusal("verify")


def test_a_tarball_with_another_runtime_is_packaged_again(acme):
    other = acme.home / "other"
    other.write_bytes((acme.binaries / f"bridgegen-provider-{PLATFORM}").read_bytes() + b"patched")
    acme.tagged().run("package", "--runtime", other)
    assert "is not used: it holds another runtime" in acme.run("publish").stderr


def test_a_given_version_does_not_excuse_what_is_not_committed(acme, files):
    acme.tagged().env["PROVIDER_VERSION"] = "1.0.0"
    acme.edit("bridgegen.toml", "[upstream]", "auto_naming = false\n[upstream]")
    acme.run("tfgen")
    assert "differ from v1.0.0:\n    bridgegen.toml" in acme.refusal("publish")
    acme.commit()
    assert "differ from v1.0.0" in acme.refusal("publish")
    acme.git("reset", "--quiet", "--hard", "v1.0.0")
    (acme.root / "sdk/go/acme/extra.go").write_text("package acme\n")
    assert "sdk/go/acme/extra.go" in acme.refusal("publish")
    assert files.writes() == []


def test_tags_that_the_remote_lacks_stop_it(acme, files):
    acme.add_remote()
    acme.tagged().git("push", "--quiet", "origin", "v1.0.0")
    assert "origin lacks sdk/v1.0.0" in acme.refusal("publish") and files.writes() == []
    acme.git("push", "--quiet", "--tags")
    acme.run("publish")


def test_a_mirror_with_one_platform_does_not_shrink_the_release(acme, upstream, files):
    listing = upstream.files[f"/mirror/{upstream.source}/2.0.0.json"]
    listing["archives"] = {HOST: listing["archives"][HOST]}
    upstream.config.write_text(f'provider_installation {{ network_mirror {{ url = "{upstream.url}/mirror" }} }}')
    acme.edit("bridgegen.toml", "platforms =", "# platforms =")
    [warning] = acme.json("package", "--all")["warnings"]
    acme.commit()
    acme.run("build-sdks", "--language", "go", "--set-version", "1.0.0")
    for said in (warning, acme.refusal("publish", "--set-version", "1.0.0"), acme.refusal("tag", "v1.0.0")):
        assert "darwin-arm64" in said and f"the mirror {upstream.url}/mirror" in said
    assert files.writes() == []


def test_package_and_runtime_obey_the_listed_platforms(forked):
    assert [made["platform"] for made in forked.json("package", "--all")["tarballs"]] == [PLATFORM]
    forked.edit("bridgegen.toml", PLATFORM, "darwin-arm64")
    assert "no rustc" in forked.refusal("runtime", "--all", env={"PATH": forked.home})
    forked.edit("bridgegen.toml", "darwin-arm64", "plan9")
    assert "is not a platform" in forked.refusal("runtime", "--all")


def test_a_server_that_takes_no_put_is_not_to_be_tried_again(forked, files):
    files.interfere = lambda request: (501, b"") if request.command == "PUT" else None
    output = forked.tagged().refusal("publish")
    assert "takes PUT" in output and "run the command again" not in output and len(files.writes()) == 1


def test_two_runs_at_once_leave_the_sdks_of_one(forked):
    command = [BINARIES / "bridgegen", "-C", forked.root, "--quiet", "build-sdks", "--set-version"]
    runs = [subprocess.Popen([*command, f"{major}.0.0"]) for major in range(1, 5)]
    assert [run.wait() for run in runs] == [0] * 4
    forked.run("build-sdks", "--check")


def test_sdks_may_lie_on_another_file_system(forked, tmp_path):
    elsewhere = Path("/dev/shm") / f"bridgegen-{tmp_path.parent.name}-{tmp_path.name}"
    try:
        shutil.move(forked.root / "sdk", elsewhere)
        assert elsewhere.stat().st_dev != forked.root.stat().st_dev
        (forked.root / "sdk").symlink_to(elsewhere)
        forked.run("build-sdks")
        forked.run("build-sdks", "--check")
    finally:
        shutil.rmtree(elsewhere)


@pytest.mark.parametrize(("kept", "problem"), [(0, "it is empty"), (-3, "cut short")])
def test_a_lock_that_is_not_whole_is_refused(forked, kept, problem):
    lock = forked.root / "bridgegen.lock"
    lock.write_text("".join(lock.read_text().splitlines(keepends=True)[:kept]))
    output = forked.refusal("tfgen")
    assert "bridgegen.lock" in output and problem in output and "restore" in output


def test_diff_names_a_changed_download_url(forked, files):
    forked.edit("bridgegen.toml", "/plugins", "/moved")
    forked.run("tfgen")
    output = forked.run("diff", "HEAD").stdout
    assert f"download URL changed from {files.url}/plugins to {files.url}/moved" in output and "metadata" not in output
