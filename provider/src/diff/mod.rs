//! A plan, told as changes to a program's properties. The plan decides what happens; this only explains it.

mod outputs;
mod sets;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use terraform::{Step, Value};

pub use self::outputs::{exposed, outdated};
use crate::pulumi::{Property, path};
use crate::shape::{Member, Shape};
use crate::state::META;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    /// In Pulumi's names; never empty.
    pub path: Vec<Step>,
    pub verb: Verb,
    pub replaces: bool,
    /// The old value is at this path in the old inputs, not in the old outputs.
    pub against_inputs: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Add,
    Delete,
    Update,
}

impl Change {
    pub fn of_property(name: &str, verb: Verb, replaces: bool) -> Self {
        Self { path: vec![Step::Key(name.to_owned())], verb, replaces, against_inputs: false }
    }
}

/// One place, in the four values that describe a change.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub prior: &'a Value,
    pub planned: &'a Value,
    pub old_config: &'a Value,
    pub config: &'a Value,
}

impl<'a> Sides<'a> {
    fn map(self, part: impl Fn(&'a Value) -> &'a Value) -> Self {
        let Self { prior, planned, old_config, config } = self;
        Self { prior: part(prior), planned: part(planned), old_config: part(old_config), config: part(config) }
    }
}

/// Empty only if nothing changes, and with a replacing change whenever `replacing` has a path.
pub fn changes(sides: Sides<'_>, replacing: &[Vec<Step>], shape: &Shape) -> Vec<Change> {
    let mut walk = Walk { replacing, asked: Vec::new(), incidental: Vec::new() };
    walk.value(sides, shape, &Place::default());
    let Walk { asked: mut changes, incidental, .. } = walk;

    let explains_replacement =
        |changes: &[Change]| replacing.is_empty() || changes.iter().any(|change| change.replaces);
    if !explains_replacement(&changes) {
        changes.extend(incidental.iter().filter(|change| change.replaces).cloned());
    }
    if !explains_replacement(&changes) {
        let paths = replacing.iter().map(|path| shape.pulumi_path(path)).filter(|path| !path.is_empty());
        changes.extend(paths.map(|path| Change { path, verb: Verb::Update, replaces: true, against_inputs: true }));
    }
    if changes.is_empty() && replacing.is_empty() {
        changes = incidental;
    }
    if !explains_replacement(&changes) || changes.is_empty() && !sides.prior.same(sides.planned) {
        changes.push(Change::of_property(META, Verb::Update, !replacing.is_empty()));
    }
    changes
}

/// Cuts paths short at the secrets of `values` and at keys that cannot be written, and merges the changes that then
/// share one.
pub fn public(changes: Vec<Change>, values: &[&Property]) -> Vec<Change> {
    let mut merged = BTreeMap::<Vec<Step>, Change>::new();
    for mut change in changes {
        let writable = path::writable_part(&change.path);
        let length = values.iter().map(|values| path::public_part(writable, values).len()).min();
        if let Some(length) = length.filter(|length| *length < change.path.len()) {
            change.path.truncate(length);
            change.verb = Verb::Update;
        }
        let replaces = change.replaces;
        merged.entry(change.path.clone()).or_insert(change).replaces |= replaces;
    }
    merged.into_values().collect()
}

struct Walk<'a> {
    replacing: &'a [Vec<Step>],
    /// What the program changed, or what drifted from it.
    asked: Vec<Change>,
    /// What the provider will compute again. It is shown only when nothing else explains the plan.
    incidental: Vec<Change>,
}

#[derive(Clone, Default)]
struct Place {
    terraform: Vec<Step>,
    pulumi: Vec<Step>,
    is_incidental: bool,
}

impl Place {
    fn then(&self, terraform: Step, pulumi: Option<Step>) -> Self {
        let mut inner = self.clone();
        inner.terraform.push(terraform);
        inner.pulumi.extend(pulumi);
        inner
    }
}

impl Walk<'_> {
    fn value(&mut self, sides: Sides<'_>, shape: &Shape, place: &Place) {
        let Sides { prior, planned, config, .. } = sides;
        if prior.same(planned) {
            return;
        }
        let is_nothing =
            |value: &Value| value.is_null() || value.is_empty_collection() && !matches!(shape, Shape::Object(_));
        match shape {
            // SDKv2 moves freely between null and zero values.
            _ if config.is_null() && prior.is_zero() && planned.is_zero() => {
                self.report(&Place { is_incidental: true, ..place.clone() }, Verb::Update, false);
            }
            _ if is_nothing(planned) && !prior.is_null() && (planned.is_null() || !is_nothing(prior)) => {
                self.report(place, Verb::Delete, false);
            }
            _ if is_nothing(prior) => self.report(place, Verb::Add, false),
            _ if matches!(planned, Value::Unknown) => self.report(place, Verb::Update, false),
            Shape::Object(members) => members.iter().for_each(|member| self.member(sides, member, place)),
            Shape::Map(element) => {
                for key in prior.keys().chain(planned.keys()).collect::<BTreeSet<_>>() {
                    let step = Step::Key(key.clone());
                    self.value(sides.map(|map| map.get(key)), element, &place.then(step.clone(), Some(step)));
                }
            }
            Shape::Sequence { element, is_flat: true, .. } => {
                self.value(sides.map(|items| items.item(0)), element, &place.then(Step::Index(0), None));
            }
            Shape::Sequence { element, is_set: false, .. } => {
                for index in 0..prior.items().len().max(planned.items().len()) {
                    let place = place.then(Step::Index(index), Some(Step::Index(index)));
                    self.value(sides.map(|items| items.item(index)), element, &place);
                }
            }
            Shape::Sequence { .. } => self.set(sides, place),
            _ => self.report(place, Verb::Update, false),
        }
    }

    fn member(&mut self, sides: Sides<'_>, member: &Member, place: &Place) {
        let sides = sides.map(|object| object.get(&member.terraform));
        let Some(field) = member.field.as_ref().filter(|_| !sides.prior.same(sides.planned)) else { return };
        let mut place = place.then(Step::Key(member.terraform.clone()), Some(Step::Key(field.name.clone())));
        place.is_incidental |= !member.is_input || sides.config.is_null() && sides.planned.has_unknowns();
        self.value(sides, &member.shape, &place);
    }

    fn set(&mut self, sides: Sides<'_>, place: &Place) {
        match sets::changes(sides) {
            None => self.report(place, Verb::Update, false),
            Some(found) if found.is_empty() => {
                self.report(&Place { is_incidental: true, ..place.clone() }, Verb::Update, false);
            }
            Some(found) => {
                for sets::Element { position, verb, against_inputs } in found {
                    let mut place = place.clone();
                    place.pulumi.push(Step::Index(position));
                    self.report(&place, verb, against_inputs);
                }
            }
        }
    }

    fn report(&mut self, place: &Place, verb: Verb, against_inputs: bool) {
        if place.pulumi.is_empty() {
            return;
        }
        let overlaps = |path: &Vec<Step>| path.starts_with(&place.terraform) || place.terraform.starts_with(path);
        let replaces = self.replacing.iter().any(overlaps);
        let list = if place.is_incidental { &mut self.incidental } else { &mut self.asked };
        list.push(Change { path: place.pulumi.clone(), verb, replaces, against_inputs });
    }
}
