"""Stacks of the real Pulumi CLI, run with inline programs."""

import contextlib
import hashlib
import json
import os
import re
import subprocess
from base64 import b64decode, b64encode
from concurrent.futures import ThreadPoolExecutor

import grpc
import yaml
from harness import pulumi_env, run, tool
from plugin.cloud import running, wait_until
from plugin.wire import reveal
from pulumi.automation._server import LanguageServer
from pulumi.runtime.proto import language_pb2, language_pb2_grpc


def name_of(urn):
    return urn.split("::", 3)[3]


def is_ours(resource):
    return not resource["type"].startswith("pulumi:")


# Python's library has no AES.
DECRYPT = """
const [key, secrets] = JSON.parse(require("fs").readFileSync(0, "utf8"));
const bytes = (text) => Buffer.from(text, "base64");
console.log(JSON.stringify(secrets.map(([nonce, data]) => {
    const cipher = require("crypto").createDecipheriv("aes-256-gcm", bytes(key), bytes(nonce));
    cipher.setAuthTag(bytes(data).subarray(-16));
    return Buffer.concat([cipher.update(bytes(data).subarray(0, -16)), cipher.final()]).toString();
})));
"""


class Host(LanguageServer):
    """Unlike the Automation API's own, it can name the program's packages, as real language hosts do."""

    def __init__(self, program, packages):
        super().__init__(program)
        self.packages = packages

    def GetRequiredPackages(self, _request, _context):
        required = [{"kind": "resource", "name": it.name, "version": it.version} for it in self.packages]
        return language_pb2.GetRequiredPackagesResponse(packages=required)


class Run:
    """One command of the engine."""

    def __init__(self, process, folder):
        self.process, self.folder = process, folder

    def finish(self, ok=True):
        """With `ok=None` it may succeed or fail."""
        self.process.wait(timeout=1800)
        self.output = (self.folder / "output.txt").read_text(errors="replace")
        self.ok = self.process.returncode == 0
        assert ok in (None, self.ok), f"exit status {self.process.returncode}:\n{self.output[-20000:]}"
        self.events = [json.loads(line) for line in (self.folder / "events.jsonl").read_text().split("\n") if line]
        return self

    def steps(self, event="resourcePreEvent"):
        return [step for it in self.events if event in it and is_ours(step := it[event]["metadata"])]

    def step(self, name, op):
        [step] = [step for step in self.steps() if name_of(step["urn"]) == name and step["op"] == op]
        return step

    @property
    def actions(self):
        """By resource name: create, update, replace, delete, import or read. Unchanged resources are left out."""
        parts = ("same", "refresh", "create-replacement", "delete-replaced")
        return {name_of(step["urn"]): step["op"] for step in self.steps() if step["op"] not in parts}

    @property
    def drift(self):
        """What a refresh found, by resource name: update or delete."""
        steps = self.steps("resOutputsEvent")
        return {name_of(step["urn"]): step["op"] for step in steps if step["op"] in ("update", "delete")}

    def diagnostics(self, name, severity="error"):
        found = (event["diagnosticEvent"] for event in self.events if "diagnosticEvent" in event)
        return "".join(
            it["message"] for it in found if it["severity"] == severity and it.get("urn", "").endswith(f"::{name}")
        )


class Stack:
    """Starts the CLI as the Automation API does, without the three further commands that follow each of its runs."""

    host = Host

    def __init__(self, folder, env=None):
        self.folder, self.home, self.required = folder, folder / "home", []
        self.env = pulumi_env(self.home) | {"PULUMI_DEBUG_COMMANDS": "true"} | (env or {})
        # With a runtime, `pulumi import` would look for its language host.
        (folder / "Pulumi.yaml").write_text("name: test\n")
        self.pulumi("stack", "init", "dev")

    def install(self, *packages):
        for package in packages:
            package.install(self.home / f"plugins/resource-{package.name}-v{package.version}")
        return self

    def pulumi(self, *arguments):
        return run(tool("pulumi") / "bin/pulumi", "--non-interactive", *arguments, cwd=self.folder, env=self.env).stdout

    def import_(self, token, name, id):
        """Runs `pulumi import`, and gives the inputs that it found."""
        self.pulumi("import", token, name, id, "--yes", "--skip-preview", "--generate-code=false", "--protect=false")
        return self.revealed()[name]["inputs"]

    def configure(self, config):
        path = self.folder / "Pulumi.dev.yaml"
        path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text()) | {"config": config}))

    def connect(self, package, server):
        """Installs the package, with the settings that reach one of `servers`."""
        path = self.folder / "Pulumi.dev.yaml"
        config = yaml.safe_load(path.read_text()).get("config", {})
        names = {name: field["name"] for name, field in package.mapping["config"].items()}
        self.configure(config | {f"{package.name}:{names[name]}": value for name, value in server.settings.items()})
        self.install(package)
        return package

    @contextlib.contextmanager
    def start(self, program, *arguments):
        server = grpc.server(ThreadPoolExecutor(4))
        language_pb2_grpc.add_LanguageRuntimeServicer_to_server(self.host(program, self.required), server)
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        command = [tool("pulumi") / "bin/pulumi", *arguments, "--non-interactive", "--color=never"]
        command += [f"--client=127.0.0.1:{port}", "--exec-kind=auto.inline", "--event-log=events.jsonl"]
        with open(self.folder / "output.txt", "w") as output:
            process = subprocess.Popen(
                command, cwd=self.folder, env=os.environ | self.env, stdout=output, stderr=output, process_group=0
            )
        try:
            yield Run(process, self.folder)
        finally:
            process.kill()
            process.wait()
            server.stop(0)

    def run(self, program, *arguments, ok=True):
        with self.start(program, *arguments) as started:
            finished = started.finish(ok)
        self.wait_for_plugins()
        return finished

    def wait_for_plugins(self):
        wait_until(lambda: not running(self.home), "the plugin and its provider have ended", seconds=30)

    def up(self, program, *arguments, ok=True):
        return self.run(program, "up", "--yes", "--skip-preview", *arguments, ok=ok)

    def preview(self, program, *arguments, ok=True):
        return self.run(program, "preview", "--diff", *arguments, ok=ok)

    def refresh(self, *arguments, ok=True):
        return self.run(None, "refresh", "--yes", "--skip-preview", "--diff", *arguments, ok=ok)

    def destroy(self, *arguments, ok=True):
        return self.run(None, "destroy", "--yes", "--skip-preview", *arguments, ok=ok)

    def entries(self):
        """As the backend holds them: secrets are encrypted, and a replaced resource may be waiting for its delete."""
        checkpoint = json.loads((self.home / "state/.pulumi/stacks/test/dev.json").read_text())["checkpoint"]
        return [it for it in checkpoint.get("latest", {}).get("resources", []) if is_ours(it)]

    def stored(self):
        return {name_of(it["urn"]): it for it in self.entries() if not it.get("delete")}

    def edit(self, name, change):
        """Changes one resource's stored state."""
        exported = json.loads(self.pulumi("stack", "export"))
        [resource] = [it for it in exported["deployment"]["resources"] if name_of(it["urn"]) == name]
        change(resource)
        self.load(exported)

    def load(self, exported):
        (self.folder / "exported.json").write_text(json.dumps(exported))
        self.pulumi("stack", "import", "--file", "exported.json")

    def revealed(self):
        """Resources by name, with secrets as plain values."""
        deployment = json.loads(self.pulumi("stack", "export", "--show-secrets"))["deployment"]
        return {name_of(it["urn"]): reveal(it) for it in deployment.get("resources", []) if is_ours(it)}

    def everything(self):
        """All that `files_holding` searches and any saved plan, with each secret in them decrypted."""
        salt = yaml.safe_load((self.folder / "Pulumi.dev.yaml").read_text())["encryptionsalt"].split(":")[1]
        key = hashlib.pbkdf2_hmac("sha256", self.env["PULUMI_CONFIG_PASSPHRASE"].encode(), b64decode(salt), 1_000_000)
        text = "\n".join(path.read_text(errors="replace") for path in self.files_holding(""))
        secrets = sorted(set(re.findall(r'"ciphertext": ?"v1:([^:"]+):([^"]+)"', text)))
        decrypted = run("node", "-e", DECRYPT, input=json.dumps([b64encode(key).decode(), secrets])).stdout
        return "\n".join([text, *json.loads(decrypted)])

    def files_holding(self, text):
        """Looks in state, its history and backups, the last run's output and events, and the CLI's logs."""
        files = (path for path in self.folder.rglob("*") if path.is_file() and "plugins" not in path.parts)
        return [path for path in files if text.encode() in path.read_bytes()]
