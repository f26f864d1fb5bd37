//! Terraform's two package hashes, and how a pin is compared with them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use base::{Context, Error, Result};
use base64::Engine;
use mapping::UpstreamPin;
use sha2::{Digest, Sha256};

use crate::Platform;
use crate::release::files_under;

/// Stands in for a platform where hashes come from `.terraform.lock.hcl`, which does not say whose each is.
pub const ANY_PLATFORM: &str = "any";
/// Starts the hash of a whole zip archive.
pub const ZIP_SCHEME: &str = "zh:";

/// In hex.
pub fn sha256_of_file(path: &Path) -> Result<String> {
    File::open(path).and_then(sha256).on_file("read", path)
}

/// In hexadecimal.
pub fn sha256(source: impl Read) -> std::io::Result<String> {
    let mut hasher = Sha256::new();
    std::io::copy(&mut BufReader::with_capacity(256 << 10, source), &mut hasher)?;
    Ok(hex::encode(hasher.finalize()))
}

/// The `h1:` hash, which covers the names and contents of a package's files however they were packed.
pub fn of_folder(folder: &Path) -> Result<String> {
    with_folder_entries(folder, Vec::new())
}

/// Terraform's `h1:` of a zip archive also covers its entries for folders, whose names end in `/`.
pub fn with_folder_entries(folder: &Path, mut names: Vec<String>) -> Result<String> {
    names.extend(files_under(folder)?);
    names.sort();
    let mut hasher = Sha256::new();
    for name in names {
        let hash =
            if name.ends_with('/') { hex::encode(Sha256::digest([])) } else { sha256_of_file(&folder.join(&name))? };
        hasher.update(format!("{hash}  {name}\n"));
    }
    Ok(format!("h1:{}", base64::engine::general_purpose::STANDARD.encode(hasher.finalize())))
}

/// Whether any hash is in both lists.
pub fn share_one(expected: &[String], actual: &[String]) -> bool {
    actual.iter().any(|hash| expected.contains(hash))
}

/// What a pin says about one platform.
pub trait PinnedHashes {
    /// A package for `platform` must have one of these.
    fn hashes_for(&self, platform: Platform) -> &[String];

    /// Whether the hashes are known to include this platform's. Terraform records `zh:` hashes for all
    /// platforms at once, but `h1:` hashes only for those that it installed.
    fn covers(&self, platform: Platform) -> bool;

    /// What one platform's tarball carries, so that pinning another platform does not change its bytes.
    fn narrowed_to(&self, platform: Platform) -> Self;
}

impl PinnedHashes for UpstreamPin {
    fn hashes_for(&self, platform: Platform) -> &[String] {
        self.hashes.get(&platform.terraform_name()).or(self.hashes.get(ANY_PLATFORM)).map_or(&[], Vec::as_slice)
    }

    fn covers(&self, platform: Platform) -> bool {
        let hashes = self.hashes_for(platform);
        let is_own = self.hashes.contains_key(&platform.terraform_name());
        hashes.iter().any(|hash| is_own || hash.starts_with(ZIP_SCHEME))
    }

    fn narrowed_to(&self, platform: Platform) -> Self {
        let hashes = Some(self.hashes_for(platform).to_vec()).filter(|hashes| !hashes.is_empty());
        Self { hashes: hashes.map(|hashes| (platform.terraform_name(), hashes)).into_iter().collect(), ..self.clone() }
    }
}

/// Hex hashes by file name, from what `sha256sum` writes.
pub fn parse_checksums(text: &str) -> Result<BTreeMap<String, String>> {
    let parse = |(index, line): (usize, &str)| match line.split_once(' ') {
        Some((hash, name)) if hash.len() == 64 && hash.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
            Ok((name.trim().trim_start_matches('*').to_owned(), hash.to_lowercase()))
        }
        _ => Err(Error::integrity(format!("line {} is not a SHA-256 hash and a file name", index + 1))),
    };
    text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(parse).collect()
}
