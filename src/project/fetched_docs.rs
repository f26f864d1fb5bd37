//! Fetches the docs of one upstream tag with the user's own `git`, so that their credentials and
//! proxy apply, and keeps them in the cache.

use std::fs;
use std::path::{Component, PathBuf};

use base::{Console, Context, Error, Result, ToolFailure};
use formats::config::docs::Docs;
use sha2::{Digest, Sha256};

use super::Project;
use super::pages::USUAL_FOLDERS;
use crate::git;

/// Part of the cache's path, to be raised if what a cached folder holds ever changes.
const FORMAT: &str = "v1";

pub fn checkout(
    repository: &str,
    project: &Project,
    version: Option<&str>,
    prompts: git::Prompts,
    console: &Console,
) -> Result<PathBuf> {
    let config = &project.config.docs;
    let place = |key| project.config.place(&["docs", key]);
    let tags = tags(config, version).map_err(|error| error.at(place("repository")))?;
    let inside = folder_inside(config).map_err(|error| error.at(place("path")))?;
    let local = std::path::absolute(project.path(repository)).ok().filter(|path| path.exists());
    let remote = local.map_or_else(|| repository.to_owned(), |path| path.display().to_string());
    let key = Sha256::digest([remote.as_str(), &tags[0], &inside].join("\n"));
    let cache = upstream::cache_root()?.join("docs").join(FORMAT);
    let cached = cache.join(hex::encode(&key[..16]));
    if !cached.is_dir() {
        let _progress = console.progress(format!("Fetching the docs of {}", tags[0]));
        fs::create_dir_all(&cache).on_file("create", &cache)?;
        // Renamed only when whole, so that a killed run leaves nothing that passes for the docs.
        let work = tempfile::tempdir_in(&cache).on_file("write in", &cache)?;
        let folders = if inside.is_empty() { &USUAL_FOLDERS[..] } else { &[inside.as_str()] };
        git::fetch_folders(work.path(), &remote, &tags, folders, prompts)
            .map_err(|error| not_fetched(error).at(place("repository")))?;
        let renamed = fs::rename(work.path().join("tree"), &cached);
        if !cached.is_dir() {
            renamed.on_file("write", &cached)?;
        }
    }
    let folder = cached.join(inside);
    if folder.read_dir().map_or(true, |mut entries| entries.next().is_none()) {
        return Err(Error::input(format!("{} has no docs in that folder", tags[0]))
            .at(place("repository"))
            .remedy("set `docs.path` to the folder of the repository that holds them"));
    }
    Ok(folder)
}

/// The names to try, in order.
fn tags(config: &Docs, version: Option<&str>) -> Result<Vec<String>> {
    let patterns = config.tag.as_deref().map_or(vec!["v{version}", "{version}"], |tag| vec![tag]);
    let fill = |pattern: &str| match version {
        Some(version) => Ok(pattern.replace("{version}", version.trim_start_matches('v'))),
        None if pattern.contains("{version}") => {
            Err(Error::input("the upstream version is not known, so nor is its tag")
                .remedy("set `upstream.version` or `docs.tag`"))
        }
        None => Ok(pattern.to_owned()),
    };
    patterns.into_iter().map(fill).collect()
}

fn folder_inside(config: &Docs) -> Result<String> {
    let parts = config.path.iter().flat_map(|path| path.components()).filter(|part| *part != Component::CurDir);
    let names = parts.map(|part| match part {
        Component::Normal(name) => Ok(name.to_string_lossy()),
        _ => Err(Error::input("with `repository`, this must be a folder inside the repository")
            .remedy("write it as `docs` or `website/docs`, or leave it out")),
    });
    Ok(names.collect::<Result<Vec<_>>>()?.join("/"))
}

fn not_fetched(error: Error) -> Error {
    let Some(failure) = error.cause_as::<ToolFailure>() else {
        return error.remedy("install git, or pass --docs DIR or --skip-docs");
    };
    Error::network(format!("cannot fetch the docs: {}", failure.stderr.trim()))
        .remedy("check the address, set `docs.tag` if upstream names its tags otherwise, or pass --skip-docs")
        .caused_by(error)
}
