//! What `tag`, `publish` and `verify` share.

use base::{Console, Result};
use formats::config::{self, Config};
use mapping::UpstreamPin;
use release::package::{ProviderSource, Recipe};
use release::{Release, tarballs};
use semver::Version;
use upstream::Platform;

use super::flags::Ingredients;
use crate::git::Git;
use crate::project::Project;
use crate::report::Report;
use crate::session::Session;

/// Runs `work` on the project's release at its present version, and keeps credentials out of the error.
pub fn with_release(
    session: &Session,
    ingredients: &Ingredients,
    work: impl FnOnce(&Project, Option<&Git>, &mut Release) -> Result<Report>,
) -> Result<Report> {
    let (project, console) = (session.project()?, &session.console);
    let (package, version, git) = (project.load_package()?, project.version(console)?, Git::open(project.folder())?);
    let commit = git.as_ref().and_then(Git::head).map(|commit| commit.to_string());
    let earlier = git.as_ref().and_then(|git| earlier_recipe(git, &version, ingredients));
    let recipe = earlier.unwrap_or_else(|| ingredients.recipe(&project.config, &project.root));
    let mut release = Release::new(&project.root, &project.config.publish, package, version, recipe, commit, console)?;
    work(&project, git.as_ref(), &mut release).map_err(|error| release.credentials.blank_error(error))
}

/// That of a release which was tagged on another commit. The binaries here are no longer the ones that it had.
fn earlier_recipe(git: &Git, version: &Version, ingredients: &Ingredients) -> Option<Recipe> {
    let tag = git.release_tag(version);
    git.commit_of_tag(&tag).filter(|tagged| Some(*tagged) != git.head())?;
    let config = Config::parse(&git.read(&tag, config::FILE_NAME).ok()??).ok()?;
    let mut recipe = ingredients.recipe(&config, "".as_ref());
    let is_by_flag = ingredients.binary.is_some() || ingredients.provider_binary.is_some();
    if let ProviderSource::Own(path) | ProviderSource::Prebuilt(path) = &mut recipe.provider
        && !is_by_flag
    {
        path.clear();
    }
    Some(recipe)
}

/// The platforms that a release must have, by what the lock file says now.
pub fn required_platforms(project: &Project) -> Result<Vec<Platform>> {
    tarballs::platforms(&project.config.publish, &project.load_lock()?.upstream.unwrap_or_default())
}

/// The lock file may know only the platforms that were packaged so far, or that a mirror has, so upstream is asked about
/// the rest. Also gives the pin, if that has gained hashes.
pub fn platforms_to_release(project: &Project, console: &Console) -> Result<(Vec<Platform>, Option<UpstreamPin>)> {
    let pin = project.load_lock()?.upstream.unwrap_or_default();
    let is_known = |platform: Platform| pin.hashes.contains_key(&platform.terraform_name());
    if project.config.publish.platforms.is_some() || pin.hashes.is_empty() || Platform::ALL.into_iter().all(is_known) {
        return Ok((tarballs::platforms(&project.config.publish, &pin)?, None));
    }
    let (pin, shipped) = pinning::shipped(project.request(Some(&pin)), console)?;
    Ok((shipped, Some(pin)))
}
