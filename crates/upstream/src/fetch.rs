//! Asks the configured sources for a package, and puts it into the cache once its hash is right.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::Seek;
use std::path::PathBuf;
use std::sync::OnceLock;

use base::{Context, Error, Result};
use semver::Version;
use serde::de::DeserializeOwned;
use url::Url;

use crate::cache::{Entry, Shelf, Writer};
use crate::cli_config::{CliConfig, InstallSource};
use crate::hashes::ZIP_SCHEME;
use crate::http::{Client, OnProgress, Request, redacted};
use crate::registry::Signed;
use crate::{Address, Platform, cache, hashes, mirror, registry, release};

/// A package that a source says it has.
pub struct Offer {
    pub version: String,
    pub platform: Platform,
    pub location: Location,
    /// As the source states them; a mirror may state none.
    pub hashes: Vec<String>,
    pub signed: Option<Signed>,
}

/// Where a package can be had.
pub enum Location {
    Url(Url),
    Zip(PathBuf),
    Folder(PathBuf),
}

/// Gets one provider's packages, from the sources that the user allows.
pub struct Fetcher {
    pub address: Address,
    pub(crate) config: CliConfig,
    pub(crate) sources: Vec<InstallSource>,
    /// Hashes a cache entry again before trusting it. Otherwise its size will do, which keeps a plugin's start quick.
    pub rechecks_cache: bool,
    pub(super) registry_base: OnceLock<Result<Url>>,
    cache: PathBuf,
    client: OnceLock<Result<Client>>,
}

impl Fetcher {
    /// With the sources of the user's Terraform CLI config.
    pub fn from_environment(address: Address) -> Result<Self> {
        Ok(Self::new(address, CliConfig::load()?, cache::root()?))
    }

    pub(crate) fn new(address: Address, config: CliConfig, cache: PathBuf) -> Self {
        let sources = config.sources(&address);
        Self {
            address,
            config,
            sources,
            cache,
            rechecks_cache: false,
            registry_base: OnceLock::new(),
            client: OnceLock::new(),
        }
    }

    /// Whether the user's CLI config has Terraform run a local build of this provider.
    pub fn has_dev_override(&self) -> bool {
        self.config.has_dev_override(&self.address)
    }

    /// From the first source that has it.
    pub fn offer(&self, version: &str, platform: Platform) -> Result<Option<Offer>> {
        check_version(version)?;
        let ask = |source: &InstallSource| match source {
            InstallSource::Registry => registry::offer(self, version, platform),
            InstallSource::NetworkMirror(base) => mirror::network_offer(self, base, version, platform),
            InstallSource::FilesystemMirror(folder) => {
                Ok(mirror::folder_offer(&self.address, folder, version, platform))
            }
        };
        self.sources.iter().find_map(|source| ask(source).transpose()).transpose()
    }

    /// Of all sources together, lowest first.
    pub fn versions(&self) -> Result<Vec<Version>> {
        let mut names = Vec::new();
        for source in &self.sources {
            names.extend(match source {
                InstallSource::Registry => registry::versions(self)?,
                InstallSource::NetworkMirror(base) => mirror::network_versions(self, base)?,
                InstallSource::FilesystemMirror(folder) => mirror::folder_versions(&self.address, folder),
            });
        }
        let mut versions: Vec<Version> =
            names.iter().filter_map(|name| name.trim_start_matches('v').parse().ok()).collect();
        versions.sort();
        versions.dedup();
        Ok(versions)
    }

    /// The given version, or the highest, from a filesystem mirror.
    pub(crate) fn unpinned_from_disk(mut self, version: Option<&str>, platform: Platform) -> Result<Option<PathBuf>> {
        self.sources.retain(|source| matches!(source, InstallSource::FilesystemMirror(_)));
        let highest = self.versions()?.pop().map(|version| version.to_string());
        let offer = version.or(highest.as_deref()).map(|version| self.offer(version, platform)).transpose()?.flatten();
        offer.map(|offer| Ok(self.install(&offer, &[], &|_, _| ())?.executable)).transpose()
    }

    /// The cache's copy, if it has one of the `expected` hashes.
    pub fn cached(&self, version: &str, platform: Platform, expected: &[String]) -> Option<Entry> {
        let entry = Shelf::new(&self.cache, &self.address, version, platform).find(expected);
        entry.filter(|entry| !self.rechecks_cache && entry.has_its_size() || entry.is_intact())
    }

    /// The package must have one of the `pinned` hashes and one of the offer's, wherever there are any.
    pub fn install(&self, offer: &Offer, pinned: &[String], on_progress: OnProgress<'_>) -> Result<Entry> {
        let shelf = Shelf::new(&self.cache, &self.address, &offer.version, offer.platform);
        let writer = shelf.lock()?;
        let expected = if pinned.is_empty() { &offer.hashes } else { pinned };
        if let Some(entry) = self.cached(&offer.version, offer.platform, expected) {
            return Ok(entry);
        }
        let hashes = self.unpack(offer, pinned, &writer, on_progress).map_err(|error| error.at(&offer.location))?;
        writer.commit(&hashes)
    }

    fn unpack(
        &self,
        offer: &Offer,
        pinned: &[String],
        writer: &Writer<'_>,
        on_progress: OnProgress<'_>,
    ) -> Result<Vec<String>> {
        let files = writer.files();
        let mut found = Vec::new();
        let mut unzip = |mut file: File| {
            found.push(format!("{ZIP_SCHEME}{}", hashes::sha256(&file).context("cannot read")?));
            // Where the archive's own hash decides, nothing is unpacked before it has passed.
            let decides = |expected: &[String]| expected.iter().all(|hash| hash.starts_with(ZIP_SCHEME));
            let only_if_decisive = |expected| if decides(expected) { expected } else { &[][..] };
            compare(&found, only_if_decisive(&offer.hashes), only_if_decisive(pinned))?;
            file.rewind().context("cannot read")?;
            release::unzip(file, &files)
        };
        let folder_entries = match &offer.location {
            Location::Url(url) => {
                let mut file = writer.scratch_file()?;
                // Tokens are for the registry's own documents; archives often live on someone else's server.
                self.client()?.download(&Request::get(url.as_str()), &mut file, on_progress)?.success()?;
                unzip(file)?
            }
            Location::Zip(path) => unzip(File::open(path).on_file("read", path)?)?,
            Location::Folder(folder) => release::copy(folder, &files).map(|()| Vec::new())?,
        };
        if release::executable_in(&files).is_none() {
            return Err(Error::integrity(format!(
                "the package holds no {}{}",
                release::EXECUTABLE_PREFIX,
                self.address.kind
            )));
        }
        found.insert(0, hashes::of_folder(&files)?);
        if !folder_entries.is_empty() {
            found.insert(1, hashes::with_folder_entries(&files, folder_entries)?);
        }
        compare(&found, &offer.hashes, pinned).map(|()| found)
    }

    /// Made on first use.
    pub fn client(&self) -> Result<&Client> {
        self.client.get_or_init(Client::new).as_ref().map_err(Clone::clone)
    }

    /// A document and its final address, or `None` if the server has none. `host` chooses the token.
    pub(crate) fn document<T: DeserializeOwned>(&self, url: &Url, host: &str) -> Result<Option<(T, Url)>> {
        let token = self.config.token(host);
        let request = token.into_iter().fold(Request::get(url.as_str()), Request::bearer);
        let response = self.client()?.send(&request)?;
        if response.status == 404 {
            return Ok(None);
        }
        let is_refusal = matches!(response.status, 401 | 403);
        let response = response
            .success()
            .map_err(|error| if is_refusal { error.remedy(token_remedy(host, token.is_some())) } else { error })?;
        Ok(Some((response.json()?, response.url)))
    }

    /// Explains why no source has this build.
    pub fn not_found(&self, version: &str, platform: Platform) -> Error {
        let versions: Vec<String> = self.versions().unwrap_or_default().iter().map(Version::to_string).collect();
        if versions.iter().any(|known| known == version) {
            return Error::network(format!(
                "{} {version} has no build for {platform} in {}",
                self.address,
                self.source_names()
            ));
        }
        let newest = &versions[versions.len().saturating_sub(5)..];
        if newest.is_empty() {
            return self.unknown_provider();
        }
        Error::network(format!("{} has no version {version} in {}", self.address, self.source_names()))
            .remedy(format!("the newest there are {}", newest.join(", ")))
    }

    /// Explains why no source has this provider.
    pub fn unknown_provider(&self) -> Error {
        let remedy = "check the source address, and `provider_installation` in your Terraform CLI config";
        if self.sources.is_empty() {
            return Error::input(format!("the Terraform CLI config allows no source for {}", self.address))
                .remedy(remedy);
        }
        Error::network(format!("{} is not in {}", self.address, self.source_names())).remedy(remedy)
    }

    /// Whether no source is the registry, so that what is missing may only be missing from a mirror.
    pub fn has_only_mirrors(&self) -> bool {
        !self.sources.contains(&InstallSource::Registry)
    }

    /// Whether a mirror has this version, or with none given, any. A mirror that fails is reported when it is used.
    pub fn is_mirrored(mut self, version: Option<&str>) -> bool {
        self.sources.retain(|source| *source != InstallSource::Registry);
        self.versions().unwrap_or_default().iter().any(|known| version.is_none_or(|wanted| known.to_string() == wanted))
    }

    /// The sources, for a message.
    pub fn source_names(&self) -> String {
        let name = |source: &InstallSource| match source {
            InstallSource::Registry => "its registry".to_owned(),
            InstallSource::NetworkMirror(url) => format!("the mirror {}", redacted(url.as_str())),
            InstallSource::FilesystemMirror(folder) => format!("the folder {}", folder.display()),
        };
        self.sources.iter().map(name).collect::<Vec<_>>().join(" or ")
    }
}

/// A version becomes part of paths and URLs.
pub fn check_version(version: &str) -> Result<()> {
    Version::parse(version).map(drop).map_err(|_| {
        Error::input(format!("{version:?} is not an exact provider version"))
            .remedy("write three numbers, as in 1.2.0, with no constraint")
    })
}

fn compare(found: &[String], stated: &[String], pinned: &[String]) -> Result<()> {
    let differs = |expected: &[String]| !expected.is_empty() && !hashes::share_one(expected, found);
    let mismatch = |which: &str, expected: &[String]| {
        let expected =
            if expected.len() > 2 { format!("one of {} others", expected.len()) } else { expected.join(" or ") };
        Error::integrity(format!("the package's hash is {}, but {which} {expected}", found.join(" ")))
    };
    if differs(stated) {
        return Err(mismatch("its source states", stated)
            .remedy("the file is damaged or was replaced; try again, or use another source"));
    }
    if differs(pinned) {
        let is_comparable = pinned.iter().any(|hash| found.iter().any(|own| own.get(..3) == hash.get(..3)));
        return Err(mismatch("the pinned hash is", pinned).remedy(if is_comparable {
            "this is not the file that was pinned; use the source that it was pinned from, or ask upstream why it changed"
        } else {
            "only the zip archive's hash is pinned, so the mirror must hold the archive and not its unpacked files"
        }));
    }
    Ok(())
}

fn token_remedy(host: &str, was_sent: bool) -> String {
    if was_sent {
        return format!("the token for {host} was refused; check that it is current and may read this provider");
    }
    let block = format!("add `credentials \"{host}\" {{ token = ... }}` to your Terraform CLI config");
    if host.contains(':') {
        block
    } else {
        format!("set TF_TOKEN_{}, or {block}", host.replace('-', "__").replace('.', "_"))
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Url(url) => f.write_str(&redacted(url.as_str())),
            Self::Zip(path) | Self::Folder(path) => path.display().fmt(f),
        }
    }
}

/// Resolves a link against the document that held it.
pub fn join(base: &Url, link: &str) -> Result<Url> {
    base.join(link).context("the answer holds a link that is no URL").map_err(|error| error.at(redacted(base.as_str())))
}
