//! `bridgegen tfgen`.

use super::{Report, Session};
use crate::error::{Error, Result};

/// Write the Pulumi schema and the plugin's mapping
#[derive(Default, clap::Args)]
pub struct Arguments {
    /// Write nothing, and fail with a diff if the files on disk are stale
    #[arg(long)]
    pub check: bool,
}

impl Arguments {
    pub fn run(self, _session: &Session) -> Result<Report> {
        Err(Error::new("tfgen is not built yet"))
    }
}
