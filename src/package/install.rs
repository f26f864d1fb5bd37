//! Puts a plugin where Pulumi keeps the ones that it downloaded.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use semver::Version;
use tempfile::TempDir;

use super::{Choices, DIST, Kind, Plan, Platform, asset_name, inspect, is_current};
use crate::console::Console;
use crate::error::{Context, Error, Result};
use crate::project::Project;
use crate::upstream::create_file;

/// Replaces the plugin of the same name and version, and returns its folder.
pub fn install(project: &Project, version: &Version, choices: &Choices, console: &Console) -> Result<PathBuf> {
    let name = project.name()?;
    if let Some(tarball) = packaged_by_hand(project, &name, version, choices) {
        console.note(format!("installing {}", tarball.display()));
        return replace(&name, version, |folder| {
            let unpacked =
                File::open(&tarball).and_then(|file| tar::Archive::new(MultiGzDecoder::new(file)).unpack(folder));
            unpacked.on_file("unpack", &tarball)
        });
    }
    let plan = Plan::new(project, version, choices, console)?;
    replace(&name, version, |folder| {
        for entry in plan.plugins.iter().flat_map(|plugin| &plugin.entries) {
            let ((mut content, _), path) = (entry.open()?, folder.join(&entry.name));
            fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| create_file(&path, entry.is_executable))
                .and_then(|mut file| std::io::copy(&mut content, &mut file))
                .on_file("write", &path)?;
        }
        Ok(())
    })
}

/// An up-to-date tarball whose binary came from a flag, and which the project could not make again by itself.
fn packaged_by_hand(project: &Project, name: &str, version: &Version, choices: &Choices) -> Option<PathBuf> {
    let upstream = &project.config.upstream;
    if choices.thin || choices.provider_binary.is_some() || upstream.source.is_some() || upstream.binary.is_some() {
        return None;
    }
    let host = Platform::host().ok()?;
    let path = project.path(DIST).join(asset_name(name, version, host));
    let contents = inspect(File::open(&path).ok()?, name, host).ok()?;
    (contents.kind != Kind::Thin && is_current(project, version, &contents).ok()?).then_some(path)
}

fn replace(name: &str, version: &Version, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let plugins = pulumi_home()?.join("plugins");
    let name = format!("resource-{name}-v{version}");
    let destination = plugins.join(&name);
    fs::create_dir_all(&plugins).on_file("create", &plugins)?;
    let staging = TempDir::with_prefix_in(".bridgegen-", &plugins).on_file("write", &plugins)?;
    let (new, old) = (staging.path().join("new"), staging.path().join("old"));
    fill(&new)?;
    if destination.exists() {
        fs::rename(&destination, &old).on_file("replace", &destination)?;
    }
    fs::rename(&new, &destination).on_file("write", &destination)?;
    // Pulumi ignores a plugin while this marker of an unfinished download lies beside it.
    let _ = fs::remove_file(plugins.join(format!("{name}.partial")));
    Ok(destination)
}

fn pulumi_home() -> Result<PathBuf> {
    let named = std::env::var_os("PULUMI_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    named
        .or_else(|| Some(std::env::home_dir()?.join(".pulumi")))
        .ok_or_else(|| Error::new("there is no home folder").remedy("set PULUMI_HOME"))
}
