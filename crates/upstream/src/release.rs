//! The files of one upstream release for one platform.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use base::{Context, Error, Result};

/// What the name of a provider's executable starts with.
pub const EXECUTABLE_PREFIX: &str = "terraform-provider-";
const MAX_UNPACKED_BYTES: u64 = 8 << 30;
const MAX_DEPTH: usize = 16;

/// Whether a file of this name may be a provider's executable.
pub fn is_executable_name(name: &str) -> bool {
    let is_text = [".json", ".md", ".sig", ".txt"].iter().any(|ending| name.ends_with(ending));
    name.starts_with(EXECUTABLE_PREFIX) && !is_text && !name.contains('/')
}

/// The provider among the top-level files of `folder`.
pub fn executable_in(folder: &Path) -> Option<PathBuf> {
    let is_provider =
        |path: &PathBuf| is_executable_name(&path.file_name().unwrap_or_default().to_string_lossy()) && path.is_file();
    folder.read_dir().ok()?.flatten().map(|entry| entry.path()).filter(is_provider).min()
}

/// Relative paths with `/`, sorted. Links are followed, since Terraform's plugin cache makes them.
pub fn files_under(folder: &Path) -> Result<Vec<String>> {
    let (mut files, mut waiting) = (Vec::new(), vec![String::new()]);
    while let Some(prefix) = waiting.pop() {
        if prefix.matches('/').count() > MAX_DEPTH {
            return Err(
                Error::integrity("folders are nested too deeply, or a link leads in a circle").at(folder.display())
            );
        }
        for entry in folder.join(&prefix).read_dir().on_file("read", folder)? {
            let entry = entry.on_file("read", folder)?;
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if entry.path().is_dir() { waiting.push(name + "/") } else { files.push(name) }
        }
    }
    files.sort();
    Ok(files)
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    files_under(from)?.iter().try_for_each(|name| {
        let source = from.join(name);
        write(&to.join(name), File::open(&source).on_file("read", &source)?).map(drop)
    })
}

/// Makes only plain files, and only inside `folder`. Gives the names of the entries that are folders.
pub fn unzip(archive: impl Read + Seek, folder: &Path) -> Result<Vec<String>> {
    let mut archive = zip::ZipArchive::new(archive).context("not a whole zip archive")?;
    let (mut room, mut folders) = (MAX_UNPACKED_BYTES, Vec::new());
    for index in 0..archive.len() {
        let entry = archive.by_index(index).context("cannot read the zip archive")?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let leaves = name.starts_with('/') || name.contains(['\\', ':']) || name.split('/').any(|part| part == "..");
        if leaves || entry.is_symlink() {
            return Err(Error::integrity(format!("the zip entry {name:?} could escape its folder"))
                .remedy("do not use this archive, and tell whoever publishes it"));
        }
        if entry.is_dir() {
            folders.push(name);
        } else {
            room -= write(&folder.join(&name), entry.take(room))?;
        }
        if room == 0 {
            return Err(Error::integrity(format!(
                "the zip archive unpacks to more than {} GiB",
                MAX_UNPACKED_BYTES >> 30
            )));
        }
    }
    Ok(folders)
}

fn write(path: &Path, mut content: impl Read) -> Result<u64> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let written = fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| create_file(path, true))
        .and_then(|mut file| std::io::copy(&mut content, &mut file));
    written.context(format!("cannot unpack {name}"))
}

/// Creates a new file with the ordinary permissions of its kind.
pub fn create_file(path: &Path, is_executable: bool) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_executable { 0o755 } else { 0o644 });
    #[cfg(not(unix))]
    let _ = is_executable;
    options.write(true).create_new(true).open(path)
}
