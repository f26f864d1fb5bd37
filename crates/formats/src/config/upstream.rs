//! The `[upstream]` table.

use std::path::PathBuf;

/// The Terraform provider that the package is made from.
#[derive(Debug, Clone, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Upstream {
    /// Its address, such as `hashicorp/random`. With no host it comes from a mirror, or else from OpenTofu's registry.
    pub source: Option<String>,
    /// Its exact version.
    pub version: Option<String>,
    /// A schema export to read instead of asking the provider.
    pub schema: Option<PathBuf>,
    /// A provider binary to use instead of a download, such as a local fork.
    pub binary: Option<PathBuf>,
}
