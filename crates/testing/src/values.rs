//! Terraform values: literals, and random ones.

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use terraform::schema::Type;
use terraform::{Number, Value};

/// From its JSON form.
pub fn ty(json: serde_json::Value) -> Type {
    serde_json::from_value(json).unwrap()
}

/// A value from its stored form, in which `"?"` stands for an unknown of any type.
pub fn value(json: serde_json::Value, ty: &Type) -> Value {
    let items = |element| json.as_array().unwrap().iter().map(|item| value(item.clone(), element)).collect();
    match ty {
        _ if json == "?" => Value::Unknown,
        _ if json.is_null() => Value::Null,
        Type::List(element) => Value::List(items(element)),
        Type::Set(element) => Value::Set(items(element)),
        Type::Object(fields) => {
            Value::Map(fields.iter().map(|(name, ty)| (name.clone(), value(json[name].clone(), ty))).collect())
        }
        _ => Value::from_json(&json.to_string(), ty).unwrap(),
    }
}

/// Types of a few levels.
pub fn any_type() -> BoxedStrategy<Type> {
    types(prop_oneof![Just(Type::String), Just(Type::Number), Just(Type::Bool), Just(Type::Dynamic)].boxed())
}

fn types(leaves: BoxedStrategy<Type>) -> BoxedStrategy<Type> {
    let names = || prop::sample::select(vec!["a", "b_c", "id", "ip_v4"]).prop_map(str::to_owned);
    let nested = leaves.prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![
            inner.clone().prop_map(|ty| Type::List(Box::new(ty))),
            inner.clone().prop_map(|ty| Type::Set(Box::new(ty))),
            inner.clone().prop_map(|ty| Type::Map(Box::new(ty))),
            vec(inner.clone(), 0..3).prop_map(Type::Tuple),
            btree_map(names(), inner, 0..4).prop_map(Type::Object),
        ]
    });
    nested.boxed()
}

/// A type and a known value of it.
pub fn typed_value() -> impl Strategy<Value = (Type, Value)> {
    any_type().prop_flat_map(|ty| (Just(ty.clone()), value_of(&ty)))
}

fn value_of(ty: &Type) -> BoxedStrategy<Value> {
    let text = || prop::sample::select(vec!["", "a", "snake_case", "camelCase", "зона", "\"\n", "1", "__meta"]);
    let numbers = vec!["0", "-1", "0.1", "9007199254740993", "1e30", "0.12345678901234567890123"];
    let known = match ty {
        Type::Bool => any::<bool>().prop_map(Value::Bool).boxed(),
        Type::String => text().prop_map(Value::string).boxed(),
        Type::Number => {
            prop::sample::select(numbers).prop_map(|text| Value::Number(Number::parse(text).unwrap())).boxed()
        }
        Type::List(element) => vec(value_of(element), 0..3).prop_map(Value::List).boxed(),
        Type::Set(element) => vec(value_of(element), 0..3).prop_map(Value::Set).boxed(),
        Type::Map(element) => {
            btree_map(text().prop_map(str::to_owned), value_of(element), 0..3).prop_map(Value::Map).boxed()
        }
        Type::Tuple(types) => types.iter().map(value_of).collect::<Vec<_>>().prop_map(Value::List).boxed(),
        Type::Object(fields) => {
            let names: Vec<String> = fields.keys().cloned().collect();
            let values: Vec<_> = fields.values().map(value_of).collect();
            values.prop_map(move |values| Value::Map(names.iter().cloned().zip(values).collect())).boxed()
        }
        Type::Dynamic => types(prop_oneof![Just(Type::String), Just(Type::Number)].boxed())
            .prop_flat_map(|ty| value_of(&ty).prop_map(move |value| Value::dynamic(ty.clone(), value)))
            .boxed(),
    };
    prop_oneof![1 => Just(Value::Null), 6 => known].boxed()
}
