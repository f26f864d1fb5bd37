//! Upstream's Markdown pages: which files they are, and what they hold.

mod assign;
mod edits;
mod page;

pub use self::assign::assign;
pub use self::edits::Edits;
pub use self::page::{Block, BlockKind, Item, Page, is_hcl, markdown_options, only_imports};
use crate::member::MemberKind;

/// The kind of page in a folder of either layout.
pub fn kind_of_folder(name: &str) -> Option<MemberKind> {
    match name {
        "resources" | "r" => Some(MemberKind::Resource),
        "data-sources" | "d" => Some(MemberKind::DataSource),
        "functions" => Some(MemberKind::Function),
        "ephemeral-resources" => Some(MemberKind::Ephemeral),
        "actions" => Some(MemberKind::Action),
        "list-resources" => Some(MemberKind::List),
        _ => None,
    }
}

/// A page's name in links and in Terraform's registry: its file name up to the first dot.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.split('.').next().unwrap_or(name)
}

/// Whether the top-level file or folder of this name, in a provider's docs, may be or hold pages.
pub fn may_hold_pages(name: &str) -> bool {
    kind_at(name).is_some()
}

/// Whether the file at this path in a provider's docs is a page.
pub fn is_page(file: &str) -> bool {
    let is_markdown = [".md", ".markdown", ".mdx"].iter().any(|extension| file.ends_with(extension));
    // An empty stem is that of the `._name.md` files that macOS adds to an archive.
    is_markdown && kind_at(file).is_some() && !stem(file).is_empty()
}

pub fn kind_at(path: &str) -> Option<MemberKind> {
    let first = path.split('/').next()?;
    kind_of_folder(first).or_else(|| first.starts_with("index.").then_some(MemberKind::Provider))
}
