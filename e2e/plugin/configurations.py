"""Seeded sequences of Terraform configurations. Values come from small pools, so that they often come back."""

import base64
import copy

STRINGS = ["a", "b", "c", "A", "", "true", "10", "snake_case", "Привет", "e\u0301", '${x} "q"\n']
KEYS = ["a", "snake_case", "camelCase", "a.b", "id", "Ключ"]
WHOLE = [0, 1, 2, 10, -5, 2**31, 2**53]
FRACTIONS = [0, 1, 0.1, 0.5, -2.75, 1e-7, 1234567.891, 1e21]
FRACTIONAL = {"ratio", "amount", "fixed_ratio"}

TESTBED_TYPES = [
    *["testbed_value", "testbed_nested", "testbed_legacy"] * 3,
    "testbed_raw",
    "testbed_anonymous",
]


class Generated:
    """Configurations for any resource of the test provider, from its schema."""

    def __init__(self, random, block, legacy):
        self.random, self.block, self.legacy = random, block, legacy

    def first(self, name):
        return self.body(self.block, 0.4) | {"key": name}

    def next(self, config):
        config = copy.deepcopy(config)
        for _ in range(self.random.choice([1, 1, 2])):
            self.change_body(config, self.block)
        return config

    def members(self, block):
        attributes = block.get("attributes", {}).items()
        members = {name: it for name, it in attributes if it.get("optional") or it.get("required")}
        members |= block.get("block_types", {})
        return {name: members[name] for name in sorted(members.keys() - {"key", "id", "timeouts"})}

    def required(self, member):
        return member.get("required")

    def body(self, block, chance=0.5):
        members = self.members(block).items()
        return {
            name: self.member(name, it) for name, it in members if self.required(it) or self.random.random() < chance
        }

    def nesting(self, member):
        """The mode and the body of a block or a nested attribute."""
        if "block" in member:
            return member["nesting_mode"], member["block"]
        inner = member.get("nested_type", {})
        return inner.get("nesting_mode"), inner

    def member(self, name, member):
        mode, inner = self.nesting(member)
        if mode is None:
            return self.value(name, member["type"])
        if mode in ("single", "group"):
            return self.body(inner)
        # JSON syntax cannot spell a map of no blocks.
        count = self.random.randint(int(mode == "map" and "block" in member), member.get("max_items", 3))
        if mode == "map":
            return {key: self.body(inner) for key in self.random.sample(KEYS, count)}
        return [self.body(inner) for _ in range(count)]

    def value(self, name, kind):
        pick, count = self.random.choice, self.random.randint(0, 3)
        match kind:
            case "string":
                return pick(STRINGS)
            case "bool":
                return pick([True, False])
            case "number":
                return pick(FRACTIONS if name in FRACTIONAL else WHOLE)
            case "dynamic":
                shapes = [["tuple", ["string", "dynamic"]], ["map", "dynamic"], ["list", "string"]]
                return self.value("amount", pick(["string", "number", "bool", "string", *shapes]))
            case ["list" | "set", element]:
                elements = [self.value(name, element) for _ in range(count)]
                # SDKv2 refuses a null element.
                nulls = [None] if not self.legacy and name == "words" and self.random.random() < 0.2 else []
                return elements + nulls
            case ["map", element]:
                return {key: self.value(name, element) for key in self.random.sample(KEYS, count)}
            case ["tuple", elements]:
                return [self.value(name, element) for element in elements]
            case ["object", members]:
                return {key: pick([self.value(key, it), None]) for key, it in members.items()}

    def change_body(self, body, block):
        members = self.members(block)
        if not members:
            return
        # Half of the changes go to what is already set, which is where the subtle ones are.
        present = [name for name in members if name in body]
        name = self.random.choice(present if present and self.random.random() < 0.5 else list(members))
        member, value, roll = members[name], body.get(name), self.random.random()
        mode, inner = self.nesting(member)
        if name in body and roll < 0.2 and not self.required(member):
            del body[name]
        elif isinstance(value, list) and len(value) > 1 and roll < 0.45 and name != "pair":
            self.random.shuffle(value)
            if roll < 0.3:
                value.pop()
        elif mode and value and roll < 0.85:
            bodies = [value] if mode in ("single", "group") else list(value.values()) if mode == "map" else value
            self.change_body(self.random.choice(bodies), inner)
        else:
            body[name] = self.member(name, member)


def ed25519_key(byte):
    der = bytes.fromhex("302e020100300506032b657004220420") + bytes([byte]) * 32
    return f"-----BEGIN PRIVATE KEY-----\n{base64.b64encode(der).decode()}\n-----END PRIVATE KEY-----\n"


KEEPERS = [None, {}, {"a": "1"}, {"a": "2"}, {"a": "1", "snake_case": ""}]
BOOLEAN = [None, True, False]
CHARACTERS = {
    "length": [8, 12],
    "special": BOOLEAN,
    "upper": BOOLEAN,
    "numeric": BOOLEAN,
    "min_lower": [None, 0, 2],
    "override_special": [None, "", "!@"],
    "keepers": KEEPERS,
}
REQUEST = {
    "private_key_pem": [ed25519_key(1), ed25519_key(2)],
    "dns_names": [None, [], ["a.test"], ["a.test", "b.test"], ["b.test", "a.test"]],
    "subject": [None, [{}], [{"common_name": "a"}], [{"common_name": "a", "street_address": ["x", "y"]}]],
}
FILE = {
    "filename": ["files/{name}.txt", "files/{name}/inner.txt"],
    "content": ["one", "two", "Привет\n"],
    "file_permission": [None, "0777", "0600"],
    "directory_permission": [None, "0700"],
}
DATES = [None, "2020-01-01T00:00:00Z", "2021-06-01T12:00:00Z"]

# The values that each argument of a real resource may take, in any combination. None leaves it out.
REAL_TYPES = {
    "random_string": CHARACTERS,
    "random_password": CHARACTERS,
    "random_integer": {"min": [0, 1], "max": [10, 2**53], "seed": [None, "a"], "keepers": KEEPERS},
    "random_id": {"byte_length": [4, 8], "prefix": [None, "", "p-"], "keepers": KEEPERS},
    "random_pet": {"length": [None, 2, 3], "separator": [None, "-", "_"], "prefix": [None, "p"], "keepers": KEEPERS},
    "random_shuffle": {"input": [["a"], ["a", "b"], ["b", "a"]], "result_count": [None, 1], "keepers": KEEPERS},
    "random_uuid": {"keepers": KEEPERS},
    "random_bytes": {"length": [4, 8], "keepers": KEEPERS},
    "tls_private_key": {
        "algorithm": ["ECDSA", "ED25519"],
        "ecdsa_curve": [None, "P224", "P256"],
        "rsa_bits": [None, 2048],
    },
    "tls_cert_request": REQUEST,
    "tls_self_signed_cert": REQUEST
    | {
        "validity_period_hours": [24, 48],
        "early_renewal_hours": [None, 0, 1, 100],
        "allowed_uses": [[], ["server_auth"], ["server_auth", "client_auth"]],
        "is_ca_certificate": BOOLEAN,
        # An authority must have a name.
        "subject": REQUEST["subject"][2:],
    },
    "local_file": FILE,
    "local_sensitive_file": FILE,
    "time_static": {"rfc3339": DATES, "triggers": KEEPERS},
    "time_offset": {"base_rfc3339": DATES, "offset_days": [1, 2], "offset_hours": [None, 3], "triggers": KEEPERS},
    "time_rotating": {"rfc3339": DATES, "rotation_years": [1, 50, 60], "triggers": KEEPERS},
    "time_sleep": {"create_duration": ["1ms", "2ms"], "destroy_duration": [None, "1ms"], "triggers": KEEPERS},
}


class Listed:
    """Configurations for a real resource, from its table above."""

    def __init__(self, random, choices):
        self.random, self.choices = random, choices

    def first(self, name):
        self.name = name
        return self.changed({}, self.choices)

    def next(self, config):
        return self.changed(config, [self.random.choice(list(self.choices))])

    def changed(self, config, names):
        config = config | {name: self.random.choice(self.choices[name]) for name in names}
        if "filename" in config:
            config["filename"] = config["filename"].format(name=self.name)
        return {name: value for name, value in config.items() if value is not None}


class Sequence:
    """One resource, which comes, changes, stays and goes."""

    def __init__(self, random, name, kind, block):
        self.random, self.name, self.kind, self.config = random, name, kind, None
        listed = REAL_TYPES.get(kind)
        self.source = Listed(random, listed) if listed else Generated(random, block, "legacy" in kind)

    def advance(self):
        roll = self.random.random()
        if self.config is None:
            self.config = self.source.first(self.name)
        elif roll < 0.07:
            self.config = None
        elif roll > 0.17:
            self.config = self.source.next(self.config)
