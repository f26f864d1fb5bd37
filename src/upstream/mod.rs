//! Finds, downloads and verifies the upstream provider's binary.
//!
//! The generator turns a version into a *pin*: the hashes that a registry's signature or a mirror vouches
//! for. From then on the generator and a thin plugin alike accept only a package with a pinned hash,
//! wherever the user's Terraform CLI config says to fetch it from.

mod address;
mod cache;
mod cli_config;
mod fetch;
mod hashes;
pub mod http;
mod mirror;
mod platform;
mod registry;
mod release;
mod settings;

#[cfg(feature = "generator")]
mod pinning;
#[cfg(feature = "generator")]
mod project;
#[cfg(feature = "generator")]
mod signature;
#[cfg(feature = "generator")]
mod terraform_lock;
#[cfg(all(test, feature = "generator"))]
mod tests;

use std::path::{Path, PathBuf};

pub use self::address::Address;
use self::fetch::Fetcher;
pub use self::platform::Platform;
#[cfg(feature = "generator")]
pub use self::{
    cache::root as cache_root,
    hashes::{sha256, sha256_of_file},
    platform::{Arch, Os},
    project::{Binary, Wish, file_for, for_platforms, for_this_machine, latest_version, pin_without_download, wanted},
    release::{EXECUTABLE_PREFIX, create_file, files_under, is_executable_name},
};
use crate::error::{Error, Result};
use crate::mapping::{self, UpstreamPin};

/// Where a tarball holds the upstream provider.
pub const BUNDLE_FOLDER: &str = "upstream";
const BINARY_VARIABLE: &str = "BRIDGEGEN_PROVIDER_BINARY";

pub const RUNTIME_MARK_PREFIX: &str = "bridgegen runtime for mapping format ";
/// The plugin keeps this in its executable, where `package` looks for it.
pub const RUNTIME_MARK: &str = "bridgegen runtime for mapping format 2;";
const _: () = assert!(mapping::FORMAT == 2, "RUNTIME_MARK must name the mapping format");

/// For the plugin, installed in `plugin_folder`: `BRIDGEGEN_PROVIDER_BINARY`, else the binary bundled
/// under `upstream/`, else a download checked against `pin`. Blocks.
pub fn locate(plugin_folder: &Path, pin: Option<&UpstreamPin>) -> Result<PathBuf> {
    std::hint::black_box(RUNTIME_MARK);
    if let Some(named) = std::env::var_os(BINARY_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from) {
        let missing = Error::new(format!("{BINARY_VARIABLE} names no file")).at(named.display());
        return std::path::absolute(&named)
            .ok()
            .filter(|path| path.is_file())
            .ok_or(missing.remedy("correct or unset it"));
    }
    if let Some(bundled) = release::executable_in(&plugin_folder.join(BUNDLE_FOLDER)) {
        return Ok(bundled);
    }
    let remedy = format!(
        "set {BINARY_VARIABLE} to the Terraform provider's binary, or use a build of this plugin that bundles it"
    );
    let unknown =
        || Error::new("this plugin holds no Terraform provider, and has none pinned to download").remedy(&remedy);
    let pin = pin.ok_or_else(unknown)?;
    let platform = Platform::host()?;
    let fetcher = Fetcher::from_environment(Address::parse(&pin.source)?)?;
    let (Some(version), hashes @ [_, ..]) = (&pin.version, pin.hashes_for(platform)) else {
        // With nothing to check a download against, only the user's own folders are trusted.
        return fetcher.unpinned_from_disk(pin.version.as_deref(), platform)?.ok_or_else(unknown);
    };
    let fetched = fetcher.cached(version, platform, hashes).map_or_else(
        || {
            let offer = fetcher.offer(version, platform)?.ok_or_else(|| fetcher.not_found(version, platform))?;
            fetcher.install(&offer, hashes, &|_, _| ())
        },
        Ok,
    );
    fetched.map(|entry| entry.executable).map_err(|error| {
        let remedy = error.remedy.as_ref().map_or(remedy.clone(), |first| format!("{first}; or {remedy}"));
        Error { message: format!("cannot get {} {version}: {}", pin.source, error.message), ..error.remedy(remedy) }
    })
}
