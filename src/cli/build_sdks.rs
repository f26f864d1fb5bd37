//! `bridgegen build-sdks`.

use serde_json::json;

use super::{Report, Session};
use crate::error::Result;
use crate::model::Language;
use crate::{release, sdk, version};

const EXAMPLES: &str = "Examples:
  bridgegen build-sdks
  bridgegen build-sdks --language nodejs,python --pack
  bridgegen build-sdks --check";

/// Write the Node, Python, Go and .NET SDKs
#[derive(Default, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Write only these SDKs, separated by commas
    #[arg(long, value_delimiter = ',')]
    pub language: Vec<Language>,
    /// Also build the npm, PyPI and NuGet packages, which needs those toolchains
    #[arg(long, conflicts_with = "check")]
    pub pack: bool,
    /// Write nothing, and fail with a diff if the SDKs on disk are stale
    #[arg(long)]
    pub check: bool,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let project = session.project()?;
        let is_wanted = |language: &Language| self.language.is_empty() || self.language.contains(language);
        let languages: Vec<Language> = Language::ALL.into_iter().filter(is_wanted).collect();
        // Every commit has a new version, so committed SDKs would otherwise always be stale.
        let carried = if self.check { sdk::version_on_disk(&project, &languages)? } else { None };
        let version = carried.map_or_else(|| version::of_project(&project, &session.console), Ok)?;

        let progress = session.console.progress("Generating the SDKs");
        let outcome = if self.check { sdk::check } else { sdk::write }(&project, &languages, &version)?;
        drop(progress);

        let folders: Vec<String> =
            languages.iter().map(|language| format!("{}/{}", sdk::FOLDER, language.name())).collect();
        let account = outcome.describe(self.check, "bridgegen build-sdks");
        let text = format!("SDKs at version {version}: {}\n{account}\n", folders.join(", "));
        let json = json!({"version": version, "languages": languages, "files": outcome, "pack": null});
        let mut report = Report::summary(text, json).failed_if(self.check && outcome.changed());
        if self.pack {
            report.include("pack", release::pack::run(&project, &languages, &version, &session.console)?);
        }
        Ok(report)
    }
}
