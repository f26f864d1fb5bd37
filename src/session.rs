//! What every command is given.

use std::path::PathBuf;

use base::{Console, Result};

use crate::project::Project;

pub struct Session {
    pub console: Console,
    /// From `--set-version` or `PROVIDER_VERSION`.
    pub version_override: Option<String>,
}

impl Session {
    /// The project in the working directory, to which `-C` has already moved.
    pub fn project(&self) -> Result<Project> {
        Project::open(PathBuf::new(), self.version_override.clone())
    }
}
