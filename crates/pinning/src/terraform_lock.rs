//! What `terraform init` left beside an export.

use std::path::{Path, PathBuf};

use base::{Result, text};
use mapping::UpstreamPin;
use upstream::{ANY_PLATFORM, Address, Setting};

const FILE_NAME: &str = ".terraform.lock.hcl";

/// The entry for a provider. The two public registries count as one, since a configuration names neither.
pub fn pin_in(folder: &Path, wanted: &Address) -> Result<Option<UpstreamPin>> {
    let alike = pins_in(folder)?.into_iter().filter(|(address, _)| address.is_like(wanted));
    Ok(alike.max_by_key(|(address, _)| address == wanted).map(|(_, pin)| pin))
}

/// Every entry of the `.terraform.lock.hcl` in a folder, if it has one.
pub fn pins_in(folder: &Path) -> Result<Vec<(Address, UpstreamPin)>> {
    let path = folder.join(FILE_NAME);
    if !path.is_file() {
        return Ok(Vec::new());
    }
    let body = Setting::parse(&text::read(&path)?)
        .map_err(|error| error.at(path.display()).remedy("run `terraform init` to mend it"))?;
    let entries = body
        .entries_of("provider")
        .into_iter()
        .filter_map(|(source, block)| Some((Address::parse(source).ok()?, block)));
    let pins = entries.map(|(address, block)| {
        let hashes = Some(block.texts("hashes")).filter(|hashes| !hashes.is_empty());
        let pin = UpstreamPin {
            source: address.to_string(),
            version: block.text("version"),
            hashes: hashes.map(|hashes| (ANY_PLATFORM.to_owned(), hashes)).into_iter().collect(),
        };
        (address, pin)
    });
    Ok(pins.collect())
}

/// It has the layout of a filesystem mirror.
pub fn installed_providers(folder: &Path) -> PathBuf {
    folder.join(".terraform/providers")
}
