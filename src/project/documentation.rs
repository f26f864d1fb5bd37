//! The generated docs on disk: the Registry's pages, and the site.

use std::path::Path;

use base::Result;
use codegen::Language;
use docs::{REGISTRY_PAGES, SITE_FOLDER, Site};

use super::{Project, sdks};
use crate::files::{self, Outcome, Update};

/// Where the Pulumi Registry looks for its pages.
pub const FOLDER: &str = "docs";

/// How much of the docs a folder holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Pages,
    PagesAndSite,
}

/// `None` if bridgegen has written no docs there.
pub fn extent_in(project: &Project, folder: &Path) -> Option<Extent> {
    let listed =
        files::listed_in(&project.path(folder), "").ok().filter(|listed| listed.contains(REGISTRY_PAGES[0]))?;
    Some(if listed.iter().any(|path| Path::new(path).starts_with(SITE_FOLDER)) {
        Extent::PagesAndSite
    } else {
        Extent::Pages
    })
}

/// For the version that the SDKs carry. With `check` it writes nothing.
pub fn update(project: &Project, folder: &Path, extent: Extent, check: bool) -> Result<Outcome> {
    let (package, mapping) = rayon::join(|| project.load_package(), || project.load_mapping());
    let major = sdks::version_on_disk(project, &Language::ALL)?.map_or(0, |version| version.major);
    let templates = (extent == Extent::PagesAndSite).then(|| project.templates("site")).transpose()?;
    let (lock, first_resource) = (project.load_lock()?, project.config.docs.first_resource.as_deref());
    let site = templates.map(|templates| Site { templates, release: lock.released.as_ref(), first_resource });
    let mut update = Update::new(&project.path(folder), check);
    update.add("", docs::generate(&package?, &mapping?, major, &project.templates("registry")?, site)?)?;
    update.finish()
}
