//! Plans the files of an SDK that has one for each resource and function, which also holds its nested types.

use base::Result;
use model::{CONFIG_MODULE, ROOT_MODULE, Token};
use rayon::prelude::*;

use super::Job;
use crate::outline::{Owner, Part};

/// A source file in the making, which can declare each kind of owner.
pub trait Declarations {
    fn provider(&mut self) -> Result<()>;
    fn config(&mut self) -> Result<()>;
    fn resource(&mut self, token: &Token) -> Result<()>;
    fn function(&mut self, token: &Token) -> Result<()>;
}

/// What one source file holds.
pub struct Unit<'a> {
    pub module: &'a str,
    pub part: Part<'a>,
}

/// `path` names the files one after another, always in the same order. `render` then fills them on every core.
pub fn emit<'a>(
    job: &Job<'a>,
    mut path: impl FnMut(&Unit<'a>) -> String,
    render: impl Fn(&Unit<'a>) -> Result<Vec<u8>> + Sync,
) -> Result<()> {
    let units = |(module, owner)| job.outline.parts(module, owner).map(move |part| Unit { module, part });
    let files: Vec<(String, Unit)> = owners(job).into_iter().flat_map(units).map(|unit| (path(&unit), unit)).collect();
    files.into_par_iter().with_max_len(1).try_for_each(|(path, unit)| job.emit([(path, render(&unit)?)]))
}

fn owners<'a>(job: &Job<'a>) -> Vec<(&'a str, Owner<'a>)> {
    let mut owners = vec![(ROOT_MODULE, Owner::Provider)];
    if !job.package.config.is_empty() {
        owners.push((CONFIG_MODULE, Owner::Config));
    }
    for (&name, module) in &job.outline.modules {
        owners.extend(module.resources.iter().map(|(token, _)| (name, Owner::Resource(token))));
        owners.extend(module.functions.iter().map(|(token, _)| (name, Owner::Function(token))));
        owners.extend(module.types.contains_key(&Owner::Module).then_some((name, Owner::Module)));
    }
    owners
}

impl Unit<'_> {
    /// Adds nothing to the further files of an owner with many types.
    pub fn declare_owner(&self, file: &mut impl Declarations) -> Result<()> {
        if self.part.index > 0 { Ok(()) } else { declare(self.part.owner, file) }
    }
}

pub fn declare(owner: Owner, file: &mut impl Declarations) -> Result<()> {
    match owner {
        Owner::Provider => file.provider(),
        Owner::Config => file.config(),
        Owner::Resource(token) => file.resource(token),
        Owner::Function(token) => file.function(token),
        Owner::Module => Ok(()),
    }
}
