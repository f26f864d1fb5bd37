//! The registries that hold packed SDKs. Each is written to through its ecosystem's own client.

mod npm;
mod nuget;
mod pypi;

use std::path::Path;

use base::Result;
use codegen::Language;
use upstream::http::Request;
use url::Url;

use crate::archive::Archive;
use crate::hosts::accepted;
use crate::release::Release;
use crate::transfer::scratch_file;

pub trait Registry: Sync {
    fn language(&self) -> Language;

    fn address(&self) -> &Url;

    /// Fails if the client, or a credential that it is sure to need, is missing.
    fn check_client(&self) -> Result<()> {
        Ok(())
    }

    /// What users get when they install this version. Empty if it is not there.
    fn published(&self) -> Result<Vec<Archive>>;

    /// `file` is an absolute path.
    fn push(&self, file: &Path) -> Result<()>;
}

/// The registries that `[publish]` names, for those of `languages` that have one.
pub fn open<'a>(release: &'a Release, languages: &[Language]) -> Result<Vec<Box<dyn Registry + 'a>>> {
    let settings = &release.settings;
    let open = |language: &Language| match language {
        Language::Nodejs => settings.nodejs.as_ref().map(|own| npm::Npm::new(release, own).map(boxed)),
        Language::Python => settings.python.as_ref().map(|own| pypi::Pypi::new(release, own).map(boxed)),
        Language::Dotnet => settings.dotnet.as_ref().map(|own| nuget::Nuget::new(release, own).map(boxed)),
        Language::Go => None,
    };
    languages.iter().filter_map(open).collect()
}

fn boxed<'a>(registry: impl Registry + 'a) -> Box<dyn Registry + 'a> {
    Box::new(registry)
}

/// A GET that carries the login only to the server that it is for.
fn get<'body>(url: &Url, registry: &Url, login: Option<(&str, &str)>) -> Request<'body> {
    let request = Request::get(url.as_str());
    match login.filter(|_| url.origin() == registry.origin()) {
        Some((user, password)) => request.basic(user, password),
        None => request,
    }
}

/// `None` for a 404.
fn download(
    release: &Release,
    request: &Request,
    name: &str,
    language: Language,
    remedy: &str,
) -> Result<Option<Archive>> {
    let mut file = scratch_file()?;
    let response = release.client.download(request, &mut file, &|_, _| {})?;
    if response.status == 404 {
        return Ok(None);
    }
    accepted(response, remedy)?;
    Archive::read(name, file, language).map(Some)
}

/// With a final slash, so that joining a relative path keeps the last segment.
fn as_folder(url: &Url) -> Url {
    let mut folder = url.clone();
    folder.set_path(&format!("{}/", url.path().trim_end_matches('/')));
    folder
}
