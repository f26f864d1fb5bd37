//! Puts a plugin where Pulumi keeps the ones that it downloaded.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use base::{Context, Error, Result};
use flate2::read::MultiGzDecoder;
use semver::Version;
use tempfile::TempDir;
use upstream::create_file;

use super::Plan;

/// Replaces the plugin of the same name and version with a tarball's, and returns its folder.
pub fn from_tarball(tarball: &Path, name: &str, version: &Version) -> Result<PathBuf> {
    replace(name, version, |folder| {
        let unpacked = File::open(tarball).and_then(|file| tar::Archive::new(MultiGzDecoder::new(file)).unpack(folder));
        unpacked.on_file("unpack", tarball)
    })
}

/// As [`from_tarball`], with the files of a plan for this machine.
pub fn from_plan(plan: &Plan) -> Result<PathBuf> {
    replace(&plan.name, &plan.version, |folder| {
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
        .ok_or_else(|| Error::system("there is no home folder").remedy("set PULUMI_HOME"))
}
