//! Retells what upstream asks of a user of Terraform: its commands, its meta-arguments and its references.

use std::ops::Range;

use codegen::Target;
use codegen::examples::glossary;

use super::{Names, Scope};
use crate::spelling;

type Replacements = Vec<(Range<usize>, String)>;

/// What follows the name of a meta-argument to say that it is one.
const OPTION_NOUNS: [&str; 7] = [
    " meta-argument",
    " meta argument",
    " lifecycle meta-argument",
    " lifecycle argument",
    " lifecycle flag",
    " lifecycle option",
    " argument",
];

/// The words around "Terraform" where it is what carries out the program. Elsewhere it may be the subject itself.
const AS_ENGINE: [(&str, &str); 5] =
    [("", " will "), ("", " won't "), ("When ", " "), ("when ", " "), ("allows ", " to ")];

/// The replacements in a stretch of plain text.
pub fn phrases(text: &str) -> Replacements {
    let commands = glossary::commands_in(text).into_iter();
    let mut found: Replacements = commands.map(|(range, command)| (range, format!("`{command}`"))).collect();
    for (start, name) in text.match_indices("Terraform") {
        let (before, after) = (&text[..start], &text[start + name.len()..]);
        let is_engine = AS_ENGINE.iter().any(|(left, right)| before.ends_with(left) && after.starts_with(right));
        let is_in_name = after.trim_start().starts_with(char::is_uppercase);
        if is_engine && !is_in_name && found.iter().all(|(range, _)| range.start != start) {
            found.push((start..start + name.len(), "Pulumi".to_owned()));
        }
    }
    found
}

/// The spans for the mentions that are meta-arguments or references, and the mentions that remain.
pub fn terms(
    text: &str,
    mentions: Vec<Range<usize>>,
    names: &Names,
    scope: Scope,
) -> (Replacements, Vec<Range<usize>>) {
    let (mut spans, mut others) = (Vec::new(), Vec::new());
    for range in mentions {
        match term(text, range.clone(), names, scope) {
            Some(span) => spans.push(span),
            None => others.push(range),
        }
    }
    (spans, others)
}

fn term(text: &str, range: Range<usize>, names: &Names, scope: Scope) -> Option<(Range<usize>, String)> {
    let written = text[range.clone()].trim_matches('`').trim().replace("\\_", "_");
    let name = written.strip_prefix("${").and_then(|inner| inner.strip_suffix('}')).unwrap_or(&written);
    let name = name.strip_prefix("lifecycle.").unwrap_or(name);
    // A provider may have a property of its own by a meta-argument's name.
    let option = |target| glossary::option(name, target).filter(|_| scope.tree.named(name).is_empty());
    let spell = |target| option(target).or_else(|| names.glossary.reference(name, target));
    spell(Target::Yaml)?;
    let span =
        spelling::span(names.package, &Target::ALL.map(|target| format!("`{}`", spell(target).unwrap_or_default())));
    let after = &text[range.end..];
    match OPTION_NOUNS.iter().find(|noun| after.starts_with(*noun) && option(Target::Yaml).is_some()) {
        Some(noun) => Some((range.start..range.end + noun.len(), span + " resource option")),
        None => Some((range, span)),
    }
}
