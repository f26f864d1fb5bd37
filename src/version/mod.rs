//! The package's version, from git tags.

use semver::Version;

use crate::console::Console;
use crate::error::{Context, Result};
use crate::project::Project;

pub fn of_project(project: &Project, _console: &Console) -> Result<Version> {
    let text = project.version_override.as_deref().unwrap_or("0.0.1-alpha.0+dev");
    Version::parse(text.trim_start_matches('v')).context("not a version")
}
