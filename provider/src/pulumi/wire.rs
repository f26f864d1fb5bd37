//! Properties as protobuf's `Struct`.

use base::{Context, Error, Result};
use prost::Message;
use prost::bytes::Bytes;

use super::property::{SECRET, SIGNATURE, UNKNOWNS};
use super::proto::value::Kind;
use super::{Properties, Property, proto};

/// Stored state takes up to three levels for each level of a Terraform value.
const MAX_DEPTH: usize = 400;
const DAMAGED: &str = "the engine sent a damaged value";

/// Always an object.
pub fn decode(bytes: Bytes) -> Result<Property> {
    entries(bytes, 0).map(Property::Object)
}

pub fn encode(object: &Property) -> Bytes {
    encode_entries(object.entries().map(|(key, value)| (key.as_str(), value)))
}

fn entries(bytes: Bytes, depth: usize) -> Result<Properties> {
    let fields = proto::Struct::decode(bytes).context(DAMAGED)?.fields;
    fields.into_iter().map(|(key, bytes)| Ok((key, value(bytes, depth + 1)?))).collect()
}

fn value(bytes: Bytes, depth: usize) -> Result<Property> {
    if depth > MAX_DEPTH {
        return Err(Error::input(format!("a value is nested deeper than the limit of {MAX_DEPTH} levels")));
    }
    Ok(match proto::Value::decode(bytes).context(DAMAGED)?.kind {
        None | Some(Kind::Null(_)) => Property::Null,
        Some(Kind::Number(number)) => Property::Number(number),
        Some(Kind::Text(text)) => Property::from_text(text),
        Some(Kind::Flag(flag)) => Property::Bool(flag),
        Some(Kind::Object(bytes)) => Property::from_entries(entries(bytes, depth)?),
        Some(Kind::List(bytes)) => {
            let items = proto::List::decode(bytes).context(DAMAGED)?.items;
            Property::Array(items.into_iter().map(|item| value(item, depth + 1)).collect::<Result<_>>()?)
        }
    })
}

fn encode_entries<'a>(entries: impl IntoIterator<Item = (&'a str, &'a Property)>) -> Bytes {
    let fields = entries.into_iter().map(|(key, value)| (key.to_owned(), encode_value(value))).collect();
    proto::Struct { fields }.encode_to_vec().into()
}

fn encode_value(value: &Property) -> Bytes {
    let kind = match value {
        Property::Null => Kind::Null(0),
        Property::Unknown => Kind::Text(UNKNOWNS[0].to_owned()),
        Property::Bool(flag) => Kind::Flag(*flag),
        Property::Number(number) => Kind::Number(*number),
        Property::String(text) => Kind::Text(text.clone()),
        Property::Array(items) => {
            Kind::List(proto::List { items: items.iter().map(encode_value).collect() }.encode_to_vec().into())
        }
        Property::Object(_) => Kind::Object(encode(value)),
        Property::Secret(inner) => Kind::Object(encode_entries([(SIGNATURE, &SECRET.into()), ("value", &**inner)])),
    };
    proto::Value { kind: Some(kind) }.encode_to_vec().into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;
    use testing::{damage, seeded};

    use super::*;
    use crate::testing::{property, secret};

    fn sample() -> Property {
        property(json!({"a": [null, 0, "", false, [], {}, "?"], "": {"b": secret(json!({"c": [1.5]}))}}))
    }

    #[test]
    fn every_kind_of_value_comes_back() {
        assert_eq!(decode(encode(&sample())).unwrap(), sample());
    }

    #[test]
    fn protobufs_own_struct_is_read_with_every_form_of_unknown() {
        let text = |text: &str| prost_types::Value::from(text.to_owned());
        let reference = [(SIGNATURE, "5cf8f73096256a8f31e491e813e4eb8e"), ("urn", "u"), ("id", "i-1")];
        let reference = std::collections::BTreeMap::from(reference.map(|(key, value)| (key.to_owned(), text(value))));
        let fields = [("a".into(), Vec::from(UNKNOWNS.map(text)).into()), ("b".into(), reference.into())].into();
        let decoded = decode(prost_types::Struct { fields }.encode_to_vec().into()).unwrap();
        assert_eq!(decoded, property(json!({"a": ["?", "?", "?", "?", "?", "?", "?"], "b": "i-1"})));
    }

    #[test]
    fn nesting_is_allowed_up_to_the_limit() {
        let nested = |levels| (0..levels).fold(Property::Null, |inner, _| Property::object([("a", inner)]));
        let deep = move || {
            assert!(decode(encode(&nested(MAX_DEPTH))).is_ok());
            assert!(decode(encode(&nested(MAX_DEPTH + 1))).unwrap_err().message.contains("limit of 400 levels"));
        };
        std::thread::Builder::new().stack_size(crate::STACK_SIZE).spawn(deep).unwrap().join().unwrap();
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn fuzz_damaged_structs(damage in damage()) {
            if let Ok(value) = decode(damage.to(encode(&sample()).into()).into()) {
                prop_assert!(decode(encode(&value)).is_ok());
            }
        }
    }
}
