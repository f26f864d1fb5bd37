//! Terraform's JSON syntax, as the HCL that means the same.

use base::{Context, Result};
use hcl_edit::expr::Expression;
use hcl_edit::parser::parse_template;
use serde_json::{Map, Value};

/// Their strings are references and types, and not text.
const BARE: [&str; 6] = ["depends_on", "ignore_changes", "iterator", "provider", "providers", "replace_triggered_by"];

#[derive(Clone, Copy)]
enum Strings {
    Literal,
    Templates,
    Bare,
}

/// A `.tf.json` file.
pub fn configuration(json: &str) -> Result<String> {
    let labels = |kind: &str| match kind {
        "resource" | "data" | "ephemeral" => 2,
        "variable" | "output" | "module" | "provider" | "check" => 1,
        _ => 0,
    };
    Ok(parse(json)?.iter().map(|(kind, value)| blocks(kind, kind, labels(kind), value)).collect())
}

/// A `.tfvars.json` file.
pub fn values(json: &str) -> Result<String> {
    let is_name = |name: &str| hcl_edit::Ident::try_new(name).is_ok();
    let line = |(name, value): (&String, &Value)| format!("{name} = {}\n", expression(value, Strings::Literal));
    Ok(parse(json)?.iter().filter(|(name, _)| is_name(name)).map(line).collect())
}

fn parse(json: &str) -> Result<Map<String, Value>> {
    serde_json::from_str(json).context("not a JSON object").map_err(|error| error.remedy("correct the JSON there"))
}

fn blocks(kind: &str, head: &str, labels: usize, value: &Value) -> String {
    match value {
        Value::Array(several) => several.iter().map(|one| blocks(kind, head, labels, one)).collect(),
        Value::Object(members) if labels > 0 => {
            let labelled = |(label, inner): (&String, &Value)| {
                blocks(kind, &format!("{head} {}", literal(label)), labels - 1, inner)
            };
            members.iter().map(labelled).collect()
        }
        Value::Object(members) => format!(
            "{head} {{\n{}}}\n",
            members.iter().map(|(name, value)| member(kind, name, value)).collect::<String>()
        ),
        _ => String::new(),
    }
}

/// Any other nested block is written as an attribute, which the lowering takes for one.
fn member(kind: &str, name: &str, value: &Value) -> String {
    let strings = match (kind, name) {
        (_, "//") => return String::new(),
        ("locals", _) => Strings::Templates,
        (_, "lifecycle" | "required_providers" | "connection")
        | ("dynamic", "content")
        | ("variable", "validation") => return blocks(name, name, 0, value),
        (_, "dynamic" | "provisioner") | ("terraform", "backend") => return blocks(name, name, 1, value),
        ("variable", "type") => Strings::Bare,
        ("variable", _) => Strings::Literal,
        _ if BARE.contains(&name) => Strings::Bare,
        _ => Strings::Templates,
    };
    format!("{name} = {}\n", expression(value, strings))
}

fn expression(value: &Value, strings: Strings) -> String {
    let text = |text: &str| match (strings, parse_template(text)) {
        (Strings::Bare, _) => text.to_owned(),
        (Strings::Templates, Ok(template)) => Expression::StringTemplate(template.into_iter().collect()).to_string(),
        _ => literal(text),
    };
    match value {
        Value::String(own) => text(own),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(|item| expression(item, strings) + ", ").collect::<String>())
        }
        Value::Object(members) => {
            let member = |(key, value): (&String, &Value)| format!("{} = {}, ", text(key), expression(value, strings));
            format!("{{ {}}}", members.iter().map(member).collect::<String>())
        }
        other => other.to_string(),
    }
}

fn literal(text: &str) -> String {
    Value::from(text).to_string().replace("${", "$${").replace("%{", "%%{")
}
