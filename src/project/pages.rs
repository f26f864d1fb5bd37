//! Reads a provider's Markdown from a folder.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use base::{Context, Error, Result, text};
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

/// Where a provider's repository keeps its pages.
pub const USUAL_FOLDERS: [&str; 2] = ["docs", "website/docs"];

/// Each page's path and text. `folder` holds the pages, or is the provider's repository.
pub fn read(folder: &Path) -> Result<Vec<(String, String)>> {
    let (root, files) = fullest_root(folder)?;
    let read = files.into_par_iter().map(|file| text::read(&root.join(&file)).map(|text| (file, text)));
    // Gathered in order first, so that the same fault is reported on every run.
    read.collect::<Vec<_>>().into_iter().collect()
}

/// The folder with the most pages, and their paths in it, sorted.
fn fullest_root(folder: &Path) -> Result<(PathBuf, Vec<String>)> {
    let remedy = "name the provider's `docs` or `website/docs` folder, or pass --skip-docs";
    folder.read_dir().on_file("read", folder).map_err(|error| error.remedy(remedy))?;
    let mut best = (PathBuf::new(), Vec::new());
    for root in [""].iter().chain(&USUAL_FOLDERS).map(|root| folder.join(root)).filter(|root| root.is_dir()) {
        let files = pages_in(&root)?;
        if files.len() > best.1.len() {
            best = (root, files);
        }
    }
    if best.1.is_empty() {
        let message = "no provider docs here: there is no Markdown in resources/, data-sources/, r/ or d/";
        return Err(Error::input(message).at(folder.display()).remedy(remedy));
    }
    Ok(best)
}

fn pages_in(root: &Path) -> Result<Vec<String>> {
    let is_worth_a_look =
        |entry: &DirEntry| entry.depth() != 1 || entry.file_name().to_str().is_some_and(docs::may_hold_pages);
    let mut files = Vec::new();
    for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_worth_a_look) {
        let path = entry.on_file("read", root)?.into_path();
        let file = path.strip_prefix(root).ok().and_then(Path::to_str).map(|file| file.replace(MAIN_SEPARATOR, "/"));
        files.extend(file.filter(|file| docs::is_page(file) && path.is_file()));
    }
    Ok(files)
}
