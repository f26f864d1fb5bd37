//! What `tfgen` says about the docs: how much is described and converted, and each miss with its cause.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use base::count;
use codegen::examples::Conversion;
use codegen::{Cause, Target};
use model::{Package, Presence};
use serde::Serialize;

use crate::member::{Member, MemberKind};
use crate::pages::Page;
use crate::reference::Reference;
use crate::tree::{Place, ROOT, Tree};

/// How much of upstream's documentation was put to use.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pages: usize,
    /// Pages of nothing that the package has.
    unused_pages: Vec<String>,
    descriptions: Coverage,
    examples: Examples,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Coverage {
    /// Of resources, at every depth.
    inputs: usize,
    described: usize,
    misses: Vec<Undescribed>,
    unmatched_entries: Vec<UnmatchedEntry>,
}

#[derive(Serialize)]
struct Undescribed {
    member: String,
    /// A dotted Terraform path; `None` if the member has no page at all.
    property: Option<String>,
    file: Option<String>,
    cause: &'static str,
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct UnmatchedEntry {
    file: String,
    line: usize,
    name: String,
}

#[derive(Default, Serialize)]
pub struct Examples {
    all: usize,
    valid: usize,
    converted: BTreeMap<Target, usize>,
    invalid: Vec<Unconverted>,
    misses: Vec<Unconverted>,
    /// The resources that were given an example made from the schema.
    minimal: Vec<String>,
}

#[derive(Serialize)]
struct Unconverted {
    file: String,
    line: usize,
    languages: Vec<Target>,
    cause: &'static str,
    detail: String,
}

impl Coverage {
    pub fn of(
        member: &Member,
        page: Option<&Page>,
        tree: &Tree,
        reference: &Reference,
        undescribed: &BTreeSet<Place>,
    ) -> Self {
        let mut coverage = Self::default();
        let miss = |property, cause| Undescribed {
            member: member.token.to_string(),
            property,
            file: page.map(|page| page.file.clone()),
            cause,
        };
        let mut input_nodes = BTreeSet::from([ROOT]);
        for place in tree.places().filter(|_| member.kind == MemberKind::Resource) {
            let slot = tree.slot(place);
            if !input_nodes.contains(&place.node) || slot.property.input == Presence::Absent {
                continue;
            }
            input_nodes.extend(slot.child);
            coverage.inputs += 1;
            let cause = match () {
                () if !undescribed.contains(&place) => {
                    coverage.described += 1;
                    continue;
                }
                () if page.is_none() => continue,
                () if reference.ambiguous.contains(&place) => "several entries could be meant",
                () if reference.properties.contains_key(&place) => "its entry has no text",
                () => "no entry",
            };
            coverage.misses.push(miss(Some(tree.path(place)), cause));
        }
        match page {
            None => coverage.misses.push(miss(None, "no page")),
            Some(page) => {
                let entries = reference.unmatched.iter().cloned();
                let entries = entries.map(|(line, name)| UnmatchedEntry { file: page.file.clone(), line, name });
                coverage.unmatched_entries.extend(entries);
            }
        }
        coverage
    }
}

impl Examples {
    pub fn count(&mut self, package: &Package, file: &str, line: usize, conversion: &Conversion) {
        let unconverted = |cause: &Cause, languages| Unconverted {
            file: file.to_owned(),
            line,
            languages,
            cause: cause.kind,
            detail: cause.detail.clone(),
        };
        self.all += 1;
        let results = match conversion {
            Conversion::Invalid(cause) => return self.invalid.push(unconverted(cause, Target::of(package).collect())),
            Conversion::Valid { programs, .. } => programs,
        };
        self.valid += 1;
        let mut causes: Vec<(&Cause, Vec<Target>)> = Vec::new();
        for (target, result) in results {
            match (result, causes.iter_mut().find(|(known, _)| result.as_ref().err() == Some(known))) {
                (Ok(_), _) => *self.converted.entry(*target).or_default() += 1,
                (Err(_), Some((_, targets))) => targets.push(*target),
                (Err(cause), None) => causes.push((cause, vec![*target])),
            }
        }
        self.misses.extend(causes.into_iter().map(|(cause, targets)| unconverted(cause, targets)));
    }
}

impl Summary {
    pub(crate) fn new(
        package: &Package,
        pages: usize,
        unused_pages: Vec<String>,
        by_member: Vec<Coverage>,
        by_page: Vec<Examples>,
    ) -> Self {
        let mut descriptions = Coverage::default();
        for member in by_member {
            descriptions.inputs += member.inputs;
            descriptions.described += member.described;
            // With no docs at all, listing every member would say nothing.
            descriptions.misses.extend(member.misses.into_iter().filter(|_| pages > 0));
            descriptions.unmatched_entries.extend(member.unmatched_entries);
        }
        descriptions.unmatched_entries.sort();
        descriptions.unmatched_entries.dedup();
        let mut examples =
            Examples { converted: Target::of(package).map(|target| (target, 0)).collect(), ..Examples::default() };
        for page in by_page {
            examples.all += page.all;
            examples.valid += page.valid;
            page.converted
                .into_iter()
                .for_each(|(target, count)| *examples.converted.entry(target).or_default() += count);
            examples.invalid.extend(page.invalid);
            examples.misses.extend(page.misses);
        }
        Self { pages, unused_pages, descriptions, examples }
    }

    pub(crate) fn note_minimal_examples(&mut self, resources: Vec<String>) {
        self.examples.minimal = resources;
    }

    /// For people; `--json` shows the fields.
    pub fn text(&self) -> String {
        let Self { pages, descriptions: Coverage { inputs, described, misses, .. }, examples, .. } = self;
        let share = percent(*described, *inputs);
        if *pages == 0 {
            return format!("Docs: none read, so {share} of inputs are described. Pass --docs DIR or set [docs].");
        }
        let pageless = misses.iter().filter(|miss| miss.property.is_none()).count();
        let mut text = format!("Docs: {}; {described} of {inputs} inputs described ({share})", count(*pages, "page"));
        if pageless > 0 {
            let _ = write!(text, "; no page for {}", count(pageless, "member"));
        }
        text.push('.');
        if examples.all > 0 {
            let _ = write!(text, "\nExamples: {}, of which {} are valid.", examples.all, examples.valid);
            for (target, converted) in &examples.converted {
                let (of_valid, of_all) = (percent(*converted, examples.valid), percent(*converted, examples.all));
                let _ = write!(
                    text,
                    "\n  {:<10} {converted} converted: {of_valid} of valid, {of_all} of all",
                    target.name()
                );
            }
        }
        let mut causes: BTreeMap<&str, usize> = BTreeMap::new();
        examples.invalid.iter().chain(&examples.misses).for_each(|miss| *causes.entry(miss.cause).or_default() += 1);
        if !causes.is_empty() {
            let causes: Vec<String> = causes.iter().map(|(cause, count)| format!("{cause} ({count})")).collect();
            let _ = write!(text, "\n  Left out: {}. --json lists each miss.", causes.join(", "));
        }
        if !examples.minimal.is_empty() {
            let resources = count(examples.minimal.len(), "resource");
            let _ = write!(text, "\nMinimal examples were made from the schema for {resources}.");
        }
        text
    }
}

fn percent(part: usize, whole: usize) -> String {
    if whole == 0 { "100%".to_owned() } else { format!("{:.1}%", part as f64 * 100.0 / whole as f64) }
}
