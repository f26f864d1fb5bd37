//! Decides where the plugins go: `publish.plugins`, else the place that the download address names.

use base::{Error, Result};
use formats::config::publish::Publish;
use regex::Regex;
use url::Url;

use crate::package::DownloadUrl;
use crate::settings::{setting, web_address};

/// Folders, addresses and prefixes may still hold placeholders such as `${VERSION}`.
#[derive(Debug, PartialEq, Eq)]
pub enum Destination {
    Folder(String),
    Http(String),
    S3(S3Location),
    GitHub { host: String, owner: String, repository: String },
    GitLab { host: String, project: String },
}

#[derive(Debug, PartialEq, Eq)]
pub struct S3Location {
    pub endpoint: Url,
    pub region: String,
    pub bucket: String,
    pub prefix: String,
}

impl Destination {
    pub fn choose(settings: &Publish, download_address: &str, package: &str) -> Result<Self> {
        let address = settings.plugins.as_deref().unwrap_or(download_address);
        let chosen = match address.split_once("://") {
            None if address.trim().is_empty() => Err(Error::input("is empty").remedy("remove it, or name a place")),
            None => Ok(Self::Folder(address.to_owned())),
            Some(("s3", path)) => s3(settings, None, path),
            Some(("http" | "https" | "github" | "gitlab", _)) => match DownloadUrl::parse(address, package) {
                Ok(DownloadUrl::GitHub { host, owner, repository }) => Ok(Self::GitHub { host, owner, repository }),
                Ok(DownloadUrl::GitLab { host, project }) => Ok(Self::GitLab { host, project }),
                Ok(DownloadUrl::Http { .. }) => behind_web_address(settings, address.trim_end_matches('/')),
                Err(error) => Err(error),
            },
            Some((scheme, _)) => Err(Error::input(format!("cannot upload to {scheme}://"))
                .remedy("use github://, gitlab://, s3://, https:// or the path of a folder")),
        };
        chosen.map_err(|error| error.at(setting("plugins")))
    }
}

/// Some well-known download addresses take uploads through another door than PUT.
fn behind_web_address(settings: &Publish, address: &str) -> Result<Destination> {
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    let segments: Vec<&str> = path.split('/').collect();
    if let ("github.com", [owner, repository, "releases", "download", "v${VERSION}"]) = (host, &segments[..]) {
        let (owner, repository) = ((*owner).to_owned(), (*repository).to_owned());
        return Ok(Destination::GitHub { host: "api.github.com".into(), owner, repository });
    }
    let amazon =
        Regex::new(r"(?:^|\.)(s3(?:[.-]([a-z]{2}(?:-[a-z]+)+-\d))?\.amazonaws\.com)$").expect("a valid pattern");
    let (storage, region) = match (&settings.s3_endpoint, amazon.captures(host)) {
        (Some(endpoint), _) => (endpoint.split('/').nth(2).unwrap_or_default(), None),
        (None, Some(found)) => (found.get(1).map_or("", |host| host.as_str()), found.get(2).map(|name| name.as_str())),
        (None, None) => return Ok(Destination::Http(address.to_owned())),
    };
    match host.strip_suffix(storage) {
        Some("") => s3(settings, region, path),
        Some(bucket) if bucket.ends_with('.') => {
            s3(settings, region, &format!("{}/{path}", bucket.trim_end_matches('.')))
        }
        _ => Err(Error::input(format!("{host} does not tell which bucket of `s3_endpoint` is meant"))
            .remedy("set `plugins = \"s3://BUCKET/PREFIX\"` under [publish]")),
    }
}

fn s3(settings: &Publish, region: Option<&str>, path: &str) -> Result<Destination> {
    let (bucket, prefix) = path.split_once('/').unwrap_or((path, ""));
    if bucket.is_empty() || !bucket.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-".contains(letter)) {
        return Err(
            Error::input("does not name a bucket").remedy("write s3://BUCKET/PREFIX, with no credentials in it")
        );
    }
    let region = settings.s3_region.as_deref().or(region).unwrap_or("us-east-1").to_owned();
    let amazon = format!("https://s3.{region}.amazonaws.com");
    let endpoint = web_address(settings.s3_endpoint.as_deref().unwrap_or(&amazon), "s3_endpoint")?;
    Ok(Destination::S3(S3Location { endpoint, region, bucket: bucket.into(), prefix: prefix.trim_matches('/').into() }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose(settings: &str, download_address: &str) -> Result<Destination> {
        Destination::choose(&toml::from_str(settings).unwrap(), download_address, "acme")
    }

    fn bucket(endpoint: &str, region: &str, prefix: &str) -> Result<Destination> {
        let endpoint = endpoint.parse().unwrap();
        Ok(Destination::S3(S3Location { endpoint, region: region.into(), bucket: "b".into(), prefix: prefix.into() }))
    }

    #[test]
    fn the_download_address_names_the_target() {
        let github = || Destination::GitHub {
            host: "api.github.com".into(),
            owner: "o".into(),
            repository: "pulumi-acme".into(),
        };
        assert_eq!(choose("", "github://api.github.com/o"), Ok(github()));
        assert_eq!(choose("", "https://github.com/o/pulumi-acme/releases/download/v${VERSION}/"), Ok(github()));
        assert_eq!(
            choose("", "gitlab://g.test/7"),
            Ok(Destination::GitLab { host: "g.test".into(), project: "7".into() })
        );
        assert_eq!(choose("", "https://n.test/raw/${OS}/"), Ok(Destination::Http("https://n.test/raw/${OS}".into())));
    }

    #[test]
    fn a_bucket_is_recognised_in_both_styles_of_address() {
        let amazon = |prefix| bucket("https://s3.eu-west-1.amazonaws.com", "eu-west-1", prefix);
        assert_eq!(choose("", "https://b.s3.eu-west-1.amazonaws.com/p/${VERSION}"), amazon("p/${VERSION}"));
        assert_eq!(choose("", "https://s3-eu-west-1.amazonaws.com/b"), amazon(""));
        let other = "s3_endpoint = 'https://s.test'\ns3_region = 'r'";
        assert_eq!(choose(other, "https://b.s.test/p"), bucket("https://s.test", "r", "p"));
        assert_eq!(choose(other, "https://s.test/b/p"), bucket("https://s.test", "r", "p"));
        assert!(choose(other, "https://cdn.test/p").unwrap_err().remedy.unwrap().contains("s3://BUCKET"));
    }

    #[test]
    fn the_setting_wins() {
        assert_eq!(
            choose("plugins = 'site/plugins'", "https://a.test"),
            Ok(Destination::Folder("site/plugins".into()))
        );
        let amazon = bucket("https://s3.us-east-1.amazonaws.com", "us-east-1", "p");
        assert_eq!(choose("plugins = 's3://b/p/'", "https://a.test"), amazon);
    }

    #[test]
    fn a_credential_in_the_setting_is_refused_and_not_repeated() {
        for settings in
            ["plugins = 'https://u:hunter2@n.test'", "plugins = 's3://u:hunter2@b'", "plugins = 'ftp://u:hunter2@b'"]
        {
            assert!(!choose(settings, "https://a.test").unwrap_err().to_string().contains("hunter2"), "{settings}");
        }
    }
}
