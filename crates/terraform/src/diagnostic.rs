//! A provider's errors and warnings. They come with a successful call, not as its status.

use crate::Step;

/// A provider's error or warning.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub is_error: bool,
    pub summary: String,
    pub detail: String,
    /// The attribute concerned, if the provider names one.
    pub path: Vec<Step>,
}

impl Diagnostic {
    /// With no detail.
    pub fn error(summary: impl Into<String>, path: Vec<Step>) -> Self {
        Self { is_error: true, summary: summary.into(), detail: String::new(), path }
    }

    /// The summary and the detail together.
    pub fn text(&self) -> String {
        match (self.summary.trim(), self.detail.trim()) {
            (text, "") | ("", text) => text.to_owned(),
            (summary, detail) => format!("{}: {detail}", summary.trim_end_matches(['.', ':'])),
        }
    }
}
