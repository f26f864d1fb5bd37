//! Writes a release's version into all that carries it.

use std::path::{Path, PathBuf};

use base::Result;
use codegen::Language;
use formats::{lock, schema};
use semver::Version;

use crate::files::{self, MANIFEST_NAME, Update};
use crate::project::documentation::{self, Extent, FOLDER};
use crate::project::{Project, plugin_folder, readme, sdks};

/// The SDKs come first: that they carry the version tells the next run that this one was cut short.
pub fn write(project: &Project, languages: &[Language], sites: &[PathBuf], version: &Version) -> Result<()> {
    sdks::write(project, languages, version)?;
    let (package, mut lock) = (project.load_package()?, project.load_lock()?);
    let mut update = Update::new(project.folder(), false);
    // A schema that no lock file goes with is not from `tfgen`, and stays as it is.
    if lock.name.is_some() {
        lock.released = Some(version.clone());
        update.replace(lock::FILE_NAME, lock.to_toml().into_bytes())?;
        update.replace(&schema_path(project)?, schema::write_released(&package, Some(version)))?;
    }
    readme::follow(project, &package, version.major, &mut update)?;
    update.finish()?;
    for folder in sites {
        documentation::update(project, folder, Extent::PagesAndSite, false)?;
    }
    if lock.name.is_some() && takes_pages(project) {
        documentation::update(project, Path::new(FOLDER), Extent::Pages, false)?;
    }
    Ok(())
}

/// The Pulumi Registry wants its pages at the tag. Those that the maintainer wrote by hand stay.
fn takes_pages(project: &Project) -> bool {
    match documentation::extent_in(project, Path::new(FOLDER)) {
        Some(extent) => extent == Extent::Pages,
        None => docs::REGISTRY_PAGES.iter().all(|page| !project.path(FOLDER).join(page).exists()),
    }
}

/// Those that [`write`] makes whole, in which no edit by hand would last.
pub fn files(project: &Project, languages: &[Language]) -> Result<Vec<String>> {
    let mut paths = vec![lock::FILE_NAME.to_owned(), schema_path(project)?];
    for &language in languages {
        paths.extend(sdks::generated_files(project, language)?);
        paths.push(format!("{}/{MANIFEST_NAME}", language.folder()));
    }
    let pages = files::listed_in(&project.path(FOLDER), "")?.into_iter().chain([MANIFEST_NAME.to_owned()]);
    paths.extend(pages.map(|page| format!("{FOLDER}/{page}")));
    Ok(paths)
}

fn schema_path(project: &Project) -> Result<String> {
    Ok(format!("{}/{}", plugin_folder(&project.name()?), schema::FILE_NAME))
}
