//! Which elements of a set come and go. They are matched by content, and reported where the program has them.

use std::collections::{BTreeMap, BTreeSet};

use terraform::Value;

use super::{Sides, Verb};

pub struct Element {
    pub position: usize,
    pub verb: Verb,
    pub against_inputs: bool,
}

/// `None` if a new element cannot be found among the inputs, as when the provider rewrites it.
pub fn changes(sides: Sides<'_>) -> Option<Vec<Element>> {
    // Setting equal elements aside first keeps a small change to a large set quick.
    let contents = |set: &Value| set.items().iter().map(Value::canonical).collect::<BTreeSet<_>>();
    let (prior, planned) = (contents(sides.prior), contents(sides.planned));
    let mut gone: Vec<(usize, &Value)> = sides.prior.items().iter().enumerate().collect();
    gone.retain(|(_, item)| !planned.contains(&item.canonical()));

    let mut found = BTreeMap::new();
    let mut inputs = Inputs::new(sides.config);
    for item in sides.planned.items().iter().filter(|item| !prior.contains(&item.canonical())) {
        let position = inputs.claim(item);
        let is_known = position.is_none_or(|position| !sides.config.item(position).has_unknowns());
        match gone.iter().position(|(_, prior)| is_known && is_recomputed(prior, item)) {
            Some(index) => _ = gone.remove(index),
            None => _ = found.insert(position?, (Verb::Add, false)),
        }
    }

    let mut old_inputs = Inputs::new(sides.old_config);
    for (output_position, item) in gone {
        let position = old_inputs.claim(item);
        let against_inputs = position.is_some();
        let (verb, _) = found.get(&position.unwrap_or(output_position)).copied().unwrap_or((Verb::Delete, false));
        let verb = if verb == Verb::Delete { verb } else { Verb::Update };
        found.insert(position.unwrap_or(output_position), (verb, against_inputs));
    }
    Some(
        found
            .into_iter()
            .map(|(position, (verb, against_inputs))| Element { position, verb, against_inputs })
            .collect(),
    )
}

/// The elements of a configured set that no element of the state has claimed yet, with their positions.
struct Inputs<'a>(Vec<(usize, &'a Value)>);

impl<'a> Inputs<'a> {
    fn new(set: &'a Value) -> Self {
        Self(set.items().iter().enumerate().collect())
    }

    /// Of the inputs that could have given `element`, the one that says most about it.
    fn claim(&mut self, element: &Value) -> Option<usize> {
        let scores =
            self.0.iter().enumerate().filter_map(|(index, (_, input))| Some((agreement(input, element)?, index)));
        let (_, index) = scores.rev().max_by_key(|(score, _)| *score)?;
        Some(self.0.remove(index).0)
    }
}

/// How many values of `input` the state has too; `None` if it contradicts one.
fn agreement(input: &Value, state: &Value) -> Option<usize> {
    match input.plain() {
        Value::Null => Some(0),
        Value::Map(entries) => entries.iter().map(|(key, input)| agreement(input, state.get(key))).sum(),
        Value::List(items) => items.iter().enumerate().map(|(index, input)| agreement(input, state.item(index))).sum(),
        Value::Set(items) => {
            items.iter().map(|input| state.items().iter().filter_map(|state| agreement(input, state)).max()).sum()
        }
        input => (input == state.plain() || input.is_zero() && state.is_null()).then_some(1),
    }
}

/// Whether `planned` is `prior` again, but for what the provider has yet to compute.
fn is_recomputed(prior: &Value, planned: &Value) -> bool {
    match (prior.plain(), planned.plain()) {
        (_, Value::Unknown) => true,
        (Value::Map(old), Value::Map(new)) => {
            old.keys().eq(new.keys()) && old.values().zip(new.values()).all(|(old, new)| is_recomputed(old, new))
        }
        (Value::List(old), Value::List(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_recomputed(old, new))
        }
        (Value::Set(old), Value::Set(new)) => {
            old.len() == new.len() && new.iter().all(|new| old.iter().any(|old| is_recomputed(old, new)))
        }
        (old, new) => old == new || old.is_zero() && new.is_zero(),
    }
}
