//! Does what a user's Pulumi will do, and reports everything that would fail.

use std::collections::BTreeMap;
use std::io::Seek;

use base::{Context, Error, Result, text};
use codegen::Language;
use rayon::prelude::*;
use serde::Serialize;
use upstream::Platform;

use crate::download::Downloader;
use crate::package::DIST;
use crate::registries::Registry;
use crate::release::Release;
use crate::{package, registries, tarballs};

/// The outcome of looking at one part of a release.
#[derive(Serialize)]
pub struct Check {
    /// A platform or a language.
    subject: String,
    /// What was looked at.
    place: String,
    pub ok: bool,
    problem: Option<String>,
    remedy: Option<String>,
}

/// A line for each check, with the fault and remedy of a failed one below it.
pub fn describe(checks: &[Check]) -> String {
    let line = |check: &Check| {
        let mut text = format!("{:<9}{:<15}{}\n", if check.ok { "ok" } else { "FAILED" }, check.subject, check.place);
        text.extend(check.problem.iter().map(|problem| format!("         {problem}\n")));
        text.extend(check.remedy.iter().map(|remedy| format!("         help: {remedy}\n")));
        text
    };
    checks.iter().map(line).collect()
}

/// `outcome` holds the place that passed.
pub fn check(release: &Release, subject: &str, outcome: Result<String>) -> Check {
    let subject = subject.to_owned();
    match outcome.map_err(|error| release.credentials.blank_error(error)) {
        Ok(place) => Check { subject, place, ok: true, problem: None, remedy: None },
        Err(Error { message, place, remedy, .. }) => {
            Check { subject, place: place.unwrap_or_default(), ok: false, problem: Some(message), remedy }
        }
    }
}

/// Downloads the plugin for each `required` platform, and for any other that the release has.
pub fn plugins(release: &Release, required: &[Platform]) -> Result<Vec<Check>> {
    let _progress = release.console.progress("Downloading the plugins as Pulumi would");
    let (name, version) = (&release.package.name, &release.version);
    let checksums = release.root.join(DIST).join(package::checksums_name(name, version));
    let local =
        if checksums.is_file() { upstream::parse_checksums(&text::read(&checksums)?)? } else { BTreeMap::new() };

    let Some(&first) = required.first() else {
        return Err(
            Error::input("upstream ships no platform that Pulumi has").remedy("list `platforms` under [publish]")
        );
    };
    let downloader = match Downloader::new(release, first) {
        Ok(downloader) => downloader,
        Err(error) => return Ok(vec![check(release, "plugins", Err(error))]),
    };
    // A release may have more platforms than it must. Each platform's own check reports a fault in this file.
    let listed = published_checksums(release, &downloader, first).unwrap_or_default();
    let is_released = |platform: &Platform| {
        let asset = package::asset_name(name, version, *platform);
        required.contains(platform) || local.contains_key(&asset) || listed.contains_key(&asset)
    };
    let platforms: Vec<Platform> = Platform::ALL.into_iter().filter(is_released).collect();
    let checks = platforms
        .par_iter()
        .map(|&platform| check(release, &platform.to_string(), plugin(release, &downloader, platform, &local)));
    let checks: Vec<Check> = checks.collect();
    if let Some(token) = checks.iter().all(|check| check.ok).then(|| downloader.token_needed(first)).flatten() {
        release.console.warn(format!("the release is private: users who have not set {token} will get a 404"));
    }
    Ok(checks)
}

fn plugin(
    release: &Release,
    from: &Downloader,
    platform: Platform,
    local: &BTreeMap<String, String>,
) -> Result<String> {
    let (name, version) = (&release.package.name, &release.version);
    let asset = package::asset_name(name, version, platform);
    let (mut tarball, address) = from.fetch(platform, &asset)?;
    let hash = upstream::sha256(&tarball).and_then(|hash| tarball.rewind().map(|()| hash));
    let hash = hash.context("cannot read a download")?;
    let differs = |source: &str, wanted: &str| {
        Error::integrity(format!("its SHA-256 is {hash}, but {source} has {wanted}")).at(&address)
    };
    if let Some(wanted) = local.get(&asset).filter(|wanted| **wanted != hash) {
        let remedy = "the server has another build; if it is dist/ that is wrong, remove that folder and run again";
        return Err(differs("dist/", wanted).remedy(remedy));
    }
    let listed = published_checksums(release, from, platform)?;
    let wanted = listed.get(&asset).map_or("none", String::as_str);
    if wanted != hash {
        return Err(differs("the published checksums file", wanted).remedy("remove the wrong file, and publish again"));
    }
    tarballs::check(release, tarball, platform).map_err(|error| error.at(&address))?;
    Ok(address)
}

fn published_checksums(release: &Release, from: &Downloader, platform: Platform) -> Result<BTreeMap<String, String>> {
    let (file, address) = from.fetch(platform, &package::checksums_name(&release.package.name, &release.version))?;
    text::read_from(file, 0).and_then(|text| upstream::parse_checksums(&text)).map_err(|error| error.at(address))
}

/// Downloads each of these SDKs that has a registry under `[publish]`.
pub fn sdks(release: &Release, languages: &[Language]) -> Result<Vec<Check>> {
    Ok(registries::open(release, languages)?.iter().map(|registry| published(release, registry.as_ref())).collect())
}

fn published(release: &Release, registry: &dyn Registry) -> Check {
    let outcome = registry.published().and_then(|archives| {
        if archives.is_empty() {
            let remedy = "run `bridgegen publish`; a public registry can take some minutes to show a new version";
            return Err(Error::network(format!("does not have version {}", release.version)).remedy(remedy));
        }
        for archive in archives {
            let checked = release.check_manifest(archive.manifest.as_deref(), registry.language());
            let explain = |error: Error| Error::integrity(format!("{} {}", archive.name, error.message));
            checked
                .map_err(|error| explain(error).remedy("a published SDK cannot be mended: release a new version"))?;
        }
        Ok(registry.address().to_string())
    });
    check(release, registry.language().name(), outcome.map_err(|error| error.at(registry.address())))
}

/// Turns failed checks into the error that stops a release.
pub fn require(checks: &[Check], consequence: &str) -> Result<()> {
    if checks.iter().all(|check| check.ok) {
        return Ok(());
    }
    Err(Error::integrity(format!("{consequence}:\n{}", describe(checks).trim_end())))
}
