//! `bridgegen build` and `bridgegen install`: the provider on the maintainer's own machine.

use std::collections::BTreeMap;
use std::path::PathBuf;

use semver::Version;
use serde_json::json;

use super::PackageArguments;
use crate::cli::{Report, Session, build_sdks, tfgen};
use crate::error::{Context, Result};
use crate::model::Language;
use crate::package::{self, Choices, Platform};
use crate::project::Project;
use crate::{sdk, text, version};

/// Run tfgen, build-sdks and package for this machine
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bridgegen build\n  bridgegen build --provider-binary ./terraform-provider-acme")]
pub struct Build {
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

impl Build {
    pub fn run(self, session: &Session) -> Result<Report> {
        let mut report = Report::default();
        let has_export = self.schema.is_some() || session.project()?.config.upstream.schema.is_some();
        let provider_binary = self.provider_binary.clone().filter(|_| !has_export);
        let tfgen = tfgen::Arguments { schema: self.schema, provider_binary, ..Default::default() };
        report.include("tfgen", tfgen.run(session)?);
        report.include("buildSdks", build_sdks::Arguments::default().run(session)?);
        let package = PackageArguments { provider_binary: self.provider_binary, thin: self.thin, ..Default::default() };
        report.include("package", package.run(session)?);
        Ok(report)
    }
}

/// Put this machine's plugin into Pulumi's cache, to try the provider before a release
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bridgegen build && bridgegen install")]
pub struct Install {
    /// Bundle this Terraform provider binary instead of a download
    #[arg(long, value_name = "FILE")]
    provider_binary: Option<PathBuf>,
    /// Leave the Terraform provider out; the plugin fetches it on first use
    #[arg(long, conflicts_with = "provider_binary")]
    thin: bool,
}

impl Install {
    pub fn run(self, session: &Session) -> Result<Report> {
        let (project, console) = (session.project()?, &session.console);
        let host = Platform::host()?;
        let choices = Choices {
            platforms: vec![host],
            provider_binary: self.provider_binary,
            thin: self.thin,
            is_local: true,
            ..Choices::default()
        };
        let (name, version) = (project.name()?, version::of_project(&project, console)?);
        let usage = usage(&project, &version, session)?;
        let folder = package::install::install(&project, &version, &choices, console)?;

        let mut text = format!("Installed the plugin {name} {version} in {}\n", folder.display());
        for (language, commands) in &usage {
            text += &format!("\nIn a {} program's folder:\n  {}\n", language.name(), commands.join("\n  "));
        }
        let json = json!({"name": name, "version": version, "folder": folder.to_string_lossy(), "usage": usage});
        Ok(Report::summary(text, json))
    }
}

/// The commands that give a program each SDK that is on disk.
fn usage(project: &Project, version: &Version, session: &Session) -> Result<BTreeMap<Language, Vec<String>>> {
    let root = std::path::absolute(project.path(sdk::FOLDER)).on_file("find", project.root())?;
    let languages: Vec<Language> =
        Language::ALL.into_iter().filter(|language| root.join(language.name()).is_dir()).collect();
    match sdk::version_on_disk(project, &languages) {
        _ if languages.is_empty() => session.console.note("there is no SDK yet; `bridgegen build-sdks` writes them"),
        Ok(Some(carried)) if carried == *version => {}
        _ => session.console.warn(format!(
            "the SDKs are not at version {version}, so they will ask for another plugin; run `bridgegen build-sdks`"
        )),
    }
    let commands = |language: Language| {
        let folder = quoted(&root.join(language.name()).to_string_lossy());
        Ok(match language {
            Language::Nodejs => vec![format!("npm install --install-links {folder}")],
            Language::Python => vec![format!("pip install {folder}")],
            Language::Go => {
                let manifest = text::read(&root.join("go.mod"))?;
                let module = manifest.lines().find_map(|line| line.strip_prefix("module ")).unwrap_or_default().trim();
                let replacement = quoted(&format!("{module}={}", root.display()));
                vec![format!("go mod edit -replace {replacement}"), "go mod tidy".to_owned()]
            }
            Language::Dotnet => vec![format!("dotnet add reference {folder}")],
        })
    };
    languages.iter().map(|&language| Ok((language, commands(language)?))).collect()
}

/// For a POSIX shell or PowerShell.
fn quoted(word: &str) -> String {
    if word.chars().all(|letter| letter.is_alphanumeric() || "/._-=:+".contains(letter)) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
}
