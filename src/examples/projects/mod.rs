//! Whole Pulumi projects around the examples, which use the SDKs of the same repository.

mod members;
mod stored;

use rayon::prelude::*;
use semver::Version;
use serde::Serialize;
use serde_json::json;

use self::members::Member;
use self::stored::Example;
use super::lower::FOREIGN_NOTE;
use super::print::Sdk;
use super::program::Ty;
use super::{Cause, Target, required};
use crate::error::Result;
use crate::files::{Files, Outcome, Update};
use crate::model::{Language, ROOT_MODULE};
use crate::project::Project;
use crate::sdk::literal::quoted;
use crate::sdk::{self, dotnet, go};
use crate::templates::Templates;

pub const FOLDER: &str = "examples";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Written {
    pub path: String,
    pub token: String,
    pub language: Target,
    pub source: Source,
    /// The config values that the program requires.
    pub config: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    Upstream,
    RequiredInputs,
}

pub struct Account {
    pub projects: Vec<Written>,
    /// The projects that could not be written, and why.
    pub skipped: Vec<(String, Cause)>,
    pub files: Outcome,
}

struct Writer<'a> {
    sdk: Sdk<'a>,
    templates: Templates,
    /// That of the Go SDK, whose import path holds its major version.
    version: Version,
}

pub fn write(project: &Project, names: &[String], targets: &[Target]) -> Result<Account> {
    let (package, mapping) = (project.load_package()?, project.load_mapping()?);
    let version = sdk::version_on_disk(project, &[Language::Go])?.unwrap_or(Version::new(0, 0, 0));
    let writer = Writer { sdk: Sdk::new(&package), templates: Templates::load(project.root(), "examples")?, version };
    let members = members::select(&package, &mapping, names)?;
    let made: Vec<_> = members.par_iter().flat_map_iter(|member| writer.projects(member, targets)).collect();
    let (mut update, mut projects, mut skipped) = (Update::new(project.root(), false), Vec::new(), Vec::new());
    for (path, made) in made {
        match made {
            Ok(rendered) => {
                let (written, files) = rendered?;
                update.add(&path, files)?;
                projects.push(written);
            }
            Err(cause) => skipped.push((path, cause)),
        }
    }
    Ok(Account { projects, skipped, files: update.finish()? })
}

type Made = Result<Result<(Written, Files)>, Cause>;

impl Writer<'_> {
    fn projects(&self, member: &Member, targets: &[Target]) -> Vec<(String, Made)> {
        let upstream =
            stored::examples(member.description).into_iter().find(|example| self.stands_alone(example, member));
        let fallback = required::program(self.sdk.package, member.ty.clone());
        let project = |&target: &Target| {
            let path = format!("{FOLDER}/{}/{}", member.folder, target.name());
            let made = match upstream.as_ref().filter(|example| example.contains_key(&target)) {
                Some(example) => Ok(self.project(&path, member, target, example, Source::Upstream)),
                None => [Target::Typescript, target]
                    .into_iter()
                    .map(|target| Ok((target, self.sdk.print(&fallback, target)?)))
                    .collect::<Result<Example, Cause>>()
                    .map(|example| self.project(&path, member, target, &example, Source::RequiredInputs)),
            };
            (path, made)
        };
        targets.iter().map(project).collect()
    }

    /// Whether the example uses the member, and needs no value from another provider.
    fn stands_alone(&self, example: &Example, member: &Member) -> bool {
        let (package, node) = (self.sdk.package, sdk::backend(Language::Nodejs));
        let name = match member.ty {
            Ty::Resource(_) => node.resource_name(package, member.token),
            _ => node.function_name(package, member.token),
        };
        let uses = |code: &String| code.contains(&format!(".{name}(")) || code.contains(&format!(".{name}Output("));
        example.get(&Target::Typescript).is_some_and(|code| uses(code) && !code.contains(FOREIGN_NOTE))
    }

    fn project(
        &self,
        path: &str,
        member: &Member,
        target: Target,
        example: &Example,
        source: Source,
    ) -> Result<(Written, Files)> {
        let package = self.sdk.package;
        let (mut code, mut settings) = (example[&target].clone(), stored::settings(&example[&Target::Typescript]));
        let go_module = go::module_path(package, &self.version);
        match target {
            Target::Yaml => (code, settings) = stored::with_placeholders(&code),
            Target::Go => {
                code = code.replace(
                    &format!("\"{}/", go::module_path(package, &Version::new(1, 0, 0))),
                    &format!("\"{go_module}/"),
                )
            }
            _ => {}
        }
        let name = format!("{}-{}", member.folder, target.name());
        let view = json!({
            "name": name,
            "token": member.token.as_str(),
            "terraform": member.terraform,
            "runtime": target.sdk().map_or("yaml", Language::name),
            "is_python": target == Target::Python,
            "is_upstream": source == Source::Upstream,
            "yaml_program": (target == Target::Yaml).then_some(code.trim_end()),
            "settings": settings,
            "placeholders": settings.iter().filter(|setting| setting.placeholder.is_some()).collect::<Vec<_>>(),
            "sdk": format!("../../../{}", sdk::FOLDER),
            "node_package": quoted(&package.languages.nodejs.package_name),
            "go_module": go_module,
            "go_major": if self.version.major < 2 { 0 } else { self.version.major },
            "go_version": go::GO_VERSION,
            "go_pulumi": go::PULUMI_VERSION,
            "dotnet_project": dotnet::namespace(package, ROOT_MODULE),
        });
        let (program, own): (_, &[(&str, &str)]) = match target {
            Target::Typescript => (
                Some("index.ts"),
                &[("package.json", "package.json"), ("tsconfig.json", "tsconfig.json"), (".npmrc", "npmrc")],
            ),
            Target::Python => (Some("__main__.py"), &[("requirements.txt", "requirements.txt")]),
            Target::Go => (Some("main.go"), &[("go.mod", "go_mod")]),
            Target::Csharp => (Some("Program.cs"), &[("Example.csproj", "csproj")]),
            Target::Yaml => (None, &[]),
        };
        let mut files = Files::from_iter(program.map(|file| (format!("{path}/{file}"), code.into_bytes())));
        for (file, template) in [("Pulumi.yaml", "project"), ("README.md", "readme")].iter().chain(own) {
            files.insert(format!("{path}/{file}"), self.templates.render(template, &view)?.into_bytes());
        }
        let config = settings.into_iter().map(|setting| setting.key).collect();
        Ok((
            Written { path: path.to_owned(), token: member.token.to_string(), language: target, source, config },
            files,
        ))
    }
}
