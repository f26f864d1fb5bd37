//! Takes the description of each property from a page's argument and attribute sections.

mod entry;
mod label;
mod matching;
mod outline;

use std::collections::{BTreeMap, BTreeSet};

pub use self::entry::Entry;
use self::entry::without_pointer;
use self::label::{code_spans, key};
use self::matching::{match_groups, resolve};
use self::outline::{Group, Part, subject_phrase};
pub use self::outline::{describes_properties, is_argument_list};
use crate::pages::{Block, Page};
use crate::prose::is_note;
use crate::tree::{Place, ROOT, Tree, split_path};

/// A note with one of these is about every property that it names.
const CHOICE_WORDS: [&str; 6] = ["one of", "one type", "either", "exclusive", "only one", "together"];

/// Upstream's Markdown, not yet rewritten.
#[derive(Default)]
pub struct Reference<'p> {
    pub properties: BTreeMap<Place, Described>,
    /// Notes about the member as a whole.
    pub notes: Vec<&'p str>,
    /// Subsections that turned out to describe no property.
    pub asides: Vec<(&'p Block, Vec<&'p str>)>,
    /// The line and name of each entry that describes nothing in the export.
    pub unmatched: BTreeSet<(usize, String)>,
    /// Properties that the page describes in several ways, with no telling which is theirs.
    pub ambiguous: BTreeSet<Place>,
}

#[derive(Default)]
pub struct Described {
    /// Empty if the page has only notes about the property.
    pub text: String,
    /// The entry stands where the page's structure does not quite put it, so the export's own text is surer.
    pub is_inferred: bool,
    /// The page was made from an export, perhaps an older one.
    pub is_generated: bool,
    pub notes: Vec<String>,
}

pub fn read<'p>(page: &'p Page, sections: &[Vec<&'p Block>], tree: &Tree) -> Reference<'p> {
    let groups = outline::groups(page, sections, tree);
    let matches = match_groups(&groups, tree);
    let mut reader = Reader { tree, reference: Reference::default(), matched_lines: BTreeSet::new() };
    for (group, nodes) in groups.iter().zip(&matches.nodes) {
        let is_aside = group.entries().next().is_none() && group.parent.is_some() && nodes[..] == [ROOT];
        match group.heading.filter(|_| is_aside && !group.is_generated) {
            Some(heading) => reader.reference.asides.push((heading, texts(group).collect())),
            None if nodes.is_empty() => reader.salvage(group),
            None => nodes.iter().for_each(|node| reader.place_group(group, *node, nodes.len() > 1)),
        }
    }
    for (node, claimants) in &matches.disputed {
        reader.place_agreed(*node, claimants.iter().flat_map(|group| groups[*group].entries()));
    }
    for group in groups.iter().filter(|group| !group.label.to_ascii_lowercase().contains("timeouts")) {
        let unmatched = group.entries().filter(|entry| !reader.matched_lines.contains(&entry.line));
        let named = unmatched.map(|entry| (entry.line, entry.paths[0].join(".")));
        // Pulumi has its own ID and timeouts.
        reader.reference.unmatched.extend(named.filter(|(_, name)| name != "id" && name != "timeouts"));
    }
    reader.reference
}

fn texts<'p>(group: &Group<'p>) -> impl Iterator<Item = &'p str> {
    group.parts.iter().filter_map(|part| if let Part::Text(text) = part { Some(*text) } else { None })
}

struct Reader<'t, 'p> {
    tree: &'t Tree<'t>,
    reference: Reference<'p>,
    matched_lines: BTreeSet<usize>,
}

impl<'p> Reader<'_, 'p> {
    /// The one property with nothing inside it that a label names: the entries are then its keys or values.
    fn plain_subject(&self, group: &Group) -> Option<Place> {
        match code_spans(group.label).flat_map(|name| self.tree.named(name)).collect::<Vec<_>>()[..] {
            [place] if self.tree.slot(*place).child.is_none() && code_spans(group.label).count() == 1 => Some(*place),
            _ => None,
        }
    }

    /// Keeps what can be kept of a group that describes no block.
    fn salvage(&mut self, group: &Group<'p>) {
        if let Some(place) = self.plain_subject(group) {
            for part in &group.parts {
                match part {
                    Part::Entry(entry) => {
                        self.matched_lines.insert(entry.line);
                        self.add_note(&[place], entry.written());
                    }
                    Part::Text(text) => self.add_note(&[place], text),
                    Part::Rule => {}
                }
            }
            return;
        }
        texts(group).filter(|text| is_note(text)).for_each(|text| self.add_note(&[], text));
    }

    fn place_group(&mut self, group: &Group<'p>, node: usize, is_shared: bool) {
        let owner: Vec<Place> = self.tree.nodes[node].owners.first().copied().into_iter().collect();
        // What the last entry described, and where the last text went.
        let (mut previous, mut destination): (Vec<Place>, Option<Vec<Place>>) = (Vec::new(), None);
        // A block whose properties may follow it in the same list, with no indentation.
        let mut open_block = None;
        let mut awaits_values = false;
        for (index, part) in group.parts.iter().enumerate() {
            match part {
                Part::Rule => (previous, destination) = (Vec::new(), None),
                Part::Entry(entry) => {
                    let places = self.place_entry(entry, node, open_block.filter(|_| !group.is_generated), is_shared);
                    if places.is_empty() && awaits_values && !entry.is_tagged {
                        self.matched_lines.insert(entry.line);
                        self.add_note(&previous, entry.written());
                        continue;
                    }
                    for place in &places {
                        self.reference.properties.entry(*place).or_default().is_generated |= group.is_generated;
                    }
                    if let Some(place) = places.first().filter(|place| place.node == node) {
                        open_block = self.tree.slot(*place).child;
                    }
                    awaits_values = !places.is_empty() && entry.written().ends_with(':');
                    (previous, destination) = (places, None);
                }
                Part::Text(text) => {
                    let next = group.parts[index..].iter().find(|part| !matches!(part, Part::Text(_)));
                    let is_continuation = group.is_generated || (awaits_values && !is_note(text));
                    let follows_entry = is_continuation || matches!(next, Some(Part::Entry(_)));
                    let places = match self.subjects(text, node, &previous) {
                        _ if is_continuation && !previous.is_empty() => previous.clone(),
                        subjects if !subjects.is_empty() => subjects,
                        _ if destination.is_some() && !is_note(text) => destination.unwrap_or_default(),
                        _ if follows_entry && !previous.is_empty() => previous.clone(),
                        // It continues an entry that describes nothing here.
                        _ if follows_entry && index > 0 && !is_note(text) => continue,
                        _ => owner.clone(),
                    };
                    self.add_note(&places, text);
                    destination = Some(places);
                }
            }
        }
    }

    /// The properties that a text between entries is plainly about.
    fn subjects(&self, text: &str, node: usize, previous: &[Place]) -> Vec<Place> {
        let subject = subject_phrase(text).and_then(|phrase| code_spans(phrase).next());
        if let Some(place) =
            subject.and_then(|name| self.tree.outwards(node).find_map(|node| self.tree.find(node, name)))
        {
            return vec![place];
        }
        let opening = text.split("\n\n").next().filter(|text| !text.starts_with(['*', '-', '`']) || is_note(text));
        let paths = code_spans(opening.unwrap_or_default()).filter_map(split_path);
        let named: BTreeSet<Place> = paths.filter_map(|path| self.tree.walk(node, &path)).collect();
        let words = text.to_ascii_lowercase();
        let is_choice = named.len() > 1 && CHOICE_WORDS.iter().any(|word| words.contains(word));
        let lists_values = named.len() == 1 && text.ends_with(':') && words.contains("values");
        if is_choice || lists_values {
            return named.into_iter().collect();
        }
        previous.iter().copied().filter(|place| named.contains(place)).collect()
    }

    /// With no places, the note is about the member.
    fn add_note(&mut self, places: &[Place], text: &'p str) {
        let text = without_pointer(text);
        if places.is_empty() && !self.reference.notes.contains(&text) {
            self.reference.notes.push(text);
        }
        for place in places {
            let notes = &mut self.reference.properties.entry(*place).or_default().notes;
            if !notes.iter().any(|note| note == text) {
                notes.push(text.to_owned());
            }
        }
    }

    fn is_described(&self, place: Place) -> bool {
        self.reference.properties.get(&place).is_some_and(|described| !described.text.is_empty())
    }

    fn place_entry(&mut self, entry: &Entry, node: usize, open_block: Option<usize>, is_shared: bool) -> Vec<Place> {
        let mut places = Vec::new();
        for path in &entry.paths {
            let own = resolve(self.tree, node, path);
            let is_free = own.is_none_or(|own| self.is_described(own)) && (node != ROOT || path[..] != ["id"]);
            let inner = open_block.filter(|_| is_free).and_then(|block| self.tree.walk(block, path));
            // A repeated entry is the open block's only once that block has had one of its own.
            let inner = inner.filter(|inner| own.is_none() || self.has_begun(inner.node));
            let Some(place) =
                inner.or(own).or_else(|| self.misspelled(node, path)).or_else(|| self.misplaced(node, path))
            else {
                continue;
            };
            self.describe(entry, place, is_shared || Some(place) != own);
            places.push(place);
        }
        places
    }

    fn has_begun(&self, node: usize) -> bool {
        (0..self.tree.nodes[node].slots.len()).any(|slot| self.is_described(Place { node, slot }))
    }

    /// An entry whose name differs from a property's only in plurals, as `resources_id` from `resource_id`.
    fn misspelled(&self, node: usize, path: &[String]) -> Option<Place> {
        let [name] = path else { return None };
        let is_alike = |other: &str| name.split('_').map(key).eq(other.split('_').map(key));
        let slot = self.tree.nodes[node].slots.iter().position(|slot| is_alike(slot.name))?;
        Some(Place { node, slot })
    }

    /// An entry listed at the wrong depth, whose name is distinctive and belongs to one property alone.
    fn misplaced(&self, node: usize, path: &[String]) -> Option<Place> {
        let starts = self.tree.named(path.first()?).iter();
        let found: Vec<Place> = starts.filter_map(|start| self.tree.walk(start.node, path)).collect();
        let is_around = |inner: usize, outer: usize| self.tree.outwards(inner).any(|node| node == outer);
        let is_distinctive = |place| path.len() > 1 || path[0].contains('_') || self.tree.slot(place).child.is_some();
        match found[..] {
            [only] if is_distinctive(only) && (is_around(only.node, node) || is_around(node, only.node)) => Some(only),
            _ => None,
        }
    }

    fn describe(&mut self, entry: &Entry, place: Place, is_inferred: bool) {
        self.matched_lines.insert(entry.line);
        let mut left_out = Vec::new();
        for child in &entry.children {
            let inside = self.tree.slot(place).child;
            // Indented by mistake, if the property has nothing inside it and the child is tagged.
            let node = inside.or(child.is_tagged.then_some(place.node));
            let found = child.paths.iter().filter_map(|path| resolve(self.tree, node?, path));
            let found: Vec<Place> = found.filter(|found| *found != place || inside.is_some()).collect();
            found.iter().for_each(|found| self.describe(child, *found, is_inferred || inside.is_none()));
            if !found.is_empty() || (inside.is_some() && child.is_tagged) {
                left_out.push(child);
            }
        }
        let text = entry.description(&left_out);
        let described = self.reference.properties.entry(place).or_default();
        if described.text.is_empty() || (described.is_inferred && !is_inferred && !text.is_empty()) {
            (described.text, described.is_inferred) = (text, is_inferred);
        } else if text != described.text {
            described.notes.extend(text.split("\n\n").filter(|paragraph| is_note(paragraph)).map(str::to_owned));
        }
    }

    /// For a block that several groups could describe, only what they do not differ on is safe.
    fn place_agreed<'e>(&mut self, node: usize, entries: impl Iterator<Item = &'e Entry<'e>>) {
        let mut claims: BTreeMap<Place, Vec<&Entry>> = BTreeMap::new();
        for entry in entries {
            for place in entry.paths.iter().filter_map(|path| resolve(self.tree, node, path)) {
                claims.entry(place).or_default().push(entry);
                self.matched_lines.insert(entry.line);
            }
        }
        for (place, entries) in claims {
            if entries.windows(2).all(|pair| pair[0].description(&[]) == pair[1].description(&[])) {
                self.describe(entries[0], place, true);
            } else {
                self.reference.ambiguous.insert(place);
            }
        }
    }
}
