//! The provider registry protocol.

use base::{Error, Result};
use serde::Deserialize;
use url::Url;

use crate::cli_config::secure_base;
use crate::fetch::{Fetcher, Location, Offer, join};
use crate::hashes::ZIP_SCHEME;
use crate::{Address, Platform};

pub const SERVICE: &str = "providers.v1";

/// How a registry proves a package's hash.
pub struct Signed {
    pub file_name: String,
    pub sums: Url,
    pub signature: Url,
    /// OpenPGP public keys in ASCII armour.
    pub keys: Vec<String>,
}

#[derive(Deserialize)]
struct Versions {
    versions: Option<Vec<Listed>>,
}

#[derive(Deserialize)]
struct Listed {
    version: String,
}

#[derive(Deserialize)]
struct Download {
    protocols: Option<Vec<String>>,
    filename: String,
    download_url: String,
    shasum: String,
    shasums_url: String,
    #[serde(default)]
    shasums_signature_url: String,
    signing_keys: Option<SigningKeys>,
}

#[derive(Deserialize)]
struct SigningKeys {
    gpg_public_keys: Option<Vec<Key>>,
}

#[derive(Deserialize)]
struct Key {
    ascii_armor: String,
}

pub fn versions(fetcher: &Fetcher) -> Result<Vec<String>> {
    let listed = fetcher.document::<Versions>(&url_of(fetcher, "versions")?, &fetcher.address.host)?;
    Ok(listed.and_then(|(listed, _)| listed.versions).into_iter().flatten().map(|listed| listed.version).collect())
}

pub fn offer(fetcher: &Fetcher, version: &str, platform: Platform) -> Result<Option<Offer>> {
    let url = url_of(fetcher, &format!("{version}/download/{}/{}", platform.os, platform.arch))?;
    let Some((download, url)) = fetcher.document::<Download>(&url, &fetcher.address.host)? else { return Ok(None) };
    let protocols = download.protocols.unwrap_or_default();
    if !protocols.is_empty() && !protocols.iter().any(|protocol| matches!(protocol.split('.').next(), Some("5" | "6")))
    {
        return Err(Error::provider(format!(
            "{} {version} speaks only plugin protocol {}",
            fetcher.address,
            protocols.join(", ")
        ))
        .remedy("choose a version that speaks protocol 5 or 6"));
    }
    let keys = download.signing_keys.and_then(|keys| keys.gpg_public_keys).into_iter().flatten();
    Ok(Some(Offer {
        version: version.to_owned(),
        platform,
        location: Location::Url(join(&url, &download.download_url)?),
        hashes: vec![format!("{ZIP_SCHEME}{}", download.shasum.to_lowercase())],
        signed: Some(Signed {
            file_name: download.filename,
            sums: join(&url, &download.shasums_url)?,
            signature: join(&url, &download.shasums_signature_url)?,
            keys: keys.map(|key| key.ascii_armor).collect(),
        }),
    }))
}

fn url_of(fetcher: &Fetcher, path: &str) -> Result<Url> {
    let Address { namespace, kind, .. } = &fetcher.address;
    let base = fetcher.registry_base.get_or_init(|| discover(fetcher)).as_ref().map_err(Clone::clone)?;
    join(base, &format!("{namespace}/{kind}/{path}"))
}

fn discover(fetcher: &Fetcher) -> Result<Url> {
    let host = &fetcher.address.host;
    if let Some(configured) = fetcher.config.service(host) {
        return secure_base(configured);
    }
    let url = join(&secure_base(&format!("https://{host}"))?, ".well-known/terraform.json")?;
    let services = fetcher.document::<serde_json::Value>(&url, host)?;
    match services.as_ref().and_then(|(services, url)| Some((services[SERVICE].as_str()?, url))) {
        Some((base, url)) => secure_base(join(url, base)?.as_str()),
        None => {
            Err(Error::input(format!("{host} is not a provider registry"))
                .remedy("check the host in the source address"))
        }
    }
}
