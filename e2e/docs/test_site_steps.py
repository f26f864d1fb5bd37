"""A newcomer who takes only the site's own steps reaches a configured Vault provider and a created resource."""

import os
import shutil

import pytest
from docs.browser import browse, choose, serving
from harness import provider_binary, pulumi_env, run, tool
from migrate.migrations import hosts
from plugin import servers
from release.projects import Repository, python_packing_env

VERSION = "1.2.0"
# Pulumi would ask before it acts, and for a secret.
ANSWERS = {"PULUMI_SKIP_CONFIRMATIONS": "true"}


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The maintainer's repository, with a release whose plugin is served from `dist/`."""
    maintainer = Repository(tmp_path_factory.mktemp("vault"))
    with serving(maintainer.root / "dist") as downloads:
        (maintainer.root / ".gitignore").write_text("/dist/\n")
        (maintainer.root / "bridgegen.toml").write_text(
            f'repository = "https://example.test/acme/pulumi-vault"\nname = "vault"\n'
            f'plugin_download_url = "{downloads}"\n'
            f'[upstream]\nbinary = "{provider_binary("vault")}"\n[publish]\nthin = true\n'
        )
        maintainer.git("init", "--quiet")
        maintainer.run("tfgen")
        maintainer.run("build-sdks", "--language", "python")
        maintainer.commit()
        maintainer.run("tag", f"v{VERSION}")
        maintainer.run("package")
        maintainer.run("docs")
        yield maintainer


def script(blocks, vault):
    """The page's blocks as one shell script, with the reader's own values in place of the words in capitals."""
    lines = []
    for block in blocks:
        if block["file"]:
            mode = ">>" if block["file"] == "Pulumi.yaml" else ">"
            lines.append(f"cat {mode} {block['file']} <<'END'\n{block['code']}END")
        else:
            lines += block["code"].replace(" ADDRESS", f" {vault.settings['address']}").splitlines()
    typed = f"printf {servers.PASSWORD} | "
    return [typed + line if "--secret" in line else line for line in lines]


@pytest.mark.parametrize("language", ["YAML", pytest.param("Python", marks=pytest.mark.slow)])
def test_the_installation_page_leads_to_a_resource(released, language, tmp_path):
    steps = [["open", "index.html"], choose(language), ["click", "main .start"], ["arrive", "installation.html"]]
    blocks = browse(released.root, *steps, ["blocks", "blocks"])["blocks"]
    env = pulumi_env(tmp_path / "home") | ANSWERS | {"BRIDGEGEN_PROVIDER_BINARY": provider_binary("vault")}
    env |= {"PATH": os.pathsep.join([*hosts(), env["PATH"]]), "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "false"}
    env |= {"VAULT_ADDR": "", "VAULT_TOKEN": "", "PIP_NO_INDEX": "1", "PYTHONPATH": ""}
    if language == "Python":
        released.run("build-sdks", "--language", "python", "--pack", env=python_packing_env(os.environ["PATH"]))
        wheels = shutil.copytree(released.root / "dist/python", tmp_path / "wheels")
        env["PIP_FIND_LINKS"] = f"{wheels} {tool('python-wheels') / 'wheels'}"

    with servers.vault() as vault:
        *creating, destroying = script(blocks, vault)
        assert (creating[-1], destroying) == ("pulumi up", "pulumi destroy")
        run("sh", "-e", "-c", "\n".join(creating), cwd=tmp_path, env=env)
        [name] = vault.keys("identity/group/name")
        assert name.startswith("example-")
        files = [path for path in (tmp_path / "try-vault").iterdir() if path.is_file()]
        assert [path for path in files if servers.PASSWORD in path.read_text()] == []
        run("sh", "-c", destroying, cwd=tmp_path / "try-vault", env=env)
        assert vault.keys("identity/group/name") == []
