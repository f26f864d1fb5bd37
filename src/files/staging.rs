//! A folder beside the output, on the same file system, where new files wait to be renamed.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use base::{Context, Result};
use tempfile::TempDir;

use super::manifest;

const PREFIX: &str = ".bridgegen-staging-";
/// Keeps git from calling the project dirty, and is locked for as long as its run lives.
const MARKER: &str = ".gitignore";

/// Each stage is a tree of its own, laid out as the output will be.
#[derive(Debug, Clone, Copy)]
pub enum Stage {
    /// Manifests that list both the old files and the new.
    Announce,
    Files,
    /// Manifests that list only the new files.
    Conclude,
}

pub struct Staging {
    root: PathBuf,
    /// Made on first use, so that a run which changes nothing writes nothing.
    folder: OnceLock<Result<(File, TempDir)>>,
}

impl Staging {
    pub fn new(root: &Path) -> Self {
        sweep(root);
        Self { root: root.to_owned(), folder: OnceLock::new() }
    }

    pub fn write(&self, stage: Stage, path: &str, content: &[u8]) -> Result<()> {
        let (_, folder) = self.folder.get_or_init(|| self.create()).as_ref().map_err(Clone::clone)?;
        let staged = folder.path().join(format!("{stage:?}/{path}"));
        self.explain(staged.parent().map_or(Ok(()), make_folder))?;
        self.explain(fs::write(&staged, content))
    }

    pub fn move_into_place(&self, stage: Stage) -> Result<()> {
        let Some(Ok((_, folder))) = self.folder.get() else { return Ok(()) };
        let tree = folder.path().join(format!("{stage:?}"));
        let remedy = "check that folder's permissions and free space, and run the command again";
        if tree.is_dir() { self.merge(&tree, Path::new("")).map_err(|error| error.remedy(remedy)) } else { Ok(()) }
    }

    /// `path` is that of the staged folder in the output. A folder that is not there yet moves in one step.
    fn merge(&self, staged: &Path, path: &Path) -> Result<()> {
        let destination = self.root.join(path);
        if !destination.exists() && fs::rename(staged, &destination).is_ok() {
            return Ok(());
        }
        make_folder(&destination).on_file("create", path)?;
        let mut entries: Vec<fs::DirEntry> = self.explain(fs::read_dir(staged).and_then(Iterator::collect))?;
        // A manifest must arrive before the files that it lists, which lie in its folder or beside it.
        let is_file = |entry: &fs::DirEntry| entry.file_type().is_ok_and(|it| it.is_file());
        entries.sort_by_cached_key(|entry| (entry.file_name() != manifest::NAME, is_file(entry)));
        entries.iter().try_for_each(|entry| {
            let path = path.join(entry.file_name());
            if self.explain(entry.file_type())?.is_dir() {
                self.merge(&entry.path(), &path)
            } else {
                move_file(&entry.path(), &self.root.join(&path)).on_file("write", &path)
            }
        })
    }

    fn create(&self) -> Result<(File, TempDir)> {
        self.explain(fs::create_dir_all(&self.root))?;
        let folder = self.explain(TempDir::with_prefix_in(PREFIX, &self.root))?;
        let mut marker = self.explain(File::create(folder.path().join(MARKER)))?;
        // Some network file systems have no locks; their leftovers are then never swept.
        let _ = marker.lock();
        self.explain(std::io::Write::write_all(&mut marker, b"*\n"))?;
        Ok((marker, folder))
    }

    fn explain<T>(&self, result: std::io::Result<T>) -> Result<T> {
        let remedy = "check the folder's permissions and free space; the earlier output is unchanged";
        result.on_file("write", &self.root).map_err(|error| error.remedy(remedy))
    }
}

/// Looking first is cheaper, since making a folder locks its parent.
fn make_folder(folder: &Path) -> std::io::Result<()> {
    if folder.is_dir() { Ok(()) } else { fs::create_dir_all(folder) }
}

/// A file appears whole, even where its folder is a mount or a link to another file system.
fn move_file(staged: &Path, destination: &Path) -> std::io::Result<()> {
    match fs::rename(staged, destination) {
        Err(cause) if cause.kind() == ErrorKind::CrossesDevices => {
            let beside = destination.with_file_name(format!("{PREFIX}file"));
            let moved = fs::copy(staged, &beside).and_then(|_| fs::rename(&beside, destination));
            moved.inspect_err(|_| drop(fs::remove_file(&beside)))
        }
        renamed => renamed,
    }
}

/// Removes the staging folders of runs that were killed.
fn sweep(root: &Path) {
    for entry in root.read_dir().into_iter().flatten().flatten() {
        let is_abandoned = || File::open(entry.path().join(MARKER)).is_ok_and(|marker| marker.try_lock().is_ok());
        if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_abandoned() {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
