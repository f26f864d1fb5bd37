"""From an empty folder to users who run the provider, with real servers and clients all the way."""

import json
import os
from pathlib import Path

from harness import provider_binary, pulumi_env, run, tool
from package.projects import stub_runtimes
from release.projects import Repository, isolated_env, python_packing_env
from release.servers import PASSWORD, S3_KEY, S3_SECRET, USER
from upstream_registry import HOST, Registry

PROGRAMS = Path(__file__).parent / "programs"
CREDENTIALS = {
    "BRIDGEGEN_PUBLISH_USERNAME": USER,
    "BRIDGEGEN_PUBLISH_PASSWORD": PASSWORD,
    "AWS_ACCESS_KEY_ID": S3_KEY,
    "AWS_SECRET_ACCESS_KEY": S3_SECRET,
    "TWINE_USERNAME": USER,
    "TWINE_PASSWORD": PASSWORD,
}


def release(maintainer, version):
    maintainer.run("tfgen")
    maintainer.run("build-sdks")
    maintainer.commit()
    maintainer.run("tag", f"v{version}")
    maintainer.run("package", "--all")
    answer = maintainer.json("publish", "--language", "nodejs,python")
    assert [check["subject"] for check in answer["checks"]] == [HOST.replace("_", "-"), "darwin-arm64"]
    assert [step["action"] for step in answer["plugins"] + answer["sdks"]] == ["upload"] * 6
    assert maintainer.git("status", "--porcelain") == ""


def new_user(folder):
    """An empty plugin cache, and no way to upstream's registry."""
    env = {**isolated_env(folder / "home"), **pulumi_env(folder / "home/pulumi")}
    return folder, {**env, "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "false"}


def assert_program_runs(folder, env, version, *command):
    plugin = folder / f"home/pulumi/plugins/resource-random-v{version}"
    assert not plugin.parent.exists()
    result = json.loads(run(*command, cwd=folder, env=env).stdout.splitlines()[-1])
    assert len(result["name"].split("-")) == 3
    assert (result["up"], result["destroy"]) == ({"create": 2}, {"delete": 2})
    assert (plugin / "pulumi-resource-random").is_file()


def use_from_node(folder, env, registry, wanted):
    # The registry has no uplink, so Pulumi's own library is linked in.
    pulumi = tool("node") / "node_modules/@pulumi/pulumi"
    (folder / "package.json").write_text(json.dumps({"dependencies": {"@pulumi/pulumi": f"file:{pulumi}"}}))
    options = ["--registry", registry, "--no-audit", "--no-fund", "--ignore-scripts"]
    run("npm", "install", "@acme/pulumi-random", *options, cwd=folder, env=env)
    assert json.loads((folder / "node_modules/@acme/pulumi-random/package.json").read_text())["pulumi"] == wanted
    (folder / "program.js").write_text((PROGRAMS / "pet.js").read_text())
    assert_program_runs(folder, env, wanted["version"], "node", "program.js")


def use_from_python(folder, env, index, wanted):
    [libraries] = tool("python").glob("lib/*/site-packages")
    run(tool("python") / "bin/python", "-m", "venv", "--without-pip", folder / "venv")
    [site] = folder.glob("venv/lib/*/site-packages")
    # Brings pip, and Pulumi's own library, which the index does not have.
    (site / "libraries.pth").write_text(str(libraries))
    python = folder / "venv/bin/python"
    run(
        python,
        "-m",
        "pip",
        "--isolated",
        "install",
        "--no-cache-dir",
        "--disable-pip-version-check",
        "--index-url",
        index,
        "--pre",
        "pulumi-random",
        env=env,
    )
    assert json.loads((site / "pulumi_random/pulumi-plugin.json").read_text()) == wanted
    assert_program_runs(folder, env, wanted["version"], python, PROGRAMS / "pet.py")


def test_from_an_empty_folder_to_running_programs(tmp_path, nginx, s3, npm_registry, python_index):
    (webdav, _), (npm, npm_token), (pypi, python_packages) = nginx, npm_registry, python_index
    webdav, bucket = webdav + "/plugins/${VERSION}", f"{s3}/public/random"
    maintainer = Repository(tmp_path)
    stub_runtimes(tmp_path / "runtimes", ["darwin_arm64"])
    maintainer.env |= {**CREDENTIALS, "NPM_TOKEN": npm_token, "BRIDGEGEN_RUNTIMES": tmp_path / "runtimes"}
    maintainer.env |= python_packing_env(os.environ["PATH"])

    with Registry(tmp_path / "registry") as upstream:
        upstream.publish("3.9.0", {HOST: provider_binary("random"), "darwin_arm64": None})
        maintainer.env |= upstream.env
        maintainer.git("init", "--quiet")
        maintainer.run("init", upstream.source, "--repository", "example.test/acme/pulumi-random")
        maintainer.edit("bridgegen.toml", "[upstream]", f'plugin_download_url = "{webdav}"\n[upstream]')
        with (maintainer.root / "bridgegen.toml").open("a") as config:
            config.write(f'[publish.nodejs]\nregistry = "{npm}"\n[publish.python]\nregistry = "{pypi}"\n')
        release(maintainer, "1.0.0")

        # The next one is a pre-release, and moves the plugins to S3.
        maintainer.edit("bridgegen.toml", webdav, bucket)
        maintainer.edit("bridgegen.toml", "[publish]\n", f'[publish]\ns3_endpoint = "{s3}"\n')
        release(maintainer, "1.1.0-rc.1")

        # As if the run had died between the wheel and the source distribution.
        (python_packages / "pulumi_random-1.1.0rc1.tar.gz").unlink()
        resumed = maintainer.json("publish", "--language", "python")
        assert [step["action"] for step in resumed["plugins"] + resumed["sdks"]] == ["skip"] * 4 + ["upload"]
        assert len(maintainer.json("verify")["checks"]) == 2 + 4 + 2

    # A plain `npm install` does not take the pre-release.
    manifest = {"resource": True, "name": "random", "version": "1.0.0", "server": webdav}
    use_from_node(*new_user(tmp_path / "node user"), npm, manifest)
    manifest |= {"version": "1.1.0-rc.1", "server": bucket}
    use_from_python(*new_user(tmp_path / "python user"), f"{pypi}/simple/", manifest)
