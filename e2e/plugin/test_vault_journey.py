"""From Vault's provider binary to a plain `pulumi up` of a YAML program, with nothing stood in for."""

import os
import shutil
from pathlib import Path

from harness import bridgegen, run, tool
from plugin.servers import PASSWORD


def test_a_program_lives_through_an_edit_a_replacement_and_a_failure(stack, vault, tmp_path):
    (project := tmp_path / "pulumi-vault").mkdir()
    mirror = (
        f'provider_installation {{\n  filesystem_mirror {{\n    path = "{tool("hashicorp")}/env/plugins"\n  }}\n}}\n'
    )
    (tmp_path / "terraformrc").write_text(mirror)
    env = stack.env | {"TF_CLI_CONFIG_FILE": tmp_path / "terraformrc"}
    bridgegen(project, "init", "hashicorp/vault", "--repository", "github.com/acme/pulumi-vault", env=env)
    for command in ("build", "install"):
        bridgegen(project, command, env=env)

    shutil.copy(Path(__file__).with_name("vault_program.yaml"), stack.folder / "Pulumi.yaml")
    stack.env["PATH"] = f"{tool('pulumi-yaml') / 'bin'}{os.pathsep}{stack.env['PATH']}"
    stack.pulumi("config", "set", "--secret", "vault:token", PASSWORD)

    def up(capability, local, ok=True):
        settings = {
            "vault:address": vault.settings["address"],
            "vault:maxRetries": 0,
            "capability": capability,
            "local": local,
        }
        stack.pulumi("config", "set-all", *(f"--plaintext={key}={value}" for key, value in settings.items()))
        done = run(
            tool("pulumi") / "bin/pulumi", "up", "--yes", "--non-interactive", cwd=stack.folder, env=stack.env, check=ok
        )
        assert (done.returncode == 0) == ok
        return done.stdout

    up("read", "false")
    assert len(stack.stored()) == 16
    ciphertext, root = vault.encrypt("transit", "shop", "precious"), vault.data("pki/cert/ca")["certificate"]

    up("list", "false")
    assert '"list"' in vault.policy("reader")

    accessor = vault.data("sys/mounts/passwords")["accessor"]
    up("list", "true")
    assert vault.data("sys/mounts/passwords")["accessor"] != accessor
    assert [vault.data(f"passwords/{name}")["password"] for name in ("database", "mail")] == ["hunter2", "hunter3"]

    vault.refusals["policies/acl/reader"] = 503
    up("read", "true", ok=False)
    vault.refusals.clear()
    up("read", "true")
    assert '"read"' in vault.policy("reader")
    assert "17 unchanged" in up("read", "true")
    assert (vault.decrypt("transit", "shop", ciphertext), vault.data("pki/cert/ca")["certificate"]) == (
        "precious",
        root,
    )

    stack.pulumi("destroy", "--yes")
    assert not {"passwords/", "transit/", "pki/"} & vault.data("sys/mounts").keys()
    assert "reader" not in vault.keys("sys/policies/acl") and vault.keys("identity/entity/name") == []
    assert stack.files_holding("hunter") == [stack.folder / "Pulumi.yaml"]
