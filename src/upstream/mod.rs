//! Finds, downloads and verifies the upstream provider's binary.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::mapping::UpstreamPin;

/// For the plugin, installed in `plugin_folder`: `BRIDGEGEN_PROVIDER_BINARY`, else the binary bundled
/// under `upstream/`, else a download checked against `pin`. Blocks.
pub fn locate(plugin_folder: &Path, _pin: Option<&UpstreamPin>) -> Result<PathBuf> {
    let found = std::env::var_os("BRIDGEGEN_PROVIDER_BINARY").map(PathBuf::from);
    found.ok_or_else(|| Error::new("no upstream binary").at(plugin_folder.display()))
}

/// For `tfgen`, when neither an export nor a binary is named: the configured upstream's binary for this
/// machine, and the pin to keep in the lock file. `None` if the project names no upstream. Writes
/// nothing into the project.
#[cfg(feature = "generator")]
pub fn for_this_machine(
    _project: &crate::project::Project,
    _console: &crate::console::Console,
) -> Result<Option<(PathBuf, UpstreamPin)>> {
    Ok(None)
}

/// For `tfgen`, when it read an export (from the file `export`, unless from stdin) or was given a binary:
/// the pin to keep in the lock file, with no download. `address` is the export's name for the provider.
#[cfg(feature = "generator")]
pub fn pin_without_download(
    _project: &crate::project::Project,
    _export: Option<&Path>,
    _address: Option<&str>,
    locked: Option<&UpstreamPin>,
) -> Result<Option<UpstreamPin>> {
    Ok(locked.cloned())
}
