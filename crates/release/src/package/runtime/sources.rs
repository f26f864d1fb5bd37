//! The source code that a runtime is built from.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use base::{Context, Result};
use sha2::{Digest, Sha256};

/// The files of a Cargo workspace in which the plugin builds, by path.
pub struct PluginSources(pub BTreeMap<PathBuf, &'static [u8]>);

impl PluginSources {
    pub(super) fn fingerprint(&self) -> String {
        let hasher = self.0.values().fold(Sha256::new(), Sha256::chain_update);
        hex::encode(&hasher.finalize()[..6])
    }

    /// Makes `folder` hold exactly the sources. Unchanged files keep their times, so cargo recompiles little.
    pub(super) fn write_to(&self, folder: &Path) -> Result<()> {
        for old in walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
            if !old.path().strip_prefix(folder).is_ok_and(|path| self.0.contains_key(path)) {
                fs::remove_file(old.path()).on_file("remove", old.path())?;
            }
        }
        for (path, &content) in &self.0 {
            let path = folder.join(path);
            if !fs::read(&path).is_ok_and(|old| old == content) {
                fs::create_dir_all(path.parent().unwrap_or(folder))
                    .and_then(|()| fs::write(&path, content))
                    .on_file("write", &path)?;
            }
        }
        Ok(())
    }
}
