//! The Java SDK: a Maven project with a file for each class.

mod classes;
mod comment;
mod functions;
mod members;
mod project;
mod types;
mod writer;

use base::{Error, Result};
use rayon::prelude::*;

pub use self::project::{MANIFEST, libraries};
use self::writer::Writer;
use super::names;
use super::settings::Settings;
use crate::backend::PackageSettings;
use crate::sdk::Job;

pub fn generate(job: &Job) -> Result<()> {
    let (package, writer) = (job.package, Writer { job });
    // A schema that `tfgen` did not write has had no check, and these go into code and paths.
    Settings::of(package).check(&None).map_err(|misfit| {
        let error = Error::input(format!("{:?} is not {}", misfit.value, misfit.wanted)).at("bridgegen.toml");
        error.remedy(format!("correct `{}`, and run `bridgegen tfgen`", misfit.keys.join(".")))
    })?;
    job.check_module_folders(|module| names::module(package, module))?;
    writer.provider()?;
    if !package.config.is_empty() {
        writer.config()?;
    }
    package.resources.par_iter().try_for_each(|(token, resource)| writer.resource(token, resource))?;
    job.outline.modules.par_iter().try_for_each(|(name, module)| writer.functions(name, &module.functions))?;
    package.types.par_iter().try_for_each(|(token, named)| writer.named_type(token, named))?;
    writer.project()
}
