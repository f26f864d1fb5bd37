//! The commands that add the package to a program, for the Registry's pages and the site.

use serde::Serialize;

use crate::error::Result;
use crate::examples::Target;
use crate::model::{Language, Package, ROOT_MODULE};
use crate::project::Project;
use crate::sdk;

#[derive(Serialize)]
pub struct Install {
    #[serde(skip)]
    pub target: Target,
    pub title: &'static str,
    pub command: String,
    /// The SDK's source in the package's repository.
    pub source: Option<String>,
}

pub fn title(target: Target) -> &'static str {
    match target {
        Target::Typescript => "TypeScript",
        Target::Python => "Python",
        Target::Go => "Go",
        Target::Csharp => "C#",
        Target::Yaml => "YAML",
    }
}

pub fn commands(project: &Project, package: &Package) -> Result<Vec<Install>> {
    let languages = &package.languages;
    // Only the major version shows, so the pages do not change with every commit.
    let major = sdk::version_on_disk(project, &Language::ALL)?.map_or(0, |version| version.major);
    let go_path = match languages.go.import_base_path.split_once("/sdk/") {
        Some((repository, rest)) if major > 1 => format!("{repository}/sdk/v{major}/{rest}"),
        _ => languages.go.import_base_path.clone(),
    };
    let server = package.metadata.plugin_download_url.as_ref().map(|url| format!(" --server '{url}'"));
    let repository = package.metadata.repository.as_deref().filter(|address| address.starts_with("https://"));
    let install = |target: Target| {
        let command = match target {
            Target::Typescript => format!("npm install {}", languages.nodejs.package_name),
            Target::Python => format!("pip install {}", languages.python.package_name),
            Target::Go => format!("go get {go_path}"),
            Target::Csharp => format!("dotnet add package {}", sdk::dotnet::namespace(package, ROOT_MODULE)),
            Target::Yaml => {
                format!("pulumi plugin install resource {} VERSION{}", package.name, server.as_deref().unwrap_or(""))
            }
        };
        let source = repository.zip(target.sdk()).map(|(repository, language)| {
            format!("{}/tree/HEAD/sdk/{}", repository.trim_end_matches('/').trim_end_matches(".git"), language.name())
        });
        Install { target, title: title(target), command, source }
    };
    Ok(Target::ALL.map(install).into())
}

pub fn display_name(package: &Package) -> &str {
    package.metadata.display_name.as_deref().unwrap_or(&package.name)
}
