//! `bridgegen docs`.

use std::path::PathBuf;

use serde_json::json;

use super::{Report, Session};
use crate::docs::{self, SITE_FOLDER};
use crate::error::Result;
use crate::files::Update;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the Pulumi Registry's pages and a static reference site
    #[command(
        after_help = "Examples:\n  bridgegen tfgen --docs upstream/docs && bridgegen docs\n  bridgegen docs --out public"
    )]
    Docs {
        /// Write the pages into DIR, and the site into DIR/site
        #[arg(long, value_name = "DIR", default_value = "docs")]
        out: PathBuf,
        /// Write nothing, and fail if the files on disk are out of date
        #[arg(long)]
        check: bool,
    },
}

impl Command {
    pub fn run(self, session: &Session) -> Result<Report> {
        let Self::Docs { out, check } = self;
        let project = session.project()?;
        let _progress = session.console.progress("Writing the documentation");
        let mut update = Update::new(&project.path(&out), check);
        update.add("", docs::generate(&project)?)?;
        let outcome = update.finish()?;
        let site = out.join(SITE_FOLDER).join("index.html");
        let mut text = outcome.describe(check, "bridgegen docs");
        if !check {
            text +=
                &format!("\nThe Registry's pages are in {}. Open {} to read the site.", out.display(), site.display());
        }
        Ok(Report::summary(text, json!({"site": site.to_string_lossy(), "files": outcome}))
            .failed_if(check && outcome.changed()))
    }
}
