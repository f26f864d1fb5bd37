//! `bridgegen init`: the files of a new provider repository. They belong to the maintainer from then on.

pub mod bridgegen_source;
mod repository;

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use base::{Console, Context, Result};
use codegen::Templates;
use codegen::languages::{go, java, nodejs, python};
use formats::config;
use heck::{ToTitleCase, ToUpperCamelCase};
use serde_json::{Value, json};
use upstream::Address;

use self::repository::Repository;
use crate::git::Prompts;
use crate::project::{Project, fetched_docs, pages};
use crate::report::Report;
use crate::session::Session;

/// Each path, and its template.
const FILES: [(&str, &str); 11] = [
    (config::FILE_NAME, "config"),
    ("README.md", "readme"),
    ("Makefile", "makefile"),
    (".gitignore", "gitignore"),
    (".gitattributes", "gitattributes"),
    (bridgegen_source::SCRIPT, "install"),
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
    /// Where the pipelines get bridgegen: ARCHIVE.tar.gz or REPOSITORY#TAG [default: where this one came from]
    #[arg(long, value_name = "ADDRESS", env = bridgegen_source::VARIABLE, hide_env_values = true)]
    bridgegen_source: Option<String>,
}

/// What could be found out about a new project.
#[derive(Default)]
struct Findings {
    version: Option<String>,
    repository: Option<Repository>,
    docs: Option<String>,
    bridgegen: Option<String>,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let (root, console, source) = (Path::new("."), &session.console, self.source.trim().to_lowercase());
        let address = pinning::resolve(&source, None)?;
        let given = self.bridgegen_source.filter(|source| !source.is_empty());
        given.as_deref().map(bridgegen_source::check).transpose()?;
        let repository = self.repository.as_deref().map(Repository::parse).transpose()?;
        let mut found = Findings {
            repository: repository.or_else(|| Repository::of_origin(root)),
            bridgegen: given.or_else(bridgegen_source::of_this_program),
            ..Findings::default()
        };
        let is_new = !root.join(config::FILE_NAME).exists();
        if is_new {
            let warn = |error: &_| {
                console
                    .warn(format!("cannot find the newest version, so `version` under [upstream] is not set: {error}"))
            };
            found.version = pinning::latest_version(&address, console).inspect_err(warn).ok();
            found.docs = found.version.as_deref().and_then(|version| docs_of(&address, version, console));
        }
        let view = view(&source, &address, &found);
        let templates = Templates::embedded("init")?;
        let (mut written, mut kept) = (Vec::new(), Vec::new());
        for (path, template) in FILES {
            let is_written = create(&root.join(path), &templates.render(template, &view)?)?;
            if is_written { &mut written } else { &mut kept }.push(path);
        }
        let left = if is_new { left_to_do(&found, &view) } else { Vec::new() };
        let mut text: String = written.iter().map(|path| format!("Wrote {path}\n")).collect();
        text.extend(kept.iter().map(|path| format!("Kept  {path}, which was already there\n")));
        text.extend((!left.is_empty()).then_some("\nLeft to do before the first release:\n"));
        text.extend(left.iter().map(|step| format!("  - {step}\n")));
        text.push_str("\nNext: `bridgegen build`.");
        let json = json!({
            "name": view["name"], "source": address.to_string(), "upstreamVersion": found.version,
            "written": written, "kept": kept, "leftToDo": left,
        });
        Ok(Report::summary(text, json))
    }
}

/// Both public registries take a provider only from a GitHub repository of this name. What is fetched stays in the cache.
fn docs_of(address: &Address, version: &str, console: &Console) -> Option<String> {
    let repository = address.is_public().then(|| usual_repository(address))?;
    let project = Project { root: Default::default(), config: Default::default(), version_override: None };
    let folder = fetched_docs::checkout(&repository, &project, Some(version), Prompts::Never, console).ok()?;
    pages::read(&folder).is_ok().then_some(repository)
}

fn usual_repository(address: &Address) -> String {
    format!("https://github.com/{}/{}{}", address.namespace, upstream::EXECUTABLE_PREFIX, address.kind)
}

fn left_to_do(found: &Findings, view: &Value) -> Vec<&'static str> {
    let steps = [
        (found.version.is_none(), "Set `version` under [upstream] in bridgegen.toml."),
        (found.repository.is_none(), "Set `repository` in bridgegen.toml, and package names that are yours."),
        (view["downloadUrl"].is_null(), "Set `plugin_download_url` in bridgegen.toml."),
        (found.docs.is_none(), "Set `repository` under [docs], for descriptions and examples."),
        (found.bridgegen.is_none(), "Set BRIDGEGEN_SOURCE in .ci/install-bridgegen.sh, or delete the pipelines."),
        (
            true,
            "Switch on the registries under [publish], and give the pipeline their credentials. README.md says how.",
        ),
    ];
    steps.into_iter().filter_map(|(is_left, step)| is_left.then_some(step)).collect()
}

/// Terraform allows a few names that Pulumi does not.
fn package_name(kind: &str) -> String {
    let name = kind.split(['-', '_']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if config::check_package_name(&name).is_ok() { name } else { format!("tf-{name:.60}").trim_end_matches('-').into() }
}

/// Maven Central gives `io.github.OWNER` to that account, and any other namespace to whoever has its domain.
fn maven_group(Repository { host, scope, .. }: &Repository) -> String {
    let domain = match host.as_str() {
        "github.com" => "github.io",
        "gitlab.com" => "gitlab.io",
        other => other.split(':').next().unwrap_or_default(),
    };
    let words = |text: &str| text.split(['-', '.']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    domain.rsplit('.').chain([scope.as_str()]).map(words).collect::<Vec<_>>().join(".")
}

fn view(source: &str, address: &Address, found: &Findings) -> Value {
    let (name, repository) = (package_name(&address.kind), found.repository.as_ref());
    let defaults = codegen::settings(&name, repository.map(|repository| &*repository.path), &[]);
    let github = repository.filter(|repository| repository.host == "github.com");
    let gitlab = repository.filter(|_| github.is_none());
    let (python_name, dotnet_name) = (&defaults.of::<python::Settings>().package_name, name.to_upper_camel_case());
    // The registries keep the usual names for Pulumi's own packages.
    let [npm, python, nuget] = match repository {
        Some(Repository { scope, owner, .. }) => {
            let word = scope
                .split(|letter: char| !letter.is_ascii_alphanumeric())
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join("_");
            let is_leading = word.starts_with(|first: char| first.is_ascii_alphabetic());
            let python = if is_leading { format!("{word}_{python_name}") } else { format!("{python_name}_{word}") };
            [format!("@{scope}/pulumi-{name}"), python, format!("{}.Pulumi.{dotnet_name}", owner.to_upper_camel_case())]
        }
        None => [
            defaults.of::<nodejs::Settings>().package_name.clone(),
            python_name.clone(),
            format!("Pulumi.{dotnet_name}"),
        ],
    };
    let group = repository.map(maven_group);
    let base_package = group.as_deref().map(java::package_for);
    json!({
        "mavenName": format!("{}:{name}", group.as_deref().unwrap_or("com.pulumi")),
        "javaGroup": group.filter(|group| Some(group) != base_package.as_ref()),
        "javaPackage": base_package,
        "name": name,
        "title": name.to_title_case(),
        "source": source,
        "kind": address.kind,
        "version": found.version,
        "repository": repository,
        "docs": found.docs,
        "usualDocs": usual_repository(address),
        "bridgegenSource": found.bridgegen,
        "downloadUrl": github.map(|repository| format!("github://api.{}", repository.path)),
        "gitlabHost": gitlab.map_or("gitlab.com", |repository| &repository.host),
        "npmName": npm,
        "pythonName": python,
        "nugetName": nuget,
        "goPath": defaults.of::<go::Settings>().import_base_path,
        "secrets": release::pipeline_secrets().into_iter().filter(|name| *name != "NUGET_API_KEY").collect::<Vec<_>>(),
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
        let view =
            view(source, &address, &Findings { version: Some("1.2.3".into()), repository, ..Findings::default() });
        Templates::embedded("init").unwrap().render("config", &view).unwrap()
    }

    #[test]
    fn a_github_repository_gives_the_download_address_and_the_package_names() {
        let config = Config::parse(&config("acme/cloud", Some("github.com/Acme/pulumi-cloud"))).unwrap();
        assert_eq!(config.plugin_download_url.as_deref(), Some("github://api.github.com/Acme/pulumi-cloud"));
        let settings = codegen::settings("cloud", None, &[&config.languages]);
        assert_eq!(settings.of::<nodejs::Settings>().package_name, "@acme/pulumi-cloud");
        assert_eq!(settings.of::<python::Settings>().package_name, "acme_pulumi_cloud");
        assert_eq!(
            settings.of::<codegen::languages::dotnet::Settings>().package_id.as_deref(),
            Some("Acme.Pulumi.Cloud")
        );
        assert_eq!(settings.of::<java::Settings>().base_package, "io.github.acme");
        assert_eq!(config.upstream.version.as_deref(), Some("1.2.3"));
    }

    #[test]
    fn an_owner_that_java_cannot_spell_is_still_the_maven_group() {
        let config = Config::parse(&config("acme/cloud", Some("gitlab.com/3d-int/pulumi-cloud"))).unwrap();
        let settings = codegen::settings("cloud", None, &[&config.languages]);
        let java::Settings { base_package, group_id, .. } = settings.of();
        assert_eq!((base_package.as_str(), group_id.as_deref()), ("io.gitlab._3dint", Some("io.gitlab.3d-int")));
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
