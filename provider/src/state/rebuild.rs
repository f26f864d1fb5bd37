//! The best guess at a state whose outputs have no delta. Today's schema is the only guide, so what does
//! not fit it is passed on unchanged, for the provider's upgrader to read.

use mapping::MISSING_ID;
use terraform::Value;

use super::delta::snake_case;
use crate::convert::{GENERATED, to_config};
use crate::pulumi::Property;
use crate::shape::Shape;

pub fn state(outputs: &Property, id: &str, id_attribute: Option<&str>, shape: &Shape) -> Value {
    let mut state = value(outputs, Some(shape));
    if let Some(attribute) = id_attribute.filter(|attribute| state.get(attribute).is_null() && id != MISSING_ID) {
        state.set(attribute, Value::string(id));
    }
    state
}

fn value(shown: &Property, shape: Option<&Shape>) -> Value {
    let items = |element| Value::List(shown.items().iter().map(|item| value(item, element)).collect());
    match (shown.plain(), shape) {
        (Property::Null | Property::Unknown, _) => Value::Null,
        (_, Some(Shape::Dynamic)) => to_config(shown, &Shape::Dynamic).config,
        (Property::Array(_), Some(shape @ Shape::Sequence { element, .. })) if !shape.flattens_arrays() => {
            items(Some(element))
        }
        (_, Some(Shape::Sequence { element, is_flat: true, .. }))
        | (Property::Object(_), Some(Shape::Sequence { element, .. })) => {
            Value::List(vec![value(shown, Some(element))])
        }
        (Property::Array(_), _) => items(None),
        (Property::Object(_), Some(Shape::Map(element))) => {
            let entries = shown.entries().filter(|(key, _)| *key != GENERATED);
            Value::Map(entries.map(|(key, inner)| (key.clone(), value(inner, Some(element)))).collect())
        }
        (Property::Object(_), Some(shape @ Shape::Tuple(_))) => {
            shape.object(|member| value(shown.get(member.name().unwrap_or_default()), Some(&member.shape)))
        }
        (Property::Object(_), Some(shape @ Shape::Object(_))) => object(shown, shape),
        // A map's keys must stay and an object's must not, and only a schema could say which this is.
        (Property::Object(entries), _) => {
            Value::Map(entries.iter().map(|(key, inner)| (key.clone(), value(inner, None))).collect())
        }
        (_, Some(shape @ Shape::Primitive { .. })) => {
            Some(to_config(shown, shape).config).filter(|typed| !typed.is_null()).unwrap_or_else(|| value(shown, None))
        }
        _ => to_config(shown, &Shape::Dynamic).config.plain().clone(),
    }
}

fn object(shown: &Property, shape: &Shape) -> Value {
    let mut object = shape.object(|member| match member.name().map(|name| shown.get(name)) {
        None | Some(Property::Null) => member.unset(),
        Some(part) => value(part, Some(&member.shape)),
    });
    for (key, part) in shown.public_entries().filter(|(key, _)| shape.member_named(key).is_none()) {
        let name = snake_case(key);
        // A block may since have been flattened, which changes its name from `rules` to `rule`, or the reverse.
        let member = shape.member(&name);
        if object.get(&name).is_zero() && !part.is_null() {
            object.set(&name, value(part, member.map(|member| &member.shape)));
        }
    }
    object
}
