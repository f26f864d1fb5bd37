//! The order in which Terraform lists a set's elements. It should mean nothing, but the Plugin Framework
//! pairs the elements of config, plan and state by position, so any other order causes false replacements.

use std::fmt::Write;

use crate::Value;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Number(i64),
    Text(String),
    Unknown,
    Null,
}

pub fn rank(element: &Value) -> Rank {
    match element.plain() {
        Value::Null => Rank::Null,
        Value::Unknown => Rank::Unknown,
        Value::String(text) => Rank::Text(text.clone()),
        Value::Number(number) => {
            // The bits of a float, arranged to sort as the float does.
            let bits = number.to_f64().to_bits().cast_signed();
            Rank::Number(if bits < 0 { bits ^ i64::MAX } else { bits })
        }
        other => {
            let mut text = String::new();
            outline(other, &mut text);
            Rank::Text(text)
        }
    }
}

pub fn sorted(elements: &[Value]) -> Vec<&Value> {
    let mut sorted: Vec<_> = elements.iter().collect();
    sorted.sort_by_cached_key(|element| rank(element));
    sorted
}

/// Sorts as the text does that Terraform hashes. That has no names in objects, but the objects of one set
/// all have the same names.
fn outline(value: &Value, out: &mut String) {
    let item = |value, out: &mut String| {
        outline(value, out);
        out.push(';');
    };
    match value {
        Value::Null => out.push('~'),
        Value::Unknown => out.push('?'),
        Value::Bool(flag) => out.push(if *flag { 'T' } else { 'F' }),
        Value::Number(number) => out.push_str(number.as_str()),
        Value::String(text) => _ = write!(out, "{text:?}"),
        Value::Dynamic(_, value) => outline(value, out),
        Value::List(items) | Value::Set(items) => {
            out.push('[');
            let items = if matches!(value, Value::Set(_)) { sorted(items) } else { items.iter().collect() };
            items.into_iter().for_each(|value| item(value, out));
            out.push(']');
        }
        Value::Map(entries) => {
            out.push('<');
            for (key, value) in entries {
                let _ = write!(out, "{key:?}:");
                item(value, out);
            }
            out.push('}');
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::values::{ty, value};

    #[test]
    fn elements_come_in_terraforms_order() {
        let cases = [
            (json!("string"), json!(["B", "a", "?", null])),
            (json!("number"), json!([-10, -2, 0.5, 9, 10])),
            // Inside an object a number sorts as text, and null comes after any of them.
            (json!(["object", {"n": "number"}]), json!([{"n": 10}, {"n": 1}, {"n": 9}, {"n": null}])),
        ];
        for (element, ordered) in cases {
            let ordered = value(ordered, &ty(json!(["set", element])));
            let reversed: Vec<_> = ordered.items().iter().rev().cloned().collect();
            assert_eq!(sorted(&reversed), Vec::from_iter(ordered.items()));
        }
    }
}
