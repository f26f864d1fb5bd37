//! Publishing. A plan asks each server what it has, so that any refusal comes before the first upload. Carrying it out
//! uploads the plugins, verifies them, and only then publishes the SDKs.

use std::collections::HashSet;

use base::{Context, Error, Result};
use codegen::Language;
use formats::schema::download_url::filled;
use rayon::prelude::*;
use semver::Version;
use serde::Serialize;
use upstream::Platform;

use crate::hosts::{Host, Upload};
use crate::manifest::Manifest;
use crate::pack::Packed;
use crate::package::Asset;
use crate::registries::{Holder, Registry};
use crate::release::Release;
use crate::verify::Check;
use crate::{hosts, registries, tarballs, verify};

/// The host and the registries that a release goes to.
pub struct Publisher<'a> {
    release: &'a Release<'a>,
    host: Box<dyn Host + 'a>,
    registries: Vec<Box<dyn Registry + 'a>>,
}

/// What publishing will do with each file.
pub struct Plan<'a> {
    pub plugins: Vec<Step>,
    pub sdks: Vec<Step>,
    /// One for each of `plugins`.
    uploads: Vec<Upload>,
    /// One for each of `sdks`.
    packages: Vec<&'a Packed>,
}

/// One file, and where it goes.
#[derive(Serialize)]
pub struct Step {
    pub file: String,
    pub place: String,
    pub action: Action,
}

/// What is to be done with a file.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Upload,
    /// It is there already, with the same content.
    Skip,
}

impl<'a> Publisher<'a> {
    /// For the plugins, and for those of `languages` that have a registry under `[publish]`.
    pub fn new(release: &'a Release, languages: &[Language]) -> Result<Self> {
        registries::check_names(&release.package, release.settings)?;
        Ok(Self { release, registries: registries::open(release, languages)?, host: hosts::open(release)? })
    }

    /// The SDKs that it will publish.
    pub fn languages(&self) -> Vec<Language> {
        self.registries.iter().map(|registry| registry.language()).collect()
    }

    /// The credentials and programs that uploading is sure to need, and lacks.
    pub fn missing_means(&self) -> Vec<Error> {
        let clients = self.registries.iter().map(|registry| registry.check_client());
        [self.host.check_credentials()].into_iter().chain(clients).filter_map(Result::err).collect()
    }

    /// Fails if a registry has an SDK's name for someone else's package. `url_at` gives the download address that the
    /// project had at one of its releases.
    pub fn check_holders(&self, url_at: impl Fn(&Version) -> Option<String>) -> Result<()> {
        let package = &self.release.package;
        let is_ours = |manifest: Manifest| {
            let Ok(version) = manifest.version.parse() else { return false };
            let own = |url: &str| filled(url, &package.name, &version);
            let mut urls = package.metadata.plugin_download_url.clone().into_iter().chain(url_at(&version));
            manifest.name == package.name && urls.any(|url| own(&url) == own(&manifest.server))
        };
        for registry in self.registries.iter().filter(|_| !self.release.settings.owns_names) {
            let language = registry.language();
            if let Holder::Unknown(text) = registry.holder().map_err(|error| error.at(registry.address()))?
                && !text.and_then(|text| Manifest::parse(&text, language).ok()).is_some_and(is_ours)
            {
                let name = self.release.sdk_name(language);
                return Err(Error::conflict(format!(
                    "{name} is taken by a package that did not come from this project"
                ))
                .at(registry.address())
                .remedy(format!(
                    "choose another name under [{}]; if it is yours, set `owns_names = true` under [publish]",
                    language.name()
                )));
            }
        }
        Ok(())
    }

    /// Reads what the host has of this release. It must come before [`Self::plan_plugins`].
    pub fn ask_host(&mut self) -> Result<()> {
        self.host.load()
    }

    /// Changes nothing, and fails if the host has one of these tarballs with other bytes.
    pub fn plan_plugins<'p>(&self, tarballs: Vec<Asset>) -> Result<Plan<'p>> {
        let mut places = HashSet::new();
        let mut uploads = tarballs::uploads(self.release, tarballs)?;
        uploads.retain(|upload| places.insert(self.host.place(upload)));
        let plugins = uploads.iter().map(|upload| plan_plugin(self.host.as_ref(), upload)).collect::<Result<_>>()?;
        Ok(Plan { plugins, sdks: Vec::new(), uploads, packages: Vec::new() })
    }

    /// Adds the SDKs to a plan, and fails if a registry has this version with other content.
    pub fn plan_sdks<'p>(&self, plan: Plan<'p>, packed: &'p [Packed]) -> Result<Plan<'p>> {
        let release = self.release;
        let steps = self.registries.par_iter().map(|registry| plan_sdk(release, registry.as_ref(), packed));
        let (packages, sdks) = steps.collect::<Result<Vec<_>>>()?.into_iter().flatten().unzip();
        Ok(Plan { packages, sdks, ..plan })
    }

    /// Gives the checks that the plugins passed. The release must have the `required` platforms.
    pub fn carry_out(&mut self, plan: &Plan, required: &[Platform]) -> Result<Vec<Check>> {
        let console = self.release.console;
        for (upload, step) in plan.uploads.iter().zip(&plan.plugins).filter(|(_, step)| step.action == Action::Upload) {
            console.note(format!("uploading {}", step.place));
            let _progress = console.progress(&upload.name);
            self.host.put(upload)?;
        }
        self.host.finish(&plan.uploads)?;
        let checks = verify::plugins(self.release, required)?;
        verify::require(&checks, "Pulumi could not install the uploaded plugin, so no SDK was published")?;

        for registry in &self.registries {
            let own = plan.packages.iter().zip(&plan.sdks).filter(|(packed, _)| packed.language == registry.language());
            let mut files = Vec::new();
            for (packed, step) in own.filter(|(_, step)| step.action == Action::Upload) {
                console.note(format!("publishing {} to {}", step.file, step.place));
                files.push(std::path::absolute(&packed.path).on_file("find", &packed.path)?);
            }
            if !files.is_empty() {
                registry.push(&files).map_err(|error| error.at(registry.address()))?;
            }
        }
        Ok(checks)
    }
}

fn plan_plugin(host: &dyn Host, upload: &Upload) -> Result<Step> {
    let place = host.place(upload);
    match host.stored_hash(upload)? {
        Some(stored) if stored != upload.sha256 => {
            Err(Error::conflict(format!("already exists with other bytes: SHA-256 {stored}, not {}", upload.sha256))
                .at(place)
                .remedy("users may have it, so release a new version, or publish from the dist/ that it came from"))
        }
        stored => {
            Ok(Step { file: upload.name.clone(), place, action: stored.map_or(Action::Upload, |_| Action::Skip) })
        }
    }
}

fn plan_sdk<'a>(release: &Release, registry: &dyn Registry, packed: &'a [Packed]) -> Result<Vec<(&'a Packed, Step)>> {
    let (language, place) = (registry.language(), registry.address().to_string());
    let published = registry.published().map_err(|error| error.at(&place))?;
    let steps = packed.iter().filter(|packed| packed.language == language).map(|packed| {
        let ours = &packed.archive;
        release.check_manifest(ours.manifest.as_deref(), language).map_err(|error| error.at(packed.path.display()))?;
        let theirs = published.iter().find(|theirs| theirs.is_same_kind(ours));
        if let Some(file) = theirs.and_then(|theirs| ours.difference(theirs)) {
            return Err(Error::conflict(format!("already has {}, with other content in {file}", ours.name))
                .at(&place)
                .remedy("release a new version, or publish only the other SDKs with --language"));
        }
        let action = theirs.map_or(Action::Upload, |_| Action::Skip);
        Ok((packed, Step { file: ours.name.clone(), place: place.clone(), action }))
    });
    steps.collect()
}
