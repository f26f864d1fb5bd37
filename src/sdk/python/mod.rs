//! The Python SDK: annotated classes, which `sdk/python/_utilities` turns into what Pulumi's runtime expects.

mod functions;
mod manifest;
pub mod names;
mod packages;
mod resources;
mod syntax;
mod types;
mod writer;

use super::{Backend, Job, Respelling};
use crate::error::Result;
use crate::model::{Package, Property, Token};

const FOLDER: &str = "python";

pub struct Python;

impl Backend for Python {
    fn settle_names(&self, package: &mut Package) -> Vec<Respelling> {
        names::settle(package)
    }

    fn generate(&self, job: &Job) -> Result<()> {
        job.check_module_folders(|module| names::module(job.package, module))?;
        packages::emit(job)?;
        job.emit(manifest::files(job)?)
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
