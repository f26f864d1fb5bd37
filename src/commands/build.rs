//! `bridgegen build`.

use std::path::PathBuf;

use base::Result;

use super::flags::Ingredients;
use super::{build_sdks, package, tfgen};
use crate::report::Report;
use crate::session::Session;

/// Run tfgen, build-sdks and package for this machine
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bridgegen build\n  bridgegen build --provider-binary ./terraform-provider-acme")]
pub struct Arguments {
    /// Read this schema export
    #[arg(long, value_name = "FILE")]
    schema: Option<PathBuf>,
    /// Bundle this Terraform provider binary, and ask it for the schema unless there is an export
    #[arg(long, value_name = "FILE")]
    provider_binary: Option<PathBuf>,
    /// Leave the Terraform provider out; the plugin fetches it on first use
    #[arg(long, conflicts_with = "provider_binary")]
    thin: bool,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let mut report = Report::default();
        let has_export = self.schema.is_some() || session.project()?.config.upstream.schema.is_some();
        let provider_binary = self.provider_binary.clone().filter(|_| !has_export);
        let tfgen = tfgen::Arguments { schema: self.schema, provider_binary, ..Default::default() };
        report.include("tfgen", tfgen.run(session)?);
        report.include("buildSdks", build_sdks::Arguments::default().run(session)?);
        let ingredients = Ingredients { provider_binary: self.provider_binary, thin: self.thin, ..Default::default() };
        let package = package::Arguments { ingredients, ..Default::default() };
        report.include("package", package.run(session)?);
        Ok(report)
    }
}
