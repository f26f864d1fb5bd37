"""Two exports in which every member is there for a reason: names that clash, and shapes that are hard to declare."""


def attribute(kind="string", flag="optional", **keys):
    return {"type": kind, flag: True, **keys}


def block(**members):
    nested = {name: member for name, member in members.items() if "nesting_mode" in member}
    return {"attributes": {name: members[name] for name in members if name not in nested}, "block_types": nested}


def nested(mode, limit=0, /, **members):
    return {"nesting_mode": mode, "max_items": limit, "block": block(**members)}


def export(resources, data_sources=(), settings=None):
    def schemas(names):
        return {f"port_{name}": {"block": resources[name]} for name in names}

    provider = {
        "provider": {"block": settings or block()},
        "resource_schemas": schemas(resources),
        "data_source_schemas": schemas(data_sources),
    }
    return {"format_version": "1.0", "provider_schemas": {"example.com/harbour/port": provider}}


def clashing_names():
    text, number = attribute(), attribute("number")
    resources = {
        # One token and one file, where case is ignored.
        "drydock": block(depth=number),
        "dry_dock": block(width=number),
        # Both give the type BerthSlotLimit.
        "berth": block(slot=nested("list", 1, limit=nested("list", 1, tonnes=number))),
        "berth_slot": block(limit=nested("list", 1, metres=number)),
        # The plural of one is the other.
        "quay": block(bollard=nested("list", load=number), bollards=nested("list", colour=text)),
        # Every SDK has files and classes of these names.
        **{name: block(label=text) for name in ("provider", "index", "config", "utilities", "types")},
        # Named as their class, a keyword, or something that the base class has.
        "crane": block(
            **dict.fromkeys(["crane", "class", "lambda", "property", "resource_name", "get_provider", "opts"], text),
            pulumi=nested("single", element_type=text),
        ),
        # Pulumi keeps these for itself.
        "manifest": block(id=attribute(flag="required"), urn=text, __meta__=text, _defaults=text),
        "ticket": block(id=attribute("number", "computed")),
        "3pl_contract": block(iso_6346=text, iso6346=text),
    }
    return export(resources, ["crane", "berth", "manifest"], block(version=text, plugin_download_url=text))


def condition(depth):
    inner = {name: nested("list", 1, condition=condition(depth - 1)) for name in ("all", "any", "none") if depth}
    return nested("list", flag_state=attribute(), **inner)


def hard_shapes():
    point = ["object", {"north": "number", "east": "number"}]
    modes = ("single", "list", "set", "map")
    deep = block(leaf=attribute())
    for level in range(10):
        deep = block(**{f"refrigerated_container_option_{level}": {"nesting_mode": "single", "block": deep}})
    texts = ["Ends a comment */ early.", 'A path C:\\users\\new and """quotes""".', "<b>&amp; {{helper}} ${x} Причал"]
    resources = {
        "chart": block(
            soundings=attribute(["list", ["list", ["list", "number"]]]),
            lanes=attribute(["map", ["set", ["map", point]]]),
            bearing=attribute(["tuple", ["number", "string", point]]),
            anything=attribute("dynamic"),
        ),
        "yard": block(
            **{f"{mode}_block": nested(mode, row=attribute(flag="required")) for mode in (*modes, "group")},
            **{
                f"{mode}_attribute": {
                    "nested_type": {"nesting_mode": mode, "attributes": {"row": attribute()}},
                    "optional": True,
                }
                for mode in modes
            },
            empty=nested("list", 1),
        ),
        "notice": {
            **block(**{f"line_{index}": attribute(description=text) for index, text in enumerate(texts)}),
            "description": "\n".join(texts),
        },
        "reefer": deep,
        # Recursion, which a provider can only unroll.
        "customs_rule": block(condition=condition(5)),
    }
    return export(resources, ["chart", "yard"])
