//! Packs the SDKs with each ecosystem's own tools.

use std::fs;
use std::path::{Path, PathBuf};

use base::{Console, Context, Error, Result};
use codegen::{Delivery, Language, Packer};
use rayon::prelude::*;
use serde::Serialize;

use crate::archive::Archive;
use crate::credentials::Credentials;
use crate::package::DIST;

/// One package that an ecosystem's tool made of an SDK.
#[derive(Serialize)]
pub struct Packed {
    pub language: Language,
    pub path: PathBuf,
    #[serde(skip)]
    pub(crate) archive: Archive,
}

/// Replaces `dist/<language>/` under the project's `root`, for each language that is delivered as a package.
pub fn all(root: &Path, languages: &[Language], console: &Console) -> Result<Vec<Packed>> {
    let packed = languages.par_iter().map(|&language| match &language.backend().packaging.delivery {
        Delivery::GitTag { .. } => Ok(Vec::new()),
        Delivery::Packed(packer) => {
            let _progress = console.progress(format!("Packing the {} SDK", language.name()));
            one(root, language, packer).map_err(|error| error.at(root.join(language.folder()).display()))
        }
    });
    let packed =
        packed.collect::<Result<Vec<_>>>().map_err(|error| Credentials::from_environment().blank_error(error))?;
    Ok(packed.into_iter().flatten().collect())
}

/// The tools leave litter where they run, so they get a copy. It stays inside the project, where they
/// find its `nuget.config`, and has a fixed name, so that the next run clears what a killed one left.
fn one(root: &Path, language: Language, packer: &Packer) -> Result<Vec<Packed>> {
    let work = root.join(DIST).join(format!(".packing-{}", language.name()));
    let work = std::path::absolute(&work).on_file("find", &work)?;
    remove(&work)?;
    let packed = pack_in(&work, root, language, packer);
    remove(&work).and(packed)
}

fn pack_in(work: &Path, root: &Path, language: Language, packer: &Packer) -> Result<Vec<Packed>> {
    let elsewhere =
        packer.needs_plain_path.then(tempfile::tempdir).transpose().context("cannot create a temporary folder")?;
    let place = elsewhere.as_ref().map_or(work, |folder| folder.path());
    let (source, output, kept) = (place.join("source"), place.join("output"), work.join("kept"));
    for folder in [&output, &kept] {
        fs::create_dir_all(folder).on_file("create", folder)?;
    }
    fs::write(work.join(".gitignore"), "*\n").on_file("write", work)?;
    copy_sources(&root.join(language.folder()), &source, packer)?;
    packer.tool.run(&source, |command| {
        (packer.arrange)(command, &source, &output);
        command
    })?;

    let destination = root.join(DIST).join(language.name());
    let mut packed = Vec::new();
    for entry in walkdir::WalkDir::new(&output) {
        let entry = entry.on_file("read", &output)?;
        let name = entry.file_name().to_string_lossy();
        let is_companion = packer.companions.iter().any(|ending| name.ends_with(ending));
        let is_package =
            entry.path().extension().is_some_and(|end| packer.extensions.iter().any(|known| end == *known));
        if !entry.file_type().is_file() || !(is_companion || is_package) {
            continue;
        }
        if !is_companion {
            let archive = Archive::open(entry.path(), language)?;
            if archive.manifest.is_none() {
                return Err(Error::input(format!("{} lacks the manifest that names the plugin", archive.name))
                    .remedy("if the project overrides a template of this SDK, compare it with the built-in one"));
            }
            packed.push(Packed { language, path: destination.join(&*name), archive });
        }
        fs::copy(entry.path(), kept.join(&*name)).on_file("copy", entry.path())?;
    }
    if packed.is_empty() {
        return Err(Error::system("the packing tool succeeded, but made no package"));
    }
    // A wheel before its source distribution, so that pip never finds only the latter.
    packed.sort_by(|left, right| left.archive.name.cmp(&right.archive.name));
    remove(&destination)?;
    fs::rename(&kept, &destination).on_file("write", &destination)?;
    Ok(packed)
}

fn copy_sources(from: &Path, to: &Path, packer: &Packer) -> Result<()> {
    let entries = walkdir::WalkDir::new(from).follow_links(true).into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry, packer)) {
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
fn is_litter(entry: &walkdir::DirEntry, packer: &Packer) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || (packer.is_litter)(&name, entry.depth())
}

fn remove(folder: &Path) -> Result<()> {
    if folder.exists() { fs::remove_dir_all(folder).on_file("remove", folder) } else { Ok(()) }
}
