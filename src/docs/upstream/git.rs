//! Fetches the docs of one upstream tag with the user's own `git`, so that their credentials and
//! proxy apply, and keeps them in the cache.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};

use sha2::{Digest, Sha256};

use crate::config::docs::Docs;
use crate::console::Console;
use crate::error::{Context, Error, Result};
use crate::project::Project;

/// Part of the cache's path, to be raised if what a cached folder holds ever changes.
const FORMAT: &str = "v1";
/// Set inside a git hook, where they would turn our commands on the user's repository.
const REPOSITORY_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"];

pub fn checkout(repository: &str, project: &Project, version: Option<&str>, console: &Console) -> Result<PathBuf> {
    let config = &project.config.docs;
    let place = |key| project.config.place(&["docs", key]);
    let tags = tags(config, version).map_err(|error| error.at(place("repository")))?;
    let inside = folder_inside(config).map_err(|error| error.at(place("path")))?;
    let local = std::path::absolute(project.path(repository)).ok().filter(|path| path.exists());
    let remote = local.map_or_else(|| repository.to_owned(), |path| path.display().to_string());
    let key = Sha256::digest([remote.as_str(), &tags[0], &inside].join("\n"));
    let cache = crate::upstream::cache_root()?.join("docs").join(FORMAT);
    let cached = cache.join(hex::encode(&key[..16]));
    if !cached.is_dir() {
        let _progress = console.progress(format!("Fetching the docs of {}", tags[0]));
        fs::create_dir_all(&cache).on_file("create", &cache)?;
        // Renamed only when whole, so that a killed run leaves nothing that passes for the docs.
        let work = tempfile::tempdir_in(&cache).on_file("write in", &cache)?;
        fetch(work.path(), &remote, &tags, &inside).map_err(|error| error.at(place("repository")))?;
        let renamed = fs::rename(work.path().join("tree"), &cached);
        if !cached.is_dir() {
            renamed.on_file("write", &cached)?;
        }
    }
    let folder = cached.join(inside);
    if folder.read_dir().map_or(true, |mut entries| entries.next().is_none()) {
        return Err(Error::new(format!("{} has no docs in that folder", tags[0]))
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
            Err(Error::new("the upstream version is not known, so nor is its tag")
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
        _ => Err(Error::new("with `repository`, this must be a folder inside the repository")
            .remedy("write it as `docs` or `website/docs`, or leave it out")),
    });
    Ok(names.collect::<Result<Vec<_>>>()?.join("/"))
}

/// Leaves the files in `work/tree`. Only the docs' own files are downloaded, where the server allows it.
fn fetch(work: &Path, remote: &str, tags: &[String], inside: &str) -> Result<()> {
    let git = |arguments: &[&str]| run_git(work, arguments);
    let tree = work.join("tree");
    fs::create_dir(&tree).on_file("create", &tree)?;
    git(&["init", "--quiet", "--template="])?;
    git(&["remote", "add", "--", "origin", remote])?;
    let fetch = |tag: &String| git(&["fetch", "--quiet", "--depth=1", "--filter=blob:none", "--", "origin", tag]);
    fetch(&tags[0]).or_else(|first| tags[1..].iter().find_map(|tag| fetch(tag).ok()).ok_or(first))?;
    let patterns = if inside.is_empty() { "/docs/\n/website/docs/\n".to_owned() } else { format!("/{inside}/\n") };
    let info = work.join(".git/info");
    fs::create_dir_all(&info)
        .and_then(|()| fs::write(info.join("sparse-checkout"), patterns))
        .on_file("write", &info)?;
    // A symbolic link could bring a file of this machine into the published schema.
    let settings = ["-c", "core.sparseCheckout=true", "-c", "core.symlinks=false", "--work-tree=tree"];
    git(&[&settings[..], &["read-tree", "-m", "-u", "FETCH_HEAD^{commit}"]].concat())
}

fn run_git(folder: &Path, arguments: &[&str]) -> Result<()> {
    let mut command = Command::new("git");
    for name in REPOSITORY_VARIABLES {
        command.env_remove(name);
    }
    let output = command.current_dir(folder).args(arguments).stdin(Stdio::null()).output().map_err(|cause| {
        Error::new(format!("cannot run git: {cause}")).remedy("install git, or pass --docs DIR or --skip-docs")
    })?;
    if output.status.success() {
        return Ok(());
    }
    Err(Error::new(format!("cannot fetch the docs: {}", String::from_utf8_lossy(&output.stderr).trim()))
        .remedy("check the address, set `docs.tag` if upstream names its tags otherwise, or pass --skip-docs"))
}
