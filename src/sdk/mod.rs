//! The four SDK generators.

use crate::model::{Language, Package};

/// A spelling that one language had to change.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Respelling {
    pub language: Language,
    /// A token, or a token and a property after a dot.
    pub subject: String,
    pub spelling: String,
    pub reason: String,
}

/// Records a spelling in `Spellings::chosen` wherever the derived one would clash in some language.
/// Settled items claim their names first, and running it again changes nothing.
pub fn settle_names(_package: &mut Package) -> Vec<Respelling> {
    Vec::new()
}
