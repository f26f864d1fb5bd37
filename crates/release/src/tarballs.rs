//! Which plugin tarballs a release must have, and whether the ones at hand will do.

use std::fs::File;
use std::io::Read;

use base::{Context, Error, Result};
use formats::config::publish::Publish;
use mapping::UpstreamPin;
use upstream::{PinnedHashes, Platform};

use crate::hosts::Upload;
use crate::package;
use crate::package::{Asset, Contents, DIST, PluginKind};
use crate::release::Release;
use crate::settings::setting;

/// `publish.platforms`, else what the lock file says that upstream ships, else all six. Never what
/// happens to be in `dist/`: after `bridgegen build`, that is this machine alone.
pub fn platforms(settings: &Publish, pin: &UpstreamPin) -> Result<Vec<Platform>> {
    if let Some(names) = &settings.platforms {
        return chosen_platforms(names);
    }
    let is_shipped = |platform: &Platform| pin.hashes.is_empty() || !pin.hashes_for(*platform).is_empty();
    Ok(Platform::ALL.into_iter().filter(is_shipped).collect())
}

/// The value of `publish.platforms`.
pub fn chosen_platforms(names: &[String]) -> Result<Vec<Platform>> {
    let known = Platform::ALL.map(|platform| platform.to_string());
    let unknown = names.iter().find(|name| !known.contains(name));
    if unknown.is_some() || names.is_empty() {
        let message = unknown.map_or("is empty".into(), |name| format!("{name:?} is not a platform"));
        return Err(Error::input(message).at(setting("platforms")).remedy(format!("choose from {}", known.join(", "))));
    }
    Ok(Platform::ALL.into_iter().filter(|platform| names.contains(&platform.to_string())).collect())
}

/// The tarballs, then the checksums once for each of them.
pub(crate) fn uploads(release: &Release, assets: Vec<Asset>) -> Result<Vec<Upload>> {
    let name = package::checksums_name(&release.package.name, &release.version);
    let path = release.root.join(DIST).join(&name);
    let checksums = Upload { sha256: upstream::sha256_of_file(&path)?, name, path, platform: Platform::ALL[0] };
    let checksums: Vec<Upload> =
        assets.iter().map(|asset| Upload { platform: asset.platform, ..checksums.clone() }).collect();
    let upload = |Asset { platform, name, path, sha256 }| Upload { name, path, sha256, platform };
    Ok(assets.into_iter().map(upload).chain(checksums).collect())
}

/// Fails unless Pulumi can unpack and start this tarball as the release's plugin, and its recipe made it.
pub fn check_built(release: &Release, asset: &Asset) -> Result<Contents> {
    let file = File::open(&asset.path).on_file("read", &asset.path)?;
    check(release, file, asset.platform).map_err(|error| error.at(asset.path.display()))
}

pub(crate) fn check(release: &Release, tarball: impl Read, platform: Platform) -> Result<Contents> {
    let contents = package::inspect(tarball, &release.package.name, platform)?;
    if let Some(other) = contents.version.as_ref().filter(|version| **version != release.version.to_string()) {
        return Err(Error::stale(format!("holds version {other} of the plugin, not {}", release.version)));
    }
    let pin = contents.upstream.as_ref().filter(|pin| pin.version.is_some() && !pin.hashes_for(platform).is_empty());
    if contents.kind == PluginKind::Thin && pin.is_none() {
        let remedy = "set `source` and `version` under [upstream] and run `bridgegen build`, \
            or set `binary` there to bundle a build of your own";
        return Err(Error::input("is a thin plugin with no pinned upstream version and hash").remedy(remedy));
    }
    release.recipe.check(&contents).map(|()| contents)
}
