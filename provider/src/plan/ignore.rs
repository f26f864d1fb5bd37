//! `ignoreChanges` against the stored state. The engine applies it only against the old inputs, which
//! does not cover drift.

use terraform::{Step, Value};

use crate::pulumi::path;
use crate::pulumi::path::WILDCARD;
use crate::shape::Shape;

/// `value`, a configuration or a plan, with the prior state's values at the ignored paths.
pub fn keep_prior(value: &Value, prior: &Value, shape: &Shape, ignored: &[String]) -> Value {
    let mut value = value.clone();
    // The engine has already warned of any path that does not parse.
    ignored.iter().filter_map(|text| path::parse(text)).for_each(|path| keep(&mut value, prior, shape, &path));
    value
}

fn keep(value: &mut Value, prior: &Value, shape: &Shape, path: &[Step]) {
    let Some((step, rest)) = path.split_first() else { return *value = prior.clone() };
    let is_wildcard = matches!(step, Step::Key(key) if key == WILDCARD);
    let selects = |name: &str| is_wildcard || matches!(step, Step::Key(key) if key == name);
    match (value, shape) {
        (Value::Map(entries), Shape::Object(members)) if !prior.is_null() => {
            let members = members.iter().filter(|member| member.is_input && !member.write_only);
            for member in members.filter(|member| member.name().is_some_and(selects)) {
                if let Some(part) = entries.get_mut(&member.terraform) {
                    keep(part, prior.get(&member.terraform), &member.shape, rest);
                }
            }
        }
        (Value::List(items) | Value::Set(items), Shape::Sequence { element, is_flat: true, .. }) => {
            items.iter_mut().zip(prior.items()).for_each(|(item, prior)| keep(item, prior, element, path));
        }
        (value, Shape::Sequence { .. } | Shape::Map(_)) if is_wildcard && rest.is_empty() => *value = prior.clone(),
        // A set's elements have no address in the state, so sets are left to the engine.
        (Value::List(items), Shape::Sequence { element, .. }) => {
            for (index, (item, prior)) in items.iter_mut().zip(prior.items()).enumerate() {
                if is_wildcard || *step == Step::Index(index) {
                    keep(item, prior, element, rest);
                }
            }
        }
        (value @ (Value::Map(_) | Value::Null), Shape::Map(_)) if rest.is_empty() => {
            let others = value.keys().filter(|key| !selects(key)).map(|key| (key.clone(), value.get(key).clone()));
            let kept = prior.keys().filter(|key| selects(key)).map(|key| (key.clone(), prior.get(key).clone()));
            let merged = Value::Map(others.chain(kept).collect());
            if !merged.is_zero() {
                *value = merged;
            } else if !value.is_zero() {
                *value = if prior.is_null() { Value::Null } else { merged };
            }
        }
        (Value::Map(entries), Shape::Map(element)) => {
            let chosen = entries.iter_mut().filter(|(key, _)| selects(key));
            chosen.for_each(|(key, value)| keep(value, prior.get(key), element, rest));
        }
        _ => {}
    }
}
