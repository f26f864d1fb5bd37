//! Terraform core's part in planning, as pure functions.

mod forced;
pub mod ignore;
pub mod import;
mod proposed;
#[cfg(test)]
mod tests;
pub mod timeouts;

pub use forced::forced;
pub use proposed::proposed;
use terraform::{Step, Value};

use crate::shape::{Form, Shape};

/// Providers may answer with null for no blocks, and must not leak write-only values into state.
pub fn normalized(mut state: Value, shape: &Shape) -> Value {
    shape.each_member(&mut state, &mut |member, value| {
        if value.is_null() || member.write_only {
            *value = member.unset();
        }
    });
    state
}

/// SDKv2 cannot hold an unknown collection of blocks, and plans it as empty or as one element.
pub fn keep_unknown_blocks(planned: &mut Value, config: &Value, shape: &Shape) {
    match (planned, shape) {
        (planned, _) if matches!(config, Value::Unknown) => *planned = Value::Unknown,
        (Value::Map(entries), Shape::Object(members)) => {
            for member in members.iter().filter(|member| matches!(member.form, Form::Block { .. })) {
                if let Some(part) = entries.get_mut(&member.terraform) {
                    keep_unknown_blocks(part, config.get(&member.terraform), &member.shape);
                }
            }
        }
        (Value::List(items), Shape::Sequence { element, .. }) => {
            items.iter_mut().zip(config.items()).for_each(|(item, config)| keep_unknown_blocks(item, config, element));
        }
        _ => {}
    }
}

/// The paths that really force a replacement. Providers also list those that would if they changed.
pub fn replacing(listed: &[Vec<Step>], prior: &Value, planned: &Value, shape: &Shape) -> Vec<Vec<Step>> {
    if prior.is_null() {
        return Vec::new();
    }
    let counts = |path: &&Vec<Step>| !prior.at(path).same(planned.at(path)) || is_write_only(path, shape);
    listed.iter().filter(counts).cloned().collect()
}

pub fn is_write_only(path: &[Step], shape: &Shape) -> bool {
    match (path, shape) {
        ([_, rest @ ..], Shape::Sequence { element, .. } | Shape::Map(element)) => is_write_only(rest, element),
        ([Step::Key(name), rest @ ..], _) => {
            shape.member(name).is_some_and(|member| member.write_only || is_write_only(rest, &member.shape))
        }
        _ => false,
    }
}

/// Paths inside a part of a value, as paths from the value itself.
fn under(step: Step, paths: Vec<Vec<Step>>) -> impl Iterator<Item = Vec<Step>> {
    paths.into_iter().map(move |path| [vec![step.clone()], path].concat())
}

/// A rebuilt state cannot tell null from empty, so it takes the word of the configuration that made it.
pub fn settle_empties(state: &mut Value, config: &Value, shape: &Shape) {
    let is_nothing = |value: &Value| value.is_null() || value.is_empty_collection();
    match (state, shape) {
        (state, Shape::Sequence { .. } | Shape::Map(_)) if is_nothing(state) && is_nothing(config) => {
            *state = config.clone();
        }
        (Value::Map(entries), Shape::Object(members)) => {
            for member in members.iter().filter(|member| member.is_input) {
                let config = config.get(&member.terraform);
                if let Some(part) =
                    entries.get_mut(&member.terraform).filter(|_| !(member.computed && config.is_null()))
                {
                    settle_empties(part, config, &member.shape);
                }
            }
        }
        (Value::List(items), Shape::Sequence { element, .. }) => {
            items.iter_mut().zip(config.items()).for_each(|(item, config)| settle_empties(item, config, element));
        }
        _ => {}
    }
}
