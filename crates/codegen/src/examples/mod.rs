//! HCL examples as Pulumi programs, for descriptions and as whole projects.
//!
//! An example is parsed and lowered to a typed program, which is checked against the package on the way. Each
//! language then prints that.

mod configuration;
pub mod glossary;
mod minimal;
mod placeholders;
mod projects;
mod sources;
mod subjects;

use std::collections::BTreeMap;

use mapping::Mapping;
use model::{Package, Token};
use semver::Version;
use terraform::schema::ProviderSchema;

pub use self::configuration::set_command;
use self::glossary::with_retold_comments;
pub use self::minimal::Minimal;
pub use self::projects::{FOLDER, Project, Projects, Provenance};
pub use self::sources::{FILE_NAME, Sources};
pub use crate::hcl::alternatives;
use crate::hcl::{self, Catalog};
use crate::languages::Target;
use crate::print::Sdk;
use crate::program::Cause;
pub use crate::program::Setting;
use crate::program::lookup::Large;

/// Made once for a package whose names are settled, and shared between threads.
pub struct Converter<'a> {
    catalog: Catalog<'a>,
    sdk: Sdk<'a>,
}

/// What comes of converting one example.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Conversion {
    /// Upstream's fault: the example is not HCL, declares nothing, or contradicts the export.
    Invalid(Cause),
    Valid {
        /// For each of the package's targets, a whole program that ends in a newline, or why there is none.
        programs: BTreeMap<Target, Result<String, Cause>>,
        /// The members that it declares.
        declares: Vec<Token>,
        /// The members that it shows with no help from another provider, and so can be the project of.
        shows: Vec<Token>,
    },
}

impl<'a> Converter<'a> {
    /// The schema tells upstream's faults from what the package leaves out.
    pub fn new(package: &'a Package, mapping: &'a Mapping, schema: &'a ProviderSchema) -> Self {
        // A Pulumi schema has no version, so its examples show the import paths of the first.
        Self { catalog: Catalog::new(package, mapping, schema), sdk: Sdk::new(package, Version::new(1, 0, 0)) }
    }

    /// Takes any text, and never panics.
    pub fn convert(&self, hcl: &str) -> Conversion {
        let program = match hcl::lower(&self.catalog, hcl, Large::AsIntegers) {
            Err(cause) if cause.is_upstream_fault => return Conversion::Invalid(cause),
            lowered => lowered,
        };
        let with_doubles = hcl::lower(&self.catalog, hcl, Large::AsDoubles);
        let print = |target: Target| {
            let own = if target.large_integers() == Large::AsDoubles { &with_doubles } else { &program };
            target.print(&self.sdk, &with_retold_comments(&self.catalog, own.as_ref().map_err(Cause::clone)?, target))
        };
        let programs = BTreeMap::from_iter(Target::of(self.sdk.package).map(|target| (target, print(target))));
        let is_usable = programs.values().any(Result::is_ok);
        let declares: Vec<Token> = program.iter().flat_map(|program| program.members()).cloned().collect();
        let stands_alone = program.is_ok_and(|program| program.stands_alone());
        let shows = if is_usable && stands_alone { declares.clone() } else { Vec::new() };
        Conversion::Valid { programs, declares, shows }
    }

    /// The `pulumi config set` commands for an example that only configures the provider.
    pub fn configuration(&self, hcl: &str) -> Option<String> {
        let program = hcl.contains("provider \"").then(|| hcl::lower(&self.catalog, hcl, Large::AsIntegers))?;
        configuration::commands(self.sdk.package, &program.ok()?)
    }

    /// Keeps the HCL of these examples, by the token of the member that each one shows.
    pub fn sources(&self, examples: BTreeMap<String, String>) -> Sources {
        Sources::new(self.catalog.variadic.clone(), examples)
    }
}
