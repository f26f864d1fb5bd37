"""Publishing SDKs: npm to verdaccio, and NuGet to a mock. test_first_release.py covers Python."""

import contextlib
import io
import json
import os
import pty
import subprocess
import zipfile

import pytest
from harness import BINARIES, run
from release import mocks
from release.projects import Acme, python_packing_env, watch
from release.servers import PASSWORD, USER, fetch
from sdk.dotnet_toolchain import dotnet_env


@pytest.fixture
def project(tmp_path, files):
    def project(language, registry):
        settings = f'platforms = ["linux-amd64"]\n[publish.{language}]\nregistry = "{registry}"'
        acme = Acme(tmp_path, files.url, settings, languages=language)
        acme.env |= {"SSL_CERT_FILE": files.authority, "BRIDGEGEN_PUBLISH_TOKEN": mocks.TOKEN}
        return acme

    return project


def sdk_actions(answer):
    return [step["action"] for step in answer["sdks"]]


def test_npm(project, files, npm_registry):
    url, token = npm_registry
    acme = project("nodejs", url).tagged("1.0.0")
    # The configured registry wins over the one that the user has for the scope.
    (acme.home / "npmrc").write_text(f"@acme:registry={files.url}/elsewhere/\n")
    (acme.root / "sdk/nodejs/.env").write_text("not for users")
    assert "NPM_TOKEN is not set" in acme.refusal("publish") and files.writes() == []

    files.interfere = lambda request: (404, b"") if request.command == "GET" else None
    assert "no SDK was published" in acme.refusal("publish", env={"NPM_TOKEN": token})
    files.interfere = lambda request: None
    output = acme.refusal("publish", env={"NPM_TOKEN": "hunter2"})
    assert "does not accept NPM_TOKEN" in output and "hunter2" not in output
    assert fetch(f"{url}/@acme/pulumi-acme")[0] == 404
    assert "does not have version 1.0.0" in acme.refusal("verify")

    acme.env["NPM_TOKEN"] = token
    assert sdk_actions(acme.json("publish")) == ["upload"]
    (acme.root / "sdk/nodejs/.env").unlink()
    assert sdk_actions(acme.json("publish")) == ["skip"]
    (acme.root / "sdk/nodejs/README.extra.js").write_text("// An overlay that came too late.\n")
    acme.commit()
    acme.git("tag", "--force", "v1.0.0")
    assert "with other content" in acme.refusal("publish")

    acme.tagged("1.1.0-rc.1").run("publish")
    assert json.loads(fetch(f"{url}/@acme/pulumi-acme")[1])["dist-tags"] == {"latest": "1.0.0", "next": "1.1.0-rc.1"}
    assert not any("elsewhere" in route for _, route, _ in files.requests)
    written = [path for path in acme.root.parent.rglob("*") if path.is_file()]
    assert not any(token.encode() in path.read_bytes() for path in written)


@pytest.mark.parametrize(("is_private", "name"), [(False, "acme.pulumi.acme"), (True, "pulumi.acme")])
def test_nuget(project, certificates, is_private, name):
    with mocks.NuGet(certificates, is_private) as feed:
        acme = project("dotnet", f"{feed.url}/v3/index.json")
        if not is_private:
            acme.edit("bridgegen.toml", "[publish]", '[dotnet]\npackage_id = "Acme.Pulumi.Acme"\n[publish]')
            acme.regenerate()
        acme.tagged("1.0.0-rc.1")
        acme.env |= dotnet_env()
        assert "NUGET_API_KEY is not set" in acme.refusal("publish")
        acme.env["NUGET_API_KEY"] = mocks.TOKEN
        assert sdk_actions(acme.json("publish")) == ["upload"]
        with zipfile.ZipFile(io.BytesIO(feed.files[f"/flat/{name}/1.0.0-rc.1/{name}.1.0.0-rc.1.nupkg"])) as zip:
            [nuspec] = [zip.read(path) for path in zip.namelist() if path.endswith(".nuspec")]
            assert b'id="Pulumi" version="[3.76.1, 4.0.0)"' in nuspec
            assert json.loads(zip.read("content/pulumi-plugin.json"))["version"] == "1.0.0-rc.1"
            assert zip.read("content/version.txt").split()[-1] == b"1.0.0-rc.1"
        # A checkout elsewhere builds the same assembly.
        acme.root = acme.root.rename(acme.root.with_name("another checkout"))
        assert sdk_actions(acme.json("publish")) == ["skip"]
        acme.run("verify")
        assert len(feed.writes()) == 1


def test_pack_keeps_only_the_newest_package_and_leaves_the_sdk_clean(project, files):
    acme = project("nodejs", files.url).tagged("1.0.0")
    (acme.root / "dist/nodejs").mkdir(parents=True)
    (acme.root / "dist/nodejs/acme-pulumi-acme-0.9.0.tgz").touch()
    [packed] = acme.json("build-sdks", "--language", "nodejs", "--pack")["pack"]["packages"]
    assert packed == {"language": "nodejs", "path": "dist/nodejs/acme-pulumi-acme-1.0.0.tgz"}
    assert list(acme.root.glob("dist/*/*")) == [acme.root / packed["path"]]
    assert acme.git("status", "--porcelain") == ""


def test_a_missing_packing_tool_is_named(project, files):
    acme = project("nodejs", files.url)
    output = acme.refusal("build-sdks", "--language", "nodejs", "--pack", env={"PATH": acme.home})
    assert "`npm` is not on PATH" in output and "install Node.js" in output
    assert list((acme.root / "dist").iterdir()) == []


def renamed(acme, name):
    acme.edit("bridgegen.toml", '"@acme/pulumi-acme"', f'"@acme/{name}"\n[python]\npackage_name = "{name}"')
    acme.regenerate()
    return acme


def test_each_child_gets_only_its_own_credentials(project, npm_registry, python_index, tmp_path):
    (npm, token), (index, _) = npm_registry, python_index
    acme = project("nodejs", npm)
    acme.languages = "nodejs,python"
    acme.edit("bridgegen.toml", "[publish.nodejs]", f'[publish.python]\nregistry = "{index}"\n[publish.nodejs]')
    renamed(acme, "watched").tagged()
    secrets = {
        "NPM_TOKEN": token,
        "TWINE_PASSWORD": PASSWORD,
        "BRIDGEGEN_PUBLISH_TOKEN": mocks.TOKEN,
        "NUGET_API_KEY": "key-of-the-feed",
        "GITHUB_TOKEN": "token-of-the-forge",
        "NPM_ID_TOKEN": "identity-for-npm",
    }
    acme.env |= {**secrets, "TWINE_USERNAME": USER, "CLONE_URL": "https://ci:token-of-the-forge@git.test"}
    acme.env |= python_packing_env(os.environ["PATH"])
    watch(tmp_path / "watched", acme.env, "npm", "twine", "pyproject-build")
    acme.run("build-sdks", "--language", "nodejs", "--pack")

    def seen(call):
        environment = (tmp_path / f"watched/{call}.env").read_text()
        return {name for name, value in secrets.items() if value in environment}

    assert seen("npm pack") == set()
    acme.run("publish")
    assert seen("pyproject-build --outdir") == set()
    assert (seen("npm publish"), seen("twine upload")) == ({"NPM_TOKEN", "NPM_ID_TOKEN"}, {"TWINE_PASSWORD"})


def test_a_name_that_someone_else_has_on_the_python_index_stops_it(project, python_index, files):
    index, packages = python_index
    with zipfile.ZipFile(packages / "taken-0.1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr(
            "taken/pulumi-plugin.json", '{"name": "acme", "version": "0.1.0", "server": "https://other.test"}'
        )
    acme = renamed(project("python", index), "taken").tagged()
    acme.env |= python_packing_env(os.environ["PATH"])
    assert "TWINE_PASSWORD is not set" in acme.refusal("publish")
    acme.env |= {"TWINE_USERNAME": USER, "TWINE_PASSWORD": PASSWORD}
    assert "taken by a package that did not come from this project" in acme.refusal("publish")
    assert files.writes() == []
    acme.edit("bridgegen.toml", "[publish]", "[publish]\nowns_names = true")
    acme.commit()
    assert sdk_actions(acme.tagged("1.0.1").json("publish")) == ["upload"] * 2


def test_a_name_that_someone_else_has_on_npm_stops_it(project, npm_registry, files, tmp_path):
    url, token = npm_registry
    acme = renamed(project("nodejs", url), "taken").tagged()
    account = json.dumps({"name": "stranger", "password": PASSWORD}).encode()
    _, answer = fetch(f"{url}/-/user/org.couchdb.user:stranger", "PUT", account, {"Content-Type": "application/json"})
    (theirs := tmp_path / "theirs").mkdir()
    (theirs / "package.json").write_text('{"name": "@acme/taken", "version": "0.1.0"}')
    (theirs / ".npmrc").write_text(f"{url.removeprefix('http:')}/:_authToken={json.loads(answer)['token']}\n")
    run("npm", "publish", "--registry", url, cwd=theirs, env=acme.env)
    assert "@acme/taken is taken" in acme.refusal("publish", env={"NPM_TOKEN": token})
    assert files.writes() == []


def test_trusted_publishing_to_npm_is_checked_before_any_upload(project, npm_registry, files):
    acme = renamed(project("nodejs", npm_registry[0]), "trusted").tagged()
    output = acme.refusal("publish", env={"NPM_ID_TOKEN": "identity-for-npm"})
    # Which of the two comes first depends on this machine's npm.
    assert "trusted publishing needs" in output or "does not exist yet" in output
    assert files.writes() == []


@pytest.mark.parametrize("on_terminal", [False, True])
def test_npm_can_have_its_one_time_password(project, certificates, on_terminal):
    with mocks.Npm(certificates) as registry:
        acme = project("nodejs", registry.url).tagged()
        acme.env |= {"NPM_TOKEN": mocks.TOKEN, "npm_config_cafile": registry.authority}
        if on_terminal:
            ours, theirs = pty.openpty()
            env = {name: str(value) for name, value in {**os.environ, **acme.env}.items()}
            streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
            with subprocess.Popen([BINARIES / "bridgegen", "publish"], cwd=acme.root, env=env, **streams) as process:
                os.close(theirs)
                shown = b""
                while b"Enter OTP" not in shown:
                    shown += os.read(ours, 4096)
                os.write(ours, f"{registry.CODE}\r".encode())
                with contextlib.suppress(OSError):
                    while os.read(ours, 4096):
                        pass
            os.close(ours)
            assert process.returncode == 0
        else:
            assert "give --otp CODE" in acme.refusal("publish")
            acme.run("publish", "--otp", registry.CODE)
        assert registry.published == ["1.0.0"]
