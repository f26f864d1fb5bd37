"""The servers that one tool works on: which kinds of resource they have, what they hold, and how they fail."""

import base64
import contextlib
import json
import re
from dataclasses import dataclass

from plugin import servers
from plugin.cloud import Cloud
from plugin.graphs.programs import Kind, Parent, Slot

LABEL = re.compile(r"g\d+n\d+x")


@dataclass
class Found:
    """An object on a server."""

    label: str
    contents: dict
    # Changes only if the object is destroyed and made again. None where the server keeps no such thing.
    birth: object = None
    # By attribute, what the server or the plugin made up, and the other world therefore has differently.
    made_up: dict = None


def label_of(name):
    found = LABEL.match(name)
    return found and found.group()


def linked(kind, named=True, **habits):
    parents = {"network": ("id",), "folder": ("id", "name")}
    return Kind(
        kind,
        f"testbed_{kind}",
        ("testbed", "annex"),
        (Slot("text"), Slot("fixed", True), Slot("spec.zone", True), Slot("spec.note")),
        ("id", "text", "fixed") + ("name",) * named + ("serial",) * (kind != "document"),
        Slot("name", True) if named else None,
        ("explicit", "explicit", "generated", "none"),
        # A folder's delete would take an object that uses a network without a word, and strand that one's users.
        Parent("parent", {"network": ("id",)} if kind == "network" else parents, required=False),
        {"label": "LABEL"},
        **habits,
    )


class TestCloud:
    __test__ = False
    kinds = (
        linked("bucket"),
        linked("document", is_unique=False),
        linked("folder"),
        linked("network", refuses_in_use=True),
        linked("token", named=False),
    )

    def __init__(self, folder):
        self.cloud = Cloud(folder)
        self.env, self.servers = self.cloud.env, {}

    @staticmethod
    def packages(packages, release):
        """Each release adds or drops an attribute that forces a replacement."""
        options = {"version": f"{release}.0.0", "switches": "old" if release % 2 else ""}
        return [packages.testbed(**options), packages.testbed("auto_naming = false", name="annex", **options)]

    def objects(self):
        self.cloud.forget_calls()
        for key in self.cloud.keys():
            contents = self.cloud.object(key)
            made_up = {name: contents.pop(name) for name in ("id", "serial")}
            if re.fullmatch(rf"made-\w+|{LABEL.pattern}-[0-9a-f]{{7}}", contents.get("name", "")):
                made_up["name"] = contents.pop("name")
            if made_up["id"] in (contents.get("name"), made_up.get("name")):
                del made_up["id"]
            yield Found(contents["label"], contents, made_up["serial"], made_up)

    def fail(self, node, random, in_deletes_too):
        operation = random.choice(["create", "update", "update"] + ["delete"] * in_deletes_too)
        self.cloud.fault(operation, node.label, random.choice(["error", "partial"]))

    def mend(self):
        self.cloud.mend()

    def drift(self, node, how):
        for key in self.cloud.keys():
            if self.cloud.object(key)["label"] == node.label:
                if how == "vanish":
                    for link in (self.cloud.folder / "links").glob(f"*/{key}"):
                        link.unlink()
                    self.cloud.path(key).unlink()
                else:
                    self.cloud.edit(key, **{"text" if how == "edit" else "fixed": "drifted"})


def mount(engine):
    slots = (Slot("description"), Slot("local", True, choices=(True, False)))
    # A new path would move the keys in it, and under either tool strand those that have generated names.
    path = Slot("path", takes_references=False)
    return Kind(
        engine,
        "vault_mount",
        ("vault",),
        slots,
        ("path", "id", "accessor", "description"),
        path,
        constants={"type": engine},
    )


BOTH = ("explicit", "generated")
POLICY = '# {}\npath "x" { capabilities = ["read"] }'


class RealServers:
    kinds = (
        Kind(
            "role",
            "postgresql_role",
            ("postgresql",),
            (Slot("connection_limit", choices=(3, 5, 8)),),
            ("name",),
            Slot("name"),
            BOTH,
        ),
        Kind(
            "database",
            "postgresql_database",
            ("postgresql",),
            (Slot("connection_limit", choices=(30, 50)), Slot("encoding", True, choices=("UTF8", "SQL_ASCII"))),
            ("name", "encoding"),
            Slot("name"),
            parent=Parent("owner", {"role": ("name",)}, required=False),
        ),
        Kind(
            "schema",
            "postgresql_schema",
            ("postgresql",),
            (),
            ("name",),
            Slot("name"),
            parent=Parent("database", {"database": ("name", "id")}),
        ),
        mount("kv"),
        mount("transit"),
        Kind(
            "secret",
            "vault_kv_secret",
            ("vault",),
            (Slot("data_json", template='{"text":"{}"}'),),
            (),
            parent=Parent("path", {"kv": ("path", "id")}, "{}/LABEL"),
            is_unique=False,
        ),
        Kind(
            "key",
            "vault_transit_secret_backend_key",
            ("vault",),
            (
                Slot("type", True, choices=("ed25519", "ecdsa-p256")),
                Slot("auto_rotate_period", choices=(86400, 172800)),
            ),
            ("name", "type"),
            Slot("name", True),
            BOTH,
            Parent("backend", {"transit": ("path", "id")}),
            {"deletion_allowed": True},
            is_unique=False,
        ),
        Kind(
            "policy",
            "vault_policy",
            ("vault",),
            (Slot("policy", template=POLICY),),
            ("name", "id"),
            Slot("name", True),
            BOTH,
            is_unique=False,
        ),
        Kind("prefix", "consul_key_prefix", ("consul",), (Slot("subkeys.text"),), (), Slot("path_prefix", True, "{}/")),
        Kind(
            "service",
            "consul_service",
            ("consul",),
            (Slot("meta.text"),),
            ("name",),
            Slot("name", True),
            BOTH,
            Parent("node", {"node": ("name",)}),
            is_unique=False,
        ),
        Kind(
            "node",
            "consul_node",
            ("consul",),
            (Slot("address", True),),
            ("name", "address"),
            Slot("name", True),
            is_unique=False,
        ),
    )

    def __init__(self, exits: contextlib.ExitStack):
        self.postgres, self.vault, self.consul = map(
            exits.enter_context, (servers.postgres(), servers.vault(), servers.consul())
        )
        self.env, self.servers = {}, {"postgresql": self.postgres, "vault": self.vault, "consul": self.consul}

    @staticmethod
    def packages(packages, release):
        return [packages.real(name, version=f"{release}.0.0") for name in ("postgresql", "vault", "consul")]

    def objects(self):
        for name, contents, birth, made_up in [*self.in_postgres(), *self.in_vault(), *self.in_consul()]:
            if label := label_of(name):
                is_generated = re.fullmatch(rf"{label}-([0-9a-f]{{7}}|generated)", name)
                yield Found(label, contents | {"name": name}, birth, made_up | ({"name": name} if is_generated else {}))

    def in_postgres(self):
        def rows(query, database="postgres"):
            return [row.split("|") for row in self.postgres.sql(query, database)]

        for name, oid, limit in rows("select rolname, oid, rolconnlimit from pg_roles"):
            yield name, {"limit": limit}, oid, {}
        for name, oid, *rest in rows(
            "select datname, oid, datconnlimit, encoding, pg_get_userbyid(datdba) from pg_database"
        ):
            yield name, {"settings": rest}, oid, {}
            for schema, oid in rows("select nspname, oid from pg_namespace", name) if label_of(name) else []:
                yield schema, {"database": name}, oid, {}

    def in_vault(self):
        for name in self.vault.keys("sys/policies/acl"):
            yield name, {"policy": label_of(name) and self.vault.policy(name)}, None, {}
        for path, it in self.vault.data("sys/mounts").items():
            yield (
                path,
                {key: it[key] for key in ("type", "description", "local")},
                it["uuid"],
                {"accessor": it["accessor"]},
            )
            for name in self.vault.keys(path) if label_of(path) and it["type"] == "kv" else []:
                yield name, {"mount": path, "data": self.vault.data(path + name)}, None, {}
            for name in self.vault.keys(f"{path}keys") if it["type"] == "transit" else []:
                key = self.vault.data(f"{path}keys/{name}")
                yield (
                    name,
                    {"mount": path, "type": key["type"], "period": key["auto_rotate_period"]},
                    key["keys"]["1"]["public_key"],
                    {},
                )

    def in_consul(self):
        for it in self.consul.call("GET", "kv/?recurse") or []:
            yield it["Key"], {"value": base64.b64decode(it["Value"]).decode()}, it["CreateIndex"], {}
        for name in self.consul.call("GET", "catalog/services"):
            for it in self.consul.call("GET", f"catalog/service/{name}"):
                yield name, {"node": it["Node"], "text": it["ServiceMeta"].get("text")}, it["CreateIndex"], {}
        for it in self.consul.call("GET", "catalog/nodes"):
            yield it["Node"], {"address": it["Address"]}, it["CreateIndex"], {}

    def fail(self, node, _random, in_deletes_too):
        self.vault.proxy.spares_deletes = self.consul.proxy.spares_deletes = not in_deletes_too
        self.vault.refusals[node.label], self.consul.refusals[node.label] = 503, 413

    def mend(self):
        self.vault.refusals.clear()
        self.consul.refusals.clear()

    def drift(self, node, how):
        names = [it.contents["name"] for it in self.objects() if it.label == node.label]
        for name in names:
            match node.kind.name, how:
                case "policy", "vanish":
                    self.vault.call("DELETE", f"sys/policies/acl/{name}")
                case "policy", _:
                    self.vault.call("PUT", f"sys/policies/acl/{name}", {"policy": POLICY.replace("{}", "drifted")})
                case "kv" | "transit", "vanish":
                    self.vault.call("DELETE", f"sys/mounts/{name}")
                case "kv" | "transit", _:
                    self.vault.call("POST", f"sys/mounts/{name}tune", {"description": "drifted"})
                case "role" | "database" as kind, _:
                    self.postgres.sql(f'alter {kind} "{name}" connection limit 77')
                case "prefix", _:
                    self.consul.call("PUT", f"kv/{name}", "drifted")
                case "node", _:
                    self.consul.call("PUT", "catalog/deregister", {"Node": name})


def holdings(world):
    """By label, the contents of its objects, in which whatever was made up gives way to where it came from."""
    objects = list(world.objects())
    made_up = {value: f"<{it.label}.{name}>" for it in objects for name, value in it.made_up.items()}
    by_program = {}
    for value, source in made_up.items():
        by_program.setdefault(program_of(source[1:]), []).append((value, source))
    contents = {}
    for it in objects:
        text = json.dumps(it.contents, sort_keys=True)
        for value, source in by_program.get(program_of(it.label), []):
            text = text.replace(value, source)
        contents[it.label] = sorted([*contents.get(it.label, []), text])
    return contents, {(it.label, it.birth) for it in objects if it.birth is not None}


def program_of(label):
    return label.partition("n")[0]
