//! `bridgegen build-sdks`.

use base::Result;
use codegen::Language;
use serde_json::json;

use super::flags;
use crate::project::{Project, sdks};
use crate::report::Report;
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  bridgegen build-sdks
  bridgegen build-sdks --language nodejs,python --pack
  bridgegen build-sdks --check";

/// Write the Node, Python, Go and .NET SDKs, and the Java one if the project has a [java] table
#[derive(Default, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Write only these SDKs, separated by commas
    #[arg(long, value_delimiter = ',', value_parser = flags::language())]
    pub language: Vec<Language>,
    /// Also build the npm, PyPI, NuGet and Maven packages, which needs those toolchains
    #[arg(long, conflicts_with = "check")]
    pub pack: bool,
    /// Write nothing, and fail with a diff if the SDKs on disk are stale
    #[arg(long)]
    pub check: bool,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let project = session.project()?;
        let languages = if self.language.is_empty() {
            sdks::wanted(&project)
        } else {
            flags::chosen(Language::ALL, &self.language)
        };
        // Every commit has a new version, so committed SDKs would otherwise always be stale.
        let carried = if self.check { sdks::version_on_disk(&project, &languages)? } else { None };
        let version = carried.map_or_else(|| project.version(&session.console), Ok)?;

        let progress = session.console.progress("Generating the SDKs");
        let outcome = if self.check { sdks::check } else { sdks::write }(&project, &languages, &version)?;
        drop(progress);

        let folders: Vec<String> = languages.iter().map(|language| language.folder()).collect();
        let account = outcome.describe(self.check, "bridgegen build-sdks");
        let text = format!("SDKs at version {version}: {}\n{account}\n", folders.join(", "));
        let json = json!({"version": version, "languages": languages, "files": outcome, "pack": null});
        let mut report = Report::summary(text, json).failed_if(self.check && outcome.changed());
        if self.pack {
            report.include("pack", pack(&project, &languages, session)?);
        }
        Ok(report)
    }
}

fn pack(project: &Project, languages: &[Language], session: &Session) -> Result<Report> {
    let packed = release::pack::all(&project.root, languages, &session.console)?;
    let mut text: String = packed.iter().map(|packed| format!("Packed {}\n", packed.path.display())).collect();
    for language in languages.iter().filter(|language| language.installs_from_git()) {
        text += &format!("{} needs no package: it installs from the git tag.\n", language.backend().reference.title);
    }
    Ok(Report::summary(text, json!({"packages": packed})))
}
