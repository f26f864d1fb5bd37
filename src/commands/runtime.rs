//! `bridgegen runtime`.

use std::path::PathBuf;

use base::{Context, Result};
use release::package::runtime;
use serde_json::json;
use upstream::{Arch, Os};

use super::flags;
use crate::plugin_sources;
use crate::report::Report;
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  bridgegen runtime --os darwin --arch arm64
  bridgegen runtime --all";

/// Build and cache the plugin runtime for a platform
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The runtime's operating system [default: this machine's]
    #[arg(long, value_parser = flags::os())]
    os: Option<Os>,
    /// The runtime's processor [default: this machine's]
    #[arg(long, value_parser = flags::arch())]
    arch: Option<Arch>,
    /// Build all six, or in a project those listed under [publish]
    #[arg(long, conflicts_with_all = ["os", "arch"])]
    all: bool,
    /// Also copy it into DIR, for use as BRIDGEGEN_RUNTIMES
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let (mut text, mut runtimes) = (String::new(), Vec::new());
        for platform in flags::platforms(self.os, self.arch, self.all, &session.project()?.config)? {
            let (mut path, built) = runtime::build(platform, &plugin_sources::embedded(), &session.console)?;
            if let Some(folder) = &self.out {
                let copy = folder.join(path.file_name().unwrap_or_default());
                std::fs::create_dir_all(folder).on_file("create", folder)?;
                // Copying a file onto itself would empty it.
                if copy.canonicalize().ok() != path.canonicalize().ok() {
                    std::fs::copy(&path, &copy).on_file("write", &copy)?;
                }
                path = copy;
            }
            text += &format!(
                "{} the {platform} runtime: {}\n",
                if built { "Built" } else { "Already had" },
                path.display()
            );
            runtimes.push(json!({"platform": platform, "path": path.to_string_lossy(), "built": built}));
        }
        Ok(Report::summary(text, json!({"runtimes": runtimes})))
    }
}
