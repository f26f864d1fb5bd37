use serde_json::{Value as Json, json};

use super::*;
use crate::testing::{Server, property, secret, summary};

/// `[old config, prior state, config, planned state]`, in Terraform's names.
fn found(values: [Json; 4], replacing: &[&str]) -> Vec<Change> {
    let server = Server::new();
    let [old_config, prior, config, planned] = &values.map(|value| server.state(value));
    let mut replacing: Vec<_> = replacing.iter().map(|text| path::parse(text).unwrap()).collect();
    replacing.extend(crate::plan::forced(prior, planned, config, &server.shape));
    changes(Sides { prior, planned, old_config, config }, &replacing, &server.shape)
}

/// For a provider that computes nothing.
fn between(old: Json, new: Json, replacing: &[&str]) -> Vec<String> {
    summary(&found([old.clone(), old, new.clone(), new], replacing))
}

#[test]
fn each_change_has_its_own_path_in_pulumis_names() {
    let old = json!({"labels": {"a.b": "1", "c": "1"}, "boot_disk": [{"size_gb": 1}], "dns": ["a"], "mount": [{}]});
    let new = json!({"labels": {"a.b": "2", "d": "1"}, "boot_disk": [{"size_gb": 2}], "dns": ["a", "b"], "cores": "?"});
    let expected = ["+cores", "+dns[1]", r#"~labels["a.b"]"#, "-labels.c", "+labels.d", "~bootDisk.sizeGb!", "-mounts"];
    assert_eq!(between(old, new, &["boot_disk[0].size_gb"]), expected);
}

#[test]
fn null_and_empty_differ() {
    assert_eq!(between(json!({}), json!({"dns": []}), &[]), ["+dns"]);
    assert_eq!(between(json!({"dns": []}), json!({}), &["dns"]), ["~dns!"]);
}

#[test]
fn a_reordered_set_is_unchanged_and_a_changed_element_shows_alone() {
    let groups = |items: [&str; 3]| json!({"groups": items});
    let sides = |config, planned| [groups(["b", "c", "a"]), groups(["a", "b", "c"]), groups(config), groups(planned)];
    assert_eq!(found(sides(["c", "a", "b"], ["b", "a", "c"]), &[]), []);
    let changed = found(sides(["b", "x", "a"], ["a", "b", "x"]), &[]);
    assert!(summary(&changed) == ["~groups[1]"] && changed[0].against_inputs);
}

#[test]
fn recomputed_parts_of_set_elements_are_no_change() {
    let values = [
        json!({"rule": [{"port": 2}, {"port": 1}]}),
        json!({"rule": [{"port": 1, "note": "", "rule_id": "a"}, {"port": 2, "rule_id": "b"}]}),
        json!({"rule": [{"port": 2}, {"port": 1}, {"port": 1, "note": "n"}]}),
        json!({"rule": [{"port": 1, "note": "n", "rule_id": "?"}, {"port": 1, "rule_id": "?"}, {"port": 2, "rule_id": "?"}]}),
    ];
    assert_eq!(summary(&found(values, &[])), ["+rules[2]"]);
}

#[test]
fn computed_values_show_only_when_nothing_else_explains_the_plan() {
    let prior = json!({"id": "i", "name": "n", "cores": 1});
    let plan = |cores, replacing| {
        let planned = json!({"id": "i", "name": "?", "cores": cores});
        summary(&found([json!({"cores": 1}), prior.clone(), json!({"cores": cores}), planned], replacing))
    };
    assert_eq!(plan(2, &[]), ["~cores"]);
    assert_eq!(plan(2, &["name"]), ["~cores", "~name!"]);
    assert_eq!(plan(1, &[]), ["~name"]);
}

#[test]
fn a_plan_is_never_lost_for_want_of_a_visible_cause() {
    let (old, new) = (json!({"internal": "a"}), json!({"internal": "b"}));
    assert_eq!(between(old.clone(), new.clone(), &[]), ["~__meta"]);
    assert_eq!(between(old, new, &["internal"]), ["~__meta!"]);
    assert_eq!(between(json!({}), json!({}), &["token_wo"]), ["~tokenWo!"]);
}

#[test]
fn the_mapping_can_force_a_replacement() {
    assert_eq!(between(json!({"zone": "a"}), json!({"zone": "b"}), &[]), ["~zone!"]);
    assert_eq!(between(json!({"zone": ""}), json!({}), &[]), ["~zone"]);
}

#[test]
fn the_mapping_can_force_a_replacement_from_inside_a_set() {
    let rules = |rules: Json| json!({"rule": rules});
    let old = || rules(json!([{"port": 1, "protocol": "tcp"}, {"port": 2}]));
    assert_eq!(between(old(), rules(json!([{"port": 1, "protocol": "udp"}, {"port": 2}])), &[]), ["~rules[0]!"]);
    assert_eq!(between(old(), rules(json!([{"port": 2}])), &[]), ["-rules[0]!"]);
    assert_eq!(between(old(), rules(json!([{"port": 3, "protocol": "tcp"}, {"port": 2}])), &[]), ["~rules[0]"]);
    assert_eq!(between(old(), rules(json!([{"port": 1, "protocol": "tcp"}])), &[]), ["-rules[1]"]);
}

#[test]
fn a_key_that_ends_in_a_backslash_is_reported_at_its_map() {
    let (old, new) = (json!({"labels": {"a\\": "1"}}), json!({"labels": {"a\\": "2"}}));
    assert_eq!(summary(&public(found([old.clone(), old, new.clone(), new], &[]), &[&Property::Null])), ["~labels"]);
}

#[test]
fn the_keys_of_a_secret_map_are_not_shown() {
    let (old, new) = (json!({"labels": {"a": "1"}}), json!({"labels": {"b": "1"}}));
    let changes = found([old.clone(), old, new.clone(), new], &["labels.b"]);
    assert_eq!(summary(&public(changes, &[&property(json!({"labels": secret(json!({}))}))])), ["~labels!"]);
}
