//! HCL examples as Pulumi programs.
//!
//! An example is parsed once and lowered to a typed [`program`], which is checked against the package
//! on the way. For each language, [`lift`] then moves computations on outputs into `apply`, or
//! [`fold`] unrolls what the language cannot say, and one of the [`print`]ers writes the result.

mod catalog;
mod evaluate;
mod exported;
mod fold;
mod fractions;
mod lift;
mod lower;
mod outcome;
mod print;
mod program;
pub mod projects;
mod required;
#[cfg(test)]
mod tests;

pub use fractions::fractional_paths;
pub use outcome::{Cause, Conversion, Target};

use self::catalog::Catalog;
use self::print::Sdk;
use crate::mapping::Mapping;
use crate::model::Package;
use crate::terraform::schema::ProviderSchema;

/// Made once for a package whose names are settled, and shared between threads.
pub struct Converter<'a> {
    catalog: Catalog<'a>,
    sdk: Sdk<'a>,
}

impl<'a> Converter<'a> {
    pub fn new(package: &'a Package, mapping: &'a Mapping, schema: &'a ProviderSchema) -> Self {
        Self { catalog: Catalog::new(package, mapping, schema), sdk: Sdk::new(package) }
    }

    pub fn convert(&self, hcl: &str) -> Conversion {
        match lower::lower(&self.catalog, hcl) {
            Ok(program) => {
                Conversion::Valid(Target::ALL.map(|target| (target, self.sdk.print(&program, target))).into())
            }
            Err(cause) if cause.is_upstream_fault => Conversion::Invalid(cause),
            Err(cause) => Conversion::missed(&cause),
        }
    }
}
