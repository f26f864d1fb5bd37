//! Finds, downloads and verifies the upstream provider's binary. It knows no project, and both programs use it.
//!
//! A package is accepted only if it has a hash of its *pin*, wherever the user's Terraform CLI config says to fetch it
//! from. The crate `pinning` makes the pins.

mod address;
mod cache;
mod cli_config;
mod fetch;
mod hashes;
mod hcl;
pub mod http;
mod mirror;
mod platform;
mod registry;
mod release;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use base::{Error, Result};
use mapping::UpstreamPin;

pub use self::address::{Address, OPENTOFU_HOST};
pub use self::cache::{Entry as CacheEntry, root as cache_root};
pub use self::fetch::{Fetcher, Location, Offer, check_version};
pub use self::hashes::{ANY_PLATFORM, PinnedHashes, ZIP_SCHEME, parse_checksums, sha256, sha256_of_file, share_one};
pub use self::hcl::Setting;
pub use self::mirror::folder_offer;
pub use self::platform::{Arch, Os, Platform};
pub use self::registry::Signed;
pub use self::release::{EXECUTABLE_PREFIX, create_file, files_under, is_executable_name};

/// Where a tarball holds the upstream provider.
pub const BUNDLE_FOLDER: &str = "upstream";
/// Names a binary that a plugin runs in place of its own.
pub const BINARY_VARIABLE: &str = "BRIDGEGEN_PROVIDER_BINARY";

/// For the plugin, installed in `plugin_folder`: `BRIDGEGEN_PROVIDER_BINARY`, else the binary bundled
/// under `upstream/`, else a download checked against `pin`. Blocks.
pub fn locate(plugin_folder: &Path, pin: Option<&UpstreamPin>) -> Result<PathBuf> {
    if let Some(named) = std::env::var_os(BINARY_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from) {
        let missing = Error::input(format!("{BINARY_VARIABLE} names no file")).at(named.display());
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
        || Error::input("this plugin holds no Terraform provider, and has none pinned to download").remedy(&remedy);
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
