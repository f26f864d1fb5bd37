//! Terraform's two package hashes, and how a pin is compared with them.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use base64::Engine;
use sha2::{Digest, Sha256};

use super::Platform;
use super::release::files_under;
use crate::error::{Context, Result};
use crate::mapping::UpstreamPin;

/// Stands in for a platform where hashes come from `.terraform.lock.hcl`, which does not say whose each is.
pub const ANY_PLATFORM: &str = "any";
pub const ZIP_SCHEME: &str = "zh:";

/// In hex.
pub fn sha256_of_file(path: &Path) -> Result<String> {
    File::open(path).and_then(sha256).on_file("read", path)
}

pub fn sha256(source: impl Read) -> std::io::Result<String> {
    let mut hasher = Sha256::new();
    std::io::copy(&mut BufReader::with_capacity(256 << 10, source), &mut hasher)?;
    Ok(hex::encode(hasher.finalize()))
}

/// The `h1:` hash, which covers the names and contents of a package's files however they were packed.
pub fn of_folder(folder: &Path) -> Result<String> {
    let mut hasher = Sha256::new();
    for name in files_under(folder)? {
        hasher.update(format!("{}  {name}\n", sha256_of_file(&folder.join(&name))?));
    }
    Ok(format!("h1:{}", base64::engine::general_purpose::STANDARD.encode(hasher.finalize())))
}

pub fn share_one(expected: &[String], actual: &[String]) -> bool {
    actual.iter().any(|hash| expected.contains(hash))
}

impl UpstreamPin {
    /// A package for `platform` must have one of these.
    pub fn hashes_for(&self, platform: Platform) -> &[String] {
        self.hashes.get(&platform.terraform_name()).or(self.hashes.get(ANY_PLATFORM)).map_or(&[], Vec::as_slice)
    }

    /// Whether the hashes are known to include this platform's. Terraform records `zh:` hashes for all
    /// platforms at once, but `h1:` hashes only for those that it installed.
    pub fn covers(&self, platform: Platform) -> bool {
        let hashes = self.hashes_for(platform);
        let is_own = self.hashes.contains_key(&platform.terraform_name());
        hashes.iter().any(|hash| is_own || hash.starts_with(ZIP_SCHEME))
    }

    /// What one platform's tarball carries, so that pinning another platform does not change its bytes.
    pub fn narrowed_to(&self, platform: Platform) -> Self {
        let hashes = Some(self.hashes_for(platform).to_vec()).filter(|hashes| !hashes.is_empty());
        Self { hashes: hashes.map(|hashes| (platform.terraform_name(), hashes)).into_iter().collect(), ..self.clone() }
    }
}
