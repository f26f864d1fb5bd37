//! Which blocks a heading or a sentence names.

use std::collections::{BTreeMap, BTreeSet};

use crate::tree::{ROOT, Tree, split_path};

/// The most words that one block's name is spelled out in.
const MAX_WORDS: usize = 8;
/// Words that any label may have, and that therefore name no block unless they are in backticks or alone.
const FILLERS: [&str; 44] = [
    "a",
    "above",
    "addition",
    "additional",
    "all",
    "also",
    "an",
    "and",
    "are",
    "argument",
    "attribute",
    "below",
    "block",
    "computed",
    "configuration",
    "contain",
    "data",
    "each",
    "export",
    "exported",
    "following",
    "for",
    "in",
    "is",
    "listed",
    "nested",
    "object",
    "of",
    "only",
    "option",
    "optional",
    "parameter",
    "read",
    "reference",
    "required",
    "resource",
    "schema",
    "source",
    "support",
    "supported",
    "the",
    "thi",
    "to",
    "",
];

/// The nodes of a tree by their block's name, in a form that ignores case, separators and plurals.
pub struct Blocks<'t> {
    tree: &'t Tree<'t>,
    by_key: BTreeMap<String, Vec<usize>>,
}

#[derive(Default)]
pub struct Label {
    /// The node that the label gives the whole path of.
    pub exact: Option<usize>,
    /// The nodes of each block name in it.
    pub named: Vec<Vec<usize>>,
    /// The names come from code spans, so they are surely meant as names.
    pub is_quoted: bool,
    /// A code span that looks like a name, but that no property has.
    pub unknown: Option<String>,
    /// It only says such things as "The following arguments are supported".
    pub is_generic: bool,
    /// Every block that it mentions in any way.
    pub mentioned: BTreeSet<usize>,
}

pub fn key(name: &str) -> String {
    let letters: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    let letters = letters.to_ascii_lowercase();
    letters.strip_suffix("ies").map_or_else(|| letters.trim_end_matches('s').to_owned(), |stem| format!("{stem}y"))
}

pub fn code_spans(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

impl<'t> Blocks<'t> {
    pub fn new(tree: &'t Tree<'t>) -> Self {
        let mut by_key: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (node, found) in tree.nodes.iter().enumerate() {
            for owner in &found.owners {
                let nodes = by_key.entry(key(tree.slot(*owner).name)).or_default();
                nodes.extend((nodes.last() != Some(&node)).then_some(node));
            }
        }
        Self { tree, by_key }
    }

    pub fn read(&self, text: &str) -> Label {
        let spans: Vec<&str> = code_spans(text).collect();
        let is_full_path = text.starts_with("Nested Schema for");
        let mut label = Label::default();
        for span in &spans {
            // Some providers join a path's names with dashes or slashes.
            let dotted = span.replace(['-', '/'], ".");
            let Some(path) = split_path(&dotted) else { continue };
            let whole = self.tree.walk(ROOT, &path).and_then(|place| self.tree.slot(place).child);
            if spans.len() == 1 && (is_full_path || path.len() > 1) {
                label.exact = whole;
            }
            label.mentioned.extend(path.iter().filter_map(|name| self.by_key.get(&key(name))).flatten());
            let last = path[path.len() - 1];
            match self.nodes_named(last).or_else(|| self.by_key.get(&key(span)).cloned()) {
                Some(nodes) => label.named.push(nodes),
                None if self.tree.named(last).is_empty() && !text.contains(&format!("is `{span}`")) => {
                    label.unknown = Some(key(span));
                }
                None => {}
            }
        }
        label.is_quoted = !label.named.is_empty();
        let prose: Vec<&str> = text.split('`').step_by(2).collect();
        let words: Vec<&str> = prose.iter().flat_map(|part| part.split(|c: char| !c.is_ascii_alphanumeric())).collect();
        let words: Vec<&str> = words.into_iter().filter(|word| !word.is_empty()).collect();
        label.is_generic = spans.is_empty() && words.iter().all(|word| is_filler(word));
        let spelled_out = self.spelled_out(&words);
        label.mentioned.extend(spelled_out.iter().flatten());
        if !label.is_quoted && label.unknown.is_none() {
            label.named = spelled_out;
        }
        label
    }

    /// `rule` and `rules` may both exist, so the exact name comes first.
    fn nodes_named(&self, name: &str) -> Option<Vec<usize>> {
        let places = self.tree.named(name);
        let exact: BTreeSet<usize> = places.iter().filter_map(|place| self.tree.slot(*place).child).collect();
        if places.is_empty() {
            self.by_key.get(&key(name)).cloned()
        } else {
            Some(Vec::from_iter(exact)).filter(|nodes| !nodes.is_empty())
        }
    }

    /// Names written as words, such as "Health Check", taking the longest at each place.
    fn spelled_out(&self, words: &[&str]) -> Vec<Vec<usize>> {
        let mut found = Vec::new();
        let mut rest = words;
        while !rest.is_empty() {
            let longest = (1..=rest.len().min(MAX_WORDS)).rev().find_map(|count| {
                let is_before_block =
                    rest.get(1).is_some_and(|next| key(next) == "block") && key(rest[0]) != "configuration";
                let is_filler = count == 1 && words.len() > 2 && is_filler(rest[0]) && !is_before_block;
                Some((count, self.by_key.get(&key(&rest[..count].concat())).filter(|_| !is_filler)?))
            });
            found.extend(longest.map(|(_, nodes)| nodes.clone()));
            rest = &rest[longest.map_or(1, |(count, _)| count)..];
        }
        found
    }
}

/// The words that carry a text's meaning, each after a space, so that one text can be sought in another.
pub fn gist(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !is_filler(word));
    words.map(|word| format!(" {}", key(word))).collect::<String>() + " "
}

fn is_filler(word: &str) -> bool {
    FILLERS.contains(&key(word).as_str()) || word.eq_ignore_ascii_case("is")
}
