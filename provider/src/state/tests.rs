use mapping::Field;
use proptest::prelude::*;
use serde_json::{Value as Json, json};
use terraform::Value;
use terraform::schema::Type;
use testing::values::typed_value;
use testing::{damage, seeded};

use super::*;
use crate::pulumi::wire;
use crate::shape::Objects;
use crate::testing::{Server, property, secret};

fn loaded(outputs: &Property) -> Result<Stored> {
    let server = Server::new();
    let stored = load(outputs, "given-id", Some("id"), &server.shape, Versioning::of(&server.schema))?;
    stored.check_version(Versioning::of(&server.schema)).map(|()| stored)
}

fn store_with(instance: &Instance, shape: &Shape, version: i64, inputs: &Property) -> Property {
    let secrecy = Secrecy { inputs, marked: &[], earlier: &[], settings: &Texts::default() };
    let notes = Notes { tainted: true, ..Notes::default() };
    store(instance, shape, Label { type_name: "acme_server", version }, notes, secrecy).0
}

fn stored(state: Json, marked: Json) -> Property {
    let server = Server::new();
    let identity = Some(Identity { version: 3, json: "{}".into() });
    let instance = Instance { state: server.state(state), private: b"notes".to_vec(), identity };
    store_with(&instance, &server.shape, 1, &property(marked))
}

fn json_of(outputs: Json) -> Json {
    serde_json::from_str(&loaded(&property(outputs)).unwrap().json).unwrap()
}

fn awkward_state() -> Json {
    json!({
        "id": "i", "serial": 9_007_199_254_740_993_i64, "quota": 0.1, "dns": [], "groups": null, "internal": "x",
        "pair": ["a", true], "boot_disk": [{"size_gb": 1}, {"size_gb": 2}], "labels": {"camelCase": null},
        "extra": {"type": ["list", "number"], "value": [18_446_744_073_709_551_615_u64]}, "rule": [{"port": 1}],
    })
}

#[test]
fn a_state_comes_back_exactly() {
    let server = Server::new();
    let back = loaded(&stored(awkward_state(), json!({}))).unwrap();
    let expected = serde_json::to_value(server.state(awkward_state())).unwrap();
    assert_eq!(serde_json::from_str::<Json>(&back.json).unwrap(), expected);
    assert_eq!((back.version, &back.private[..], back.notes.tainted, back.is_exact), (1, &b"notes"[..], true, true));
    assert_eq!(back.identity.unwrap().version, 3);
}

/// Later releases must read this, so it changes only by gaining cases.
#[test]
fn format_one_is_read() {
    let outputs = json!({
        "id": "i", "serial": 9_007_199_254_740_992_i64, "bootDisk": {"sizeGb": 1}, "rules": [], "quota": "5",
        "__meta": r#"{"bridgegen":1,"schema_version":"1","private_state":"AAE=","tainted":true}"#,
        "__pulumi_raw_state_delta": {"obj": {
            "renamed": {"rules": "rule", "hidden:internal": "internal"},
            "ps": {
                "bootDisk": {"plu": {"i": {"obj": {}}}},
                "quota": {"num": {}},
                "serial": secret(json!({"replace": {"raw": "9007199254740993", "json": "9007199254740993"}})),
                "hidden:internal": secret(json!({"replace": {"raw": "x"}})),
            },
        }},
    });
    let back = loaded(&property(outputs)).unwrap();
    let json = r#"{"boot_disk":[{"size_gb":1}],"id":"i","internal":"x","quota":5,"rule":[],"serial":9007199254740993}"#;
    assert_eq!((back.json.as_str(), back.version, &back.private[..], back.notes.tainted), (json, 1, &[0, 1][..], true));
}

#[test]
fn what_is_stored_beside_a_secret_does_not_reveal_it() {
    fn in_the_open(value: &Property) -> String {
        match value {
            Property::String(text) => text.clone(),
            Property::Array(items) => items.iter().map(in_the_open).collect(),
            Property::Object(entries) => entries.iter().map(|(key, value)| key.clone() + &in_the_open(value)).collect(),
            _ => String::new(),
        }
    }
    let state =
        json!({"extra": {"type": "string", "value": "hunter2"}, "labels": {"hunter2": "a"}, "internal": "hunter2"});
    let outputs = stored(state, json!({"extra": secret(json!("x")), "labels": secret(json!({}))}));
    assert!(!in_the_open(&outputs).contains("hunter2") && outputs.get(META).is_secret());
}

#[test]
fn both_forms_of_the_go_bridges_meta_are_read() {
    let read =
        |outputs| loaded(&property(outputs)).map(|stored| (stored.version, String::from_utf8(stored.private).unwrap()));
    let linked = r#"{"e2bfb730-ecaa-11e6-8f88-34363bc7c4c0":{"delete":5},"schema_version":"1"}"#;
    assert_eq!(read(json!({"__meta": linked})), Ok((1, linked.into())));
    assert_eq!(read(json!({"__meta": r#"{"private_state":"bnVsbA=="}"#})), Ok((0, "null".into())));
    assert_eq!(read(json!({"__meta": r#"{"schema_version":"2"}"#})), Ok((2, String::new())));
    assert_eq!(read(json!({"__pulumi_raw_state_delta": {"obj": {}}})), Ok((0, String::new())));
    assert_eq!(read(json!({})), Ok((2, String::new())));
}

#[test]
fn state_from_the_future_or_damaged_is_refused() {
    let message = |outputs| loaded(&property(outputs)).unwrap_err().message;
    assert!(message(json!({"__meta": r#"{"schema_version":"3"}"#})).contains("knows only up to 2"));
    assert!(message(json!({"__meta": r#"{"bridgegen":3}"#})).contains("has format 3"));
    assert!(message(json!({"__meta": "{"})).contains("damaged"));
    let unfit = json!({"dns": "text", "__pulumi_raw_state_delta": {"obj": {"ps": {"dns": {"arr": {}}}}}});
    assert!(message(unfit).contains("dns: expected an array"));
}

#[test]
fn a_delta_gives_the_old_shape_whatever_the_schema_says_now() {
    let delta =
        json!({"obj": {"ignored": ["junk"], "ps": {"zone": {"plu": {}}, "gone": {"plu": {}}, "labels": {"map": {}}}}});
    let outputs =
        json!({"zone": "a", "oldName": 1, "junk": 1, "labels": {"aB": "c"}, "__pulumi_raw_state_delta": delta});
    assert_eq!(json_of(outputs), json!({"zone": ["a"], "old_name": 1, "gone": [], "labels": {"aB": "c"}}));
}

#[test]
fn without_a_delta_the_state_is_rebuilt_and_old_attributes_are_passed_on() {
    let state =
        json_of(json!({"bootDisk": {"sizeGb": 1, "__defaults": []}, "oldName": "x", "dns": "once text", "quota": "5"}));
    assert_eq!(state["boot_disk"], json!([{"disk_id": null, "size_gb": 1}]));
    let rest = ["id", "old_name", "dns", "quota", "rule"].map(|key| state[key].clone());
    assert_eq!(rest, [json!("given-id"), json!("x"), json!("once text"), json!(5), json!([])]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_value_survives_the_outputs((ty, value) in typed_value(), flatten: bool, is_secret: bool) {
        let ty = Type::Object([("the_value".into(), ty)].into());
        let state = Value::Map([("the_value".into(), value)].into());
        let field = Field { name: "shown".into(), flatten, secret: is_secret, ..Field::default() };
        let objects = Objects::from([("T".into(), [("the_value".into(), field)].into())]);
        let shape = Shape::of_type(&ty, &Field { object: Some("T".into()), ..Field::default() }, &objects);
        let outputs = store_with(&Instance { state: state.clone(), ..Instance::default() }, &shape, 0, &Property::Null);
        let outputs = wire::decode(wire::encode(&outputs)).unwrap();
        let back = load(&outputs, "id", None, &shape, Versioning::of(&Schema::default())).unwrap();
        prop_assert_eq!(Value::from_json(&back.json, &ty).unwrap(), state);
    }

    #[test]
    fn fuzz_damaged_outputs(damage in damage(), with_delta: bool) {
        let mut outputs = stored(awkward_state(), json!({}));
        if !with_delta {
            outputs.set(DELTA, Property::Null);
        }
        if let Ok(back) = wire::decode(damage.to(wire::encode(&outputs).into()).into()).and_then(|outputs| loaded(&outputs)) {
            prop_assert!(!back.json.is_empty());
        }
    }
}
