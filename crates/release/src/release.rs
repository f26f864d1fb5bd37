//! One version of the package, and the means to reach the servers that hold it.

use std::path::Path;

use base::{Console, Error, Result};
use codegen::Language;
use formats::config::publish::Publish;
use model::Package;
use semver::Version;
use upstream::http::Client;

use crate::credentials::Credentials;
use crate::manifest::Manifest;
use crate::package::DownloadUrl;

/// What publishing and verifying work on.
pub struct Release<'a> {
    pub package: Package,
    pub version: Version,
    /// `pluginDownloadURL`, as the SDKs spell it.
    pub server: String,
    pub credentials: Credentials,
    /// The folder that holds `sdk/` and `dist/`.
    pub(crate) root: &'a Path,
    pub(crate) settings: &'a Publish,
    /// Where a host is to put the tag, if it lacks it.
    pub(crate) commit: Option<String>,
    pub(crate) console: &'a Console,
    pub(crate) download_url: DownloadUrl,
    pub(crate) client: Client,
}

impl<'a> Release<'a> {
    /// Takes credentials from the environment, and asks no server anything yet.
    pub fn new(
        root: &'a Path,
        settings: &'a Publish,
        package: Package,
        version: Version,
        commit: Option<String>,
        console: &'a Console,
    ) -> Result<Self> {
        let server = package.metadata.plugin_download_url.clone().ok_or_else(no_download_url)?;
        let download_url = DownloadUrl::parse(&server, &package.name)?;
        let (client, credentials) = (Client::new()?, Credentials::from_environment());
        Ok(Self { package, version, server, credentials, root, settings, commit, console, download_url, client })
    }

    /// The git tag of this version.
    pub fn tag(&self) -> String {
        format!("v{}", self.version)
    }

    /// Fails unless an SDK with this manifest asks for this release's plugin.
    pub fn check_manifest(&self, text: Option<&str>, language: Language) -> Result<()> {
        let text = text.ok_or_else(|| Error::integrity("has no manifest that names the plugin"))?;
        let (name, server) = (self.package.name.clone(), self.server.clone());
        let wanted = Manifest { resource: true, name, version: self.version.to_string(), server };
        Manifest::parse(text, language)?.require(&wanted)
    }

    /// What the language's package manager calls the SDK.
    pub(crate) fn sdk_name(&self, language: Language) -> String {
        (language.backend().packaging.name)(&self.package)
    }

    /// The version as the language's package manager spells it.
    pub(crate) fn sdk_version(&self, language: Language) -> Result<String> {
        (language.backend().packaging.version)(&self.version)
    }
}

/// Why a package that names no download address cannot be released.
pub fn no_download_url() -> Error {
    Error::input("no `plugin_download_url` is set, so Pulumi would look for the plugin among its own").remedy(
        "set it in bridgegen.toml, for example to \"github://api.github.com/OWNER/REPO\", and run `bridgegen build`",
    )
}
