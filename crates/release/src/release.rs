//! One version of the package, and the means to reach the servers that hold it.

use std::path::Path;

use base::{Console, Error, Result};
use codegen::Language;
use formats::config::publish::Publish;
use formats::schema::download_url::filled;
use model::Package;
use semver::Version;
use upstream::http::Client;

use crate::credentials::Credentials;
use crate::manifest::Manifest;
use crate::package::{DownloadUrl, Recipe};

/// What publishing and verifying work on.
pub struct Release<'a> {
    pub package: Package,
    pub version: Version,
    /// `pluginDownloadURL`, as this version's SDKs spell it.
    pub server: String,
    pub recipe: Recipe,
    /// A one-time password for npm.
    pub otp: Option<String>,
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
        recipe: Recipe,
        commit: Option<String>,
        console: &'a Console,
    ) -> Result<Self> {
        let template = package.metadata.plugin_download_url.as_deref().ok_or_else(no_download_url)?;
        let (download_url, server) =
            (DownloadUrl::parse(template, &package.name)?, filled(template, &package.name, &version));
        let (client, credentials) = (Client::new()?, Credentials::from_environment());
        Ok(Self {
            package,
            version,
            server,
            recipe,
            otp: None,
            credentials,
            root,
            settings,
            commit,
            console,
            download_url,
            client,
        })
    }

    /// The tag at which Pulumi asks a forge for this version.
    pub fn tag(&self) -> String {
        format!("v{}", self.version)
    }

    /// Fails unless an SDK with this manifest asks for this release's plugin.
    pub fn check_manifest(&self, text: Option<&str>, language: Language) -> Result<()> {
        let text = text.ok_or_else(|| Error::integrity("has no manifest that names the plugin"))?;
        let (name, server) = (self.package.name.clone(), self.server.clone());
        let wanted = Manifest { resource: true, name, version: self.version.to_string(), server };
        let mut found = Manifest::parse(text, language)?;
        // Pulumi fills in the placeholders that an SDK still has.
        found.server = filled(&found.server, &self.package.name, &self.version);
        found.require(&wanted)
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
