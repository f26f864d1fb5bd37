//! `bridgegen docs`.

use std::path::PathBuf;

use base::Result;
use docs::SITE_FOLDER;
use serde_json::json;

use crate::project::documentation::{self, Extent};
use crate::report::Report;
use crate::session::Session;

/// Write the Pulumi Registry's pages and a static reference site
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bridgegen tfgen --docs upstream/docs && bridgegen docs\n  bridgegen docs --out public"
)]
pub struct Arguments {
    /// Write the pages into DIR, and the site into DIR/site
    #[arg(long, value_name = "DIR", default_value = documentation::FOLDER)]
    out: PathBuf,
    /// Write nothing, and fail if the files on disk are out of date
    #[arg(long)]
    pub check: bool,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let Self { out, check } = self;
        let project = session.project()?;
        let _progress = session.console.progress("Writing the documentation");
        let outcome = documentation::update(&project, &out, Extent::PagesAndSite, check)?;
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
