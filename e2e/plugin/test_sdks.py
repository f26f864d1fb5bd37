"""The main job, as a user meets it: a generated SDK, and a plugin that the CLI downloads by itself."""

import functools
import json
import os
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from harness import bridgegen, provider_binary, pulumi_env, run, tool
from plugin.cloud import running
from plugin.engine import name_of
from plugin.wire import is_secret, reveal
from sdk.go_toolchain import go_program

PROGRAMS = Path(__file__).parent / "programs"
NAMES = ["local", "random"]


class Downloads(SimpleHTTPRequestHandler):
    def log_request(self, code, _size=None):
        self.server.served.append((self.path, code))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Two projects, and a server of their tarballs."""
    root = tmp_path_factory.mktemp("site")
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Downloads, directory=root)) as server:
        server.served, server.projects = [], [root / name for name in NAMES]
        for project in server.projects:
            project.mkdir()
            url = f"http://127.0.0.1:{server.server_port}/{project.name}/dist"
            (project / "bridgegen.toml").write_text(f'name = "{project.name}"\nplugin_download_url = "{url}"\n')
            binary = ["--provider-binary", provider_binary(project.name)]
            for command in (["tfgen", *binary], ["build-sdks"], ["package", *binary]):
                bridgegen(project, *command, env={"PROVIDER_VERSION": "1.2.3"})
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def python(folder, projects, name="program"):
    path = os.pathsep.join(str(project / "sdk/python") for project in projects)
    return ["env", f"PYTHONPATH={path}", tool("python") / "bin/python", PROGRAMS / f"{name}.py"]


def typescript(folder, projects, name="program"):
    modules = tool("node") / "node_modules"
    (folder / "node_modules/@pulumi").mkdir(parents=True)
    for module in ("@pulumi/pulumi", "@types"):
        (folder / "node_modules" / module).symlink_to(modules / module)
    for project in projects:
        package = json.loads((project / "sdk/nodejs/package.json").read_text())["name"]
        shutil.copytree(project / "sdk/nodejs", folder / "node_modules" / package)
    shutil.copy(PROGRAMS / f"{name}.ts", folder / "program.ts")
    options = ["--strict", "--skipLibCheck", "--target", "es2020", "--module", "commonjs"]
    run(modules / ".bin/tsc", *options, "program.ts", cwd=folder)
    return ["node", "program.js"]


def go(folder, projects, name="program"):
    shutil.copy(PROGRAMS / f"{name}.go", folder)
    return [go_program(folder, *projects)]


@pytest.mark.parametrize("build", [typescript, python, go])
def test_up_preview_change_and_destroy(site, tmp_path, build):
    home = tmp_path / "home"
    env = pulumi_env(home) | {"PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "false"}
    site.served.clear()
    output = run(*build(tmp_path, site.projects), cwd=tmp_path, env=env).stdout
    up, preview, change, destroy = map(json.loads, output.splitlines())

    tarballs = [next(project.glob("dist/*.tar.gz")) for project in site.projects]
    assert sorted(site.served) == [(f"/{name}/dist/{it.name}", 200) for name, it in zip(NAMES, tarballs, strict=True)]
    resources = {name_of(resource["urn"]): resource for resource in up["state"]["resources"]}
    pet, password = resources["pet"], resources["password"]["outputs"]["result"]
    assert pet["outputs"]["keepers"] == {"snake_case": "kept"}
    assert is_secret(password) and len(reveal(password)) == 20
    # The stack itself counts as a resource.
    assert (up["changes"], up["file"]) == ({"create": 4}, f"hello, {pet['id']}")
    assert (preview["changes"], preview["file"]) == ({"same": 4}, up["file"])
    assert (change["changes"], change["file"]) == ({"replace": 1, "same": 3}, f"goodbye, {pet['id']}")
    assert (destroy["changes"], destroy["file"]) == ({"delete": 4}, None)

    stored = json.dumps(reveal(password))[1:-1]
    assert not any(stored in path.read_text() for path in (home / "state").rglob("*.json"))
    assert running(home) == []


@pytest.mark.parametrize(
    ("build", "config"),
    [(typescript, ""), (python, ""), (go, ""), pytest.param(python, 'numbers = "integer"', id="python-misdeclared")],
)
def test_numbers_pass_through_a_program_unchanged(packages, stack, cloud, tmp_path, build, config):
    package = packages.testbed(config)
    project = package.plugin.parents[2]
    bridgegen(project, "build-sdks", env={"PROVIDER_VERSION": package.version})
    run(*build(tmp_path, [project], "exact_numbers"), cwd=tmp_path, env=stack.install(package).env)
    held = cloud.object("second")
    assert [held[name] for name in ("ratio", "amount", "whole", "size")] == [2.9, 5432, 2**40, 5432]
    assert held["text"] == "2.9 5432 1099511627776"
