//! `bridgegen tfgen`.

use std::path::PathBuf;

use serde_json::json;

use super::{Report, Session};
use crate::docs::{self, UpstreamDocs};
use crate::error::{Error, Result};
use crate::files::Update;
use crate::project::{PLUGINS_FOLDER, Project, plugin_folder};
use crate::tfgen::baseline::Baseline;
use crate::tfgen::history::History;
use crate::tfgen::source::{self, Origin};
use crate::tfgen::summary::Summary;
use crate::tfgen::{self, Findings, Generated, Inputs};
use crate::{config, lock, mapping, schema};

const EXAMPLES: &str = "Examples:
  terraform providers schema -json | bridgegen tfgen --schema -
  bridgegen tfgen --provider-binary terraform-provider-acme --docs ../upstream/docs
  bridgegen tfgen --baseline ../pulumi-acme/provider/cmd/pulumi-resource-acme";

/// Write the Pulumi schema and the plugin's mapping
#[derive(Default, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Read this output of `terraform providers schema -json`; `-` is standard input
    #[arg(long, value_name = "FILE")]
    pub schema: Option<PathBuf>,
    /// Ask this Terraform provider for its schema
    #[arg(long, value_name = "FILE", conflicts_with = "schema")]
    pub provider_binary: Option<PathBuf>,
    /// Take over the package whose schema.json is in DIR, keeping its names and choices
    #[arg(long, value_name = "DIR")]
    pub baseline: Option<PathBuf>,
    /// The package's name, which also picks among the providers of an export
    #[arg(long)]
    pub name: Option<String>,
    #[command(flatten)]
    pub docs: docs::Options,
    /// Write nothing, and fail with a diff if the files on disk are stale
    #[arg(long)]
    pub check: bool,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let (project, console) = (session.project()?, &session.console);
        let mut lock = project.load_lock()?;
        let baseline = self.baseline.as_deref().map(Baseline::load).transpose()?;
        let name = self.stated_name(&project)?.or(baseline.as_ref().map(Baseline::name)).or(lock.name.clone());
        let origin =
            self.schema.map(Origin::Export).or(self.provider_binary.map(Origin::Binary)).unwrap_or(Origin::Configured);
        let source = source::load(origin, name.as_deref(), &project, &lock, console)?;
        let name = name.unwrap_or_else(|| source.package_name());
        config::check_package_name(&name)?;

        let _progress = console.progress("Generating the schema");
        let docs = UpstreamDocs::load(&project, &self.docs, &source.prefix, source.pin.as_ref(), console)?;
        let members = source.schema.resources.keys().chain(source.schema.data_sources.keys());
        let fractions = members.map(|member| (member.clone(), docs.fractional_fields(member))).collect();
        let mut findings = Findings::default();
        if let Some(baseline) = baseline {
            baseline.take_over(&source.schema, &source.prefix, &project.config, &mut lock, &mut findings)?;
        }
        let history = History::new(&project, lock.name.as_deref().unwrap_or(&name));
        let mut generated = tfgen::generate(&Inputs {
            schema: &source.schema,
            prefix: &source.prefix,
            package: &name,
            config: &project.config,
            lock: &lock,
            fractions: &fractions,
            was_released: &|token| history.was_released(token),
        })?;
        drop(lock);
        let docs_report = docs.attach(&mut generated.package, &generated.mapping, &source.schema);
        generated.override_descriptions();
        generated.lock.upstream = source.pin;
        drop(source.schema);
        write(generated, findings, docs_report, &project, self.check)
    }

    fn stated_name(&self, project: &Project) -> Result<Option<String>> {
        match (&self.name, &project.config.name) {
            (Some(flag), Some(key)) if flag != key => {
                let error = Error::new(format!("--name says `{flag}`, and this line says `{key}`"));
                Err(error.at(project.config.place(&["name"])).remedy("drop the flag, or change the line"))
            }
            (flag, key) => Ok(flag.clone().or(key.clone())),
        }
    }
}

fn write(generated: Generated, mut findings: Findings, docs: Report, project: &Project, check: bool) -> Result<Report> {
    let Generated { package, mapping, lock, findings: found, .. } = generated;
    findings.absorb(found);
    let mut update = Update::new(project.root(), check);
    // Each is dropped as soon as it is text, since a large provider's are tens of megabytes.
    let path = |file: &str| format!("{}/{file}", plugin_folder(&package.name));
    let (mapping, lock) = rayon::join(|| { mapping }.to_json(), || { lock }.to_toml());
    update.replace(lock::FILE_NAME, lock.into_bytes())?;
    update.add_group(update.group(PLUGINS_FOLDER, |sink| {
        sink(path(mapping::FILE_NAME), mapping)?;
        sink(path(schema::FILE_NAME), schema::write(&package))
    })?)?;
    let outcome = update.finish()?;

    let summary = Summary::new(&package, findings);
    // The process may end before a large one is freed.
    rayon::spawn(move || drop(package));
    let mut report = Report::summary(if check { String::new() } else { summary.text() }, &summary);
    report.include("docs", if check { Report { text: String::new(), ..docs } } else { docs });
    report.text += &outcome.describe(check, "bridgegen tfgen");
    report.json.insert("files".into(), json!(outcome));
    Ok(report.failed_if(check && outcome.changed()))
}
