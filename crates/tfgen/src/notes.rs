//! What the package's docs say in our own words: how Terraform's newer features behave under Pulumi.

use model::{MemberKind, Presence, Resource, Token, is_identifier, markup};

use crate::slot::Slot;

/// Goes before a member's description.
pub fn on_kind(kind: MemberKind) -> Option<&'static str> {
    match kind {
        MemberKind::Ephemeral => Some(
            "**Ephemeral:** each run opens this anew and closes it at the end. Its results are secret, and stay out of \
             the stack as long as they go only to write-only inputs.",
        ),
        MemberKind::Action => Some(
            "**Action:** this runs when it is created and whenever its triggers change, and never in a preview. \
             Deleting it undoes nothing.",
        ),
        MemberKind::List => Some("**List:** finds the objects that exist, each with the ID by which to import it."),
        _ => None,
    }
}

/// Goes before the description of a write-only field, which is one of `siblings`.
pub fn on_write_only(slot: &Slot<'_>, siblings: &[Slot<'_>]) -> String {
    let name = slot.source.terraform.as_ref();
    let versions = [format!("{name}_version"), format!("{}_version", name.trim_end_matches("_wo"))];
    let version = versions.iter().find_map(|name| siblings.iter().find(|other| other.source.terraform == **name));
    let advice = version.map_or_else(
        || "A changed value is applied only when something else updates or replaces the resource.".to_owned(),
        |version| format!("A changed value is not applied until `{}` changes too.", version.name),
    );
    format!("**Write-only:** this value is never stored in the stack. {advice}")
}

/// Ends the import section with the identity's form, unless upstream's docs have shown it.
pub fn add_identity(token: &Token, resource: &mut Resource) {
    let shows_it = |line: &str| line.contains(&format!("pulumi import {token} ")) && line.contains(" '{\"");
    // Any other name could break out of the command's quotes.
    let is_plain = resource.identity.keys().all(|name| is_identifier(name));
    if resource.identity.is_empty() || !is_plain || resource.description.lines().any(shows_it) {
        return;
    }
    let named = |presence| resource.identity.iter().filter(move |(_, it)| **it == presence).map(|(name, _)| name);
    let (mut shown, mut others): (Vec<_>, Vec<_>) =
        (named(Presence::Required).collect(), named(Presence::Optional).collect());
    if shown.is_empty() {
        std::mem::swap(&mut shown, &mut others);
    }
    let pairs: Vec<String> = shown.iter().map(|name| format!("\"{name}\": \"{}\"", name.to_uppercase())).collect();
    let command = markup::fenced("sh", &format!("$ pulumi import {token} example '{{{}}}'", pairs.join(", ")));
    let others: Vec<String> = others.iter().map(|name| format!("`{name}`")).collect();
    let optional =
        if others.is_empty() { String::new() } else { format!(", which may also hold {}", others.join(", ")) };
    let note = format!("The ID may be a JSON object of the resource's identity{optional}:\n\n{}", command.trim_end());

    let text = &resource.description;
    let heading = text.match_indices("## Import\n").find(|(at, _)| *at == 0 || text[..*at].ends_with('\n'));
    resource.description = match heading {
        Some((start, _)) => {
            let (before, after) =
                text.split_at(text[start..].find("\n## ").map_or(text.len(), |length| start + length));
            format!("{}\n\n{note}\n{after}", before.trim_end()).trim_end().to_owned()
        }
        None => format!("{}\n\n## Import\n\n{note}", text.trim_end()).trim_start().to_owned(),
    };
}
