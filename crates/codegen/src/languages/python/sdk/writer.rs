//! Writes the annotations of one file, and notes what that file must import.

use std::collections::{BTreeMap, BTreeSet};

use base::Result;
use model::{Property, ROOT_MODULE, Shape, Token, Type};
use serde::Serialize;

use super::syntax::FieldView;
use crate::languages::python::names;
use crate::languages::python::settings::Settings;
use crate::literal::{quoted, quoted_list};
use crate::outline::accepted;
use crate::sdk::{Job, NOTICE, comment};

/// The names that a file takes from elsewhere, by the module that they come from.
const WORDS: [(&str, &[&str]); 4] = [
    ("builtins", &["bool", "float", "int", "staticmethod", "str"]),
    ("collections.abc", &["Mapping", "Sequence"]),
    ("typing", &["Any", "Literal", "overload"]),
    ("typing_extensions", &["NotRequired", "TypedDict", "deprecated"]),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// An input class's field. The runtime reads it, and wants one class for each object.
    Class,
    /// Takes an object's class or its dict, and Outputs at every level.
    Either,
    /// The same with no Outputs, for a function's plain form.
    Plain,
    /// Part of a resource's outputs.
    Output,
    /// Part of a function's result.
    Result,
}

#[derive(Serialize)]
pub struct Header {
    notice: &'static str,
    imports: Vec<String>,
    exports: String,
}

pub struct Writer<'a> {
    pub job: &'a Job<'a>,
    module: &'a str,
    /// How many folders lie between the module's own and this file.
    depth: usize,
    /// The words that a field or class of this file hides, which are then reached through their modules.
    hidden: BTreeSet<&'static str>,
    words: BTreeMap<&'static str, BTreeSet<&'static str>>,
    /// Each is a schema module and one of its files `_inputs`, `outputs` and `_enums`.
    fronts: BTreeSet<(&'a str, &'static str)>,
}

impl<'a> Writer<'a> {
    /// `declared` holds the name of every field, class and function of the file.
    pub fn new(job: &'a Job<'a>, module: &'a str, depth: usize, declared: impl IntoIterator<Item = String>) -> Self {
        let words = || WORDS.iter().flat_map(|(_, words)| words.iter().copied());
        let hidden = declared.into_iter().filter_map(|name| words().find(|word| *word == name)).collect();
        Self { job, module, depth, hidden, words: BTreeMap::new(), fronts: BTreeSet::new() }
    }

    pub fn word(&mut self, word: &'static str) -> String {
        let source = WORDS.iter().find(|(_, words)| words.contains(&word)).map_or("builtins", |(source, _)| source);
        let is_hidden = self.hidden.contains(word);
        if is_hidden || source != "builtins" {
            self.words.entry(source).or_default().insert(word);
        }
        if is_hidden { format!("{}.{word}", alias(source)) } else { word.to_owned() }
    }

    /// The decorator that tells type checkers.
    pub fn deprecation(&mut self, message: Option<&str>) -> Option<String> {
        message.map(|message| {
            format!("@{}({}, category=None)", self.word("deprecated"), quoted(&comment::one_line(message)))
        })
    }

    pub fn class(&self, heading: &str, doc: &str, fields: &[FieldView]) -> Result<String> {
        #[derive(Serialize)]
        struct View<'a> {
            heading: &'a str,
            doc: &'a str,
            fields: &'a [FieldView],
        }
        self.job.templates.render("class", &View { heading, doc, fields })
    }

    /// A property's whole annotation.
    pub fn annotation(&mut self, property: &'a Property, form: Form, is_optional: bool) -> String {
        let mut options = match form {
            Form::Output | Form::Result => vec![self.ty(&property.ty, form)],
            _ => accepted(property).map(|ty| self.offering(&property.allowed, ty, form)).collect(),
        };
        if property.ty == Type::Any {
            return options.swap_remove(0);
        }
        options.extend(is_optional.then(|| "None".to_owned()));
        as_input(options.join(" | "), form)
    }

    pub fn ty(&mut self, ty: &'a Type, form: Form) -> String {
        self.offering(&[], ty, form)
    }

    /// Editors offer the `allowed` strings.
    fn offering(&mut self, allowed: &[String], ty: &'a Type, form: Form) -> String {
        match ty {
            Type::String if allowed.is_empty() => self.word("str"),
            Type::String => format!("{}{} | {}", self.word("Literal"), quoted_list(allowed), self.word("str")),
            Type::Boolean => self.word("bool"),
            Type::Integer | Type::LargeInteger => self.word("int"),
            Type::Number => self.word("float"),
            Type::Any => self.word("Any"),
            Type::Array(element) => format!("{}[{}]", self.word("Sequence"), self.element(allowed, element, form)),
            Type::Map(element) => {
                format!("{}[{}, {}]", self.word("Mapping"), self.word("str"), self.element(allowed, element, form))
            }
            Type::Named(token) => self.reference(token, form),
        }
    }

    fn element(&mut self, allowed: &[String], ty: &'a Type, form: Form) -> String {
        let text = self.offering(allowed, ty, form);
        if *ty == Type::Any { text } else { as_input(text, form) }
    }

    /// Always through the module's front, which loads the type's file only once the runtime asks.
    fn reference(&mut self, token: &'a Token, form: Form) -> String {
        let named = &self.job.package.types[token];
        let (front, suffix) = match (&named.shape, form) {
            (Shape::Enum(_), _) => ("_enums", ""),
            (_, Form::Output) => ("outputs", ""),
            (_, Form::Result) => ("outputs", "Result"),
            (_, Form::Class | Form::Either | Form::Plain) => ("_inputs", "Args"),
        };
        self.fronts.insert((token.module(), front));
        let name =
            [&self.front_alias(token.module(), front), ".", &names::class(token, &named.spellings), suffix].concat();
        let takes_dict = front == "_inputs" && form != Form::Class && !Settings::of(self.job.package).classes_only;
        if takes_dict { [&name, " | ", &name, "Dict"].concat() } else { name }
    }

    fn front_alias(&self, module: &str, front: &str) -> String {
        let front = front.trim_start_matches('_');
        match module {
            _ if module == self.module => format!("_{front}"),
            ROOT_MODULE => format!("_{front}_of_root"),
            _ => format!("_{front}_in_{}", names::module(self.job.package, module)),
        }
    }

    /// `modules` are imported whole, as `pulumi` and `typing as _typing` are.
    pub fn imports(&self, modules: &[&str], with_utilities: bool) -> Vec<String> {
        let mut whole: BTreeSet<String> = modules.iter().map(|module| format!("import {module}")).collect();
        let mut imports = Vec::new();
        for (source, words) in &self.words {
            let (hidden, plain): (Vec<&str>, Vec<&str>) = words.iter().partition(|word| self.hidden.contains(*word));
            whole.extend((!hidden.is_empty()).then(|| format!("import {source} as {}", alias(source))));
            imports.extend((!plain.is_empty()).then(|| format!("from {source} import {}", plain.join(", "))));
        }
        let own = ".".repeat(self.depth + 1);
        let root = if self.module == ROOT_MODULE { own.clone() } else { format!("{own}.") };
        imports.extend(with_utilities.then(|| format!("from {root} import _utilities")));
        for &(module, front) in &self.fronts {
            let source = if module == self.module {
                own.clone()
            } else {
                format!("{root}{}", names::module(self.job.package, module))
            };
            let alias = self.front_alias(module, front);
            let renaming = if alias == front { String::new() } else { format!(" as {alias}") };
            imports.push(format!("from {source} import {front}{renaming}"));
        }
        whole.into_iter().chain(imports).collect()
    }

    pub fn header(&self, modules: &[&str], with_utilities: bool, exports: &[String]) -> Header {
        Header { notice: NOTICE, imports: self.imports(modules, with_utilities), exports: quoted_list(exports) }
    }
}

fn as_input(annotation: String, form: Form) -> String {
    if matches!(form, Form::Class | Form::Either) { ["pulumi.Input[", &annotation, "]"].concat() } else { annotation }
}

fn alias(source: &str) -> String {
    format!("_{}", source.replace('.', "_"))
}
