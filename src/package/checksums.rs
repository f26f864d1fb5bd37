//! The checksums file, in the format of `sha256sum`.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use semver::Version;

use super::{Asset, DIST, Platform, asset_name, checksums_name};
use crate::error::{Error, Result};
use crate::project::Project;
use crate::text;
use crate::upstream::sha256_of_file;

/// Hex hashes by file name.
pub fn parse_checksums(text: &str) -> Result<BTreeMap<String, String>> {
    let parse = |(index, line): (usize, &str)| match line.split_once(' ') {
        Some((hash, name)) if hash.len() == 64 && hash.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
            Ok((name.trim().trim_start_matches('*').to_owned(), hash.to_lowercase()))
        }
        _ => Err(Error::new(format!("line {} is not a SHA-256 hash and a file name", index + 1))),
    };
    text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(parse).collect()
}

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

/// The tarballs that `package` wrote for this version, if any. They must agree with their checksums file.
pub fn built(project: &Project, name: &str, version: &Version) -> Result<Vec<Asset>> {
    let assets = on_disk(&project.path(DIST), name, version)?;
    if assets.is_empty() {
        return Ok(assets);
    }
    let path = project.path(DIST).join(checksums_name(name, version));
    let explain = |error: Error| error.at(path.display()).remedy("run `bridgegen package` again");
    let listed = text::read(&path).and_then(|text| parse_checksums(&text)).map_err(explain)?;
    if listed != parse_checksums(&text_of(&assets))? {
        return Err(explain(Error::new("the tarballs beside this file are not the ones that it lists")));
    }
    Ok(assets)
}
