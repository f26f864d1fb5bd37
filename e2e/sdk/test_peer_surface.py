"""Our Go and .NET SDKs declare what Pulumi's own generators do for the same schema."""

import shutil
from pathlib import Path

import pytest
from harness import run, tool
from sdk.dotnet_toolchain import dotnet_build, inspect
from sdk.go_toolchain import go, go_surface

from sdk import sdk_projects

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def peer(tmp_path_factory):
    folder = shutil.copytree(Path(__file__).parent / "go_programs/peer", tmp_path_factory.mktemp("peer") / "source")
    for name in ["go.mod", "go.sum"]:
        shutil.copyfile(tool("peer") / name, folder / name)
    go(folder, "build", "-mod=mod", "-ldflags=-s -w", "-o", "peer", ".")
    return folder / "peer"


def both(peer, name, language, folder):
    project = sdk_projects.project(name, folder, [language])
    [schema] = project.glob("provider/cmd/*/schema.json")
    run(peer, language, schema, folder / "theirs")
    return project / "sdk" / language, folder / "theirs"


@pytest.mark.parametrize("name", ["tls-4.3.0", "yandex-0.150.0"])
def test_go(peer, name, tmp_path):
    ours, theirs = map(go_surface, both(peer, name, "go", tmp_path))
    assert (sorted(theirs - ours), sorted(ours - theirs)) == ([], [])


@pytest.mark.parametrize("name", ["tls-4.3.0", "yandex-0.150.0"])
def test_dotnet(peer, name, tmp_path):
    folders = both(peer, name, "dotnet", tmp_path)
    # Theirs wants packages that cannot be had offline.
    [project] = folders[0].glob("*.csproj")
    for needed in [project.name, "version.txt", "pulumi-plugin.json"]:
        shutil.copyfile(folders[0] / needed, folders[1] / needed)
    # Theirs imports this namespace and uses nothing from it, so the stand-in has none.
    (folders[1] / "Serialization.cs").write_text("namespace Pulumi.Serialization { }\n")

    def surface(folder):
        artifacts = tmp_path / f"{folder.name}-artifacts"
        dotnet_build(folder, artifacts)
        classes = inspect(artifacts / f"bin/{project.stem}/debug/{project.stem}.dll")
        facts = {f"{name}: {member}" for name, found in classes.items() for member in found["members"]}
        return facts | {f"{name}: {found['parent']} {found['constructor']}" for name, found in classes.items()}

    ours, theirs = map(surface, folders)
    assert (sorted(theirs - ours), sorted(ours - theirs)) == ([], [])
