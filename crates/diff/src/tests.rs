use serde_json::json;
use testing::Bench;
use testing::exports::{attr, list, members, resources, single, text};

use super::*;

fn changes(before: serde_json::Value, after: serde_json::Value) -> Changes {
    compare(&Bench::default().run(resources(before)).package, &Bench::default().run(resources(after)).package)
}

#[test]
fn each_kind_of_change_is_classified() {
    let described = |description: &str| json!({"type": "string", "optional": true, "description": description});
    let changes = changes(
        json!({"acme_gone": {"rule": list(json!({}))}, "acme_disk": {
            "a": text(), "b": text(), "c": attr("number optional"), "d": attr("string optional sensitive"), "e": described("Old."), "f": text(),
            "policy": single(json!({"x": text()})), "status": {"type": ["object", {}], "computed": true},
        }}),
        json!({"acme_new": {}, "acme_disk": {
            "b": attr("string required"), "c": text(), "d": text(), "e": described("New."), "f": attr("string optional deprecated"), "g": text(),
            "policy": single(json!({"x": text(), "y": attr("string required")})), "status": {"type": ["object", {"z": "bool"}], "computed": true},
        }}),
    );
    let version = Version::new(1, 2, 3);
    insta::assert_snapshot!(changes.render(Format::Markdown, Some(&version), Some(&Version::new(1, 3, 0))));
}

#[test]
fn a_moved_resource_is_one_change() {
    let mut bench = Bench { released: true, ..Bench::default() };
    let before = bench.run(resources(json!({"acme_disk": {}})));
    bench.config = "resources.acme_disk.name = 'Drive'".into();
    let changes = compare(&before.package, &bench.run(resources(json!({"acme_disk": {}}))).package);
    assert_eq!((changes.breaking.len(), changes.additive.len()), (1, 0));
    assert!(changes.breaking[0].change.contains("alias"));
}

#[test]
fn the_version_must_allow_the_changes() {
    let removal = changes(json!({"acme_a": {}}), json!({}));
    let addition = changes(json!({}), json!({"acme_a": {}}));
    let cases = [
        (&removal, "1.2.3", "1.9.0", false),
        (&removal, "1.2.3", "2.0.0-alpha.1", true),
        (&removal, "0.2.3", "0.2.4", false),
        (&removal, "0.2.3", "0.3.0", true),
        (&removal, "2.0.0-rc.1", "2.0.0", true),
        (&addition, "1.2.3", "1.2.4", false),
        (&addition, "1.2.3", "1.3.0", true),
        (&Changes::default(), "1.2.3", "1.2.3", true),
    ];
    for (changes, old, new, allowed) in cases {
        assert_eq!(changes.are_allowed(&old.parse().unwrap(), &new.parse().unwrap()), allowed, "{old} to {new}");
    }
}

#[test]
fn the_newer_kinds_have_their_rules() {
    let package = |field: serde_json::Value, identity: serde_json::Value, has_members: bool| {
        let mut schema = resources(json!({"acme_key": {"pin": field}}));
        schema["resource_identity_schemas"] = json!({"acme_key": {"attributes": identity}});
        for kind in ["ephemeral_resource", "action", "list_resource"].into_iter().filter(|_| has_members) {
            schema[format!("{kind}_schemas")] = members(json!({"acme_key": {}}));
        }
        Bench::default().run(schema).package
    };
    let (optional, required) = (json!({"type": "string"}), json!({"type": "string", "required_for_import": true}));
    let old = package(attr("string optional write_only"), json!({"name": optional, "zone": optional}), true);
    let new = package(attr("string optional sensitive"), json!({"name": required}), false);
    let texts = |changes: Vec<Change>| Vec::from_iter(changes.into_iter().map(|it| it.change));
    assert_eq!(
        texts(compare(&old, &new).breaking),
        [
            "its identity now requires `name`",
            "its identity no longer has `zone`",
            "no longer write-only, so stacks store it and a change to it is applied",
            "action removed",
            "list resource removed",
            "ephemeral resource removed",
        ]
    );
    let back = compare(&new, &old);
    assert_eq!((back.breaking.len(), back.additive.len()), (0, 6));
}
