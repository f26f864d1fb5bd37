//! The Node SDK: JavaScript with type declarations beside it, so that it needs no build step.

mod config;
mod index;
mod manifest;
mod members;
mod syntax;
mod types;

use base::Result;
use rayon::prelude::*;

use self::syntax::Place;
use super::names;
use crate::languages::nodejs::names::ID;
use crate::sdk::Job;

const FOLDER: &str = ID.sdk;

pub fn generate(job: &Job) -> Result<()> {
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
