//! Whole Pulumi projects around the examples, which use the SDKs of the same repository.

use base::{Files, Result};
use mapping::Mapping;
use model::Package;
use rayon::prelude::*;
use semver::Version;
use serde::Serialize;
use serde_json::{Value, json};

use super::glossary::with_retold_comments;
use super::subjects::{self, Subject};
use super::{Sources, placeholders};
use crate::hcl::{self, Catalog};
use crate::languages::{Language, Target, yaml};
use crate::naming::file_names::SDK_FOLDER;
use crate::print::{Printed, Sdk};
use crate::program::{Cause, Program, Setting, required};
use crate::templates::Templates;

/// Where the projects go, and the group of their templates.
pub const FOLDER: &str = "examples";

/// One member's example in one language.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub path: String,
    pub token: String,
    pub language: Target,
    pub source: Provenance,
    /// The config values that the program requires.
    pub config: Vec<String>,
    #[serde(skip)]
    pub files: Files,
}

/// What a project's program was made from.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Provenance {
    Upstream,
    RequiredInputs,
}

/// What `bridgegen examples` is to write.
#[derive(Default)]
pub struct Projects {
    pub made: Vec<Project>,
    /// The paths of those that no program could be written for, and why.
    pub skipped: Vec<(String, Cause)>,
}

struct Listing {
    code: String,
    settings: Vec<Setting>,
    source: Provenance,
}

struct Writer<'a> {
    sdk: Sdk<'a>,
    catalog: Catalog<'a>,
    sources: &'a Sources,
    templates: &'a Templates,
}

impl Projects {
    /// For the members that `names` select, or else for every resource. `version` is that of the SDKs.
    pub fn new(
        package: &Package,
        mapping: &Mapping,
        sources: &Sources,
        version: Version,
        templates: &Templates,
        names: &[String],
        targets: &[Target],
    ) -> Result<Self> {
        let catalog = Catalog::without_schema(package, mapping, sources.variadic_functions.clone());
        let writer = Writer { sdk: Sdk::new(package, version), catalog, sources, templates };
        let subjects = subjects::select(package, mapping, names)?;
        let parts: Vec<Result<Self>> = subjects.par_iter().map(|subject| writer.projects(subject, targets)).collect();
        let mut all = Self::default();
        for part in parts {
            let Self { made, skipped } = part?;
            all.made.extend(made);
            all.skipped.extend(skipped);
        }
        Ok(all)
    }
}

impl Writer<'_> {
    fn projects(&self, subject: &Subject, targets: &[Target]) -> Result<Projects> {
        let hcl = self.sources.examples.get(subject.token.as_str());
        let mut projects = Projects::default();
        for &target in targets {
            let upstream = hcl.and_then(|hcl| self.upstream(hcl, target));
            let fallback = required::program(self.sdk.package, subject.ty.clone(), target.large_integers());
            let path = format!("{FOLDER}/{}/{}", subject.folder, target.name());
            let converted =
                upstream.as_ref().and_then(|program| self.listing(program, target, Provenance::Upstream).ok());
            match converted.map_or_else(|| self.listing(&fallback, target, Provenance::RequiredInputs), Ok) {
                Ok(listing) => projects.made.push(self.project(path, subject, target, listing)?),
                Err(cause) => projects.skipped.push((path, cause)),
            }
        }
        Ok(projects)
    }

    fn upstream(&self, hcl: &str, target: Target) -> Option<Program> {
        let mut program = hcl::lower(&self.catalog, hcl, target.large_integers()).ok()?;
        placeholders::move_to_config(&mut program);
        Some(with_retold_comments(&self.catalog, &program, target))
    }

    fn listing(&self, program: &Program, target: Target, source: Provenance) -> Printed<Listing> {
        let (code, settings) = match target {
            Target::Sdk(_) => (target.print(&self.sdk, program)?, program.settings()),
            Target::Yaml => yaml::print_with_placeholders(&self.sdk, program)?,
        };
        Ok(Listing { code, settings, source })
    }

    fn project(&self, path: String, subject: &Subject, target: Target, listing: Listing) -> Result<Project> {
        let view = self.view(subject, target, &listing);
        let layout = target.sdk().map(|language| &language.backend().project);
        let mut files =
            Files::from_iter(layout.map(|own| (format!("{path}/{}", own.program), listing.code.into_bytes())));
        let own_files = layout.into_iter().flat_map(|own| own.files);
        for (file, template) in [("Pulumi.yaml", "project"), ("README.md", "readme")].iter().chain(own_files) {
            files.insert(format!("{path}/{file}"), self.templates.render(template, &view)?.into_bytes());
        }
        let config = listing.settings.into_iter().map(|setting| setting.key).collect();
        Ok(Project { path, token: subject.token.to_string(), language: target, source: listing.source, config, files })
    }

    /// Every template sees the fields of every language, since the README is shared.
    fn view(&self, subject: &Subject, target: Target, Listing { code, settings, source }: &Listing) -> Value {
        let mut view = json!({
            "name": format!("{}-{}", subject.folder, target.name()),
            "token": subject.token.as_str(),
            "terraform": subject.terraform,
            "runtime": target.id().sdk,
            "is_upstream": *source == Provenance::Upstream,
            "yaml_program": (target == Target::Yaml).then_some(code.trim_end()),
            "settings": settings,
            "placeholders": settings.iter().filter(|setting| setting.placeholder.is_some()).collect::<Vec<_>>(),
            "sdk": format!("../../../{SDK_FOLDER}"),
        });
        for language in Language::ALL {
            view[format!("is_{}", language.name())] = json!(target.sdk() == Some(language));
            let own = (language.backend().project.view)(self.sdk.package, &self.sdk.parts[0].1);
            for (key, value) in own.as_object().into_iter().flatten() {
                view[key] = value.clone();
            }
        }
        view
    }
}
