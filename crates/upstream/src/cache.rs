//! Unpacked upstream releases, shared by every project and thin plugin of one user.
//!
//! An entry is built in a partial folder and appears by one rename, so readers need no lock. It is named
//! after its contents, because two sources may serve different bytes for one version.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use base::{Context, Error, Result};
use tempfile::TempDir;

use crate::{Address, Platform, hashes, release};

/// Holds the layout's version.
const PROVIDERS: &str = "providers/v1";
const FILES: &str = "files";
const HASHES: &str = "hashes";
/// That of the executable, in bytes.
const SIZE: &str = "size";
const PARTIAL_PREFIX: &str = "partial-";

/// The folder of all that bridgegen caches for this user.
pub fn root() -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let of_system = || match env::consts::OS {
        "windows" => variable("LOCALAPPDATA"),
        "macos" => Some(env::home_dir()?.join("Library/Caches")),
        _ => Some(env::home_dir()?.join(".cache")),
    };
    let root = variable("BRIDGEGEN_CACHE_DIR")
        .or_else(|| Some(variable("XDG_CACHE_HOME").or_else(of_system)?.join("bridgegen")));
    let root = root.and_then(|root| std::path::absolute(root).ok());
    root.ok_or_else(|| Error::system("there is no home folder to keep a cache in").remedy("set BRIDGEGEN_CACHE_DIR"))
}

/// One unpacked release in the cache.
pub struct Entry {
    pub executable: PathBuf,
    pub hashes: Vec<String>,
    folder: PathBuf,
}

impl Entry {
    fn read(folder: PathBuf) -> Option<Self> {
        let hashes = fs::read_to_string(folder.join(HASHES)).ok()?.lines().map(str::to_owned).collect();
        Some(Self { executable: release::executable_in(&folder.join(FILES))?, hashes, folder })
    }

    /// Whether the executable is as long as it was, which a full disk or a restored cache may have changed.
    pub fn has_its_size(&self) -> bool {
        fs::read_to_string(self.folder.join(SIZE)).is_ok_and(|size| size == size_of(&self.executable))
    }

    /// Whether the files are still those that were verified.
    pub fn is_intact(&self) -> bool {
        hashes::of_folder(&self.folder.join(FILES)).is_ok_and(|hash| self.hashes.contains(&hash))
    }
}

fn size_of(file: &Path) -> String {
    file.metadata().map(|about| about.len()).unwrap_or_default().to_string()
}

/// The entries for one version on one platform.
pub struct Shelf {
    folder: PathBuf,
}

impl Shelf {
    pub fn new(root: &Path, address: &Address, version: &str, platform: Platform) -> Self {
        let path = format!("{PROVIDERS}/{address}/{version}/{}", platform.terraform_name());
        Self { folder: root.join(path.replace(':', "_")) }
    }

    pub fn find(&self, expected: &[String]) -> Option<Entry> {
        let entries = self.folder.read_dir().ok()?.flatten().filter_map(|entry| Entry::read(entry.path()));
        entries.into_iter().find(|entry| hashes::share_one(expected, &entry.hashes))
    }

    /// Waits for any other writer, so that many processes download once.
    pub fn lock(&self) -> Result<Writer<'_>> {
        let explain = |error: Error| error.remedy("set BRIDGEGEN_CACHE_DIR to a folder that you can write to");
        let file = fs::create_dir_all(&self.folder).and_then(|()| File::create(self.folder.join("lock")));
        let lock = file.on_file("write", &self.folder).map_err(explain)?;
        // Some network file systems have no locks. Writers may then repeat work, but not spoil it.
        if lock.lock().is_ok() {
            let entries = self.folder.read_dir().into_iter().flatten().flatten();
            for abandoned in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX)) {
                let _ = fs::remove_dir_all(abandoned.path());
            }
        }
        let partial =
            TempDir::with_prefix_in(PARTIAL_PREFIX, &self.folder).on_file("write", &self.folder).map_err(explain)?;
        Ok(Writer { shelf: self, partial, _lock: lock })
    }
}

pub struct Writer<'a> {
    shelf: &'a Shelf,
    partial: TempDir,
    _lock: File,
}

impl Writer<'_> {
    pub fn scratch_file(&self) -> Result<File> {
        tempfile::tempfile_in(self.partial.path()).on_file("write", &self.shelf.folder)
    }

    /// Where to put the release's files.
    pub fn files(&self) -> PathBuf {
        self.partial.path().join("new").join(FILES)
    }

    pub fn commit(self, hashes: &[String]) -> Result<Entry> {
        let (new, list) = (self.partial.path().join("new"), hashes.join("\n"));
        let destination = self.shelf.folder.join(&hashes::sha256(list.as_bytes()).context("cannot hash")?[..16]);
        let size = release::executable_in(&self.files()).map(|file| size_of(&file)).unwrap_or_default();
        fs::write(new.join(SIZE), size).and_then(|()| fs::write(new.join(HASHES), list)).on_file("write", &new)?;
        if let Some(same) = Entry::read(destination.clone()).filter(Entry::is_intact) {
            return Ok(same);
        }
        let _ = fs::rename(&destination, self.partial.path().join("damaged"));
        let moved = fs::rename(&new, &destination).on_file("write", &destination);
        Entry::read(destination).ok_or_else(|| moved.err().unwrap_or(Error::system("the cache entry has vanished")))
    }
}
