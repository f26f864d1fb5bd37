"""Type-checks and runs TypeScript and Python programs against generated SDKs."""

import json
import os
import shutil
from pathlib import Path

from harness import run, tool

NODEJS_PROGRAMS = Path(__file__).parent / "nodejs_programs"
PYTHON_PROGRAMS = Path(__file__).parent / "python_programs"


def install_nodejs(folder, *sdks):
    """Gives `folder` a node_modules with Pulumi's runtime and these SDK folders, and tells the packages' names."""
    for name in ["@pulumi/pulumi", "@types"]:
        link = folder / "node_modules" / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(tool("node") / "node_modules" / name)
    names = [json.loads((sdk / "package.json").read_text())["name"] for sdk in sdks]
    for name, sdk in zip(names, sdks, strict=True):
        shutil.copytree(sdk, folder / "node_modules" / name)
    return names


def tsc(folder, *arguments):
    strict = ["--strict", "--target", "es2022", "--module", "node16", "--types", "node"]
    return run(tool("node") / "node_modules/.bin/tsc", *strict, *arguments, cwd=folder)


def python(sdks, *arguments, env=None, **options):
    path = os.pathsep.join(map(str, sdks))
    return run(tool("python") / "bin/python", *arguments, env={"PYTHONPATH": path, **(env or {})}, **options)


def mypy(cache, sdks, *arguments):
    """Errors inside the SDKs count too, as they would not if the SDKs were installed."""
    env = {"MYPYPATH": os.pathsep.join(map(str, sdks))}
    return run(tool("python") / "bin/mypy", "--cache-dir", cache, *arguments, env=env)
