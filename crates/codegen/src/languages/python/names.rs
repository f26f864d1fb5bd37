//! How the Python SDK spells everything.

use heck::ToUpperCamelCase;
use model::{LanguageId, Package, Property, ROOT_MODULE, Spellings, Token};

use super::settle;
use crate::languages::python::settings::Settings;
use crate::naming::file_names::not_a_device;
use crate::naming::{Naming, Respelling, identifier, upper_first};
use crate::outline::Reach;

pub const ID: LanguageId = LanguageId { sdk: "python", code: "python" };
/// Those of Python 2 as well, as in published SDKs. Sorted.
pub const KEYWORDS: [&str; 37] = [
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del",
    "elif", "else", "except", "exec", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda",
    "nonlocal", "not", "or", "pass", "print", "raise", "return", "try", "while", "with", "yield",
];

/// Published SDKs end a run of capitals before the `s` in these alone.
const SPLIT_BEFORE_S: [&str; 3] = ["openXJsonSerDe", "GetPublicIPs", "GetUptimeCheckIPs"];

/// Pulumi's way from camelCase, which differs from the usual one: `podCIDRs` is `pod_cidrs`, and `ipV4` is `ip_v4`.
pub fn snake_case(name: &str) -> String {
    let letters = name.as_bytes();
    let stays_with_run = |next: &u8| {
        next.is_ascii_uppercase() || next.is_ascii_digit() || (*next == b's' && !SPLIT_BEFORE_S.contains(&name))
    };
    let mut snake = String::with_capacity(name.len() + 4);
    for (index, letter) in letters.iter().enumerate() {
        let is_inside_run =
            || letters[index - 1].is_ascii_uppercase() && letters.get(index + 1).is_none_or(stays_with_run);
        if index > 0 && letter.is_ascii_uppercase() && !is_inside_run() {
            snake.push('_');
        }
        snake.push(if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase().into() } else { '_' });
    }
    if snake.starts_with(|first: char| first.is_ascii_digit()) {
        snake.insert(0, '_');
    }
    not_a_keyword(snake)
}

pub fn is_keyword(name: &str) -> bool {
    KEYWORDS.binary_search(&name).is_ok()
}

fn not_a_keyword(name: String) -> String {
    if is_keyword(&name) { name + "_" } else { name }
}

/// Names with a leading `_` are the generated code's own, and Python's star imports skip them.
fn public(name: String, prefix: &str) -> String {
    if name.starts_with('_') { format!("{prefix}{name}") } else { name }
}

pub fn import_package(package: &Package) -> String {
    not_a_device(not_a_keyword(identifier(&Settings::of(package).package_name)))
}

pub fn module(package: &Package, module: &str) -> String {
    if module == ROOT_MODULE {
        return String::new();
    }
    let given = Settings::of(package).module_names.get(module);
    let name = public(identifier(&given.cloned().unwrap_or_else(|| module.to_ascii_lowercase())), "x");
    if name == "outputs" { name + "_" } else { not_a_device(not_a_keyword(name)) }
}

/// A resource's class, or the stem of a type's classes.
pub fn class(token: &Token, spellings: &Spellings) -> String {
    public(spellings.get(ID).map_or_else(|| upper_first(&identifier(token.name())), str::to_owned), "X")
}

pub fn function(token: &Token, spellings: &Spellings) -> String {
    public(spellings.get(ID).map_or_else(|| snake_case(token.name()), str::to_owned), "x")
}

pub fn property(property: &Property) -> String {
    public(property.spellings.get(ID).map_or_else(|| snake_case(&property.name), str::to_owned), "x")
}

pub fn enum_member(name: &str) -> String {
    public(snake_case(name).to_ascii_uppercase(), "X")
}

/// The keyword argument for a property, in a resource's constructor and its `get`.
pub fn resource_parameter(name: &str) -> String {
    resource_twin(name).unwrap_or_else(|| name.to_owned())
}

/// The keyword argument for a property, in a function.
pub fn function_parameter(name: &str) -> String {
    function_twin(name).unwrap_or_else(|| name.to_owned())
}

pub fn resource_twin(name: &str) -> Option<String> {
    matches!(name, "resource_name" | "opts").then(|| format!("{name}_"))
}

pub fn function_twin(name: &str) -> Option<String> {
    (name == "opts").then(|| format!("{name}_"))
}

/// The class and its arguments, which leave `...Args` to an input type of the same name.
pub fn resource_exports(name: &str, is_input_type: bool) -> [String; 2] {
    [name.to_owned(), format!("{name}{}Args", if is_input_type { "Init" } else { "" })]
}

/// The two functions, the result's class, and its awaitable twin.
pub fn function_exports(token: &Token, name: &str) -> [String; 4] {
    let is_derived = name == snake_case(token.name());
    let stem = if is_derived { upper_first(&identifier(token.name())) } else { name.to_upper_camel_case() };
    [name.to_owned(), format!("{name}_output"), format!("{stem}Result"), format!("Awaitable{stem}Result")]
}

pub fn is_input(reach: Reach) -> bool {
    reach.resource_input || reach.state || reach.function_input
}

pub fn is_output(reach: Reach) -> bool {
    reach.resource_output || reach.config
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
        package.resources.get(token).map_or_else(|| "Provider".to_owned(), |it| class(token, &it.spellings))
    }

    fn function_name(&self, package: &Package, token: &Token) -> String {
        function(token, &package.functions[token].spellings)
    }

    fn type_name(&self, package: &Package, token: &Token) -> String {
        class(token, &package.types[token].spellings)
    }

    fn property_name(&self, property: &Property) -> String {
        self::property(property)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn snake_case_is_that_of_published_sdks() {
        let expected = "ipv6Address=ipv6_address rule1=rule1 HTTPServer=http_server aBC=a_bc SHA256Hash=sha256_hash \
            podCIDRs=pod_cidrs openXJsonSerDe=open_x_json_ser_de GetPublicIPs=get_public_i_ps from=from_ print=print_ \
            type=type ipV4=ip_v4 getZone=get_zone a-b=a_b";
        for (name, snake) in expected.split(' ').filter_map(|pair| pair.split_once('=')) {
            assert_eq!(snake_case(name), snake);
        }
        assert!(KEYWORDS.is_sorted());
    }
}
