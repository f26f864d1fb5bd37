//! Parts of a schema export, in few words.

use serde_json::{Value, json};

/// A block, from fields that are attributes or the output of `list` and `single`.
pub fn block(fields: Value) -> Value {
    let (blocks, attributes): (serde_json::Map<_, _>, _) =
        fields.as_object().unwrap().clone().into_iter().partition(|(_, field)| field.get("block").is_some());
    json!({"attributes": attributes, "block_types": blocks})
}

/// A list of blocks.
pub fn list(fields: Value) -> Value {
    json!({"nesting_mode": "list", "block": block(fields)})
}

/// A list of at most one block.
pub fn single(fields: Value) -> Value {
    json!({"nesting_mode": "list", "max_items": 1, "block": block(fields)})
}

/// An attribute from words such as `"string optional computed"`.
pub fn attr(words: &str) -> Value {
    let mut words = words.split(' ');
    let mut attribute = json!({"type": words.next()});
    words.for_each(|flag| attribute[flag] = json!(true));
    attribute
}

/// An optional string.
pub fn text() -> Value {
    attr("string optional")
}

/// Schemas, from each one's fields by its name.
pub fn members(members: Value) -> Value {
    members
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, fields)| (name.clone(), json!({"block": block(fields.clone())})))
        .collect()
}

/// A provider that has only these resources.
pub fn resources(fields_by_name: Value) -> Value {
    json!({"resource_schemas": members(fields_by_name)})
}
