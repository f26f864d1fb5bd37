//! TypeScript's way to write types, members and comments.

use std::collections::BTreeSet;

use base::Result;
use model::{Package, Presence, Property, ROOT_MODULE, Shape, Token, Type};
use serde::Serialize;

use crate::languages::nodejs::names;
use crate::languages::nodejs::names::ID;
use crate::literal;
use crate::literal::{quoted, quoted_list};
use crate::outline::accepted;
use crate::scalars::underlying;
use crate::sdk::{Job, comment};

pub const JSON_WORDS: [&str; 3] = ["null", "false", "true"];
const INDENT: &str = "    ";

/// Where named types are declared: `types/<place>` for the root module, and `types/<place>/<module>` for the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Input,
    Output,
    Enums,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Takes promises and Outputs at every level.
    Input,
    /// An argument of a function's plain form.
    Plain,
    Output,
}

#[derive(Serialize)]
pub struct FieldView {
    pub doc: String,
    pub declaration: String,
}

/// Writes the types of one file, and notes what that file must import.
#[derive(Clone)]
pub struct Writer<'a> {
    job: &'a Job<'a>,
    module: &'a str,
    /// The way from this file to the SDK's root.
    root: &'static str,
    /// What this file declares itself.
    own: Option<Place>,
    pub imported: BTreeSet<Place>,
}

impl Place {
    pub const ALL: [Self; 3] = [Self::Input, Self::Output, Self::Enums];

    pub fn name(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Output => "output",
            Self::Enums => "enums",
        }
    }

    fn alias(self) -> &'static str {
        match self {
            Self::Input => "inputs",
            Self::Output => "outputs",
            Self::Enums => "enums",
        }
    }

    /// From the SDK's root, with no extension.
    pub fn path(self, module: &str) -> String {
        format!("types/{}/{}", self.name(), names::module(module)).trim_end_matches('/').to_owned()
    }
}

pub fn root_of(module: &str) -> &'static str {
    if module == ROOT_MODULE { "." } else { ".." }
}

impl<'a> Writer<'a> {
    /// For a file in the module's own folder.
    pub fn new(job: &'a Job<'a>, module: &'a str) -> Self {
        Self { job, module, root: root_of(module), own: None, imported: BTreeSet::new() }
    }

    /// For the file that declares the module's types of one place.
    pub fn declaring(job: &'a Job<'a>, module: &'a str, place: Place) -> Self {
        Self { root: if module == ROOT_MODULE { ".." } else { "../.." }, own: Some(place), ..Self::new(job, module) }
    }

    pub fn imports(&self, with_pulumi: bool) -> Vec<String> {
        let import = |place: &Place| {
            format!("import * as {} from \"{}/{}\";", place.alias(), self.root, place.path(self.module))
        };
        let pulumi = with_pulumi.then(|| "import * as pulumi from \"@pulumi/pulumi\";".to_owned());
        pulumi.into_iter().chain(self.imported.iter().map(import)).collect()
    }

    pub fn interface(&self, name: &str, doc: &str, fields: &[FieldView]) -> Result<String> {
        #[derive(Serialize)]
        struct View<'a> {
            name: &'a str,
            doc: &'a str,
            fields: &'a [FieldView],
        }
        self.job.templates.render("interface", &View { name, doc, fields })
    }

    /// A member of an interface.
    pub fn field(&mut self, property: &Property, form: Form, presence: Presence) -> FieldView {
        let declaration = self.declaration(&names::property(property), property, form, presence);
        FieldView { doc: member_doc(property), declaration }
    }

    /// `name?: type`.
    pub fn declaration(&mut self, name: &str, property: &Property, form: Form, presence: Presence) -> String {
        let is_optional = presence != Presence::Required;
        let ty = match form {
            Form::Output => self.ty(&property.ty, form),
            _ => {
                accepted(property).map(|ty| self.offering(&property.allowed, ty, form)).collect::<Vec<_>>().join(" | ")
            }
        };
        let ty = match (form, is_optional) {
            (Form::Input, true) if ty != "any" => format!("pulumi.Input<{ty} | undefined>"),
            (Form::Input, false) if ty != "any" => format!("pulumi.Input<{ty}>"),
            _ => ty,
        };
        format!("{name}{}: {ty}", if is_optional { "?" } else { "" })
    }

    pub fn ty(&mut self, ty: &Type, form: Form) -> String {
        self.offering(&[], ty, form)
    }

    /// Editors offer the `allowed` strings. A bare `string` beside them would swallow them, and `string & {}` does not.
    fn offering(&mut self, allowed: &[String], ty: &Type, form: Form) -> String {
        match ty {
            Type::String if allowed.is_empty() => "string".to_owned(),
            Type::String => allowed.iter().map(|value| quoted(value) + " | ").collect::<String>() + "(string & {})",
            Type::Boolean => "boolean".to_owned(),
            Type::Integer | Type::LargeInteger | Type::Number => "number".to_owned(),
            Type::Any => "any".to_owned(),
            Type::Array(element) if form == Form::Plain && !allowed.is_empty() => {
                format!("({})[]", self.element(allowed, element, form))
            }
            Type::Array(element) => self.element(allowed, element, form) + "[]",
            Type::Map(element) => format!("{{ [key: string]: {} }}", self.element(allowed, element, form)),
            Type::Named(token) => self.reference(token, form),
        }
    }

    fn element(&mut self, allowed: &[String], ty: &Type, form: Form) -> String {
        let text = self.offering(allowed, ty, form);
        if form == Form::Input && *ty != Type::Any { format!("pulumi.Input<{text}>") } else { text }
    }

    fn reference(&mut self, token: &Token, form: Form) -> String {
        let named = &self.job.package.types[token];
        let mut name = names::class(token, &named.spellings);
        let place = match (&named.shape, form) {
            (Shape::Enum(_), _) => Place::Enums,
            (Shape::Object(_), Form::Output) => Place::Output,
            (Shape::Object(_), Form::Input | Form::Plain) => Place::Input,
        };
        if (place, form) == (Place::Input, Form::Input) && self.job.outline.reach(token).function_input {
            name += "Args";
        }
        if token.module() != self.module {
            return format!("import(\"{}/{}\").{name}", self.root, place.path(token.module()));
        }
        if self.own == Some(place) {
            return name;
        }
        self.imported.insert(place);
        format!("{}.{name}", place.alias())
    }
}

/// `name: { ... }`, which tells utilities.js about a property. Text is how providers and config get their values.
pub fn field_entry(package: &Package, property: &Property, is_sent_as_text: bool) -> String {
    let name = names::property(property);
    let default = property.default.as_ref();
    let env = default.map(|default| &default.env).filter(|env| !env.is_empty());
    let kind = match underlying(package, &property.ty) {
        Type::String => None,
        Type::Boolean => Some("boolean"),
        Type::Integer | Type::LargeInteger | Type::Number => Some("number"),
        _ => Some("json"),
    };
    let facts = [
        (name != property.name).then(|| format!("wire: {}", quoted(&property.name))),
        (property.input == Presence::Required).then(|| "required: true".to_owned()),
        (property.input == Presence::Absent).then(|| "outputOnly: true".to_owned()),
        property.secret.then(|| "secret: true".to_owned()),
        kind.filter(|_| is_sent_as_text || env.is_some()).map(|kind| format!("kind: \"{kind}\"")),
        env.map(|env| format!("env: {}", quoted_list(env))),
        default
            .and_then(|default| default.value.as_ref())
            .map(|value| format!("fallback: {}", literal::value(value, JSON_WORDS))),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    if facts.is_empty() { format!("{name}: {{}}") } else { format!("{name}: {{ {} }}", facts.join(", ")) }
}

pub fn member_doc(property: &Property) -> String {
    doc(INDENT, &property.description, property.deprecation.as_deref())
}

/// A whole JSDoc comment with its last line break, or nothing.
pub fn doc(indent: &str, description: &str, deprecation: Option<&str>) -> String {
    let mut lines = comment::description(description, ID);
    // Outside examples, where it is a decorator, a leading `@` would start a tag or a compiler directive.
    let mut is_example = false;
    for line in &mut lines {
        is_example ^= line.trim_start().starts_with("```");
        if !is_example && line.trim_start_matches([' ', '\t', '*', '/']).starts_with('@') {
            *line = line.replacen('@', "\\@", 1);
        }
    }
    lines.extend(deprecation.map(|message| format!("@deprecated {}", comment::one_line(message))));
    lines.iter_mut().filter(|line| line.contains("*/")).for_each(|line| *line = line.replace("*/", "*\\/"));
    match &lines[..] {
        [] => String::new(),
        [line] => [indent, "/** ", line.trim(), " */\n"].concat(),
        _ => {
            let rows = lines.iter().flat_map(|line| [indent, if line.is_empty() { " *" } else { " * " }, line, "\n"]);
            Vec::from_iter([indent, "/**\n"].into_iter().chain(rows).chain([indent, " */\n"])).concat()
        }
    }
}
