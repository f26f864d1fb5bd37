"""Builds Go code against generated SDKs and the real Pulumi Go SDK."""

import json
import shutil
from pathlib import Path

from harness import run, tool


def go(folder, *arguments, env=None, **options):
    return run("go", *arguments, cwd=folder, env={"GOWORK": "off", **(env or {})}, **options)


def module_path(project):
    """The path of a bridgegen project's Go module."""
    return json.loads(go(project / "sdk", "mod", "edit", "-json").stdout)["Module"]["Path"]


def go_module(folder, *projects):
    """Makes `folder` the module `program`, with the Go SDKs of these bridgegen projects put in by `replace`.

    Its dependencies, the Automation API among them, are already compiled. Flags such as -trimpath or -race
    would compile them again.
    """
    folder.mkdir(parents=True, exist_ok=True)
    for name in ["go.mod", "go.sum"]:
        shutil.copyfile(tool("go-sdk") / name, folder / name)
    for project in projects:
        path = module_path(project)
        major = path.rsplit("/", 1)[1]
        version = f"{major if major[1:].isdigit() else 'v0'}.0.0"
        go(folder, "mod", "edit", f"-require={path}@{version}", f"-replace={path}={project / 'sdk'}")
    return folder


def go_program(folder, *projects):
    """Builds the main package in `folder` against the Go SDKs of bridgegen projects, and gives the program's path."""
    go(go_module(folder, *projects), "build", "-ldflags=-s -w", "-o", "program", ".")
    return folder / "program"


def go_surface(folder):
    """Every exported declaration of the packages under `folder`."""
    return set(go(Path(__file__).parent / "go_programs/surface", "run", "main.go", folder).stdout.splitlines())
