use serde_json::json;
use terraform::Value;

use super::*;
use crate::pulumi::Property;
use crate::secrecy;
use crate::testing::{Server, property, secret};

fn problems(inputs: serde_json::Value) -> Vec<String> {
    to_config(&property(inputs), &Server::new().shape).problems().iter().map(Problem::to_string).collect()
}

#[test]
fn an_unset_block_is_empty_and_an_unset_attribute_null() {
    let config = Server::new().config(json!({"groups": [], "mounts": [{}]}));
    assert_eq!([config.get("rule"), config.get("groups")], [&Value::Set(vec![]); 2]);
    assert_eq!([config.get("dns"), config.get("timeouts"), config.get("id")], [&Value::Null; 3]);
    assert_eq!(
        serde_json::to_value(config.get("mount")).unwrap(),
        json!([{"key": null, "path": null, "read_only": null}])
    );
}

#[test]
fn names_flattening_and_primitives_are_converted() {
    let server = Server::new();
    let inputs = json!({
        "bootDisk": {"sizeGb": "5"}, "zone": 7, "quota": "9007199254740993", "groups": ["b", "a", "b"],
        "labels": {"snake_case": true, "__defaults": []}, "pair": {"t0": "x"}, "__defaults": ["zone"],
    });
    let expected = json!({
        "boot_disk": [{"size_gb": 5}], "zone": "7", "quota": 9_007_199_254_740_993_i64, "groups": ["b", "a"],
        "labels": {"snake_case": "true"}, "pair": ["x", null],
    });
    assert_eq!(server.config(inputs), server.state(expected));
}

#[test]
fn unknown_blocks_stay_unknown() {
    let config = Server::new().config(json!({"rules": "?", "bootDisk": secret(json!("?"))}));
    assert_eq!([config.get("rule"), config.get("boot_disk")], [&Value::Unknown; 2]);
}

#[test]
fn a_dynamic_value_is_typed_as_a_literal_and_keeps_its_keys() {
    let (server, extra) = (Server::new(), json!({"snake_case": [1, "a"], "camelCase": null}));
    let config = server.config(json!({"extra": extra}));
    let ty = json!(["object", {"camelCase": "dynamic", "snake_case": ["tuple", ["number", "string"]]}]);
    assert_eq!(serde_json::to_value(config.get("extra")).unwrap(), json!({"type": ty, "value": extra}));
    assert_eq!(to_outputs(&config, &server.shape).get("extra"), &property(extra));
}

#[test]
fn problems_name_the_property_and_never_the_value() {
    let inputs = json!({"cores": secret(json!("hunter2")), "name_prefix": "a", "id": "x", "rules": [{"note": "n"}]});
    let expected = [
        "cores: expected a number, got a string",
        "rules[0].port: this property is required",
        "id: the provider computes this property, so it cannot be set",
        "name_prefix: there is no such property; did you mean `namePrefix`?",
    ];
    assert_eq!(problems(inputs), expected);
    assert_eq!(problems(json!({"mounts": [{}, {}, {}, {}]})), ["mounts: has 4 elements, and takes at most 3"]);
    assert_eq!(problems(json!({"mounts": {}})), ["mounts: expected an array, got an object"]);
    assert_eq!(problems(json!({"mounts": [null]})), ["mounts: an element is null"]);
}

#[test]
fn outputs_have_the_schemas_types_and_secrets() {
    let server = Server::new();
    let state = server.state(json!({"id": "i", "quota": 5, "internal": "x", "mount": [{"key": "k"}], "cores": 1.5}));
    let outputs = to_outputs(&state, &server.shape);
    assert_eq!(
        [outputs.get("id"), outputs.get("quota"), outputs.get("internal")],
        [&"i".into(), &"5".into(), &Property::Null]
    );
    assert_eq!(outputs.get("mounts"), &property(json!([{"key": secret(json!("k")), "path": null, "readOnly": null}])));
    assert_eq!(first_fraction(&state, &server.shape).as_deref(), Some("cores"));
}

#[test]
fn secret_inputs_mark_their_outputs() {
    let shape = Server::new().shape;
    let plain = property(json!({"labels": {"a": "1", "b": "2"}, "groups": ["x", "y"], "mounts": [{"path": "p"}]}));
    let inputs = json!({"labels": {"a": secret(json!("1"))}, "groups": ["y", secret(json!("x"))], "mounts": [{"key": secret(json!("k"))}]});
    let (mut outputs, inputs) = (plain, property(inputs));
    secrecy::copy_marks(&mut outputs, &inputs, &shape);
    let expected = json!({"labels": {"a": secret(json!("1")), "b": "2"}, "groups": secret(json!(["x", "y"])), "mounts": [{"path": "p"}]});
    assert_eq!(outputs, property(expected));
}

#[test]
fn sensitive_and_write_only_inputs_are_marked_at_any_depth() {
    let mut inputs = property(json!({"tokenWo": "t", "password": null, "mounts": [{"key": "k"}]}));
    secrecy::mark_sensitive(&mut inputs, &Server::new().shape);
    let expected = json!({"tokenWo": secret(json!("t")), "password": null, "mounts": [{"key": secret(json!("k"))}]});
    assert_eq!(inputs, property(expected));
}

#[test]
fn defaults_fill_only_what_is_unset_in_objects_that_exist() {
    let filled = |inputs| {
        let mut inputs = property(inputs);
        fill_defaults(&mut inputs, &Server::new().shape, &|name| (name == "ACME_ZONE").then(|| "env".into()));
        inputs
    };
    assert_eq!(filled(json!({})), property(json!({"zone": "env"})));
    assert_eq!(
        filled(json!({"zone": "a", "bootDisk": {}})),
        property(json!({"zone": "a", "bootDisk": {"sizeGb": 10}}))
    );
}

#[test]
fn settings_are_json_text_unless_they_are_strings() {
    let mounts = json!([{"readOnly": true, "path": secret(json!("p"))}]);
    let given =
        json!({"zone": "[1]", "cores": secret(json!("3")), "mounts": mounts.to_string(), "dns": "", "version": "1"});
    let expected = json!({"zone": "[1]", "cores": secret(json!(3)), "mounts": mounts, "dns": []});
    assert_eq!(settings::decode(&property(given), &Server::new().shape), property(expected));
}
