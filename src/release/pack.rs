//! Packs the SDKs with each ecosystem's own tools.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use semver::Version;
use serde::Serialize;
use serde_json::json;

use super::archive::Archive;
use super::credentials::Credentials;
use super::tool::Tool;
use crate::cli::Report;
use crate::console::Console;
use crate::error::{Context, Error, Result};
use crate::model::Language;
use crate::package::DIST;
use crate::project::Project;

#[derive(Serialize)]
pub struct Packed {
    pub language: Language,
    pub path: PathBuf,
    #[serde(skip)]
    pub archive: Archive,
}

/// For `build-sdks --pack`, once the SDKs are on disk.
pub fn run(project: &Project, languages: &[Language], _version: &Version, console: &Console) -> Result<Report> {
    let packed =
        all(project, languages, console).map_err(|error| Credentials::from_environment().blank_error(error))?;
    let mut text: String = packed.iter().map(|packed| format!("Packed {}\n", packed.path.display())).collect();
    if languages.contains(&Language::Go) {
        text.push_str("Go needs no package: it installs from the git tag.");
    }
    Ok(Report::summary(text, json!({"packages": packed})))
}

/// Replaces `dist/<language>/` for each language but Go.
pub fn all(project: &Project, languages: &[Language], console: &Console) -> Result<Vec<Packed>> {
    let packable = languages.par_iter().filter(|language| **language != Language::Go);
    let packed = packable.map(|&language| {
        let _progress = console.progress(format!("Packing the {} SDK", language.name()));
        one(project, language).map_err(|error| error.at(super::sdk_folder(project, language).display()))
    });
    Ok(packed.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// The tools leave litter where they run, so they get a copy. It stays inside the project, where they
/// find its `nuget.config`, and has a fixed name, so that the next run clears what a killed one left.
fn one(project: &Project, language: Language) -> Result<Vec<Packed>> {
    let work = project.path(DIST).join(format!(".packing-{}", language.name()));
    let work = std::path::absolute(&work).on_file("find", &work)?;
    remove(&work)?;
    let packed = pack_in(&work, project, language);
    remove(&work).and(packed)
}

fn pack_in(work: &Path, project: &Project, language: Language) -> Result<Vec<Packed>> {
    let (source, output) = (work.join("source"), work.join("output"));
    fs::create_dir_all(&output).on_file("create", &output)?;
    fs::write(work.join(".gitignore"), "*\n").on_file("write", work)?;
    copy_sources(&super::sdk_folder(project, language), &source, language)?;
    match language {
        Language::Nodejs => Tool::Npm.run(&source, |npm| npm.args(["pack", "--pack-destination"]).arg(&output)),
        Language::Python => Tool::PythonBuild.run(&source, |build| build.arg("--outdir").arg(&output)),
        Language::Dotnet => Tool::Dotnet.run(&source, |dotnet| {
            // Without the folder's name in it, the assembly is the same wherever it is built. MSBuild takes
            // properties from the environment, where a comma in a path needs no escape.
            let folder = source.to_string_lossy().replace(',', ",,").replace('=', "==");
            dotnet.env("PathMap", format!("{folder}=/_/")).env("PackageOutputPath", &output);
            dotnet.args(["pack", "--configuration", "Release", "--disable-build-servers"])
        }),
        Language::Go => return Ok(Vec::new()),
    }?;
    let destination = project.path(DIST).join(language.name());
    let mut packed = Vec::new();
    for entry in output.read_dir().on_file("read", &output)? {
        let entry = entry.on_file("read", &output)?;
        if entry.path().extension().is_some_and(|end| ["tgz", "whl", "gz", "nupkg"].iter().any(|known| end == *known)) {
            let archive = Archive::open(&entry.path(), language)?;
            if archive.manifest.is_none() {
                return Err(Error::new(format!("{} lacks the manifest that names the plugin", archive.name))
                    .remedy("if the project overrides a template of this SDK, compare it with the built-in one"));
            }
            packed.push(Packed { language, path: destination.join(entry.file_name()), archive });
        }
    }
    if packed.is_empty() {
        return Err(Error::new("the packing tool succeeded, but made no package"));
    }
    // A wheel before its source distribution, so that pip never finds only the latter.
    packed.sort_by(|left, right| left.archive.name.cmp(&right.archive.name));
    remove(&destination)?;
    fs::rename(&output, &destination).on_file("write", &destination)?;
    Ok(packed)
}

fn copy_sources(from: &Path, to: &Path, language: Language) -> Result<()> {
    let entries = walkdir::WalkDir::new(from).follow_links(true).into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry, language)) {
        let entry = entry.on_file("read", from)?;
        let copy = to.join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
        if entry.file_type().is_dir() {
            fs::create_dir_all(&copy).on_file("create", &copy)?;
        } else {
            fs::copy(entry.path(), &copy).on_file("copy", entry.path())?;
        }
    }
    Ok(())
}

/// What trying the SDK in place leaves behind, and hidden files, which may hold credentials.
fn is_litter(entry: &walkdir::DirEntry, language: Language) -> bool {
    let name = entry.file_name().to_string_lossy();
    let at_top = entry.depth() == 1;
    name.starts_with('.')
        || match language {
            Language::Nodejs => name == "node_modules" || name.ends_with(".tgz"),
            Language::Python => {
                name == "__pycache__"
                    || name.ends_with(".egg-info")
                    || at_top && matches!(&*name, "build" | "dist" | "venv")
            }
            Language::Dotnet => at_top && matches!(&*name, "bin" | "obj"),
            Language::Go => false,
        }
}

fn remove(folder: &Path) -> Result<()> {
    if folder.exists() { fs::remove_dir_all(folder).on_file("remove", folder) } else { Ok(()) }
}
