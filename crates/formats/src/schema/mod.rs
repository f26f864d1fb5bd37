//! `schema.json`: the package model in Pulumi's package schema format.

pub mod download_url;
mod read;
mod spec;
mod validate;
mod write;

use base::Result;
use model::Package;
pub use read::read;
pub use spec::OWN_SECTION;
pub use validate::validated;
pub use write::{write, write_released};

/// Holds a folder for the package, where the Pulumi Registry looks for its schema.
pub const PLUGINS_FOLDER: &str = "provider/cmd";
/// In the package's folder, and in every plugin tarball.
pub const FILE_NAME: &str = "schema.json";

/// For a schema that Pulumi's tools may have written, which leave unsaid the spellings that they derive, such as Go's `Lookup`.
pub fn read_published(json: &str) -> Result<Package> {
    let mut package = read(json)?;
    codegen::settle_names(&mut package);
    Ok(package)
}
