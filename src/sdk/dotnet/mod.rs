//! The .NET SDK: a file for each resource and function, which also holds its nested types.

mod classes;
mod comment;
mod members;
mod names;
mod project;
mod settle;
mod source;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

pub use self::names::{Form, class_name, enum_member, namespace};
use self::source::Source;
use super::file_names::FileNames;
use super::outline::{Owner, Part};
use super::{Backend, Job, Respelling};
use crate::error::Result;
use crate::model::{CONFIG_MODULE, Package, Property, ROOT_MODULE, Token};

const FOLDER: &str = "dotnet";
/// MSBuild compiles nothing in the first two, which are its own.
const RESERVED_FILES: [&str; 4] = ["bin", "obj", "Support", "Utilities"];

pub struct Dotnet;

impl Backend for Dotnet {
    fn settle_names(&self, package: &mut Package) -> Vec<Respelling> {
        settle::settle(package)
    }

    fn generate(&self, job: &Job) -> Result<()> {
        names::check(job.package)?;
        units(job).into_par_iter().with_max_len(1).try_for_each(|unit| job.emit([unit.render(job)?]))?;
        job.emit(project::files(job)?)
    }

    fn module_name(&self, package: &Package, module: &str) -> String {
        names::module(package, module)
    }

    fn resource_name(&self, package: &Package, token: &Token) -> String {
        names::resource(package, token)
    }

    fn function_name(&self, package: &Package, token: &Token) -> String {
        names::function(package, token)
    }

    fn type_name(&self, package: &Package, token: &Token) -> String {
        names::named_type(package, token)
    }

    fn property_name(&self, property: &Property) -> String {
        names::property(property)
    }
}

/// One source file.
struct Unit<'a> {
    path: String,
    module: &'a str,
    part: Part<'a>,
}

fn units<'a>(job: &Job<'a>) -> Vec<Unit<'a>> {
    let mut root = FileNames::new(FOLDER, ".cs", RESERVED_FILES);
    let mut units = Vec::new();
    let mut add = |folder: &str, stems: &mut FileNames, module: &'a str, owner, wanted: &str| {
        for part in job.outline.parts(module, owner) {
            units.push(Unit { path: format!("{folder}/{}.cs", stems.claim(&part.stem(wanted))), module, part });
        }
    };
    add(FOLDER, &mut root, ROOT_MODULE, Owner::Provider, "Provider");
    if !job.package.config.is_empty() {
        add(FOLDER, &mut root, CONFIG_MODULE, Owner::Config, "Config");
    }
    let mut subfolders = FileNames::new(FOLDER, "/a-file-of-some-length.cs", RESERVED_FILES);
    for (&name, module) in &job.outline.modules {
        let folder = match name {
            ROOT_MODULE => FOLDER.to_owned(),
            _ => format!("{FOLDER}/{}", subfolders.claim(&names::identifier(&name.replace('/', "-")))),
        };
        let mut own = FileNames::new(&folder, ".cs", [""; 0]);
        let stems = if name == ROOT_MODULE { &mut root } else { &mut own };
        let resources = module.resources.iter().map(|(token, _)| (Owner::Resource(token), token.name()));
        let functions = module.functions.iter().map(|(token, _)| (Owner::Function(token), token.name()));
        let rest = module.types.contains_key(&Owner::Module).then_some((Owner::Module, "Types"));
        for (owner, wanted) in resources.chain(functions).chain(rest) {
            add(&folder, stems, name, owner, &names::identifier(wanted));
        }
    }
    units
}

impl Unit<'_> {
    fn render(self, job: &Job) -> Result<(String, Vec<u8>)> {
        let mut source = Source::new(job, self.module);
        match self.part.owner {
            _ if self.part.index > 0 => {}
            Owner::Provider => source.provider()?,
            Owner::Config => source.config()?,
            Owner::Resource(token) => source.resource(token)?,
            Owner::Function(token) => source.function(token)?,
            Owner::Module => {}
        }
        for (token, named) in self.part.types {
            source.named_type(token, named)?;
        }
        source.finish(self.path)
    }
}
