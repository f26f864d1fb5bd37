"""The site as a reader meets it: names, search, deep links, the keyboard and a phone."""

import json

import pytest
from docs.browser import browse, choose, serving
from docs.documented import tfgen, write
from harness import bridgegen

SERVER = "resources/compute-Server.html"
DEEP = "p-part25.field8"
CONFIG = """
[upstream]
schema = "export.json"
[java]
[modules]
strategy = "listed"
prefixes = ["compute", "zoo"]
[provider.fields]
api_token = { env = ["ACME_TOKEN"] }
"""


def text(description="", **flags):
    return {"type": "string", "optional": True, "description": description, **flags}


def single(blocks=None, **attributes):
    return {"nesting_mode": "single", "block": {"attributes": attributes, "block_types": blocks or {}}}


def export():
    """One long page, and enough others to fill the menu and the list of results."""
    fields = {f"field{number}": text("Words about `host_name`. " * 12) for number in range(10)}
    blocks = {f"part{number}": single(**fields) for number in range(30)}
    blocks["boot_disk"] = single({"encryption": single(key=text(sensitive=True))}, disk_size=text(), zone=text())
    blocks["rule"] = {**single(zone=text()), "nesting_mode": "list"}
    attributes = {
        "id": {"type": "string", "computed": True},
        "host_name": text(),
        "old_name": text("Use `host_name`.", deprecated=True),
        "old_zone": text("Deprecated: it does nothing.", deprecated=True),
        "status": {"type": ["object", {"up_since": "string"}], "computed": True},
    }
    server = {"attributes": attributes, "block_types": blocks, "description": "Runs under its `host_name`."}
    resources = {f"acme_zoo_animal{number}": {"block": {"attributes": {"zone": text()}}} for number in range(60)}
    settings = {"api_token": text(), "endpoint": text("Or the environment variable `ACME_ENDPOINT_URL`.")}
    provider = {
        "provider": {"block": {"attributes": settings}},
        "resource_schemas": {"acme_compute_server": {"block": server}, **resources},
        "data_source_schemas": {"acme_compute_server": {"block": {"attributes": {"host_name": text()}}}},
    }
    return {"format_version": "1.0", "provider_schemas": {"registry.terraform.io/tools/acme": provider}}


@pytest.fixture(scope="module")
def acme(tmp_path_factory):
    project = tmp_path_factory.mktemp("acme")
    write(project / "export.json", json.dumps(export()))
    write(project / "bridgegen.toml", CONFIG)
    tfgen(project)
    bridgegen(project, "docs")
    return project


def test_every_name_follows_the_language_and_a_page_says_what_it_must(acme):
    seen = browse(
        acme,
        ["open", "functions/compute-getServer.html"],
        choose("Python"),
        ["title", "title"],
        ["texts", "sidebar", "nav details[open] a"],
        ["search", "_", "disk size"],
        ["texts", "result", "#results a > :is(strong, span)"],
        ["open", "index.html"],
        ["texts", "home", "#functions ~ .members a"],
        ["texts", "summary", '.members li:has(a[href$="compute-Server.html"]) > span'],
        choose("C#"),
        ["texts", "groups", "main h3"],
        ["open", SERVER],
        ["title", "later title"],
        *(
            step
            for language in ("Go", "Java", "TypeScript", "Python")
            for step in (
                choose(language),
                ["texts", language, ":is(#p-bootDisk, #p-rules, #p-status) .type, #p-id dt > a"],
            )
        ),
        ["texts", "outputs", "#outputs ~ dl dt > a"],
        ["contents", "badges", ':is(#p-bootDisk, [id^="p-bootDisk."]) dt b'],
        ["texts", "deprecated", ":is(#p-oldName, #p-oldZone) dd"],
    )
    assert (seen["title"], seen["later title"]) == (
        "compute.get_server · acme for Pulumi",
        "Compute.Server · acme for Pulumi",
    )
    assert seen["sidebar"] == ["compute.Server", "compute.get_server"]
    assert seen["result"] == ["disk_size", "compute.Server › boot_disk"]
    assert (seen["home"], seen["summary"]) == (["compute.get_server"], ["Runs under its host_name."])
    assert seen["groups"] == ["Compute", "Zoo", "Compute"]
    assert seen["Python"] == ["ServerBootDiskArgs", "Sequence[ServerRuleArgs]", "id", "ServerStatus"]
    assert seen["Go"] == ["ServerBootDiskArgs", "ServerRuleArray", "ID()", "ServerStatus"]
    assert seen["Java"] == ["ServerBootDiskArgs", "List<ServerRuleArgs>", "id", "ServerStatus"]
    assert seen["TypeScript"] == ["ServerBootDisk", "ServerRule[]", "id", "ServerStatus"]
    assert seen["outputs"] == ["id", "status"]
    assert seen["badges"] == ["holds a secret", "holds a secret", "secret"]
    assert [notice.count("Deprecated") for notice in seen["deprecated"]] == [1, 1]


def test_search_finds_what_people_type(acme):
    size, data_source = f"{SERVER}#p-bootDisk.diskSize", "functions/compute-getServer.html"
    first = {
        "acme_compute_server.boot_disk.disk_size": size,
        "acme_compute_server.web.boot_disk[0].disk_size": size,
        "boot_disk.0.zone": f"{SERVER}#p-bootDisk.zone",
        "rule.zone": f"{SERVER}#p-rules.zone",
        "BootDisk.DiskSize": size,
        "server boot disk size": size,
        "acme_compute_server": SERVER,
        "data.acme_compute_server": data_source,
        "data.acme_compute_server.web": data_source,
        "data.acme_compute_server.web.host_name": f"{data_source}#p-hostName",
        'data "acme_compute_server" "web"': data_source,
        "acme:compute/getServer:getServer": data_source,
        "acme:compute:Server": SERVER,
        "acme.compute.get_server": data_source,
        "compute.NewServer": SERVER,
        "acme:apiToken": "Provider.html#p-apiToken",
        "ACME_TOKEN": "Provider.html#p-apiToken",
        "ACME_ENDPOINT_URL": "Provider.html#p-endpoint",
    }
    seen = browse(
        acme,
        ["open", "index.html"],
        *(["search", query, query] for query in first),
        ["search", "_", "zone"],
        ["texts", "count", "#search-status"],
        *(["press", "ArrowDown"] for _ in range(45)),
        ["texts", "places", "#results a > span"],
    )
    assert {query: seen[query][:1] for query in first} == {query: [link] for query, link in first.items()}
    assert seen["data.acme_compute_server"] == [data_source]
    assert (seen["count"], len(seen["places"])) == (["63 results"], 63)
    assert {"compute.Server › bootDisk", "compute.Server › rules", "zoo.Animal59"} <= set(seen["places"])


def test_search_says_when_it_is_loading_or_has_failed_and_is_one_tab_stop(acme):
    steps = [
        ["open", "index.html"],
        ["hold", "properties.js"],
        ["fill", "#search", "disk_siz"],
        ["texts", "loading", "#search-status"],
        ["release", "// The file was cut short."],
        ["wait", '#search-status:not(:has-text("loading"))'],
        ["texts", "failed", "#search-status"],
        ["search", "again", "zone"],
        ["press", "Escape"],
        ["texts", "escaped", "#results a"],
        ["press", "ArrowDown"],
        ["texts", "reopened", "#results a"],
        ["press", "Tab"],
        ["focused", "next stop"],
        ["texts", "left", "#results a"],
    ]
    with serving(acme / "docs/site") as address:
        seen = browse(acme, *steps, url=f"{address}/")
    assert seen["loading"] == ["Still loading the properties…"]
    assert "could not be loaded" in seen["failed"][0]
    assert seen["again"] and seen["reopened"] and seen["escaped"] == seen["left"] == []
    assert seen["next stop"] == "TypeScript"


def test_a_deep_link_stays_in_view(acme):
    deep, other = f'[id="{DEEP}"]', '[id="compute.ServerPart3"]'
    seen = browse(
        acme,
        ["open", f"{SERVER}#{DEEP}"],
        ["inView", "opened", deep],
        ["reload"],
        ["inView", "reloaded", deep],
        choose("Java"),
        ["inView", "in another language", deep],
        ["click", ".brand"],
        ["arrive", "index.html"],
        choose("YAML"),
        ["back"],
        ["inView", "back from another page", deep],
        ["search", "_", "part3.field1"],
        ["press", "Enter"],
        ["inView", "found on the same page", '[id="p-part3.field1"]'],
        ["back"],
        ["inView", "back on the same page", deep],
        ["forward"],
        ["inView", "forward", '[id="p-part3.field1"]'],
        ["wheel", -400],
        ["reload"],
        ["inView", "where the reader had scrolled to", other],
    )
    del seen["_"]
    assert seen == dict.fromkeys(seen, True) and len(seen) == 8


def test_on_a_phone(acme, tmp_path):
    last, pages = "resources/zoo-Animal9.html", ["index.html", "installation.html", "Provider.html", SERVER]
    seen = browse(
        acme,
        ["size", 360, 740],
        ["open", last],
        ["inView", "copy", ".copy"],
        ["click", "#menu"],
        ["inView", "current page", "nav [aria-current]"],
        ["press", "Escape"],
        ["texts", "after Escape", "nav"],
        ["click", "#menu"],
        ["search", "_", "animal9 zone"],
        ["click", "#results a"],
        ["texts", "after a choice", "nav, #results"],
        ["inView", "chosen", "#p-zone"],
        ["textSize", 32],
        *(step for page in pages for step in (["open", page], ["overflow", page])),
        ["inView", "last language", ".languages button:last-child"],
        ["inView", "title", "h1"],
        ["screenshot", str(tmp_path / "large-text.png")],
    )
    assert [seen[name] for name in ("copy", "current page", "chosen", "last language", "title")] == [True] * 5
    assert seen["after Escape"] == seen["after a choice"] == []
    assert [seen[page] for page in pages] == [0] * len(pages)


def test_the_project_chooses_the_first_resource(acme, tmp_path):
    write(tmp_path / "export.json", (acme / "export.json").read_text())
    write(tmp_path / "bridgegen.toml", CONFIG + '[docs]\nfirst_resource = "acme_zoo_animl7"\n')
    tfgen(tmp_path)
    assert "`acme_zoo_animal7`" in bridgegen(tmp_path, "docs", check=False).stderr
    write(tmp_path / "bridgegen.toml", CONFIG + '[docs]\nfirst_resource = "acme_zoo_animal7"\n')
    bridgegen(tmp_path, "docs")
    assert "new acme.zoo.Animal7(" in (tmp_path / "docs/site/installation.html").read_text()
