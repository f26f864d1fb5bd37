//! `bridgegen build-sdks`.

use super::{Report, Session};
use crate::error::{Error, Result};

/// Write the Node, Python, Go and .NET SDKs
#[derive(Default, clap::Args)]
pub struct Arguments {
    /// Write nothing, and fail with a diff if the SDKs on disk are stale
    #[arg(long)]
    pub check: bool,
}

impl Arguments {
    pub fn run(self, _session: &Session) -> Result<Report> {
        Err(Error::new("build-sdks is not built yet"))
    }
}
