//! What a project's plugins are to be made from, and whether a tarball was.

use std::path::{Path, PathBuf};

use base::{Error, Result};
use serde::{Deserialize, Serialize};
use upstream::sha256_of_file;

use super::{Contents, PluginKind};

/// What the project or the command has said. Each path may hold `${OS}` and `${ARCH}`.
#[derive(Debug, Clone, Default)]
pub struct Recipe {
    pub provider: ProviderSource,
    /// A runtime that was named, and so may need a C library.
    pub runtime: Option<PathBuf>,
}

/// Where a plugin's Terraform provider comes from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum ProviderSource {
    /// The pinned release, bundled.
    #[default]
    Release,
    /// The pinned release, fetched on first use.
    Thin,
    /// A build of the maintainer's own.
    Own(PathBuf),
    /// None of ours: the whole plugin is built elsewhere.
    Prebuilt(PathBuf),
}

/// In a tarball's mapping, what its files do not show by themselves.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MadeFrom {
    pub bridgegen: String,
    /// The bundled provider is a download that had a pinned hash.
    pub pinned_release: bool,
}

impl MadeFrom {
    pub(super) fn now(pinned_release: bool) -> Self {
        Self { bridgegen: env!("CARGO_PKG_VERSION").into(), pinned_release }
    }
}

impl Recipe {
    /// Fails with a stale error if packaging again would mend the tarball, and with another if it is of another kind.
    /// A binary of the maintainer's is compared if it is on this machine.
    pub fn check(&self, contents: &Contents) -> Result<()> {
        let unasked = |what: &str, key: &str, flag: &str| {
            Err(Error::input(format!("{what}, which neither the project nor this command asks for")).remedy(format!(
                "remove dist/, so that it is made as the project says. If you mean it, set {key}, or give {flag} to \
                 `publish` and `verify`"
            )))
        };
        let is_own = contents.made_from.as_ref().is_some_and(|record| !record.pinned_release);
        let is_release = contents.made_from.as_ref().is_some_and(|record| record.pinned_release);
        match (contents.kind, &self.provider) {
            (PluginKind::Prebuilt, ProviderSource::Prebuilt(file)) => {
                return same_file(file, &contents.plugin_sha256, contents);
            }
            (PluginKind::Prebuilt, _) => {
                unasked("wraps a plugin that was built elsewhere", "`binary` under [publish]", "--binary")
            }
            (PluginKind::Thin, ProviderSource::Thin) => Ok(()),
            (PluginKind::Thin, _) => unasked("is a thin plugin", "`thin = true` under [publish]", "--thin"),
            (PluginKind::Bundled, ProviderSource::Release) if is_own => unasked(
                "bundles a provider that is not the pinned release",
                "`binary` under [upstream]",
                "--provider-binary",
            ),
            (PluginKind::Bundled, ProviderSource::Release) => Ok(()),
            (PluginKind::Bundled, ProviderSource::Own(file)) if !is_release => {
                same_file(file, &contents.provider_sha256, contents)
            }
            (PluginKind::Bundled, _) => Err(Error::stale("bundles a provider that the project does not name")),
        }?;
        match &self.runtime {
            Some(file) => same_file(file, &contents.plugin_sha256, contents),
            None if contents.needs_system_libc => Err(Error::stale(
                "is linked against the libc of the machine that built it, and would not start on an older Linux or on Alpine",
            )
            .remedy(format!(
                "run {} for a static runtime, or use bridgegen's release archive; --runtime FILE takes one as it is",
                super::runtime::command(contents.platform)
            ))),
            None => Ok(()),
        }
    }

    /// Whether every binary of the maintainer's that a platform needs is here to be compared.
    pub fn has_its_files(&self, platform: upstream::Platform) -> bool {
        let own = match &self.provider {
            ProviderSource::Own(file) | ProviderSource::Prebuilt(file) => Some(file),
            ProviderSource::Release | ProviderSource::Thin => None,
        };
        own.into_iter().chain(&self.runtime).all(|file| on_disk(file, platform).is_some())
    }
}

fn on_disk(template: &Path, platform: upstream::Platform) -> Option<PathBuf> {
    pinning::file_for(template, platform, true).filter(|path| path.is_file())
}

fn same_file(template: &Path, packed_sha256: &str, contents: &Contents) -> Result<()> {
    match on_disk(template, contents.platform) {
        Some(path) if sha256_of_file(&path)? != packed_sha256 => {
            Err(Error::stale(format!("holds another binary than {}", path.display())))
        }
        _ => Ok(()),
    }
}
