//! Python's way to write fields and docstrings.

use model::{Package, Property, Type};
use serde::Serialize;

use crate::languages::python::names;
use crate::languages::python::names::ID;
use crate::literal;
use crate::literal::{quoted, quoted_list};
use crate::outline::accepted;
use crate::scalars::underlying;
use crate::sdk::comment;

pub const JSON_WORDS: [&str; 3] = ["None", "False", "True"];
pub const INDENT: &str = "    ";

#[derive(Serialize)]
pub struct FieldView {
    pub declaration: String,
    pub doc: String,
}

/// What `_utilities.field` is told about a property, beyond its wire name.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// The constructor does without it.
    pub optional: bool,
    pub secrecy: bool,
    /// Its default and its deprecation, which matter when a program gives a value.
    pub input: bool,
    /// It travels as text, as a provider's settings do.
    pub text: bool,
}

/// `_utilities.field(...)`, or `None` if there is nothing to tell but that the field is optional or required.
pub fn field_call(package: &Package, property: &Property, name: &str, facts: Facts) -> Option<String> {
    let default = property.default.as_ref().filter(|_| facts.input);
    let env = default.map(|default| &default.env).filter(|env| !env.is_empty());
    let kind = match underlying(package, &property.ty) {
        Type::String => None,
        Type::Boolean => Some("boolean"),
        Type::Integer | Type::LargeInteger | Type::Number => Some("number"),
        _ => Some("json"),
    };
    let deprecation = property.deprecation.as_deref().filter(|_| facts.input);
    let is_untyped = !property.alternatives.is_empty() && accepted(property).any(|ty| matches!(ty, Type::Array(_)));
    let arguments = [
        (name != property.name).then(|| quoted(&property.name)),
        facts.optional.then(|| "default=None".to_owned()),
        (facts.secrecy && property.secret).then(|| "secret=True".to_owned()),
        kind.filter(|_| facts.text || env.is_some()).map(|kind| format!("kind=\"{kind}\"")),
        env.map(|env| format!("env={}", quoted_list(env))),
        default
            .and_then(|default| default.value.as_ref())
            .map(|value| format!("fallback={}", literal::value(value, JSON_WORDS))),
        deprecation.map(|message| format!("deprecation={}", quoted(&comment::one_line(message)))),
        is_untyped.then(|| "untyped=True".to_owned()),
    ];
    let arguments: Vec<String> = arguments.into_iter().flatten().collect();
    (arguments.len() > usize::from(facts.optional)).then(|| ["_utilities.field(", &arguments.join(", "), ")"].concat())
}

/// A whole line of a class: the name, the annotation, and what must be said about the field.
pub fn declaration(package: &Package, property: &Property, annotation: &str, facts: Facts) -> String {
    let name = names::property(property);
    match field_call(package, property, &name, facts) {
        Some(call) => [&name, ": ", annotation, " = ", &call].concat(),
        None if facts.optional => [&name, ": ", annotation, " = None"].concat(),
        None => format!("{name}: {annotation}"),
    }
}

pub fn described(description: &str, deprecation: Option<&str>) -> Vec<String> {
    let mut lines = comment::description(description, ID);
    if let Some(message) = deprecation {
        lines.extend((!lines.is_empty()).then(String::new));
        lines.push(format!("Deprecated: {}", comment::one_line(message)));
    }
    lines
}

pub fn field_doc(property: &Property) -> String {
    docstring(INDENT, &described(&property.description, property.deprecation.as_deref()))
}

/// `:param name: ...`, or nothing for a property that has no description.
pub fn parameter_doc(name: &str, property: &Property) -> Vec<String> {
    let lines = described(&property.description, property.deprecation.as_deref()).into_iter().enumerate();
    let indented = lines.map(|(index, line)| match index {
        0 => format!(":param {name}: {line}"),
        _ if line.is_empty() => line,
        _ => format!("{INDENT}{line}"),
    });
    indented.collect()
}

/// A whole docstring with its last line break, or nothing.
pub fn docstring(indent: &str, lines: &[String]) -> String {
    let inert = |line: &str| match line.contains('\\') || line.contains('"') {
        true => line.replace('\\', "\\\\").replace("\"\"\"", "\\\"\\\"\\\""),
        false => line.to_owned(),
    };
    match lines {
        [] => String::new(),
        [line] if !line.starts_with('"') && !line.ends_with('"') => {
            [indent, "\"\"\"", &inert(line), "\"\"\"\n"].concat()
        }
        _ => {
            let rows = lines.iter().flat_map(|line| [if line.is_empty() { "" } else { indent }, line, "\n"]);
            [indent, "\"\"\"\n", &inert(&Vec::from_iter(rows).concat()), indent, "\"\"\"\n"].concat()
        }
    }
}

/// What a deprecated member logs when it is used, as a literal.
pub fn warning(name: &str, deprecation: Option<&str>) -> Option<String> {
    deprecation.map(|message| quoted(&format!("{name} is deprecated: {}", comment::one_line(message))))
}
