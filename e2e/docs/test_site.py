"""`bridgegen docs`: the site in a real browser, and the Registry's pages."""

import html
import json
import posixpath
import re

import pytest
import yaml
from docs.browser import browse
from docs.documented import SERVER_PAGE, acme, from_corpus, tfgen, write
from harness import bridgegen, corpus


@pytest.fixture(scope="module")
def yandex(tmp_path_factory):
    project = tmp_path_factory.mktemp("yandex")
    from_corpus(project, "yandex-0.123.0")
    bridgegen(project, "docs")
    return project


@pytest.mark.corpus
def test_no_link_is_broken(yandex):
    site = yandex / "docs/site"
    pages = {path.relative_to(site).as_posix(): path.read_text() for path in site.rglob("*.html")}
    anchors = {name: re.findall(r' id="([^"]*)"', page) for name, page in pages.items()}
    assert len(pages) > 200
    assert [name for name, ids in anchors.items() if len(ids) != len(set(ids))] == []
    links = {
        (name, html.unescape(to)) for name, page in pages.items() for to in re.findall(r' (?:href|src)="([^"]*)"', page)
    }
    for name, link in links:
        if not re.match(r"https?://|mailto:|data:,$", link):
            path, _, anchor = link.partition("#")
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) if path else name
            assert (site / target).is_file() and (not anchor or anchor in anchors[target]), (name, link)
    assert ("resources/IamServiceAccountIamMember.html", "../resources/IamServiceAccountIamPolicy.html") in links

    members, properties = script_data(site / "members.js"), script_data(site / "properties.js")
    assert {member["path"] for member in members} == pages.keys() - {"index.html", "installation.html"}
    for member, nodes in zip(members, properties["pages"], strict=True):
        paths, expected = {0: "p-"}, set()
        for node, numbers in enumerate(nodes):
            for name, child in zip(numbers[::2], numbers[1::2], strict=True):
                expected.add(paths[node] + properties["names"][name][0])
                paths.setdefault(child, f"{paths[node]}{properties['names'][name][0]}.")
        assert expected == {anchor for anchor in anchors[member["path"]] if anchor.startswith("p-")}


def script_data(path):
    return json.loads(path.read_text().split("\n")[0].split("=", 1)[1][:-1])


@pytest.mark.corpus
def test_search_language_switch_and_phone(yandex, tmp_path):
    seen = browse(
        yandex,
        ["open", "index.html"],
        ["search", "variable", "YC_FOLDER_ID"],
        ["open", "index.html"],
        ["press", "/"],
        ["type", "yandex_vpc_subnet"],
        ["texts", "found", "#results strong"],
        ["press", "Enter"],
        ["arrive", "resources/VpcSubnet.html"],
        *(
            step
            for title in ("Python", "Go", "C#", "YAML", "TypeScript")
            for step in (
                ["click", f'.languages :text-is("{title}")'],
                ["texts", title, "pre[data-in] code, #p-v4CidrBlocks dt > a"],
            )
        ),
        ["screenshot", str(tmp_path / "desktop.png")],
        ["click", '.languages :text-is("Python")'],
        ["fill", "#search", "compute instance nat_ip_address"],
        ["click", "#results a"],
        ["arrive", "resources/ComputeInstance.html#p-networkInterfaces.natIpAddress"],
        ["texts", "property", ":target dt > a"],
        ["click", "#p-bootDisk .type a:visible"],
        ["texts", "type", ":target"],
        ["search", "_", "no such thing qq"],
        ["texts", "nothing", "#search-status"],
        ["size", 360, 740],
        ["dark"],
        ["open", "resources/MdbPostgresqlCluster.html"],
        ["overflow", "page overflow"],
        ["screenshot", str(tmp_path / "phone.png")],
        ["click", "#menu"],
        ["click", 'nav a:text-is("Overview")'],
        ["arrive", "index.html"],
        ["overflow", "home overflow"],
    )
    assert seen["variable"][0] == "Provider.html#p-folderId"
    assert seen["found"][:2] == ["VpcSubnet", "getVpcSubnet"]
    for title, code, name in [
        ("TypeScript", "new yandex.VpcSubnet(", "v4CidrBlocks"),
        ("Python", "v4_cidr_blocks=", "v4_cidr_blocks"),
        ("Go", ".NewVpcSubnet(", "V4CidrBlocks"),
        ("C#", "new Yandex.VpcSubnet(", "V4CidrBlocks"),
        ("YAML", "type: yandex:", "v4CidrBlocks"),
    ]:
        [example, spelled] = seen[title]
        assert (code in example, spelled) == (True, name), example
    assert (seen["property"], seen["type"]) == (["nat_ip_address"], ["ComputeInstanceBootDiskArgs"])
    assert seen["nothing"] == ["Nothing has that name."]
    assert (seen["page overflow"], seen["home overflow"]) == (0, 0)


def test_upstream_text_stays_text(tmp_path):
    markup = '<img src="picture.png" onerror="throw 1"> </script><script>throw 2</script> {{y}} {{< y >}}'
    links = "[a link](javascript:throw(3)) ![a picture](http://127.0.0.1:9/picture.png)"
    write(
        tmp_path / "upstream/resources/server.md",
        SERVER_PAGE.replace("Сервер.", f"{markup} {links}\n\n<style>*{{}}</style>"),
    )
    write(tmp_path / "upstream/index.md", f"See {markup}")
    tfgen(acme(tmp_path), "--docs", "upstream")
    bridgegen(tmp_path, "docs")
    seen = browse(
        tmp_path,
        ["open", "resources/Server.html"],
        ["texts", "text", ".prose > p"],
        ["texts", "links", ".prose a"],
        ["open", "index.html"],
        ["texts", "home", ".prose"],
    )
    assert seen["text"] == [f"Runs a server for Terraform. {markup} a link a picture", "<style>*{}</style>"]
    assert (seen["links"], markup in seen["home"][0]) == (["a picture"], True)
    assert not re.search(r"<img|<script|\{\{< y", (tmp_path / "docs/_index.md").read_text())


@pytest.mark.corpus
def test_the_registry_pages(yandex):
    overview, setup = ((yandex / "docs" / name).read_text() for name in ("_index.md", "installation-configuration.md"))
    for page in (overview, setup):
        assert yaml.safe_load(page.split("---\n")[1]).keys() == {"title", "meta_desc", "layout"}
        assert "pulumi-lang" not in page and "PulumiCodeChooser" not in page
    assert '{{< chooser language "typescript,python,go,csharp,yaml" >}}' in overview
    assert "`dotnet add package Pulumi.Yandex`" in setup
    assert "pulumi config set --secret yandex:token VALUE" in setup


def test_a_second_run_writes_nothing_and_check_sees_a_change(tmp_path):
    write(tmp_path / "docs/resources/server.md", SERVER_PAGE)
    tfgen(acme(tmp_path, '[docs]\npath = "docs"'))
    bridgegen(tmp_path, "docs")
    assert json.loads(bridgegen(tmp_path, "--json", "docs").stdout)["files"]["written"] == []
    assert tfgen(tmp_path, "--check")["ok"]
    tfgen(tmp_path, "--skip-docs")
    assert bridgegen(tmp_path, "docs", "--check", check=False).returncode == 1
    assert (tmp_path / "docs/resources/server.md").read_text() == SERVER_PAGE


@pytest.mark.slow
@pytest.mark.corpus
def test_the_site_works_at_the_size_of_aws(tmp_path):
    write(tmp_path / "bridgegen.toml", '[modules]\nstrategy = "inferred"')
    tfgen(tmp_path, "--schema", corpus("corpus/aws-6.46.0/export.json"))
    bridgegen(tmp_path, "docs")
    seen = browse(
        tmp_path,
        ["open", "index.html"],
        ["fill", "#search", "quicksight dashboard sheet_id"],
        ["click", "#results a"],
        ["wait", ":target"],
        ["texts", "property", ":target dt > a"],
    )
    assert seen["property"] == ["sheetId"]
