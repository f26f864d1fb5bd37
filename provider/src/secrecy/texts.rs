//! A set of secret texts, and the search for them in other text.

use std::collections::BTreeMap;
use std::ops::Range;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use memchr::memmem;

use super::escapes::readings;
use crate::pulumi::Property;
use crate::words::stands_alone;

/// Anything shorter is everywhere, and masking it would give it away by where it was masked.
const SHORTEST: usize = 3;
/// From this length on, a text is not part of a longer word by chance.
const DISTINCT: usize = 6;

/// Each way to write a secret, and whether it counts inside a longer word.
#[derive(Clone, Default)]
pub struct Texts(BTreeMap<Vec<u8>, bool>);

impl Texts {
    /// Every secret in `values`, with its parts.
    pub fn of(values: &Property) -> Self {
        let mut texts = Self::default();
        secret_texts(values).iter().for_each(|text| texts.add_with_parts(text));
        texts
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    pub fn add(&mut self, text: &str) {
        self.add_forms(text.trim(), text.trim().len() >= DISTINCT);
    }

    /// However short it is, it counts inside a longer word too.
    pub fn add_anywhere(&mut self, text: &str) {
        self.add_forms(text.trim(), true);
    }

    /// Providers take documents and addresses apart, and then use the password inside on its own.
    pub fn add_with_parts(&mut self, text: &str) {
        self.add(text);
        if text.trim_start().starts_with(['{', '[']) {
            let document = serde_json::from_str(text).map(Property::from_json).unwrap_or_default();
            document.texts().iter().for_each(|part| self.add_with_parts(part));
        } else if let Some(password) = url::Url::parse(text).ok().as_ref().and_then(url::Url::password) {
            self.add(password);
        }
    }

    fn add_forms(&mut self, text: &str, counts_anywhere: bool) {
        if text.len() < SHORTEST {
            return;
        }
        // As SQL and query strings write it. The other escapes are undone in the text that is searched.
        let spellings = [text.to_owned(), text.replace('\'', "''"), text.replace(' ', "+")];
        // That undoes any escapes of the secret's own as well.
        let forms = spellings.iter().flat_map(|spelling| readings(spelling)).map(|reading| reading.bytes);
        for form in forms.filter(|form| form.len() >= SHORTEST) {
            *self.0.entry(form).or_default() |= counts_anywhere;
        }
        if text.len() >= DISTINCT {
            self.0.extend(base64_forms(text).map(|form| (form, true)));
        }
    }

    /// Drops the secrets that `text` shows anyway.
    pub fn forget_those_in(&mut self, text: &str) {
        self.0.retain(|form, counts_anywhere| places(text.as_bytes(), form, *counts_anywhere).next().is_none());
    }

    pub fn are_in(&self, text: &str) -> bool {
        !self.is_empty() && !self.find(text).is_empty()
    }

    /// `text` with `mask` in place of each secret.
    pub fn replace(&self, text: &str, mask: &str) -> String {
        let mut found = self.find(text);
        found.sort_by_key(|place| place.start);
        let (mut masked, mut copied) = (Vec::new(), 0);
        for place in found {
            // One secret may overlap another.
            if place.start >= copied {
                masked.extend([&text.as_bytes()[copied..place.start], mask.as_bytes()].concat());
            }
            copied = copied.max(place.end);
        }
        masked.extend(&text.as_bytes()[copied..]);
        String::from_utf8_lossy(&masked).into_owned()
    }

    fn find(&self, text: &str) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        for reading in readings(text) {
            for (form, counts_anywhere) in &self.0 {
                found.extend(places(&reading.bytes, form, *counts_anywhere).map(|place| reading.in_original(place)));
            }
        }
        found
    }
}

fn places<'a>(text: &'a [u8], form: &'a [u8], counts_anywhere: bool) -> impl Iterator<Item = Range<usize>> {
    let starts = (form.len() <= text.len()).then(|| memmem::find_iter(text, form)).into_iter().flatten();
    starts.map(|start| start..start + form.len()).filter(move |place| counts_anywhere || stands_alone(text, place))
}

/// Base64 writes a text in three ways, depending on how much comes before it. The letters that it shares with its
/// neighbours are left off.
fn base64_forms(text: &str) -> impl Iterator<Item = Vec<u8>> {
    (0..3_usize).map(move |before| {
        let encoded = BASE64_STANDARD_NO_PAD.encode([&[0; 2][..before], text.as_bytes()].concat());
        encoded.as_bytes()[(before * 8).div_ceil(6)..(before + text.len()) * 8 / 6].to_vec()
    })
}

/// The strings and numbers under the secret marks of a resource's or a provider's values.
pub(super) fn secret_texts(values: &Property) -> Vec<String> {
    fn under_marks(value: &Property) -> Vec<String> {
        if value.is_secret() { value.texts() } else { value.children().flat_map(under_marks).collect() }
    }
    values.public_entries().flat_map(|(_, value)| under_marks(value)).collect()
}
