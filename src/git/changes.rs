//! Decides whether a work tree is dirty. What bridgegen generates never counts: regenerating would
//! change the version, and an SDK would then ask for a tarball that does not exist.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use formats::{config, lock, schema};
use git2::{Index, IndexEntryExtendedFlag, Repository, StatusOptions, StatusShow};
use release::package;

use crate::files::{MANIFEST_NAME, path_in};

const GENERATED: [&str; 4] = [codegen::SDK_FOLDER, schema::PLUGINS_FOLDER, package::DIST, lock::FILE_NAME];

/// Whether a tracked, hand-written file differs from the index.
pub fn has_unstaged_edits(repository: &Repository) -> Result<bool, git2::Error> {
    let Some(top) = repository.workdir() else { return Ok(false) };
    let mut options = StatusOptions::new();
    options.show(StatusShow::Workdir).include_untracked(false).include_ignored(false);
    let statuses = repository.statuses(Some(&mut options))?;
    if statuses.is_empty() {
        return Ok(false);
    }
    let index = repository.index()?;
    let listed = listed_in_manifests(repository, &index, top)?;
    let is_outside_checkout = |path: &Path| {
        let sparse = IndexEntryExtendedFlag::SKIP_WORKTREE.bits();
        index.get_path(path, 0).is_some_and(|entry| entry.flags_extended & sparse != 0)
    };
    Ok(statuses
        .iter()
        .map(|status| path_of(status.path_bytes()))
        .any(|path| !listed.contains(&path) && !is_in_generated_folder(top, &path) && !is_outside_checkout(&path)))
}

fn is_in_generated_folder(top: &Path, path: &Path) -> bool {
    projects_around(top, path).any(|project| GENERATED.iter().any(|name| path.starts_with(project.join(name))))
}

fn projects_around<'a>(top: &'a Path, path: &'a Path) -> impl Iterator<Item = &'a Path> {
    let is_project =
        |folder: &&Path| [config::FILE_NAME, lock::FILE_NAME].iter().any(|name| top.join(folder).join(name).exists());
    path.ancestors().skip(1).filter(is_project)
}

/// Generated files elsewhere, such as docs. The committed manifests still list what was just removed.
fn listed_in_manifests(repository: &Repository, index: &Index, top: &Path) -> Result<HashSet<PathBuf>, git2::Error> {
    let mut listed = HashSet::new();
    for entry in index.iter().filter(|entry| entry.path.ends_with(MANIFEST_NAME.as_bytes())) {
        let manifest = path_of(&entry.path);
        let blob = repository.find_blob(entry.id)?;
        let text = String::from_utf8_lossy(blob.content());
        let own_folder = manifest.parent().unwrap_or(Path::new(""));
        // A manifest's paths start at its project, or at its own folder when that was named as the output.
        let is_from_project =
            |project: &&Path| text.lines().any(|line| project.join(path_in(line)).starts_with(own_folder));
        let root = projects_around(top, &manifest).find(is_from_project).unwrap_or(own_folder);
        listed.extend(text.lines().map(|line| root.join(path_in(line))));
        listed.insert(manifest);
    }
    Ok(listed)
}

fn path_of(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}
