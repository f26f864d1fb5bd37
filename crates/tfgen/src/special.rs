//! The top-level fields that Pulumi treats in its own way: `id`, `timeouts` and `name`.

use base::Result;
use base::suggest::nearest;
use model::MemberKind;

use crate::Inputs;
use crate::tokens::Placed;
use crate::tree::{Leaf, SchemaField, find};

pub const ID: &str = "id";

/// The attribute whose value is a resource's Pulumi ID.
pub fn id_attribute<'a>(placed: &Placed<'a>, inputs: &Inputs<'_>) -> Result<Option<&'a str>> {
    let member = placed.member;
    // IDs are stored and shown in the clear.
    let is_secret = |field: &SchemaField<'_>| {
        let chosen = member.chosen.fields.get(field.terraform.as_ref()).and_then(|chosen| chosen.secret);
        chosen.unwrap_or(field.flags.sensitive) || field.flags.write_only
    };
    let is_fit = |field: &&SchemaField<'_>| {
        field.layers.is_empty() && matches!(field.leaf, Leaf::String | Leaf::Number) && !is_secret(field)
    };
    let fit = |name: &str| find(&member.fields, name).filter(is_fit).map(|field| field.terraform.as_ref());
    match &member.chosen.id {
        _ if member.kind != MemberKind::Resource => Ok(None),
        Some(name) => fit(name).map(Some).ok_or_else(|| {
            let message = format!("{} has no top-level string or number `{name}` that is not secret", member.terraform);
            let names = member.fields.iter().filter(is_fit).map(|field| field.terraform.as_ref());
            member.fault(inputs.config, &[ID], message).remedy(nearest(name, names))
        }),
        None => Ok(placed.locked.and_then(|locked| fit(locked.id.as_deref()?)).or_else(|| fit(ID))),
    }
}

/// An `id` that the provider fills in. SDKv2 adds one to every schema, as an optional attribute with no description.
pub fn is_generated_id(field: &SchemaField<'_>) -> bool {
    let is_string = field.layers.is_empty() && matches!(field.leaf, Leaf::String);
    field.terraform == ID
        && is_string
        && field.flags.computed
        && (!field.flags.optional || field.description.is_empty())
}

/// The block that SDKv2 adds by itself; Pulumi programs set `customTimeouts` instead.
pub fn is_generated_timeouts(field: &SchemaField<'_>) -> bool {
    let is_operation = |child: &SchemaField<'_>| {
        matches!(child.terraform.as_ref(), "create" | "read" | "update" | "delete" | "default")
    };
    let children = field.children();
    field.terraform == "timeouts"
        && field.is_object()
        && field.layers.is_empty()
        && !field.flags.required
        && children.iter().all(|child| is_operation(child) && child.description.is_empty())
}

pub fn can_be_auto_named(field: &SchemaField<'_>) -> bool {
    field.layers.is_empty() && matches!(field.leaf, Leaf::String) && field.flags.is_input()
}
