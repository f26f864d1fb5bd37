//! The Python SDK: annotated classes, which `sdk/python/_utilities` turns into what Pulumi's runtime expects.

mod functions;
mod manifest;
mod packages;
mod resources;
mod syntax;
mod types;
mod writer;

use base::Result;

use super::names;
use crate::languages::python::names::ID;
use crate::sdk::Job;

const FOLDER: &str = ID.sdk;

pub fn generate(job: &Job) -> Result<()> {
    job.check_module_folders(|module| names::module(job.package, module))?;
    packages::emit(job)?;
    job.emit(manifest::files(job)?)
}
