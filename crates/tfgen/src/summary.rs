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

    /// For people, with long lists cut short.
    pub fn text(&self) -> String {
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
        let remarks = |remarks: &[Remark]| {
            remarks.iter().map(|remark| format!("{}: {}", remark.subject, remark.reason)).collect::<Vec<_>>()
        };
        let renames: Vec<_> = found
            .renamed
            .iter()
            .map(|rename| format!("{} is {}: {}", rename.subject, rename.name, rename.reason))
            .collect();
        list(&mut text, "Left out", &remarks(&found.left_out));
        list(&mut text, "Renamed", &renames);
        list(&mut text, "Kept as published", &remarks(&found.held));
        list(&mut text, "Not carried over from the baseline", &remarks(&found.not_carried_over));
        list(&mut text, "Auto-named; set `auto_naming = false` where the name has a meaning", &found.auto_named);
        list(&mut text, "Equal blocks share a type, since there are too many to compile", &found.shared_types);
        list(&mut text, "Guessed to be floats", &found.guessed_floats);
        if !found.guessed_integers.is_empty() {
            let numbers = count(found.guessed_integers.len(), "number");
            let _ = writeln!(
                text,
                "Guessed to be integers: {numbers}, listed by --json. `number = \"float\"` corrects one."
            );
        }
        if !found.folded.is_empty() {
            let _ = writeln!(text, "Folded unrolled recursion in {}.", count(found.folded.len(), "place"));
        }
        text
    }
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
