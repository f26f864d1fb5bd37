//! Turns Terraform's commands, above all `terraform import`, into Pulumi's.

use hcl_edit::structure::Body;
use model::markup;

use super::Prose;
use crate::pages::only_imports;

const IMPORT: &str = "terraform import";
const COMMANDS: [(&str, &str); 5] = [
    (IMPORT, "pulumi import"),
    ("terraform apply", "pulumi up"),
    ("terraform plan", "pulumi preview"),
    ("terraform destroy", "pulumi destroy"),
    ("terraform refresh", "pulumi refresh"),
];

/// The command in a code span. One with flags is left alone, since Pulumi's flags differ.
pub fn inline(code: &str, prose: &Prose) -> Option<String> {
    let plain = COMMANDS.iter().find(|(terraform, _)| *terraform == code).map(|(_, pulumi)| (*pulumi).to_owned());
    plain.or_else(|| import(without_prompt(code), prose)).filter(|command| !command.contains('`'))
}

/// The replacement for a code block that shows an import; empty if it is to be left out.
pub fn block(code: &str, prose: &Prose) -> Option<String> {
    let lines: Vec<String> = if only_imports(code) {
        let has_command = prose.page.is_some_and(|page| page.source.contains(IMPORT));
        if has_command { Vec::new() } else { import_blocks(code, prose) }
    } else if code.lines().any(|line| without_prompt(line).starts_with(IMPORT)) && !code.contains("resource \"") {
        let joined = code.replace(" \\\n", " ");
        joined.lines().map(|line| shell_line(line, prose)).collect()
    } else {
        return None;
    };
    Some(if lines.is_empty() { String::new() } else { markup::fenced("sh", &lines.join("\n")) })
}

fn without_prompt(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '$', '%', '>', '#'])
}

fn shell_line(line: &str, prose: &Prose) -> String {
    let prompt = if line.trim_start().starts_with('#') { "#" } else { "$" };
    import(without_prompt(line), prose).map_or_else(|| line.to_owned(), |command| format!("{prompt} {command}"))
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
    // Upstream misspells the type now and then.
    let (position, token) = known.or_else(|| Some((0, prose.resource.filter(|_| !id.is_empty())?)))?;
    let name =
        parts.get(position + 1).map_or("NAME", |name| name.split('[').next().filter(|n| !n.is_empty()).unwrap_or(name));
    Some(format!("pulumi import {token} {name} {id}").trim_end().to_owned())
}

fn import_blocks(code: &str, prose: &Prose) -> Vec<String> {
    // An import block has no brackets to speak of, and the parser recurses on each.
    let is_flat = code.matches(['{', '[', '(', '!', '?']).count() < 32;
    let body: Body = is_flat.then(|| code.parse().ok()).flatten().unwrap_or_default();
    let commands = body.get_blocks("import").filter_map(|block| {
        let address = block.body.get_attribute("to")?.value.to_string();
        let id = block.body.get_attribute("id")?.value.as_str()?.replace('\'', r"'\''");
        pulumi_import(address.trim(), &format!("'{id}'"), prose)
    });
    commands.map(|command| format!("$ {command}")).collect()
}
