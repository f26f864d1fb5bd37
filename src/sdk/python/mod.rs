//! The Python SDK.

use super::{Backend, Job, Respelling};
use crate::error::Result;
use crate::files::Files;
use crate::model::{Package, Property, Token};

pub struct Python;

impl Backend for Python {
    fn settle_names(&self, _package: &mut Package) -> Vec<Respelling> {
        Vec::new()
    }

    fn generate(&self, _job: &Job) -> Result<Files> {
        Ok(Files::new())
    }

    fn module_name(&self, _package: &Package, module: &str) -> String {
        module.to_owned()
    }

    fn resource_name(&self, _package: &Package, token: &Token) -> String {
        token.name().to_owned()
    }

    fn function_name(&self, _package: &Package, token: &Token) -> String {
        token.name().to_owned()
    }

    fn type_name(&self, _package: &Package, token: &Token) -> String {
        token.name().to_owned()
    }

    fn property_name(&self, property: &Property) -> String {
        property.name.clone()
    }
}
