//! `bridgegen init`: the files of a new provider repository. They belong to the maintainer from then on.

mod repository;

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use base::{Console, Context, Result};
use codegen::Templates;
use codegen::languages::{go, nodejs, python};
use formats::config;
use heck::{ToTitleCase, ToUpperCamelCase};
use serde_json::{Value, json};
use upstream::Address;

use self::repository::Repository;
use crate::report::Report;
use crate::session::Session;

/// Each path, and its template.
const FILES: [(&str, &str); 11] = [
    (config::FILE_NAME, "config"),
    ("README.md", "readme"),
    ("Makefile", "makefile"),
    (".gitignore", "gitignore"),
    (".gitattributes", "gitattributes"),
    (".ci/install-bridgegen.sh", "install"),
    (".github/actions/install-bridgegen/action.yml", "github/install"),
    (".github/workflows/check.yml", "github/check"),
    (".github/workflows/release.yml", "github/release"),
    (".github/workflows/upgrade.yml", "github/upgrade"),
    (".gitlab-ci.yml", "gitlab"),
];

const EXAMPLES: &str = "Examples:
  bridgegen init hashicorp/random
  bridgegen init hashicorp/random --repository github.com/acme/pulumi-random";

/// Start a provider repository: config, README, Makefile and pipelines. Never overwrites
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The Terraform provider, as NAMESPACE/TYPE or HOST/NAMESPACE/TYPE
    source: String,
    /// Where this repository will live [default: the git remote `origin`]
    #[arg(long, value_name = "HOST/OWNER/REPO")]
    repository: Option<String>,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        start(Path::new("."), &self.source, self.repository.as_deref(), &session.console)
    }
}

fn start(root: &Path, source: &str, repository: Option<&str>, console: &Console) -> Result<Report> {
    let address = Address::parse(source)?;
    let name = package_name(&address.kind);
    let repository = match repository {
        Some(text) => Some(Repository::parse(text)?),
        None => Repository::of_origin(root),
    };
    let is_new = !root.join(config::FILE_NAME).exists();
    let version = is_new.then(|| pinning::latest_version(&address, console)).transpose().unwrap_or_else(|error| {
        console.warn(format!("cannot find the newest version, so `version` under [upstream] is not set: {error}"));
        None
    });
    let view = view(&source.trim().to_lowercase(), &address, &name, version.as_deref(), repository.as_ref());
    let templates = Templates::embedded("init")?;
    let (mut written, mut kept) = (Vec::new(), Vec::new());
    for (path, template) in FILES {
        let is_written = create(&root.join(path), &templates.render(template, &view)?)?;
        if is_written { &mut written } else { &mut kept }.push(path);
    }
    let mut text: String = written.iter().map(|path| format!("Wrote {path}\n")).collect();
    text.extend(kept.iter().map(|path| format!("Kept  {path}, which was already there\n")));
    if is_new && view["downloadUrl"].is_null() {
        text.push_str("Before the first release, set `plugin_download_url` in bridgegen.toml.\n");
    }
    text.push_str("Next: `bridgegen build`. README.md says how to set up the pipeline.");
    let json = json!({"name": name, "source": address.to_string(), "upstreamVersion": version, "written": written, "kept": kept});
    Ok(Report::summary(text, json))
}

/// Terraform allows a few names that Pulumi does not.
fn package_name(kind: &str) -> String {
    let name = kind.split(['-', '_']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if config::check_package_name(&name).is_ok() { name } else { format!("tf-{name:.60}").trim_end_matches('-').into() }
}

fn view(source: &str, address: &Address, name: &str, version: Option<&str>, repository: Option<&Repository>) -> Value {
    let defaults = codegen::settings(name, repository.map(|repository| &*repository.path), &[]);
    let npm_name = defaults.of::<nodejs::Settings>().package_name.clone();
    let github = repository.filter(|repository| repository.host == "github.com");
    let gitlab = repository.filter(|_| github.is_none());
    json!({
        "name": name,
        "title": name.to_title_case(),
        "source": source,
        "namespace": address.namespace,
        "kind": address.kind,
        "version": version,
        "repository": repository,
        "downloadUrl": github.map(|repository| format!("github://api.{}", repository.path)),
        "gitlabHost": gitlab.map_or("gitlab.com", |repository| &repository.host),
        "npmName": repository.map_or(npm_name, |owned| format!("@{}/pulumi-{name}", owned.scope)),
        "pythonName": defaults.of::<python::Settings>().package_name,
        "goPath": defaults.of::<go::Settings>().import_base_path,
        "dotnetName": name.to_upper_camel_case(),
        "secrets": release::pipeline_secrets(),
    })
}

/// Writes the whole file or none of it. False if something is there already.
fn create(path: &Path, text: &str) -> Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    let write = || {
        fs::create_dir_all(folder)?;
        // Made the ordinary way, since a temporary file's permissions would let only its owner read it.
        let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(text.as_bytes())?;
        file.persist_noclobber(path).map_err(|failure| failure.error)
    };
    match write() {
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists && path.exists() => Ok(false),
        written => written.map(|_| true).on_file("write", path),
    }
}

#[cfg(test)]
mod tests {
    use formats::config::Config;

    use super::*;

    fn config(source: &str, repository: Option<&str>) -> String {
        let address = Address::parse(source).unwrap();
        let repository = repository.map(|text| Repository::parse(text).unwrap());
        let view = view(source, &address, &package_name(&address.kind), Some("1.2.3"), repository.as_ref());
        Templates::embedded("init").unwrap().render("config", &view).unwrap()
    }

    #[test]
    fn a_github_repository_gives_the_download_address_and_the_npm_scope() {
        let config = Config::parse(&config("acme/cloud", Some("github.com/Acme/pulumi-cloud"))).unwrap();
        assert_eq!(config.plugin_download_url.as_deref(), Some("github://api.github.com/Acme/pulumi-cloud"));
        let settings = codegen::settings("cloud", None, &[&config.languages]);
        assert_eq!(settings.of::<nodejs::Settings>().package_name, "@acme/pulumi-cloud");
        assert_eq!(config.upstream.version.as_deref(), Some("1.2.3"));
    }

    #[test]
    fn every_commented_setting_is_a_real_one() {
        let text = config("acme/cloud", None);
        let setting = regex::Regex::new(r"(?m)^# (\[publish\.\w+\]$|\w+ = .*)").unwrap();
        let switched_on = setting.replace_all(&text, "$1");
        // The download address is offered in three forms.
        let lines = switched_on.lines().filter(|line| !line.contains("\"gitlab://") && !line.contains("\"github://"));
        let config = Config::parse(&lines.collect::<Vec<_>>().join("\n")).unwrap();
        assert!(config.publish.dotnet.is_some() && config.publish.s3_region.is_some() && config.license.is_some());
    }

    #[test]
    fn any_provider_gets_a_valid_name() {
        assert_eq!(
            ["google-beta", "my_cloud", "1password", "pulumi"].map(package_name),
            ["google-beta", "my-cloud", "tf-1password", "tf-pulumi"]
        );
    }
}
