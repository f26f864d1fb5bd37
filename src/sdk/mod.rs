//! The four SDK generators, and what they share.
//!
//! Each language is a [`Backend`]. It settles its spellings in the model, and later turns a [`Job`] into
//! files, by filling one small view for each template. Only [`write`] touches the disk.

pub mod comment;
pub mod dotnet;
pub mod file_names;
pub mod go;
mod job;
pub mod literal;
pub mod nodejs;
pub mod outline;
pub mod python;
mod quote;
mod respell;
pub mod scope;
mod settle;
mod store;
#[cfg(test)]
mod tests;

pub use self::job::{Job, NOTICE, PLUGIN_MANIFEST, json_file};
pub use self::store::{FOLDER, check, version_on_disk, write};
use crate::error::Result;
use crate::model::{Language, Package, Property, Token};

/// One language's generator. Its name functions hold once [`settle_names`] has run, as `tfgen` sees to.
pub trait Backend: Sync {
    /// This language's part of [`settle_names`].
    fn settle_names(&self, package: &mut Package) -> Vec<Respelling>;

    /// Gives each file to [`Job::emit`].
    fn generate(&self, job: &Job) -> Result<()>;

    /// The namespace or package of a schema module below the SDK's root; empty for the root itself.
    fn module_name(&self, package: &Package, module: &str) -> String;

    /// The class or struct.
    fn resource_name(&self, package: &Package, token: &Token) -> String;

    /// The plain form, such as `getZone`, `get_zone`, `LookupZone` or `GetZone`.
    fn function_name(&self, package: &Package, token: &Token) -> String;

    /// An object or enum, before any suffix such as `Args`.
    fn type_name(&self, package: &Package, token: &Token) -> String;

    fn property_name(&self, property: &Property) -> String;
}

pub fn backend(language: Language) -> &'static dyn Backend {
    match language {
        Language::Nodejs => &nodejs::Nodejs,
        Language::Python => &python::Python,
        Language::Go => &go::Go,
        Language::Dotnet => &dotnet::Dotnet,
    }
}

/// A spelling that one language had to change.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Respelling {
    pub language: Language,
    /// A token, or a token and a property after a dot.
    pub subject: String,
    pub spelling: String,
    pub reason: String,
}

/// Records a spelling in `Spellings::chosen` wherever the derived one would clash in some language.
/// Settled items claim their names first. Running it again changes nothing, even with no item settled.
pub fn settle_names(package: &mut Package) -> Vec<Respelling> {
    Language::ALL.into_iter().flat_map(|language| backend(language).settle_names(package)).collect()
}

/// `vpcNetwork` gives `VpcNetwork`; nothing but the first letter changes.
pub fn upper_first(name: &str) -> String {
    let mut name = name.to_owned();
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    name
}

/// `VpcNetwork` gives `vpcNetwork`; nothing but the first letter changes.
pub fn lower_first(name: &str) -> String {
    let mut name = name.to_owned();
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    name
}
