//! `bridgegen verify`: does what a user's Pulumi will do, and reports everything that would fail.

use std::collections::BTreeMap;
use std::io::Seek;
use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::download::Downloader;
use super::registries::{self, Registry};
use super::{Release, generated, manifest, tarballs};
use crate::cli::{Report, Session};
use crate::console::count;
use crate::error::{Context, Error, Result};
use crate::model::Language;
use crate::package::{self, DIST, Platform};
use crate::{text, upstream};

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

pub fn run(session: &Session) -> Result<Report> {
    Release::with(&session.project()?, &session.console, |release| {
        let languages = generated::languages(release.project);
        let mut checks = plugins(release)?;
        checks.extend(sources(release, &languages));
        let registries = registries::open(release, &languages)?;
        checks.extend(registries.iter().map(|registry| published(release, registry.as_ref())));
        let failures = checks.iter().filter(|check| !check.ok).count();
        let (name, version) = (&release.package.name, &release.version);
        let verdict = match failures {
            0 => format!("Every check passed for {name} {version}."),
            _ if release.history.commit_of_tag(&release.tag()).is_none() => format!(
                "{} failed for {name} {version}, which has no tag. To verify another version, give --set-version.",
                count(failures, "check")
            ),
            _ => format!("{} failed for {name} {version}.", count(failures, "check")),
        };
        let json = json!({"name": name, "version": version, "checks": checks});
        Ok(Report::summary(describe(&checks) + &verdict, json).failed_if(failures > 0))
    })
}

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
fn check(release: &Release, subject: &str, outcome: Result<String>) -> Check {
    let subject = subject.to_owned();
    match outcome.map_err(|error| release.credentials.blank_error(error)) {
        Ok(place) => Check { subject, place, ok: true, problem: None, remedy: None },
        Err(Error { message, place, remedy }) => {
            Check { subject, place: place.unwrap_or_default(), ok: false, problem: Some(message), remedy }
        }
    }
}

pub(super) fn plugins(release: &Release) -> Result<Vec<Check>> {
    let _progress = release.console.progress("Downloading the plugins as Pulumi would");
    let (name, version) = (&release.package.name, &release.version);
    let checksums = release.project.path(DIST).join(package::checksums_name(name, version));
    let local = if checksums.is_file() { package::parse_checksums(&text::read(&checksums)?)? } else { BTreeMap::new() };
    let required = tarballs::platforms(release)?;
    let Some(&first) = required.first() else {
        return Err(Error::new("upstream ships no platform that Pulumi has").remedy("list `platforms` under [publish]"));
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
        Error::new(format!("its SHA-256 is {hash}, but {source} has {wanted}")).at(&address)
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
    tarballs::check(release, tarball, platform, false).map_err(|error| error.at(&address))?;
    Ok(address)
}

fn published_checksums(release: &Release, from: &Downloader, platform: Platform) -> Result<BTreeMap<String, String>> {
    let (file, address) = from.fetch(platform, &package::checksums_name(&release.package.name, &release.version))?;
    text::read_from(file, 0).and_then(|text| package::parse_checksums(&text)).map_err(|error| error.at(address))
}

/// The SDKs in git. Go's users get the one at its tag, and an older release is read at its own.
pub(super) fn sources(release: &Release, languages: &[Language]) -> Vec<Check> {
    let history = &release.history;
    let tagged = history.commit_of_tag(&release.tag());
    let source = |language: Language| {
        let path = manifest::find(release.project, language).unwrap_or_default();
        let tag = match &tagged {
            Some(_) if language == Language::Go => Some(history.go_tag(&release.version)),
            Some(commit) if Some(commit) != history.head().as_ref() => Some(release.tag()),
            _ => None,
        };
        source(release, language, &path, tag)
    };
    languages.iter().map(|&language| check(release, language.name(), source(language))).collect()
}

fn source(release: &Release, language: Language, path: &Path, tag: Option<String>) -> Result<String> {
    let (text, place) = match tag {
        Some(tag) if release.history.commit_of_tag(&tag).is_none() => {
            let remedy = format!("run `git fetch --tags`, or `git tag {tag} {}^{{}}` and push that tag", release.tag());
            return Err(Error::new("Go installs the SDK from this tag, which is missing").at(tag).remedy(remedy));
        }
        Some(tag) => (release.history.text_at_tag(&tag, path), format!("{} at {tag}", path.display())),
        None => (Some(text::read(path)?), path.display().to_string()),
    };
    let remedy = "release with `bridgegen tag`, which regenerates the SDKs at the tag's version";
    release.check_manifest(text.as_deref(), language).map_err(|error| error.at(&place).remedy(remedy))?;
    Ok(place)
}

fn published(release: &Release, registry: &dyn Registry) -> Check {
    let outcome = registry.published().and_then(|archives| {
        if archives.is_empty() {
            let remedy = "run `bridgegen publish`; a public registry can take some minutes to show a new version";
            return Err(Error::new(format!("does not have version {}", release.version)).remedy(remedy));
        }
        for archive in archives {
            let checked = release.check_manifest(archive.manifest.as_deref(), registry.language());
            let explain = |error: Error| Error::new(format!("{} {}", archive.name, error.message));
            checked
                .map_err(|error| explain(error).remedy("a published SDK cannot be mended: release a new version"))?;
        }
        Ok(registry.address().to_string())
    });
    check(release, registry.language().name(), outcome.map_err(|error| error.at(registry.address())))
}

/// Turns failed checks into the error that stops a release.
pub(super) fn require(checks: &[Check], consequence: &str) -> Result<()> {
    if checks.iter().all(|check| check.ok) {
        return Ok(());
    }
    Err(Error::new(format!("{consequence}:\n{}", describe(checks).trim_end())))
}
