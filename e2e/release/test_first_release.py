"""From an empty folder to users who run the provider, with real servers and clients all the way."""

import json
import os
from pathlib import Path

from harness import ROOT, provider_binary, pulumi_env, run, tool
from release.projects import Repository, archive, isolated_env, python_packing_env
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


def readme_commands():
    """Those for a provider of one's own."""
    return (
        (ROOT / "README.md").read_text().partition("For a provider of your own")[2].split("```")[1].removeprefix("sh\n")
    )


def editor(folder, webdav, npm, pypi):
    """The README's one step that is no command: the maintainer says where things go."""
    registries = f'[publish.nodejs]\nregistry = "{npm}"\n[publish.python]\nregistry = "{pypi}"\n'
    set_url = f'sed -i \'s|^plugin_download_url = .*|plugin_download_url = "{webdav}"|\' "$1"'
    (folder / "editor").write_text(f"{set_url}\necho '{registries}' >>\"$1\"")
    return f"sh {folder / 'editor'}"


def upstream_docs(maintainer):
    """The provider's repository, where git is told that GitHub is."""
    folder = maintainer.home / "github/hashicorp/terraform-provider-random"
    (folder / "docs/resources").mkdir(parents=True)
    (folder / "docs/resources/pet.md").write_text("# random_pet\n\nA name for a pet of the tests.\n")
    script = "git init --quiet && git add . && git commit --quiet --message Docs && git tag v3.9.0"
    run("sh", "-c", script, cwd=folder, env=maintainer.env)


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
        "acme-pulumi-random",
        env=env,
    )
    assert json.loads((site / "acme_pulumi_random/pulumi-plugin.json").read_text()) == wanted
    assert_program_runs(folder, env, wanted["version"], python, PROGRAMS / "pet.py")


def test_from_an_empty_folder_to_running_programs(tmp_path, nginx, s3, npm_registry, python_index):
    (webdav, _), (npm, npm_token), (pypi, python_packages) = nginx, npm_registry, python_index
    webdav, bucket = webdav + "/plugins/${VERSION}", f"{s3}/public/random"
    maintainer, config = Repository(tmp_path), "bridgegen.toml"
    maintainer.env |= {**CREDENTIALS, "NPM_TOKEN": npm_token, **pulumi_env(tmp_path / "pulumi")}
    maintainer.env |= python_packing_env(f"{archive(tmp_path / 'archive')}{os.pathsep}{os.environ['PATH']}")
    maintainer.env["BRIDGEGEN_RUNTIMES"] = tmp_path / "archive/runtimes"
    upstream_docs(maintainer)

    with Registry(tmp_path / "registry") as upstream:
        upstream.publish("3.9.0", {HOST: provider_binary("random"), "darwin_arm64": None, "windows_amd64": None})
        maintainer.env |= upstream.as_mirror_of("registry.opentofu.org/hashicorp/random")
        maintainer.env["EDITOR"] = editor(tmp_path, webdav, npm, pypi)
        done = run("sh", "-e", "-c", readme_commands(), cwd=maintainer.root, env=maintainer.env)
        assert "Every check passed for random 1.0.0" in done.stdout
        assert "A name for a pet of the tests" in maintainer.git("show", "v1.0.0:sdk/nodejs/pet.d.ts")
        assert maintainer.git("status", "--porcelain") == ""

        # The next one is a pre-release, and moves the plugins to S3.
        maintainer.edit(config, f'"{webdav}"', f'"{bucket}"')
        maintainer.edit(config, "[publish]\n", f'[publish]\ns3_endpoint = "{s3}"\n')
        maintainer.run("tfgen")
        maintainer.run("build-sdks")
        maintainer.commit()
        maintainer.run("tag", "v1.1.0-rc.1")
        answer = maintainer.json("publish")
        assert [step["action"] for step in answer["plugins"] + answer["sdks"]] == ["upload"] * 7

        # As if the run had died between the wheel and the source distribution.
        (python_packages / "acme_pulumi_random-1.1.0rc1.tar.gz").unlink()
        resumed = maintainer.json("publish", "--language", "python")
        assert [step["action"] for step in resumed["plugins"] + resumed["sdks"]] == ["skip"] * 5 + ["upload"]
        assert len(maintainer.json("verify")["checks"]) == 3 + 5 + 2

    # A plain `npm install` does not take the pre-release.
    manifest = {"resource": True, "name": "random", "version": "1.0.0", "server": webdav.replace("${VERSION}", "1.0.0")}
    use_from_node(*new_user(tmp_path / "node user"), npm, manifest)
    manifest |= {"version": "1.1.0-rc.1", "server": bucket}
    use_from_python(*new_user(tmp_path / "python user"), f"{pypi}/simple/", manifest)
