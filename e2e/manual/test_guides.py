"""The commands that the README and the guides print are run, and print what the pages show."""

import os
import re
import shutil

import pytest
from harness import ROOT, corpus, provider_binary, pulumi_env, run, tool
from manual.reader import follow, steps
from migrate.migrations import hosts
from release import servers
from release.projects import archive, isolated_env, python_packing_env
from sdk.java_toolchain import maven_env
from upstream_registry import HOST, Registry

SLOW = pytest.mark.slow
OTHER_PLATFORMS = {"darwin_arm64": None, "windows_amd64": None}


def page(name):
    return (ROOT / name).read_text()


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    return archive(tmp_path_factory.mktemp("programs") / "archive")


@pytest.fixture
def home(tmp_path):
    (tmp_path / "you").mkdir()
    return tmp_path / "you"


@pytest.fixture
def env(tmp_path, programs):
    """A machine with bridgegen, Pulumi and OpenTofu, whose providers come from the tools' mirrors."""
    env = isolated_env(tmp_path / "settings") | pulumi_env(tmp_path / "pulumi")
    folders = [programs, *hosts(), tool("terraform") / "env/bin"]
    env["PATH"] = os.pathsep.join([*map(str, folders), env["PATH"]])
    mirrors = [tool(name) / "env/plugins" for name in ("terraform", "terraform-old", "hashicorp")]
    sources = "".join(f'  filesystem_mirror {{\n    path = "{mirror}"\n  }}\n' for mirror in mirrors)
    env["TF_CLI_CONFIG_FILE"].write_text(f"provider_installation {{\n{sources}}}\n")
    wheels = {"PIP_FIND_LINKS": tool("python-wheels") / "wheels", "PYTHONPATH": ""}
    return env | wheels | {"NODE_TOOLS": tool("node") / "node_modules", "BRIDGEGEN_RUNTIMES": programs / "runtimes"}


def on_github(env, repository, files, tag):
    """Makes a repository where git is told that GitHub is."""
    folder = env["GIT_CONFIG_GLOBAL"].parent / "github" / repository
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    script = f"git init --quiet && git add . && git commit --quiet --message First && git tag {tag}"
    run("sh", "-c", script, cwd=folder, env=env)


@pytest.fixture
def random_upstream(tmp_path, env):
    """Upstream as its registry has it, with a build for each operating system."""
    with Registry(tmp_path / "registry") as upstream:
        upstream.publish("3.1.0", {HOST: provider_binary("random", old=True), **OTHER_PLATFORMS})
        upstream.publish("3.9.0", {HOST: provider_binary("random"), **OTHER_PLATFORMS})
        env |= upstream.as_mirror_of("registry.opentofu.org/hashicorp/random")
        yield


@pytest.fixture
def random_docs(env):
    docs = corpus("corpus/random-3.9.0/docs")
    files = {f"docs/{path.relative_to(docs)}": path.read_text() for path in docs.rglob("*.md")}
    on_github(env, "hashicorp/terraform-provider-random", files, "v3.9.0")


def test_the_readmes_first_command():
    """`.ci/run` does the next one, and test_first_release.py those for a provider of one's own."""
    first, *others = (step.command.split("#")[0].strip() for step in steps(page("README.md")))
    assert others[:2] == ["make test", "cargo install --locked --path ."]
    printed = run(*first.split(), cwd=ROOT).stdout
    [site] = re.findall(r"examples/\S+/index\.html", printed)
    assert "Subnet" in (ROOT / site).read_text()
    assert len(list((ROOT / "examples/offline/sdk").glob("*/"))) == 5


@pytest.mark.corpus
def test_bridging_a_provider(home, env, random_upstream, random_docs):
    follow(page("docs/getting-started.md"), home, env, {"/home/you": home})


@SLOW
@pytest.mark.corpus
def test_releasing_it(home, env, random_upstream, random_docs, tmp_path):
    github = env["GIT_CONFIG_GLOBAL"].parent / "github/acme/pulumi-random.git"
    run("git", "init", "--quiet", "--bare", github, env=env)
    for name in ("nginx", "npm", "pypi"):
        (tmp_path / name).mkdir()
    with (
        servers.nginx(tmp_path / "nginx") as files,
        servers.verdaccio(tmp_path / "npm") as (npm, token),
        servers.pypiserver(tmp_path / "pypi") as pypi,
    ):
        env |= python_packing_env(env["PATH"]) | {"NPM_TOKEN": token}
        env |= dict.fromkeys(["BRIDGEGEN_PUBLISH_USERNAME", "TWINE_USERNAME"], servers.USER)
        env |= dict.fromkeys(["BRIDGEGEN_PUBLISH_PASSWORD", "TWINE_PASSWORD"], servers.PASSWORD)
        addresses = {"https://files.example.com": files, "https://registry.npmjs.org": npm}
        addresses |= {"https://upload.pypi.org/legacy/": pypi, "/home/you": home}
        follow(page("docs/getting-started.md") + page("docs/releasing.md"), home, env, addresses)


@SLOW
def test_following_upstream(home, env, random_upstream):
    follow(page("docs/upgrading.md"), home, env)


@SLOW
@pytest.mark.parametrize("name", ["modules", "migrating", "troubleshooting"])
def test_a_guide_that_needs_only_providers(name, home, env):
    follow(page(f"docs/{name}.md"), home, env, {"/home/you": home})


@pytest.mark.corpus
def test_taking_over(home, env):
    published = corpus("corpus/random-3.9.0/published").iterdir()
    files = {f"provider/cmd/pulumi-resource-random/{path.name}": path.read_text() for path in published}
    on_github(env, "pulumi/pulumi-random", files, "v4.21.1")
    follow(page("docs/takeover.md"), home, env)


@pytest.mark.parametrize(
    "language", ["yaml", *(pytest.param(it, marks=SLOW) for it in ("typescript", "python", "java"))]
)
def test_the_example_that_needs_no_account(language, home, env):
    ignored = shutil.ignore_patterns("sdk", "provider", "dist", "bridgegen.lock", "Pulumi.*.yaml")
    shutil.copytree(ROOT / "examples/tls", home / "examples/tls", ignore=ignored)
    if language == "java":
        env |= maven_env(home) | {"PATH": f"{tool('pulumi-java') / 'bin'}{os.pathsep}{env['PATH']}"}
    follow(page("examples/tls/README.md"), home, env, {"programs/typescript": f"programs/{language}"})


def test_a_page_that_shows_the_wrong_output_fails(home):
    follow("```console\n$ echo a 12s; echo b\na 3s\n...\n```", home, {})
    for wrong in ("$ echo a\nb", "$ echo a; echo b\nb\na", "$ false", "$ echo error: a\nerror: a"):
        with pytest.raises(AssertionError):
            follow(f"```console\n{wrong}\n```", home, {})
