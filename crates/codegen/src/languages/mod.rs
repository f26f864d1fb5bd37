//! The languages. Each is one folder here and one in `templates/`, and nothing in it refers to this list.

pub mod dotnet;
pub mod go;
pub mod java;
pub mod nodejs;
pub mod python;
mod register;
mod target;
pub(crate) mod yaml;

use std::collections::BTreeMap;

use base::{Context, Result};
use model::{LanguageId, LanguageSettings, Package};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::target::Target;
use crate::backend::{Backend, Misfit, PackageSettings, Promise};
use crate::naming::Respelling;

// In the order in which documents and the lock file show them.
register::languages! {
    nodejs: Nodejs,
    python: Python,
    go: Go,
    dotnet: Dotnet,
    java: Java,
}

impl Language {
    /// Those that a package's schema and documents show.
    pub fn of(package: &Package) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().filter(|language| package.languages.has(language.id()))
    }

    /// Its names in descriptions, and its key in the model's spellings.
    pub fn id(self) -> LanguageId {
        self.backend().id
    }

    /// Also the SDK's folder under `sdk/`, and its table in `bridgegen.toml`.
    pub fn name(self) -> &'static str {
        self.id().sdk
    }

    /// Whether users get the SDK from the repository, and not as a package.
    pub fn installs_from_git(self) -> bool {
        matches!(self.backend().packaging.delivery, crate::backend::Delivery::GitTag { .. })
    }

    /// The SDK's folder, relative to the project.
    pub fn folder(self) -> String {
        format!("{}/{}", crate::naming::file_names::SDK_FOLDER, self.name())
    }
}

/// Runs [`Naming::settle`](crate::Naming::settle) for each of the package's languages.
pub fn settle_names(package: &mut Package) -> Vec<Respelling> {
    let languages: Vec<Language> = Language::of(package).collect();
    languages.into_iter().flat_map(|language| language.backend().naming.settle(package)).collect()
}
