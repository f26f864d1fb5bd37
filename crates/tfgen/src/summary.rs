//! What `tfgen` tells its user.

use std::fmt::Write;

use base::count;
use model::{Package, Presence, Property};
use serde::Serialize;

use crate::findings::{Findings, Remark};

const SHOWN: usize = 10;

/// Its keys are those of `tfgen --json`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    name: String,
    resources: usize,
    functions: usize,
    types: usize,
    /// Of resources, at every depth.
    inputs: usize,
    inputs_without_description: usize,
    #[serde(flatten)]
    findings: Findings,
}

impl Summary {
    /// Counts what the package has.
    pub fn new(package: &Package, findings: Findings) -> Self {
        let (mut inputs, mut inputs_without_description) = (0, 0);
        for resource in package.resources.values() {
            let mut seen = foldhash::HashSet::default();
            let mut waiting: Vec<&Property> =
                resource.properties.iter().filter(|property| property.input != Presence::Absent).collect();
            while let Some(property) = waiting.pop() {
                inputs += 1;
                inputs_without_description += usize::from(property.description.is_empty());
                let object =
                    property.ty.token().filter(|token| seen.insert(*token)).and_then(|token| package.object(token));
                waiting.extend(object.iter().flat_map(|object| &object.properties));
            }
        }
        let (resources, functions, types) = (package.resources.len(), package.functions.len(), package.types.len());
        Self { name: package.name.clone(), resources, functions, types, inputs, inputs_without_description, findings }
    }

    /// For people: what is new since the lock file was written, with long lists cut short.
    pub fn text(&self, has_lock_changed: bool) -> String {
        let found = &self.findings;
        let mut text = format!(
            "{}: {} with {}, {}, {}.\nInputs with no description: {} ({:.1}%).\n",
            self.name,
            count(self.resources, "resource"),
            count(self.inputs, "input"),
            count(self.functions, "function"),
            count(self.types, "type"),
            self.inputs_without_description,
            100.0 * self.inputs_without_description as f64 / self.inputs.max(1) as f64,
        );
        let is_new = |subject: &String| !found.known.contains(subject);
        let new = |subjects: &[String]| subjects.iter().filter(|subject| is_new(subject)).cloned().collect::<Vec<_>>();
        let renames: Vec<_> = found
            .renamed
            .iter()
            .map(|rename| format!("{} is {}: {}", rename.subject, rename.name, rename.reason))
            .collect();
        if found.asked > 0 {
            let _ = writeln!(text, "Asked the provider about {}.", count(found.asked, "member"));
        }
        list(&mut text, "It crashed, hung or was too slow on a question, which stays unanswered", &found.unanswered);
        list(&mut text, "Corrected, since what was published could give a wrong value", &lines(&found.corrected));
        list(&mut text, "Left out", &lines(found.left_out.iter().filter(|remark| is_new(&remark.subject))));
        list(&mut text, "Renamed", &renames);
        if has_lock_changed {
            list(&mut text, "Kept as published", &lines(&found.held));
        } else if !found.held.is_empty() {
            let _ = writeln!(text, "Still kept as published: {}, listed by --json.", count(found.held.len(), "field"));
        }
        list(&mut text, "Not carried over from the baseline", &lines(&found.not_carried_over));
        list(&mut text, "Auto-named; set `auto_naming = false` where the name has a meaning", &new(&found.auto_named));
        list(&mut text, "Not auto-named", &lines(&found.not_auto_named));
        list(&mut text, "Equal blocks share a type, since there are too many to compile", &new(&found.shared_types));
        if !(found.guessed_floats.is_empty() && found.guessed_integers.is_empty()) {
            let _ = writeln!(
                text,
                "Numbers with no answer from a binary: {} by name or description, and {}; --json lists them.",
                count(found.guessed_integers.len(), "integer"),
                count(found.guessed_floats.len(), "float"),
            );
        }
        if let folded @ [_, ..] = &new(&found.folded)[..] {
            let _ = writeln!(text, "Folded unrolled recursion in {}.", count(folded.len(), "place"));
        }
        text
    }
}

fn lines<'r>(remarks: impl IntoIterator<Item = &'r Remark>) -> Vec<String> {
    remarks.into_iter().map(|remark| format!("{}: {}", remark.subject, remark.reason)).collect()
}

fn list(text: &mut String, heading: &str, lines: &[String]) {
    if !lines.is_empty() {
        let _ = writeln!(text, "{heading} ({}):", lines.len());
    }
    text.extend(lines.iter().take(SHOWN).map(|line| format!("  {line}\n")));
    if lines.len() > SHOWN {
        let _ = writeln!(text, "  and {} more, listed by --json", lines.len() - SHOWN);
    }
}
