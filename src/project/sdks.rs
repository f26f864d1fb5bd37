//! The SDKs on disk: writing them, checking them, and reading back what they hold.

use std::collections::BTreeSet;
use std::path::Path;

use base::{Context, Error, Result, text};
use codegen::{Delivery, Job, Language, Outline, SDK_FOLDER, Templates};
use formats::schema::download_url;
use model::Package;
use rayon::prelude::*;
use semver::Version;
use serde_json::Value;

use super::Project;
use crate::files;
use crate::files::{Outcome, Update};

/// What package managers and compilers leave in an SDK's folder.
pub const TOOL_FOLDERS: [&str; 4] = ["node_modules", "__pycache__", "venv", "obj"];
/// The deepest overlays are in the package of one member of a Go module.
const OVERLAY_DEPTH: usize = 5;

/// The SDKs that the project has: one that was never generated is not released.
pub fn generated(project: &Project) -> Vec<Language> {
    Language::ALL.into_iter().filter(|language| release::manifest::find(&project.root, *language).is_some()).collect()
}

/// Those that the config asks for, and any other that was generated before.
pub fn wanted(project: &Project) -> Vec<Language> {
    let configured = project.config.languages.wanted();
    let is_wanted = |language: &Language| {
        configured.contains(language) || project.path(language.folder()).join(files::MANIFEST_NAME).is_file()
    };
    Language::ALL.into_iter().filter(is_wanted).collect()
}

/// Writes these SDKs, all of them or none.
pub fn write(project: &Project, languages: &[Language], version: &Version) -> Result<Outcome> {
    update(project, languages, version, false)
}

/// Writes nothing, and tells what [`write`] would change.
pub fn check(project: &Project, languages: &[Language], version: &Version) -> Result<Outcome> {
    update(project, languages, version, true)
}

/// The plugin version that the first of these SDKs asks for; `None` if none of them was generated.
pub fn version_on_disk(project: &Project, languages: &[Language]) -> Result<Option<Version>> {
    for &language in languages {
        let place = &language.backend().packaging.manifest;
        let generated = generated_files(project, language)?;
        let mut paths = generated.iter().filter(|path| path.ends_with(place.file_name)).map(|path| project.path(path));
        if let Some(path) = paths.find(|path| path.is_file()) {
            let manifest: Option<Value> = serde_json::from_str(&text::read(&path)?).ok();
            let version = manifest
                .and_then(|manifest| Version::parse(manifest.pointer(place.pointer)?.get("version")?.as_str()?).ok());
            let damaged = || Error::stale("it names no plugin version").remedy("run `bridgegen build-sdks`");
            return version.map(Some).ok_or_else(|| damaged().at(path.display()));
        }
    }
    Ok(None)
}

fn update(project: &Project, languages: &[Language], version: &Version, check: bool) -> Result<Outcome> {
    let load_templates = |language: &Language| project.templates(language.name());
    let (package, templates) = rayon::join(
        || settled_package(project, languages),
        || languages.iter().map(load_templates).collect::<Result<Vec<_>>>(),
    );
    let (mut package, templates) = (package?, templates?);
    let url = package.metadata.plugin_download_url.take();
    package.metadata.plugin_download_url = url.map(|template| download_url::filled(&template, &package.name, version));
    let outline = Outline::new(&package);
    let mut update = Update::new(project.folder(), check);
    // Side by side, so that one back end's serial steps leave no core idle.
    let generate = |(&language, templates): (&Language, &Templates)| {
        let hand_written = hand_written_files(project, language)?;
        update.group(&language.folder(), |sink| {
            fences(language).try_for_each(|(path, content)| sink(path, content))?;
            (language.backend().generate)(&Job {
                package: &package,
                outline: &outline,
                version,
                templates,
                hand_written: &hand_written,
                read: &|path| text::read(&project.path(SDK_FOLDER).join(path)),
                sink: &|path, content| sink(format!("{SDK_FOLDER}/{path}"), content),
            })
        })
    };
    for group in languages.par_iter().zip(&templates).with_max_len(1).map(generate).collect::<Vec<_>>() {
        update.add_group(group?)?;
    }
    drop(outline);
    // Freeing a large package takes as long as moving its files into place.
    rayon::spawn(move || drop(package));
    update.finish()
}

/// With names that these languages can use.
pub fn settled_package(project: &Project, languages: &[Language]) -> Result<Package> {
    let mut package = project.load_package()?;
    // This changes nothing in a schema from `tfgen`, and makes any other schema safe.
    for &language in languages {
        language.backend().naming.settle(&mut package);
    }
    Ok(package)
}

/// The files that keep an SDK out of those that users get as a whole folder of the repository.
fn fences(language: Language) -> impl Iterator<Item = (String, Vec<u8>)> {
    Language::ALL.into_iter().filter_map(move |other| match other.backend().packaging.delivery {
        Delivery::GitTag { module_file, fence, .. } if other != language => {
            Some((format!("{}/{module_file}", language.folder()), fence.into()))
        }
        _ => None,
    })
}

/// Relative to the project.
pub fn generated_files(project: &Project, language: Language) -> Result<BTreeSet<String>> {
    files::listed_in(&project.root, &language.folder())
}

/// Relative to `sdk/`.
fn hand_written_files(project: &Project, language: Language) -> Result<BTreeSet<String>> {
    let (sdks, sdk) = (project.path(SDK_FOLDER), project.path(language.folder()));
    let generated = generated_files(project, language)?;
    let is_source = |entry: &walkdir::DirEntry| {
        entry.file_name().to_str().is_some_and(|name| !name.starts_with('.') && !TOOL_FOLDERS.contains(&name))
    };
    let relative = |path: &Path| Some(path.strip_prefix(&sdks).ok()?.to_str()?.replace('\\', "/"));
    let mut found = BTreeSet::new();
    if sdk.is_dir() {
        for entry in walkdir::WalkDir::new(&sdk).max_depth(OVERLAY_DEPTH).into_iter().filter_entry(is_source) {
            let entry = entry.on_file("read", &sdk)?;
            let path = relative(entry.path()).filter(|_| !entry.file_type().is_dir());
            found.extend(path.filter(|path| !generated.contains(&format!("{SDK_FOLDER}/{path}"))));
        }
    }
    Ok(found)
}
