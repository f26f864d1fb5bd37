//! Finds the secrets that a provider has copied into other attributes, such as a resource's tags or its ID.

use super::{Texts, copy_marks, mark_sensitive};
use crate::pulumi::Property;
use crate::shape::Shape;

/// A shorter key of a secret map is likely a common word.
const SHORTEST_KEY: usize = 8;

/// All that tells which of a resource's values are secret. What other resources hold plays no part, so that the
/// answer does not depend on the order of the engine's calls.
#[derive(Clone, Copy)]
pub struct Secrecy<'a> {
    pub inputs: &'a Property,
    /// Earlier values, whose marks carry over.
    pub marked: &'a [&'a Property],
    /// Earlier values, whose secrets stay secret wherever they are still found.
    pub earlier: &'a [&'a Property],
    /// The secrets among the provider's settings.
    pub settings: &'a Texts,
}

impl Secrecy<'_> {
    /// Marks every secret in `values`, and gives the texts that it looked for.
    pub fn hide(&self, values: &mut Property, shape: &Shape) -> Texts {
        mark_sensitive(values, shape);
        self.marked.iter().chain([&self.inputs]).for_each(|source| copy_marks(values, source, shape));
        let texts = self.texts(values, shape);
        if !texts.is_empty() {
            mark_copies(values, shape, &texts);
        }
        texts
    }

    fn texts(&self, values: &Property, shape: &Shape) -> Texts {
        let mut texts = Texts::of(self.inputs);
        texts.extend(self.settings);
        for (name, input) in self.inputs.public_entries().filter(|(_, input)| input.is_secret()) {
            if shape.member_named(name).is_some_and(|member| matches!(member.shape, Shape::Map(_))) {
                input.entries().filter(|(key, _)| key.len() >= SHORTEST_KEY).for_each(|(key, _)| texts.add(key));
            }
        }
        // A secret output such as a key file holds public things too, so only whole strings count.
        let others = self.marked.iter().chain(self.earlier).copied().chain([values]);
        others.flat_map(Property::public_entries).for_each(|(_, value)| add_secret_strings(value, &mut texts));
        // The stack shows whatever the program gave in the open, so hiding it elsewhere would only be noise.
        if !texts.is_empty() {
            let open = self.inputs.public_entries().flat_map(|(_, input)| open_values(input));
            open.for_each(|text| texts.forget_those_in(&text));
        }
        texts
    }
}

fn open_values(value: &Property) -> Vec<String> {
    if value.is_secret() {
        Vec::new()
    } else {
        value.text().into_iter().chain(value.children().flat_map(open_values)).collect()
    }
}

fn add_secret_strings(value: &Property, texts: &mut Texts) {
    if value.is_secret() {
        value.as_str().inspect(|text| texts.add(text));
    } else {
        value.children().for_each(|child| add_secret_strings(child, texts));
    }
}

fn mark_copies(value: &mut Property, shape: &Shape, texts: &Texts) {
    match (&mut *value, shape) {
        (Property::Array(items), Shape::Sequence { element, .. }) if !shape.flattens_arrays() => {
            items.iter_mut().for_each(|item| mark_copies(item, element, texts));
        }
        (_, Shape::Sequence { element, .. }) => mark_copies(value, element, texts),
        (Property::Object(entries), Shape::Object(members) | Shape::Tuple(members)) => {
            for member in members {
                if let Some(part) = member.name().and_then(|name| entries.get_mut(name)) {
                    mark_copies(part, &member.shape, texts);
                }
            }
        }
        // A key cannot be marked on its own.
        (Property::Object(entries), Shape::Map(element)) if !entries.keys().any(|key| texts.are_in(key)) => {
            entries.values_mut().for_each(|part| mark_copies(part, element, texts));
        }
        _ => {
            if value.open_texts().iter().any(|text| texts.are_in(text)) {
                value.make_secret();
            }
        }
    }
}
