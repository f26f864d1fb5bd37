//! Terraform's commands, meta-arguments and references, as a user of Pulumi knows them. Upstream's prose and the
//! comments in its examples are retold with these.

use std::ops::Range;

use mapping::Mapping;
use model::{MemberKind, Package, Property, Side, Type};

use crate::hcl::Catalog;
use crate::languages::Target;
use crate::naming::camel_case;
use crate::program::lookup::{Large, type_of};
use crate::program::{Program, Ty};

/// The longer of two commands that start alike comes first.
const COMMANDS: [(&str, &str); 18] = [
    ("apply -refresh-only", "refresh"),
    ("plan -refresh-only", "refresh --preview-only"),
    ("plan -destroy", "destroy --preview-only"),
    ("apply -destroy", "destroy"),
    ("apply -auto-approve", "up --yes"),
    ("destroy -auto-approve", "destroy --yes"),
    ("apply -replace", "up --replace"),
    ("apply", "up"),
    ("plan", "preview"),
    ("destroy", "destroy"),
    ("refresh", "refresh"),
    ("import", "import"),
    ("init", "install"),
    ("output", "stack output"),
    ("taint", "state taint"),
    ("state rm", "state delete"),
    ("state list", "stack --show-urns"),
    ("state pull", "stack export"),
];
/// Outside of code, these are also plain English after "Terraform".
const ALSO_NOUNS: [&str; 2] = ["output", "state list"];

/// Each meta-argument, the resource option that does its job, and the value that the option then has.
const OPTIONS: [(&str, &str, &str); 5] = [
    ("depends_on", "dependsOn", ""),
    ("ignore_changes", "ignoreChanges", ""),
    ("prevent_destroy", "protect", ""),
    ("replace_triggered_by", "replacementTrigger", ""),
    ("create_before_destroy", "deleteBeforeReplace", "false"),
];

/// Pulumi's command for a whole command of Terraform's. One with other flags or operands has none, since they differ.
pub fn command(terraform: &str) -> Option<String> {
    let words = terraform.strip_prefix("terraform ")?.trim();
    COMMANDS.iter().find(|(own, _)| *own == words).map(|(_, pulumi)| format!("pulumi {pulumi}"))
}

/// The commands in running text, each with Pulumi's.
pub fn commands_in(text: &str) -> Vec<(Range<usize>, String)> {
    let found = text.match_indices("erraform ").filter_map(|(at, name)| {
        let start = text[..at].strip_suffix(['t', 'T']).filter(|before| !before.ends_with(is_in_name))?.len();
        let rest = &text[at + name.len()..];
        let is_next = |words: &str| rest.strip_prefix(words).is_some_and(ends_command);
        let (words, pulumi) = COMMANDS.iter().find(|(words, _)| is_next(words) && !ALSO_NOUNS.contains(words))?;
        Some((start..at + name.len() + words.len(), format!("pulumi {pulumi}")))
    });
    found.collect()
}

fn ends_command(after: &str) -> bool {
    let has_flag = after.strip_prefix(" -").is_some_and(|flag| !flag.starts_with(' '));
    !has_flag && !after.trim_start_matches('.').starts_with(|letter| is_in_name(letter) || letter == '=')
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-')
}

/// The resource option that stands for a meta-argument such as `depends_on`.
pub fn option(meta_argument: &str, target: Target) -> Option<String> {
    let (_, option, value) = OPTIONS.iter().find(|(own, ..)| *own == meta_argument)?;
    let name = property_name(&Property::new(*option, Type::Any), target);
    Some(if value.is_empty() { name } else { format!("{name}: {value}") })
}

/// Knows the members of one package by their Terraform names.
pub struct Glossary<'a>(Catalog<'a>);

impl<'a> Glossary<'a> {
    pub fn new(package: &'a Package, mapping: &'a Mapping) -> Self {
        Self(Catalog::without_schema(package, mapping, Default::default()))
    }

    /// A reference such as `data.acme_image.base.id`, as a converted example writes it.
    pub fn reference(&self, text: &str, target: Target) -> Option<String> {
        reference(&self.0, text, target)
    }
}

fn reference(catalog: &Catalog, text: &str, target: Target) -> Option<String> {
    let steps: Vec<&str> = text.split(['.', '[', ']']).filter(|step| !step.is_empty()).collect();
    let (mut owner, name, path) = match &steps[..] {
        _ if !steps.iter().all(|step| step.chars().all(is_in_name)) => return None,
        [keyword @ ("data" | "ephemeral"), member, name, path @ ..] => (catalog.invoke(keyword, member)?, name, path),
        // With only two steps, the second may as well be an attribute, or the end of a file's name.
        [member, name, path @ ..] if !path.is_empty() => {
            (Ty::Resource(catalog.tokens[MemberKind::Resource].get(member)?.clone()), name, path)
        }
        _ => return None,
    };
    let mut spelled = match target.sdk() {
        Some(language) => (language.backend().dialect.vocabulary.spell)(name),
        None => camel_case(name),
    };
    let (id, mut is_flat) = (Property::new("id", Type::String), false);
    for step in path {
        if step.bytes().all(|byte| byte.is_ascii_digit()) {
            spelled.extend((!is_flat).then(|| format!("[{step}]")));
            continue;
        }
        let slot = catalog.slot(&owner, step);
        let property = slot.map(|slot| slot.property).or((*step == "id").then_some(&id))?;
        spelled.extend([".", &property_name(property, target)]);
        is_flat = slot.is_some_and(|slot| slot.flatten);
        owner = type_of(catalog.package, &property.ty, Side::Output, Large::AsIntegers).leaf().clone();
    }
    Some(spelled)
}

fn property_name(property: &Property, target: Target) -> String {
    target.sdk().map_or_else(|| property.name.clone(), |language| language.backend().naming.property_name(property))
}

/// The program, with comments that speak of it and not of the HCL.
pub(super) fn with_retold_comments(catalog: &Catalog, program: &Program, target: Target) -> Program {
    let mut program = program.clone();
    program.change_comments(|line| *line = retold(catalog, line, target));
    program
}

fn retold(catalog: &Catalog, comment: &str, target: Target) -> String {
    let is_in_word = |letter: char| is_in_name(letter) || matches!(letter, '.' | '[' | ']');
    let mut text = String::new();
    for piece in comment.split_inclusive(|letter| !is_in_word(letter)) {
        let word = piece.trim_end_matches(|letter| !is_in_word(letter)).trim_end_matches('.');
        match option(word, target).or_else(|| reference(catalog, word, target)) {
            Some(retold) => text.extend([&retold, &piece[word.len()..]]),
            None => text.push_str(piece),
        }
    }
    for (range, command) in commands_in(&text).into_iter().rev() {
        text.replace_range(range, &command);
    }
    text
}
