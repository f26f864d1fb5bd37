//! The commands that add the package to a program, for the Registry's pages and the site.

use codegen::Target;
use model::Package;
use semver::Version;
use serde::Serialize;

#[derive(Serialize)]
pub struct Install {
    #[serde(skip)]
    pub target: Target,
    pub title: &'static str,
    pub command: String,
    /// The SDK's source in the package's repository.
    pub source: Option<String>,
}

/// Only the major version shows, so the pages do not change with every commit.
pub fn commands(package: &Package, major: u64) -> Vec<Install> {
    let repository = package.metadata.repository.as_deref().filter(|address| address.starts_with("https://"));
    let install = |target: Target| {
        let source = repository.zip(target.sdk()).map(|(repository, language)| {
            format!("{}/tree/HEAD/sdk/{}", repository.trim_end_matches('/').trim_end_matches(".git"), language.name())
        });
        let reference = target.reference();
        Install { target, title: reference.title, command: (reference.install)(package, major), source }
    };
    Target::of(package).map(install).collect()
}

/// The same, with the plugin's version filled in if there has been a release.
pub fn of_release(package: &Package, major: u64, release: Option<&Version>) -> Vec<Install> {
    let mut installs = commands(package, major);
    if let (Some(version), Some(plugin)) = (release, installs.iter_mut().find(|it| it.target == Target::Yaml)) {
        plugin.command = plugin.command.replacen(" VERSION", &format!(" {version}"), 1);
    }
    installs
}

pub fn display_name(package: &Package) -> &str {
    package.metadata.display_name.as_deref().unwrap_or(&package.name)
}
