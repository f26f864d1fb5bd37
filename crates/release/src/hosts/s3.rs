//! Amazon S3, and storage that speaks its protocol.

use std::time::Duration;

use base::{Context, Result};
use rusty_s3::{Bucket, Credentials, S3Action, UrlStyle};
use upstream::http::Request;

use super::destination::S3Location;
use super::{Host, Upload, accepted, expand, hash_of_download};
use crate::credentials::{S3_KEY, S3_SECRET, S3_SESSION};
use crate::release::Release;
use crate::settings::setting;

/// Long enough for every retry of a slow upload.
const SIGNATURE_LIFE: Duration = Duration::from_secs(3600);
const REFUSED: &str = "check the bucket's name, `s3_region`, and that AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY \
    are a key that may list, read and write the bucket";

pub struct S3<'a> {
    release: &'a Release<'a>,
    bucket: Bucket,
    prefix: String,
    key: Option<Credentials>,
}

impl<'a> S3<'a> {
    pub fn new(release: &'a Release, location: &S3Location) -> Result<Self> {
        let S3Location { endpoint, region, bucket, prefix } = location;
        // Amazon's certificate does not cover a bucket with a dot, and other storage may have no wildcard name at all.
        let is_amazon = release.settings.s3_endpoint.is_none();
        let style = if is_amazon && !bucket.contains('.') { UrlStyle::VirtualHost } else { UrlStyle::Path };
        let bucket = Bucket::new(endpoint.clone(), style, bucket.clone(), region.clone());
        let bucket = bucket.context("not a bucket's address").map_err(|error| error.at(setting("s3_endpoint")))?;
        let credentials = &release.credentials;
        let key = credentials.get(S3_KEY).zip(credentials.get(S3_SECRET)).map(|(key, secret)| {
            match credentials.get(S3_SESSION) {
                Some(session) => Credentials::new_with_token(key, secret, session),
                None => Credentials::new(key, secret),
            }
        });
        Ok(Self { release, bucket, prefix: prefix.clone(), key })
    }

    fn object(&self, upload: &Upload) -> String {
        expand(&self.prefix, self.release, upload, str::to_owned).trim_start_matches('/').to_owned()
    }
}

impl Host for S3<'_> {
    fn place(&self, upload: &Upload) -> String {
        format!("s3://{}/{}", self.bucket.name(), self.object(upload))
    }

    fn check_credentials(&self) -> Result<()> {
        let credentials = &self.release.credentials;
        credentials.require(S3_KEY, "the ID of a key that may list, read and write the bucket")?;
        credentials.require(S3_SECRET, "the secret of that key").map(drop)
    }

    fn stored_hash(&self, upload: &Upload) -> Result<Option<String>> {
        let url = self.bucket.get_object(self.key.as_ref(), &self.object(upload)).sign(SIGNATURE_LIFE);
        hash_of_download(self.release, &Request::get(url.as_str()), REFUSED)
    }

    fn put(&mut self, upload: &Upload) -> Result<()> {
        let url = self.bucket.put_object(self.key.as_ref(), &self.object(upload)).sign(SIGNATURE_LIFE);
        let request = Request::new("PUT", url.as_str()).header("Expect", "100-continue").file(&upload.path);
        accepted(self.release.client.send(&request)?, REFUSED).map(drop)
    }
}
