//! From an empty folder to a published release.
//!
//! A release keeps no state of its own. Each run of `publish` asks every server what it has, so running
//! it again is the way to resume. The order is what keeps users from a 404: plugins, then proof that
//! Pulumi can download them, and only then the SDKs that ask for them.

mod archive;
mod credentials;
mod download;
mod generated;
mod history;
mod hosts;
pub mod init;
mod manifest;
pub mod pack;
pub mod publish;
mod registries;
pub mod tag;
mod tarballs;
mod tool;
pub mod verify;

use std::fs::File;
use std::path::PathBuf;

use semver::Version;
use url::Url;

use self::credentials::Credentials;
use self::history::History;
use self::manifest::Manifest;
use crate::console::Console;
use crate::error::{Context, Error, Result};
use crate::model::{Language, Package};
use crate::package::DownloadUrl;
use crate::project::Project;
use crate::upstream::http::Client;
use crate::{config, sdk, version};

const RUN_AGAIN: &str = "the fault is the server's; run the command again, and it goes on where it stopped";
const NO_DOWNLOAD_URL: &str = "no `plugin_download_url` is set, so Pulumi would look for the plugin among its own";
const SET_DOWNLOAD_URL: &str =
    "set it in bridgegen.toml, for example to \"github://api.github.com/OWNER/REPO\", and run `bridgegen build`";

/// One version of the package, and the means to reach the servers that hold it.
struct Release<'a> {
    project: &'a Project,
    console: &'a Console,
    package: Package,
    version: Version,
    /// `pluginDownloadURL`, as the SDKs spell it.
    server: String,
    download_url: DownloadUrl,
    history: History,
    client: Client,
    credentials: Credentials,
}

impl<'a> Release<'a> {
    /// Runs `work`, and keeps credentials out of its error.
    fn with<T>(project: &'a Project, console: &'a Console, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let package = project.load_package()?;
        let Some(server) = package.metadata.plugin_download_url.clone() else {
            return Err(Error::new(NO_DOWNLOAD_URL).remedy(SET_DOWNLOAD_URL));
        };
        let release = Self {
            project,
            console,
            version: version::of_project(project, console)?,
            download_url: DownloadUrl::parse(&server, &package.name)?,
            server,
            package,
            history: History::read(project)?,
            client: Client::new()?,
            credentials: Credentials::from_environment(),
        };
        work(&release).map_err(|error| release.credentials.blank_error(error))
    }

    fn tag(&self) -> String {
        format!("v{}", self.version)
    }

    /// Fails unless an SDK with this manifest asks for this release's plugin.
    fn check_manifest(&self, text: Option<&str>, language: Language) -> Result<()> {
        let text = text.ok_or_else(|| Error::new("has no manifest that names the plugin"))?;
        let (name, server) = (self.package.name.clone(), self.server.clone());
        let wanted = Manifest { resource: true, name, version: self.version.to_string(), server };
        Manifest::parse(text, language)?.require(&wanted)
    }
}

fn sdk_folder(project: &Project, language: Language) -> PathBuf {
    project.path(sdk::FOLDER).join(language.name())
}

/// Names a key of `[publish]` as the place of an error.
fn setting(key: &str) -> String {
    format!("{}: publish.{key}", config::FILE_NAME)
}

/// The value is never quoted, in case it holds a credential.
fn web_address(text: &str, key: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let checked = match url {
        None => Err(Error::new("is not a web address").remedy("write it in full, starting with https://")),
        Some(url) if !url.username().is_empty() || url.password().is_some() || url.query().is_some() => {
            Err(Error::new("has a login or a query in it").remedy("give credentials through the environment"))
        }
        Some(url) => Ok(url),
    };
    checked.map_err(|error| error.at(setting(key)))
}

/// As Pulumi escapes a version or a file's name in an address.
fn escaped(text: &str) -> String {
    url::form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

/// Has no name, so nothing is left of it however the run ends.
fn scratch_file() -> Result<File> {
    tempfile::tempfile().context("cannot create a temporary file")
}
