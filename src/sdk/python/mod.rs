//! The Python SDK.

pub mod names;

use super::{Backend, Job, Respelling};
use crate::error::Result;
use crate::files::Files;
use crate::model::{Package, Property, Token};

pub struct Python;

impl Backend for Python {
    fn settle_names(&self, package: &mut Package) -> Vec<Respelling> {
        names::settle(package)
    }

    fn generate(&self, _job: &Job) -> Result<Files> {
        Ok(Files::new())
    }

    fn module_name(&self, package: &Package, module: &str) -> String {
        names::module(package, module)
    }

    fn resource_name(&self, package: &Package, token: &Token) -> String {
        package.resources.get(token).map_or_else(|| "Provider".to_owned(), |it| names::class(token, &it.spellings))
    }

    fn function_name(&self, package: &Package, token: &Token) -> String {
        names::function(token, &package.functions[token].spellings)
    }

    fn type_name(&self, package: &Package, token: &Token) -> String {
        names::class(token, &package.types[token].spellings)
    }

    fn property_name(&self, property: &Property) -> String {
        names::property(property)
    }
}
