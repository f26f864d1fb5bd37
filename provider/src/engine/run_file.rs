//! A file by which the plugins of one run tell each other something. The engine offers no way for that.

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use sha2::{Digest, Sha256};

/// Private to the user, in the temporary folder. If it cannot be used, each plugin knows only its own resources.
pub struct RunFile {
    path: PathBuf,
    is_own: AtomicBool,
}

impl RunFile {
    /// The same file for the same engine and topic.
    pub fn new(engine: &str, topic: &str) -> Self {
        let digest = Sha256::digest(format!("{engine} {} {topic}", parent_id()));
        let path = std::env::temp_dir().join(format!("bridgegen-run-{}", hex::encode(&digest[..16])));
        Self { path, is_own: AtomicBool::new(false) }
    }

    pub fn append(&self, line: &str) {
        // A temporary file is made private from the start.
        if tempfile::NamedTempFile::new().is_ok_and(|file| file.persist_noclobber(&self.path).is_ok()) {
            self.is_own.store(true, Ordering::Relaxed);
        }
        if self.is_our_users() {
            let file = std::fs::File::options().append(true).open(&self.path);
            let _ = file.and_then(|mut file| file.write_all(format!("{line}\n").as_bytes()));
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let text = self.is_our_users().then(|| std::fs::read_to_string(&self.path).ok()).flatten();
        text.unwrap_or_default().lines().map(str::to_owned).collect()
    }

    /// Only the process that made it does.
    pub fn remove(&self) {
        if self.is_own.swap(false, Ordering::Relaxed) {
            let _ = std::fs::remove_file(&self.path);
        }
    }

    /// The folder is shared, and another user must not be able to plant a file or a link there.
    #[cfg(unix)]
    fn is_our_users(&self) -> bool {
        use std::os::unix::fs::MetadataExt;

        // SAFETY: the call takes nothing and cannot fail.
        let user = unsafe { libc::geteuid() };
        self.path.symlink_metadata().is_ok_and(|metadata| metadata.is_file() && metadata.uid() == user)
    }

    /// Each user has a temporary folder of their own.
    #[cfg(windows)]
    fn is_our_users(&self) -> bool {
        self.path.is_file()
    }
}

#[cfg(unix)]
fn parent_id() -> u32 {
    std::os::unix::process::parent_id()
}

#[cfg(windows)]
fn parent_id() -> u32 {
    0
}
