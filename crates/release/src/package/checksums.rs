//! The checksums file, in the format of `sha256sum`.

use std::collections::BTreeMap;
use std::path::Path;

use base::{Error, Result, text};
use rayon::prelude::*;
use semver::Version;
use upstream::{Platform, parse_checksums, sha256_of_file};

use super::{Asset, DIST, asset_name, checksums_name};

pub fn text_of(assets: &[Asset]) -> String {
    let by_name: BTreeMap<_, _> = assets.iter().map(|asset| (&asset.name, &asset.sha256)).collect();
    by_name.iter().map(|(name, hash)| format!("{hash}  {name}\n")).collect()
}

/// The tarballs of one version in `folder`.
pub fn on_disk(folder: &Path, name: &str, version: &Version) -> Result<Vec<Asset>> {
    let asset = |platform| {
        let name = asset_name(name, version, platform);
        let path = folder.join(&name);
        path.is_file().then(|| Ok(Asset { sha256: sha256_of_file(&path)?, platform, name, path }))
    };
    Platform::ALL.into_par_iter().filter_map(asset).collect()
}

/// The tarballs of this version under the project's `root`, if any. They must agree with their checksums file.
pub fn built(root: &Path, name: &str, version: &Version) -> Result<Vec<Asset>> {
    let assets = on_disk(&root.join(DIST), name, version)?;
    if assets.is_empty() {
        return Ok(assets);
    }
    let path = root.join(DIST).join(checksums_name(name, version));
    let explain = |error: Error| error.at(path.display()).remedy("run `bridgegen package` again");
    let listed = text::read(&path).and_then(|text| parse_checksums(&text)).map_err(explain)?;
    if listed != parse_checksums(&text_of(&assets))? {
        return Err(explain(Error::integrity("the tarballs beside this file are not the ones that it lists")));
    }
    Ok(assets)
}
