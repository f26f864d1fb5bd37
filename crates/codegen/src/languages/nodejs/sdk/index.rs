//! Which file holds which member, and the files that lead to them.

use std::collections::BTreeSet;

use base::{Error, Files, Result};
use model::{CONFIG_MODULE, Function, ROOT_MODULE, Resource, Shape, Token};
use serde::Serialize;
use serde_json::json;

use super::FOLDER;
use super::syntax::{Place, root_of};
use crate::languages::nodejs::names;
use crate::literal::quoted;
use crate::naming::file_names::{FileNames, SDK_FOLDER};
use crate::naming::lower_first;
use crate::sdk::{Job, NOTICE};

const ROOT_FILES: [&str; 5] = ["_registry", "node_modules", "package", "types", "utilities"];

pub struct Module<'a> {
    name: &'a str,
    /// From the SDK's root, with its last `/`; empty for the root.
    folder: String,
    pub members: Vec<MemberFile<'a>>,
    pub overlays: Vec<Overlay>,
}

pub struct MemberFile<'a> {
    pub subject: Subject<'a>,
    pub token: Token,
    pub name: String,
    /// From the SDK's root, with no extension.
    pub path: String,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Provider,
    Resource(&'a Resource),
    Function(&'a Function),
}

#[derive(Serialize)]
pub struct Overlay {
    path: String,
    has_types: bool,
    pub is_typescript: bool,
}

#[derive(Serialize)]
struct Export {
    path: String,
    /// What exists at run time, as interfaces do not.
    values: Vec<String>,
    is_whole_file: bool,
}

#[derive(Serialize)]
pub struct Child {
    pub name: String,
    pub path: String,
}

pub fn lay_out<'a>(job: &Job<'a>) -> Vec<Module<'a>> {
    let names: BTreeSet<&str> = job.outline.modules.keys().copied().chain([CONFIG_MODULE]).collect();
    let lay_out = |&name: &&'a str| {
        let folder = format!("{}/", names::module(name)).trim_start_matches('/').to_owned();
        let full_folder = format!("{FOLDER}/{folder}").trim_end_matches('/').to_owned();
        let mut reserved = vec!["index".to_owned()];
        reserved.extend((name == CONFIG_MODULE).then(|| "vars".to_owned()));
        let mut subjects = Vec::new();
        if name == ROOT_MODULE {
            reserved
                .extend(ROOT_FILES.map(str::to_owned).into_iter().chain(names.iter().map(|name| names::module(name))));
            subjects.push((Subject::Provider, Token::provider(&job.package.name), "Provider".to_owned()));
        }
        if let Some(module) = job.outline.modules.get(name) {
            subjects.extend(module.resources.iter().map(|&(token, resource)| {
                (Subject::Resource(resource), token.clone(), names::class(token, &resource.spellings))
            }));
            subjects.extend(module.functions.iter().map(|&(token, function)| {
                (Subject::Function(function), token.clone(), names::function(token, &function.spellings))
            }));
        }
        let mut stems = FileNames::new(&full_folder, ".d.ts", reserved);
        let members = subjects.into_iter().map(|(subject, token, name)| MemberFile {
            path: format!("{folder}{}", stems.claim(&lower_first(&name))),
            subject,
            token,
            name,
        });
        Module { name, members: members.collect(), overlays: overlays(job, &full_folder), folder }
    };
    names.iter().map(lay_out).collect()
}

/// Private files start with `_`, and tests and tools' settings have a further dot.
fn overlays(job: &Job, folder: &str) -> Vec<Overlay> {
    let [typescript, javascript, declared] = [".ts", ".js", ".d.ts"].map(|extension| job.overlays(folder, extension));
    let stems: BTreeSet<&str> = typescript.iter().chain(&javascript).copied().collect();
    let overlays = stems.into_iter().filter(|stem| !stem.starts_with('_') && !stem.contains('.')).map(|stem| Overlay {
        path: quoted(&format!("./{stem}")),
        has_types: typescript.contains(&stem) || declared.contains(&stem),
        is_typescript: typescript.contains(&stem),
    });
    overlays.collect()
}

/// TypeScript would read such a file instead of our declarations, and compile it over our code.
pub fn check_overlays(job: &Job, files: &Files) -> Result<()> {
    let hides_ours =
        |path: &&String| path.strip_suffix(".ts").is_some_and(|stem| files.contains_key(&format!("{stem}.js")));
    job.hand_written.iter().find(hides_ours).map_or(Ok(()), |path| {
        Err(Error::conflict("bridgegen did not write this file, which would hide a generated one of the same name")
            .at(format!("{SDK_FOLDER}/{path}"))
            .remedy("move or delete it, with any other output of another generator, and run again"))
    })
}

pub fn files(job: &Job, module: &Module, all: &[Module]) -> Result<Files> {
    let root = root_of(module.name);
    let whole = |path: &str, values| Export { path: format!("./{path}"), values, is_whole_file: true };
    let mut exports: Vec<Export> = module
        .members
        .iter()
        .map(|member| {
            let output_form = matches!(member.subject, Subject::Function(_)).then(|| format!("{}Output", member.name));
            whole(&member.path[module.folder.len()..], [member.name.clone()].into_iter().chain(output_form).collect())
        })
        .collect();
    if module.name == CONFIG_MODULE {
        exports.push(whole("vars", job.package.config.iter().map(names::property).collect()));
    }
    let types = job.outline.modules.get(module.name).into_iter().flat_map(|module| module.all_types());
    let enums = types.filter(|(_, named)| matches!(named.shape, Shape::Enum(_)));
    let values = enums.map(|(token, named)| names::class(token, &named.spellings)).collect();
    exports.push(Export { path: format!("{root}/{}", Place::Enums.path(module.name)), values, is_whole_file: false });
    exports.retain(|export| !export.values.is_empty());

    let mut children = Vec::new();
    if module.name == ROOT_MODULE {
        let names = all.iter().filter(|module| module.name != ROOT_MODULE).map(|module| names::module(module.name));
        children.extend(names.chain(["types".to_owned()]).map(|name| Child { path: format!("./{name}"), name }));
    }
    let view = json!({
        "notice": NOTICE,
        "root": root,
        "registers": true,
        "members": exports,
        "modules": children,
        "overlays": module.overlays,
    });
    index_files(job, &module.folder, &view)
}

/// The index of `types`, and the table that finds a resource's class by its token.
pub fn root_files(job: &Job, modules: &[Module]) -> Result<Files> {
    let places = Place::ALL.map(|place| Child { name: place.name().to_owned(), path: format!("./{}", place.name()) });
    let view =
        json!({"notice": NOTICE, "root": "..", "registers": false, "members": [], "modules": places, "overlays": []});
    let mut files = index_files(job, "types/", &view)?;
    let resources = modules
        .iter()
        .flat_map(|module| &module.members)
        .filter(|member| !matches!(member.subject, Subject::Function(_)));
    let resources = resources.map(|member| {
        json!({"token": quoted(member.token.as_str()), "path": format!("./{}", member.path), "name": member.name})
    });
    let view = json!({"notice": NOTICE, "resources": resources.collect::<Vec<_>>()});
    files.extend([job.file(format!("{FOLDER}/_registry.js"), "registry.js", &view)?]);
    Ok(files)
}

fn index_files(job: &Job, folder: &str, view: &impl Serialize) -> Result<Files> {
    ["index.js", "index.d.ts"]
        .into_iter()
        .map(|name| job.file(format!("{FOLDER}/{folder}{name}"), name, view))
        .collect()
}
