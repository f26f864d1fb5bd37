//! The Go SDK. A module has a file for each resource and function, which also holds its nested types or their aliases.

mod comment;
mod fields;
mod file;
mod forwarding;
mod members;
mod overlays;
mod types;

use std::collections::{BTreeMap, BTreeSet};

use base::Result;
use model::ROOT_MODULE;
use rayon::prelude::*;
use serde_json::json;

use self::file::{GoFile, Home, Overview};
use super::layout::{self, GoPackage, Layout};
use super::names;
use super::paths::{self, module_path, package_name};
use super::plan::Plan;
use crate::literal::quoted;
use crate::naming::file_names::FileNames;
use crate::naming::lower_first;
use crate::outline::{Owner, TYPES_IN_A_FILE};
use crate::sdk::units::{self, Unit};
use crate::sdk::{Job, NOTICE, PLUGIN_MANIFEST, json_file};

const SUPPORT: &str = include_str!("../../../../../../sdk/go/internal/support.go");
const OUTPUTS: &str = include_str!("../../../../../../sdk/go/internal/outputs.go");
/// The support code imports all that an SDK does, so its requirements and checksums are the SDK's too.
const MODULE: [&str; 2] =
    [include_str!("../../../../../../sdk/go/go.mod"), include_str!("../../../../../../sdk/go/go.sum")];
/// The same with the first Pulumi that has deep collections.
const DEEP_MODULE: [&str; 2] =
    [include_str!("../../../../../../sdk/go/deep.mod"), include_str!("../../../../../../sdk/go/deep.sum")];

pub fn generate(job: &Job) -> Result<()> {
    paths::check(job.package)?;
    let plan = Plan::new(job.package);
    let overview = Overview { job, plan: &plan, layout: Layout::new(job.package, &plan) };
    overlays::check(&overview)?;
    let mut folders = BTreeMap::new();
    units::emit(job, |unit| path(job, unit, &mut folders), |unit| module_file(&overview, unit))?;
    let others = overview.layout.packages.par_iter().with_max_len(1).filter(|own| !own.is_module);
    others.try_for_each(|own| declare(&overview, own))?;
    job.emit(fixed_files(job, &plan)?)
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

fn module_file<'a>(overview: &'a Overview<'a>, Unit { module, part }: &Unit<'a>) -> Result<Vec<u8>> {
    let mut file = GoFile::new(overview, Home::Module(module));
    match part.owner {
        _ if part.index > 0 => {}
        Owner::Config | Owner::Module => units::declare(part.owner, &mut file)?,
        member if overview.layout.of_member(member).is_module => units::declare(member, &mut file)?,
        member => file.repeat_member(member)?,
    }
    let (own, elsewhere): (Vec<_>, Vec<_>) =
        part.types.iter().partition(|(it, _)| overview.layout.of_type(it).is_module);
    own.into_iter().try_for_each(|(token, named)| file.named_type(token, named))?;
    file.repeat_types(&Vec::from_iter(elsewhere.into_iter().map(|(token, _)| token)))?;
    file.finish()
}

fn declare<'a>(overview: &'a Overview<'a>, own: &'a GoPackage<'a>) -> Result<()> {
    let (job, package) = (overview.job, overview.job.package);
    let mut groups = own.types.chunks(TYPES_IN_A_FILE);
    let groups = std::iter::once(groups.next().unwrap_or_default()).chain(groups);
    for (index, types) in groups.enumerate() {
        let mut file = GoFile::new(overview, Home::Declaring(own));
        if index == 0 {
            own.members.iter().try_for_each(|owner| units::declare(*owner, &mut file))?;
            let offered = own.members.iter().flat_map(|owner| layout::offered(package, *owner));
            let elsewhere: BTreeSet<_> = offered.filter(|it| !std::ptr::eq(overview.layout.of_type(it), own)).collect();
            file.repeat_types(&Vec::from_iter(elsewhere))?;
        }
        types.iter().try_for_each(|token| file.named_type(token, &package.types[*token]))?;
        let stem = if index == 0 { "api".to_owned() } else { format!("api{}", index + 1) };
        job.emit([(format!("{}/{stem}.go", own.folder), file.finish()?)])?;
    }
    Ok(())
}

fn fixed_files(job: &Job, plan: &Plan) -> Result<[(String, Vec<u8>); 7]> {
    let (package, root) = (job.package, paths::folder(job.package, ROOT_MODULE));
    let [support_module, sums] = if plan.has_deep_collections { DEEP_MODULE } else { MODULE };
    // Hand-written code may use the language's newest features, which this line would switch off.
    let has_overlays = job.hand_written.iter().any(|path| path.ends_with(".go"));
    let lines = support_module.lines().skip(1).map(|line| match has_overlays && line.starts_with("go ") {
        true => format!("go {}\n", paths::GO_VERSION),
        false => format!("{line}\n"),
    });
    let requirements: String = lines.collect();
    let module = json!({"notice": NOTICE, "module": module_path(package, job.version), "requirements": requirements});
    let name = package_name(package, ROOT_MODULE);
    let mut lead = format!("Package {name} is the Go SDK of the Pulumi provider {}.", package.name);
    if paths::has_parts(package) {
        lead += &format!(
            " A program compiles much sooner if it imports only what it uses from the folder {}.",
            paths::PARTS
        );
    }
    let doc = comment::doc(&lead, package.metadata.description.as_deref().unwrap_or_default(), None);
    let plugin = json!({
        "notice": NOTICE,
        "name": quoted(&package.name),
        "version": quoted(&job.version.to_string()),
        "download_url": quoted(package.metadata.plugin_download_url.as_deref().unwrap_or_default()),
    });
    Ok([
        job.file("go.mod", "go_mod", &module)?,
        job.file("go.sum", "go_sum", &json!({"sums": sums}))?,
        job.file(format!("{root}/doc.go"), "doc", &json!({"notice": NOTICE, "package": name, "doc": doc}))?,
        job.file(format!("{root}/internal/plugin.go"), "plugin", &plugin)?,
        (format!("{root}/internal/support.go"), format!("// {NOTICE}\n\n{SUPPORT}").into_bytes()),
        (format!("{root}/internal/outputs.go"), format!("// {NOTICE}\n\n{OUTPUTS}").into_bytes()),
        (format!("{root}/{PLUGIN_MANIFEST}"), json_file(&job.plugin_manifest())),
    ])
}
