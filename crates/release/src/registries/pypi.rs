//! A Python package index: read through its simple API (PEP 503), written with twine.

use std::path::Path;

use base::{Context, Result};
use codegen::Language;
use codegen::languages::python::TWINE;
use formats::config::publish;
use regex::Regex;
use upstream::http::Request;
use url::Url;

use super::{Registry, as_folder, download, get};
use crate::archive::Archive;
use crate::credentials::TWINE_LOGIN;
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
}

impl Registry for Pypi<'_> {
    fn language(&self) -> Language {
        Language::Python
    }

    fn address(&self) -> &Url {
        &self.registry
    }

    fn check_client(&self) -> Result<()> {
        TWINE.run(&Path::new(".").join(self.release.root), |twine| twine.arg("--version")).map(drop)
    }

    fn published(&self) -> Result<Vec<Archive>> {
        let name = normalized(&self.release.sdk_name(Language::Python));
        let page = self.index.join(&format!("{name}/")).context("not an index")?;
        let response = self.release.client.send(&self.get(&page).header("Accept", "text/html"))?;
        // A private index may pass a name that it lacks on to a public one, where it is someone else's.
        if response.status == 404 || response.url.origin() != page.origin() {
            return Ok(Vec::new());
        }
        let response = accepted(response, UNREADABLE)?;
        let version = self.release.sdk_version(Language::Python)?;
        let mut archives = Vec::new();
        for (file, link) in files_of(&String::from_utf8_lossy(&response.body), &name, &version) {
            let url = response.url.join(&link).context(format!("the index has a broken link for {file}"))?;
            archives.extend(download(self.release, &self.get(&url), &file, Language::Python, UNREADABLE)?);
        }
        Ok(archives)
    }

    fn push(&self, file: &Path) -> Result<()> {
        let upload = TWINE.run(&Path::new(".").join(self.release.root), |twine| {
            twine.args(["upload", "--non-interactive", "--disable-progress-bar"]);
            // twine wraps its output, which could split a secret and so hide it from our blanking.
            twine.env("COLUMNS", "10000");
            // An empty variable, as a pipeline gives for an unset secret, would stop trusted publishing.
            for name in [TWINE_LOGIN.user, TWINE_LOGIN.password] {
                twine.env_remove(name).envs(self.release.credentials.get(name).map(|value| (name, value)));
            }
            twine.args(["--repository-url", self.registry.as_str()]).arg(file)
        });
        upload.map(drop).map_err(|error| error.remedy(REFUSED))
    }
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

/// The name and link of each wheel and source distribution of one version on a project's page.
fn files_of(page: &str, name: &str, version: &str) -> Vec<(String, String)> {
    let anchor =
        Regex::new(r#"(?is)<a\s[^>]*?href\s*=\s*["']([^"'#]*)[^"']*["'](?:"[^"]*"|[^>"])*>\s*([^<]*?)\s*</a>"#);
    let is_wanted = |file: &str| {
        let (project, rest) = file.split_once(&format!("-{version}"))?;
        let is_package = rest == ".tar.gz" || rest.starts_with('-') && rest.ends_with(".whl");
        Some(is_package && normalized(project) == name)
    };
    let anchor = anchor.expect("a valid pattern");
    let links = anchor.captures_iter(page).map(|found| (found[2].to_owned(), found[1].replace("&amp;", "&")));
    links.filter(|(file, _)| is_wanted(file) == Some(true)).collect()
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
        let links: Vec<String> = files_of(page, "pulumi-acme", "1.0.0").into_iter().map(|(_, link)| link).collect();
        assert_eq!(links, ["../a.whl", "/b?x=1&y=2"]);
    }
}
