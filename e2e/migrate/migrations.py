"""A configuration that OpenTofu has applied, and the Pulumi project that it becomes."""

import functools
import hashlib
import json
import os
import shutil
from pathlib import Path

from harness import bridgegen, no_registry, pulumi_env, run, tool

HERE = Path(__file__).parent
LANGUAGES = ["typescript", "python"]


@functools.cache
def hosts():
    """BRIDGEGEN_LANGUAGE_HOSTS may name a folder with other builds of Pulumi's language hosts."""
    own = [HERE / "hosts", tool("pulumi-python") / "env/bin", tool("pulumi-yaml") / "bin"]
    return [*filter(None, [os.environ.get("BRIDGEGEN_LANGUAGE_HOSTS")]), *map(str, own)]


def server_env(vault=None, postgres=None, consul=None):
    env = {}
    if vault:
        env |= {"VAULT_ADDR": vault.settings["address"], "VAULT_TOKEN": vault.settings["token"]}
    if postgres:
        env |= {"PGHOST": "127.0.0.1", "PGPORT": postgres.port, "PGUSER": "admin"}
        env |= {"PGPASSWORD": postgres.settings["password"]}
    if consul:
        env |= {"CONSUL_HTTP_ADDR": consul.address}
    return env


def requirements(*names):
    """The test mirrors hold the providers under Terraform's host."""
    lines = "".join(f'    {name} = {{ source = "registry.terraform.io/hashicorp/{name}" }}\n' for name in names)
    return f"terraform {{\n  required_providers {{\n{lines}  }}\n}}\n"


class Migration:
    def __init__(self, root, env=None):
        self.root, self.source, self.out = root, root / "terraform", root / "infra"
        self.source.mkdir(parents=True)
        self.env = {**no_registry(), **pulumi_env(root / "home"), **(env or {})}
        self.env["PATH"] = os.pathsep.join([*hosts(), self.env["PATH"]])
        self.env |= {"NODE_TOOLS": tool("node") / "node_modules", "PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": "1"}
        self.env |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": tool("python-wheels") / "wheels", "PIP_COMPILE": "0"}

    def write(self, files):
        for name, text in files.items():
            (self.source / name).parent.mkdir(parents=True, exist_ok=True)
            (self.source / name).write_text(text)
        return self

    def copy(self, folder):
        shutil.copytree(folder, self.source, dirs_exist_ok=True, copy_function=shutil.copyfile)
        return self

    def tofu(self, *arguments, **options):
        return run(tool("terraform") / "env/bin/tofu", *arguments, cwd=self.source, env=self.env, **options)

    def apply(self, *arguments, **options):
        self.tofu("init", *(f"-plugin-dir={tool(name)}/env/plugins" for name in ("terraform", "hashicorp")))
        self.tofu("apply", "-auto-approve", "-no-color", *arguments, **options)
        return self

    def state(self):
        return json.loads((self.source / "terraform.tfstate").read_text())

    def fingerprint(self):
        """Of every file in the Terraform folder."""
        files = (Path(folder, name) for folder, _, names in os.walk(self.source) for name in names)
        return {file: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}

    def run(self, language, *arguments, **options):
        command = ["migrate", "terraform", "--language", language, "--out", self.out.name, *arguments]
        return bridgegen(self.root, *command, env=self.env, **options)

    def migrate(self, language, *arguments, check=True, **options):
        """The report."""
        done = self.run(language, "--json", *arguments, check=False, **options)
        assert done.returncode == 0 or not check, done.stderr + json.dumps(
            json.loads(done.stdout).get("differences"), indent=1
        )
        return json.loads(done.stdout)

    def refusal(self, language, *arguments, **options):
        done = self.run(language, *arguments, check=False, **options)
        assert done.returncode == 1, done.stdout + done.stderr
        return done.stdout + done.stderr

    def pulumi(self, *arguments, **options):
        return run("pulumi", "--non-interactive", *arguments, cwd=self.out, env=self.env, **options)

    def changes(self, *arguments):
        """The operation on each resource that a preview would change."""
        steps = json.loads(self.pulumi("preview", "--json", *arguments).stdout)["steps"]
        return {step["urn"].split("::")[-1]: step["op"] for step in steps if step["op"] not in ("same", "refresh")}

    def resources(self):
        """By type and name, with their secrets as text."""
        exported = json.loads(self.pulumi("stack", "export", "--show-secrets").stdout)
        return {
            (it["type"].split(":")[-1], it["urn"].split("::")[-1]): it for it in exported["deployment"]["resources"]
        }

    def edit(self, name, old, new):
        [path] = self.out.glob(name)
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def files_that_show(self, *secrets):
        """In the new project and in all that Pulumi keeps."""
        forms = {form.encode() for secret in secrets for form in (secret, json.dumps(secret)[1:-1])}
        folders = [self.out, self.root / "home/state", self.root / "home/logs", self.root / "home/workspaces"]
        walked = (Path(inner, name) for folder in folders for inner, _, names in os.walk(folder) for name in names)
        files = (file for file in walked if "venv" not in file.parts and file.is_file())
        return [file for file in files if any(form in file.read_bytes() for form in forms)]
