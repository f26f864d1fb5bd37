//! `bridgegen examples`.

use base::{Result, count};
use codegen::examples::{FOLDER, Projects, Provenance};
use codegen::{Language, Target};
use semver::Version;
use serde_json::json;

use super::flags;
use crate::files::Update;
use crate::project::{Project, sdks};
use crate::report::Report;
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  bridgegen examples random_password
  bridgegen examples yandex_vpc_network data.yandex_compute_image --language typescript,python";

/// Write ready-to-run Pulumi projects into examples/
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Terraform names, Pulumi names or tokens [default: every resource]
    #[arg(value_name = "RESOURCE")]
    resources: Vec<String>,
    /// Write only these languages, separated by commas
    #[arg(long, value_delimiter = ',', value_parser = flags::target())]
    language: Vec<Target>,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let Self { resources, language } = self;
        let project = session.project()?;
        let targets = if language.is_empty() {
            sdks::wanted(&project).into_iter().map(Target::Sdk).chain([Target::Yaml]).collect()
        } else {
            flags::chosen(Target::ALL, &language)
        };
        let progress = session.console.progress("Writing the examples");
        let mut projects = generate(&project, &resources, &targets)?;
        let mut update = Update::new(project.folder(), false);
        for made in &mut projects.made {
            update.add(&made.path, std::mem::take(&mut made.files))?;
        }
        let files = update.finish()?;
        drop(progress);

        for (path, cause) in &projects.skipped {
            session.console.warn(format!("{path} is left out: {cause}"));
        }
        let mut sdks = targets.iter().filter_map(|target| target.sdk());
        if sdks.any(|language| !project.path(language.folder()).is_dir()) {
            session.console.note("the projects use the SDKs in sdk/, so run `bridgegen build` before them");
        }
        let upstream = projects.made.iter().filter(|written| written.source == Provenance::Upstream).count();
        let mut text = format!(
            "{} in {FOLDER}/: {upstream} from upstream's examples, {} from required inputs.\n{}\n",
            count(projects.made.len(), "project"),
            projects.made.len() - upstream,
            files.describe(false, "bridgegen examples"),
        );
        if let Some(first) = projects.made.first() {
            text += &format!("To run one: bridgegen install && cd {} && pulumi install && pulumi up\n", first.path);
        }
        let skipped = projects
            .skipped
            .iter()
            .map(|(path, cause)| json!({"path": path, "cause": cause.kind, "detail": cause.detail}));
        Ok(Report::summary(
            text,
            json!({"projects": projects.made, "skipped": skipped.collect::<Vec<_>>(), "files": files}),
        ))
    }
}

fn generate(project: &Project, names: &[String], targets: &[Target]) -> Result<Projects> {
    let languages: Vec<Language> = targets.iter().filter_map(|target| target.sdk()).collect();
    let (package, mapping, sources) =
        (sdks::settled_package(project, &languages)?, project.load_mapping()?, project.load_examples()?);
    // An SDK that installs from git has its major version in its import path.
    let from_git: Vec<Language> = Language::ALL.into_iter().filter(|language| language.installs_from_git()).collect();
    let version = sdks::version_on_disk(project, &from_git)?.unwrap_or(Version::new(0, 0, 0));
    Projects::new(&package, &mapping, &sources, version, &project.templates(FOLDER)?, names, targets)
}
