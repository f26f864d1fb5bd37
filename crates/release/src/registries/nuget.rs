//! A NuGet feed: read through its V3 API, written with `dotnet nuget push`.

use std::fs;
use std::path::Path;

use base::{Context, Error, Result};
use codegen::Language;
use codegen::languages::dotnet::DOTNET;
use formats::config::publish;
use serde::Deserialize;
use upstream::http::Request;
use url::Url;

use super::{Registry, as_folder, download, get};
use crate::archive::Archive;
use crate::credentials::{NUGET_KEY, NUGET_LOGIN};
use crate::hosts::accepted;
use crate::release::Release;
use crate::settings::{setting, web_address};

const UNREADABLE: &str =
    "check `registry` under [publish.dotnet], and for a private feed NUGET_USERNAME and NUGET_PASSWORD";
const REFUSED: &str = "check NUGET_API_KEY, which needs .NET SDK 10.0.300 or later; after a 409, the feed has this \
    version and may list it only minutes later, so run again then";

pub struct Nuget<'a> {
    release: &'a Release<'a>,
    registry: Url,
}

#[derive(Deserialize)]
struct ServiceIndex {
    resources: Vec<Service>,
}

#[derive(Deserialize)]
struct Service {
    #[serde(rename = "@id")]
    url: String,
    #[serde(rename = "@type")]
    kind: serde_json::Value,
}

impl<'a> Nuget<'a> {
    pub fn new(release: &'a Release, settings: &publish::Nuget) -> Result<Self> {
        Ok(Self { release, registry: web_address(&settings.registry, "dotnet.registry")? })
    }

    fn get<'body>(&self, url: &Url) -> Request<'body> {
        get(url, &self.registry, self.release.credentials.login(NUGET_LOGIN))
    }

    fn packages_folder(&self) -> Result<Url> {
        let index: ServiceIndex = accepted(self.release.client.send(&self.get(&self.registry))?, UNREADABLE)?.json()?;
        let service = index.resources.iter().find(|service| service.kind == "PackageBaseAddress/3.0.0");
        let url = service.and_then(|service| Url::parse(&service.url).ok()).ok_or_else(|| {
            Error::input("this feed offers no downloads")
                .at(setting("dotnet.registry"))
                .remedy("name a V3 service index")
        })?;
        Ok(as_folder(&url))
    }

    /// Names the feed and, by their variables' names alone, its credentials.
    fn nuget_config(&self) -> String {
        let login = self.release.credentials.login(NUGET_LOGIN).map(|_| {
            let user = format!(r#"<add key="Username" value="%{}%"/>"#, NUGET_LOGIN.user);
            let password = format!(r#"<add key="ClearTextPassword" value="%{}%"/>"#, NUGET_LOGIN.password);
            format!("<packageSourceCredentials><bridgegen>{user}{password}</bridgegen></packageSourceCredentials>")
        });
        let (url, is_plain) = (self.registry.as_str().replace('&', "&amp;"), self.registry.scheme() == "http");
        let feed = format!(
            r#"<add key="bridgegen" value="{url}" protocolVersion="3" allowInsecureConnections="{is_plain}"/>"#
        );
        format!("<configuration><packageSources>{feed}</packageSources>{}</configuration>", login.unwrap_or_default())
    }
}

impl Registry for Nuget<'_> {
    fn language(&self) -> Language {
        Language::Dotnet
    }

    fn address(&self) -> &Url {
        &self.registry
    }

    fn check_client(&self) -> Result<()> {
        if self.release.credentials.login(NUGET_LOGIN).is_some() {
            return Ok(());
        }
        self.release.credentials.require(NUGET_KEY, "a key that may push this package").map(drop)
    }

    fn published(&self) -> Result<Vec<Archive>> {
        let id = self.release.sdk_name(Language::Dotnet).to_lowercase();
        let version = self.release.sdk_version(Language::Dotnet)?.to_lowercase();
        let version = version.split('+').next().unwrap_or_default();
        let file = format!("{id}.{version}.nupkg");
        let url = self.packages_folder()?.join(&format!("{id}/{version}/{file}")).context("not a feed")?;
        Ok(Vec::from_iter(download(self.release, &self.get(&url), &file, Language::Dotnet, UNREADABLE)?))
    }

    fn push(&self, file: &Path) -> Result<()> {
        let folder = tempfile::tempdir().context("cannot create a temporary folder")?;
        fs::write(folder.path().join("nuget.config"), self.nuget_config()).on_file("write", folder.path())?;
        let push = DOTNET.run(folder.path(), |dotnet| {
            for name in [NUGET_KEY, NUGET_LOGIN.user, NUGET_LOGIN.password] {
                dotnet.env_remove(name).envs(self.release.credentials.get(name).map(|value| (name, value)));
            }
            dotnet.args(["nuget", "push"]).arg(file).args(["--source", "bridgegen", "--no-symbols"])
        });
        push.map(drop).map_err(|error| error.remedy(REFUSED))
    }
}
