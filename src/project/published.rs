//! Finds and reads a schema that was published, perhaps by another tool.

use std::path::{Path, PathBuf};

use base::{Error, Result, text};
use formats::schema;
use tfgen::Baseline;

/// The schema that a user means by `path`: the file itself, its folder, or the root of its repository.
pub fn find_schema(path: &Path) -> Option<PathBuf> {
    let plugins =
        path.join(schema::PLUGINS_FOLDER).read_dir().into_iter().flatten().flatten().map(|folder| folder.path());
    let in_folders = std::iter::once(path.to_owned()).chain(plugins).map(|folder| folder.join(schema::FILE_NAME));
    std::iter::once(path.to_owned()).chain(in_folders).find(|file| file.exists() && !file.is_dir())
}

pub fn baseline(path: &Path) -> Result<Baseline> {
    let file = find_schema(path).ok_or_else(|| {
        Error::input("no schema.json here")
            .at(path.display())
            .remedy("give --baseline the folder of the published package's schema.json")
    })?;
    let baseline = Baseline::read(&text::read(&file)?).map_err(|error| error.at(file.display()))?;
    let metadata = file.with_file_name(tfgen::METADATA_FILE);
    if !metadata.exists() {
        return Ok(baseline);
    }
    baseline.with_metadata(&text::read(&metadata)?).map_err(|error| error.at(metadata.display()))
}
