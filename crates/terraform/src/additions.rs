//! The attributes that a package adds to a member, for what Terraform says outside the member's block.

use std::sync::LazyLock;

use mapping::MemberKind;
use serde_json::json;

use crate::schema::Block;

/// What an action runs for. The `_` keeps it apart from a provider's own attributes.
pub const TRIGGERS: &str = "_triggers";
/// What a list resource has found.
pub const ITEMS: &str = "_items";

/// Empty for most kinds. The provider never sees these attributes.
pub fn of_kind(kind: MemberKind) -> &'static Block {
    static NONE: LazyLock<Block> = LazyLock::new(Block::default);
    static ACTION: LazyLock<Block> = LazyLock::new(|| {
        let description = "The action runs again whenever one of these values changes.";
        with(TRIGGERS, &json!({"type": ["list", "dynamic"], "optional": true, "description": description}))
    });
    static LIST: LazyLock<Block> = LazyLock::new(|| {
        let text = |description: &str| json!({"type": "string", "computed": true, "description": description});
        let attributes = json!({"id": text("The ID by which to import it."), "name": text("Its name, for people.")});
        let items = json!({"nesting_mode": "list", "attributes": attributes});
        with(ITEMS, &json!({"nested_type": items, "computed": true, "description": "The objects that were found."}))
    });
    match kind {
        MemberKind::Action => &ACTION,
        MemberKind::List => &LIST,
        _ => &NONE,
    }
}

fn with(name: &str, attribute: &serde_json::Value) -> Block {
    serde_json::from_value(json!({"attributes": {name: attribute}})).expect("it is written as an export has it")
}
