//! One run at a time writes in a project, or their files would mix.

use std::fs::{File, TryLockError};
use std::path::Path;

use base::Console;

/// Set for git, whose hooks may run bridgegen while `tag` waits for them.
pub const HELD_VARIABLE: &str = "BRIDGEGEN_HOLDS_PROJECT";

/// Waits for any other run, and holds the project until the result is dropped. Some network file systems have no locks.
pub fn hold(project: &Path, console: &Console) -> Option<File> {
    let file = lockable(project).ok().filter(|_| std::env::var_os(HELD_VARIABLE).is_none())?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        console.note("waiting for another run of bridgegen in this project");
        file.lock().ok()?;
    }
    Some(file)
}

/// The folder itself, which leaves nothing behind.
#[cfg(unix)]
fn lockable(project: &Path) -> std::io::Result<File> {
    File::open(project)
}

#[cfg(not(unix))]
fn lockable(project: &Path) -> std::io::Result<File> {
    let digest = upstream::sha256(project.canonicalize()?.as_os_str().as_encoded_bytes())?;
    File::create(std::env::temp_dir().join(format!("bridgegen-{digest:.16}.lock")))
}
