//! Which parts of a dependent's inputs a replacement really changes. The engine makes whole inputs unknown, where
//! Terraform keeps every value that the successor's plan still has.
//!
//! A part is traced to its source by its text. A wrong "changes" destroys an object, and a wrong "stays" at worst has
//! a delete refused, so every doubt is settled for "stays".

use std::collections::BTreeSet;

use terraform::Value;

use super::addresses;
use crate::pulumi::Property;
use crate::shape::Shape;
use crate::words::{mentions, mentions_any};

/// From this length on, an ID is not inside other text by chance.
const DISTINCT: usize = 8;

/// The texts of an object that is about to be replaced.
#[derive(Default)]
pub struct Fate {
    /// Its ID and names.
    addresses: Vec<String>,
    staying: Vec<String>,
    /// Texts that go, and that nothing but this object can have given: an ID or a name that was made up.
    unique: Vec<String>,
    /// The other texts that go. A program may hold the same ones as constants.
    common: Vec<String>,
}

impl Fate {
    /// `planned` is the successor's plan, and `made_up` the object's ID and generated names.
    pub fn new(state: &Value, planned: &Value, made_up: &[&str], shape: &Shape) -> Self {
        let kept: BTreeSet<&str> = planned.texts().into_iter().collect();
        let (staying, going): (Vec<&str>, Vec<&str>) = state.texts().into_iter().partition(|text| kept.contains(text));
        // A program could have put such a text together from those that stay, or cut it out of one.
        let is_derivable = |text: &&str| staying.iter().any(|kept| mentions(text, kept) || mentions(kept, text));
        let going = going.into_iter().filter(|text| !is_derivable(text));
        let (unique, common): (Vec<&str>, _) = going.partition(|text| text.len() >= DISTINCT && made_up.contains(text));
        let owned = |texts: Vec<&str>| texts.into_iter().map(str::to_owned).collect();
        let addresses = addresses(state, shape).chain(made_up.iter().copied()).collect();
        Self { addresses: owned(addresses), staying: owned(staying), unique: owned(unique), common: owned(common) }
    }
}

/// The old inputs, with unknowns in place of what `fates` change. Only inputs that are unknown in `asked` depend on
/// a doomed object at all.
pub fn with_changing_parts(old_inputs: &Property, asked: &Property, fates: &[&Fate]) -> Property {
    let dependent = || old_inputs.entries().filter(|(key, _)| asked.get(key).has_unknowns());
    let all_texts: Vec<String> = dependent().flat_map(|(_, input)| input.texts()).collect();
    let refers_to = |fate: &&Fate| all_texts.iter().any(|text| mentions_any(text, &fate.addresses));
    let sources: Vec<&Fate> = fates.iter().copied().filter(refers_to).collect();

    let mut inputs = old_inputs.clone();
    for (key, input) in dependent() {
        // Some part of this input depends on a doomed object. A lone text that nothing else explains must be it.
        let may_stay = |text: &String| fates.iter().any(|fate| mentions_any(text, &fate.staying));
        let is_certain = matches!(&input.texts()[..], [only] if !may_stay(only));
        let changes = |text: &String| {
            sources.iter().any(|fate| mentions_any(text, &fate.unique) || is_certain && fate.common.contains(text))
        };
        inputs.set(key, with_unknowns(input, &changes));
    }
    inputs
}

fn with_unknowns(input: &Property, changes: &impl Fn(&String) -> bool) -> Property {
    match input.plain() {
        Property::Array(items) => Property::Array(items.iter().map(|item| with_unknowns(item, changes)).collect()),
        Property::Object(_) => {
            Property::object(input.entries().map(|(key, value)| (key.as_str(), with_unknowns(value, changes))))
        }
        _ if input.text().as_ref().is_some_and(changes) => Property::Unknown,
        _ => input.clone(),
    }
}
