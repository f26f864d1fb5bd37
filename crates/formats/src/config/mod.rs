//! `bridgegen.toml`, the one file that a maintainer writes by hand.

pub mod choices;
pub mod docs;
pub mod modules;
pub mod publish;
pub mod upstream;

use std::collections::BTreeMap;

use base::{Error, Result};
use codegen::LanguageChoices;
use schemars::JsonSchema;
use serde::Deserialize;

use self::choices::{EnumChoices, MemberChoices, MemberTables, Members, NumberKind, Refresh, Replacement};
use crate::toml_file::{self, Parsed};

/// In the project's root.
pub const FILE_NAME: &str = "bridgegen.toml";
const FORMAT: u32 = 1;

/// A bridgegen project. Every key is optional.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The version of this file's format, which is 1.
    pub format: Option<u32>,
    /// The Pulumi package's name. By default, the Terraform provider's.
    pub name: Option<String>,
    pub display_name: Option<String>,
    pub publisher: Option<String>,
    pub description: Option<String>,
    /// An SPDX identifier, such as `Apache-2.0`.
    pub license: Option<String>,
    pub attribution: Option<String>,
    /// The address of this package's repository, which also gives the Go import path.
    pub repository: Option<String>,
    pub homepage: Option<String>,
    pub logo_url: Option<String>,
    pub keywords: Option<Vec<String>>,
    /// Where Pulumi downloads the plugin: `github://`, `gitlab://` or an HTTP address.
    #[serde(alias = "pluginDownloadURL")]
    pub plugin_download_url: Option<String>,
    /// Terraform names to generate, with `*` and `?`. `resource.`, `data.`, `function.`, `ephemeral.`, `action.` or `list.`
    /// in front picks one kind.
    pub include: Vec<String>,
    /// Terraform names to leave out, written as for `include`.
    pub exclude: Vec<String>,
    /// The kind of every number, in place of the guess.
    pub numbers: Option<NumberKind>,
    /// Whether a resource's `name` is made up when a program leaves it out. On by default.
    pub auto_naming: Option<bool>,
    pub replacement: Option<Replacement>,
    pub refresh: Option<Refresh>,
    pub upstream: upstream::Upstream,
    pub modules: Option<modules::Modules>,
    #[serde(skip)]
    #[schemars(!skip, flatten)]
    pub languages: LanguageChoices,
    /// Overrides for the provider's own settings.
    pub provider: MemberChoices,
    #[serde(skip)]
    #[schemars(!skip, flatten, with = "MemberTables")]
    pub members: Members,
    /// Enum types, by name or token.
    pub enums: BTreeMap<String, EnumChoices>,
    pub docs: docs::Docs,
    pub publish: publish::Publish,
    #[serde(skip)]
    text: String,
}

impl Config {
    /// An error names the line and column.
    pub fn parse(text: &str) -> Result<Self> {
        let remedy = "correct this line; `bridgegen config-schema` describes every key";
        let Parsed { rest: config, languages, members } = toml_file::parse::<Self, _>(FILE_NAME, text, FORMAT, remedy)?;
        toml_file::check_format(FILE_NAME, config.format.map(i64::from), FORMAT)?;
        let config = Self { text: text.to_owned(), languages, members, ..config };
        if let Some(name) = &config.name {
            check_package_name(name).map_err(|error| error.at(config.place(&["name"])))?;
        }
        Ok(config)
    }

    /// The file, line and column of these nested keys, for an error.
    pub fn place(&self, keys: &[&str]) -> String {
        toml_file::locate(FILE_NAME, &self.text, keys)
    }
}

/// In draft 7, which the TOML plugins of editors read.
pub fn json_schema() -> serde_json::Value {
    let settings = schemars::generate::SchemaSettings::draft07();
    settings.into_generator().into_root_schema_for::<Config>().to_value()
}

/// A package's name goes into file names, URLs and every SDK.
pub fn check_package_name(name: &str) -> Result<()> {
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit());
    if !name.starts_with(|first: char| first.is_ascii_lowercase()) || !name.split('-').all(is_word) || name.len() > 64 {
        return Err(Error::input(format!("{name:?} cannot name a package"))
            .remedy("use up to 64 small letters, digits and single hyphens, starting with a letter"));
    }
    if matches!(name, "pulumi" | "input") {
        return Err(Error::input(format!("Pulumi reserves the package name `{name}`")).remedy("choose another name"));
    }
    Ok(())
}
