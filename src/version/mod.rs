//! The package's version, from git tags.

mod changes;
mod describe;
mod forms;
pub mod git;
#[cfg(test)]
mod tests;

use semver::Version;

pub use self::describe::{Options, describe};
pub use self::forms::{dotnet, javascript, python};
use crate::console::Console;
use crate::error::{Error, Result};
use crate::project::Project;

const WITHOUT_GIT: &str = "0.0.1-alpha.0+dev";
pub const DIRTY: &str = "dirty";

/// The version that every command uses.
pub fn of_project(project: &Project, console: &Console) -> Result<Version> {
    if let Some(text) = &project.version_override {
        return parse(text).map_err(|error| error.at("--set-version or PROVIDER_VERSION"));
    }
    let reason = match git::open(project.root())? {
        None => "this folder is not in a git repository",
        Some(repository) if git::has_no_commit(&repository) => "the git repository has no commit yet",
        Some(repository) => {
            let options = Options { tag_is_final: true, ..Options::from_environment()? };
            return describe(&repository, "HEAD", &options, console);
        }
    };
    console.note(format!("{reason}, so the version is {WITHOUT_GIT}; --set-version gives another"));
    parse(WITHOUT_GIT)
}

/// A semantic version, with or without its `v`.
pub fn parse(text: &str) -> Result<Version> {
    let text = text.trim();
    Version::parse(text.strip_prefix('v').unwrap_or(text)).map_err(|cause| {
        Error::new(format!("{text:?} is not a semantic version: {cause}"))
            .remedy("write all three numbers, as in 1.2.0 or 1.2.0-rc.1")
    })
}

/// Whether the version was computed while a tracked file had changes.
pub fn is_dirty(version: &Version) -> bool {
    version.build.split('.').any(|part| part == DIRTY)
}
