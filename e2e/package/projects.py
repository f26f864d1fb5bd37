"""Small projects to package, and ways to look into the result."""

import json
import tarfile

from harness import bridgegen
from upstream_registry import stub_executable

PLATFORMS = [f"{system}_{processor}" for system in ("linux", "darwin", "windows") for processor in ("amd64", "arm64")]
RUNTIME_MARK = b"bridgegen runtime for mapping format 2;"


def export(source="example.com/acme/random"):
    attributes = {"id": {"type": "string", "computed": True}, "length": {"type": "number", "optional": True}}
    resources = {"random_pet": {"version": 0, "block": {"attributes": attributes}}}
    provider = {"provider": {"version": 0, "block": {}}, "resource_schemas": resources}
    return json.dumps({"format_version": "1.0", "provider_schemas": {source: provider}})


def generated(folder, config=None, source="example.com/acme/random", env=None):
    """A project on which tfgen has run, from an export."""
    folder.mkdir(exist_ok=True)
    (folder / "export.json").write_text(export(source))
    if config is not None:
        (folder / "bridgegen.toml").write_text(config)
    bridgegen(folder, "tfgen", "--schema", "export.json", env=env)
    return folder


def upstream(source, version=None):
    return f'[upstream]\nsource = "{source}"\n' + (f'version = "{version}" # Exact.\n' if version else "")


def stub_runtimes(folder, platforms=PLATFORMS):
    """Settings under which packaging takes tiny runtimes that cannot run, and a fixed version."""
    folder.mkdir()
    for target in platforms:
        name = f"bridgegen-provider-{target.replace('_', '-')}{'.exe' if 'windows' in target else ''}"
        (folder / name).write_bytes(stub_executable(target) + RUNTIME_MARK)
    return {"BRIDGEGEN_RUNTIMES": folder, "PROVIDER_VERSION": "1.2.3"}


def package(project, *arguments, env=None):
    return json.loads(bridgegen(project, "package", "--json", *arguments, env=env).stdout)


def refusal(project, *arguments, env=None):
    """What a command says as it fails."""
    done = bridgegen(project, *arguments, env=env, check=False)
    assert done.returncode == 1, done.stdout + done.stderr
    return done.stderr


def contents(tarball):
    with tarfile.open(tarball, "r|gz") as archive:
        return {entry.name: archive.extractfile(entry).read() for entry in archive}


def snapshot(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
