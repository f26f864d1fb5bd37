//! The Go SDK: a file for each resource and function, which also holds its nested types.

mod comment;
mod fields;
mod file;
mod members;
mod types;

use std::collections::BTreeMap;

use base::Result;
use model::ROOT_MODULE;
use serde_json::json;

use self::file::{GoFile, Home};
use super::names;
use super::paths::{self, module_path, package_name};
use super::plan::Plan;
use crate::literal::quoted;
use crate::naming::file_names::FileNames;
use crate::naming::lower_first;
use crate::outline::Owner;
use crate::sdk::units::{self, Unit};
use crate::sdk::{Job, NOTICE, PLUGIN_MANIFEST, json_file};

const SUPPORT: &str = include_str!("../../../../../../sdk/go/internal/support.go");
/// The support code imports all that an SDK does, so its requirements and checksums are the SDK's too.
pub const SUPPORT_MODULE: &str = include_str!("../../../../../../sdk/go/go.mod");
const SUPPORT_SUMS: &str = include_str!("../../../../../../sdk/go/go.sum");

pub fn generate(job: &Job) -> Result<()> {
    paths::check(job.package)?;
    let plan = Plan::new(job.package);
    let mut folders = BTreeMap::new();
    units::emit(job, |unit| path(job, unit, &mut folders), |unit| render(job, &plan, unit))?;
    job.emit(shared_types(job, &plan)?)?;
    job.emit(fixed_files(job)?)
}

fn path(job: &Job, unit: &Unit, folders: &mut BTreeMap<String, FileNames>) -> String {
    let wanted = match unit.part.owner {
        Owner::Provider => "provider".to_owned(),
        Owner::Config => "config".to_owned(),
        Owner::Module => "pulumiTypes".to_owned(),
        // Go leaves out files that start with `_`, or end in `_test`, `_linux` and the like.
        Owner::Resource(token) | Owner::Function(token) => lower_first(&names::exported(token.name()).replace('_', "")),
    };
    let folder = paths::folder(job.package, unit.module);
    let stems = folders.entry(folder.clone()).or_insert_with(|| FileNames::new(&folder, ".go", ["doc"]));
    format!("{folder}/{}.go", stems.claim(&unit.part.stem(&wanted)))
}

fn render(job: &Job, plan: &Plan, unit: &Unit) -> Result<Vec<u8>> {
    let mut file = GoFile::new(job, plan, Home::Module(unit.module));
    unit.declare_owner(&mut file)?;
    for (token, named) in unit.part.types {
        if plan.shared.contains(token) { file.aliases(token)? } else { file.named_type(token, named)? }
    }
    file.finish()
}

fn shared_types(job: &Job, plan: &Plan) -> Result<Option<(String, Vec<u8>)>> {
    if plan.shared.is_empty() {
        return Ok(None);
    }
    let mut file = GoFile::new(job, plan, Home::Shared);
    for token in &plan.shared {
        file.named_type(token, &job.package.types[token])?;
    }
    Ok(Some((format!("{}/{}/types.go", paths::folder(job.package, ROOT_MODULE), paths::SHARED), file.finish()?)))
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
