//! The examples in a description: upstream's, converted, or else a minimal one made from the schema.

use std::collections::{HashMap, HashSet};

use codegen::examples::{Conversion, Converter, Minimal, alternatives};
use model::{Package, Token, markup};

use crate::member::MemberKind;
use crate::pages::Page;
use crate::prose::example_key;
use crate::summary::Examples;

/// The title by which Pulumi's Registry finds the examples.
const USAGE: &str = "## Example Usage";
const MINIMAL_NOTE: &str = "This minimal example was made from the schema, and reads the required inputs from \
    config. The provider may need more than these.";

/// The examples of one page that convert.
#[derive(Default)]
pub struct Converted {
    /// What stands in the place of each code block, by [`example_key`].
    pub choosers: HashMap<String, String>,
    /// The HCL of the first example that shows each member.
    pub first_showing: HashMap<Token, String>,
    /// The members of the examples that every language has.
    pub in_every_language: HashSet<Token>,
}

pub fn convert(package: &Package, page: &Page, converter: Option<&Converter>) -> (Converted, Examples) {
    let (mut converted, mut figures) = (Converted::default(), Examples::default());
    let Some(converter) = converter else { return (converted, figures) };
    for example in &page.examples {
        let mut shown = Vec::new();
        for hcl in alternatives(&example.hcl) {
            let commands = (page.kind == MemberKind::Provider).then(|| converter.configuration(&hcl)).flatten();
            if let Some(commands) = commands {
                shown.push(markup::fenced("sh", &markup::defuse(&commands)));
                continue;
            }
            let conversion = converter.convert(&hcl);
            figures.count(package, &page.file, example.line, &conversion);
            shown.extend(converted.add(&hcl, conversion));
        }
        converted.choosers.insert(example_key(&example.hcl), shown.join("\n\nOr:\n\n"));
    }
    (converted, figures)
}

impl Converted {
    /// Gives the example's chooser, if it has a program in any language.
    fn add(&mut self, hcl: &str, conversion: Conversion) -> Option<String> {
        let Conversion::Valid { programs, declares, shows } = conversion else { return None };
        if programs.values().all(Result::is_ok) {
            self.in_every_language.extend(declares);
        }
        for token in shows {
            self.first_showing.entry(token).or_insert_with(|| hcl.to_owned());
        }
        let programs = programs.iter().filter_map(|(target, code)| Some((target.id(), code.as_deref().ok()?)));
        programs.clone().next().map(|_| markup::chooser(programs))
    }
}

/// The description with a minimal example, which goes before the section on importing.
pub fn with_minimal(description: &str, member: &Token, minimal: &Minimal) -> String {
    let Some(chooser) = minimal_chooser(member, minimal) else { return description.to_owned() };
    let import = if description.starts_with("## Import\n") { Some(0) } else { description.find("\n## Import\n") };
    let (before, after) = description.split_at(import.unwrap_or(description.len()));
    let title = if description.contains(USAGE) { "## Minimal Example" } else { USAGE };
    [before.trim_end(), title, MINIMAL_NOTE, &chooser, after.trim_start()].join("\n\n").trim().to_owned()
}

fn minimal_chooser(member: &Token, minimal: &Minimal) -> Option<String> {
    let programs = minimal.programs(member);
    (!programs.is_empty()).then(|| markup::chooser(programs.iter().map(|(target, code)| (target.id(), code.as_str()))))
}
