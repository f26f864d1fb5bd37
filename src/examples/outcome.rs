//! What comes of converting one example.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::Serialize;

use crate::model::Language;

/// A language that examples are shown in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    #[value(alias = "nodejs")]
    Typescript,
    Python,
    Go,
    #[value(alias = "dotnet")]
    Csharp,
    Yaml,
}

impl Target {
    pub const ALL: [Self; 5] = [Self::Typescript, Self::Python, Self::Go, Self::Csharp, Self::Yaml];

    /// Also the label of its code fences.
    pub fn name(self) -> &'static str {
        match self {
            Self::Typescript => "typescript",
            Self::Python => "python",
            Self::Go => "go",
            Self::Csharp => "csharp",
            Self::Yaml => "yaml",
        }
    }

    pub fn sdk(self) -> Option<Language> {
        match self {
            Self::Typescript => Some(Language::Nodejs),
            Self::Python => Some(Language::Python),
            Self::Go => Some(Language::Go),
            Self::Csharp => Some(Language::Dotnet),
            Self::Yaml => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Conversion {
    /// Upstream's fault: the example is not HCL, declares nothing, or contradicts the export.
    Invalid(Cause),
    /// For every target, a whole program that ends in a newline, or why there is none.
    Valid(BTreeMap<Target, Result<String, Cause>>),
}

impl Conversion {
    pub(super) fn missed(cause: &Cause) -> Self {
        Self::Valid(Target::ALL.into_iter().map(|target| (target, Err(cause.clone()))).collect())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cause {
    /// One of a few fixed phrases, to group by.
    pub kind: &'static str,
    pub detail: String,
    pub(super) is_upstream_fault: bool,
}

impl Cause {
    pub(super) fn invalid(kind: &'static str, detail: impl Display) -> Self {
        Self { kind, detail: detail.to_string(), is_upstream_fault: true }
    }

    pub(super) fn unsupported(kind: &'static str, detail: impl Display) -> Self {
        Self { kind, detail: detail.to_string(), is_upstream_fault: false }
    }

    pub(super) fn too_large() -> Self {
        Self::unsupported("too large", "its expressions are nested too deeply, or grow too long")
    }
}

impl Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, self.detail)
    }
}
