//! Authors show two ways to do one thing by declaring it twice under one name. Terraform would refuse that, so each
//! way becomes an example of its own.

use std::collections::HashMap;

use hcl_edit::Span;
use hcl_edit::structure::Structure;

use super::{attribute, sources};

/// More than this under one name are a mistake, and each one costs a whole conversion.
const MAX_ALTERNATIVES: usize = 8;

/// The examples that a text holds. Each has what is declared once, and its own turn of what is declared again.
pub fn alternatives(hcl: &str) -> Vec<String> {
    let Ok((text, body)) = sources::parse(hcl) else { return vec![hcl.to_owned()] };
    let mut counts: HashMap<Vec<&str>, usize> = HashMap::new();
    // Each stretch of the text is one structure with the comments above it.
    let mut stretches = Vec::new();
    let mut start = 0;
    for structure in &body {
        let end = structure.span().map_or(start, |span| span.end);
        let name = declared_name(structure);
        let turn = name.clone().map_or(0, |name| *counts.entry(name).and_modify(|count| *count += 1).or_insert(1) - 1);
        stretches.push((name, turn, &text[start..end]));
        start = end;
    }
    let most = counts.values().copied().max().unwrap_or(1);
    if !(2..=MAX_ALTERNATIVES).contains(&most) {
        return vec![hcl.to_owned()];
    }
    let alternative = |number: usize| {
        let last_turn = |name: &Option<Vec<&str>>| name.as_ref().map_or(0, |name| counts[name] - 1);
        let kept = stretches.iter().filter(|(name, turn, _)| *turn == number.min(last_turn(name)));
        kept.map(|(.., stretch)| *stretch).collect::<String>().trim_start().to_owned() + "\n"
    };
    (0..most).map(alternative).collect()
}

/// What two blocks must not share.
fn declared_name(structure: &Structure) -> Option<Vec<&str>> {
    let block = structure.as_block()?;
    let mut name = vec![block.ident.as_str()];
    name.extend(block.labels.iter().map(|label| label.as_str()));
    match block.ident.as_str() {
        "locals" => name.extend(block.body.attributes().map(|local| local.key.as_str())),
        "provider" => name.extend(attribute(block, "alias").and_then(|alias| alias.as_str())),
        _ if block.labels.is_empty() => return None,
        _ => {}
    }
    Some(name)
}
