//! The `[docs]` table.

/// Where upstream's Markdown comes from, and how it is edited.
#[derive(Debug, Clone, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Docs {
    /// The folder that holds the provider's Markdown.
    pub path: Option<std::path::PathBuf>,
}
