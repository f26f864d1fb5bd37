//! A GitHub release. It stays a draft until it has every file, so nobody sees half of one, and a
//! repository with immutable releases accepts it.

use base::Result;
use serde::Deserialize;
use serde_json::json;
use upstream::http::{Request, Response};

use super::{Host, Upload, accepted, hash_of_download};
use crate::credentials::GITHUB_TOKEN;
use crate::release::Release;
use crate::transfer::escaped;

const REFUSED: &str = "check the repository's name, that the tag is pushed, and that GITHUB_TOKEN may write to it \
    (in a workflow: `permissions: contents: write`)";
const JSON: &str = "application/vnd.github+json";
const BYTES: &str = "application/octet-stream";
const UPLOAD_ATTEMPTS: usize = 3;

pub struct GitHub<'a> {
    release: &'a Release<'a>,
    /// The repository's address in the API.
    api: String,
    found: Option<GitHubRelease>,
}

#[derive(Clone, Deserialize)]
struct GitHubRelease {
    url: String,
    upload_url: String,
    tag_name: String,
    draft: bool,
    assets: Vec<Asset>,
}

#[derive(Clone, Deserialize)]
struct Asset {
    url: String,
    name: String,
    /// Anything but `uploaded` is what a broken upload left.
    state: String,
    /// `sha256:<hex>`. Older servers have none.
    digest: Option<String>,
}

impl<'a> GitHub<'a> {
    pub fn new(release: &'a Release, api: String) -> Self {
        Self { release, api, found: None }
    }

    fn request<'body>(&self, method: &str, url: &str, accept: &str) -> Request<'body> {
        let request = Request::new(method, url).header("Accept", accept);
        match self.release.credentials.get(GITHUB_TOKEN) {
            Some(token) => request.bearer(token),
            None => request,
        }
    }

    fn send(&self, request: &Request) -> Result<Response> {
        accepted(self.release.client.send(request)?, REFUSED)
    }

    fn find(&self) -> Result<Option<GitHubRelease>> {
        let tag = self.release.tag();
        let by_tag = self.request("GET", &format!("{}/releases/tags/{}", self.api, escaped(&tag)), JSON);
        let response = self.release.client.send(&by_tag)?;
        if response.status != 404 {
            return accepted(response, REFUSED)?.json().map(Some);
        }
        // A draft shows only in the list, where the newest come first.
        let list = self.request("GET", &format!("{}/releases?per_page=100", self.api), JSON);
        Ok(self.send(&list)?.json::<Vec<GitHubRelease>>()?.into_iter().find(|found| found.tag_name == tag))
    }

    fn find_or_create(&mut self) -> Result<GitHubRelease> {
        if let Some(found) = &self.found {
            return Ok(found.clone());
        }
        let mut draft = json!({
            "tag_name": self.release.tag(),
            "name": self.release.tag(),
            "draft": true,
            "prerelease": !self.release.version.pre.is_empty(),
            "generate_release_notes": true,
        });
        // GitHub makes a tag that is not there, and would put it on the default branch. Otherwise the commit is not
        // sent, since a workflow's token may not name one whose workflows differ. And a repository that only holds
        // releases does not have our commit.
        if let Some(commit) = self.release.commit.as_deref()
            && !self.has(&format!("git/ref/tags/{}", escaped(&self.release.tag())))?
            && self.has(&format!("git/commits/{commit}"))?
        {
            draft["target_commitish"] = commit.into();
        }
        // Sent once: a second try after a lost answer would make a second draft.
        let create = self.request("POST", &format!("{}/releases", self.api), JSON).json(&draft).once();
        Ok(self.found.insert(self.send(&create)?.json()?).clone())
    }

    fn has(&self, path: &str) -> Result<bool> {
        Ok(self.release.client.send(&self.request("GET", &format!("{}/{path}", self.api), JSON))?.is_success())
    }

    fn asset(&self, upload: &Upload) -> Option<&Asset> {
        self.found.as_ref()?.assets.iter().find(|asset| asset.name == upload.name)
    }

    fn try_put(&mut self, upload: &Upload) -> Result<Response> {
        let upload_url = self.find_or_create()?.upload_url;
        if let Some(broken) = self.asset(upload).filter(|asset| asset.state != "uploaded") {
            self.send(&self.request("DELETE", &broken.url, JSON))?;
        }
        // The address ends in a URI template: `{?name,label}`.
        let url = format!("{}?name={}", upload_url.split('{').next().unwrap_or_default(), escaped(&upload.name));
        self.release
            .client
            .send(&self.request("POST", &url, JSON).header("Content-Type", BYTES).file(&upload.path).once())
    }
}

impl Host for GitHub<'_> {
    fn place(&self, upload: &Upload) -> String {
        let repository = self.api.rsplit_once("/repos/").map_or(&*self.api, |(_, repository)| repository);
        format!("{} in the GitHub release {} of {repository}", upload.name, self.release.tag())
    }

    fn check_credentials(&self) -> Result<()> {
        self.release.credentials.require(GITHUB_TOKEN, "a token that may write the repository's contents").map(drop)
    }

    fn load(&mut self) -> Result<()> {
        self.found = self.find()?;
        Ok(())
    }

    fn stored_hash(&self, upload: &Upload) -> Result<Option<String>> {
        let Some(asset) = self.asset(upload).filter(|asset| asset.state == "uploaded") else { return Ok(None) };
        match asset.digest.as_deref().and_then(|digest| digest.strip_prefix("sha256:")) {
            Some(hash) => Ok(Some(hash.to_owned())),
            None => hash_of_download(self.release, &self.request("GET", &asset.url, BYTES), REFUSED),
        }
    }

    /// A failed upload may leave an asset that blocks its name, so each new attempt looks first.
    fn put(&mut self, upload: &Upload) -> Result<()> {
        for _ in 1..UPLOAD_ATTEMPTS {
            if let Some(response) = self.try_put(upload).ok().filter(|response| !response.is_passing_fault()) {
                return accepted(response, REFUSED).map(drop);
            }
            self.load()?;
            if self.stored_hash(upload)?.as_ref() == Some(&upload.sha256) {
                return Ok(());
            }
        }
        accepted(self.try_put(upload)?, REFUSED).map(drop)
    }

    fn finish(&mut self, _uploads: &[Upload]) -> Result<()> {
        let found = self.find_or_create()?;
        if found.draft {
            // With `legacy` the highest version is the latest, so a fix to an old line does not take over.
            let is_prerelease = !self.release.version.pre.is_empty();
            let make_latest = if is_prerelease { "false" } else { "legacy" };
            // Without its tag in the change, a draft may lose it.
            let change = json!({"tag_name": found.tag_name, "draft": false, "prerelease": is_prerelease, "make_latest": make_latest});
            self.send(&self.request("PATCH", &found.url, JSON).json(&change))?;
        }
        Ok(())
    }
}
