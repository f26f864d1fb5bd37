"""Each step of the release jobs that `init` writes, in order, against the forges' mocks.

What a forge itself does is played here: a checkout, a cache, artifacts, and the actions that install tools.
"""

import os
import re
import shutil
import tarfile
from pathlib import Path

import pytest
import yaml
from harness import run
from release import mocks
from release.projects import Acme, archive, python_packing_env, release_files
from release.servers import PASSWORD, USER
from sdk.dotnet_toolchain import dotnet_env


@pytest.fixture
def feed(certificates):
    with mocks.NuGet(certificates) as feed:
        yield feed


@pytest.fixture
def project(tmp_path, npm_registry, python_index, feed):
    """A pushed project with the pipelines of `init`, and the environment of a runner with its secrets apart."""

    def project(download_url, name):
        registries = {"nodejs": npm_registry[0], "python": python_index[0], "dotnet": f"{feed.url}/v3/index.json"}
        tables = "".join(f'[publish.{language}]\nregistry = "{url}"\n' for language, url in registries.items())
        tables += f'[python]\npackage_name = "{name}"\n[dotnet]\npackage_id = "Acme.{name}"\n'
        acme = Acme(tmp_path, download_url, f'platforms = ["darwin-arm64"]\n{tables}', "nodejs,python,go,dotnet")
        acme.edit("bridgegen.toml", "@acme/pulumi-acme", f"@acme/{name}")
        (acme.root / ".gitignore").unlink()
        with tarfile.open(tmp_path / "bridgegen.tar.gz", "w:gz", compresslevel=1) as tar:
            tar.add(archive(tmp_path / "archive"), "bridgegen")
        acme.run("init", "example.test/acme/acme", "--bridgegen-source", (tmp_path / "bridgegen.tar.gz").as_uri())
        acme.regenerate()
        acme.origin = acme.add_remote()
        acme.runner = {**acme.env, **dotnet_env(), "SSL_CERT_FILE": feed.authority, "BRIDGEGEN_RUNTIMES": ""}
        acme.runner |= python_packing_env(acme.runner.get("PATH", os.environ["PATH"]))
        acme.secrets = {"NPM_TOKEN": npm_registry[1], "TWINE_USERNAME": USER, "TWINE_PASSWORD": PASSWORD}
        return acme

    return project


def checkout(acme, folder, reference):
    run("git", "clone", "--quiet", acme.origin, folder, env=acme.env)
    run("git", "checkout", "--quiet", reference, cwd=folder, env=acme.env)
    return folder


class GitHubJob:
    def __init__(self, acme, folder, context):
        self.acme, self.folder, self.context = acme, folder, dict(context)
        self.env = acme.runner | {name: folder.with_suffix(f".{name}") for name in ("GITHUB_PATH", "GITHUB_OUTPUT")}

    def value(self, expression):
        """Knows names, strings, and the four operators that the workflows use."""
        words = {"&&": " and ", "||": " or "}

        def python(found):
            return words.get(found[0]) or (found[0] if found[0][0] == "'" else repr(self.context.get(found[0], "")))

        return eval(re.sub(r"'[^']*'|&&|\|\||[a-z][\w.-]*", python, expression))

    def fill(self, text):
        return re.sub(r"\$\{\{(.*?)}}", lambda found: str(self.value(found[1])), str(text))

    def run(self, steps):
        for step in steps:
            if self.value(step.get("if", "'always'")):
                self.use(step) if "uses" in step else self.shell(step)
        return self

    def use(self, step):
        action, given = step["uses"].partition("@")[0], step.get("with", {})
        if action == "actions/checkout":
            checkout(self.acme, self.folder, self.fill(given.get("ref", self.context["github.ref"])))
        elif action.startswith("./"):
            self.context["inputs.runtimes"] = given.get("runtimes", "false")
            self.run(yaml.safe_load((self.folder / action / "action.yml").read_text())["runs"]["steps"])
        elif action == "NuGet/login":
            self.context[f"steps.{step['id']}.outputs.NUGET_API_KEY"] = mocks.TOKEN
        else:
            assert re.match("actions/(cache|setup-node|setup-dotnet|setup-java)", action), action

    def shell(self, step):
        env = self.env | {name: self.fill(value) for name, value in step.get("env", {}).items()}
        for name in ("GITHUB_PATH", "GITHUB_OUTPUT"):
            Path(env[name]).write_text("")
        run("bash", "-e", "-o", "pipefail", "-c", step["run"], cwd=self.folder, env=env)
        self.env["PATH"] = os.pathsep.join([*env["GITHUB_PATH"].read_text().splitlines(), self.env["PATH"]])
        for name, value in (line.split("=") for line in env["GITHUB_OUTPUT"].read_text().splitlines()):
            self.context[f"steps.{step['id']}.outputs.{name}"] = value


def test_githubs_release_jobs(project, certificates, files, feed, tmp_path):
    with mocks.GitHub(certificates, files) as github:
        acme = project(f"github://{github.host}/acme", "on_github")
        jobs = yaml.safe_load((acme.root / ".github/workflows/release.yml").read_text())["jobs"]
        context = {f"secrets.{name}": value for name, value in {**acme.secrets, "GITHUB_TOKEN": mocks.TOKEN}.items()}
        context |= {"inputs.tag": "v1.0.0", "github.ref": "main", "vars.NUGET_USER": "acme"}
        tag = GitHubJob(acme, tmp_path / "tag", context).run(jobs["tag"]["steps"])
        github.tags.add("v1.0.0")
        context["needs.tag.outputs.commit"] = tag.fill(jobs["tag"]["outputs"]["commit"])
        publish = GitHubJob(acme, tmp_path / "publish", context).run(jobs["publish"]["steps"])
        [release] = github.releases
        assert (release["tag_name"], release["draft"], len(release["assets"]), len(feed.files)) == (
            "v1.0.0",
            False,
            2,
            1,
        )
        publish.shell({"run": "bridgegen verify"})


def test_gitlabs_release_jobs(project, certificates, feed, tmp_path):
    with mocks.GitLab(certificates) as gitlab:
        acme = project(f"gitlab://{gitlab.host}/7", "on_gitlab")
        acme.run("tag", "v1.0.0", "--push")
        pipeline = yaml.safe_load((acme.root / ".gitlab-ci.yml").read_text())
        on_tag = [job for job in pipeline.values() if "script" in job and "TAG" in str(job["rules"])]
        artifacts = tmp_path / "artifacts"
        artifacts.mkdir()
        for index, job in enumerate(sorted(on_tag, key=lambda job: pipeline["stages"].index(job["stage"]))):
            folder = checkout(acme, tmp_path / f"job-{index}", "v1.0.0")
            shutil.copytree(artifacts, folder, dirs_exist_ok=True)
            env = acme.runner | acme.secrets | {"NUGET_API_KEY": mocks.TOKEN, "CI_JOB_TOKEN": mocks.JOB_TOKEN}
            env |= {"CI_PROJECT_DIR": folder, **{name: f"identity for {name}" for name in job.get("id_tokens", {})}}
            run(
                "bash", "-e", "-c", "\n".join(pipeline["default"]["before_script"] + job["script"]), cwd=folder, env=env
            )
            if paths := job.get("artifacts", {}).get("paths"):
                # The tarballs of a large provider would pass the limit on artifacts.
                assert not any(path.startswith("dist") for path in paths)
                run("cp", "--archive", "--parents", *paths, artifacts, cwd=folder)
        links = [link["name"] for link in gitlab.releases["v1.0.0"]["assets"]["links"]]
        assert len(links) == 2 and set(links) < set(release_files("1.0.0")) and len(feed.files) == 1
