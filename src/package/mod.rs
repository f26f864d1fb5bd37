//! Plugin tarballs, and the runtime that goes into them.

mod checksums;
mod dist;
mod download_url;
mod executable;
mod gzip;
mod inspect;
pub mod install;
mod plan;
pub mod runtime;
mod stamp;
mod tarball;
#[cfg(test)]
mod tests;

use semver::Version;

pub use self::checksums::{built, parse_checksums};
pub use self::dist::write_all;
pub use self::download_url::DownloadUrl;
pub use self::inspect::{inspect, is_current};
pub use self::plan::{Choices, Plan};
pub use crate::upstream::{Arch, Os, Platform};

pub const DIST: &str = "dist";

/// One tarball on disk.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Asset {
    pub platform: Platform,
    pub name: String,
    pub path: std::path::PathBuf,
    pub sha256: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Holds the upstream provider.
    Bundled,
    /// Fetches the upstream provider on first use.
    Thin,
    /// Wraps a plugin that was built elsewhere.
    Prebuilt,
}

pub fn asset_name(name: &str, version: &Version, platform: Platform) -> String {
    format!("pulumi-resource-{name}-v{version}-{platform}.tar.gz")
}

pub fn checksums_name(name: &str, version: &Version) -> String {
    format!("pulumi-resource-{name}-v{version}-checksums.txt")
}

fn plugin_name(name: &str, platform: Platform) -> String {
    platform.executable_name(&format!("pulumi-resource-{name}"))
}
