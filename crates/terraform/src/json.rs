//! Values as JSON, the form of stored state. Numbers keep all their digits in both directions.

use std::collections::BTreeMap;

use base::{Context, Error, Result};
use serde::ser::{Error as _, SerializeMap};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::schema::Type;
use crate::{Number, Value, deeper};

/// An unknown is written as null, since state cannot hold one.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null | Self::Unknown => serializer.serialize_unit(),
            Self::Bool(flag) => flag.serialize(serializer),
            Self::Number(number) => {
                RawValue::from_string(number.to_string()).map_err(S::Error::custom)?.serialize(serializer)
            }
            Self::String(text) => text.serialize(serializer),
            Self::List(items) | Self::Set(items) => items.serialize(serializer),
            Self::Map(entries) => entries.serialize(serializer),
            Self::Dynamic(ty, value) => {
                let mut wrapper = serializer.serialize_map(Some(2))?;
                wrapper.serialize_entry("value", value)?;
                wrapper.serialize_entry("type", ty)?;
                wrapper.end()
            }
        }
    }
}

impl Value {
    /// From JSON as Terraform stores state.
    pub fn from_json(json: &str, ty: &Type) -> Result<Self> {
        read(parse(json)?, ty, 0)
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json).context("the JSON does not fit the schema")
}

fn read(raw: &RawValue, ty: &Type, depth: usize) -> Result<Value> {
    #[derive(Deserialize)]
    struct Wrapper<'a> {
        r#type: Type,
        #[serde(borrow)]
        value: &'a RawValue,
    }

    let depth = deeper(depth)?;
    let json = raw.get();
    let items = || parse::<Vec<&RawValue>>(json);
    let entries = || parse::<BTreeMap<String, &RawValue>>(json);
    let elements = |ty| items()?.into_iter().map(|item| read(item, ty, depth)).collect::<Result<_>>();
    Ok(match ty {
        _ if json == "null" => Value::Null,
        Type::Bool => Value::Bool(parse(json)?),
        Type::String => Value::string(&parse::<String>(json)?),
        Type::Number => {
            Value::Number(Number::parse(json.trim_matches('"')).ok_or_else(|| Error::input("expected a number"))?)
        }
        Type::List(element) => Value::List(elements(element)?),
        Type::Set(element) => Value::Set(elements(element)?),
        Type::Tuple(types) => {
            let items = items()?;
            if items.len() != types.len() {
                return Err(Error::input(format!("expected {} elements, found {}", types.len(), items.len())));
            }
            Value::List(items.into_iter().zip(types).map(|(item, ty)| read(item, ty, depth)).collect::<Result<_>>()?)
        }
        Type::Map(element) => {
            let entry = |(key, raw): (String, _)| Ok((Value::normal_text(&key), read(raw, element, depth)?));
            Value::Map(entries()?.into_iter().map(entry).collect::<Result<_>>()?)
        }
        Type::Object(fields) => {
            let entries = entries()?;
            let field = |(name, ty): (&String, _)| {
                Ok((name.clone(), entries.get(name).map_or(Ok(Value::Null), |raw| read(raw, ty, depth))?))
            };
            Value::Map(fields.iter().map(field).collect::<Result<_>>()?)
        }
        Type::Dynamic => {
            let wrapper: Wrapper<'_> = parse(json)?;
            let value = read(wrapper.value, &wrapper.r#type, depth)?;
            Value::dynamic(wrapper.r#type, value)
        }
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use testing::{damage, seeded};

    use super::*;
    use crate::values::typed_value;

    #[test]
    fn a_thirty_digit_number_keeps_its_digits() {
        let json = r#"{"value":123456789012345678901234567890,"type":"number"}"#;
        assert_eq!(serde_json::to_string(&Value::from_json(json, &Type::Dynamic).unwrap()).unwrap(), json);
    }

    #[test]
    fn endless_nesting_is_refused() {
        let json = format!("{}null{}", r#"{"type":"dynamic","value":"#.repeat(200), "}".repeat(200));
        assert!(Value::from_json(&json, &Type::Dynamic).unwrap_err().message.contains("limit of 100 levels"));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_value_comes_back((ty, value) in typed_value()) {
            prop_assert_eq!(Value::from_json(&serde_json::to_string(&value).unwrap(), &ty).unwrap(), value);
        }

        #[test]
        fn fuzz_damaged_text((ty, value) in typed_value(), damage in damage()) {
            let bytes = damage.to(serde_json::to_vec(&value).unwrap());
            if let Ok(value) = Value::from_json(&String::from_utf8_lossy(&bytes), &ty) {
                prop_assert!(serde_json::to_string(&value).is_ok());
            }
        }
    }
}
