//! Versions as people write them.

use base::{Error, Result};
use semver::Version;

/// The build metadata of a version that was computed while a tracked file had changes.
pub const DIRTY: &str = "dirty";

/// A semantic version, with or without its `v`.
pub fn parse(text: &str) -> Result<Version> {
    let text = text.trim();
    Version::parse(text.strip_prefix('v').unwrap_or(text)).map_err(|cause| {
        Error::input(format!("{text:?} is not a semantic version: {cause}"))
            .remedy("write all three numbers, as in 1.2.0 or 1.2.0-rc.1")
    })
}

/// Whether the version was computed while a tracked file had changes.
pub fn is_dirty(version: &Version) -> bool {
    version.build.split('.').any(|part| part == DIRTY)
}
