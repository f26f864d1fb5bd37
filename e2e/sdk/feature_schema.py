"""A small Pulumi schema with every feature that the Go and .NET SDKs must express, written by hand.

An export alone gives no enum, union, default or reference across modules.
"""

import json
import random

from harness import bridgegen

VERSION = "2.3.4-beta.1+abc"
DOWNLOAD_URL = "http://127.0.0.1:1/plugins"
STRING, INTEGER, NUMBER, BOOLEAN = ({"type": kind} for kind in ["string", "integer", "number", "boolean"])
ANY = {"$ref": "pulumi.json#/Any"}


def token(name, module="index"):
    return f"zoo:{module}/{name[0].lower()}{name[1:]}:{name}"


def ref(name, module="index"):
    return {"$ref": f"#/types/{token(name, module)}"}


def array(items):
    return {"type": "array", "items": items}


def map_of(values):
    return {"type": "object", "additionalProperties": values}


def default(spec, value=None, *variables):
    return {**spec, "default": value, "defaultInfo": {"environment": variables}}


def secret(spec):
    return {**spec, "secret": True}


def either(*specs):
    return {**specs[0], "oneOf": specs}


def struct(required=(), **properties):
    return {"type": "object", "properties": properties, "required": required}


def enum(kind, **values):
    return {**kind, "enum": [{"name": name, "value": value} for name, value in values.items()]}


def resource(required=(), more=None, **properties):
    inputs = {"inputProperties": properties, "requiredInputs": required}
    return {**inputs, "properties": properties, "required": required, **(more or {})}


def positional(returns, required=(), **parameters):
    return {"inputs": struct(required, **parameters), "multiArgumentInputs": list(parameters), "returnType": returns}


SETTINGS = {
    "region": default(STRING, "north", "ZOO_REGION"),
    "retries": default(INTEGER, None, "ZOO_UNSET", "ZOO_RETRIES"),
    "debug": default(BOOLEAN, False, "ZOO_DEBUG"),
    "ratio": default(NUMBER, 0.5),
    "mood": default(ref("Diet"), "meat"),
    "token": secret(STRING),
    "zones": array(STRING),
}
TYPES = {
    token("Diet"): enum(STRING, Meat="meat", Plants='pla"nts', Input="in", Diet="diet", Equals="="),
    token("Legs"): enum(INTEGER, Two=2, Four=4, Minus=-1),
    token("Scale"): enum(NUMBER, Half=0.5, One=1),
    token("CageLock"): struct(["kind"], kind=STRING, pins=default(INTEGER, 5), code=secret(STRING)),
    token("CageDoor"): struct(["lock", "width"], lock=ref("CageLock"), width=default(NUMBER, 1.5), elem=STRING),
    token("CageRule"): struct(["not"], any=array(ref("CageRule")), isSecret=BOOLEAN, **{"not": ref("CageRule")}),
    token("CageNote"): struct(text=either(STRING, INTEGER), diet=either(STRING, ref("Diet")), empty=STRING),
    token("CageEmpty"): struct(),
    token("ProviderProxy"): struct(url=STRING),
    token("proxy", "config"): struct(url=STRING, next=ref("proxy", "config"), diet=ref("Diet")),
    token("getCageFilter"): struct(["name"], name=STRING, limit=default(INTEGER, 10)),
    token("parseResult"): struct(["host"], host=STRING, port=INTEGER),
    token("Nest", "birds"): struct(pond=ref("Pond", "fish"), legs=default(ref("Legs"), 2)),
    token("Pond", "fish"): struct(nests=array(ref("Nest", "birds")), depth=INTEGER),
    token("Tree", "birds"): struct(lock=ref("CageLock")),
}
CAGE = resource(
    ["size"],
    {"aliases": [{"type": "zoo:index/pen:Pen"}], "description": "Holds <animals> & */ more.\n\n```\nuse(it)\n```"},
    size=INTEGER,
    cage=STRING,
    password=secret(STRING),
    keys=secret(array(STRING)),
    pins=secret(map_of(INTEGER)),
    safe=secret(ref("CageLock")),
    hidden=secret(ANY),
    door=ref("CageDoor"),
    rule=ref("CageRule"),
    notes=map_of(array(ref("CageNote"))),
    nothing=ref("CageEmpty"),
    diet=default(ref("Diet"), "meat", "ZOO_DIET"),
    diets=array(ref("Diet")),
    legs=default(ref("Legs"), None, "ZOO_LEGS"),
    scale=default(ref("Scale"), 0.5),
    food=secret(either(STRING, ref("Diet"))),
    label=secret(either(STRING, INTEGER, BOOLEAN)),
    grid=array(array(map_of(STRING))),
    cube=array(array(array(array(INTEGER)))),
    old={**default(STRING, "a\u2028b"), "deprecationMessage": 'Use "new"\ninstead.'},
    **{"class": STRING, "_scopes": array(STRING), "scopes": array(STRING)},
)
SCHEMA = {
    "name": "zoo",
    "description": "Keeps $([System.IO.File]::Exists('x')) & @(animals) 100%.",
    "repository": "https://example.com/acme/pulumi-zoo",
    "license": "Apache-2.0",
    "pluginDownloadURL": DOWNLOAD_URL,
    "language": {"go": {"generateResourceContainerTypes": True}, "csharp": {"rootNamespace": "Acme"}},
    "config": {"variables": {**SETTINGS, "proxy": ref("proxy", "config")}},
    "provider": resource(proxy=ref("ProviderProxy"), **SETTINGS),
    "types": TYPES,
    "resources": {
        token("Cage"): CAGE,
        token("CageState"): resource(more={"deprecationMessage": "Gone."}),
        token("Birds"): resource(),
        token("Owl", "birds"): resource(pond=ref("Pond", "fish"), tree=ref("Tree", "birds"), door=ref("CageDoor")),
        token("Carp", "fish"): resource(nest=ref("Nest", "birds")),
        token("Get", "internal"): resource(),
        token("Input", "type"): resource(tree=ref("Tree", "birds")),
        token("Output", "outputs"): resource(),
        token("Recorder", "config"): resource(),
        token("Linux_test", "bin"): resource(),
    },
    "functions": {
        token("getCage"): {
            "inputs": struct(["name"], name=STRING, filter=ref("getCageFilter"), page=default(INTEGER, 1)),
            "outputs": struct(["password", "size"], password=secret(STRING), size=INTEGER),
        },
        token("getWeather"): {"outputs": struct(sky=STRING), "deprecationMessage": "Look outside."},
        token("join"): positional(STRING, ["type"], type=STRING, args=array(STRING), invokeOptions=INTEGER),
        token("parse"): positional(ref("parseResult"), ["url"], url=STRING, filter=ref("getCageFilter")),
        token("invoke"): positional(ANY),
    },
}


def generate(folder, language, schema=SCHEMA):
    """Makes `folder` a project with this schema and one SDK."""
    path = folder / f"provider/cmd/pulumi-resource-{schema['name']}/schema.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(schema))
    bridgegen(folder, "build-sdks", "--language", language, env={"PROVIDER_VERSION": VERSION})
    return folder


# What the programs for this schema run under.
ENVIRONMENT = {
    "ZOO_RETRIES": "4",
    "ZOO_DEBUG": "T",
    "ZOO_LEGS": "4",
    "PULUMI_CONFIG": json.dumps({"zoo:region": "south", "zoo:zones": '["a"]', "zoo:proxy": '{"next": {"url": "u"}}'}),
}


def described(count, seed):
    """A schema whose descriptions are random mixes of all that comments and their formatters react to."""
    starts = [
        "",
        "",
        "",
        "",
        "  ",
        "\t",
        "- ",
        " * ",
        "1. ",
        "• ",
        "# ",
        "###  ",
        "#",
        "```",
        "~~~",
        "```go",
        "}",
        "\xa0",
    ]
    words = [
        *["Word", "Two Words", "Зона", "3", ".", "{", "\\", "''", "'", "``", "`", '"', "*/", "/*", "//", "\t", "", ""],
        *["+build x", "go:build x", "//go:build x", "//go:generate x", "[a]: http://a.b", "[b]", "Deprecated: x", "é"],
        *[
            "</summary>",
            "<code>",
            "&amp;",
            "]]>",
            "#if",
            "{{x}}",
            "\0",
            "\r",
            "\x0c",
            "\x85",
            "\u2028",
            "\ufeff",
            "\\u000a",
        ],
    ]
    rng = random.Random(seed)

    def text():
        lines = (rng.choice(starts) + " ".join(rng.choices(words, k=rng.randrange(3))) for _ in range(rng.randrange(9)))
        return "".join(line + rng.choice(["\n", "\n\n"]) for line in lines)

    def documented(spec):
        return {**spec, "description": text(), "deprecationMessage": text() if rng.random() < 0.2 else None}

    resources = {}
    for number in range(count):
        properties = {f"p{'x' * index}": documented(STRING) for index in range(10)}
        resources[token(f"R{number}")] = documented(resource(**properties))
    return {"name": "zoo", "description": text(), "resources": resources}
