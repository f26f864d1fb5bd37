"""Publishing SDKs: npm to verdaccio, and NuGet to a mock. test_first_release.py covers Python."""

import io
import json
import zipfile

import pytest
from release import mocks
from release.projects import Acme
from release.servers import fetch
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

    files.interfere = lambda request: (404, b"") if request.command == "GET" else None
    assert "no SDK was published" in acme.refusal("publish", env={"NPM_TOKEN": token})
    files.interfere = lambda request: None
    output = acme.refusal("publish", env={"NPM_TOKEN": "hunter2"})
    assert "E401" in output and "NPM_TOKEN" in output and "hunter2" not in output
    assert fetch(f"{url}/@acme/pulumi-acme")[0] == 404
    assert "does not have version 1.0.0" in acme.refusal("verify")

    acme.env["NPM_TOKEN"] = token
    assert sdk_actions(acme.json("publish")) == ["upload"]
    (acme.root / "sdk/nodejs/.env").unlink()
    assert sdk_actions(acme.json("publish")) == ["skip"]
    (acme.root / "sdk/nodejs/README.extra.js").write_text("// An overlay that came too late.\n")
    assert "with other content" in acme.refusal("publish")

    acme.commit()
    acme.tagged("1.1.0-rc.1").run("publish")
    assert json.loads(fetch(f"{url}/@acme/pulumi-acme")[1])["dist-tags"] == {"latest": "1.0.0", "next": "1.1.0-rc.1"}
    assert not any("elsewhere" in route for _, route, _ in files.requests)
    written = [path for path in acme.root.parent.rglob("*") if path.is_file()]
    assert not any(token.encode() in path.read_bytes() for path in written)


def test_nuget(project, certificates):
    with mocks.NuGet(certificates) as feed:
        acme = project("dotnet", f"{feed.url}/v3/index.json").tagged("1.0.0-rc.1")
        acme.env |= dotnet_env()
        assert "NUGET_API_KEY is not set" in acme.refusal("publish")
        acme.env["NUGET_API_KEY"] = mocks.TOKEN
        assert sdk_actions(acme.json("publish")) == ["upload"]
        with zipfile.ZipFile(
            io.BytesIO(feed.files["/flat/pulumi.acme/1.0.0-rc.1/pulumi.acme.1.0.0-rc.1.nupkg"])
        ) as zip:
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
