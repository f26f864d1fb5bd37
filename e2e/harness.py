"""What every end-to-end test needs: our programs, the real tools, and the corpus."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
BINARIES = Path(os.environ.get("BRIDGEGEN_BINARIES", TARGET / "debug"))


def run(*command, cwd=None, env=None, check=True, input=None, timeout=1800):
    """Runs a command with `env` added to the environment. A failure shows all of its output."""
    command = [str(part) for part in command]
    env = {**os.environ, **{key: str(value) for key, value in (env or {}).items()}}
    done = subprocess.run(command, cwd=cwd, env=env, input=input, timeout=timeout, capture_output=True, text=True)
    assert not check or done.returncode == 0, f"{command} gave {done.returncode}:\n{done.stdout}\n{done.stderr}"
    return done


def bridgegen(project, *arguments, env=None, **options):
    return run(BINARIES / "bridgegen", "-C", project, *arguments, env={**no_registry(), **(env or {})}, **options)


@functools.cache
def no_registry():
    """Settings under which providers come from an empty mirror, unless a test names its own source."""
    folder = Path(tempfile.mkdtemp(prefix="bridgegen-e2e-"))
    atexit.register(shutil.rmtree, folder)
    mirror = f'provider_installation {{\n  filesystem_mirror {{\n    path = "{folder}"\n  }}\n}}\n'
    (folder / "terraformrc").write_text(mirror)
    return {"TF_CLI_CONFIG_FILE": folder / "terraformrc", "BRIDGEGEN_CACHE_DIR": folder / "cache"}


@functools.cache
def tool(name):
    """The folder of a tool from tools/recipes, which is installed if need be."""
    return Path(run(ROOT / "tools/install", name, timeout=3600).stdout.strip())


def provider_binary(name, old=False):
    """A real Terraform provider."""
    recipe = "terraform-old" if old else "hashicorp" if name in ("vault", "consul") else "terraform"
    mirror = tool(recipe) / "env/plugins"
    [binary] = mirror.glob(f"*/*/{name}/*/*/terraform-provider-{name}*")
    return binary


def corpus(path):
    """A real export, docs folder or published schema, such as `corpus/random-3.9.0/export.json`."""
    folder = os.environ.get("BRIDGEGEN_CORPUS", ROOT.parent / "shared")
    assert folder, "a test that reads the corpus must have the mark `corpus`"
    found = Path(folder) / path
    assert found.exists(), f"{found} is missing: set BRIDGEGEN_CORPUS as DEVELOPMENT.md says"
    return found


def pulumi_env(home):
    """The environment for a Pulumi CLI that keeps everything in `home` and calls nobody."""
    (home / "state").mkdir(parents=True, exist_ok=True)
    return {
        "PATH": f"{tool('pulumi') / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "PULUMI_HOME": str(home),
        "PULUMI_BACKEND_URL": f"file://{home / 'state'}",
        "PULUMI_CONFIG_PASSPHRASE": "test",
        "PULUMI_SKIP_UPDATE_CHECK": "true",
        "PULUMI_DISABLE_REGISTRY_RESOLVE": "true",
        # A test whose download URL is on loopback sets this to "false".
        "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "true",
    }
