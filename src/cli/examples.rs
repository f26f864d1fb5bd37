//! `bridgegen examples`.

use serde_json::json;

use super::{Report, Session};
use crate::console::count;
use crate::error::Result;
use crate::examples::Target;
use crate::examples::projects::{self, FOLDER, Source};
use crate::sdk;

const EXAMPLES: &str = "Examples:
  bridgegen examples random_password
  bridgegen examples yandex_vpc_network data.yandex_compute_image --language typescript,python";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write ready-to-run Pulumi projects into examples/
    #[command(after_help = EXAMPLES)]
    Examples {
        /// Terraform names, Pulumi names or tokens [default: every resource]
        #[arg(value_name = "RESOURCE")]
        resources: Vec<String>,
        /// Write only these languages, separated by commas
        #[arg(long, value_delimiter = ',')]
        language: Vec<Target>,
    },
}

impl Command {
    pub fn run(self, session: &Session) -> Result<Report> {
        let Self::Examples { resources, language } = self;
        let project = session.project()?;
        let targets: Vec<Target> =
            Target::ALL.into_iter().filter(|it| language.is_empty() || language.contains(it)).collect();
        let progress = session.console.progress("Writing the examples");
        let account = projects::write(&project, &resources, &targets)?;
        drop(progress);

        for (path, cause) in &account.skipped {
            session.console.warn(format!("{path} is left out: {cause}"));
        }
        let mut sdks = targets.iter().filter_map(|target| target.sdk());
        if sdks.any(|language| !project.path(sdk::FOLDER).join(language.name()).is_dir()) {
            session.console.note("the projects use the SDKs in sdk/, so run `bridgegen build` before them");
        }
        let upstream = account.projects.iter().filter(|written| written.source == Source::Upstream).count();
        let mut text = format!(
            "{} in {FOLDER}/: {upstream} from upstream's examples, {} from required inputs.\n{}\n",
            count(account.projects.len(), "project"),
            account.projects.len() - upstream,
            account.files.describe(false, "bridgegen examples"),
        );
        if let Some(first) = account.projects.first() {
            text += &format!("To run one: bridgegen install && cd {} && pulumi install && pulumi up\n", first.path);
        }
        let skipped = account
            .skipped
            .iter()
            .map(|(path, cause)| json!({"path": path, "cause": cause.kind, "detail": cause.detail}));
        Ok(Report::summary(
            text,
            json!({"projects": account.projects, "skipped": skipped.collect::<Vec<_>>(), "files": account.files}),
        ))
    }
}
