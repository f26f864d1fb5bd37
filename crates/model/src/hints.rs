//! What upstream's Markdown shows about fields. It is read before the package exists, since it decides types.

use std::collections::{BTreeMap, BTreeSet};

/// By Terraform name. A resource and the data source of its name share an entry.
pub type Hints = BTreeMap<String, MemberHints>;

/// What the pages and the examples show about one member.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct MemberHints {
    /// The dotted paths to which an example gives a fraction.
    pub fractions: BTreeSet<String>,
    /// Those to which one gives a whole number that needs more than 32 bits.
    pub large: BTreeSet<String>,
    /// What a page says of each field, by its own name. A name that the page has twice is left out.
    pub entries: BTreeMap<String, String>,
    /// Whether the data source is shown with `id` as an argument.
    pub takes_id: bool,
}
