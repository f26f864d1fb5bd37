//! Network mirrors and filesystem mirrors.

use std::collections::BTreeMap;
use std::path::Path;

use base::Result;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use url::Url;

use crate::fetch::{Fetcher, Location, Offer, join};
use crate::hashes::ZIP_SCHEME;
use crate::release::{EXECUTABLE_PREFIX, executable_in};
use crate::{Address, Platform};

#[derive(Deserialize)]
struct Index {
    versions: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
struct Release {
    archives: BTreeMap<String, Archive>,
}

#[derive(Deserialize)]
struct Archive {
    url: String,
    hashes: Option<Vec<String>>,
}

pub fn network_versions(fetcher: &Fetcher, base: &Url) -> Result<Vec<String>> {
    Ok(document::<Index>(fetcher, base, "index")?
        .into_iter()
        .flat_map(|(index, _)| index.versions.into_keys())
        .collect())
}

pub fn network_offer(fetcher: &Fetcher, base: &Url, version: &str, platform: Platform) -> Result<Option<Offer>> {
    let Some((mut release, url)) = document::<Release>(fetcher, base, version)? else { return Ok(None) };
    let Some(archive) = release.archives.remove(&platform.terraform_name()) else { return Ok(None) };
    let mut hashes = archive.hashes.unwrap_or_default();
    hashes.retain(|hash| hash.starts_with(ZIP_SCHEME) || hash.starts_with("h1:"));
    let location = Location::Url(join(&url, &archive.url)?);
    Ok(Some(Offer { version: version.to_owned(), platform, location, hashes, signed: None }))
}

fn document<T: DeserializeOwned>(fetcher: &Fetcher, base: &Url, stem: &str) -> Result<Option<(T, Url)>> {
    let host = &base[url::Position::BeforeHost..url::Position::AfterPort];
    // Without the dot, a host and port would read as a scheme.
    fetcher.document(&join(base, &format!("./{}/{stem}.json", fetcher.address))?, host)
}

pub fn folder_versions(address: &Address, mirror: &Path) -> Vec<String> {
    let prefix = format!("{EXECUTABLE_PREFIX}{}_", address.kind);
    let version = |name: String| match name.strip_prefix(&prefix) {
        Some(packed) => packed.split('_').next().map(str::to_owned),
        None => Some(name),
    };
    let entries = mirror.join(address.to_string()).read_dir().into_iter().flatten().flatten();
    entries.filter_map(|entry| version(entry.file_name().into_string().ok()?)).collect()
}

/// The package that a filesystem mirror has, packed or unpacked.
pub fn folder_offer(address: &Address, mirror: &Path, version: &str, platform: Platform) -> Option<Offer> {
    let folder = mirror.join(address.to_string());
    let packed =
        folder.join(format!("{EXECUTABLE_PREFIX}{}_{version}_{}.zip", address.kind, platform.terraform_name()));
    let unpacked = folder.join(version).join(platform.terraform_name());
    let location = if packed.is_file() {
        Location::Zip(packed)
    } else {
        executable_in(&unpacked).and(Some(Location::Folder(unpacked)))?
    };
    Some(Offer { version: version.to_owned(), platform, location, hashes: Vec::new(), signed: None })
}
