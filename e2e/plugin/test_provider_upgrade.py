"""A stack outlives the provider release that made it: here SDKv2 releases give way to Framework ones."""

from plugin.tofu import Tofu, Translation

KEEPERS = {"a": "1"}
RESOURCES = {
    "string": ("random_string", {"length": 12}),
    "string-options": ("random_string", {"length": 8, "number": False, "override_special": "!", "keepers": KEEPERS}),
    "string-empty": ("random_string", {"length": 8, "override_special": "", "keepers": {}}),
    "password": ("random_password", {"length": 16, "special": False}),
    "integer": ("random_integer", {"min": 1, "max": 2**53, "seed": "x"}),
    "id": ("random_id", {"byte_length": 8, "prefix": "p-"}),
    "pet": ("random_pet", {"keepers": KEEPERS}),
    "shuffle": ("random_shuffle", {"input": ["a", "b", "c"]}),
    "uuid": ("random_uuid", {}),
    "key": ("tls_private_key", {"algorithm": "ECDSA", "ecdsa_curve": "P256"}),
}


def certificates(key, **old_arguments):
    request = {"private_key_pem": key, "subject": [{"common_name": "a.test"}], "dns_names": ["a.test"]} | old_arguments
    signed = request | {"validity_period_hours": 24, "allowed_uses": ["server_auth"]}
    return {"request": ("tls_cert_request", request), "certificate": ("tls_self_signed_cert", signed)}


def test_random_and_tls_move_from_3_1_as_under_opentofu(packages, stack, tmp_path):
    old = {name: packages.real(name, version="1.0.0", old=True) for name in ("random", "tls")}
    new = {name: packages.real(name, version="2.0.0") for name in ("random", "tls")}
    stack.install(*old.values(), *new.values())
    tofu = Tofu(tmp_path / "tofu", old.values())

    def both(release, resources, refresh=False, marks_only=()):
        def program():
            for name, (kind, config) in resources.items():
                package = release[kind.split("_")[0]]
                package.resource(kind, name, Translation(package, kind, tofu.schemas[kind]).inputs(config))

        expected = {name: it for name, it in tofu.apply(resources, refresh).items() if name not in marks_only}
        assert stack.up(program, *["--refresh"] * refresh).actions == expected
        return expected

    both(old, RESOURCES)
    key = tofu.state()["key"]["private_key_pem"]
    both(old, RESOURCES | certificates(key, key_algorithm="ECDSA"))
    before = stack.revealed()

    tofu.use(new.values())
    resources = RESOURCES | certificates(key)
    # These updates change no value and call no provider, and Pulumi needs none to keep a new secret.
    assert tofu.updates_of_marks(resources) == {"password", "key"}
    actions = both(new, resources, marks_only={"password", "key"})
    after = stack.revealed()
    kept = [name for name in resources if actions.get(name) != "replace"]
    assert {"string", "password", "integer", "key"} <= set(kept)
    for name in kept:
        assert after[name]["id"] == before[name]["id"]
        assert after[name]["outputs"].get("result") == before[name]["outputs"].get("result")

    both(new, resources, refresh=True)
    assert both(new, resources | {"string": ("random_string", {"length": 13})}) == {"string": "replace"}
