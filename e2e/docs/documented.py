"""Projects with documentation, and ways to read their schemas."""

import json

from harness import bridgegen, corpus

SERVER_PAGE = """---
page_title: "acme_server"
---

# acme_server

Runs a server for Terraform. Сервер.

## Example Usage

```terraform
resource "acme_server" "web" {
  host_name = "web"
  cpu       = 0.5
}
```

## Argument Reference

* `host_name` - (Required) The name.
* `cpu` - (Optional) Shares of a core, for `host_name`.
"""


def from_corpus(folder, name, *flags, export=None):
    """Runs tfgen on a real export with its real docs, and gives the summary."""
    inputs = corpus(f"corpus/{name}")
    export = export or inputs / "export.json"
    return tfgen(folder, "--schema", export, "--docs", inputs / "docs", *flags)


def tfgen(folder, *flags, **options):
    return json.loads(bridgegen(folder, "--json", "tfgen", *flags, **options).stdout)


def acme(folder, config="", description=""):
    """A project for a provider with one resource."""
    attributes = {
        "host_name": {"type": "string", "required": True, "description": description},
        "cpu": {"type": "number", "optional": True},
    }
    provider = {"provider": {"block": {}}, "resource_schemas": {"acme_server": {"block": {"attributes": attributes}}}}
    export = {"format_version": "1.0", "provider_schemas": {"registry.terraform.io/tools/acme": provider}}
    write(folder / "export.json", json.dumps(export))
    write(folder / "bridgegen.toml", f'[upstream]\nschema = "export.json"\n{config}')
    return folder


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())


def schema_file(folder):
    [path] = folder.glob("provider/cmd/*/schema.json")
    return path


def schema(folder):
    return json.loads(schema_file(folder).read_text())


def inputs(package):
    """Each input of each resource, at every depth, by its path."""

    def walk(properties, path, seen):
        for name, spec in properties.items():
            yield f"{path}.{name}", spec
            while "items" in spec or "additionalProperties" in spec:
                spec = spec.get("items") or spec["additionalProperties"]
            token = spec.get("$ref", "").removeprefix("#/types/")
            if token in package["types"] and token not in seen:
                yield from walk(package["types"][token].get("properties", {}), f"{path}.{name}", seen | {token})

    resources = package["resources"].items()
    return {
        path: spec.get("description", "")
        for token, resource in resources
        for path, spec in walk(resource.get("inputProperties", {}), token.split(":")[2], set())
    }


def descriptions(value):
    """Every description in a schema or an export."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from [inner] if key == "description" and isinstance(inner, str) else descriptions(inner)
