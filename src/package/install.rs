//! Puts a plugin where Pulumi keeps the ones that it downloaded.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::Plan;
use crate::error::{Context, Error, Result};
use crate::upstream::create_file;

/// Replaces the plugin of the same name and version, and returns its folder.
pub fn install(plan: &Plan) -> Result<PathBuf> {
    let home = pulumi_home()?;
    let plugins = home.join("plugins");
    let name = format!("resource-{}-v{}", plan.name, plan.version);
    let destination = plugins.join(&name);
    fs::create_dir_all(&plugins).on_file("create", &plugins)?;
    let staging = TempDir::with_prefix_in(".bridgegen-", &plugins).on_file("write", &plugins)?;
    let (new, old) = (staging.path().join("new"), staging.path().join("old"));
    for entry in plan.plugins.iter().flat_map(|plugin| &plugin.entries) {
        let (mut content, _) = entry.open()?;
        let path = new.join(&entry.name);
        fs::create_dir_all(path.parent().unwrap_or(&new))
            .and_then(|()| create_file(&path, entry.is_executable))
            .and_then(|mut file| std::io::copy(&mut content, &mut file))
            .on_file("write", &destination.join(&entry.name))?;
    }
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
