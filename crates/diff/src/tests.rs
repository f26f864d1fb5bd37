use serde_json::json;
use testing::Bench;
use testing::exports::{attr, list, resources, single, text};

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
