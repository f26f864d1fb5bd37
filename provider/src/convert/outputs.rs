//! A provider's values as programs see them.

use mapping::Primitive;
use terraform::Value;

use super::config::primitive;
use crate::pulumi::Property;
use crate::shape::{Member, Shape};

/// Nulls are kept: in a preview the SDKs take a missing output for an unknown one.
pub fn to_outputs(value: &Value, shape: &Shape) -> Property {
    show(value, shape, &|_, _| true)
}

/// What a program would write to get this configuration.
pub fn to_inputs(config: &Value, shape: &Shape) -> Property {
    show(config, shape, &|member, value| member.is_input && *value != member.unset())
}

/// A state without the parts that programs cannot set, which makes it a configuration.
pub fn settable(state: &Value, shape: &Shape) -> Value {
    let mut config = state.clone();
    shape.each_member(&mut config, &mut |member, value| {
        if !member.is_input {
            *value = member.unset();
        }
    });
    config
}

fn show(value: &Value, shape: &Shape, keep: &impl Fn(&Member, &Value) -> bool) -> Property {
    match (value.plain(), shape) {
        (Value::Null | Value::Unknown, _) | (_, Shape::Dynamic) => as_is(value),
        (_, Shape::Primitive { actual, shown }) => retyped(value, *actual, *shown),
        (_, Shape::Sequence { element, is_flat: true, .. }) => show(value.item(0), element, keep),
        (_, Shape::Sequence { element, .. }) => {
            Property::Array(value.items().iter().map(|item| show(item, element, keep)).collect())
        }
        (_, Shape::Map(element)) => {
            Property::object(value.keys().map(|key| (key.as_str(), show(value.get(key), element, keep))))
        }
        (_, Shape::Object(_) | Shape::Tuple(_)) => {
            let kept = shape.parts(value).filter(|(member, part)| keep(member, part));
            Property::object(kept.filter_map(|(member, part)| {
                Some((member.name()?, show(part, &member.shape, keep).secret_if(member.is_secret)))
            }))
        }
    }
}

/// With Terraform's own keys and types.
pub fn as_is(value: &Value) -> Property {
    match value {
        Value::Null => Property::Null,
        Value::Unknown => Property::Unknown,
        Value::Bool(flag) => Property::Bool(*flag),
        Value::Number(number) => Property::Number(number.to_f64()),
        Value::String(text) => Property::String(text.clone()),
        Value::List(items) | Value::Set(items) => Property::Array(items.iter().map(as_is).collect()),
        Value::Map(entries) => Property::object(entries.iter().map(|(key, value)| (key.as_str(), as_is(value)))),
        Value::Dynamic(_, value) => as_is(value),
    }
}

/// A value that cannot take the Pulumi schema's type is null, since typed SDKs would fail on it.
fn retyped(value: &Value, actual: Primitive, shown: Primitive) -> Property {
    match (value, shown) {
        _ if shown == actual => as_is(value),
        (Value::Number(number), Primitive::String) => Property::String(number.to_string()),
        _ => primitive(&as_is(value), shown).map_or(Property::Null, |value| as_is(&value)),
    }
}

/// The name of a property that holds a fraction although the Pulumi schema calls it an integer.
pub fn first_fraction(value: &Value, shape: &Shape) -> Option<String> {
    match (value.plain(), shape) {
        (Value::Number(number), Shape::Primitive { shown: Primitive::Integer, .. }) => {
            (!number.is_integer()).then(String::new)
        }
        (Value::Null | Value::Unknown, _) => None,
        (_, Shape::Sequence { element, .. }) => value.items().iter().find_map(|item| first_fraction(item, element)),
        (_, Shape::Map(element)) => value.keys().find_map(|key| first_fraction(value.get(key), element)),
        _ => shape.parts(value).find_map(|(member, part)| {
            let (name, inner) = (member.name()?, first_fraction(part, &member.shape)?);
            Some(if inner.is_empty() { name.to_owned() } else { format!("{name}.{inner}") })
        }),
    }
}
