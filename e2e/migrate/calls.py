"""Calls of Terraform's functions with generated arguments, as HCL."""

import base64
import json
import random

WORDS = [
    "",
    "a",
    "b",
    "ab",
    "Hello World",
    " pad\t",
    "x\ny\n",
    "a,b,,c",
    "<&>",
    "Ünï ß",
    "日本語",
    "🙂e\u0301x\u0301",
    "10",
    "-3",
]
WORDS += ["q\"\\'", "a-b_c.d", "true", "1.50", "~a/b (c)*!", "\r\n"]
NUMBERS = [0, 1, 2, 3, -1, -7, 10, 255, 2.5, -0.25, 1234567, 4294967296, 0.00001, 1e21]
PATTERNS = [
    r"\d+",
    "a|b",
    "^a",
    "b$",
    r"(\w)(\w)?",
    r"(?P<first>\w)\-(?P<rest>.*)",
    "[[:upper:]]",
    "(?i)hello",
    "a*",
    r"\.",
]
PREFIXES = [
    "10.0.0.0/16",
    "192.168.7.9/24",
    "172.16.0.0/12",
    "0.0.0.0/0",
    "fd00:fd12:3456:7890::/56",
    "::/64",
    "10.0.0.0",
]
STAMPS = ["2024-02-29T23:59:59Z", "2031-01-05T00:07:08+05:30", "1999-12-31T12:00:00.5-08:00", "2024-13-01T00:00:00Z"]
VERBS = [
    "%s",
    "%v",
    "%d",
    "%q",
    "%t",
    "%5s|",
    "%-5s|",
    "%05d",
    "%+d",
    "%x",
    "%X",
    "%o",
    "%b",
    "%.2f",
    "%8.3f",
    "%f",
    "%e",
]
VERBS += ["%g", "%#v", "%.2s", "%%%[1]v", "%.0f"]
DATES = ["YYYY-MM-DD hh:mm:ss ZZZZZ", "EEEE, D MMMM YY", "EEE MMM H:m:s aa AA", "HH'h''s' Z ZZZ ZZZZ", "YYYYY", "'T'h"]
PATHS = ["a/b/c.txt", "/a", "/", "a", "a//b/", "../x/../y", "./a", ""]
FILES = {"data/a.txt": "first\r\nsecond é\n", "data/deep/b.json": '{"b": 1}', "data/c.yaml": "c: 1\n"}
DOCUMENTS = [
    "a: 1\nb: [x, 2.5, null]\nc: {d: true}\n",
    "- a\n- b: c\n  d: ~\n",
    "x: &x {a: 1}\ny:\n  <<: *x\n  b: '2'\n",
]
DOCUMENTS += [
    "text: |\n  one\n  two\n",
    "a: [",
    "ports: [80:80, 22:22, 0x1f, 1e3, 010, 1.10, v1.2]",
    "on: yes\nn: off\nday: 2024-01-02\n",
]


class Raw(str):
    """HCL, and not a value."""


def hcl(value):
    if isinstance(value, Raw):
        return value
    if isinstance(value, list):
        return f"[{', '.join(map(hcl, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{hcl(key)} = {hcl(member)}" for key, member in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False).replace("${", "$${").replace("%{", "%%{")


def arguments(draw):
    """For each function or operator, a way to draw its arguments."""

    def of(*choices):
        return lambda: draw.choice(choices)

    def several(item, most=4, least=0):
        return lambda: [item() for _ in range(draw.randint(least, most))]

    def either(*kinds):
        return lambda: draw.choice(kinds)()

    def keyed(item):
        return lambda: {key: item() for key in draw.sample(["b", "a", "10", "9", "é", "x y"], draw.randint(0, 3))}

    def nested(depth=2):
        inner = [several(lambda: nested(depth - 1), 3), keyed(lambda: nested(depth - 1))] if depth else []
        return draw.choice([text, number, flag, of(None), *inner, *inner])()

    def each(*kinds):
        return lambda: [kind() for kind in kinds]

    text, number, flag, small = of(*WORDS), of(*NUMBERS[:-1]), of(True, False), of(*range(-2, 6))
    word, prefix, stamp = of("a", "b", "c", "B", "10", "9"), of(*PREFIXES), of(*STAMPS)
    words, path, file = several(word), of(*PATHS), of(*FILES)
    items = either(words, several(small), several(either(word, small)))
    prose = of("word " * 30 + "end", "one\ntwo\n", " lead\n\n", "a  b " * 25, "tab\there\nnext")
    table = {
        "abs ceil floor": each(number),
        "signum": each(small),
        "max min": several(number, least=1),
        "sum": each(several(of(1, 2, -7, 2.5, "10"))),
        "pow": each(of(2, 10, -3, 0.5), of(0, 1, 2, 3)),
        "parseint": each(of("10", "-ff", "zZ", "101", "1x", ""), of(2, 10, 16, 36, 62)),
        "tostring": each(either(text, number, flag, words, of(None))),
        "tonumber tobool": each(either(text, number, flag, of(None))),
        "upper lower title strrev chomp trimspace urlencode base64encode": each(text),
        "md5 sha1 sha256 sha512 base64sha256 base64sha512": each(text),
        "length": each(either(text, words, keyed(word))),
        "startswith endswith strcontains trim trimprefix trimsuffix": each(text, of("a", "", "c", " \t", "é", "ab")),
        "split": each(of(",", "", " ", "ab"), text),
        "join": each(text, items),
        "substr": each(text, small, small),
        "indent": each(of(0, 2), text),
        "replace": each(
            text,
            either(of("a", "", " ", "$"), lambda: f"/{draw.choice(PATTERNS)}/"),
            of("", "<$1>", "${first}$$", "$0"),
        ),
        "regex regexall": each(of(*PATTERNS), text),
        "format": each(of(*VERBS), either(text, number, number, flag, words)),
        "formatlist": each(of("%s-%s", "%v:%03v"), either(word, words), either(word, words)),
        "base64decode": each(either(lambda: base64.b64encode(text().encode()).decode(), of("/w==", "a", "a b="))),
        "jsonencode": each(nested),
        "yamlencode": each(either(nested, prose, keyed(prose), several(prose, 2))),
        "jsondecode": each(either(lambda: json.dumps(nested()), of("{", "1.0"))),
        "yamldecode": each(of(*DOCUMENTS)),
        "csvdecode": each(of("a,b\n1,2\n", 'a,b\r\n"x,""y""",\r\n', "a\n", "a,b\n1\n", 'a\n\n"1\n2"')),
        "uuidv5": each(of("dns", "url", "oid", "x500", "6ba7b810-9dad-11d1-80b4-00c04fd430c8", "x"), text),
        "basename dirname pathexpand": each(path),
        "file filebase64 filemd5 filesha1 filesha256 filesha512 filebase64sha256 filebase64sha512": each(file),
        "fileexists": each(either(file, of("data/none"))),
        "fileset": each(of("data"), of("*", "**", "*.{txt,yaml}", "**/*.json", "?.txt", "deep/*")),
        "cidrhost": each(prefix, of(0, 5, -1, 300, 70000)),
        "cidrnetmask": each(prefix),
        "cidrsubnet": each(prefix, of(0, 2, 8, 16), of(0, 1, 3, 200)),
        # At the very first address, Terraform finds no room for any subnet.
        "cidrsubnets": lambda: [draw.choice(PREFIXES[:3] + PREFIXES[4:5]), *several(of(1, 2, 4, 8))()],
        "timeadd": each(stamp, of("1h", "-90m", "1.5h30s", "500ms", "1d", "0")),
        "timecmp": each(stamp, stamp),
        "formatdate": each(of(*DATES), stamp),
        "tolist toset distinct reverse sort one": each(items),
        "compact": each(several(of("a", "", None, 1))),
        "alltrue anytrue": each(several(of(True, False, "true"))),
        "flatten": each(several(either(word, words, several(words)))),
        "concat coalescelist": several(items, least=1),
        "setunion setintersection": several(several(word, least=1), 3, 1),
        "setsubtract": each(several(word, least=1), several(word, least=1)),
        "setproduct": several(several(word, 2, 1), 3, 2),
        "contains index": each(items, either(word, small)),
        "element chunklist": each(items, small),
        "slice": each(items, small, small),
        "range": several(of(0, 1, 3, -2, 0.5), 3, 1),
        "coalesce": several(of("", None, "a", 1), least=1),
        "matchkeys": each(several(word, 3, 3), several(word, 3, 3), several(word, least=1)),
        "keys values tomap": each(keyed(either(word, small))),
        "lookup": each(keyed(word), word, either(word, of(None))),
        "merge": several(either(keyed(nested), of(None))),
        "zipmap": each(several(word, 3, 2), several(nested, 3, 2)),
        "transpose": each(keyed(words)),
        "can": each(lambda: Raw(f"jsondecode({hcl(json.dumps(nested()))}).a")),
        "try": each(lambda: Raw(f"jsondecode({hcl(json.dumps(nested()))})[{hcl(draw.choice([0, 1, 'a']))}]"), word),
        "%": each(small, of(2, -3, 2.5)),
        "==": each(either(word, small, words), either(word, small, words)),
    }
    return {name: drawn for names, drawn in table.items() for name in names.split()}


def calls(seed, count):
    """`count` or fewer distinct calls of each, by its name."""

    def call(name, values):
        texts = list(map(hcl, values))
        return f"{name}({', '.join(texts)})" if name.isalnum() else f" {name} ".join(f"({text})" for text in texts)

    table = arguments(random.Random(seed))
    return {name: sorted({call(name, drawn()) for _ in range(count)}) for name, drawn in table.items()}
