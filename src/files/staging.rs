//! A folder beside the output, on the same file system, where new files wait to be renamed.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use base::{Context, Result};
use tempfile::TempDir;

const PREFIX: &str = ".bridgegen-staging-";
/// Keeps git from calling the project dirty, and is locked for as long as its run lives.
const MARKER: &str = ".gitignore";
/// Threads wait for each other in one folder, and some file systems search it from its start.
const SUBFOLDERS: usize = 32;

pub struct Staging {
    root: PathBuf,
    /// Made on first use, so that a run which changes nothing writes nothing.
    folder: OnceLock<Result<(File, TempDir)>>,
    files: AtomicUsize,
}

impl Staging {
    pub fn new(root: &Path) -> Self {
        sweep(root);
        Self { root: root.to_owned(), folder: OnceLock::new(), files: AtomicUsize::new(0) }
    }

    pub fn write(&self, content: &[u8]) -> Result<PathBuf> {
        let (_, folder) = self.folder.get_or_init(|| self.create()).as_ref().map_err(Clone::clone)?;
        let number = self.files.fetch_add(1, Ordering::Relaxed);
        let path = folder.path().join(format!("{}/{number}", number % SUBFOLDERS));
        self.explain(fs::write(&path, content)).map(|()| path)
    }

    fn create(&self) -> Result<(File, TempDir)> {
        self.explain(fs::create_dir_all(&self.root))?;
        let folder = self.explain(TempDir::with_prefix_in(PREFIX, &self.root))?;
        let mut marker = self.explain(File::create(folder.path().join(MARKER)))?;
        // Some network file systems have no locks; their leftovers are then never swept.
        let _ = marker.lock();
        self.explain(std::io::Write::write_all(&mut marker, b"*\n"))?;
        self.explain((0..SUBFOLDERS).try_for_each(|number| fs::create_dir(folder.path().join(number.to_string()))))?;
        Ok((marker, folder))
    }

    fn explain<T>(&self, result: std::io::Result<T>) -> Result<T> {
        let remedy = "check the folder's permissions and free space; the earlier output is unchanged";
        result.on_file("write", &self.root).map_err(|error| error.remedy(remedy))
    }
}

/// A file appears whole, even where its folder is a mount or a link to another file system.
pub fn move_into_place(staged: &Path, destination: &Path) -> std::io::Result<()> {
    match fs::rename(staged, destination) {
        Err(cause) if cause.kind() == std::io::ErrorKind::CrossesDevices => {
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
