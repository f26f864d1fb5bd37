//! The commands that version, build and package the plugin.

use super::{Report, Session};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the version that the other commands use
    Version,
}

impl Command {
    pub fn run(self, session: &Session) -> Result<Report> {
        let version = crate::version::of_project(&session.project()?, &session.console)?.to_string();
        Ok(Report::answer(&version, serde_json::json!({"version": version})))
    }
}
