//! How C# spells each thing, and the classes that follow from a spelling.

use base::{Error, Result};
use model::{Enum, EnumValue, LanguageId, Package, Property, ROOT_MODULE, Spellings, Token, is_identifier};

use super::settle;
use crate::languages::dotnet::settings::Settings;
use crate::naming::{Naming, Respelling, joined_words};
use crate::outline::Reach;

pub const ID: LanguageId = LanguageId { sdk: "dotnet", code: "csharp" };

#[rustfmt::skip]
const KEYWORDS: [&str; 82] = [
    "__arglist", "__makeref", "__reftype", "__refvalue", "abstract", "as", "await", "base", "bool", "break", "byte",
    "case", "catch", "char", "checked", "class", "const", "continue", "decimal", "default", "delegate", "do", "double",
    "else", "enum", "event", "explicit", "extern", "false", "finally", "fixed", "float", "for", "foreach", "goto", "if",
    "implicit", "in", "int", "interface", "internal", "is", "lock", "long", "namespace", "new", "null", "object",
    "operator", "out", "override", "params", "private", "protected", "public", "readonly", "ref", "return", "sbyte",
    "sealed", "short", "sizeof", "stackalloc", "static", "string", "struct", "switch", "this", "throw", "true", "try",
    "typeof", "uint", "ulong", "unchecked", "unsafe", "ushort", "using", "virtual", "void", "volatile", "while",
];
/// What every class inherits, and so cannot declare without a warning.
pub const OBJECT_MEMBERS: [&str; 6] =
    ["Equals", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals", "ToString"];
/// A class of one of these names would hide a namespace or an attribute from the code beside it.
pub const IN_EVERY_NAMESPACE: [&str; 7] = [
    "EnumTypeAttribute",
    "InputAttribute",
    "Inputs",
    "OutputAttribute",
    "OutputConstructorAttribute",
    "OutputTypeAttribute",
    "Outputs",
];
pub const IN_ROOT_NAMESPACE: [&str; 4] = ["Provider", "ProviderArgs", "ProviderTerraformConfigResult", "Utilities"];
pub const CONFIG_CLASS: &str = "Config";
pub const CONFIG_TYPES: &str = "Types";
/// For a namespace whose own name is taken.
pub const MODULE_SUFFIX: &str = "Module";

/// The classes that an object type can have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Takes inputs: in a resource's arguments, or in those of `Invoke`.
    Args,
    /// Takes plain values, in the arguments of `InvokeAsync`.
    Plain,
    State,
    Output,
    Config,
}

impl Form {
    pub fn all_for(reach: Reach) -> impl Iterator<Item = Self> {
        let forms = [
            (Self::Args, reach.resource_input || reach.state || reach.function_input),
            (Self::Plain, reach.function_input),
            (Self::State, reach.state),
            (Self::Output, reach.resource_output || reach.function_output),
            (Self::Config, reach.config),
        ];
        forms.into_iter().filter_map(|(form, exists)| exists.then_some(form))
    }

    /// The namespace or class that holds the form.
    pub fn container(self) -> &'static str {
        match self {
            Self::Args | Self::Plain | Self::State => "Inputs",
            Self::Output => "Outputs",
            Self::Config => CONFIG_TYPES,
        }
    }

    pub fn suffix(self, reach: Reach) -> &'static str {
        match self {
            Self::Args if reach.function_input => "InputArgs",
            Self::Args | Self::Plain => "Args",
            Self::State => "GetArgs",
            Self::Output if reach.function_input || reach.function_output => "Result",
            Self::Output | Self::Config => "",
        }
    }
}

pub fn identifier(name: &str) -> String {
    let name = joined_words(name);
    // No other keyword is left once the first letter is a capital.
    let is_keyword = name.starts_with('_') && KEYWORDS.contains(&name.as_str());
    if is_identifier(&name) && !is_keyword { name } else { format!("_{name}") }
}

/// In full. That of the root module also names the project, the assembly and the NuGet package.
pub fn namespace(package: &Package, module: &str) -> String {
    let settings = Settings::of(package);
    let name = settings.namespaces.get(&package.name).cloned().unwrap_or_else(|| identifier(&package.name));
    match self::module(package, module) {
        module if module.is_empty() => format!("{}.{name}", settings.root_namespace),
        module => format!("{}.{name}.{module}", settings.root_namespace),
    }
}

/// Below the root namespace.
pub fn module(package: &Package, module: &str) -> String {
    if module == ROOT_MODULE {
        return String::new();
    }
    let derived = || module.split('/').map(identifier).collect::<Vec<_>>().join(".");
    let name = Settings::of(package).namespaces.get(module).cloned().unwrap_or_else(derived);
    let first = name.split('.').next().unwrap_or_default();
    let is_taken = IN_EVERY_NAMESPACE.contains(&first)
        || IN_ROOT_NAMESPACE.contains(&first)
        || (first == CONFIG_CLASS && !package.config.is_empty());
    if is_taken { yielded(&name) } else { name }
}

pub fn yielded(namespace: &str) -> String {
    let (first, rest) = namespace.split_at(namespace.find('.').unwrap_or(namespace.len()));
    [first, MODULE_SUFFIX, rest].concat()
}

/// The package's own subclass of the attribute by which the runtime finds resource classes.
pub fn resource_attribute(package: &Package) -> String {
    format!("{}ResourceType", namespace(package, ROOT_MODULE).rsplit('.').next().unwrap_or_default())
}

/// A resource, a function or a type.
pub fn declared(token: &Token, spellings: &Spellings) -> String {
    identifier(spellings.get(ID).unwrap_or(token.name()))
}

pub fn resource(package: &Package, token: &Token) -> String {
    let spell = |resource: &model::Resource| declared(token, &resource.spellings);
    package.resources.get(token).map_or_else(|| "Provider".to_owned(), spell)
}

pub fn function(package: &Package, token: &Token) -> String {
    declared(token, &package.functions[token].spellings)
}

pub fn named_type(package: &Package, token: &Token) -> String {
    declared(token, &package.types[token].spellings)
}

/// Without the `Inputs.` or `Outputs.` before it.
pub fn class_name(package: &Package, reach: Reach, token: &Token, form: Form) -> String {
    named_type(package, token) + form.suffix(reach)
}

pub fn property(property: &Property) -> String {
    identifier(property.spellings.get(ID).unwrap_or(&property.name))
}

/// The runtime matches a constructor's parameters to wire names, so a keyword is escaped and not changed.
pub fn parameter(name: &str) -> String {
    if KEYWORDS.contains(&name) { format!("@{name}") } else { name.to_owned() }
}

pub fn enum_member(enum_name: &str, enumeration: &Enum, value: &EnumValue) -> String {
    let own = identifier(&value.name);
    let is_sibling = |name: &str| enumeration.values.iter().any(|other| identifier(&other.name) == name);
    let mut name = own.clone();
    while name == enum_name || OBJECT_MEMBERS.contains(&name.as_str()) || (name != own && is_sibling(&name)) {
        name.push_str("Value");
    }
    name
}

/// The namespaces that settings give are put into code and file names as they are.
pub fn check(package: &Package) -> Result<()> {
    let settings = Settings::of(package);
    let is_valid = |name: &&String| name.split('.').all(|part| is_identifier(part) && !KEYWORDS.contains(&part));
    match settings.namespaces.values().chain([&settings.root_namespace]).find(|name| !is_valid(name)) {
        None => Ok(()),
        Some(name) => Err(Error::input(format!("{name:?} is not a C# namespace"))
            .at("bridgegen.toml")
            .remedy("use letters, digits and dots, as in Acme.Cloud, and run `tfgen`")),
    }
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
        function(package, token)
    }

    fn type_name(&self, package: &Package, token: &Token) -> String {
        named_type(package, token)
    }

    fn property_name(&self, property: &Property) -> String {
        self::property(property)
    }
}
