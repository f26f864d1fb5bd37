"""Programs written against Pulumi's published random and tls SDKs work unchanged against a takeover's."""

import json
import re
import shutil

import pytest
from harness import bridgegen, corpus, provider_binary, pulumi_env, run, tool
from sdk.script_toolchains import NODEJS_PROGRAMS, PYTHON_PROGRAMS, install_nodejs, mypy, python, tsc

pytestmark = pytest.mark.corpus

RELEASES = {"random": ("random-3.9.0", "4.21.1"), "tls": ("tls-4.3.0", "5.5.1")}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder with a project for each package, and a Pulumi home that holds both plugins."""
    folder = tmp_path_factory.mktemp("takeover")
    for name, (upstream, version) in RELEASES.items():
        project, source = folder / name, corpus(f"corpus/{upstream}")
        project.mkdir()
        env = {"PROVIDER_VERSION": version, **pulumi_env(folder / "home")}
        # Pulumi's bridge has no functions for them.
        (project / "bridgegen.toml").write_text('exclude = ["ephemeral.*"]')
        bridgegen(project, "tfgen", "--schema", source / "export.json", "--baseline", source / "published", env=env)
        bridgegen(project, "build-sdks", "--language", "nodejs,python", env=env)
        bridgegen(project, "install", "--provider-binary", provider_binary(name), env=env)
    return folder


def ours(site, language):
    return [site / name / "sdk" / language for name in RELEASES]


def assert_same_stack(site, tmp_path, with_ours, with_published):
    (tmp_path / "state").mkdir()
    env = {**pulumi_env(site / "home"), "PULUMI_BACKEND_URL": f"file://{tmp_path / 'state'}"}
    outputs = json.loads(with_ours("up", env).stdout)
    values = {name: output["value"] for name, output in outputs.items()}
    assert len(values["pet"].split("-")) == 3 and len(values["password"]) == 20 and outputs["password"]["secret"]
    assert (values["hours"], values["commonName"], values["algorithm"]) == (5, values["pet"], "ED25519")
    assert values["subject"] == f"CN={values['pet']},STREET=Main Street" and values["hasProxy"] is False
    # Five resources, a provider and the stack.
    assert json.loads(with_published("preview", env).stdout) == {"same": 7}


def test_a_typescript_program(site, tmp_path):
    published = [tool("published-sdks") / "nodejs" / name for name in RELEASES]
    for folder, sdks in [("ours", ours(site, "nodejs")), ("published", published)]:
        install_nodejs(tmp_path / folder, *sdks)
        shutil.copy(NODEJS_PROGRAMS / "published.ts", tmp_path / folder)
    (tmp_path / "same_types.ts").write_text("\n".join(same_types(tmp_path)))
    tsc(tmp_path / "ours", "--skipLibCheck", "published.ts", "../published/published.ts", "../same_types.ts")

    def runner(folder):
        return lambda command, env: run("node", "published.js", command, cwd=tmp_path / folder, env=env)

    assert_same_stack(site, tmp_path, runner("ours"), runner("published"))


def same_types(folder):
    """Code that compiles only if ours has each published class and interface, with the same keys and types."""
    yield "type Same<A, B> = [A, B, keyof A, keyof B] extends [B, A, keyof B, keyof A] ? true : false;"
    declared = [
        (path.relative_to(folder / "published").as_posix().removesuffix(".d.ts"), name)
        for path in sorted(folder.glob("published/node_modules/@pulumi/[rt]*/**/*.d.ts"))
        for name in re.findall(r"^export (?:interface|declare class) (\w+)", path.read_text(), re.MULTILINE)
    ]
    assert len(declared) > 50
    for index, (path, name) in enumerate(declared):
        both = ", ".join(f'import("./{side}/{path}").{name}' for side in ["ours", "published"])
        yield f"export const {name}{index}: Same<{both}> = true;"


def test_a_python_program(site, tmp_path):
    program, published = PYTHON_PROGRAMS / "published.py", [tool("published-sdks") / "python"]
    mypy(tmp_path / "cache", ours(site, "python"), "--strict", program)
    mypy(tmp_path / "cache", published, "--follow-imports", "silent", program)

    def runner(sdks):
        return lambda command, env: python(sdks, "-B", program, command, env=env)

    assert_same_stack(site, tmp_path, runner(ours(site, "python")), runner(published))


def test_python_has_every_published_name_parameter_and_property(site):
    modules = ["pulumi_random", "pulumi_tls", "pulumi_tls.outputs", "pulumi_tls.config.outputs"]
    mine, published = (
        json.loads(python(sdks, "-B", PYTHON_PROGRAMS / "surface.py", *modules).stdout)
        for sdks in [ours(site, "python"), [tool("published-sdks") / "python"]]
    )
    assert len(published) >= 50 and mine == published
