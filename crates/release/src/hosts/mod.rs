//! The places that hold plugin tarballs.

mod destination;
mod folder;
mod github;
mod gitlab;
mod http;
mod s3;

use std::path::PathBuf;

use base::{Context, Error, Result};
use upstream::Platform;
use upstream::http::{Request, Response};

use self::destination::Destination;
use crate::release::Release;
use crate::transfer::scratch_file;

const MAX_REASON_BYTES: usize = 200;

/// A tarball, or the checksums file that goes beside a platform's tarball.
#[derive(Clone)]
pub struct Upload {
    pub name: String,
    pub path: PathBuf,
    pub sha256: String,
    pub platform: Platform,
}

pub trait Host {
    /// Where the file goes, fit to print. Uploads with the same place are the same upload.
    fn place(&self, upload: &Upload) -> String;

    /// Fails if a credential that uploading is sure to need is missing.
    fn check_credentials(&self) -> Result<()> {
        Ok(())
    }

    /// Reads whatever `stored_hash` needs for all files at once.
    fn load(&mut self) -> Result<()> {
        Ok(())
    }

    /// The SHA-256 of what is there now. Changes nothing.
    fn stored_hash(&self, upload: &Upload) -> Result<Option<String>>;

    fn put(&mut self, upload: &Upload) -> Result<()>;

    /// Makes the files visible, once all are there. Runs again on a resumed release.
    fn finish(&mut self, _uploads: &[Upload]) -> Result<()> {
        Ok(())
    }
}

pub fn open<'a>(release: &'a Release) -> Result<Box<dyn Host + 'a>> {
    let template = release.package.metadata.plugin_download_url.as_deref().unwrap_or_default();
    Ok(match Destination::choose(release.settings, template, &release.package.name)? {
        Destination::Folder(template) => Box::new(folder::Folder { release, template }),
        Destination::Http(template) => Box::new(http::Http { release, template }),
        Destination::S3(location) => Box::new(s3::S3::new(release, &location)?),
        Destination::GitHub { host, owner, repository } => {
            Box::new(github::GitHub::new(release, format!("https://{host}/repos/{owner}/{repository}")))
        }
        Destination::GitLab { host, project } => {
            Box::new(gitlab::GitLab { release, api: format!("https://{host}/api/v4/projects/{project}") })
        }
    })
}

/// The file's path under `template`, with the four placeholders of a download address filled in.
fn expand(template: &str, release: &Release, upload: &Upload, escape: fn(&str) -> String) -> String {
    let folder = upload.platform.expand(template).replace("${NAME}", &escape(&release.package.name));
    let folder = folder.replace("${VERSION}", &escape(&release.version.to_string()));
    format!("{}/{}", folder.trim_end_matches('/'), escape(&upload.name))
}

/// The SHA-256 of what `request` downloads, or `None` for a 404.
pub fn hash_of_download(release: &Release, request: &Request, remedy: &str) -> Result<Option<String>> {
    let mut file = scratch_file()?;
    let response = release.client.download(request, &mut file, &|_, _| {})?;
    if response.status == 404 {
        return Ok(None);
    }
    accepted(response, remedy)?;
    upstream::sha256(file).map(Some).context("cannot read a download")
}

/// Adds `remedy` to a refusal. A server's own fault is cured by running again, whatever the host.
pub fn accepted(response: Response, remedy: &str) -> Result<Response> {
    let remedy = if response.is_passing_fault() { crate::transfer::RUN_AGAIN } else { remedy };
    let reason = if response.is_success() { None } else { reason(&response.body) };
    response.success().map_err(|error| {
        let message = reason.map_or_else(|| error.message.clone(), |reason| format!("{}: {reason}", error.message));
        Error { message, ..error }.remedy(remedy)
    })
}

/// The short reason in a JSON or S3 error. A long one is left out whole: cutting it could leave half of
/// a credential, which blanking would miss.
fn reason(body: &[u8]) -> Option<String> {
    let in_json = || {
        let json: serde_json::Value = serde_json::from_slice(body).ok()?;
        let mut texts = ["/errors/0/message", "/message"].into_iter().filter_map(|key| json.pointer(key)?.as_str());
        texts.next().map(str::to_owned)
    };
    let in_xml = || Some(str::from_utf8(body).ok()?.split_once("<Code>")?.1.split_once("</Code>")?.0.to_owned());
    in_json().or_else(in_xml).filter(|reason| reason.len() <= MAX_REASON_BYTES)
}
