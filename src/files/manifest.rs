//! The list of files that bridgegen wrote, and so may replace or remove.

use std::collections::BTreeSet;
use std::path::Path;

use base::{Error, Result};

pub const NAME: &str = ".bridgegen-files";
const HEADER: &str = "# Files that bridgegen wrote and may replace or remove. Commit this list. Format 1.\n";

pub fn read(path: &Path) -> Result<BTreeSet<String>> {
    if !path.is_file() {
        return Ok(BTreeSet::new());
    }
    let text = base::text::read(path)?;
    let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines
        .map(|line| check_path(line).map(|()| line.to_owned()))
        .collect::<Result<_>>()
        .map_err(|error| error.at(path.display()).remedy("restore this list from git, or remove that line"))
}

pub fn text<'a>(paths: impl Iterator<Item = &'a String>) -> String {
    paths.fold(HEADER.to_owned(), |text, path| text + path + "\n")
}

pub fn check_path(path: &str) -> Result<()> {
    let is_odd = |letter: char| letter.is_control() || matches!(letter, '\\' | ':');
    if path.contains(is_odd) || path.split('/').any(|part| matches!(part, "" | "." | ".." | ".git")) {
        return Err(Error::input(format!("the path {path:?} is not inside the output folder")));
    }
    Ok(())
}
