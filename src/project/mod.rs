//! A maintainer's repository: where its files are, and how to read what earlier commands wrote.

pub mod documentation;
pub mod fetched_docs;
pub mod pages;
pub mod provided;
pub mod published;
pub mod readme;
pub mod released;
pub mod sdks;
mod templates;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use base::{Console, Error, Result, text};
use codegen::examples;
use formats::config::Config;
use formats::lock::Lock;
use formats::schema::PLUGINS_FOLDER;
use formats::{config, lock, schema};
use mapping::{Mapping, UpstreamPin};
use model::Package;
use release::package::Generated;
use semver::Version;

use crate::files::Update;
use crate::git::{Git, VersionRules};
use crate::version;

const PLUGIN_PREFIX: &str = "pulumi-resource-";
const VERSION_WITHOUT_GIT: &str = "0.0.1-alpha.0+dev";
const RUN_TFGEN: &str = "run `bridgegen tfgen` first";

#[derive(Debug, Clone)]
pub struct Project {
    /// Empty for the working directory, which keeps the paths in messages short.
    pub root: PathBuf,
    pub config: Config,
    pub version_override: Option<String>,
}

impl Project {
    pub fn open(root: PathBuf, version_override: Option<String>) -> Result<Self> {
        let config = read_if_present(&root.join(config::FILE_NAME), Config::parse)?.unwrap_or_default();
        Ok(Self { root, config, version_override })
    }

    /// The root, as a path that can be opened.
    pub fn folder(&self) -> &Path {
        if self.root.as_os_str().is_empty() { Path::new(".") } else { &self.root }
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root.join(relative)
    }

    /// The configured name, else that of the one package that `tfgen` wrote here.
    pub fn name(&self) -> Result<String> {
        if let Some(name) = &self.config.name {
            return Ok(name.clone());
        }
        let mut names = self.generated_names();
        match names.len() {
            0 => Err(Error::stale("no package has been generated in this folder").remedy(RUN_TFGEN)),
            1 => Ok(names.remove(0)),
            _ => Err(Error::input(format!("there are several packages: {}", names.join(", ")))
                .at(PLUGINS_FOLDER)
                .remedy(format!("set `name` in {}", config::FILE_NAME))),
        }
    }

    fn generated_names(&self) -> Vec<String> {
        let folders = self.path(PLUGINS_FOLDER).read_dir().into_iter().flatten().flatten();
        let mut names: Vec<String> = folders
            .filter(|folder| folder.path().join(schema::FILE_NAME).is_file())
            .filter_map(|folder| Some(folder.file_name().to_str()?.strip_prefix(PLUGIN_PREFIX)?.to_owned()))
            .collect();
        names.sort();
        names
    }

    /// One of the files that `tfgen` writes for the plugin.
    pub fn plugin_file(&self, name: &str) -> Result<PathBuf> {
        Ok(self.path(plugin_folder(&self.name()?)).join(name))
    }
    pub fn load_package(&self) -> Result<Package> {
        read_generated(&self.plugin_file(schema::FILE_NAME)?, |json| schema::read(json).and_then(schema::validated))
    }

    pub fn load_mapping(&self) -> Result<Mapping> {
        read_generated(&self.plugin_file(mapping::FILE_NAME)?, mapping::parse)
    }

    pub fn load_lock(&self) -> Result<Lock> {
        Ok(read_if_present(&self.path(lock::FILE_NAME), Lock::parse_whole)?.unwrap_or_default())
    }

    pub fn load_examples(&self) -> Result<examples::Sources> {
        Ok(read_if_present(&self.plugin_file(examples::FILE_NAME)?, examples::Sources::parse)?.unwrap_or_default())
    }

    /// The schema and the mapping, as packaging takes them.
    pub fn load_generated(&self) -> Result<Generated> {
        let name = self.name()?;
        Generated::read(&self.path(plugin_folder(&name)), &name)
    }

    /// What the project asks of upstream, given the pin in its lock file.
    pub fn request<'a>(&'a self, locked: Option<&'a UpstreamPin>) -> pinning::Request<'a> {
        pinning::Request { config: &self.config, root: &self.root, locked }
    }

    /// Keeps in the lock file the hashes that `pin` has gained.
    pub fn keep_pin(&self, mut lock: Lock, pin: Option<&UpstreamPin>) -> Result<()> {
        if pin == lock.upstream.as_ref() {
            return Ok(());
        }
        lock.upstream = pin.cloned();
        let mut update = Update::new(self.folder(), false);
        update.replace(lock::FILE_NAME, lock.to_toml().into_bytes())?;
        update.finish().map(drop)
    }

    /// The version that every command uses.
    pub fn version(&self, console: &Console) -> Result<Version> {
        if let Some(text) = &self.version_override {
            return version::parse(text).map_err(|error| error.at("--set-version or PROVIDER_VERSION"));
        }
        let reason = match Git::open(self.folder())? {
            None => "this folder is not in a git repository",
            Some(git) if git.has_no_commit() => "the git repository has no commit yet",
            Some(git) => {
                let rules = VersionRules { is_for_project: true, ..VersionRules::from_environment()? };
                return git.describe("HEAD", &rules, console);
            }
        };
        console.note(format!("{reason}, so the version is {VERSION_WITHOUT_GIT}; --set-version gives another"));
        version::parse(VERSION_WITHOUT_GIT)
    }
}

/// Where the schema and the mapping go, relative to the project.
pub fn plugin_folder(name: &str) -> String {
    format!("{PLUGINS_FOLDER}/{PLUGIN_PREFIX}{name}")
}

fn read_if_present<T>(path: &Path, parse: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
    path.exists().then(|| parse(&text::read(path)?).map_err(|error| error.at(path.display()))).transpose()
}

fn read_generated<T>(path: &Path, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
    read_if_present(path, parse)?.ok_or_else(|| Error::stale("no such file").at(path.display()).remedy(RUN_TFGEN))
}
