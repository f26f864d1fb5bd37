//! A provider's errors and warnings. They come with a successful call, not as its status.

use super::Step;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub is_error: bool,
    pub summary: String,
    pub detail: String,
    /// The attribute concerned, if the provider names one.
    pub path: Vec<Step>,
}

impl Diagnostic {
    pub fn error(summary: impl Into<String>, path: Vec<Step>) -> Self {
        Self { is_error: true, summary: summary.into(), detail: String::new(), path }
    }

    pub fn text(&self) -> String {
        match (self.summary.trim(), self.detail.trim()) {
            (text, "") | ("", text) => text.to_owned(),
            (summary, detail) => format!("{}: {detail}", summary.trim_end_matches(['.', ':'])),
        }
    }
}
