//! The commands that start a provider repository and release from it.

use super::{Report, Session};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _session: &Session) -> Result<Report> {
        match self {}
    }
}
