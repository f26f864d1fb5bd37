//! `bridgegen tfgen`.

use std::path::PathBuf;

use base::{Console, Error, Result};
use codegen::examples;
use docs::{Attached, Reading, UpstreamDocs};
use formats::schema::PLUGINS_FOLDER;
use formats::{config, lock, schema};
use mapping::UpstreamPin;
use serde_json::json;
use tfgen::{Baseline, Findings, Generated, Inputs, Inquiry, Summary};

use crate::files::Update;
use crate::git::Prompts;
use crate::project::provided::{Loaded, Origin};
use crate::project::released::Released;
use crate::project::{Project, fetched_docs, pages, plugin_folder, provided, published, readme};
use crate::report::Report;
use crate::session::Session;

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
    pub docs: DocsFlags,
    /// Write nothing, and fail with a diff if the files on disk are stale
    #[arg(long)]
    pub check: bool,
}

#[derive(Default, clap::Args)]
pub struct DocsFlags {
    /// Take descriptions and examples from the provider's Markdown in DIR
    #[arg(long, value_name = "DIR")]
    docs: Option<PathBuf>,
    /// Read no Markdown, and keep the export's own descriptions
    #[arg(long)]
    skip_docs: bool,
    /// Leave the examples out of the descriptions
    #[arg(long)]
    skip_examples: bool,
}

impl DocsFlags {
    /// `prefix` is the provider's Terraform name.
    fn read(
        &self,
        project: &Project,
        prefix: &str,
        pin: Option<&UpstreamPin>,
        console: &Console,
    ) -> Result<UpstreamDocs> {
        let config = &project.config;
        let version = pin.and_then(|pin| pin.version.as_deref()).or(config.upstream.version.as_deref());
        let folder = match (&self.docs, &config.docs.repository) {
            _ if self.skip_docs => None,
            (Some(folder), _) => Some(folder.clone()),
            (None, Some(repository)) => {
                Some(fetched_docs::checkout(repository, project, version, Prompts::Allowed, console)?)
            }
            (None, None) => config.docs.path.as_ref().map(|path| project.path(path)),
        };
        let files = folder.as_deref().map(pages::read).transpose()?.unwrap_or_default();
        let address = pin.map(|pin| pin.source.as_str()).or(config.upstream.source.as_deref());
        let reading = Reading { edits: &config.docs.edits, prefix, address, skip_examples: self.skip_examples };
        let docs = UpstreamDocs::new(files, &reading)?;
        for find in docs.unused_edits() {
            console.warn(format!("the docs edit that finds {find:?} matches nothing in its files"));
        }
        Ok(docs)
    }
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        self.run_in(session.project()?, &session.console)
    }

    pub fn run_in(self, project: Project, console: &Console) -> Result<Report> {
        let mut lock = project.load_lock()?;
        let baseline = self.baseline.as_deref().map(published::baseline).transpose()?;
        let name = self.stated_name(&project)?.or(baseline.as_ref().map(Baseline::name)).or(lock.name.clone());
        let origin =
            self.schema.map(Origin::Export).or(self.provider_binary.map(Origin::Binary)).unwrap_or(Origin::Configured);
        let Loaded { provided, pin, examiner } =
            provided::load(origin, name.as_deref(), project.request(lock.upstream.as_ref()), console)?;
        let name = name.unwrap_or_else(|| provided.package_name());
        config::check_package_name(&name)?;

        let mut findings = Findings::default();
        if let Some(examiner) = examiner {
            let version = pin.as_ref().and_then(|pin| pin.version.as_deref());
            let inquiry =
                Inquiry { validator: &examiner, schema: &provided.schema, version, config: &project.config, console };
            inquiry.ask(&mut lock.answers, &mut findings);
        }

        let _progress = console.progress("Generating the schema");
        let docs = self.docs.read(&project, &provided.prefix, pin.as_ref(), console)?;
        if let Some(baseline) = baseline {
            baseline.take_over(&provided.schema, &provided.prefix, &project.config, &mut lock, &mut findings)?;
        }
        let released = Released::new(&project, lock.name.as_deref().unwrap_or(&name));
        let mut generated = tfgen::generate(&Inputs {
            schema: &provided.schema,
            prefix: &provided.prefix,
            package: &name,
            config: &project.config,
            lock: &lock,
            hints: &docs.hints(&provided.schema),
            was_released: &|token| released.was_released(token),
        })?;
        drop(lock);
        let attached = docs.attach(&mut generated.package, &generated.mapping, &provided.schema);
        generated.override_descriptions();
        generated.lock.upstream = pin;
        drop(provided.schema);
        write(generated, findings, attached, &project, self.check)
    }

    fn stated_name(&self, project: &Project) -> Result<Option<String>> {
        match (&self.name, &project.config.name) {
            (Some(flag), Some(key)) if flag != key => {
                let error = Error::input(format!("--name says `{flag}`, and this line says `{key}`"));
                Err(error.at(project.config.place(&["name"])).remedy("drop the flag, or change the line"))
            }
            (flag, key) => Ok(flag.clone().or(key.clone())),
        }
    }
}

fn write(
    generated: Generated,
    mut findings: Findings,
    docs: Attached,
    project: &Project,
    check: bool,
) -> Result<Report> {
    let Generated { package, mapping, lock, findings: found, .. } = generated;
    findings.absorb(found);
    let mut update = Update::new(project.folder(), check);
    // Each is dropped as soon as it is text, since a large provider's are tens of megabytes.
    let path = |file: &str| format!("{}/{file}", plugin_folder(&package.name));
    let released = lock.released.clone();
    readme::follow(project, &package, released.as_ref().map_or(0, |version| version.major), &mut update)?;
    let (mapping, lock) = rayon::join(|| { mapping }.to_json(), || { lock }.to_toml());
    update.replace(lock::FILE_NAME, lock.into_bytes())?;
    update.add_group(update.group(PLUGINS_FOLDER, |sink| {
        sink(path(mapping::FILE_NAME), mapping)?;
        docs.examples.to_json().map(|json| sink(path(examples::FILE_NAME), json)).transpose()?;
        sink(path(schema::FILE_NAME), schema::write_released(&package, released.as_ref()))
    })?)?;
    let outcome = update.finish()?;

    let summary = Summary::new(&package, findings);
    // The process may end before a large one is freed.
    rayon::spawn(move || drop(package));
    let has_lock_changed = outcome.written.iter().any(|path| path == lock::FILE_NAME);
    let mut report = Report::summary(if check { String::new() } else { summary.text(has_lock_changed) }, &summary);
    let docs_text = if check || !outcome.changed() { String::new() } else { docs.summary.text() };
    report.include("docs", Report::summary(docs_text, &docs.summary));
    report.text += &outcome.describe(check, "bridgegen tfgen");
    report.json.insert("files".into(), json!(outcome));
    Ok(report.failed_if(check && outcome.changed()))
}
