//! One Go file in the making. It spells types, and so learns what the file must import.

use std::collections::BTreeMap;

use base::Result;
use model::{ROOT_MODULE, Token, Type};
use serde::Serialize;
use serde_json::json;

use crate::languages::go::layout::{GoPackage, Layout};
use crate::languages::go::names::IMPORT_SUFFIX;
use crate::languages::go::plan::{Layer, Plan};
use crate::languages::go::{names, paths};
use crate::sdk::{Job, NOTICE};

const PULUMI: &str = "github.com/pulumi/pulumi/sdk/v3/go/pulumi";

/// What is worked out once for the whole SDK.
pub struct Overview<'a> {
    pub job: &'a Job<'a>,
    pub plan: &'a Plan,
    pub layout: Layout<'a>,
}

/// The package that a file belongs to.
#[derive(Clone, Copy)]
pub enum Home<'a> {
    /// It has every name of the module, whether it declares or repeats it.
    Module(&'a str),
    /// A part, or an internal package.
    Declaring(&'a GoPackage<'a>),
}

#[derive(Clone, Copy)]
pub enum Import {
    /// `context` and `reflect`, which every input and output type needs.
    Standard,
    Pulumi,
    Internal,
}

pub struct GoFile<'a> {
    pub job: &'a Job<'a>,
    pub plan: &'a Plan,
    pub layout: &'a Layout<'a>,
    home: Home<'a>,
    needed: [bool; 3],
    /// The names of the SDK's other packages, by import path.
    siblings: BTreeMap<String, String>,
    pieces: Vec<String>,
}

/// One type in its three roles, such as `*string`, `pulumi.StringPtrInput` and `pulumi.StringPtrOutput`.
#[derive(Serialize)]
pub struct Spelled {
    pub plain: String,
    pub input: String,
    pub output: String,
}

impl<'a> GoFile<'a> {
    pub fn new(Overview { job, plan, layout }: &'a Overview<'a>, home: Home<'a>) -> Self {
        Self { job, plan, layout, home, needed: [false; 3], siblings: BTreeMap::new(), pieces: Vec::new() }
    }

    pub fn add(&mut self, template: &str, imports: &[Import], view: &impl Serialize) -> Result<()> {
        imports.iter().for_each(|&import| self.import(import));
        self.pieces.push(self.job.templates.render(template, view)?);
        Ok(())
    }

    pub fn import(&mut self, import: Import) {
        self.needed[import as usize] = true;
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        let [standard, pulumi, internal] = self.needed;
        let mut imports: BTreeMap<String, String> = std::mem::take(&mut self.siblings);
        imports.extend(pulumi.then(|| (PULUMI.to_owned(), String::new())));
        imports.extend(internal.then(|| (self.below_root(paths::INTERNAL), String::new())));
        let imports: Vec<_> = imports.iter().map(|(path, name)| json!({"path": path, "name": name})).collect();
        let package = match self.home {
            Home::Module(module) => paths::package_name(self.job.package, module),
            Home::Declaring(own) => own.name.clone(),
        };
        let header = json!({"notice": NOTICE, "package": package, "standard": standard, "imports": imports});
        self.pieces.insert(0, self.job.templates.render("header", &header)?);
        if internal && self.job.templates.has_overrides() {
            // Go refuses an unused import, and a project's own template may have no use for this one.
            self.pieces.push("\nvar _ = internal.Package\n".to_owned());
        }
        Ok(self.pieces.concat().into_bytes())
    }

    pub fn spell(&mut self, ty: &Type, optional: bool) -> Spelled {
        let mut layers = Layer::all_of(ty);
        let mut element = ty.element();
        // A second SDK could not register the output type again, so what Pulumi lacks is left untyped inside.
        while ty.token().is_none() && !pulumi_has(&layers) {
            layers.remove(0);
            element = &Type::Any;
        }
        let (plain, stem) = match element {
            Type::Named(token) => {
                let name = self.type_name(token);
                (name.clone(), name)
            }
            _ => <[&str; 2]>::from(primitive(element)).map(str::to_owned).into(),
        };
        let is_any = layers.is_empty() && *element == Type::Any;
        let (prefix, suffix) = if optional && layers.is_empty() && !is_any {
            ("*".to_owned(), "Ptr".to_owned())
        } else {
            (Layer::prefix(&layers), Layer::suffix(&layers))
        };
        Spelled {
            plain: prefix + &plain,
            input: format!("{stem}{suffix}Input"),
            output: format!("{stem}{}Output", if is_any { "Any" } else { &suffix }),
        }
    }

    /// With its package, if that is another.
    pub fn type_name(&mut self, token: &Token) -> String {
        let (package, name) = (self.job.package, names::named_type(self.job.package, token));
        let declaring = self.layout.of_type(token);
        let is_at_hand = match self.home {
            Home::Module(module) => paths::share_a_package(package, module, token.module()),
            Home::Declaring(own) => std::ptr::eq(own, declaring),
        };
        if is_at_hand { name } else { format!("{}.{name}", self.sibling(declaring)) }
    }

    /// Imports another package of the SDK. The suffix keeps its name apart from locals and from the other imports.
    pub fn sibling(&mut self, other: &GoPackage) -> String {
        let path = format!("{}/{}", paths::module_path(self.job.package, self.job.version), other.folder);
        let mut name = format!("{}{IMPORT_SUFFIX}", other.name.to_ascii_lowercase());
        while self.siblings.iter().any(|(other, taken)| *taken == name && *other != path) {
            name.push_str(IMPORT_SUFFIX);
        }
        self.siblings.entry(path).or_insert(name).clone()
    }

    fn below_root(&self, subfolder: &str) -> String {
        format!("{}/{subfolder}", paths::import_path(self.job.package, self.job.version, ROOT_MODULE))
    }
}

/// The plain type, and the start of the names of its input and output types.
pub fn primitive(ty: &Type) -> (&'static str, &'static str) {
    match ty {
        Type::String => ("string", "pulumi.String"),
        Type::Boolean => ("bool", "pulumi.Bool"),
        Type::Integer | Type::LargeInteger => ("int", "pulumi.Int"),
        Type::Number => ("float64", "pulumi.Float64"),
        _ => ("interface{}", "pulumi."),
    }
}

/// Pulumi's SDK has every collection of primitives of up to three layers but one.
fn pulumi_has(layers: &[Layer]) -> bool {
    layers.len() <= 3 && layers != [Layer::Map, Layer::Array, Layer::Array]
}
