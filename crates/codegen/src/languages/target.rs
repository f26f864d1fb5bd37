//! The languages that programs are written in: each one that has an SDK, and YAML.

use model::{LanguageId, Package};
use serde::{Serialize, Serializer};

use super::{Language, yaml};
use crate::backend::Reference;
use crate::print::{Printed, Sdk};
use crate::program::Program;
use crate::program::lookup::Large;

/// A language that examples are shown in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Sdk(Language),
    Yaml,
}

impl Target {
    /// In order.
    pub const ALL: [Self; Language::ALL.len() + 1] = {
        let (mut all, mut index) = ([Self::Yaml; _], 0);
        while index < Language::ALL.len() {
            all[index] = Self::Sdk(Language::ALL[index]);
            index += 1;
        }
        all
    };

    /// Those that a package's schema and documents show.
    pub fn of(package: &Package) -> impl Iterator<Item = Self> + Clone {
        Language::of(package).map(Self::Sdk).chain([Self::Yaml])
    }

    /// Its names in descriptions.
    pub fn id(self) -> LanguageId {
        self.sdk().map_or(yaml::ID, Language::id)
    }

    /// Also the label of its code fences.
    pub fn name(self) -> &'static str {
        self.id().code
    }

    /// `None` for YAML.
    pub fn sdk(self) -> Option<Language> {
        match self {
            Self::Sdk(language) => Some(language),
            Self::Yaml => None,
        }
    }

    /// How the documentation shows it.
    pub fn reference(self) -> &'static Reference {
        self.sdk().map_or(&yaml::REFERENCE, |language| &language.backend().reference)
    }

    /// Where a project keeps its program.
    pub fn program_file(self) -> &'static str {
        self.sdk().map_or("Pulumi.yaml", |language| language.backend().project.program)
    }

    pub(crate) fn large_integers(self) -> Large {
        self.sdk().map_or(Large::AsIntegers, |language| language.backend().dialect.typing.large_integers)
    }

    pub(crate) fn print(self, sdk: &Sdk, program: &Program) -> Printed<String> {
        match self {
            Self::Sdk(language) => language.backend().dialect.print(sdk, program),
            Self::Yaml => yaml::print(sdk, program),
        }
    }
}

impl Serialize for Target {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
