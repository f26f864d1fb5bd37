//! The Go SDK: a file for each resource and function, which also holds its nested types.

mod comment;
mod fields;
mod members;
mod names;
mod paths;
mod plan;
mod settle;
mod source;
#[cfg(test)]
mod tests;
mod types;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde_json::json;

pub use self::names::{accessor, pointer_accessor};
pub use self::paths::{GO_VERSION, PULUMI_VERSION, import_path, module_path, package_name};
use self::plan::Plan;
use self::source::{Home, Source};
use super::file_names::FileNames;
use super::outline::{Owner, Part};
use super::{Backend, Job, NOTICE, PLUGIN_MANIFEST, Respelling, json_file, lower_first};
use crate::error::Result;
use crate::model::{CONFIG_MODULE, Package, Property, ROOT_MODULE, Token};
use crate::sdk::literal::quoted;

const SUPPORT: &str = include_str!("../../../sdk/go/internal/support.go");
/// The support code imports all that an SDK does, so its requirements and checksums are the SDK's too.
const SUPPORT_MODULE: &str = include_str!("../../../sdk/go/go.mod");
const SUPPORT_SUMS: &str = include_str!("../../../sdk/go/go.sum");

pub struct Go;

impl Backend for Go {
    fn settle_names(&self, package: &mut Package) -> Vec<Respelling> {
        settle::settle(package)
    }

    fn generate(&self, job: &Job) -> Result<()> {
        paths::check(job.package)?;
        let plan = Plan::new(job.package);
        units(job).into_par_iter().with_max_len(1).try_for_each(|unit| job.emit([unit.render(job, &plan)?]))?;
        job.emit(shared_types(job, &plan)?)?;
        job.emit(fixed_files(job)?)
    }

    fn module_name(&self, package: &Package, module: &str) -> String {
        paths::subfolder(package, module)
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
        names::field(property)
    }
}

/// One source file.
struct Unit<'a> {
    path: String,
    module: &'a str,
    part: Part<'a>,
}

fn units<'a>(job: &Job<'a>) -> Vec<Unit<'a>> {
    let mut owners = vec![(ROOT_MODULE, Owner::Provider)];
    if !job.package.config.is_empty() {
        owners.push((CONFIG_MODULE, Owner::Config));
    }
    for (&name, module) in &job.outline.modules {
        owners.extend(module.resources.iter().map(|(token, _)| (name, Owner::Resource(token))));
        owners.extend(module.functions.iter().map(|(token, _)| (name, Owner::Function(token))));
        owners.extend(module.types.contains_key(&Owner::Module).then_some((name, Owner::Module)));
    }
    let mut folders: BTreeMap<String, FileNames> = BTreeMap::new();
    let unit = |(module, part): (&'a str, Part<'a>)| {
        let wanted = match part.owner {
            Owner::Provider => "provider".to_owned(),
            Owner::Config => "config".to_owned(),
            Owner::Module => "pulumiTypes".to_owned(),
            // Go leaves out files that start with `_`, or end in `_test`, `_linux` and the like.
            Owner::Resource(token) | Owner::Function(token) => {
                lower_first(&names::exported(token.name()).replace('_', ""))
            }
        };
        let folder = paths::folder(job.package, module);
        let stems = folders.entry(folder.clone()).or_insert_with(|| FileNames::new(&folder, ".go", ["doc"]));
        Unit { path: format!("{folder}/{}.go", stems.claim(&part.stem(&wanted))), module, part }
    };
    let parts = |(module, owner)| job.outline.parts(module, owner).map(move |part| (module, part));
    owners.into_iter().flat_map(parts).map(unit).collect()
}

impl Unit<'_> {
    fn render(self, job: &Job, plan: &Plan) -> Result<(String, Vec<u8>)> {
        let mut source = Source::new(job, plan, Home::Module(self.module));
        match self.part.owner {
            _ if self.part.index > 0 => {}
            Owner::Provider => source.provider()?,
            Owner::Config => source.config()?,
            Owner::Resource(token) => source.resource(token)?,
            Owner::Function(token) => source.function(token)?,
            Owner::Module => {}
        }
        for (token, named) in self.part.types {
            if plan.shared.contains(token) { source.aliases(token)? } else { source.named_type(token, named)? }
        }
        Ok((self.path, source.finish()?))
    }
}

fn shared_types(job: &Job, plan: &Plan) -> Result<Option<(String, Vec<u8>)>> {
    if plan.shared.is_empty() {
        return Ok(None);
    }
    let mut source = Source::new(job, plan, Home::Shared);
    for token in &plan.shared {
        source.named_type(token, &job.package.types[token])?;
    }
    Ok(Some((format!("{}/{}/types.go", paths::folder(job.package, ROOT_MODULE), paths::SHARED), source.finish()?)))
}

fn fixed_files(job: &Job) -> Result<[(String, Vec<u8>); 6]> {
    let (package, root) = (job.package, paths::folder(job.package, ROOT_MODULE));
    let requirements = SUPPORT_MODULE.split_once('\n').unwrap_or_default().1;
    let module = json!({"notice": NOTICE, "module": module_path(package, job.version), "requirements": requirements});
    let name = package_name(package, ROOT_MODULE);
    let lead = format!("Package {name} is the Go SDK of the Pulumi provider {}.", package.name);
    let doc = comment::doc(&lead, package.metadata.description.as_deref().unwrap_or_default(), None);
    let plugin = json!({
        "notice": NOTICE,
        "name": quoted(&package.name),
        "version": quoted(&job.version.to_string()),
        "download_url": quoted(package.metadata.plugin_download_url.as_deref().unwrap_or_default()),
    });
    Ok([
        job.file("go.mod", "go_mod", &module)?,
        job.file("go.sum", "go_sum", &json!({"sums": SUPPORT_SUMS}))?,
        job.file(format!("{root}/doc.go"), "doc", &json!({"notice": NOTICE, "package": name, "doc": doc}))?,
        job.file(format!("{root}/internal/plugin.go"), "plugin", &plugin)?,
        (format!("{root}/internal/support.go"), format!("// {NOTICE}\n\n{SUPPORT}").into_bytes()),
        (format!("{root}/{PLUGIN_MANIFEST}"), json_file(&job.plugin_manifest())),
    ])
}
