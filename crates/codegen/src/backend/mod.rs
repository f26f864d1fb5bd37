//! All that a language must supply. Nothing here has a default, so the compiler lists what a new language still lacks.

mod packaging;
mod reference;
pub mod settings;

use base::Result;
use model::{LanguageId, Package};
use semver::Version;

pub use self::packaging::{Delivery, LocalSdk, ManifestPlace, Packaging, Packer};
pub use self::reference::{Reference, TypeNames};
pub use self::settings::{Misfit, PackageSettings, Promise};
use crate::naming::Naming;
use crate::print::Dialect;
use crate::sdk::Job;

/// One SDK language.
pub struct Backend {
    pub id: LanguageId,
    /// What `schema.json` calls it.
    pub schema_key: &'static str,
    pub naming: &'static dyn Naming,
    /// Gives each file of the SDK to the job's sink.
    pub generate: fn(&Job) -> Result<()>,
    pub(crate) dialect: &'static Dialect,
    pub(crate) project: ProjectLayout,
    pub reference: Reference,
    pub packaging: Packaging,
}

/// What an example project holds, beside `Pulumi.yaml` and its README.
pub struct ProjectLayout {
    pub program: &'static str,
    /// Each with its template, in `templates/<language>/examples/`.
    pub files: &'static [(&'static str, &'static str)],
    /// An object with what those templates need to know of the SDK.
    pub view: fn(&Package, &Version) -> serde_json::Value,
}
