//! Turns Terraform's commands, above all `terraform import`, into Pulumi's.

use codegen::examples::glossary;
use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::structure::Body;
use model::{Token, markup};

use super::Prose;
use crate::pages::only_imports;

const IMPORT: &str = "terraform import";

/// The command in a code span. One with flags is left alone, since Pulumi's flags differ.
pub fn inline(code: &str, prose: &Prose) -> Option<String> {
    glossary::command(without_prompt(code))
        .or_else(|| import(without_prompt(code), prose))
        .filter(|command| !command.contains('`'))
}

/// The replacement for a code block that shows an import or other commands; empty if it is to be left out.
pub fn block(code: &str, prose: &Prose) -> Option<String> {
    let lines: Vec<String> = if only_imports(code) {
        let has_command = prose.page.is_some_and(|page| page.source.contains(IMPORT));
        import_blocks(code, prose, has_command)
    } else if code.lines().any(is_command) && !code.contains("resource \"") {
        let joined = code.replace(" \\\n", " ");
        joined.lines().filter(|line| !imports_a_neighbour(line, prose)).map(|line| shell_line(line, prose)).collect()
    } else {
        return None;
    };
    Some(if lines.is_empty() { String::new() } else { markup::fenced("sh", &lines.join("\n")) })
}

fn without_prompt(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '$', '%', '>', '#'])
}

fn is_command(line: &str) -> bool {
    without_prompt(line).starts_with(IMPORT) || glossary::command(without_prompt(line)).is_some()
}

/// A page about several resources has a command for each, with an ID in that resource's own form.
fn imports_a_neighbour(line: &str, prose: &Prose) -> bool {
    let (Some(own), Some(page)) = (prose.resource, prose.page) else { return false };
    let is_neighbour = |token: &Token| token != own && prose.sharing_page.contains(&token);
    imported(line, prose).is_some_and(is_neighbour) && page.source.lines().any(|it| imported(it, prose) == Some(own))
}

/// The resource that upstream's command names.
fn imported<'a>(line: &str, prose: &Prose<'a>) -> Option<&'a Token> {
    let words = without_prompt(line).strip_prefix(IMPORT)?.split([' ', '.', '\'', '"']);
    words.into_iter().find_map(|word| prose.names.resource(word))
}

fn shell_line(line: &str, prose: &Prose) -> String {
    let prompt = if line.trim_start().starts_with('#') { "#" } else { "$" };
    let command = glossary::command(without_prompt(line)).or_else(|| import(without_prompt(line), prose));
    command.map_or_else(|| line.to_owned(), |command| format!("{prompt} {command}"))
}

fn import(command: &str, prose: &Prose) -> Option<String> {
    let mut rest = command.strip_prefix(IMPORT)?.trim_start();
    while rest.starts_with('-') {
        rest = rest.split_once(' ')?.1.trim_start();
    }
    // A placeholder such as `<resource name>` has a space of its own.
    let mut in_placeholder = false;
    let end = rest.find(|letter| {
        in_placeholder = letter == '<' || (in_placeholder && letter != '>');
        letter == ' ' && !in_placeholder
    });
    let (address, id) = rest.split_at(end.unwrap_or(rest.len()));
    pulumi_import(address, id.trim(), prose)
}

fn pulumi_import(address: &str, id: &str, prose: &Prose) -> Option<String> {
    let parts: Vec<&str> = address.trim_matches(['\'', '"']).split('.').collect();
    let known = parts.iter().enumerate().find_map(|(at, part)| Some((at, prose.names.resource(part)?)));
    let (position, token) = match (known, prose.resource) {
        // Upstream misspells the type now and then, or leaves that of the page it copied.
        (Some((position, _)), Some(own)) => (position, own),
        (None, Some(own)) if !id.is_empty() => (0, own),
        (known, _) => known?,
    };
    let name =
        parts.get(position + 1).map_or("NAME", |name| name.split('[').next().filter(|n| !n.is_empty()).unwrap_or(name));
    Some(format!("pulumi import {token} {name} {id}").trim_end().to_owned())
}

/// A block with an `id` says nothing new on a page that `has_command`.
fn import_blocks(code: &str, prose: &Prose, has_command: bool) -> Vec<String> {
    // An import block has no brackets to speak of, and the parser recurses on each.
    let is_flat = code.matches(['{', '[', '(', '!', '?']).count() < 32;
    let body: Body = is_flat.then(|| code.parse().ok()).flatten().unwrap_or_default();
    let commands = body.get_blocks("import").filter_map(|block| {
        let address = block.body.get_attribute("to")?.value.to_string();
        let id = match block.body.get_attribute("identity") {
            Some(identity) => identity_id(&identity.value)?,
            None => block.body.get_attribute("id").filter(|_| !has_command)?.value.as_str()?.to_owned(),
        };
        let id = id.replace('\'', r"'\''");
        pulumi_import(address.trim(), &format!("'{id}'"), prose)
    });
    commands.map(|command| format!("$ {command}")).collect()
}

/// The JSON object that the plugin takes for this identity.
fn identity_id(identity: &Expression) -> Option<String> {
    let pair = |(key, value): (&ObjectKey, &hcl_edit::expr::ObjectValue)| {
        let name = key.as_ident().map(|name| name.as_str()).or_else(|| key.as_expr()?.as_str())?;
        let json = match value.expr() {
            Expression::String(text) => serde_json::json!(text.as_str()).to_string(),
            Expression::Number(number) => number.value().to_string(),
            Expression::Bool(flag) => flag.value().to_string(),
            _ => return None,
        };
        Some(format!("{}: {json}", serde_json::json!(name)))
    };
    let pairs: Vec<String> = identity.as_object()?.iter().map(pair).collect::<Option<_>>()?;
    Some(format!("{{{}}}", pairs.join(", ")))
}
