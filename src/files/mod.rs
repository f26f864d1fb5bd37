//! Puts generated files on disk: all or nothing, and never over a file that someone else wrote.
//!
//! Changed files are first written to a staging folder, so a full disk or a refusal changes nothing.
//! Only renames follow. Each group of files has a manifest, which lists a file before it appears and
//! until it is gone, so the next run mends whatever a killed one left.

pub mod exclusion;
mod manifest;
mod staging;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use base::{Context, Error, Files, Result, Sink, count};
use rayon::prelude::*;
use serde::Serialize;

use self::manifest::Manifest;
pub use self::manifest::{NAME as MANIFEST_NAME, path_in};
use self::staging::{Stage, Staging};

const MAX_DIFF_LINES: usize = 200;

pub struct Update {
    root: PathBuf,
    /// Absent when only checking.
    staging: Option<Staging>,
    outcome: Outcome,
}

/// Files that share a manifest, compared with the disk.
pub struct Group {
    manifest_path: String,
    manifest: Manifest,
    changes: BTreeMap<String, Change>,
}

/// What changed, or under `--check` what would.
#[derive(Debug, Default, Serialize)]
pub struct Outcome {
    pub written: Vec<String>,
    pub removed: Vec<String>,
    pub unchanged: usize,
    /// The start of a unified diff; only under `--check`.
    pub diff: String,
}

impl Update {
    pub fn new(root: &Path, check: bool) -> Self {
        Self { root: root.to_owned(), staging: (!check).then(|| Staging::new(root)), outcome: Outcome::default() }
    }

    /// Adds a group of files whose manifest lives in `folder`. Files of the group's last run that
    /// are not among them will be removed.
    pub fn add(&mut self, folder: &str, files: Files) -> Result<()> {
        let make = |sink: Sink| files.into_par_iter().try_for_each(|(path, content)| sink(path, content));
        self.add_group(self.group(folder, make)?)
    }

    /// Stages each file as it is made, so that a group need not fit in memory and several can be made at once.
    pub fn group(&self, folder: &str, make: impl FnOnce(Sink) -> Result<()>) -> Result<Group> {
        let manifest_path = format!("{folder}/{MANIFEST_NAME}").trim_start_matches('/').to_owned();
        let manifest = manifest::read(&self.root, folder)?;
        let changes = Mutex::new(BTreeMap::new());
        make(&|path, content| {
            let change = self.compare(&path, &content, manifest.paths.contains(&path))?;
            changes.lock().expect("nothing panics with this lock").insert(path, change);
            Ok(())
        })?;
        Ok(Group { manifest_path, manifest, changes: changes.into_inner().expect("nothing panics with this lock") })
    }

    pub fn add_group(&mut self, Group { manifest_path, manifest, changes }: Group) -> Result<()> {
        let Manifest { paths: owned, is_outdated } = manifest;
        let listed: BTreeSet<String> = changes.keys().cloned().collect();
        changes.into_iter().for_each(|(path, change)| self.record(path, change));
        for stale in owned.difference(&listed).filter(|path| self.root.join(path).is_file()) {
            self.outcome.removed.push(stale.clone());
        }
        let Some(staging) = self.staging.as_ref().filter(|_| owned != listed || is_outdated) else { return Ok(()) };
        if !self.root.join(&manifest_path).parent().is_some_and(Path::exists) {
            // A new folder arrives in one step, with its manifest inside.
            return staging.write(Stage::Files, &manifest_path, manifest::text(listed.iter()).as_bytes());
        }
        staging.write(Stage::Announce, &manifest_path, manifest::text(owned.union(&listed)).as_bytes())?;
        staging.write(Stage::Conclude, &manifest_path, manifest::text(listed.iter()).as_bytes())
    }

    /// Adds a file that is ours by its name alone, such as the lock file.
    pub fn replace(&mut self, path: &str, content: Vec<u8>) -> Result<()> {
        let change = self.compare(path, &content, true)?;
        self.record(path.to_owned(), change);
        Ok(())
    }

    fn compare(&self, path: &str, content: &[u8], is_ours: bool) -> Result<Change> {
        manifest::check_path(path)?;
        let full = self.root.join(path);
        let old = match fs::read(&full) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => None,
            read => Some(read.on_file("read", &full)?),
        };
        match &self.staging {
            _ if old.as_deref() == Some(content) => Ok(Change::None),
            Some(_) if old.is_some() && !is_ours => {
                Err(Error::conflict("bridgegen did not write this file, and will not overwrite it")
                    .at(path)
                    .remedy("move or delete it, with any other output of another generator, and run again"))
            }
            Some(staging) => staging.write(Stage::Files, path, content).map(|()| Change::Staged),
            None => Ok(Change::Found { old: old.unwrap_or_default(), new: content.to_vec() }),
        }
    }

    fn record(&mut self, path: String, change: Change) {
        match change {
            Change::None => {
                self.outcome.unchanged += 1;
                return;
            }
            Change::Staged => {}
            Change::Found { old, new } => self.outcome.extend_diff(&path, &old, &new),
        }
        self.outcome.written.push(path);
    }

    pub fn finish(self) -> Result<Outcome> {
        if let Some(staging) = &self.staging {
            staging.move_into_place(Stage::Announce)?;
            // Before the new files, since a file system that ignores case may see one of them as the same file.
            self.outcome.removed.iter().try_for_each(|path| self.remove(path))?;
            staging.move_into_place(Stage::Files)?;
            staging.move_into_place(Stage::Conclude)?;
            self.outcome.removed.iter().for_each(|path| self.remove_empty_folders(path));
        }
        Ok(self.outcome)
    }

    fn remove(&self, path: &str) -> Result<()> {
        fs::remove_file(self.root.join(path)).on_file("remove", Path::new(path))
    }

    fn remove_empty_folders(&self, removed: &str) {
        let folders = Path::new(removed).ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        let _ = folders.map(|folder| self.root.join(folder)).try_for_each(fs::remove_dir);
    }
}

/// The files that bridgegen wrote for the group whose manifest is in `folder`.
pub fn listed_in(root: &Path, folder: &str) -> Result<BTreeSet<String>> {
    Ok(manifest::read(root, folder)?.paths)
}

enum Change {
    None,
    Staged,
    Found { old: Vec<u8>, new: Vec<u8> },
}

impl Outcome {
    pub fn changed(&self) -> bool {
        !self.written.is_empty() || !self.removed.is_empty()
    }

    /// One line after a write. After a check, the diff and the `command` that mends it.
    pub fn describe(&self, check: bool, command: &str) -> String {
        let (written, removed) = (count(self.written.len(), "file"), self.removed.len());
        match (check, self.changed()) {
            (false, _) => format!("Wrote {written}, removed {removed}, left {} unchanged.", self.unchanged),
            (true, false) => format!("Up to date: {}.", count(self.unchanged, "file")),
            (true, true) => {
                let extra: String = self.removed.iter().map(|path| format!("No longer generated: {path}\n")).collect();
                format!("{}{extra}Stale: {written} to write and {removed} to remove. Run `{command}`.", self.diff)
            }
        }
    }

    fn extend_diff(&mut self, path: &str, old: &[u8], new: &[u8]) {
        let room = MAX_DIFF_LINES.saturating_sub(self.diff.lines().count());
        if room == 0 {
            return;
        }
        let (old, new) = (String::from_utf8_lossy(old), String::from_utf8_lossy(new));
        let diff = similar::TextDiff::configure().timeout(std::time::Duration::from_secs(1)).diff_lines(&*old, &*new);
        let text = diff.unified_diff().header(&format!("a/{path}"), &format!("b/{path}")).to_string();
        self.diff.extend(text.split_inclusive('\n').take(room));
        if text.lines().count() > room {
            self.diff.push_str("...\n");
        }
    }
}
