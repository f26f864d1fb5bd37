//! The mapping's `forceNew`, which replaces a resource that the provider would update.

use std::collections::BTreeSet;

use terraform::{Step, Value};

use super::under;
use crate::shape::{Member, Shape};

/// The paths at which such a field changes. One inside a set is reported at the set.
pub fn forced(prior: &Value, planned: &Value, config: &Value, shape: &Shape) -> Vec<Vec<Step>> {
    if prior.is_null() || prior.same(planned) {
        return Vec::new();
    }
    inside([prior, planned, config], shape)
}

fn inside(sides: [&Value; 3], shape: &Shape) -> Vec<Vec<Step>> {
    let [prior, planned, config] = sides;
    let here_if = |changes: bool| if changes { vec![Vec::new()] } else { Vec::new() };
    match shape {
        _ if !has_forced(shape) || prior.same(planned) => Vec::new(),
        _ if matches!(planned, Value::Unknown) => here_if(!config.is_null()),
        Shape::Object(members) => (members.iter())
            .flat_map(|member| {
                let sides = sides.map(|object| object.get(&member.terraform));
                let paths = if is_forced(member) { here_if(changes(sides)) } else { inside(sides, &member.shape) };
                under(Step::Key(member.terraform.clone()), paths)
            })
            .collect(),
        Shape::Map(element) => (prior.keys().chain(planned.keys()).collect::<BTreeSet<_>>().into_iter())
            .flat_map(|key| under(Step::Key(key.clone()), inside(sides.map(|map| map.get(key)), element)))
            .collect(),
        Shape::Sequence { is_set: true, is_flat: false, element } => {
            let each = |set: &Value| set.items().iter().map(|item| forced_part(item, element)).collect::<Vec<_>>();
            let (mut left, mut wanted) = (each(prior), each(planned));
            // An unknown fits any partner, so it picks last.
            wanted.sort_by_key(Value::has_unknowns);
            let may_be_unknown = !config.items().iter().any(|item| forced_part(item, element).has_unknowns());
            wanted.retain(|part| {
                let fits = |prior: &Value| prior == part || may_be_unknown && agrees_where_known(prior, part);
                left.iter().position(fits).map(|index| left.swap_remove(index)).is_none()
            });
            here_if(left.iter().chain(&wanted).any(|part| !part.texts().is_empty() || part.any(&is_set_or_unknown)))
        }
        Shape::Sequence { element, .. } => (0..prior.items().len().max(planned.items().len()))
            .flat_map(|index| under(Step::Index(index), inside(sides.map(|items| items.item(index)), element)))
            .collect(),
        _ => Vec::new(),
    }
}

/// Neither what the provider will merely compute again, nor SDKv2's moves between null and zero.
fn changes([prior, planned, config]: [&Value; 3]) -> bool {
    let is_incidental = config.is_null() && (planned.has_unknowns() || prior.is_zero() && planned.is_zero());
    !is_incidental && !prior.same(planned)
}

fn is_forced(member: &Member) -> bool {
    member.is_input && member.field.as_ref().is_some_and(|field| field.force_new)
}

fn has_forced(shape: &Shape) -> bool {
    match shape {
        Shape::Sequence { element, .. } | Shape::Map(element) => has_forced(element),
        _ => shape.members().iter().any(|member| is_forced(member) || has_forced(&member.shape)),
    }
}

/// The value with null in place of zeros and of every field that forces nothing.
fn forced_part(value: &Value, shape: &Shape) -> Value {
    match (value, shape) {
        _ if value.is_zero() || !has_forced(shape) => Value::Null,
        (Value::Unknown, _) => Value::Unknown,
        (_, Shape::Sequence { element, .. }) => {
            shape.sequence(value.items().iter().map(|item| forced_part(item, element)).collect()).canonical()
        }
        (_, Shape::Map(element)) => {
            Value::Map(value.keys().map(|key| (key.clone(), forced_part(value.get(key), element))).collect())
        }
        _ => shape.object(|member| match value.get(&member.terraform) {
            part if is_forced(member) && !part.is_zero() => part.canonical(),
            part => forced_part(part, &member.shape),
        }),
    }
}

fn agrees_where_known(prior: &Value, planned: &Value) -> bool {
    match planned {
        Value::Map(entries) => entries.iter().all(|(key, part)| agrees_where_known(prior.get(key), part)),
        _ => planned.has_unknowns() || prior == planned,
    }
}

fn is_set_or_unknown(value: &Value) -> bool {
    matches!(value, Value::Bool(true) | Value::Unknown)
}
