//! A maintainer's repository: where its files are, and how to read what earlier commands wrote.

use std::path::{Path, PathBuf};

use crate::config::{self, Config};
use crate::error::{Error, Result};
use crate::lock::{self, Lock};
use crate::mapping::{self, Mapping};
use crate::model::Package;
use crate::{schema, text};

pub const PLUGINS_FOLDER: &str = "provider/cmd";
const PLUGIN_PREFIX: &str = "pulumi-resource-";
const RUN_TFGEN: &str = "run `bridgegen tfgen` first";

#[derive(Debug, Clone)]
pub struct Project {
    /// Empty for the working directory, which keeps the paths in messages short.
    root: PathBuf,
    pub config: Config,
    pub version_override: Option<String>,
}

impl Project {
    pub fn open(root: PathBuf, version_override: Option<String>) -> Result<Self> {
        let config = read_if_present(&root.join(config::FILE_NAME), Config::parse)?.unwrap_or_default();
        Ok(Self { root, config, version_override })
    }

    pub fn root(&self) -> &Path {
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
            0 => Err(Error::new("no package has been generated in this folder").remedy(RUN_TFGEN)),
            1 => Ok(names.remove(0)),
            _ => Err(Error::new(format!("there are several packages: {}", names.join(", ")))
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

    pub fn schema_path(&self) -> Result<PathBuf> {
        Ok(self.path(plugin_folder(&self.name()?)).join(schema::FILE_NAME))
    }

    pub fn mapping_path(&self) -> Result<PathBuf> {
        Ok(self.path(plugin_folder(&self.name()?)).join(mapping::FILE_NAME))
    }

    pub fn load_package(&self) -> Result<Package> {
        read_generated(&self.schema_path()?, |json| schema::read(json).and_then(schema::validated))
    }

    pub fn load_mapping(&self) -> Result<Mapping> {
        read_generated(&self.mapping_path()?, mapping::parse)
    }

    pub fn load_lock(&self) -> Result<Lock> {
        Ok(read_if_present(&self.path(lock::FILE_NAME), Lock::parse)?.unwrap_or_default())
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
    read_if_present(path, parse)?.ok_or_else(|| Error::new("no such file").at(path.display()).remedy(RUN_TFGEN))
}
