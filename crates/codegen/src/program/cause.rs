//! Why an example has no program.

use std::fmt::{self, Display};

/// Why an example has no program in some language.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cause {
    /// One of a few fixed phrases, to group by.
    pub kind: &'static str,
    pub detail: String,
    pub(crate) is_upstream_fault: bool,
}

impl Cause {
    pub(crate) fn invalid(kind: &'static str, detail: impl Display) -> Self {
        Self { kind, detail: detail.to_string(), is_upstream_fault: true }
    }

    pub(crate) fn unsupported(kind: &'static str, detail: impl Display) -> Self {
        Self { kind, detail: detail.to_string(), is_upstream_fault: false }
    }

    pub(crate) fn too_large() -> Self {
        Self::unsupported("too large", "its expressions are nested too deeply, or grow too long")
    }
}

impl Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, self.detail)
    }
}
