//! From the package model to code: the SDKs, and upstream's HCL examples as Pulumi programs. It takes data and gives
//! files in memory.
//!
//! Each language is one folder of [`languages`], which fills in a [`Backend`]. Everything else is shared, and names no
//! language: `naming` settles clashes, `sdk` is what a generator is given, `hcl` lowers an example to a typed `program`,
//! and `print` is what the printers of programs have in common.

mod backend;
pub mod examples;
mod hcl;
pub mod languages;
mod literal;
pub mod migration;
mod naming;
mod outline;
mod print;
mod program;
mod scalars;
mod sdk;
mod templates;

pub use self::backend::{
    Backend, Delivery, LocalSdk, ManifestPlace, Misfit, PackageSettings, Packaging, Packer, Promise, Reference,
    TypeNames,
};
pub use self::hcl::{Literal, literals};
pub use self::languages::{Language, LanguageChoices, Sections, Target, promises, settings, settle_names};
pub use self::naming::file_names::{MAX_PATH, SDK_FOLDER, not_a_device};
pub use self::naming::{Naming, Respelling};
pub use self::outline::{Outline, TYPES_IN_A_FILE};
pub use self::program::Cause;
pub use self::sdk::Job;
pub use self::templates::{Override, TEMPLATE_EXTENSION, Templates};
