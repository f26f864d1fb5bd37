//! Finds upstream's Markdown, and reads it.

mod assign;
mod edits;
mod git;
mod page;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

pub use self::assign::assign;
pub use self::edits::Edits;
pub use self::page::{Block, BlockKind, Item, Page, is_hcl, markdown_options};
use super::Options;
use super::member::Kind;
use crate::console::Console;
use crate::error::{Context, Error, Result};
use crate::project::Project;
use crate::text;

/// Where the pages may be, under the folder that we are given.
const ROOTS: [&str; 3] = ["", "docs", "website/docs"];
const EXTENSIONS: [&str; 3] = ["md", "markdown", "mdx"];

/// The folder that the flags or the config name, if any.
pub fn folder(
    project: &Project,
    options: &Options,
    version: Option<&str>,
    console: &Console,
) -> Result<Option<PathBuf>> {
    let config = &project.config.docs;
    if options.skip_docs {
        return Ok(None);
    }
    match (&options.docs, &config.repository) {
        (Some(folder), _) => Ok(Some(folder.clone())),
        (None, Some(repository)) => git::checkout(repository, project, version, console).map(Some),
        (None, None) => Ok(config.path.as_ref().map(|path| project.path(path))),
    }
}

/// The kind of page in a folder of either layout.
pub fn kind_of_folder(name: &str) -> Option<Kind> {
    match name {
        "resources" | "r" => Some(Kind::Resource),
        "data-sources" | "d" => Some(Kind::DataSource),
        "functions" => Some(Kind::Function),
        _ => None,
    }
}

/// A page's name in links and in Terraform's registry: its file name up to the first dot.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.split('.').next().unwrap_or(name)
}

pub fn read(folder: &Path, edits: &Edits, console: &Console) -> Result<Vec<Page>> {
    let (root, files) = page_files(folder)?;
    let read = files.par_iter().map(|(kind, file)| {
        Ok(Page::parse(*kind, file.clone(), edits.apply(Some(file), text::read(&root.join(file))?)))
    });
    // Gathered in order first, so that the same fault is reported on every run.
    let pages = read.collect::<Vec<Result<Page>>>().into_iter().collect::<Result<Vec<Page>>>()?;
    for find in edits.unused_on_pages() {
        console.warn(format!("the docs edit that finds {find:?} matches nothing in its files"));
    }
    Ok(pages)
}

/// The folder with the most pages, and their paths in it, sorted.
fn page_files(folder: &Path) -> Result<(PathBuf, Vec<(Kind, String)>)> {
    let remedy = "name the provider's `docs` or `website/docs` folder, or pass --skip-docs";
    folder.read_dir().on_file("read", folder).map_err(|error| error.remedy(remedy))?;
    let mut best = (PathBuf::new(), Vec::new());
    for root in ROOTS.iter().map(|root| folder.join(root)).filter(|root| root.is_dir()) {
        let files = files_in(&root)?;
        if files.len() > best.1.len() {
            best = (root, files);
        }
    }
    if best.1.is_empty() {
        let message = "no provider docs here: there is no Markdown in resources/, data-sources/, r/ or d/";
        return Err(Error::new(message).at(folder.display()).remedy(remedy));
    }
    Ok(best)
}

fn files_in(root: &Path) -> Result<Vec<(Kind, String)>> {
    let kind_of = |path: &Path| {
        let first = path.strip_prefix(root).ok()?.iter().next()?.to_str()?;
        kind_of_folder(first).or_else(|| first.starts_with("index.").then_some(Kind::Provider))
    };
    let walk = WalkDir::new(root).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || kind_of(entry.path()).is_some()) {
        let path = entry.on_file("read", root)?.into_path();
        let is_page = path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension == *known));
        let Some(kind) = kind_of(&path).filter(|_| is_page && path.is_file()) else { continue };
        let Some(file) = path.strip_prefix(root).ok().and_then(Path::to_str) else { continue };
        let file = file.replace(std::path::MAIN_SEPARATOR, "/");
        // Such as the `._name.md` files that macOS adds to an archive.
        if !stem(&file).is_empty() {
            files.push((kind, file));
        }
    }
    Ok(files)
}
