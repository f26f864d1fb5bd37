//! How Java spells each thing, and the classes that follow from a spelling.

use model::{LanguageId, Package, Property, ROOT_MODULE, Spellings, Token};

use super::settings::{KEYWORDS, Settings};
use super::settle;
use crate::literal;
use crate::naming::file_names::not_a_device;
use crate::naming::{self, Naming, Respelling, lower_first, upper_first};
use crate::outline::{Outline, Reach};

pub const ID: LanguageId = LanguageId { sdk: "java", code: "java" };

/// What every class inherits, and the one static method that ours add.
const METHODS: [&str; 10] =
    ["builder", "clone", "equals", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"];
#[rustfmt::skip]
const RESOURCE_METHODS: [&str; 11] = [
    "getChildResources", "getId", "getResourceName", "getResourceType", "getUrn", "id", "idFuture",
    "pulumiChildResources", "pulumiResourceName", "pulumiResourceType", "urn",
];
pub const INPUTS: &str = "inputs";
pub const OUTPUTS: &str = "outputs";
pub const ENUMS: &str = "enums";
/// The most that a class file holds in one string.
pub const LONGEST_LITERAL: usize = 65_535;

/// The classes that an object type can have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Takes outputs as well as values.
    Args,
    /// In the arguments of a function's plain form.
    Plain,
    Output,
    Config,
}

impl Form {
    pub fn all_for(reach: Reach) -> impl Iterator<Item = Self> {
        let forms = [
            (Self::Args, reach.resource_input || reach.state || reach.function_input),
            (Self::Plain, reach.function_input),
            (Self::Output, reach.resource_output || reach.function_output),
            // It has the name of the plain form, which then serves for both.
            (Self::Config, reach.config && !reach.function_input),
        ];
        forms.into_iter().filter_map(|(form, exists)| exists.then_some(form))
    }

    /// Relative to the module's package.
    pub fn class(self, name: &str) -> String {
        match self {
            Self::Args => format!("{INPUTS}.{name}Args"),
            Self::Plain | Self::Config => format!("{INPUTS}.{name}"),
            Self::Output => format!("{OUTPUTS}.{name}"),
        }
    }
}

pub fn identifier(name: &str) -> String {
    let name = naming::identifier(&name.replace('-', ""));
    if KEYWORDS.contains(&name.as_str()) { name + "_" } else { name }
}

pub fn method(name: &str) -> String {
    let name = identifier(name);
    if METHODS.contains(&name.as_str()) { name + "_" } else { name }
}

/// In full.
pub fn java_package(package: &Package, module: &str) -> String {
    let root = format!("{}.{}", Settings::of(package).base_package, segment(package, &package.name));
    if module == ROOT_MODULE { root } else { format!("{root}.{}", segment(package, module)) }
}

/// Below the root package.
pub fn module(package: &Package, module: &str) -> String {
    if module == ROOT_MODULE { String::new() } else { segment(package, module) }
}

fn segment(package: &Package, name: &str) -> String {
    let derived = || name.split('/').map(|part| not_a_device(identifier(part))).collect::<Vec<_>>().join(".");
    Settings::of(package).packages.get(name).cloned().unwrap_or_else(derived)
}

/// A class, or what a function's classes start with.
pub fn declared(token: &Token, spellings: &Spellings) -> String {
    identifier(&upper_first(spellings.get(ID).unwrap_or(token.name())))
}

pub fn resource(package: &Package, token: &Token) -> String {
    let spell = |resource: &model::Resource| declared(token, &resource.spellings);
    package.resources.get(token).map_or_else(|| "Provider".to_owned(), spell)
}

pub fn function_stem(package: &Package, token: &Token) -> String {
    declared(token, &package.functions[token].spellings)
}

/// The methods that give an output, and a future.
pub fn function_methods(stem: &str) -> [String; 2] {
    [method(&lower_first(stem)), lower_first(stem) + "Plain"]
}

/// The class that has a module's functions.
pub fn functions_class(package: &Package, module: &str) -> String {
    let name = if module == ROOT_MODULE { &package.name } else { module };
    identifier(&format!("{}Functions", upper_first(name.rsplit('/').next().unwrap_or_default())))
}

/// The type that may have the name of a data source's result.
pub fn namesake_of_result(token: &Token, stem: &str) -> Token {
    Token::nested(token.package(), token.module(), &format!("{stem}Result"))
}

/// Relative to the module's package.
pub fn result_class(package: &Package, outline: &Outline, token: &Token) -> String {
    let stem = function_stem(package, token);
    let mut namesakes = [namesake_of_result(token, &stem), namesake_of_result(token, &lower_first(&stem))].into_iter();
    let is_taken = namesakes.any(|other| {
        package.object(&other).is_some()
            && named_type(package, &other) == format!("{stem}Result")
            && Form::all_for(outline.reach(&other)).any(|form| form == Form::Output)
    });
    format!("{OUTPUTS}.{stem}{}Result", if is_taken { "Invoke" } else { "" })
}

pub fn named_type(package: &Package, token: &Token) -> String {
    declared(token, &package.types[token].spellings)
}

/// In full. An enum has only one form.
pub fn type_class(package: &Package, token: &Token, form: Form) -> String {
    let name = named_type(package, token);
    let class = if package.object(token).is_some() { form.class(&name) } else { format!("{ENUMS}.{name}") };
    format!("{}.{class}", java_package(package, token.module()))
}

/// Its getter and its setters.
pub fn property(property: &Property) -> String {
    method(property.spellings.get(ID).unwrap_or(&property.name))
}

pub fn resource_getter(name: &str) -> String {
    if RESOURCE_METHODS.contains(&name) { format!("{name}_") } else { name.to_owned() }
}

/// Java reads `\u000d` as the end of the line, even in a string.
pub fn escaped(text: &str) -> String {
    text.split('\r').map(literal::escaped).collect::<Vec<_>>().join("\\r")
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text))
}

pub struct Names;

impl Naming for Names {
    fn settle(&self, package: &mut Package) -> Vec<Respelling> {
        settle::settle(package)
    }

    fn module_name(&self, package: &Package, module: &str) -> String {
        self::module(package, module)
    }

    fn resource_name(&self, package: &Package, token: &Token) -> String {
        resource(package, token)
    }

    fn function_name(&self, package: &Package, token: &Token) -> String {
        let [method, _] = function_methods(&function_stem(package, token));
        format!("{}.{method}", functions_class(package, token.module()))
    }

    fn type_name(&self, package: &Package, token: &Token) -> String {
        named_type(package, token)
    }

    fn property_name(&self, property: &Property) -> String {
        self::property(property)
    }
}
