//! The raw-state delta, in the format of Pulumi's Go bridge: the little that must be stored beside the
//! outputs to turn them back into Terraform's exact JSON, with no help from the schema that wrote them.

use std::collections::BTreeMap;

use base::{Error, Result};
use terraform::{Number, Value};

use super::{DELTA, META};
use crate::convert::{GENERATED, as_is};
use crate::pulumi::{Properties, Property};
use crate::shape::Shape;

/// `outputs` must be `state` as programs see it.
pub fn describe(state: &Value, outputs: &Property, shape: &Shape) -> Property {
    node(state, outputs, shape, false).unwrap_or_default()
}

/// `None` if the property is the value as it stands.
fn node(value: &Value, shown: &Property, shape: &Shape, in_secret: bool) -> Option<Property> {
    let in_secret = in_secret || shown.is_secret();
    match (value, shown.plain(), shape) {
        (Value::Null, ..) | (Value::Bool(_), Property::Bool(_), _) | (Value::String(_), Property::String(_), _) => None,
        (Value::Number(number), Property::Number(_), _) if number.survives_f64() => None,
        (Value::Number(_), Property::String(_), _) => Some(tagged("num", [])),
        (Value::List(items) | Value::Set(items), _, Shape::Sequence { element, is_flat: true, .. }) => match &items[..]
        {
            [] => Some(tagged("plu", [])),
            [only] if !shown.is_null() => Some(tagged("plu", [("i", node(only, shown, element, in_secret))])),
            _ => Some(replacement(value)),
        },
        (Value::List(items) | Value::Set(items), Property::Array(shown), Shape::Sequence { element, .. }) => {
            let pairs = items.iter().zip(shown).enumerate();
            let nodes = pairs.map(|(index, (item, shown))| (index.to_string(), node(item, shown, element, in_secret)));
            table(nodes).map(|nodes| tagged("arr", [("el", Some(nodes))]))
        }
        (Value::Map(entries), _, Shape::Map(element)) => {
            let nodes =
                entries.iter().map(|(key, value)| (key.clone(), node(value, shown.get(key), element, in_secret)));
            // The keys of a secret map are secret too.
            Some(tagged("map", [("el", table(nodes).map(|nodes| nodes.secret_if(in_secret)))]))
        }
        (Value::Map(_), _, Shape::Object(_)) => Some(object(value, shown, shape, in_secret)),
        _ => Some(replacement(value)),
    }
}

fn object(value: &Value, shown: &Property, shape: &Shape, in_secret: bool) -> Property {
    let (mut nodes, mut renamed) = (Vec::new(), Vec::new());
    for (member, part) in shape.parts(value) {
        let (key, node) = match member.name() {
            Some(name) => (name.to_owned(), node(part, shown.get(name), &member.shape, in_secret)),
            None => (format!("hidden:{}", member.terraform), Some(replacement(part))),
        };
        if snake_case(&key) != member.terraform {
            renamed.push((key.clone(), Some(member.terraform.as_str().into())));
        }
        nodes.push((key, node));
    }
    tagged("obj", [("ps", table(nodes)), ("renamed", table(renamed))])
}

/// The value itself. It is stored as a secret, since a program may have asked for that of the output.
fn replacement(value: &Value) -> Property {
    let is_inexact = |value: &Value| matches!(value, Value::Number(number) if !number.survives_f64());
    let mut raw = value.clone();
    raw.transform(&|part| match part {
        // Providers read a number from a string too, so the Go bridge loses nothing either.
        Value::Number(number) if !number.survives_f64() => *part = Value::String(number.to_string()),
        Value::Dynamic(ty, inner) => {
            let ty = serde_json::to_value(&*ty).map(untyped).unwrap_or_default();
            *part = Value::Map([("type".into(), ty), ("value".into(), std::mem::take(inner))].into());
        }
        _ => {}
    });
    let json = value.any(&is_inexact).then(|| serde_json::to_string(value).ok()).flatten();
    tagged("replace", [("raw", Some(as_is(&raw))), ("json", json.map(Property::String))]).secret_if(!value.is_null())
}

/// A type's JSON holds only strings, arrays and objects.
fn untyped(json: serde_json::Value) -> Value {
    match json {
        serde_json::Value::String(text) => Value::String(text),
        serde_json::Value::Array(items) => Value::List(items.into_iter().map(untyped).collect()),
        serde_json::Value::Object(entries) => {
            Value::Map(entries.into_iter().map(|(key, ty)| (key, untyped(ty))).collect())
        }
        _ => Value::Null,
    }
}

fn tagged<const N: usize>(tag: &str, parts: [(&str, Option<Property>); N]) -> Property {
    Property::object([(tag, Property::object(parts.into_iter().filter_map(|(key, part)| Some((key, part?)))))])
}

fn table(nodes: impl IntoIterator<Item = (String, Option<Property>)>) -> Option<Property> {
    let table: Properties = nodes.into_iter().filter_map(|(key, node)| Some((key, node?))).collect();
    (!table.is_empty()).then_some(Property::Object(table))
}

/// The format's own rule for a key that `renamed` does not list.
pub(super) fn snake_case(key: &str) -> String {
    let mut name = String::with_capacity(key.len() + 4);
    for letter in key.chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

/// The JSON text of the value that `delta` describes.
pub fn recover(delta: &Property, shown: &Property) -> Result<String> {
    let Some((tag, node)) = delta.entries().next() else { return verbatim(shown) };
    let mismatch = |expected| Err(Error::integrity(format!("expected {expected}")));
    match (tag.as_str(), shown.plain()) {
        ("replace", _) => node.get("json").as_str().map_or_else(|| verbatim(node.get("raw")), |json| Ok(json.into())),
        ("plu", Property::Null) => Ok("[]".into()),
        ("plu", _) => array([recover(node.get("i"), shown)]),
        ("num", _) => shown.as_str().and_then(Number::parse).map_or_else(|| mismatch("digits"), |n| Ok(n.to_string())),
        ("arr", Property::Array(items)) => {
            array(items.iter().enumerate().map(|(index, item)| recover(node.get("el").get(&index.to_string()), item)))
        }
        ("map", Property::Object(entries)) => {
            json_object(entries.iter().map(|(key, value)| (key.clone(), recover(node.get("el").get(key), value))))
        }
        ("obj", Property::Object(_)) => recover_object(node, shown),
        // The engine withholds an asset's contents, so only a path may be left.
        ("asset", _) => verbatim(
            [shown.get("path"), shown.get("text")].into_iter().find(|part| !part.is_null()).unwrap_or(&Property::Null),
        ),
        ("arr", _) => mismatch("an array"),
        ("map" | "obj", _) => mismatch("an object"),
        _ => Err(Error::integrity(format!("it has the unknown kind of node {tag:?}"))),
    }
}

fn recover_object(node: &Property, shown: &Property) -> Result<String> {
    let is_ignored = |key: &str| node.get("ignored").items().iter().any(|ignored| ignored.as_str() == Some(key));
    let keys = shown.entries().filter(|(key, _)| ![META, DELTA, GENERATED].contains(&key.as_str()) && !is_ignored(key));
    let keys = keys.chain(node.get("ps").entries().filter(|(key, _)| shown.get(key).is_null()));
    json_object(keys.map(|(key, _)| {
        let name = node.get("renamed").get(key).as_str().map_or_else(|| snake_case(key), str::to_owned);
        (name, recover(node.get("ps").get(key), shown.get(key)).map_err(|error| error.at(key)))
    }))
}

fn verbatim(value: &Property) -> Result<String> {
    match value {
        Property::Null => Ok("null".into()),
        Property::Unknown => Err(Error::integrity("a stored value is unknown")),
        Property::Bool(flag) => Ok(flag.to_string()),
        Property::Number(number) => Ok(Number::from_f64(*number).map_or_else(|| "null".into(), |n| n.to_string())),
        Property::String(text) => Ok(quoted(text)),
        Property::Array(items) => array(items.iter().map(verbatim)),
        Property::Object(entries) => json_object(entries.iter().map(|(key, value)| (key.clone(), verbatim(value)))),
        Property::Secret(inner) => verbatim(inner),
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn array(items: impl IntoIterator<Item = Result<String>>) -> Result<String> {
    Ok(format!("[{}]", items.into_iter().collect::<Result<Vec<_>>>()?.join(",")))
}

fn json_object(entries: impl Iterator<Item = (String, Result<String>)>) -> Result<String> {
    let entries = entries.collect::<BTreeMap<_, _>>().into_iter();
    let entries = entries.map(|(key, json)| Ok(format!("{}:{}", quoted(&key), json?)));
    Ok(format!("{{{}}}", entries.collect::<Result<Vec<_>>>()?.join(",")))
}
