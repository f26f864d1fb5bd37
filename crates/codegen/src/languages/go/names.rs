//! How Go spells each thing, and the names that follow from a spelling.

use model::{EnumValue, LanguageId, Package, Property, Spellings, Token};

use super::{paths, settle};
use crate::naming::{Naming, Respelling, joined_words, lower_first, upper_first};
use crate::outline::Owner;

pub const ID: LanguageId = LanguageId { sdk: "go", code: "go" };

#[rustfmt::skip]
pub const KEYWORDS: [&str; 25] = [
    "break", "case", "chan", "const", "continue", "default", "defer", "else", "fallthrough", "for", "func", "go",
    "goto", "if", "import", "interface", "map", "package", "range", "return", "select", "struct", "switch", "type",
    "var",
];
/// What the body of a provider function needs to see.
const IN_FUNCTION_BODY: [&str; 13] =
    ["args", "bool", "ctx", "err", "error", "float64", "int", "internal", "nil", "opts", "pulumi", "result", "string"];
/// Ends the name under which a file imports another package of the SDK.
pub const IMPORT_SUFFIX: &str = "Types";

/// Pulumi's generator lets no field have these names, in any struct.
pub const RESERVED_FIELDS: [&str; 4] = ["ElementType", "GetProvider", "ID", "URN"];
/// An accessor of one of these names would hide what every output type has, or had when the rule was made.
const OUTPUT_MEMBERS: [&str; 5] = ["ApplyT", "ApplyTWithContext", "ElementType", "IsSecret", "OutputState"];

/// Starts with a capital, whatever the name starts with.
pub fn exported(name: &str) -> String {
    let name = joined_words(name.trim_start_matches(['_', '-']));
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) { name } else { format!("X{name}") }
}

/// A resource, a function or a type.
pub fn declared(token: &Token, spellings: &Spellings) -> String {
    exported(spellings.get(ID).unwrap_or(token.name()))
}

pub fn resource(package: &Package, token: &Token) -> String {
    let spell = |resource: &model::Resource| declared(token, &resource.spellings);
    package.resources.get(token).map_or_else(|| "Provider".to_owned(), spell)
}

pub fn function(package: &Package, token: &Token) -> String {
    declared(token, &package.functions[token].spellings)
}

/// Whatever is neither a resource nor a function belongs to the provider.
pub fn member(package: &Package, owner: Owner) -> String {
    match owner {
        Owner::Resource(token) => resource(package, token),
        Owner::Function(token) => function(package, token),
        Owner::Provider | Owner::Config | Owner::Module => "Provider".to_owned(),
    }
}

pub fn named_type(package: &Package, token: &Token) -> String {
    declared(token, &package.types[token].spellings)
}

pub fn field(property: &Property) -> String {
    exported(property.spellings.get(ID).unwrap_or(&property.name))
}

/// The method of `TOutput` that gives a field.
pub fn accessor(field: &str) -> String {
    if OUTPUT_MEMBERS.contains(&unreserved(field)) { format!("Get{field}") } else { field.to_owned() }
}

/// The method of `TPtrOutput` that gives a field.
pub fn pointer_accessor(field: &str) -> String {
    let name = unreserved(field);
    if OUTPUT_MEMBERS.contains(&name) || name == "Elem" { format!("{name}Prop") } else { name.to_owned() }
}

fn unreserved(field: &str) -> &str {
    field.strip_suffix('_').filter(|name| RESERVED_FIELDS.contains(name)).unwrap_or(field)
}

/// Distinct fields give distinct parameters.
pub fn parameter(property: &Property) -> String {
    let name = lower_first(&field(property));
    let is_taken = KEYWORDS.contains(&name.as_str()) || IN_FUNCTION_BODY.contains(&name.as_str());
    if is_taken || name.ends_with("Arg") || name.ends_with(IMPORT_SUFFIX) { name + "Arg" } else { name }
}

/// What follows an enum's name in the constant for a value. `suffixes` are those of the enum's other names.
pub fn constant_suffix(value: &EnumValue, suffixes: &[String]) -> String {
    let suffix = upper_first(&value.name);
    if suffixes.contains(&suffix) {
        format!("{suffix}_")
    } else if suffix.contains('_') && !suffix.starts_with('_') {
        format!("_{suffix}")
    } else {
        suffix
    }
}

pub struct Names;

impl Naming for Names {
    fn settle(&self, package: &mut Package) -> Vec<Respelling> {
        settle::settle(package)
    }

    fn module_name(&self, package: &Package, module: &str) -> String {
        paths::subfolder(package, module)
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
        field(property)
    }
}
