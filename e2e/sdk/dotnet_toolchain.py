"""Builds C# projects offline, with dotnet_stand_in/ in the place of the Pulumi NuGet package."""

import fcntl
import functools
import hashlib
import json
import os
import shutil
from pathlib import Path

from harness import TARGET, run, tool

STAND_IN = Path(__file__).parent / "dotnet_stand_in"
PROGRAM = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <Nullable>enable</Nullable>
  </PropertyGroup>
  <ItemGroup>
    <PackageReference Include="Pulumi" Version="3.*" />
    {references}
  </ItemGroup>
</Project>
"""


@functools.cache
def _home():
    """A folder for each state of the stand-in, since NuGet never reads a version twice."""
    sources = b"".join(path.read_bytes() for path in sorted(STAND_IN.iterdir()))
    home = TARGET / "dotnet" / hashlib.sha256(sources).hexdigest()[:12]
    (home / "feed").mkdir(parents=True, exist_ok=True)
    return home


def _settings():
    root = tool("dotnet") / "env/lib/dotnet"
    return {
        "PATH": f"{root}{os.pathsep}{os.environ['PATH']}",
        "DOTNET_ROOT": root,
        "DOTNET_CLI_HOME": _home(),
        "NUGET_PACKAGES": _home() / "packages",
        "DOTNET_CLI_TELEMETRY_OPTOUT": 1,
        "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "true",
        "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
        "DOTNET_NOLOGO": 1,
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": 1,
        # These short runs end before profile-guided compilation pays off.
        "DOTNET_TieredPGO": 0,
        # No process outlives a build.
        "MSBUILDDISABLENODEREUSE": 1,
        # MSBuild takes the rest for properties.
        "UseSharedCompilation": "false",
        "RestoreSources": _home() / "feed",
        "NuGetAudit": "false",
        "RunAnalyzers": "false",
        "UseAppHost": "false",
    }


@functools.cache
def dotnet_env():
    """The environment in which `dotnet` finds the stand-in, and builds any project for the installed framework."""
    with (_home() / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not any((_home() / "feed").iterdir()):
            places = ["--artifacts-path", _home() / "artifacts", "--output", _home() / "feed"]
            run("dotnet", "pack", STAND_IN, *places, env=_settings())
    # A restore ignores -p:TargetFramework.
    return {**_settings(), "BeforeTargetFrameworkInferenceTargets": STAND_IN / "retarget.props"}


def dotnet(*arguments, env=None, **options):
    return run("dotnet", *arguments, env={**dotnet_env(), **(env or {})}, **options)


def dotnet_build(project, artifacts, *more, verb="build", **options):
    """Builds a project file, or the one in a folder, with warnings as errors and net6.0's version of C#.

    Nothing is written beside the sources: NAME.dll is in `artifacts/bin/NAME/debug`.
    """
    quiet = ["--configuration", "Debug", "-maxCpuCount:1", "--verbosity", "quiet"]
    return dotnet(verb, project, "--artifacts-path", artifacts, "-warnaserror", *quiet, *more, **options)


def csharp_program(folder, *projects):
    """Builds the C# files in `folder` against the .NET SDKs of bridgegen projects, and gives the program's path."""
    files = [file for project in projects for file in (project / "sdk/dotnet").glob("*.csproj")]
    references = "".join(f'<ProjectReference Include="{file}" />' for file in files)
    (folder / "Program.csproj").write_text(PROGRAM.format(references=references))
    artifacts = folder.with_name(f"{folder.name}-artifacts")
    dotnet_build(folder / "Program.csproj", artifacts)
    return artifacts / "bin/Program/debug/Program.dll"


def inspect(assembly):
    """By reflection, the attributes and public members of each class of an assembly."""
    return json.loads(dotnet(_inspector(), assembly).stdout)


@functools.cache
def _inspector():
    source, folder = STAND_IN.with_name("dotnet_programs") / "inspector", _home() / "inspector"
    with (_home() / "inspector.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return csharp_program(shutil.copytree(source, folder, dirs_exist_ok=True))


if __name__ == "__main__":
    dotnet_build(STAND_IN.with_name("dotnet_programs") / "support", _home() / "lint")
