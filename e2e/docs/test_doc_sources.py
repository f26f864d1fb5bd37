"""Where the docs come from, how they are saved, and the flags and edits that change them."""

import shutil

import pytest
from docs.documented import SERVER_PAGE, acme, schema, schema_file, tfgen, write
from harness import bridgegen, run


def server(project):
    return schema(project)["resources"]["acme:index/server:Server"]


def git(folder, *arguments):
    run("git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.com", *arguments)


def commit(repository, page, tag):
    write(repository / "website/docs/r/server.html.markdown", page)
    git(repository, "init", "--quiet")
    git(repository, "add", ".")
    git(repository, "commit", "--quiet", "--message", tag)
    git(repository, "tag", "--annotate", "--message", tag, tag)


@pytest.mark.parametrize(
    "saved",
    [
        ("\ufeff" + SERVER_PAGE).encode(),
        SERVER_PAGE.replace("\n", "\r\n").encode(),
        SERVER_PAGE.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + SERVER_PAGE).encode("utf-16-be"),
    ],
    ids=["bom", "crlf", "utf-16", "utf-16-be"],
)
def test_a_page_gives_the_same_schema_however_it_is_saved(tmp_path, saved):
    write(tmp_path / "docs/resources/server.md", SERVER_PAGE)
    write(tmp_path / "мои доки/website/docs/r/server.html.markdown", saved)
    clean = tfgen(acme(tmp_path), "--docs", "docs")["docs"], schema_file(tmp_path).read_bytes()
    assert "Сервер." in server(tmp_path)["description"]
    assert (tfgen(tmp_path, "--docs", "мои доки")["docs"], schema_file(tmp_path).read_bytes()) == clean


def test_the_skip_flags(tmp_path):
    write(tmp_path / "upstream/resources/server.md", SERVER_PAGE)
    summary = tfgen(acme(tmp_path, '[docs]\npath = "upstream"'))["docs"]
    assert summary["examples"]["converted"] == dict.fromkeys(["typescript", "python", "go", "csharp", "yaml"], 1)
    assert "```go" in server(tmp_path)["description"]

    tfgen(tmp_path, "--skip-examples")
    assert server(tmp_path)["description"] == "Runs a server for Terraform. Сервер."
    assert server(tmp_path)["inputProperties"]["cpu"]["type"] == "number"

    skipped = tfgen(tmp_path, "--skip-docs")["docs"]
    assert "description" not in server(tmp_path)
    assert (skipped["pages"], skipped.keys()) == (0, summary.keys())


def test_edits_change_the_text_and_an_idle_one_is_named(tmp_path):
    edits = """[docs]
path = "docs"
edits = [
  { find = "Terraform", replace = "Pulumi" },
  { files = "resources/*", find = 'Shares of (\\w+)', replace = 'Parts of ${1}', regex = true },
  { files = "data-sources/*", find = "server", replace = "" },
]"""
    write(tmp_path / "docs/resources/server.md", SERVER_PAGE.replace("* `host_name` - (Required) The name.\n", ""))
    summary = tfgen(acme(tmp_path, edits, description="Known to Terraform."))
    assert server(tmp_path)["description"].startswith("Runs a server for Pulumi.")
    assert server(tmp_path)["inputProperties"]["cpu"]["description"].startswith("Parts of a core")
    assert server(tmp_path)["inputProperties"]["hostName"]["description"] == "Known to Pulumi."
    assert summary["warnings"] == ['the docs edit that finds "server" matches nothing in its files']


@pytest.mark.parametrize("tag", ["v1.2.0", "1.2.0"])
def test_a_repository_is_read_at_the_upstream_tag_and_then_from_the_cache(tmp_path, tag):
    repository, project = tmp_path / "upstream repository", tmp_path / "project"
    write(tmp_path / "private.md", "Private.")
    (repository / "website/docs").mkdir(parents=True)
    (repository / "website/docs/index.md").symlink_to(tmp_path / "private.md")
    commit(repository, SERVER_PAGE, tag)
    commit(repository, "Later.", "v1.3.0")
    acme(project, f'version = "1.2.0"\n[docs]\nrepository = "{repository.as_uri()}"')
    env = {"BRIDGEGEN_CACHE_DIR": tmp_path / "cache"}
    tfgen(project, env=env)
    assert server(project)["description"].startswith("Runs a server")
    assert "Private." not in schema_file(project).read_text()

    shutil.rmtree(repository)
    assert tfgen(project, "--check", env=env)["ok"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('[docs]\npath = "nowhere"', "nowhere: cannot read"),
        ('[docs]\npath = "empty"', "empty: no provider docs here"),
        ('[docs]\npath = "latin"', "server.md: line 2 is not valid text"),
        ('[docs]\nrepository = "upstream"', "set `upstream.version` or `docs.tag`"),
        ('[docs]\nrepository = "upstream"\ntag = "v9"', "couldn't find remote ref v9"),
        ('[docs]\nrepository = "upstream"\ntag = "v1"\npath = "../latin"', "a folder inside the repository"),
        ('[docs]\nrepository = "upstream"\ntag = "v1"\npath = "manual"', "v1 has no docs"),
        ('[[docs.edits]]\nfind = "("\nreplace = ""\nregex = true', "unclosed group"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(tmp_path, config, message):
    (tmp_path / "empty").mkdir()
    write(tmp_path / "latin/resources/server.md", b"a\ncaf\xe9")
    commit(tmp_path / "upstream", SERVER_PAGE, "v1")
    env = {"BRIDGEGEN_CACHE_DIR": tmp_path / "cache", "LC_ALL": "C"}
    done = bridgegen(acme(tmp_path, config), "tfgen", env=env, check=False)
    assert (done.returncode, message in done.stderr, "help:" in done.stderr) == (1, True, True), done.stderr
    assert not (tmp_path / "provider").exists()
