//! Inputs from state: those to write for an imported resource, and those to store after a refresh.

use terraform::{Step, Value};

use super::under;
use crate::convert::{settable, to_inputs};
use crate::pulumi::Property;
use crate::secrecy::copy_marks;
use crate::shape::{Member, Shape};

/// The configuration that a person would write: no optional attribute that holds a zero value.
pub fn minimal(state: &Value, shape: &Shape) -> Value {
    unset_where(settable(state, shape), shape, |_, value| value.is_zero())
}

pub fn without_computed(config: Value, shape: &Shape) -> Value {
    unset_where(config, shape, |member, _| member.computed)
}

fn unset_where(mut config: Value, shape: &Shape, test: impl Fn(&Member, &Value) -> bool) -> Value {
    shape.each_member(&mut config, &mut |member, value| {
        if !member.required && test(member, value) {
            *value = member.unset();
        }
    });
    config
}

/// The optional members, at any depth, that are deprecated or say nothing. A set's elements go by their position.
pub fn spare(config: &Value, shape: &Shape) -> Vec<Vec<Step>> {
    match (config, shape) {
        (Value::Map(_), Shape::Object(_)) => (shape.parts(config).filter(|(member, value)| **value != member.unset()))
            .flat_map(|(member, value)| {
                let can_go = !member.required && (member.is_deprecated || says_nothing(value, &member.shape));
                let itself = can_go.then(Vec::new).into_iter();
                under(Step::Key(member.terraform.clone()), itself.chain(spare(value, &member.shape)).collect())
            })
            .collect(),
        (Value::Map(entries), Shape::Map(element)) => {
            entries.iter().flat_map(|(key, value)| under(Step::Key(key.clone()), spare(value, element))).collect()
        }
        (_, Shape::Sequence { element, .. }) => {
            let items = config.items().iter().enumerate();
            items.flat_map(|(index, item)| under(Step::Index(index), spare(item, element))).collect()
        }
        _ => Vec::new(),
    }
}

fn says_nothing(value: &Value, shape: &Shape) -> bool {
    match shape {
        Shape::Object(_) => shape.parts(value).all(|(member, part)| says_nothing(part, &member.shape)),
        Shape::Sequence { element, .. } if matches!(**element, Shape::Object(_)) => {
            value.items().iter().all(|item| says_nothing(item, element))
        }
        _ => value.is_zero(),
    }
}

/// With the members at these paths unset.
pub fn without(mut config: Value, paths: &[Vec<Step>], shape: &Shape) -> Value {
    paths.iter().for_each(|path| unset_at(&mut config, shape, path));
    config
}

fn unset_at(config: &mut Value, shape: &Shape, path: &[Step]) {
    let (part, shape, rest) = match (config, shape, path) {
        (Value::Map(entries), Shape::Object(_), [Step::Key(name), rest @ ..]) => {
            let Some((member, value)) = shape.member(name).zip(entries.get_mut(name)) else { return };
            if rest.is_empty() {
                return *value = member.unset();
            }
            (Some(value), &member.shape, rest)
        }
        (Value::Map(entries), Shape::Map(element), [Step::Key(key), rest @ ..]) => {
            (entries.get_mut(key), &**element, rest)
        }
        (Value::List(items) | Value::Set(items), Shape::Sequence { element, .. }, [Step::Index(index), rest @ ..]) => {
            (items.get_mut(*index), &**element, rest)
        }
        _ => return,
    };
    part.into_iter().for_each(|part| unset_at(part, shape, rest));
}

/// Unsets the innermost optional member on `path` that passes `test`, and says whether there was one.
pub fn unset_on(config: &mut Value, shape: &Shape, path: &[Step], test: fn(&Member) -> bool) -> bool {
    match (config, shape, path) {
        (Value::Map(entries), Shape::Object(_), [Step::Key(name), rest @ ..]) => {
            let Some((member, value)) = shape.member(name).zip(entries.get_mut(name)) else { return false };
            if unset_on(value, &member.shape, rest, test) {
                return true;
            }
            let can_go = !member.required && test(member) && *value != member.unset();
            if can_go {
                *value = member.unset();
            }
            can_go
        }
        (Value::Map(entries), Shape::Map(element), [Step::Key(key), rest @ ..]) => {
            entries.get_mut(key).is_some_and(|value| unset_on(value, element, rest, test))
        }
        (Value::List(items), Shape::Sequence { element, .. }, [Step::Index(index), rest @ ..]) => {
            items.get_mut(*index).is_some_and(|item| unset_on(item, element, rest, test))
        }
        _ => false,
    }
}

/// The old inputs, with those changed whose state the refresh changed. The others stay as written, since
/// a state may hold only a hash or another spelling of its input.
pub fn refreshed(inputs: &Property, before: &Value, after: &Value, shape: &Shape) -> Property {
    let mut refreshed = refreshed_part(inputs, before, after, shape);
    copy_marks(&mut refreshed, inputs, shape);
    refreshed
}

fn refreshed_part(input: &Property, before: &Value, after: &Value, shape: &Shape) -> Property {
    match (input.plain(), shape) {
        _ if before.same(after) => input.clone(),
        (Property::Object(entries), Shape::Object(_)) if !after.is_null() => {
            Property::object(entries.iter().filter_map(|(key, input)| {
                let Some(member) = shape.member_named(key) else { return Some((key.as_str(), input.clone())) };
                let (before, after) = (before.get(&member.terraform), after.get(&member.terraform));
                let part = refreshed_part(input, before, after, &member.shape).secret_if(member.is_secret);
                (!part.is_null() || input.is_null()).then_some((key.as_str(), part))
            }))
        }
        (_, Shape::Sequence { element, is_flat: true, .. }) => {
            refreshed_part(input, before.item(0), after.item(0), element)
        }
        (Property::Array(items), Shape::Sequence { element, is_set: false, .. })
            if items.len() == after.items().len() =>
        {
            let item = |(index, input)| refreshed_part(input, before.item(index), after.item(index), element);
            Property::Array(items.iter().enumerate().map(item).collect())
        }
        _ => to_inputs(&minimal(after, shape), shape),
    }
}
