//! What `tag` refuses. A tag cannot be taken back, so all that can be known without uploading is checked here.

use std::path::{Path, PathBuf};

use base::{Console, Error, ErrorKind, Result, count, text};
use codegen::{Delivery, Language, SDK_FOLDER};
use model::Package;
use release::package::DownloadUrl;
use semver::Version;

use crate::commands::init::bridgegen_source::{self, SCRIPT, VARIABLE};
use crate::commands::releasing::platforms_to_release;
use crate::files::MANIFEST_NAME;
use crate::git::Git;
use crate::project::documentation::{self, Extent};
use crate::project::{Project, released};

const LISTED_BREAKS: usize = 10;
const RELEASE_PIPELINES: [&str; 2] = [".github/workflows/release.yml", ".gitlab-ci.yml"];

/// A tag fixes the download address and Go's import path for good.
pub fn check_addresses(package: &Package, git: &Git, languages: &[Language], console: &Console) -> Result<()> {
    match &package.metadata.plugin_download_url {
        Some(address) => {
            DownloadUrl::parse(address, &package.name)?;
            if address.contains("${OS}") || address.contains("${ARCH}") {
                console.warn(
                    "`pulumi import` writes no code for a download address with ${OS} or ${ARCH}, and the Pulumi Registry \
                     refuses one; each tarball's name has its platform, so they can share a folder",
                );
            }
        }
        None => console.warn(release::no_download_url()),
    }
    for backend in languages.iter().map(|language| language.backend()) {
        let Delivery::GitTag { module_file, lacks_address, .. } = backend.packaging.delivery else { continue };
        let title = backend.reference.title;
        if lacks_address(package) {
            console.warn(format!(
                "the {title} SDK has a placeholder for an import path; set `repository` in bridgegen.toml"
            ));
        }
        if git.run(&["ls-files", "--", &format!("{SDK_FOLDER}/{module_file}")])?.is_empty() {
            return Err(Error::input(format!("git ignores the {title} SDK, which users install from the tag"))
                .remedy(format!("take {SDK_FOLDER}/ out of .gitignore, and commit it")));
        }
    }
    Ok(())
}

/// A pre-release promises nothing, so the changes count from the last full release.
pub fn require_announced(project: &Project, git: &Git, version: &Version, console: &Console) -> Result<()> {
    let Some(last) = git.release_before(version) else {
        if git.is_shallow() {
            console.warn("this shallow clone has no earlier release in reach, so breaking changes were not looked for");
        }
        return Ok(());
    };
    let Some(before) = released::package_at(project, git, &last.name)? else { return Ok(()) };
    let changes = diff::compare(&before, &project.load_package()?);
    if changes.breaking.is_empty() || changes.are_allowed(&last.version, version) {
        return Ok(());
    }
    let lines =
        changes.breaking.iter().take(LISTED_BREAKS).map(|found| format!("\n    {}: {}", found.subject, found.change));
    let (number, lines) = (count(changes.breaking.len(), "breaking change"), lines.collect::<String>());
    Err(Error::input(format!("v{version} does not announce the {number} since v{}:{lines}", last.version)).remedy(
        format!(
            "release them as v{}, or give --allow-breaking; `bridgegen diff {}` lists them all",
            changes.next_version(&last.version),
            last.name
        ),
    ))
}

/// The committed folders with a site, which must be current. The Registry's pages alone are written by `tag` itself.
pub fn fresh_sites(project: &Project, git: &Git, is_resumed: bool) -> Result<Vec<PathBuf>> {
    let manifests = git.run(&["ls-files", "-z", "--", &format!("*{MANIFEST_NAME}")])?;
    let folders = manifests.split_terminator('\0').filter_map(|path| Path::new(path).parent());
    let is_own = |folder: &Path| {
        folder
            .ancestors()
            .all(|above| above.as_os_str().is_empty() || !project.path(above).join(formats::lock::FILE_NAME).exists())
    };
    let has_site =
        |folder: &&Path| is_own(folder) && documentation::extent_in(project, folder) == Some(Extent::PagesAndSite);
    let folders: Vec<PathBuf> = folders.filter(has_site).map(Path::to_owned).collect();
    for folder in folders.iter().filter(|_| !is_resumed) {
        let outcome = documentation::update(project, folder, Extent::PagesAndSite, true)?;
        if outcome.changed() {
            let stale = count(outcome.written.len() + outcome.removed.len(), "file");
            return Err(Error::stale(format!("the docs are stale in {stale}"))
                .at(folder.display())
                .remedy(format!("run `bridgegen docs --out {}`, and commit", folder.display())));
        }
    }
    Ok(folders)
}

/// Only a mirror that is known to lack platforms stops a tag: the release may well be made on another machine.
pub fn check_platforms(project: &Project, console: &Console) -> Result<()> {
    match platforms_to_release(project, console) {
        Err(error) if error.kind == ErrorKind::Network => {
            console.warn(format!("cannot ask upstream for its platforms: {error}"))
        }
        asked => drop(asked?),
    }
    Ok(())
}

/// A pushed tag starts the pipeline, which would fail with the tag already public.
pub fn require_installable(project: &Project) -> Result<()> {
    let read = |path: &str| text::read(&project.path(path)).unwrap_or_default();
    let (script, pipelines) = (read(SCRIPT), RELEASE_PIPELINES.map(read).concat());
    let is_set_elsewhere =
        pipelines.contains(VARIABLE) || std::env::var(VARIABLE).is_ok_and(|source| !source.is_empty());
    let is_unusable =
        bridgegen_source::in_script(&script).is_some_and(|source| bridgegen_source::check(source).is_err());
    if is_unusable && pipelines.contains("install-bridgegen") && !is_set_elsewhere {
        return Err(Error::input(format!(
            "the release pipeline cannot install bridgegen, since {VARIABLE} names no source"
        ))
        .at(SCRIPT)
        .remedy("set it there and commit; to release from this machine instead, delete the pipelines"));
    }
    Ok(())
}
