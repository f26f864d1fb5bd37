//! Secrets in the JSON of a stack.

use codegen::migration::Held;
use serde_json::{Value, json};

const SIGNATURE: &str = "4dabf18193072939515e22adb298388d";
const SECRET: &str = "1b47061264138c4ac30d75fd1eb44270";

/// The value as a secret, which the Pulumi CLI encrypts when it imports it.
pub fn hidden(value: &Value) -> Value {
    json!({SIGNATURE: SECRET, "plaintext": value.to_string()})
}

fn is_secret(value: &Value) -> bool {
    value[SIGNATURE] == SECRET
}

fn parts(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|members| members.values()))
}

pub(crate) fn holds_any(value: &Value) -> bool {
    is_secret(value) || parts(value).any(holds_any)
}

/// Whether it has no part that is in the open.
pub(crate) fn is_wholly_hidden(value: &Value) -> bool {
    value.is_null() || is_secret(value)
}

/// The value without its marks, and whether it had any.
pub fn revealed(value: &Value) -> Held {
    Held { value: without_marks(value), is_secret: holds_any(value) }
}

fn without_marks(value: &Value) -> Value {
    match value {
        _ if is_secret(value) => {
            value["plaintext"].as_str().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
        }
        Value::Array(items) => items.iter().map(without_marks).collect(),
        Value::Object(members) => members.iter().map(|(key, member)| (key.clone(), without_marks(member))).collect(),
        other => other.clone(),
    }
}

/// The secret strings among a resource's outputs, leaving out the plugin's own keys.
pub fn texts(outputs: &Value) -> Vec<String> {
    fn within(value: &Value) -> Vec<String> {
        if is_secret(value) {
            without_marks(value).as_str().map(str::to_owned).into_iter().collect()
        } else {
            parts(value).flat_map(within).collect()
        }
    }
    let members = outputs.as_object().into_iter().flatten();
    members.filter(|(key, _)| !key.starts_with("__")).flat_map(|(_, value)| within(value)).collect()
}
