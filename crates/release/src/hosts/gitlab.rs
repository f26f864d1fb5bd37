//! A GitLab release. It holds only links, so the files go to the project's generic package registry.

use base::{Error, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use upstream::http::Request;

use super::{Host, Upload, accepted, hash_of_download};
use crate::credentials::{GITLAB_JOB_TOKEN, GITLAB_TOKEN};
use crate::release::Release;
use crate::transfer::escaped;

const REFUSED: &str = "check the project's ID, that its package registry is on, that the tag is pushed, \
    and that GITLAB_TOKEN has the scope `api` and may create releases";

pub struct GitLab<'a> {
    pub release: &'a Release<'a>,
    /// The project's address in the API.
    pub api: String,
}

#[derive(Deserialize)]
struct GitLabRelease {
    assets: Assets,
}

#[derive(Deserialize)]
struct Assets {
    links: Vec<Link>,
}

#[derive(Deserialize)]
struct Link {
    name: String,
}

impl GitLab<'_> {
    fn request<'body>(&self, method: &str, url: &str) -> Request<'body> {
        let request = Request::new(method, url);
        let credentials = &self.release.credentials;
        match (credentials.get(GITLAB_TOKEN), credentials.get(GITLAB_JOB_TOKEN)) {
            (Some(token), _) => request.bearer(token),
            (None, Some(token)) => request.secret_header("JOB-TOKEN", token),
            (None, None) => request,
        }
    }

    fn post(&self, url: &str, body: &Value) -> Result<()> {
        accepted(self.release.client.send(&self.request("POST", url).json(body).once())?, REFUSED).map(drop)
    }

    /// Pulumi asks for `downloads/<name>`, which is what `direct_asset_path` provides.
    fn link(&self, upload: &Upload) -> Value {
        let path = format!("/{}", upload.name);
        json!({"name": upload.name, "url": self.place(upload), "direct_asset_path": path, "link_type": "package"})
    }
}

impl Host for GitLab<'_> {
    fn place(&self, upload: &Upload) -> String {
        let (name, version) = (&self.release.package.name, escaped(&self.release.version.to_string()));
        format!("{}/packages/generic/pulumi-resource-{name}/{version}/{}", self.api, escaped(&upload.name))
    }

    fn check_credentials(&self) -> Result<()> {
        let credentials = &self.release.credentials;
        if credentials.get(GITLAB_JOB_TOKEN).is_some() {
            return Ok(());
        }
        credentials.require(GITLAB_TOKEN, "a token with the scope `api`, or publish from a GitLab CI job").map(drop)
    }

    fn load(&mut self) -> Result<()> {
        let version = &self.release.version;
        if version.build.is_empty() {
            return Ok(());
        }
        let plain = semver::Version { build: semver::BuildMetadata::EMPTY, ..version.clone() };
        Err(Error::input(format!("GitLab allows no `+` in a link's path, so Pulumi could not download {version}"))
            .remedy(format!(
                "release with `bridgegen tag`, or set PROVIDER_VERSION={plain} for `build-sdks` and `publish`"
            )))
    }

    fn stored_hash(&self, upload: &Upload) -> Result<Option<String>> {
        hash_of_download(self.release, &self.request("GET", &self.place(upload)), REFUSED)
    }

    fn put(&mut self, upload: &Upload) -> Result<()> {
        let request = self.request("PUT", &self.place(upload)).header("Content-Type", "application/octet-stream");
        accepted(self.release.client.send(&request.file(&upload.path))?, REFUSED).map(drop)
    }

    fn finish(&mut self, uploads: &[Upload]) -> Result<()> {
        let tag = self.release.tag();
        let address = format!("{}/releases/{}", self.api, escaped(&tag));
        let response = self.release.client.send(&self.request("GET", &address))?;
        if response.status == 404 {
            // GitLab has no mark for a pre-release but its title.
            let name = if self.release.version.pre.is_empty() { tag.clone() } else { format!("{tag} (pre-release)") };
            let links: Vec<Value> = uploads.iter().map(|upload| self.link(upload)).collect();
            let mut release = json!({"tag_name": tag, "name": name, "assets": {"links": links}});
            if let Some(commit) = self.release.commit.as_deref() {
                release["ref"] = commit.into();
            }
            return self.post(&format!("{}/releases", self.api), &release);
        }
        let links = accepted(response, REFUSED)?.json::<GitLabRelease>()?.assets.links;
        let mut unlinked = uploads.iter().filter(|upload| links.iter().all(|link| link.name != upload.name));
        unlinked.try_for_each(|upload| self.post(&format!("{address}/assets/links"), &self.link(upload)))
    }
}
