"""A maintainer's repository to release from, shut off from this machine's own settings and credentials."""

import json
import os
import shutil

from harness import BINARIES, bridgegen, run, tool
from package.projects import stub_runtimes
from upstream_registry import HOST, stub_executable

PLATFORMS = [f"{system}-{arch}" for system in ("linux", "darwin", "windows") for arch in ("amd64", "arm64")]
CREDENTIALS = """BRIDGEGEN_PUBLISH_TOKEN BRIDGEGEN_PUBLISH_USERNAME BRIDGEGEN_PUBLISH_PASSWORD AWS_ACCESS_KEY_ID
    AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN GITHUB_TOKEN GITLAB_TOKEN CI_JOB_TOKEN NPM_TOKEN TWINE_USERNAME
    TWINE_PASSWORD NUGET_API_KEY NUGET_USERNAME NUGET_PASSWORD ACTIONS_ID_TOKEN_REQUEST_TOKEN NPM_ID_TOKEN
    PYPI_ID_TOKEN MAVEN_USERNAME MAVEN_PASSWORD MAVEN_GPG_KEY MAVEN_GPG_PASSPHRASE""".split()


def isolated_env(home):
    """Git, npm, pip and Terraform settings under which nothing can reach a default registry."""
    home.mkdir(parents=True, exist_ok=True)
    # What is asked of GitHub goes to a folder.
    github = f'[url "{home}/github/"]\ninsteadOf = https://github.com/\ninsteadOf = git@github.com:\n'
    person = "[user]\nname = Test\nemail = test@example.com\n"
    (home / "gitconfig").write_text(f"{person}[init]\ndefaultBranch = main\n{github}")
    (home / "mirror").mkdir(exist_ok=True)
    (home / "terraformrc").write_text(
        f'provider_installation {{\n  filesystem_mirror {{ path = "{home / "mirror"}" }}\n}}\n'
    )
    return {
        **dict.fromkeys([*CREDENTIALS, "PROVIDER_VERSION", "BRIDGEGEN_SOURCE"], ""),
        "GIT_CONFIG_GLOBAL": home / "gitconfig",
        "GIT_CONFIG_NOSYSTEM": 1,
        "TF_CLI_CONFIG_FILE": home / "terraformrc",
        "BRIDGEGEN_CACHE_DIR": home / "cache",
        "BRIDGEGEN_HTTP_RETRY_MS": 1,
        "npm_config_userconfig": home / "npmrc",
        "npm_config_cache": home / "npm",
        "npm_config_update_notifier": "false",
        "npm_config_fetch_retries": 0,
        "PIP_NO_INDEX": 1,
        "PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring",
    }


def python_packing_env(path):
    return {"PATH": f"{tool('pypi') / 'bin'}{os.pathsep}{path}", "PIP_FIND_LINKS": tool("pypi") / "wheels"}


def archive(folder):
    """bridgegen as its release archive unpacks, with a static runtime for this machine and stubs for the others."""
    folder.mkdir()
    stub_runtimes(folder / "runtimes")
    shutil.copy(BINARIES / "bridgegen", folder)
    static = BINARIES / "bridgegen-provider-static"
    assert static.exists(), "run `make e2e-programs`"
    shutil.copy(static, folder / f"runtimes/bridgegen-provider-{HOST.replace('_', '-')}")
    return folder


def watch(folder, env, *programs):
    """Has each program note its environment in a file of `folder` before it runs."""
    folder.mkdir()
    path = env.get("PATH", os.environ["PATH"])
    for name in programs:
        (folder / name).write_text(
            f'#!/bin/sh\nenv >"{folder}/{name} $1.env"\nexec {shutil.which(name, path=path)} "$@"\n'
        )
        (folder / name).chmod(0o755)
    env["PATH"] = f"{folder}{os.pathsep}{path}"


def export(*resources):
    block = {"attributes": {"id": {"type": "string", "computed": True}, "size": {"type": "number", "optional": True}}}
    provider = {"provider": {"block": {}}, "resource_schemas": {name: {"block": block} for name in resources}}
    return json.dumps({"format_version": "1.0", "provider_schemas": {"example.test/acme/acme": provider}})


def tarball(version, platform):
    return f"pulumi-resource-acme-v{version}-{platform}.tar.gz"


def release_files(version):
    return sorted([*(tarball(version, one) for one in PLATFORMS), f"pulumi-resource-acme-v{version}-checksums.txt"])


class Repository:
    def __init__(self, folder):
        self.home = folder / "home"
        self.root = folder / "pulumi acme, провайдер"
        self.root.mkdir()
        self.env = isolated_env(self.home)

    def run(self, *arguments, env=None, **options):
        return bridgegen(self.root, *arguments, env={**self.env, **(env or {})}, **options)

    def json(self, *arguments, **options):
        return json.loads(self.run("--json", *arguments, **options).stdout)

    def refusal(self, *arguments, **options):
        """Everything that a command printed when it failed as it should."""
        done = self.run(*arguments, check=False, **options)
        assert done.returncode == 1, done.stdout + done.stderr
        return done.stdout + done.stderr

    def git(self, *arguments):
        return run("git", *arguments, cwd=self.root, env=self.env).stdout.strip()

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", "Work")

    def add_remote(self):
        origin = self.home / "origin.git"
        run("git", "init", "--quiet", "--bare", origin, env=self.env)
        self.git("remote", "add", "origin", origin)
        self.git("push", "--quiet", "--set-upstream", "origin", "main")
        return origin

    def edit(self, path, old, new):
        text = (self.root / path).read_text()
        assert old in text, f"{path} lacks {old}"
        (self.root / path).write_text(text.replace(old, new))


class Acme(Repository):
    """A committed one-resource provider, with stand-ins for the runtime and upstream of all six platforms."""

    def __init__(self, folder, download_url, settings="", languages="go", subfolder=""):
        super().__init__(folder)
        self.git("init", "--quiet")
        self.root /= subfolder
        self.root.mkdir(parents=True, exist_ok=True)
        self.languages = languages
        self.binaries = self.env["BRIDGEGEN_RUNTIMES"] = self.home / "binaries"
        stub_runtimes(self.binaries)
        for platform in PLATFORMS:
            (self.binaries / f"upstream-{platform}").write_bytes(stub_executable(platform.replace("-", "_")))
        (self.root / "export.json").write_text(export("acme_widget"))
        (self.root / ".gitignore").write_text("/dist/\n")
        (self.root / "bridgegen.toml").write_text(
            f'repository = "https://example.test/acme/pulumi-acme"\nplugin_download_url = "{download_url}"\n'
            f'[upstream]\nschema = "export.json"\nbinary = "{self.binaries}/upstream-${{OS}}-${{ARCH}}"\n'
            f'[nodejs]\npackage_name = "@acme/pulumi-acme"\n[publish]\n{settings}\n'
        )
        self.regenerate()

    def regenerate(self):
        self.run("tfgen")
        self.run("build-sdks", "--language", self.languages)
        self.commit()

    def tagged(self, version="1.0.0"):
        self.run("tag", f"v{version}")
        return self
