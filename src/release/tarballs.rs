//! Which plugin tarballs a release must have, and whether the ones at hand will do.

use std::fs::File;
use std::io::Read;

use super::hosts::Upload;
use super::{Release, setting};
use crate::cli::Session;
use crate::cli::package::PackageArguments;
use crate::error::{Context, Error, Result};
use crate::package::{self, Asset, DIST, Kind, Platform};
use crate::upstream::{self, Wish};

/// `publish.platforms`, else what the lock file says that upstream ships, else all six. Never what
/// happens to be in `dist/`: after `bridgegen build`, that is this machine alone.
pub fn platforms(release: &Release) -> Result<Vec<Platform>> {
    if let Some(names) = &release.project.config.publish.platforms {
        return chosen_platforms(names);
    }
    let pin = release.project.load_lock()?.upstream.unwrap_or_default();
    let is_shipped = |platform: &Platform| pin.hashes.is_empty() || !pin.hashes_for(*platform).is_empty();
    Ok(Platform::ALL.into_iter().filter(is_shipped).collect())
}

fn chosen_platforms(names: &[String]) -> Result<Vec<Platform>> {
    let known = Platform::ALL.map(|platform| platform.to_string());
    let unknown = names.iter().find(|name| !known.contains(name));
    if unknown.is_some() || names.is_empty() {
        let message = unknown.map_or("is empty".into(), |name| format!("{name:?} is not a platform"));
        return Err(Error::new(message).at(setting("platforms")).remedy(format!("choose from {}", known.join(", "))));
    }
    Ok(Platform::ALL.into_iter().filter(|platform| names.contains(&platform.to_string())).collect())
}

/// The lock file may know only the platforms that were packaged so far, so upstream is asked about the rest.
fn platforms_to_release(release: &Release, built: &[Asset]) -> Result<Vec<Platform>> {
    let project = release.project;
    let hashes = project.load_lock()?.upstream.unwrap_or_default().hashes;
    let is_known = |platform: Platform| {
        hashes.contains_key(&platform.terraform_name()) || built.iter().any(|asset| asset.platform == platform)
    };
    if project.config.publish.platforms.is_some() || hashes.is_empty() || Platform::ALL.into_iter().all(is_known) {
        return platforms(release);
    }
    let (_, shipped) = upstream::for_platforms(project, &Platform::ALL, Wish::PinOnly, release.console)?;
    for platform in Platform::ALL.iter().filter(|platform| !shipped.contains_key(platform)) {
        release.console.note(format!("upstream has no {platform} binary, so this release has none"));
    }
    Ok(shipped.into_keys().collect())
}

/// The tarballs, then the checksums once for each of them. Builds the tarballs that `dist/` lacks.
pub fn uploads(release: &Release, session: &Session) -> Result<Vec<Upload>> {
    let (project, name, version) = (release.project, &release.package.name, &release.version);
    let built = package::built(project, name, version)?;
    built.iter().try_for_each(|asset| check_built(release, asset))?;
    let mut missing = platforms_to_release(release, &built)?;
    missing.retain(|platform| built.iter().all(|asset| asset.platform != *platform));
    missing.iter().try_for_each(|platform| build(*platform, session))?;
    let assets = if missing.is_empty() { built } else { package::built(project, name, version)? };
    let mut new = assets.iter().filter(|asset| missing.contains(&asset.platform));
    new.try_for_each(|asset| check_built(release, asset))?;

    let name = package::checksums_name(name, version);
    let path = project.path(DIST).join(&name);
    let checksums = Upload { sha256: upstream::sha256_of_file(&path)?, name, path, platform: Platform::ALL[0] };
    let checksums: Vec<Upload> =
        assets.iter().map(|asset| Upload { platform: asset.platform, ..checksums.clone() }).collect();
    let upload = |Asset { platform, name, path, sha256 }| Upload { name, path, sha256, platform };
    Ok(assets.into_iter().map(upload).chain(checksums).collect())
}

fn build(platform: Platform, session: &Session) -> Result<()> {
    session.console.note(format!("packaging the plugin for {platform}"));
    let arguments = PackageArguments { os: Some(platform.os), arch: Some(platform.arch), ..Default::default() };
    arguments.run(session).map(drop).map_err(|error| {
        let first = error.remedy.clone().unwrap_or_else(|| "run `bridgegen package` for it".into());
        error.remedy(format!("{first}; or release without {platform}, by listing `platforms` under [publish]"))
    })
}

fn check_built(release: &Release, asset: &Asset) -> Result<()> {
    let file = File::open(&asset.path).on_file("read", &asset.path)?;
    check(release, file, asset.platform, true).map_err(|error| error.at(asset.path.display()))
}

/// Fails unless Pulumi can unpack and start this tarball as the release's plugin. Only one that
/// `is_new` is held against the project, which may have moved on since an older release.
pub fn check(release: &Release, tarball: impl Read, platform: Platform, is_new: bool) -> Result<()> {
    let contents = package::inspect(tarball, &release.package.name, platform)?;
    if let Some(other) = contents.version.as_ref().filter(|version| **version != release.version.to_string()) {
        return Err(Error::new(format!("holds version {other} of the plugin, not {}", release.version)));
    }
    let pin = contents.upstream.as_ref().filter(|pin| pin.version.is_some() && !pin.hashes_for(platform).is_empty());
    if contents.kind == Kind::Thin && pin.is_none() {
        let remedy = "set `source` and `version` under [upstream] and run `bridgegen build`, \
            or bundle a binary with `bridgegen package --provider-binary FILE`";
        return Err(Error::new("is a thin plugin with no pinned upstream version and hash").remedy(remedy));
    }
    if is_new && !package::is_current(release.project, &release.version, &contents)? {
        let error = Error::new("was packaged before the schema or the upstream pin last changed");
        return Err(error.remedy("run `bridgegen package --all`, or remove dist/"));
    }
    Ok(())
}
