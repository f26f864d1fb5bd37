//! A Python package index: read through its simple API (PEP 503), written with twine.

use std::path::{Path, PathBuf};

use base::{Context, Error, ErrorKind, Result};
use codegen::Language;
use codegen::languages::python::TWINE;
use formats::config::publish;
use regex::Regex;
use upstream::http::Request;
use url::Url;

use super::{Holder, Registry, as_folder, download, get};
use crate::archive::Archive;
use crate::credentials::{GITHUB_IDENTITY, PYPI_IDENTITY, TWINE_LOGIN};
use crate::hosts::accepted;
use crate::release::Release;
use crate::settings::web_address;

const UNREADABLE: &str =
    "check `index` under [publish.python], and for a private index TWINE_USERNAME and TWINE_PASSWORD";
const REFUSED: &str = "check that TWINE_USERNAME and TWINE_PASSWORD may upload this package, and run again";

pub struct Pypi<'a> {
    release: &'a Release<'a>,
    registry: Url,
    index: Url,
}

impl<'a> Pypi<'a> {
    pub fn new(release: &'a Release, settings: &publish::Pypi) -> Result<Self> {
        let registry = web_address(&settings.registry, "python.registry")?;
        let index = settings.index.clone().unwrap_or_else(|| default_index(&registry));
        Ok(Self { release, index: as_folder(&web_address(&index, "python.index")?), registry })
    }

    fn get<'body>(&self, url: &Url) -> Request<'body> {
        get(url, &self.registry, self.release.credentials.login(TWINE_LOGIN))
    }

    /// PyPI and its test site, which take a token with no user's name, have this upload path.
    fn is_pypi(&self) -> bool {
        self.registry.path().trim_end_matches('/') == "/legacy"
    }

    fn name(&self) -> String {
        normalized(&self.release.sdk_name(Language::Python))
    }

    /// The name and address of every file that the index has of the package.
    fn files(&self) -> Result<Vec<(String, Url)>> {
        let page = self.index.join(&format!("{}/", self.name())).context("not an index")?;
        let response = self.release.client.send(&self.get(&page).header("Accept", "text/html"))?;
        // A private index may pass a name that it lacks on to a public one, where it is someone else's.
        if response.status == 404 || response.url.origin() != page.origin() {
            return Ok(Vec::new());
        }
        let response = accepted(response, UNREADABLE)?;
        let resolve = |(file, link): (String, String)| {
            response.url.join(&link).context(format!("the index has a broken link for {file}")).map(|url| (file, url))
        };
        links(&String::from_utf8_lossy(&response.body)).into_iter().map(resolve).collect()
    }
}

impl Registry for Pypi<'_> {
    fn language(&self) -> Language {
        Language::Python
    }

    fn address(&self) -> &Url {
        &self.registry
    }

    fn check_client(&self) -> Result<()> {
        TWINE.run(&Path::new(".").join(self.release.root), |twine| twine.arg("--version"))?;
        let credentials = &self.release.credentials;
        if self.is_pypi() && credentials.has_identity(PYPI_IDENTITY) {
            return Ok(());
        }
        credentials
            .require(TWINE_LOGIN.password, "a password or an API token, or publish from a pipeline that PyPI trusts")?;
        if self.is_pypi() { Ok(()) } else { credentials.require(TWINE_LOGIN.user, "the account's name").map(drop) }
    }

    fn holder(&self) -> Result<Holder> {
        // An index lists the newest last.
        let Some((file, url)) = self.files()?.pop() else { return Ok(Holder::Nobody) };
        let newest = download(self.release, &self.get(&url), &file, Language::Python, UNREADABLE);
        Ok(Holder::Unknown(newest.or_else(unless_network)?.and_then(|archive| archive.manifest)))
    }

    fn published(&self) -> Result<Vec<Archive>> {
        let (name, version) = (self.name(), self.release.sdk_version(Language::Python)?);
        let mut archives = Vec::new();
        for (file, url) in self.files()?.into_iter().filter(|(file, _)| is_of_version(file, &name, &version)) {
            archives.extend(download(self.release, &self.get(&url), &file, Language::Python, UNREADABLE)?);
        }
        Ok(archives)
    }

    /// In one run, since PyPI takes a pipeline's token only once.
    fn push(&self, files: &[PathBuf]) -> Result<()> {
        let upload = TWINE.run(&Path::new(".").join(self.release.root), |twine| {
            twine.args(["upload", "--non-interactive", "--disable-progress-bar"]);
            // twine wraps its output, which could split a secret and so hide it from our blanking.
            twine.env("COLUMNS", "10000");
            self.release.credentials.give(twine, &[TWINE_LOGIN.user, TWINE_LOGIN.password]);
            if self.is_pypi() {
                self.release.credentials.give(twine, &[GITHUB_IDENTITY[0], GITHUB_IDENTITY[1], PYPI_IDENTITY]);
            }
            twine.args(["--repository-url", self.registry.as_str()]).args(files)
        });
        upload.map(drop).map_err(|error| error.remedy(REFUSED))
    }
}

/// Someone else's file may be of any kind.
fn unless_network(error: Error) -> Result<Option<Archive>> {
    if error.kind == ErrorKind::Network { Err(error) } else { Ok(None) }
}

/// PyPI takes uploads at `/legacy/` of another host. Nexus, Artifactory, GitLab and pypiserver keep the
/// index under the upload address.
fn default_index(registry: &Url) -> String {
    match registry.as_str().trim_end_matches('/').strip_suffix("/legacy") {
        Some(site) => format!("{}/simple/", site.replacen("://upload.", "://", 1)),
        None => format!("{}simple/", as_folder(registry)),
    }
}

fn normalized(name: &str) -> String {
    let words: Vec<&str> = name.split(['-', '_', '.']).filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase()
}

/// The text and target of each link on a project's page.
fn links(page: &str) -> Vec<(String, String)> {
    let anchor =
        Regex::new(r#"(?is)<a\s[^>]*?href\s*=\s*["']([^"'#]*)[^"']*["'](?:"[^"]*"|[^>"])*>\s*([^<]*?)\s*</a>"#);
    let anchor = anchor.expect("a valid pattern");
    anchor.captures_iter(page).map(|found| (found[2].to_owned(), found[1].replace("&amp;", "&"))).collect()
}

/// Whether it is a wheel or the source distribution of this version.
fn is_of_version(file: &str, name: &str, version: &str) -> bool {
    file.split_once(&format!("-{version}")).is_some_and(|(project, rest)| {
        (rest == ".tar.gz" || rest.starts_with('-') && rest.ends_with(".whl")) && normalized(project) == name
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_follows_from_the_upload_address() {
        let index = |registry: &str| default_index(&registry.parse().unwrap());
        assert_eq!(index("https://upload.index.test/legacy/"), "https://index.test/simple/");
        assert_eq!(index("https://n.test/repository/pypi"), "https://n.test/repository/pypi/simple/");
    }

    #[test]
    fn only_the_files_of_this_version_count() {
        let page = r#"<a href="../a.whl#sha256=1" data-requires-python=">=3.9">pulumi_acme-1.0.0-py3-none-any.whl</a>
            <a rel=internal href='/b?x=1&amp;y=2'>
              Pulumi-Acme-1.0.0.tar.gz
            </a><br>
            <a href="c">pulumi_acme-1.0.0rc1.tar.gz</a> <a href="d">pulumi_acme-1.0.0.post1-py3-none-any.whl</a>"#;
        let links: Vec<String> = links(page)
            .into_iter()
            .filter(|(file, _)| is_of_version(file, "pulumi-acme", "1.0.0"))
            .map(|(_, link)| link)
            .collect();
        assert_eq!(links, ["../a.whl", "/b?x=1&y=2"]);
    }
}
