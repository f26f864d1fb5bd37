"""Replacements and failures through the real engine, checked by what the test provider's cloud then holds."""

import pulumi
import pytest
from plugin.engine import name_of


@pytest.fixture
def declare(stack, testbed):
    stack.install(testbed)

    def declare(kind, label, package=testbed, options=None, **inputs):
        outputs = ["name", "serial", "fixed"]
        return package.resource(f"testbed_{kind}", label, {"label": label} | inputs, outputs, **options or {})

    return declare


def objects(cloud):
    return {it["label"]: it for it in map(cloud.object, cloud.keys())}


def order(run):
    return [
        (step["op"], name_of(step["urn"]))
        for step in run.steps()
        if step["op"] in ("create-replacement", "delete-replaced")
    ]


def test_only_a_name_that_stays_deletes_first(stack, declare):
    def program(fixed):
        return lambda: [
            declare("bucket", "given", name="given", fixed=fixed),
            declare("bucket", "renamed", name=f"renamed-{fixed}"),
            declare("bucket", "generated", fixed=fixed),
            declare("token", "nameless", fixed=fixed),
        ]

    stack.up(program("a"))
    steps = order(stack.up(program("b")))
    first = {label: op for op, label in reversed(steps)}
    assert first == {"given": "delete-replaced"} | dict.fromkeys(
        ["renamed", "generated", "nameless"], "create-replacement"
    )


def test_dependents_go_first_only_if_terraform_would_replace_them(stack, cloud, declare):
    def program(fixed):
        def run():
            network = declare("network", "network", name="main", fixed=fixed)
            subnet = declare("network", "subnet", name="inner", parent=network.id)
            declare("token", "host", parent=subnet.id)
            declare("token", "cluster", spec={"zone": "a", "note": network.id})
            declare("bucket", "namesake", name=network.name)

        return run

    stack.up(program("a"))
    before = objects(cloud)
    expected = {"network": "replace", "subnet": "replace", "host": "replace", "cluster": "update"}
    assert stack.preview(program("b")).actions == expected
    assert stack.up(program("b")).actions == expected
    after = objects(cloud)
    assert {label for label in after if after[label]["serial"] == before[label]["serial"]} == {"cluster", "namesake"}
    assert after["cluster"]["spec"][0]["note"] == after["network"]["id"]


def test_a_delete_that_another_plugins_user_blocks_names_the_option_that_works(packages, stack, cloud, declare):
    stack.install(annex := packages.testbed("auto_naming = false", name="annex"))

    def program(fixed, is_tied=False):
        def run():
            network = declare("network", "network", name="main", fixed=fixed)
            declare("token", "host", annex, {"replace_with": [network] * is_tied}, parent=network.id)

        return run

    stack.up(program("a"))
    before = objects(cloud)
    assert "`replaceWith`" in stack.up(program("b"), ok=False).diagnostics("network")
    assert objects(cloud) == before
    stack.up(program("a", is_tied=True))
    stack.up(program("b", is_tied=True))
    assert objects(cloud)["host"]["parent"] == objects(cloud)["network"]["id"] != before["network"]["id"]


def test_what_a_delete_took_along_comes_back_even_after_an_interruption(packages, stack, cloud, declare):
    stack.install(annex := packages.testbed("auto_naming = false", name="annex"))

    def program(fixed):
        def run():
            folder = declare("folder", "folder", name="home", fixed=fixed)
            first = declare("token", "first", parent=folder.name)
            declare("token", "second", annex, parent="home", options={"depends_on": [first]})

        return run

    stack.up(program("a"))
    cloud.fault("create", "first", "error")
    stack.up(program("b"), ok=False)
    cloud.mend()
    assert "no longer exists" in stack.up(program("b")).diagnostics("second", "info")
    assert objects(cloud).keys() == {"folder", "first", "second"}
    assert stack.preview(program("b")).actions == {}


def test_a_resource_renamed_without_an_alias_keeps_its_object(stack, cloud, declare):
    stack.up(lambda: declare("document", "before", name="rules"))
    stack.up(lambda: declare("document", "after", name="rules"))
    assert objects(cloud).keys() == {"after"}


def test_a_delete_left_to_a_later_run_and_release_spares_the_new_object(packages, stack, cloud, declare, testbed):
    def program(package):
        def run():
            document = declare("document", "document", package, name="rules")
            if stack.stored():
                declare("token", "later", package, {"depends_on": [document]})

        return run

    stack.up(program(testbed))
    cloud.fault("create", "later", "error")
    stack.up(program(testbed), f"--replace={stack.stored()['document']['urn']}", ok=False)
    assert len(stack.entries()) == 2
    cloud.mend()
    stack.install(later := packages.testbed(version="2.0.0")).up(program(later))
    assert objects(cloud).keys() == {"document", "later"} and len(stack.entries()) == 2


def test_a_new_object_that_the_late_delete_removed_is_put_back(packages, stack):
    stack.install(local := packages.real("local", 'replacement = "create-first"'))

    def program(mode):
        return lambda: local.resource("local_file", "file", {"filename": "a", "content": "x", "filePermission": mode})

    stack.up(program("0644"))
    assert "written again" in stack.up(program("0600")).diagnostics("file", "warning")
    assert (stack.folder / "a").stat().st_mode & 0o777 == 0o600


def test_no_replacement_is_left_to_a_plugin_that_takes_no_care(packages, stack, cloud, declare, testbed):
    def program(package, fixed):
        return lambda: declare("bucket", "bucket", package, name="main", fixed=fixed)

    stack.up(program(testbed, "a"))
    stack.edit("default_1_0_0", lambda provider: provider["inputs"].pop("__guarded"))
    stack.install(later := packages.testbed(version="2.0.0"))
    assert "the resource as it was" in stack.up(program(later, "b"), ok=False).diagnostics("bucket")
    assert objects(cloud)["bucket"]["fixed"] == "a"
    stack.up(program(later, "a"))
    assert stack.up(program(later, "b")).actions == {"bucket": "replace"}


def test_an_alias_moves_the_state_where_the_provider_can(stack, cloud, testbed):
    stack.install(testbed).up(lambda: testbed.resource("testbed_anonymous", "thing", {"key": "a", "text": "x"}))

    def program():
        aliases = [pulumi.Alias(type_=testbed.token("testbed_anonymous"))]
        testbed.resource("testbed_successor", "thing", {"key": "a", "caption": "x"}, aliases=aliases)

    assert stack.up(program).actions == {"thing": "update"}
    assert stack.stored()["thing"]["outputs"]["caption"] == "x"
    assert cloud.writes() == [("create", "a")]
    assert stack.preview(program).actions == {}


def test_a_half_made_object_says_why_it_goes_and_can_be_kept(stack, cloud, declare):
    def program(*ignored):
        return lambda: declare("bucket", "bucket", name="main", options={"ignore_changes": list(ignored)})

    cloud.fault("create", "bucket", "partial")
    stack.up(program(), ok=False)
    cloud.mend()
    before = objects(cloud)
    preview = stack.preview(program())
    assert preview.actions == {"bucket": "replace"}
    assert 'creation failed halfway. If the object is sound, add "__meta" to its `ignoreChanges`' in preview.output
    assert stack.up(program("__meta")).actions == {"bucket": "update"}
    assert stack.up(program()).actions == {}
    assert objects(cloud) == before


def test_a_replacement_for_drift_says_so(stack, cloud, declare):
    stack.up(lambda: declare("bucket", "bucket", name="main", fixed="a"))
    cloud.edit("bucket.main", fixed="drifted")
    preview = stack.preview(lambda: declare("bucket", "bucket", name="main", fixed="a", text="edited"))
    assert "replaced because `fixed`" in preview.diagnostics("bucket", "info")


@pytest.mark.parametrize("is_in_the_stack_already", [False, True])
def test_a_resource_that_is_always_refreshed_comes_back(
    packages, stack, cloud, declare, testbed, is_in_the_stack_already
):
    stack.install(watchful := packages.testbed('resources.testbed_bucket.refresh = "always"', version="2.0.0"))

    def program(package):
        return lambda: [declare(kind, kind, package, name=f"{kind}s") for kind in ("bucket", "folder")]

    stack.up(program(testbed if is_in_the_stack_already else watchful))
    assert stack.stored()["bucket"].get("refreshBeforeUpdate", False) != is_in_the_stack_already
    cloud.path("bucket.buckets").unlink()
    (cloud.folder / "links/bucket.buckets/bucket.buckets").unlink()
    cloud.forget_calls()
    assert stack.up(program(watchful)).actions.keys() == {"bucket"}
    assert "bucket" in objects(cloud)
    assert {call["type"] for call in cloud.calls("Read")} == {"testbed_bucket"}


def test_a_map_key_that_ends_in_a_backslash_can_change(stack, cloud, testbed):
    def program(value):
        return lambda: testbed.resource(
            "testbed_value", "thing", {"key": "a", "labels": {"C:\\": value}}, replace_on_changes=["text"]
        )

    stack.install(testbed).up(program("old"))
    assert stack.up(program("new")).actions == {"thing": "update"}
    assert cloud.object("a")["labels"] == {"C:\\": "new"}
