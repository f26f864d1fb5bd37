use serde_json::{Value as Json, json};
use terraform::Instance;

use super::*;
use crate::convert::to_inputs;
use crate::pulumi::path;
use crate::testing::{Server, property, secret};

fn assert_proposed(prior: Json, config: Json, expected: Json) {
    let server = Server::new();
    let proposed = proposed(&server.state(prior), &server.state(config), &server.shape);
    assert_eq!(proposed.canonical(), server.state(expected).canonical());
}

#[test]
fn computed_values_are_kept_and_the_rest_follows_the_config() {
    assert_proposed(
        json!({"id": "i", "name": "n", "zone": "a", "boot_disk": [{"size_gb": 1, "disk_id": "d"}], "mount": [{}]}),
        json!({"cores": "?", "boot_disk": [{"size_gb": 2}], "mount": "?"}),
        json!({"id": "i", "name": "n", "cores": "?", "boot_disk": [{"size_gb": 2, "disk_id": "d"}], "mount": "?"}),
    );
}

#[test]
fn set_elements_are_paired_by_content() {
    assert_proposed(
        json!({"rule": [{"port": 1, "rule_id": "a"}, {"port": 2, "rule_id": "b"}, {"port": 3, "rule_id": "c"}]}),
        json!({"rule": [{"port": 3}, {"port": 2, "note": "new"}, {"port": 1}]}),
        json!({"rule": [{"port": 1, "rule_id": "a"}, {"port": 2, "note": "new"}, {"port": 3, "rule_id": "c"}]}),
    );
}

#[test]
fn a_nested_attribute_that_was_configured_can_be_removed() {
    assert_proposed(json!({"backup": {"days": 1, "window": "w"}}), json!({}), json!({}));
    assert_proposed(json!({"backup": {"window": "w"}}), json!({}), json!({"backup": {"window": "w"}}));
}

#[test]
fn only_a_changed_or_write_only_path_replaces() {
    let server = Server::new();
    let prior = server.state(json!({"id": "i", "zone": "a", "groups": ["a", "b"], "mount": [{"path": "p"}]}));
    let planned = server.state(json!({"id": "i", "zone": "?", "groups": ["b", "a"], "mount": []}));
    let listed =
        ["id", "zone", "groups[0]", "mount[0].path", "mount[0].key", "token_wo"].map(|text| path::parse(text).unwrap());
    let kept = replacing(&listed, &prior, &planned, &server.shape);
    assert_eq!(Vec::from_iter(kept.iter().map(|kept| path::write(kept))), ["zone", "mount[0].path", "token_wo"]);
    assert!(replacing(&listed, &Value::Null, &planned, &server.shape).is_empty());
}

#[test]
fn unknown_blocks_are_not_planned_as_empty() {
    let server = Server::new();
    let mut planned = server.state(json!({"rule": []}));
    keep_unknown_blocks(&mut planned, &server.state(json!({"rule": "?"})), &server.shape);
    assert_eq!(planned.get("rule"), &Value::Unknown);
}

#[test]
fn a_rebuilt_state_takes_null_or_empty_from_its_config() {
    let server = Server::new();
    let mut state = server.state(json!({"dns": [], "groups": null, "labels": {"a": "b"}}));
    settle_empties(&mut state, &server.state(json!({"groups": [], "labels": {}})), &server.shape);
    assert_eq!(state, server.state(json!({"groups": [], "labels": {"a": "b"}})));
}

#[test]
fn ignored_paths_take_the_states_values() {
    let server = Server::new();
    let prior = json!({
        "zone": "a", "labels": {"a.b": "old", "c": "old"}, "boot_disk": [{"size_gb": 1}], "mount": [{"path": "p"}, {"path": "q"}],
    });
    let config = json!({"zone": "b", "labels": {"c": "new", "d": "new"}, "boot_disk": [{"size_gb": 2}], "mount": [{"read_only": true}]});
    let ignored = [r#"labels["a.b"]"#, "labels.d", "bootDisk.sizeGb", "mounts[*].path", "mounts[5]", "nothing", "["]
        .map(String::from);
    let expected = json!({
        "zone": "b", "labels": {"a.b": "old", "c": "new"}, "boot_disk": [{"size_gb": 1}], "mount": [{"read_only": true, "path": "p"}],
    });
    let (prior, config) = (server.state(prior), server.state(config));
    assert_eq!(ignore::keep_prior(&config, &prior, &server.shape, &ignored), server.state(expected));
    assert_eq!(ignore::keep_prior(&config, &prior, &server.shape, &["*".into()]), prior);
}

#[test]
fn a_timeout_goes_into_state_and_private_data_and_comes_out_again() {
    let server = Server::new();
    assert!(timeouts::Timeout::new(&server.shape, "update", 1.0).is_none());
    let timeout = timeouts::Timeout::new(&server.shape, "delete", 1.5).unwrap();
    let private =
        |delete: i64| json!({"e2bfb730-ecaa-11e6-8f88-34363bc7c4c0": {"delete": delete}}).to_string().into_bytes();
    let mut instance = Instance { state: server.state(json!({})), private: private(1), identity: None };
    timeout.put_in_instance(&mut instance);
    assert_eq!(
        instance,
        Instance {
            state: server.state(json!({"timeouts": {"delete": "1.5s"}})),
            private: private(1_500_000_000),
            identity: None
        }
    );
    timeout.take_out(&mut instance.state, &server.state(json!({})));
    assert_eq!(instance.state, server.state(json!({})));
}

#[test]
fn imported_inputs_leave_out_zeros_and_outputs() {
    let server = Server::new();
    let state = json!({"id": "i", "name": "n", "zone": "", "dns": [], "address": "a", "rule": [{"port": 0, "note": "", "rule_id": "r"}], "mount": [{"key": "k"}]});
    let inputs = to_inputs(&import::minimal(&server.state(state), &server.shape), &server.shape);
    assert_eq!(inputs, property(json!({"name": "n", "rules": [{"port": 0}], "mounts": [{"key": secret(json!("k"))}]})));
}

#[test]
fn a_refresh_changes_only_the_inputs_that_drifted() {
    let server = Server::new();
    let inputs = json!({"password": "typed", "zone": secret(json!("a")), "groups": ["b", "a"], "cores": 1, "bootDisk": {"sizeGb": 1}});
    let before =
        json!({"password": "hash", "zone": "a", "groups": ["a", "b"], "cores": 1, "boot_disk": [{"size_gb": 1}]});
    let after = json!({"password": "hash", "zone": "b", "groups": ["b", "a"], "name": "n", "boot_disk": [{"size_gb": 2, "disk_id": "d"}]});
    let expected = json!({"password": secret(json!("typed")), "zone": secret(json!("b")), "groups": ["b", "a"], "bootDisk": {"sizeGb": 2}});
    assert_eq!(
        import::refreshed(&property(inputs), &server.state(before), &server.state(after), &server.shape),
        property(expected)
    );
}
