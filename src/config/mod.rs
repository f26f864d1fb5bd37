//! `bridgegen.toml`, the one file that a maintainer writes by hand.

pub mod docs;
pub mod publish;
pub mod upstream;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::error::{Error, Result};

pub const FILE_NAME: &str = "bridgegen.toml";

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
    pub upstream: upstream::Upstream,
    pub docs: docs::Docs,
    pub publish: publish::Publish,
}

impl Config {
    pub fn parse(text: &str) -> Result<Self> {
        toml::from_str(text).map_err(|error| Error::new(error).at(FILE_NAME))
    }
}
