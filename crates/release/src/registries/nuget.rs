//! A NuGet feed: read through its V3 API, written with `dotnet nuget push`.

use std::fs;
use std::path::PathBuf;

use base::{Context, Error, Result};
use codegen::Language;
use codegen::languages::dotnet::DOTNET;
use formats::config::publish;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use upstream::http::Request;
use url::Url;

use super::{Holder, Registry, as_folder, download, get};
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

#[derive(Deserialize)]
struct Listing {
    versions: Vec<String>,
}

#[derive(Deserialize)]
struct Items<T> {
    items: Vec<T>,
}

#[derive(Deserialize)]
struct Page {
    #[serde(rename = "@id")]
    url: String,
    items: Option<Vec<Leaf>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Leaf {
    catalog_entry: CatalogEntry,
    package_content: String,
}

#[derive(Deserialize)]
struct CatalogEntry {
    version: String,
}

impl<'a> Nuget<'a> {
    pub fn new(release: &'a Release, settings: &publish::Nuget) -> Result<Self> {
        Ok(Self { release, registry: web_address(&settings.registry, "dotnet.registry")? })
    }

    fn get<'body>(&self, url: &Url) -> Request<'body> {
        get(url, &self.registry, self.release.credentials.login(NUGET_LOGIN))
    }

    /// `None` for a 404.
    fn document<T: DeserializeOwned>(&self, url: &Url) -> Result<Option<T>> {
        let response = self.release.client.send(&self.get(url))?;
        (response.status != 404).then(|| accepted(response, UNREADABLE)?.json()).transpose()
    }

    fn id(&self) -> String {
        self.release.sdk_name(Language::Dotnet).to_lowercase()
    }

    /// Each version that the feed has, oldest first, with the address of its package.
    fn versions(&self) -> Result<Vec<(String, Url)>> {
        let index: ServiceIndex = accepted(self.release.client.send(&self.get(&self.registry))?, UNREADABLE)?.json()?;
        // The later editions of a service have the greater names, and list more kinds of version.
        let service = |kind: &str| {
            let offered = index.resources.iter().filter_map(|service| Some((service.kind.as_str()?, &service.url)));
            let (_, url) = offered.filter(|(own, _)| own.starts_with(kind) && !own.ends_with("Versioned")).max()?;
            as_folder(&Url::parse(url).ok()?).join(&format!("{}/index.json", self.id())).ok()
        };
        match (service("PackageBaseAddress"), service("RegistrationsBaseUrl")) {
            (Some(listing), _) => self.versions_in_folder(&listing),
            (None, Some(registration)) => self.versions_registered(&registration),
            (None, None) => Err(Error::input("this feed offers no downloads")
                .at(setting("dotnet.registry"))
                .remedy("name a V3 service index")),
        }
    }

    fn versions_in_folder(&self, listing: &Url) -> Result<Vec<(String, Url)>> {
        let with_address = |version: String| {
            let version = version.to_lowercase();
            let url = listing.join(&format!("./{version}/{}.{version}.nupkg", self.id())).context("not a feed")?;
            Ok((version, url))
        };
        self.document::<Listing>(listing)?.into_iter().flat_map(|found| found.versions).map(with_address).collect()
    }

    fn versions_registered(&self, registration: &Url) -> Result<Vec<(String, Url)>> {
        let address = |text: &str| Url::parse(text).context("the feed holds a link that is no URL");
        let mut versions = Vec::new();
        for page in self.document::<Items<Page>>(registration)?.into_iter().flat_map(|found| found.items) {
            // A long list has its pages in documents of their own.
            let leaves = match page.items {
                Some(leaves) => leaves,
                None => {
                    self.document::<Items<Leaf>>(&address(&page.url)?)?.map(|found| found.items).unwrap_or_default()
                }
            };
            for leaf in leaves {
                versions.push((leaf.catalog_entry.version.to_lowercase(), address(&leaf.package_content)?));
            }
        }
        Ok(versions)
    }

    fn download(&self, (version, url): &(String, Url)) -> Result<Option<Archive>> {
        download(self.release, &self.get(url), &format!("{}.{version}.nupkg", self.id()), Language::Dotnet, UNREADABLE)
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
        self.release
            .credentials
            .require(
                NUGET_KEY,
                "a key that may push this package; on GitHub, the variable NUGET_USER has the pipeline get one",
            )
            .map(drop)
    }

    fn holder(&self) -> Result<Holder> {
        let Some(newest) = self.versions()?.pop() else { return Ok(Holder::Nobody) };
        Ok(Holder::Unknown(self.download(&newest)?.and_then(|archive| archive.manifest)))
    }

    fn published(&self) -> Result<Vec<Archive>> {
        let wanted = self.release.sdk_version(Language::Dotnet)?.to_lowercase();
        let is_wanted = |(version, _): &(String, Url)| version.split('+').next() == wanted.split('+').next();
        let found = self.versions()?.into_iter().find(is_wanted);
        Ok(Vec::from_iter(found.map(|found| self.download(&found)).transpose()?.flatten()))
    }

    fn push(&self, files: &[PathBuf]) -> Result<()> {
        let folder = tempfile::tempdir().context("cannot create a temporary folder")?;
        fs::write(folder.path().join("nuget.config"), self.nuget_config()).on_file("write", folder.path())?;
        let push = DOTNET.run(folder.path(), |dotnet| {
            self.release.credentials.give(dotnet, &[NUGET_KEY, NUGET_LOGIN.user, NUGET_LOGIN.password]);
            dotnet.args(["nuget", "push"]).args(files).args(["--source", "bridgegen", "--no-symbols"])
        });
        push.map(drop).map_err(|error| error.remedy(REFUSED))
    }
}
