//! What `terraform init` left beside an export.

use std::path::{Path, PathBuf};

use base::{Result, text};
use mapping::UpstreamPin;
use upstream::{ANY_PLATFORM, Address, Setting};

const FILE_NAME: &str = ".terraform.lock.hcl";

/// The entry for a provider. The two public registries count as one, since a configuration names neither.
pub fn pin_in(folder: &Path, wanted: &Address) -> Result<Option<UpstreamPin>> {
    let path = folder.join(FILE_NAME);
    if !path.is_file() {
        return Ok(None);
    }
    let body = Setting::parse(&text::read(&path)?)
        .map_err(|error| error.at(path.display()).remedy("run `terraform init` to mend it"))?;
    let entries = body
        .entries_of("provider")
        .into_iter()
        .filter_map(|(source, block)| Some((Address::parse(source).ok()?, block)));
    let best = entries.filter(|(address, _)| address.is_like(wanted)).max_by_key(|(address, _)| address == wanted);
    Ok(best.map(|(address, block)| {
        let hashes = Some(block.texts("hashes")).filter(|hashes| !hashes.is_empty());
        UpstreamPin {
            source: address.to_string(),
            version: block.text("version"),
            hashes: hashes.map(|hashes| (ANY_PLATFORM.to_owned(), hashes)).into_iter().collect(),
        }
    }))
}

/// It has the layout of a filesystem mirror.
pub fn installed_providers(folder: &Path) -> PathBuf {
    folder.join(".terraform/providers")
}
