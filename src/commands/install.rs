//! `bridgegen install`.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;

use base::{Context, Result};
use codegen::{Language, LocalSdk, SDK_FOLDER};
use release::package::{DIST, PluginKind, asset_name, inspect, install};
use semver::Version;
use serde_json::json;
use upstream::Platform;

use super::flags::Ingredients;
use super::package;
use crate::project::{Project, sdks};
use crate::report::Report;
use crate::session::Session;

/// Put this machine's plugin into Pulumi's cache, to try the provider before a release
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bridgegen build && bridgegen install")]
pub struct Arguments {
    /// Bundle this Terraform provider binary instead of a download
    #[arg(long, value_name = "FILE")]
    provider_binary: Option<PathBuf>,
    /// Leave the Terraform provider out; the plugin fetches it on first use
    #[arg(long, conflicts_with = "provider_binary")]
    thin: bool,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let (project, console) = (session.project()?, &session.console);
        let (name, version) = (project.name()?, project.version(console)?);
        let usage = usage(&project, &version, session)?;
        let has_flag = self.thin || self.provider_binary.is_some();
        let folder = match packaged_by_hand(&project, &name, &version).filter(|_| !has_flag) {
            Some(tarball) => {
                console.note(format!("installing {}", tarball.display()));
                install::from_tarball(&tarball, &name, &version)?
            }
            None => {
                let ingredients =
                    Ingredients { provider_binary: self.provider_binary, thin: self.thin, ..Default::default() };
                let flags = package::Arguments { ingredients, ..Default::default() };
                install::from_plan(&flags.plan(&project, &version, true, console)?)?
            }
        };

        let mut text = format!("Installed the plugin {name} {version} in {}\n", folder.display());
        for (language, commands) in &usage {
            text += &format!("\nIn a {} program's folder:\n  {}\n", language.name(), commands.join("\n  "));
        }
        let json = json!({"name": name, "version": version, "folder": folder.to_string_lossy(), "usage": usage});
        Ok(Report::summary(text, json))
    }
}

/// An up-to-date tarball whose binary came from a flag, and which the project could not make again by itself.
fn packaged_by_hand(project: &Project, name: &str, version: &Version) -> Option<PathBuf> {
    let upstream = &project.config.upstream;
    let host = Platform::host().ok().filter(|_| upstream.source.is_none() && upstream.binary.is_none())?;
    let path = project.path(DIST).join(asset_name(name, version, host));
    let contents = inspect(File::open(&path).ok()?, name, host).ok()?;
    (contents.kind != PluginKind::Thin && package::is_current(project, version, &contents).ok()?).then_some(path)
}

/// The commands that give a program each SDK that is on disk.
fn usage(project: &Project, version: &Version, session: &Session) -> Result<BTreeMap<Language, Vec<String>>> {
    let root = std::path::absolute(project.path(SDK_FOLDER)).on_file("find", project.folder())?;
    let languages: Vec<Language> =
        Language::ALL.into_iter().filter(|language| root.join(language.name()).is_dir()).collect();
    if languages.is_empty() {
        session.console.note("there is no SDK yet; `bridgegen build-sdks` writes them");
        return Ok(BTreeMap::new());
    }
    let carried = sdks::version_on_disk(project, &languages).ok().flatten();
    if carried.as_ref() != Some(version) {
        session.console.warn(format!(
            "the SDKs are not at version {version}, so they will ask for another plugin; run `bridgegen build-sdks`"
        ));
    }
    let local =
        LocalSdk { package: &project.load_package()?, version: carried.as_ref().unwrap_or(version), sdks: &root };
    let line = |words: &Vec<String>| words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ");
    let commands = |language: Language| (language.backend().packaging.use_locally)(&local).iter().map(line).collect();
    Ok(languages.into_iter().map(|language| (language, commands(language))).collect())
}

/// For a POSIX shell or PowerShell.
fn quoted(word: &str) -> String {
    if word.chars().all(|letter| letter.is_alphanumeric() || "/._-=:+".contains(letter)) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
}
