//! The tarballs of a release. One in `dist/` is used only if packaging now would make it from the same things.

use base::{Error, ErrorKind, Result};
use release::package::{Asset, PluginKind, built, runtime};
use release::{Release, tarballs};
use upstream::{Platform, sha256_of_file};

use crate::commands::flags::Ingredients;
use crate::commands::package;
use crate::commands::releasing::platforms_to_release;
use crate::plugin_sources;
use crate::project::Project;
use crate::session::Session;

/// Builds those that are missing or stale, and checks all of them.
pub fn all(project: &Project, release: &Release, ingredients: &Ingredients, session: &Session) -> Result<Vec<Asset>> {
    let in_dist = || built(&project.root, &release.package.name, &release.version);
    let (mut to_build, pin) = platforms_to_release(project, &session.console)?;
    if pin.is_some() {
        project.keep_pin(project.load_lock()?, pin.as_ref())?;
    }
    for asset in in_dist()? {
        to_build.retain(|platform| *platform != asset.platform);
        match check(project, release, &asset) {
            Err(error) if error.kind == ErrorKind::Stale => {
                session.console.note(format!("{} is not used: it {}", asset.name, error.message));
                to_build.push(asset.platform);
            }
            checked => checked?,
        }
    }
    to_build.iter().try_for_each(|platform| build(*platform, ingredients, session))?;
    let all = in_dist()?;
    let mut new = all.iter().filter(|asset| to_build.contains(&asset.platform));
    new.try_for_each(|asset| check(project, release, asset))?;
    Ok(all)
}

fn build(platform: Platform, ingredients: &Ingredients, session: &Session) -> Result<()> {
    session.console.note(format!("packaging the plugin for {platform}"));
    let (os, arch, ingredients) = (Some(platform.os), Some(platform.arch), ingredients.clone());
    package::Arguments { os, arch, all: false, ingredients }.run(session).map(drop).map_err(|error| {
        let first = error.remedy.clone().unwrap_or_else(|| "run `bridgegen package` for it".into());
        error.remedy(format!("{first}; or release without {platform}, by listing `platforms` under [publish]"))
    })
}

fn check(project: &Project, release: &Release, asset: &Asset) -> Result<()> {
    let stale = |message: &str| Err(Error::stale(message).at(asset.path.display()).remedy("remove dist/"));
    let contents = tarballs::check_built(release, asset)?;
    if !package::is_current(project, &release.version, &contents)? {
        return stale("was packaged before the schema, the upstream pin or bridgegen last changed");
    }
    if release.recipe.runtime.is_none()
        && contents.kind != PluginKind::Prebuilt
        && let Some(usual) = runtime::portable(asset.platform, &plugin_sources::embedded())
        && sha256_of_file(&usual)? != contents.plugin_sha256
    {
        return stale("holds another runtime than this bridgegen's");
    }
    if !release.recipe.has_its_files(asset.platform) {
        return stale("cannot be compared with the binary that it should hold, which is missing");
    }
    Ok(())
}
