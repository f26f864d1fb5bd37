//! The list of files that bridgegen wrote, and so may replace or remove.
//!
//! Each line ends in a short digest of its path, so a line that someone else added gives no leave to touch a file.
//! Lines stand alone, so that two branches' lists still merge.

use std::collections::BTreeSet;
use std::path::Path;

use base::{Error, Result};
use sha2::{Digest, Sha256};

pub const NAME: &str = ".bridgegen-files";
const HEADER: &str = "# Files that bridgegen wrote and may replace or remove. Commit this list. Format 2.\n";
const FORMAT_1: &str = "Format 1.";

#[derive(Default)]
pub struct Manifest {
    pub paths: BTreeSet<String>,
    /// It has no digests, and is to be written again.
    pub is_outdated: bool,
}

/// The manifest in `folder`, which is relative to `root` as its paths are.
pub fn read(root: &Path, folder: &str) -> Result<Manifest> {
    let file = root.join(folder).join(NAME);
    if !file.is_file() {
        return Ok(Manifest::default());
    }
    let text = base::text::read(&file)?;
    let is_outdated = text.lines().next().is_some_and(|header| header.trim_end().ends_with(FORMAT_1));
    // The files of a group lie in its folder, or beside it.
    let area = folder.rsplit_once('/').map_or(folder, |(parent, _)| parent);
    let mut paths = BTreeSet::new();
    for (index, line) in text.lines().map(str::trim_end).enumerate() {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let path = path_in(line);
        let is_ours = if is_outdated { Path::new(path).starts_with(area) } else { line == sealed(path) };
        if check_path(path).is_err() || !is_ours {
            return Err(Error::integrity(format!("bridgegen did not write the line {line:?}"))
                .at(format!("{}:{}", file.display(), index + 1))
                .remedy("remove that line, or restore this list from git"));
        }
        paths.insert(path.to_owned());
    }
    Ok(Manifest { paths, is_outdated })
}

pub fn path_in(line: &str) -> &str {
    line.split_once('\t').map_or(line, |(path, _)| path)
}

pub fn text<'a>(paths: impl Iterator<Item = &'a String>) -> String {
    paths.fold(HEADER.to_owned(), |text, path| text + &sealed(path) + "\n")
}

fn sealed(path: &str) -> String {
    format!("{path}\t{}", hex::encode(&Sha256::digest(path)[..3]))
}

pub fn check_path(path: &str) -> Result<()> {
    let is_odd = |letter: char| letter.is_control() || matches!(letter, '\\' | ':');
    if path.contains(is_odd) || path.split('/').any(|part| matches!(part, "" | "." | ".." | ".git")) {
        return Err(Error::input(format!("the path {path:?} is not inside the output folder")));
    }
    Ok(())
}
