//! Plugin tarballs, and the runtime that goes into them.

mod checksums;
mod dist;
mod download_url;
mod executable;
mod gzip;
mod inspect;
pub mod install;
mod plan;
mod recipe;
pub mod runtime;
mod stamp;
mod tarball;
#[cfg(test)]
mod tests;

use semver::Version;
use upstream::Platform;

pub use self::checksums::built;
pub use self::dist::write_all;
pub use self::download_url::DownloadUrl;
pub use self::inspect::{Contents, inspect};
pub use self::plan::{Choices, Plan, Plugin};
pub use self::recipe::{ProviderSource, Recipe};
pub use self::stamp::Generated;

/// The project's folder for tarballs and packed SDKs.
pub const DIST: &str = "dist";

/// One tarball on disk.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Asset {
    pub platform: Platform,
    pub name: String,
    pub path: std::path::PathBuf,
    pub sha256: String,
}

/// Where a plugin gets its Terraform provider.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PluginKind {
    /// Holds the upstream provider.
    Bundled,
    /// Fetches the upstream provider on first use.
    Thin,
    /// Wraps a plugin that was built elsewhere.
    Prebuilt,
}

/// The name under which Pulumi downloads a plugin.
pub fn asset_name(name: &str, version: &Version, platform: Platform) -> String {
    format!("pulumi-resource-{name}-v{version}-{platform}.tar.gz")
}

/// The file beside the tarballs that lists their hashes.
pub fn checksums_name(name: &str, version: &Version) -> String {
    format!("pulumi-resource-{name}-v{version}-checksums.txt")
}

fn plugin_name(name: &str, platform: Platform) -> String {
    platform.executable_name(&format!("pulumi-resource-{name}"))
}

fn names(platforms: &[Platform]) -> String {
    platforms.iter().map(Platform::to_string).collect::<Vec<_>>().join(", ")
}
