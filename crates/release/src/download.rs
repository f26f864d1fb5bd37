//! Downloads a release's file as the Pulumi CLI would: the same requests, with the same credentials.

use std::fs::File;

use base::{Error, Result};
use serde::Deserialize;
use upstream::Platform;
use upstream::http::{Request, Response, redacted};

use crate::credentials::{GITHUB_TOKEN, GITLAB_TOKEN};
use crate::package::DownloadUrl;
use crate::release::Release;
use crate::transfer::{escaped, scratch_file};

const BYTES: &str = "application/octet-stream";

pub struct Downloader<'a> {
    release: &'a Release<'a>,
    /// The `Authorization` header, if Pulumi would send one.
    authorization: Option<String>,
    /// On GitHub, files are found through their release.
    assets: Option<Vec<Asset>>,
}

#[derive(Deserialize)]
struct GitHubRelease {
    assets: Vec<Asset>,
}

#[derive(Deserialize)]
struct Asset {
    name: String,
    url: String,
}

impl<'a> Downloader<'a> {
    pub fn new(release: &'a Release, platform: Platform) -> Result<Self> {
        let token = |scheme: &str, name| release.credentials.get(name).map(|token| format!("{scheme} {token}"));
        let authorization = match release.download_url {
            DownloadUrl::GitHub { .. } => token("token", GITHUB_TOKEN),
            DownloadUrl::GitLab { .. } => token("Bearer", GITLAB_TOKEN),
            DownloadUrl::Http { .. } => None,
        };
        let mut downloader = Self { release, authorization, assets: None };
        if matches!(release.download_url, DownloadUrl::GitHub { .. }) {
            let address = downloader.first_request(platform);
            let mut response = release.client.send(&downloader.request(&address, "application/json"))?;
            // Pulumi drops a token that GitHub refuses.
            if matches!(response.status, 401 | 403) && downloader.authorization.take().is_some() {
                response = release.client.send(&downloader.request(&address, "application/json"))?;
            }
            downloader.assets = Some(downloader.accepted(response, &address)?.json::<GitHubRelease>()?.assets);
        }
        Ok(downloader)
    }

    /// The file called `name` that lies with the platform's tarball, and its address.
    pub fn fetch(&self, platform: Platform, name: &str) -> Result<(File, String)> {
        let first = self.first_request(platform);
        let address = match (&self.assets, first.rsplit_once('/')) {
            (Some(assets), _) => assets.iter().find(|asset| asset.name == name).map(|asset| asset.url.clone()),
            (None, _) if name.ends_with(".tar.gz") => Some(first.clone()),
            (None, folder) => folder.map(|(folder, _)| format!("{folder}/{}", escaped(name))),
        };
        let missing =
            || Error::network(format!("the release has no {name}")).at(&first).remedy("run `bridgegen publish`");
        let address = address.ok_or_else(missing)?;
        let mut file = scratch_file()?;
        self.accepted(self.release.client.download(&self.request(&address, BYTES), &mut file, &|_, _| ())?, &address)?;
        Ok((file, address))
    }

    /// The variable that users must set, if the download worked only thanks to the maintainer's token.
    pub fn token_needed(&self, platform: Platform) -> Option<&'static str> {
        self.authorization.as_ref()?;
        let (method, name) = if self.assets.is_some() { ("GET", GITHUB_TOKEN) } else { ("HEAD", GITLAB_TOKEN) };
        let response = self.release.client.send(&Request::new(method, &self.first_request(platform)).once()).ok()?;
        matches!(response.status, 401 | 404).then_some(name)
    }

    fn first_request(&self, platform: Platform) -> String {
        self.release.download_url.first_request(&self.release.package.name, &self.release.version, platform)
    }

    fn request(&self, address: &str, accept: &str) -> Request<'static> {
        let mut request = Request::get(address);
        if !matches!(self.release.download_url, DownloadUrl::Http { .. }) {
            request = request.header("Accept", accept);
        }
        match &self.authorization {
            Some(authorization) => request.secret_header("Authorization", authorization),
            None => request,
        }
    }

    fn accepted(&self, response: Response, address: &str) -> Result<Response> {
        let remedy = match (response.status, &self.release.download_url) {
            _ if response.is_passing_fault() => crate::transfer::RUN_AGAIN,
            (401 | 403, DownloadUrl::Http { .. }) => {
                "Pulumi sends no credentials to this kind of address, so anyone must be allowed to read the file"
            }
            (_, DownloadUrl::Http { .. }) => {
                "run `bridgegen publish`, and check that `plugin_download_url` shows the place where it uploads"
            }
            (_, DownloadUrl::GitHub { .. }) => {
                "run `bridgegen publish`; a draft is not visible, and a private repository needs GITHUB_TOKEN"
            }
            (_, DownloadUrl::GitLab { .. }) => {
                "run `bridgegen publish`; a private project needs GITLAB_TOKEN, since Pulumi sends no job token"
            }
        };
        response.success().map_err(|error| Error { place: Some(redacted(address)), ..error }.remedy(remedy))
    }
}
