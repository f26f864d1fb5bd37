//! Values as MessagePack. The bytes do not say what type they have, so both directions need it.

use std::collections::BTreeMap;

use base::{Context, Error, Result};
use rmp::encode::{self, ByteBuf};
use rmp::{Marker, decode};

use crate::schema::Type;
use crate::{Number, Value, deeper, set_order};

const UNKNOWN: [u8; 3] = [0xd4, 0, 0];
const DAMAGED: &str = "damaged MessagePack";

pub fn encode(value: &Value, ty: &Type) -> Result<Vec<u8>> {
    let mut out = ByteBuf::new();
    write(&mut out, value, ty)?;
    Ok(out.into_vec())
}

pub fn decode(mut bytes: &[u8], ty: &Type) -> Result<Value> {
    read(&mut bytes, ty, 0)
}

// Writing to a `ByteBuf` cannot fail, hence the ignored results.
fn write(out: &mut ByteBuf, value: &Value, ty: &Type) -> Result<()> {
    match (value.plain(), ty) {
        (Value::Null, _) => _ = encode::write_nil(out),
        (Value::Unknown, _) => out.as_mut_vec().extend(UNKNOWN),
        (plain, Type::Dynamic) => {
            let actual = value.literal_type();
            _ = encode::write_array_len(out, 2);
            _ = encode::write_bin(out, &serde_json::to_vec(&actual).context("cannot encode a type")?);
            write(out, plain, &actual)?;
        }
        (Value::Bool(flag), Type::Bool) => _ = encode::write_bool(out, *flag),
        (Value::String(text), Type::String) => _ = encode::write_str(out, text),
        // As text, 0.1 is the 0.1 that the provider reads from stored state. As a float it would differ.
        (Value::Number(number), Type::Number) => match number.as_str().parse() {
            Ok(integer) => _ = encode::write_sint(out, integer),
            Err(_) => _ = encode::write_str(out, number.as_str()),
        },
        (Value::List(items) | Value::Set(items), Type::Set(element)) => {
            _ = encode::write_array_len(out, items.len() as u32);
            set_order::sorted(items).into_iter().try_for_each(|item| write(out, item, element))?;
        }
        (Value::List(items) | Value::Set(items), Type::List(element)) => {
            _ = encode::write_array_len(out, items.len() as u32);
            items.iter().try_for_each(|item| write(out, item, element))?;
        }
        (Value::List(items) | Value::Set(items), Type::Tuple(types)) if items.len() == types.len() => {
            _ = encode::write_array_len(out, items.len() as u32);
            items.iter().zip(types).try_for_each(|(item, ty)| write(out, item, ty))?;
        }
        (Value::Map(entries), Type::Map(element)) => {
            _ = encode::write_map_len(out, entries.len() as u32);
            for (key, value) in entries {
                _ = encode::write_str(out, key);
                write(out, value, element)?;
            }
        }
        (object @ Value::Map(_), Type::Object(fields)) => {
            _ = encode::write_map_len(out, fields.len() as u32);
            for (name, ty) in fields {
                _ = encode::write_str(out, name);
                write(out, object.get(name), ty).map_err(|error| error.at(name))?;
            }
        }
        _ => return Err(Error::input("the value does not have the type that the provider's schema gives it")),
    }
    Ok(())
}

fn read(input: &mut &[u8], ty: &Type, depth: usize) -> Result<Value> {
    let depth = deeper(depth)?;
    let marker = Marker::from_u8(*input.first().ok_or_else(|| Error::provider(DAMAGED))?);
    match marker {
        Marker::Null => return take(input, 1).map(|_| Value::Null),
        // Every extension is an unknown. Some say more about it, which nothing here can use.
        Marker::FixExt1 | Marker::FixExt2 | Marker::FixExt4 | Marker::FixExt8 | Marker::FixExt16 => {
            return skip_extension(input);
        }
        Marker::Ext8 | Marker::Ext16 | Marker::Ext32 => return skip_extension(input),
        _ => {}
    }
    Ok(match ty {
        Type::Bool => Value::Bool(decode::read_bool(input).context(DAMAGED)?),
        Type::String => Value::String(read_text(input)?),
        Type::Number => read_number(input, marker)?.map_or(Value::Null, Value::Number),
        Type::List(element) => Value::List(read_items(input, element, depth)?),
        Type::Set(element) => {
            let mut items = read_items(input, element, depth)?;
            items.sort_by_cached_key(set_order::rank);
            Value::Set(items)
        }
        Type::Tuple(types) => {
            expect_items(input, types.len())?;
            Value::List(types.iter().map(|ty| read(input, ty, depth)).collect::<Result<_>>()?)
        }
        Type::Map(element) => Value::Map(read_entries(input, |_| Some(element), depth)?),
        Type::Object(fields) => {
            let mut entries = read_entries(input, |name| fields.get(name), depth)?;
            if entries.len() < fields.len() {
                fields.keys().for_each(|name| _ = entries.entry(name.clone()).or_default());
            }
            Value::Map(entries)
        }
        Type::Dynamic => {
            expect_items(input, 2)?;
            let actual = serde_json::from_slice(read_bytes(input)?).context("a dynamic value has no valid type")?;
            let value = read(input, &actual, depth)?;
            Value::dynamic(actual, value)
        }
    })
}

fn skip_extension(input: &mut &[u8]) -> Result<Value> {
    let size = decode::read_ext_meta(input).context(DAMAGED)?.size;
    take(input, size).map(|_| Value::Unknown)
}

fn read_number(input: &mut &[u8], marker: Marker) -> Result<Option<Number>> {
    Ok(match marker {
        Marker::F32 => Number::from_f64(decode::read_f32(input).context(DAMAGED)?.into()),
        Marker::F64 => Number::from_f64(decode::read_f64(input).context(DAMAGED)?),
        Marker::FixStr(_) | Marker::Str8 | Marker::Str16 | Marker::Str32 => {
            Some(Number::parse(&read_text(input)?).ok_or_else(|| Error::provider("a number is not in decimal form"))?)
        }
        _ => Some(decode::read_int::<i128, _>(input).context(DAMAGED)?.into()),
    })
}

fn read_items(input: &mut &[u8], element: &Type, depth: usize) -> Result<Vec<Value>> {
    (0..decode::read_array_len(input).context(DAMAGED)?).map(|_| read(input, element, depth)).collect()
}

fn expect_items(input: &mut &[u8], count: usize) -> Result<()> {
    let found = decode::read_array_len(input).context(DAMAGED)? as usize;
    if found == count { Ok(()) } else { Err(Error::provider(format!("expected {count} elements, found {found}"))) }
}

fn read_entries<'a>(
    input: &mut &[u8],
    type_of: impl Fn(&str) -> Option<&'a Type>,
    depth: usize,
) -> Result<BTreeMap<String, Value>> {
    let entry = |input: &mut &[u8]| {
        let key = read_text(input)?;
        let ty = type_of(&key).ok_or_else(|| Error::provider(format!("the schema has no attribute {key:?}")))?;
        Ok((key, read(input, ty, depth)?))
    };
    (0..decode::read_map_len(input).context(DAMAGED)?).map(|_| entry(input)).collect()
}

/// Bytes that are not UTF-8 become U+FFFD, as they do in Terraform's own state.
fn read_text(input: &mut &[u8]) -> Result<String> {
    Ok(Value::normal_text(&String::from_utf8_lossy(read_bytes(input)?)))
}

fn read_bytes<'a>(input: &mut &'a [u8]) -> Result<&'a [u8]> {
    let size = match input.first().copied().map(Marker::from_u8) {
        Some(Marker::Bin8 | Marker::Bin16 | Marker::Bin32) => decode::read_bin_len(input),
        _ => decode::read_str_len(input),
    };
    take(input, size.context(DAMAGED)?)
}

fn take<'a>(input: &mut &'a [u8], size: u32) -> Result<&'a [u8]> {
    input.split_off(..size as usize).ok_or_else(|| Error::provider(DAMAGED))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;
    use testing::{damage, seeded};

    use super::*;
    use crate::values::{any_type, ty, typed_value, value};

    #[test]
    fn values_have_exactly_these_bytes() {
        let cases: [(_, _, &[u8]); 7] = [
            (json!("string"), json!(null), b"\xc0"),
            (json!(["list", "bool"]), json!("?"), b"\xd4\0\0"),
            (json!("number"), json!(9_007_199_254_740_993_i64), b"\xcf\0\x20\0\0\0\0\0\x01"),
            (json!("number"), json!(0.1), b"\xa30.1"),
            (json!(["set", "bool"]), json!([]), b"\x90"),
            (json!(["object", {"a": "bool", "b": "bool"}]), json!({"b": true}), b"\x82\xa1a\xc0\xa1b\xc3"),
            (json!("dynamic"), json!({"type": "string", "value": "x"}), b"\x92\xc4\x08\"string\"\xa1x"),
        ];
        for (type_json, literal, bytes) in cases {
            let ty = ty(type_json);
            let value = value(literal, &ty);
            assert_eq!(encode(&value, &ty).unwrap(), bytes);
            assert_eq!(decode(bytes, &ty).unwrap(), value);
        }
    }

    #[test]
    fn other_forms_are_read_too() {
        let refined_unknown = b"\xc7\x03\x0c\x81\x01\xc2";
        assert_eq!(decode(refined_unknown, &Type::String).unwrap(), Value::Unknown);
        assert_eq!(decode(b"\xa2a\xff", &Type::String).unwrap(), Value::string("a\u{fffd}"));
        assert_eq!(decode(b"\xcb\x3f\xe0\0\0\0\0\0\0", &Type::Number), decode(b"\xa40.50", &Type::Number));
    }

    #[test]
    fn endless_nesting_and_false_lengths_are_refused() {
        let nested = b"\x92\xc4\x09\"dynamic\"".repeat(100_000);
        assert!(decode(&nested, &Type::Dynamic).unwrap_err().message.contains("limit of 100 levels"));
        assert!(decode(b"\xdd\xff\xff\xff\xff", &ty(json!(["list", "bool"]))).is_err());
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_value_comes_back((ty, value) in typed_value()) {
            prop_assert_eq!(decode(&encode(&value, &ty).unwrap(), &ty).unwrap().canonical(), value.canonical());
        }

        #[test]
        fn fuzz_damaged_bytes((ty, value) in typed_value(), other in any_type(), damage in damage()) {
            let bytes = damage.to(encode(&value, &ty).unwrap());
            for ty in [ty, other] {
                if let Ok(value) = decode(&bytes, &ty) {
                    prop_assert!(encode(&value, &ty).is_ok());
                }
            }
        }
    }
}
