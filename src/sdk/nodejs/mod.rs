//! The Node SDK: JavaScript with type declarations beside it, so that it needs no build step.

mod config;
mod index;
mod manifest;
mod members;
pub mod names;
mod syntax;
mod types;

use rayon::prelude::*;

use self::syntax::Place;
use super::{Backend, Job, Respelling};
use crate::error::Result;
use crate::model::{Package, Property, Token};

const FOLDER: &str = "nodejs";

pub struct Nodejs;

impl Backend for Nodejs {
    fn settle_names(&self, package: &mut Package) -> Vec<Respelling> {
        names::settle(package)
    }

    fn generate(&self, job: &Job) -> Result<()> {
        job.check_module_folders(names::module)?;
        let modules = index::lay_out(job);
        let members = modules.par_iter().flat_map(|module| &module.members).map(|member| members::files(job, member));
        let indexes = modules.par_iter().map(|module| index::files(job, module, &modules));
        let types = Place::ALL.into_par_iter().map(|place| types::files(job, place));
        let rest = [index::root_files(job, &modules), config::files(job), manifest::files(job, &modules)];
        types.chain(members).chain(indexes).chain(rest).try_for_each(|files| {
            let files = files?;
            index::check_overlays(job, &files)?;
            job.emit(files)
        })
    }

    fn module_name(&self, _package: &Package, module: &str) -> String {
        names::module(module)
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
