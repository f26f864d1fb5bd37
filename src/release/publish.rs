//! `bridgegen publish`. First it builds everything and asks each server what it has, so that any refusal
//! comes before the first upload. Then: plugins, verification, SDKs.

use std::collections::HashSet;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::hosts::{self, Host, Upload};
use super::pack::{self, Packed};
use super::registries::{self, Registry};
use super::{Release, generated, setting, tarballs, verify};
use crate::cli::{Report, Session};
use crate::console::count;
use crate::error::{Context, Error, Result};
use crate::model::Language;
use crate::{sdk, version};

#[derive(Serialize)]
struct Step {
    file: String,
    place: String,
    action: Action,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Upload,
    /// It is there already, with the same content.
    Skip,
}

/// `only` limits the SDKs that are published; empty means all.
pub fn run(session: &Session, only: &[Language], dry_run: bool) -> Result<Report> {
    Release::with(&session.project()?, &session.console, |release| publish(release, session, only, dry_run))
}

fn publish(release: &Release, session: &Session, only: &[Language], dry_run: bool) -> Result<Report> {
    let (project, console) = (release.project, release.console);
    require_releasable_version(release)?;
    let languages = generated::languages(project);
    let chosen: Vec<Language> = Language::ALL.into_iter().filter(|one| only.is_empty() || only.contains(one)).collect();
    let registries = registries::open(release, &chosen)?;
    require_sdks(release, session, &languages, &registries)?;
    let mut host = hosts::open(release)?;
    let clients = registries.iter().map(|registry| registry.check_client());
    for error in [host.check_credentials()].into_iter().chain(clients).filter_map(Result::err) {
        if !dry_run {
            return Err(error);
        }
        console.warn(release.credentials.blank_error(error));
    }
    host.load()?;
    let mut places = HashSet::new();
    let mut uploads = tarballs::uploads(release, session)?;
    uploads.retain(|upload| places.insert(host.place(upload)));
    let plugins = uploads.iter().map(|upload| plan_plugin(host.as_ref(), upload)).collect::<Result<Vec<_>>>()?;
    let packed = pack::all(project, &Vec::from_iter(registries.iter().map(|registry| registry.language())), console)?;
    let sdks = registries.par_iter().map(|registry| plan_sdk(release, registry.as_ref(), &packed));
    let sdks: Vec<_> = sdks.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    for language in languages.iter().filter(|language| chosen.contains(language) && **language != Language::Go) {
        if registries.iter().all(|registry| registry.language() != *language) {
            let name = language.name();
            console.warn(format!("the {name} SDK is not published: set `registry` under [publish.{name}]"));
        }
    }

    let mut checks = Vec::new();
    if !dry_run {
        for (upload, step) in uploads.iter().zip(&plugins).filter(|(_, step)| step.action == Action::Upload) {
            console.note(format!("uploading {}", step.place));
            let _progress = console.progress(&upload.name);
            host.put(upload)?;
        }
        host.finish(&uploads)?;
        checks = verify::plugins(release)?;
        verify::require(&checks, "Pulumi could not install the uploaded plugin, so no SDK was published")?;
        for (registry, packed, step) in sdks.iter().filter(|(_, _, step)| step.action == Action::Upload) {
            console.note(format!("publishing {} to {}", step.file, step.place));
            let path = std::path::absolute(&packed.path).on_file("find", &packed.path)?;
            registry.push(&path).map_err(|error| error.at(registry.address()))?;
        }
    }
    let sdks: Vec<Step> = sdks.into_iter().map(|(_, _, step)| step).collect();
    Ok(report(release, &plugins, &checks, &sdks, dry_run))
}

fn require_releasable_version(release: &Release) -> Result<()> {
    let (version, is_from_git) = (&release.version, release.project.version_override.is_none());
    if version::is_dirty(version) || is_from_git && release.history.has_staged_changes() {
        return Err(Error::new(format!("version {version} is dirty: it has uncommitted changes"))
            .remedy("commit or stash them, and release with `bridgegen tag vX.Y.Z`"));
    }
    if is_from_git && release.history.head().is_none() {
        return Err(Error::new("there is no git commit to take a version from")
            .remedy("commit the project and run `bridgegen tag vX.Y.Z`, or give --set-version"));
    }
    Ok(())
}

fn require_sdks(
    release: &Release,
    session: &Session,
    languages: &[Language],
    registries: &[Box<dyn Registry + '_>],
) -> Result<()> {
    let (project, version) = (release.project, &release.version);
    if let Some(absent) = registries.iter().map(|registry| registry.language()).find(|one| !languages.contains(one)) {
        let error = Error::new("this SDK has not been generated").at(setting(absent.name()));
        return Err(error.remedy("run `bridgegen build-sdks`, or remove the table"));
    }
    if let Some(carried) = sdk::version_on_disk(project, languages)?.filter(|carried| carried != version) {
        return Err(Error::new(format!("the SDKs are stale: they ask for plugin {carried}, and this is {version}"))
            .remedy("release with `bridgegen tag vX.Y.Z`; for a snapshot of this commit, run `bridgegen build-sdks`"));
    }
    generated::require_fresh_schema(project, session)?;
    generated::require_fresh_sdks(project, languages, version)?;
    verify::require(&verify::sources(release, languages), "an SDK does not ask for this release")
}

fn plan_plugin(host: &dyn Host, upload: &Upload) -> Result<Step> {
    let place = host.place(upload);
    match host.stored_hash(upload)? {
        Some(stored) if stored != upload.sha256 => {
            Err(Error::new(format!("already exists with other bytes: SHA-256 {stored}, not {}", upload.sha256))
                .at(place)
                .remedy("users may have it, so release a new version, or publish from the dist/ that it came from"))
        }
        stored => {
            Ok(Step { file: upload.name.clone(), place, action: stored.map_or(Action::Upload, |_| Action::Skip) })
        }
    }
}

fn plan_sdk<'a>(
    release: &Release,
    registry: &'a dyn Registry,
    packed: &'a [Packed],
) -> Result<Vec<(&'a dyn Registry, &'a Packed, Step)>> {
    let (language, place) = (registry.language(), registry.address().to_string());
    let published = registry.published().map_err(|error| error.at(&place))?;
    let steps = packed.iter().filter(|packed| packed.language == language).map(|packed| {
        let ours = &packed.archive;
        release.check_manifest(ours.manifest.as_deref(), language).map_err(|error| error.at(packed.path.display()))?;
        let theirs = published.iter().find(|theirs| theirs.is_same_kind(ours));
        if let Some(file) = theirs.and_then(|theirs| ours.difference(theirs)) {
            return Err(Error::new(format!("already has {}, with other content in {file}", ours.name))
                .at(&place)
                .remedy("release a new version, or publish only the other SDKs with --language"));
        }
        let action = theirs.map_or(Action::Upload, |_| Action::Skip);
        Ok((registry, packed, Step { file: ours.name.clone(), place: place.clone(), action }))
    });
    steps.collect()
}

fn report(release: &Release, plugins: &[Step], checks: &[verify::Check], sdks: &[Step], dry_run: bool) -> Report {
    let verb = |step: &Step| match step.action {
        Action::Skip => "present",
        Action::Upload if dry_run => "upload",
        Action::Upload => "uploaded",
    };
    let mut text: String = plugins.iter().map(|step| format!("{:<9}{}\n", verb(step), step.place)).collect();
    text.push_str(&if dry_run { format!("verify   {}\n", release.server) } else { verify::describe(checks) });
    text.extend(sdks.iter().map(|step| format!("{:<9}{} at {}\n", verb(step), step.file, step.place)));
    let new = count(plugins.iter().chain(sdks).filter(|step| step.action == Action::Upload).count(), "file");
    let (name, version) = (&release.package.name, &release.version);
    let kind = if version.pre.is_empty() { "" } else { " as a pre-release" };
    text.push_str(&if dry_run {
        format!("Would publish {name} {version}{kind}: {new} to upload. Nothing was uploaded.")
    } else {
        format!("Published {name} {version}{kind}: {new} uploaded.")
    });
    let json = json!({
        "name": name,
        "version": version,
        "prerelease": !version.pre.is_empty(),
        "dryRun": dry_run,
        "plugins": plugins,
        "checks": checks,
        "sdks": sdks,
    });
    Report::summary(text, json)
}
