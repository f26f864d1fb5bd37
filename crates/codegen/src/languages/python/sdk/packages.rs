//! Which file holds what in each module, and the lazy files that lead there: `__init__`, `_inputs` and `outputs`.

use std::collections::BTreeSet;

use base::{Files, Result};
use model::{CONFIG_MODULE, Function, NamedType, ROOT_MODULE, Resource, Shape, Token, Type, is_identifier};
use rayon::prelude::*;
use serde::Serialize;

use super::syntax::{Facts, FieldView};
use super::types::Class;
use super::writer::{Form, Writer};
use super::{FOLDER, functions, resources, syntax, types};
use crate::languages::python::names;
use crate::literal::{quoted, quoted_list};
use crate::naming::file_names::FileNames;
use crate::outline::{Module, Owner, TYPES_IN_A_FILE};
use crate::scalars::underlying;
use crate::sdk::{Job, NOTICE};

const TYPES: &str = "_types";
/// Pulumi's SDKs declare the settings in this file of `config`.
const VARS: &str = "vars";
const FIXED_FILES: [&str; 6] = ["__init__", "_enums", "_inputs", TYPES, "_utilities", "outputs"];

/// A file with code in it.
struct PythonFile<'a> {
    /// Dotted, from the module's package.
    path: String,
    exports: Vec<String>,
    content: Content<'a>,
}

enum Content<'a> {
    Resource(&'a Token, &'a Resource),
    Function(&'a Token, &'a Function),
    Enums(Vec<&'a NamedType>),
    Classes(Vec<Class<'a>>),
}

struct Layout<'a> {
    module: &'a str,
    folder: String,
    members: Vec<PythonFile<'a>>,
    inputs: Vec<PythonFile<'a>>,
    outputs: Vec<PythonFile<'a>>,
}

#[derive(Default, Serialize)]
struct ExportsView<'a> {
    notice: &'static str,
    imports: Vec<String>,
    files: Vec<Export<'a>>,
    children: Vec<String>,
    has_inputs: bool,
    settings: Vec<FieldView>,
    /// `"token": "module.Class"`, in the root alone.
    resources: Vec<String>,
    overlays: Vec<&'a str>,
}

#[derive(Serialize)]
struct Export<'a> {
    path: &'a str,
    names: String,
}

pub fn emit(job: &Job) -> Result<()> {
    let (provider, empty) = (Token::provider(&job.package.name), Module::default());
    let modules: BTreeSet<&str> = job.outline.modules.keys().copied().chain([CONFIG_MODULE]).collect();
    let children: Vec<String> =
        modules.iter().filter(|name| **name != ROOT_MODULE).map(|name| names::module(job.package, name)).collect();
    let lay_out = |&name| Layout::new(job, name, job.outline.modules.get(name).unwrap_or(&empty), &provider, &children);
    let layouts: Vec<Layout> = modules.par_iter().map(lay_out).collect();

    let sources = layouts.par_iter().flat_map(|layout| {
        layout.members.par_iter().chain(&layout.inputs).chain(&layout.outputs).map(|source| layout.file(job, source))
    });
    sources.try_for_each(|file| job.emit([file?]))?;
    for layout in &layouts {
        job.emit(layout.fronts(job)?)?;
        let mut view = layout.init_view(job);
        if layout.module == ROOT_MODULE {
            view.children.extend(children.iter().cloned());
            view.resources = layouts.iter().flat_map(|layout| layout.registrations(job)).collect();
        }
        if layout.module == CONFIG_MODULE {
            job.emit([job.file(format!("{}/{VARS}.py", layout.folder), "exports", &layout.settings_view(job))?])?;
            // A setting of that name wins.
            let is_free = job.package.config.iter().all(|variable| names::property(variable) != VARS);
            view.children.extend(is_free.then(|| VARS.to_owned()));
        }
        job.emit([job.file(format!("{}/__init__.py", layout.folder), "exports", &view)?])?;
    }
    Ok(())
}

impl<'a> Layout<'a> {
    fn new(job: &'a Job<'a>, name: &'a str, module: &Module<'a>, provider: &'a Token, children: &[String]) -> Self {
        let folder = format!("{FOLDER}/{}/{}", names::import_package(job.package), names::module(job.package, name));
        let folder = folder.trim_end_matches('/').to_owned();
        let mut layout = Self { module: name, folder, members: Vec::new(), inputs: Vec::new(), outputs: Vec::new() };
        layout.add_types(job, module);
        let input_types = module
            .all_types()
            .filter(|(token, _)| job.package.object(token).is_some() && names::is_input(job.outline.reach(token)));
        let input_types: BTreeSet<String> =
            input_types.map(|(token, named)| names::class(token, &named.spellings)).collect();

        let children = children.iter().map(String::as_str).filter(|_| name == ROOT_MODULE);
        let mut stems = FileNames::new(&layout.folder, ".py", FIXED_FILES.into_iter().chain(children));
        let mut add = |exports: Vec<String>, content| {
            layout.members.push(PythonFile { path: stems.claim(&names::snake_case(&exports[0])), exports, content });
        };
        if name == ROOT_MODULE {
            add(
                vec!["Provider".to_owned(), "ProviderArgs".to_owned()],
                Content::Resource(provider, &job.package.provider),
            );
        }
        for &(token, resource) in &module.resources {
            let class = names::class(token, &resource.spellings);
            let exports = names::resource_exports(&class, input_types.contains(&class));
            add(exports.into(), Content::Resource(token, resource));
        }
        for &(token, function) in &module.functions {
            add(functions::exports(token, function), Content::Function(token, function));
        }
        layout
    }

    fn add_types(&mut self, job: &Job, module: &Module<'a>) {
        let mut stems = FileNames::new(&format!("{}/{TYPES}", self.folder), "_outputs.py", ["__init__"]);
        let parts = module.types.iter().flat_map(|(owner, all)| all.chunks(TYPES_IN_A_FILE).map(move |it| (owner, it)));
        for (owner, types) in parts {
            let stem = stems.claim(&match owner {
                Owner::Resource(token) | Owner::Function(token) => names::snake_case(token.name()),
                Owner::Provider => "provider".to_owned(),
                Owner::Config | Owner::Module => "shared".to_owned(),
            });
            let sides = [("inputs", &mut self.inputs), ("outputs", &mut self.outputs)];
            for (classes, (side, sources)) in
                types::classes(job, types).into_iter().zip(sides).filter(|(classes, _)| !classes.is_empty())
            {
                let exports = classes.iter().map(|class| class.name.clone()).collect();
                sources.push(PythonFile {
                    path: format!("{TYPES}.{stem}_{side}"),
                    exports,
                    content: Content::Classes(classes),
                });
            }
        }
        let enums = module.all_types().filter(|(_, named)| matches!(named.shape, Shape::Enum(_)));
        let (exports, enums): (Vec<String>, _) =
            enums.map(|(token, named)| (names::class(token, &named.spellings), named)).unzip();
        if !exports.is_empty() {
            self.members.push(PythonFile { path: "_enums".to_owned(), exports, content: Content::Enums(enums) });
        }
    }

    fn file(&self, job: &'a Job<'a>, source: &PythonFile<'a>) -> Result<(String, Vec<u8>)> {
        let path = format!("{}/{}.py", self.folder, source.path.replace('.', "/"));
        match &source.content {
            Content::Resource(token, resource) => resources::file(job, path, token, resource, &source.exports),
            Content::Function(token, function) => functions::file(job, path, token, function, &source.exports),
            Content::Enums(enums) => types::enums_file(job, path, self.module, enums, &source.exports),
            Content::Classes(classes) => types::file(job, path, self.module, classes),
        }
    }

    fn fronts(&self, job: &Job) -> Result<Files> {
        let mut files = Files::new();
        for (name, sources) in [("_inputs", &self.inputs), ("outputs", &self.outputs)] {
            if !sources.is_empty() {
                let view = exports_view(&Writer::new(job, self.module, 0, []), sources);
                files.extend([job.file(format!("{}/{name}.py", self.folder), "exports", &view)?]);
                files.insert(format!("{}/{TYPES}/__init__.py", self.folder), format!("# {NOTICE}\n").into_bytes());
            }
        }
        Ok(files)
    }

    fn settings_view(&self, job: &'a Job<'a>) -> ExportsView<'a> {
        let variables = job.package.config.iter().filter(|_| self.module == CONFIG_MODULE);
        let mut writer = Writer::new(job, self.module, 0, variables.clone().map(names::property));
        let settings = variables.map(|variable| {
            // Objects and collections come as JSON text.
            let ty = match underlying(job.package, &variable.ty) {
                scalar @ (Type::Boolean | Type::Integer | Type::LargeInteger | Type::Number) => scalar,
                _ => &Type::String,
            };
            let always_has_value = variable.default.as_ref().is_some_and(|default| default.value.is_some());
            let annotation = writer.ty(ty, Form::Output) + if always_has_value { "" } else { " | None" };
            let (name, facts) = (names::property(variable), Facts { input: true, text: true, ..Facts::default() });
            let call = syntax::field_call(job.package, variable, &name, facts);
            let declaration = format!("{name}: {annotation} = {}", call.as_deref().unwrap_or("_utilities.field()"));
            FieldView {
                declaration,
                doc: syntax::docstring("", &syntax::described(&variable.description, variable.deprecation.as_deref())),
            }
        });
        ExportsView { settings: settings.collect(), ..exports_view(&writer, &[]) }
    }

    fn init_view(&'a self, job: &'a Job<'a>) -> ExportsView<'a> {
        let is_exported = |stem: &&str| {
            is_identifier(stem)
                && !stem.starts_with('_')
                && !stem.starts_with("test_")
                && !stem.ends_with("_test")
                && *stem != "conftest"
        };
        ExportsView {
            files: exports(&self.members),
            children: (!self.outputs.is_empty()).then(|| "outputs".to_owned()).into_iter().collect(),
            has_inputs: !self.inputs.is_empty(),
            overlays: job.overlays(&self.folder, ".py").into_iter().filter(is_exported).collect(),
            ..self.settings_view(job)
        }
    }

    fn registrations(&self, job: &Job) -> Vec<String> {
        let prefix = format!("{}.", names::module(job.package, self.module));
        let entries = self.members.iter().filter_map(|source| {
            let Content::Resource(token, _) = source.content else { return None };
            Some(format!("{}: \"{}{}\"", quoted(token.as_str()), prefix.trim_start_matches('.'), source.exports[0]))
        });
        entries.collect()
    }
}

fn exports_view<'a>(writer: &Writer, sources: &'a [PythonFile]) -> ExportsView<'a> {
    ExportsView {
        notice: NOTICE,
        imports: writer.imports(&["typing as _typing"], true),
        files: exports(sources),
        ..ExportsView::default()
    }
}

fn exports<'a>(sources: &'a [PythonFile]) -> Vec<Export<'a>> {
    sources.iter().map(|source| Export { path: &source.path, names: quoted_list(&source.exports) }).collect()
}
