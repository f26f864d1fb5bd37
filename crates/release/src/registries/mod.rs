//! The registries that hold packed SDKs. All but Maven's are written to through their ecosystem's own client.

mod maven;
mod npm;
mod nuget;
mod pypi;

use std::path::PathBuf;

use base::{Error, Result};
use codegen::Language;
use formats::config::publish::Publish;
use model::Package;
use upstream::http::Request;
use url::Url;

use crate::archive::Archive;
use crate::hosts::accepted;
use crate::release::Release;
use crate::settings::setting;
use crate::transfer::scratch_file;

pub trait Registry: Sync {
    fn language(&self) -> Language;

    fn address(&self) -> &Url;

    /// Fails if the client, or a credential that it is sure to need, is missing.
    fn check_client(&self) -> Result<()>;

    /// What users get when they install this version. Empty if it is not there.
    fn published(&self) -> Result<Vec<Archive>>;

    /// What the registry has under the SDK's name, at any version.
    fn holder(&self) -> Result<Holder>;

    /// The paths are absolute.
    fn push(&self, files: &[PathBuf]) -> Result<()>;
}

/// Who has a name on a registry, as far as it tells.
pub enum Holder {
    Nobody,
    /// The account that is logged in.
    Us,
    /// With the plugin manifest of its newest package, if that has one.
    Unknown(Option<String>),
}

/// Fails for a name that a public registry keeps for Pulumi itself, or a package that it would refuse. It asks no server.
pub fn check_names(package: &Package, settings: &Publish) -> Result<()> {
    let npm =
        settings.nodejs.as_ref().map(|own| (Language::Nodejs, &own.registry, "npmjs.org", "@pulumi/", "package_name"));
    let nuget =
        settings.dotnet.as_ref().map(|own| (Language::Dotnet, &own.registry, "nuget.org", "pulumi.", "package_id"));
    for (language, registry, domain, reserved, key) in npm.into_iter().chain(nuget) {
        let is_public =
            |url: Url| url.host_str().is_some_and(|host| format!(".{host}").ends_with(&format!(".{domain}")));
        let name = (language.backend().packaging.name)(package);
        if Url::parse(registry).is_ok_and(is_public) && name.to_lowercase().starts_with(reserved) {
            return Err(Error::input(format!(
                "{name} cannot be yours: that registry keeps such names for Pulumi itself"
            ))
            .at(setting(language.name()))
            .remedy(format!("set `{key}` under [{}] to a name of yours, and run `bridgegen build`", language.name())));
        }
    }
    settings.java.iter().try_for_each(|own| maven::check(package, own))
}

/// The registries that `[publish]` names, for those of `languages` that have one.
pub fn open<'a>(release: &'a Release, languages: &[Language]) -> Result<Vec<Box<dyn Registry + 'a>>> {
    let settings = &release.settings;
    let open = |language: &Language| match language {
        Language::Nodejs => settings.nodejs.as_ref().map(|own| npm::Npm::new(release, own).map(boxed)),
        Language::Python => settings.python.as_ref().map(|own| pypi::Pypi::new(release, own).map(boxed)),
        Language::Dotnet => settings.dotnet.as_ref().map(|own| nuget::Nuget::new(release, own).map(boxed)),
        Language::Java => settings.java.as_ref().map(|own| maven::Maven::new(release, own).map(boxed)),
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
