"""Generated packages, with their plugins laid out as a tarball would unpack."""

import json
import os
import shutil
from pathlib import Path

import pulumi
from harness import BINARIES, bridgegen, provider_binary, run


class Package:
    def __init__(self, name, version, plugin):
        self.name, self.version, self.plugin = name, version, plugin
        self.mapping = json.loads((plugin / "mapping.json").read_text())
        self.schema = json.loads((plugin / "schema.json").read_text())

    def token(self, terraform_name, kind="resources"):
        """`kind` is a table of the mapping. The newer kinds are named as in `ephemeral.random_password`."""
        wanted = terraform_name.rpartition(".")[::2]
        members = self.mapping[kind].items()
        [token] = [token for token, member in members if (member.get("kind", ""), member["terraform"]) == wanted]
        return token

    def install(self, folder):
        """A copy of the plugin, whose processes can be told from any other test's."""
        shutil.copytree(self.plugin, folder, copy_function=os.link)
        return folder / f"pulumi-resource-{self.name}"

    # The rest is for use inside a Pulumi program.

    def resource(self, terraform_name, name, inputs=None, outputs=(), **options):
        properties = dict.fromkeys(outputs) | (inputs or {})
        token = terraform_name if ":" in terraform_name else self.token(terraform_name)
        return pulumi.CustomResource(token, name, properties, pulumi.ResourceOptions(version=self.version, **options))

    def provider(self, name, settings):
        return pulumi.ProviderResource(self.name, name, settings, pulumi.ResourceOptions(version=self.version))

    def invoke(self, terraform_name, arguments, kind="dataSources"):
        options = pulumi.InvokeOptions(version=self.version)
        return pulumi.runtime.invoke_output(self.token(terraform_name, kind), arguments, options)


class Packages:
    """Makes each package once. `bridgegen package` is too slow for so many in a debug build, and has its own tests."""

    def __init__(self, folder):
        self.folder, self.made = folder, {}
        self.runtime = shutil.copy(BINARIES / "bridgegen-provider", folder)
        self.testbed_binary = folder / "terraform-provider-testbed"
        run("go", "build", "-ldflags=-s -w", "-o", self.testbed_binary, cwd=Path(__file__).parent / "testprovider")

    def testbed(self, config="", version="1.0.0", switches="", name="testbed", lock=None):
        return self.make(name, self.testbed_binary, config, version, switches, lock)

    def switched(self, folder, switches):
        """The test provider with its switches in a file, since `tfgen` hides our variables from it."""
        folder.mkdir(exist_ok=True)
        (folder / "switches").write_text(switches)
        return Path(shutil.copy(self.testbed_binary, folder))

    def real(self, name, config="", version="1.0.0", old=False, lock=None):
        return self.make(name, provider_binary(name, old), config, version, lock=lock)

    def make(self, name, binary, config, version, switches="", lock=None):
        key = (name, binary, config, version, switches, lock)
        if key not in self.made:
            project = self.folder / f"{name}-{len(self.made)}"
            project.mkdir(exist_ok=True)
            (project / "bridgegen.toml").write_text(f'name = "{name}"\n{config}')
            if lock:
                shutil.copy(lock, project / "bridgegen.lock")
            asked = self.switched(project / "binary", switches) if switches else binary
            bridgegen(project, "tfgen", "--provider-binary", asked)
            plugin = project / f"provider/cmd/pulumi-resource-{name}"
            for file in ("schema.json", "mapping.json"):
                (plugin / file).write_text(json.dumps(json.loads((plugin / file).read_text()) | {"version": version}))
            os.link(self.runtime, plugin / f"pulumi-resource-{name}")
            (plugin / "upstream").mkdir()
            shutil.copy(binary, plugin / f"upstream/{binary.name.partition('_')[0]}")
            if switches:
                (plugin / "upstream/switches").write_text(switches)
            self.made[key] = Package(name, version, plugin)
        return self.made[key]
