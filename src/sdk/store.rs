//! The SDKs on disk: writing them, checking them, and reading back what they hold.

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;
use semver::Version;
use serde_json::Value;

use super::outline::Outline;
use super::{Job, PLUGIN_MANIFEST, backend};
use crate::error::{Context, Error, Result};
use crate::files::{MANIFEST_NAME, Outcome, Update};
use crate::model::{Language, Package};
use crate::project::Project;
use crate::templates::Templates;
use crate::text;

pub const FOLDER: &str = "sdk";
/// What package managers and compilers leave in an SDK's folder.
const TOOL_FOLDERS: [&str; 4] = ["node_modules", "__pycache__", "venv", "obj"];
/// An overlay lies in an SDK's root or in one of its modules, which Python and Go keep a level down.
const OVERLAY_DEPTH: usize = 3;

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
        let (name, pointer) = match language {
            Language::Nodejs => ("package.json", "/pulumi/version"),
            _ => (PLUGIN_MANIFEST, "/version"),
        };
        let generated = generated_files(project, language)?;
        let mut paths = generated.iter().filter(|path| path.ends_with(name)).map(|path| project.path(path));
        if let Some(path) = paths.find(|path| path.is_file()) {
            let manifest: Option<Value> = serde_json::from_str(&text::read(&path)?).ok();
            let version = manifest.and_then(|manifest| Version::parse(manifest.pointer(pointer)?.as_str()?).ok());
            let damaged = || Error::new("it names no plugin version").remedy("run `bridgegen build-sdks`");
            return version.map(Some).ok_or_else(|| damaged().at(path.display()));
        }
    }
    Ok(None)
}

fn update(project: &Project, languages: &[Language], version: &Version, check: bool) -> Result<Outcome> {
    let load_templates = |language: &Language| Templates::load(project.root(), language.name());
    let (package, templates) = rayon::join(
        || settled_package(project, languages),
        || languages.iter().map(load_templates).collect::<Result<Vec<_>>>(),
    );
    let (package, templates) = (package?, templates?);
    let outline = Outline::new(&package);
    let mut update = Update::new(project.root(), check);
    // Side by side, so that one back end's serial steps leave no core idle.
    let generate = |(&language, templates): (&Language, &Templates)| {
        let hand_written = hand_written_files(project, language)?;
        update.group(&folder(language), |sink| {
            backend(language).generate(&Job {
                package: &package,
                outline: &outline,
                version,
                templates,
                hand_written: &hand_written,
                sink: &|path, content| sink(format!("{FOLDER}/{path}"), content),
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

fn settled_package(project: &Project, languages: &[Language]) -> Result<Package> {
    let mut package = project.load_package()?;
    // This changes nothing in a schema from `tfgen`, and makes any other schema safe.
    for &language in languages {
        backend(language).settle_names(&mut package);
    }
    Ok(package)
}

fn folder(language: Language) -> String {
    format!("{FOLDER}/{}", language.name())
}

/// Relative to the project.
fn generated_files(project: &Project, language: Language) -> Result<BTreeSet<String>> {
    let manifest = project.path(folder(language)).join(MANIFEST_NAME);
    let list = if manifest.is_file() { text::read(&manifest)? } else { String::new() };
    Ok(list.lines().filter(|line| !line.starts_with('#')).map(|line| line.trim_end().to_owned()).collect())
}

/// Relative to `sdk/`.
fn hand_written_files(project: &Project, language: Language) -> Result<BTreeSet<String>> {
    let (sdks, sdk) = (project.path(FOLDER), project.path(folder(language)));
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
            found.extend(path.filter(|path| !generated.contains(&format!("{FOLDER}/{path}"))));
        }
    }
    Ok(found)
}
