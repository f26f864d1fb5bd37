//! The `[docs]` table.

use std::path::PathBuf;

/// Where upstream's Markdown comes from, and how it is edited.
#[derive(Debug, Clone, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Docs {
    /// The folder that holds the provider's Markdown. With `repository`, a folder inside it.
    pub path: Option<PathBuf>,
    /// The provider's git repository, as `git clone` takes it.
    pub repository: Option<String>,
    /// The tag or commit to read, where `{version}` stands for the upstream version. By default
    /// `v{version}`, else `{version}`.
    pub tag: Option<String>,
    /// Replacements, made in this order before the Markdown is read.
    pub edits: Vec<Edit>,
    /// The Terraform name of the resource that the reference site's first program creates. By default, the one that
    /// requires least.
    pub first_resource: Option<String>,
}

/// One replacement in upstream's text.
#[derive(Debug, Clone, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    /// The pages to edit, such as `resources/vpc_*`. Without it, all pages and the export's descriptions.
    pub files: Option<String>,
    /// The text to look for.
    pub find: String,
    /// What takes its place.
    pub replace: String,
    /// `find` is a regular expression, and `replace` may use its groups as `${1}`.
    #[serde(default)]
    pub regex: bool,
}
