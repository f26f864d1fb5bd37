"""The script that bridgegen's own workflow runs on each operating system."""

import os

from harness import BINARIES, ROOT, no_registry, pulumi_env, run, tool


def test_it_passes_here(tmp_path):
    mirror = tool("terraform") / "env/plugins"
    (tmp_path / "terraformrc").write_text(f'provider_installation {{ filesystem_mirror {{ path = "{mirror}" }} }}')
    env = {**no_registry(), **pulumi_env(tmp_path), "TF_CLI_CONFIG_FILE": tmp_path / "terraformrc"}
    env["PATH"] = os.pathsep.join([str(BINARIES), str(tool("pulumi-yaml") / "bin"), env["PATH"]])
    assert "1 replaced" in run(ROOT / "tools/lifecycle", env=env).stdout
