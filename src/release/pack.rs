//! Packs the SDKs with each ecosystem's own tools.

use crate::cli::Report;
use crate::console::Console;
use crate::error::{Error, Result};
use crate::model::Language;
use crate::project::Project;

/// For `build-sdks --pack`, once the SDKs are on disk.
pub fn run(_project: &Project, _languages: &[Language], _version: &semver::Version, _: &Console) -> Result<Report> {
    Err(Error::new("--pack is not built yet"))
}
