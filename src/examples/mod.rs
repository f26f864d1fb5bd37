//! HCL examples as Pulumi programs.

mod fractions;
mod outcome;

pub use fractions::fractional_paths;
pub use outcome::{Cause, Conversion, Target};

use crate::mapping::Mapping;
use crate::model::Package;
use crate::terraform::schema::ProviderSchema;

/// Made once for a package whose names are settled, and shared between threads.
pub struct Converter<'a> {
    _package: &'a Package,
}

impl<'a> Converter<'a> {
    pub fn new(package: &'a Package, _mapping: &'a Mapping, _schema: &'a ProviderSchema) -> Self {
        Self { _package: package }
    }

    pub fn convert(&self, _hcl: &str) -> Conversion {
        Conversion::missed(&Cause::unsupported("unsupported construct", "the converter is not written yet"))
    }
}
