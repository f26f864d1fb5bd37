//! A server that takes HTTP PUT: Nexus, Artifactory or WebDAV.

use base::{Error, Result};
use upstream::http::{Request, is_loopback};
use url::Url;

use super::{Host, Upload, accepted, expand, hash_of_download};
use crate::credentials::{HTTP_LOGIN, HTTP_TOKEN};
use crate::release::Release;
use crate::transfer::escaped;

const LOG_IN: &str = "set BRIDGEGEN_PUBLISH_TOKEN, or BRIDGEGEN_PUBLISH_USERNAME and BRIDGEGEN_PUBLISH_PASSWORD, \
    to an account that may upload; for S3-compatible storage, set `s3_endpoint` under [publish]";
const TAKES_NO_PUT: &str = "check that the server takes PUT at this address and creates missing folders, \
    or set `plugins` under [publish] to where uploads go";

pub struct Http<'a> {
    pub release: &'a Release<'a>,
    pub template: String,
}

impl Http<'_> {
    fn request<'body>(&self, method: &str, upload: &Upload) -> Request<'body> {
        let request = Request::new(method, &self.place(upload));
        let credentials = &self.release.credentials;
        match (credentials.get(HTTP_TOKEN), credentials.login(HTTP_LOGIN)) {
            (Some(token), _) => request.bearer(token),
            (None, Some((user, password))) => request.basic(user, password),
            (None, None) => request,
        }
    }
}

impl Host for Http<'_> {
    fn place(&self, upload: &Upload) -> String {
        expand(&self.template, self.release, upload, escaped)
    }

    fn check_credentials(&self) -> Result<()> {
        let credentials = &self.release.credentials;
        if credentials.get(HTTP_LOGIN.user).is_some() != credentials.get(HTTP_LOGIN.password).is_some() {
            let message = format!("only one of {} and {} is set", HTTP_LOGIN.user, HTTP_LOGIN.password);
            return Err(Error::input(message).remedy(format!("set both, or set only {HTTP_TOKEN}")));
        }
        let has_credential = credentials.get(HTTP_TOKEN).or(credentials.get(HTTP_LOGIN.password)).is_some();
        if has_credential && Url::parse(&self.template).is_ok_and(|url| url.scheme() == "http" && !is_loopback(&url)) {
            self.release.console.warn("the upload address is not https, so its credentials travel unencrypted");
        }
        Ok(())
    }

    fn stored_hash(&self, upload: &Upload) -> Result<Option<String>> {
        hash_of_download(self.release, &self.request("GET", upload), LOG_IN)
    }

    fn put(&mut self, upload: &Upload) -> Result<()> {
        // A server that refuses mid-upload just hangs up. Asked first, it can say why.
        let request = self.request("PUT", upload).header("Expect", "100-continue");
        let request = request.header("Content-Type", "application/octet-stream");
        // Artifactory checks the upload against this.
        let request = request.header("X-Checksum-Sha256", &upload.sha256);
        let response = self.release.client.send(&request.file(&upload.path))?;
        let remedy = match response.status {
            401 | 403 => LOG_IN,
            413 => "raise the server's limit on the size of an upload",
            _ => TAKES_NO_PUT,
        };
        accepted(response, remedy).map(drop)
    }
}
