"""GitHub and GitLab releases, against mocks. The real Pulumi CLI then downloads from the same mocks."""

import pytest
from harness import pulumi_env, run
from release import mocks
from release.mocks import JOB_TOKEN, TOKEN
from release.projects import Acme, release_files


@pytest.fixture
def github(certificates, files):
    with mocks.GitHub(certificates, files) as mock:
        mock.download_url = f"github://{mock.host}/acme"
        yield mock


@pytest.fixture
def gitlab(certificates):
    with mocks.GitLab(certificates) as mock:
        mock.download_url = f"gitlab://{mock.host}/7"
        yield mock


@pytest.fixture
def tagged(tmp_path):
    def tagged(forge, version="1.0.0", **credentials):
        acme = Acme(tmp_path, forge.download_url)
        acme.env |= {"SSL_CERT_FILE": forge.authority, **credentials}
        return acme.tagged(version)

    return tagged


def assert_pulumi_installs(acme, forge, version="1.0.0"):
    env = {**acme.env, **pulumi_env(acme.home / "pulumi")}
    run("pulumi", "plugin", "install", "resource", "acme", version, "--server", forge.download_url, env=env)
    assert (acme.home / f"pulumi/plugins/resource-acme-v{version}/pulumi-resource-acme").is_file()


def assets(release):
    return sorted(asset["name"] for asset in release["assets"] if asset["state"] == "uploaded")


@pytest.mark.parametrize(("version", "is_prerelease"), [("1.0.0", False), ("1.0.0-rc.1", True)])
def test_github_release(github, files, tagged, version, is_prerelease):
    acme = tagged(github, version, GITHUB_TOKEN=TOKEN)
    github.has_digests = is_prerelease
    # GitHub makes a tag that it lacks, and must then be told the commit.
    github.tags = {"v1.0.0"}
    assert acme.json("publish")["warnings"] == []
    [release] = github.releases
    assert (release["tag_name"], release["draft"], release["prerelease"]) == (f"v{version}", False, is_prerelease)
    assert release.get("target_commitish") == (acme.git("rev-parse", "HEAD") if is_prerelease else None)
    assert assets(release) == release_files(version)
    github.requests.clear()
    acme.run("publish")
    assert github.writes() == []
    assert {credential for _, _, credential in files.requests} == {None}
    assert_pulumi_installs(acme, github, version)


def test_github_resumes_its_draft_and_clears_a_broken_upload(github, tagged):
    def break_the_third(request):
        if request.route.startswith("/uploads") and len(github.releases[0]["assets"]) == 2:
            github.add_asset(github.releases[0], request.query["name"][0], b"", "starter")
            return 502, b""

    acme = tagged(github, GITHUB_TOKEN=TOKEN)
    github.interfere = break_the_third
    assert "502" in acme.refusal("publish")
    assert "a draft is not visible" in acme.refusal("verify")
    github.interfere = lambda request: None
    acme.run("publish")
    [release] = github.releases
    assert assets(release) == release_files("1.0.0") and len(release["assets"]) == 7 and not release["draft"]


def test_github_credentials(github, tagged):
    acme = tagged(github)
    assert "GITHUB_TOKEN is not set" in acme.refusal("publish")
    assert "GITHUB_TOKEN is not set" in acme.json("publish", "--dry-run")["warnings"][0]
    output = acme.refusal("publish", env={"GITHUB_TOKEN": "hunter2"})
    assert "401" in output and "contents: write" in output and "hunter2" not in output
    assert github.writes() == []
    acme.run("publish", env={"GITHUB_TOKEN": TOKEN})
    # As Pulumi does, verify drops a token that is refused.
    acme.run("verify", env={"GITHUB_TOKEN": "expired"})
    github.is_private = True
    assert "404" in acme.refusal("verify")
    assert "have not set GITHUB_TOKEN" in acme.json("verify", env={"GITHUB_TOKEN": TOKEN})["warnings"][0]


def test_gitlab_release_with_a_job_token(gitlab, tagged):
    acme = tagged(gitlab, "1.0.0-rc.1", CI_JOB_TOKEN=JOB_TOKEN)
    acme.run("publish")
    release = gitlab.releases["v1.0.0-rc.1"]
    assert "pre-release" in release["name"]
    assert sorted(link["name"] for link in release["assets"]["links"]) == release_files("1.0.0-rc.1")
    assert {credential for _, route, credential in gitlab.requests if "/downloads/" in route} == {None}
    gitlab.requests.clear()
    acme.run("publish")
    assert gitlab.writes() == []
    assert_pulumi_installs(acme, gitlab, "1.0.0-rc.1")


def test_gitlab_adds_to_a_private_release_that_was_made_by_hand(gitlab, tagged):
    gitlab.is_private = True
    gitlab.releases["v1.0.0"] = {"description": "Notes", "assets": {"links": []}}
    acme = tagged(gitlab, CI_JOB_TOKEN=JOB_TOKEN)
    assert "Pulumi sends no job token" in acme.refusal("publish")
    assert "have not set GITLAB_TOKEN" in acme.json("publish", env={"GITLAB_TOKEN": TOKEN})["warnings"][0]
    release = gitlab.releases["v1.0.0"]
    assert (release["description"], len(release["assets"]["links"])) == ("Notes", 7)


def test_gitlab_is_not_sent_a_version_that_it_could_not_serve(gitlab, tagged):
    acme = tagged(gitlab, CI_JOB_TOKEN=JOB_TOKEN)
    acme.commit()
    acme.run("build-sdks", "--language", "go")
    assert "allows no `+`" in acme.refusal("publish")
    assert gitlab.writes() == []
