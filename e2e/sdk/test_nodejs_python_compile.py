"""Any export gives Node and Python SDKs that pass the type checkers, load, and hold every member."""

import json

import pytest
from harness import pulumi_env, run
from sdk.script_toolchains import NODEJS_PROGRAMS, PYTHON_PROGRAMS, install_nodejs, mypy, python, tsc

from sdk import sdk_projects

# One compiler run takes a whole batch, since most of its time goes to Pulumi's own declarations.
BATCHES = [
    pytest.param(list(sdk_projects.OWN), id="own"),
    pytest.param(sdk_projects.QUICK, id="quick", marks=sdk_projects.IN_CORPUS),
    pytest.param(sdk_projects.SLOW, id="slow", marks=sdk_projects.SLOW_IN_CORPUS),
    pytest.param([sdk_projects.AWS], id="aws", marks=sdk_projects.SLOW_IN_CORPUS),
]


@pytest.fixture(scope="module", params=BATCHES)
def projects(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sdks")
    install_nodejs(folder)
    return [sdk_projects.project(name, folder, ["nodejs", "python"]) for name in request.param]


def schema_path(project):
    return next(project.glob("provider/cmd/*/schema.json"))


def assert_all_was_used(project, used):
    schema = json.loads(schema_path(project).read_text(encoding="utf-8"))
    functions = [token for token in schema["functions"] if not token.startswith("pulumi:providers:")]
    assert used["providers"] == 1
    assert sorted(used["resources"]) == sorted(schema.get("resources", {}))
    assert sorted(used["functions"]) == sorted(functions * 2)


def test_the_schema_passes_pulumis_check(projects, tmp_path):
    for project in projects:
        run("pulumi", "schema", "check", schema_path(project), env=pulumi_env(tmp_path))


def test_tsc_strict_accepts_every_declaration(projects):
    tsc(projects[0].parent, "--noEmit", *(project / "sdk/nodejs/index.d.ts" for project in projects))


def test_every_nodejs_member_works(projects):
    env = {"NODE_PATH": projects[0].parent / "node_modules"}
    for project in projects:
        output = run("node", NODEJS_PROGRAMS / "use_everything.js", project / "sdk/nodejs", env=env).stdout
        assert_all_was_used(project, json.loads(output.splitlines()[-1]))


def test_mypy_strict_accepts_every_module(projects, tmp_path):
    for project in projects:
        mypy(tmp_path, [], "--strict", next(project.glob("sdk/python/pulumi_*")))


def test_every_python_member_works(projects):
    for project in projects:
        package = next(project.glob("sdk/python/pulumi_*"))
        warnings = ["-W", "error::SyntaxWarning", "-W", "error:invalid escape"]
        output = python([package.parent], "-B", *warnings, PYTHON_PROGRAMS / "use_everything.py", package.name).stdout
        assert_all_was_used(project, json.loads(output.splitlines()[-1]))
