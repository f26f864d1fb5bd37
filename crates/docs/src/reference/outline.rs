//! Cuts a section about properties into groups, each of which describes the properties of one block.

use super::entry::Entry;
use crate::pages::{Block, BlockKind, Item, Page};
use crate::prose::is_note;
use crate::tree::Tree;

/// Words of a sentence that introduces a list of properties.
const LEAD_IN_WORDS: [&str; 8] =
    ["support", "following", "contain", "export", "consist", "accept", "nested schem", "in addition to"];
const SUBJECT_WORDS: [&str; 7] = ["argument", "attribute", "block", "object", "parameter", "field", "keys"];

#[derive(Default)]
pub struct Group<'p> {
    /// The heading or sentence that introduces it.
    pub label: &'p str,
    /// Set if the label is a heading.
    pub heading: Option<&'p Block>,
    /// The group of the heading under which this one stands.
    pub parent: Option<usize>,
    pub section: usize,
    /// Written by tfplugindocs, which puts all of a description right after its entry.
    pub is_generated: bool,
    pub parts: Vec<Part<'p>>,
}

pub enum Part<'p> {
    Entry(Entry<'p>),
    Text(&'p str),
    Rule,
}

impl<'p> Group<'p> {
    pub fn entries(&self) -> impl Iterator<Item = &Entry<'p>> {
        self.parts.iter().filter_map(|part| if let Part::Entry(entry) = part { Some(entry) } else { None })
    }
}

/// Whether any of the blocks is a list or table that is mostly about the member's properties.
pub fn describes_properties(page: &Page, blocks: &[Block], tree: &Tree) -> bool {
    blocks.iter().any(|block| {
        let entries = entries(page, block).0;
        entries.iter().filter(|entry| is_known(entry, tree)).count() * 2 > entries.len()
    })
}

/// Whether a block is a list of tagged entries, which is about properties wherever it stands.
pub fn is_argument_list(page: &Page, block: &Block, tree: &Tree) -> bool {
    let entries = entries(page, block).0;
    entries.iter().filter(|entry| entry.is_tagged && is_known(entry, tree)).count() * 2 > entries.len()
}

fn is_known(entry: &Entry, tree: &Tree) -> bool {
    entry.paths.iter().filter_map(|path| path.last()).any(|name| name == "id" || !tree.named(name).is_empty())
}

pub fn groups<'p>(page: &'p Page, sections: &[Vec<&'p Block>], tree: &Tree) -> Vec<Group<'p>> {
    let mut outline = Outline { groups: Vec::new(), open: Vec::new() };
    for (section, blocks) in sections.iter().enumerate() {
        outline.open.clear();
        if blocks.first().is_some_and(|block| block.heading().is_none()) {
            outline.groups.push(Group { section, ..Group::default() });
        }
        for block in blocks {
            let text = page.text(block);
            match &block.kind {
                BlockKind::Heading { .. } => outline.start_heading(block, section),
                BlockKind::Rule => outline.push(Part::Rule),
                BlockKind::List(_) | BlockKind::Table(_) => outline.add_list(page, block, tree),
                _ if text.starts_with("<!--") || without_anchor(text).is_empty() => {}
                BlockKind::Paragraph => split_notes(without_anchor(text)).for_each(|text| outline.add_paragraph(text)),
                _ => outline.push(Part::Text(text)),
            }
        }
    }
    outline.groups
}

struct Outline<'p> {
    groups: Vec<Group<'p>>,
    /// The level and group of each heading that we are under.
    open: Vec<(usize, usize)>,
}

impl<'p> Outline<'p> {
    fn push(&mut self, part: Part<'p>) {
        if let Some(group) = self.groups.last_mut() {
            group.parts.push(part);
        }
    }

    fn is_generated(&self) -> bool {
        self.groups.last().is_some_and(|group| group.is_generated)
    }

    fn start_heading(&mut self, block: &'p Block, section: usize) {
        let Some((level, label)) = block.heading() else { return };
        self.open.retain(|(outer, _)| *outer < level);
        let parent = self.open.last().map(|(_, group)| *group);
        let is_generated = (label == "Schema" && level <= 2)
            || label.starts_with("Nested Schema for")
            || parent.is_some_and(|parent| self.groups[parent].is_generated);
        self.open.push((level, self.groups.len()));
        self.groups.push(Group { label, heading: Some(block), parent, section, is_generated, parts: Vec::new() });
    }

    fn start_lead_in(&mut self, label: &'p str) {
        let Some(&Group { section, is_generated, .. }) = self.groups.last() else { return };
        let parent = self.open.last().map(|(_, group)| *group);
        self.groups.push(Group { label, parent, section, is_generated, ..Group::default() });
    }

    fn add_paragraph(&mut self, text: &'p str) {
        if ["Required:", "Optional:", "Read-Only:"].contains(&text) {
            return self.push(Part::Rule);
        }
        let opening =
            text.split_once('\n').filter(|(first, _)| first.trim_end().ends_with(':') && is_lead_in(first.trim_end()));
        if let Some((lead_in, rest)) = opening.filter(|_| !self.is_generated()) {
            self.start_lead_in(lead_in);
            return self.push(Part::Text(rest));
        }
        let (before, sentence) = last_sentence(text);
        let is_own_line = before.is_empty() || before.ends_with('\n');
        if self.is_generated() || !is_lead_in(sentence) || (is_note(text) && !is_own_line) {
            return self.push(Part::Text(text));
        }
        // A note that runs on into the sentence belongs with the entries before it.
        let (previous, own) = if is_note(text) { (before, "") } else { ("", before) };
        if !previous.is_empty() {
            self.push(Part::Text(previous.trim_end()));
        }
        let names_block = sentence.contains('`') || !own.contains('`');
        self.start_lead_in(if names_block { sentence } else { text });
        if !own.is_empty() {
            self.push(Part::Text(own.trim_end()));
        }
    }

    fn add_list(&mut self, page: &'p Page, block: &'p Block, tree: &Tree) {
        let (entries, lead_ins) = entries(page, block);
        let is_generated = self.is_generated();
        let counts =
            |entry: &Entry| !entry.paths.is_empty() && (entry.is_tagged || (!is_generated && is_known(entry, tree)));
        let is_introduced = self.groups.last().is_some_and(|group| group.heading.is_none() && group.parts.is_empty());
        // Entries that are in no export: of a block that is gone, or the keys of a map.
        let is_stale = is_introduced && entries.iter().all(|entry| !entry.paths.is_empty()) && !entries.is_empty();
        if !entries.iter().any(counts) && !is_stale {
            return self.push(Part::Text(page.text(block)));
        }
        self.adopt_label();
        for (entry, lead_in) in entries.into_iter().zip(lead_ins) {
            // A lead-in that was given a bullet.
            let opening = entry.written().lines().next().unwrap_or_default().trim_end();
            if !is_generated && entry.paths.is_empty() && opening.contains('`') && is_lead_in(opening) {
                self.start_lead_in(opening);
                let children = entry.children.into_iter().filter(|child| !child.paths.is_empty());
                children.for_each(|child| self.push(Part::Entry(child)));
                continue;
            }
            let is_entry = !entry.paths.is_empty() && (entry.is_tagged || !is_generated || is_known(&entry, tree));
            self.push(if is_entry { Part::Entry(entry) } else { Part::Text(entry.written()) });
            lead_in.filter(|_| !is_generated).into_iter().for_each(|lead_in| self.start_lead_in(lead_in));
        }
    }

    /// A paragraph right above a list of properties introduces it if it ends in a colon or is a mere title.
    fn adopt_label(&mut self) {
        let Some(group) = self.groups.last_mut().filter(|group| !group.is_generated) else { return };
        let Some(&Part::Text(text)) = group.parts.last() else { return };
        let is_title = text.split(' ').count() <= 4 && !text.ends_with('.') && !text.contains('\n');
        if !is_note(text) && !text.starts_with("```") && (text.ends_with(':') || is_title) {
            group.parts.pop();
            self.start_lead_in(text);
        } else if let Some(subject) = subject_phrase(text).filter(|phrase| phrase.ends_with("block")) {
            group.parts.pop();
            self.start_lead_in(subject);
            self.push(Part::Text(text));
        }
    }
}

/// The start of a sentence about one property, such as "The `policy` block".
pub fn subject_phrase(text: &str) -> Option<&str> {
    let quoted = ["The `", "A `", "An `", "Each `"].iter().find_map(|article| text.strip_prefix(article))?;
    let (_, rest) = quoted.split_once("` ")?;
    let noun = SUBJECT_WORDS.iter().find(|noun| rest.starts_with(**noun))?;
    Some(&text[..text.len() - rest.len() + noun.len()])
}

/// A block's entries and, for each, the lead-in that follows it with no blank line between.
fn entries<'p>(page: &'p Page, block: &'p Block) -> (Vec<Entry<'p>>, Vec<Option<&'p str>>) {
    match &block.kind {
        BlockKind::List(items) => items.iter().map(|item| item_entry(page, item)).unzip(),
        BlockKind::Table(rows) => {
            let cell = |row: &[std::ops::Range<usize>], column: usize| Some(&page.source[row.get(column)?.clone()]);
            let header = rows.first().map_or(&[][..], Vec::as_slice);
            let column = header.iter().position(|title| page.source[title.clone()].to_lowercase().contains("descr"));
            let entry = |row: &Vec<_>| Some(Entry::of_row(cell(row, 0)?, cell(row, column?)?, page.line(row[0].start)));
            rows.iter().skip(1).filter_map(entry).map(|entry| (entry, None)).unzip()
        }
        _ => Default::default(),
    }
}

fn item_entry<'p>(page: &'p Page, item: &Item) -> (Entry<'p>, Option<&'p str>) {
    let written = page.source[item.range.clone()].trim_end();
    let lead_in = written.rsplit_once('\n').map(|(_, line)| line).filter(|line| {
        line.starts_with(char::is_alphabetic) && line.contains('`') && line.ends_with(':') && is_lead_in(line)
    });
    let end = lead_in.map_or(item.range.end, |line| item.range.start + written.len() - line.len());
    (Entry::of_item(page, item, end), lead_in)
}

fn without_anchor(text: &str) -> &str {
    let anchored = text.strip_prefix("<a ").filter(|tag| tag.starts_with("id=") || tag.starts_with("name="));
    anchored.and_then(|tag| tag.split_once("</a>")).map_or(text, |(_, rest)| rest).trim_start_matches('\n')
}

/// Notes often follow each other with no blank line between.
fn split_notes(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = text
            .match_indices('\n')
            .map(|(at, _)| at + 1)
            .find(|at| is_note(&text[*at..]) && text[*at..].starts_with(['~', '-', '!']));
        let (first, rest) = text.split_at(end.unwrap_or(text.len()));
        text = rest;
        (!first.is_empty()).then(|| first.trim_end())
    })
}

fn last_sentence(text: &str) -> (&str, &str) {
    let ends = text.trim_end_matches('.');
    text.split_at(ends.rfind(". ").max(ends.rfind(".\n")).map_or(0, |at| at + 2))
}

fn is_lead_in(sentence: &str) -> bool {
    let words = sentence.to_ascii_lowercase();
    let has = |list: &[&str]| list.iter().any(|word| words.contains(word));
    let is_announcing =
        words.ends_with(':') || has(&["following", "no additional", "no further"]) || words.ends_with("supports");
    !is_note(sentence)
        && is_announcing
        && has(&LEAD_IN_WORDS)
        && (has(&SUBJECT_WORDS) || (words.contains('`') && has(&["supports", "exports"])))
        && !has(&["values", "example"])
        || words.ends_with("supports repeated values:")
}
