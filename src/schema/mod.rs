//! `schema.json`: the package model in Pulumi's package schema format.

mod languages;
mod read;
mod spec;
mod validate;
mod write;

use std::path::{Path, PathBuf};

pub use read::read;
pub use validate::validated;
pub use write::write;

use crate::error::Result;
use crate::model::Package;
use crate::project::PLUGINS_FOLDER;

pub const FILE_NAME: &str = "schema.json";

/// For a schema that Pulumi's tools may have written, which leave unsaid the spellings that they derive, such as Go's `Lookup`.
pub fn read_published(json: &str) -> Result<Package> {
    let mut package = read(json)?;
    crate::sdk::settle_names(&mut package);
    Ok(package)
}

/// The schema that a user means by `path`: the file itself, its folder, or the root of its repository.
pub fn find(path: &Path) -> Option<PathBuf> {
    let plugins = path.join(PLUGINS_FOLDER).read_dir().into_iter().flatten().flatten().map(|folder| folder.path());
    let in_folders = std::iter::once(path.to_owned()).chain(plugins).map(|folder| folder.join(FILE_NAME));
    std::iter::once(path.to_owned()).chain(in_folders).find(|file| file.exists() && !file.is_dir())
}
