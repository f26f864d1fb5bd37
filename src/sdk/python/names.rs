//! How the Python SDK spells everything.

use heck::ToUpperCamelCase;

use foldhash::HashSet;

use crate::model::{CONFIG_MODULE, Language, Package, Property, ROOT_MODULE, Shape, Spellings, Token};
use crate::sdk::file_names::not_a_device;
use crate::sdk::outline::{Module, Outline, Reach};
use crate::sdk::scope::Scope;
use crate::sdk::settle::{self, Decision, Kind, PropertyRules, identifier};
use crate::sdk::{Respelling, upper_first};

const LANGUAGE: Language = Language::Python;
/// Those of Python 2 as well, as in published SDKs. Sorted.
const KEYWORDS: [&str; 37] = [
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del",
    "elif", "else", "except", "exec", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda",
    "nonlocal", "not", "or", "pass", "print", "raise", "return", "try", "while", "with", "yield",
];
/// What every package and every file of ours defines.
const IN_EVERY_MODULE: [&str; 3] = ["annotations", "outputs", "pulumi"];
const INHERITED: [&str; 8] = [
    "get",
    "get_provider",
    "id",
    "pulumi_resource_name",
    "pulumi_resource_type",
    "translate_input_property",
    "translate_output_property",
    "urn",
];
const INHERITED_BY_PROVIDER: [&str; 2] = ["package", "terraform_config"];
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

fn is_keyword(name: &str) -> bool {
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
    not_a_device(not_a_keyword(identifier(&package.languages.python.package_name)))
}

pub fn module(package: &Package, module: &str) -> String {
    if module == ROOT_MODULE {
        return String::new();
    }
    let given = package.languages.python.module_names.get(module);
    let name = public(identifier(&given.cloned().unwrap_or_else(|| module.to_ascii_lowercase())), "x");
    if name == "outputs" { name + "_" } else { not_a_device(not_a_keyword(name)) }
}

/// A resource's class, or the stem of a type's classes.
pub fn class(token: &Token, spellings: &Spellings) -> String {
    public(spellings.get(LANGUAGE).map_or_else(|| upper_first(&identifier(token.name())), str::to_owned), "X")
}

pub fn function(token: &Token, spellings: &Spellings) -> String {
    public(spellings.get(LANGUAGE).map_or_else(|| snake_case(token.name()), str::to_owned), "x")
}

pub fn property(property: &Property) -> String {
    public(property.spellings.get(LANGUAGE).map_or_else(|| snake_case(&property.name), str::to_owned), "x")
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

fn resource_twin(name: &str) -> Option<String> {
    matches!(name, "resource_name" | "opts").then(|| format!("{name}_"))
}

fn function_twin(name: &str) -> Option<String> {
    (name == "opts").then(|| format!("{name}_"))
}

/// The class and its arguments, which leave `...Args` to an input type of the same name.
pub fn resource_exports(name: &str, input_types: &HashSet<String>) -> [String; 2] {
    [name.to_owned(), format!("{name}{}Args", if input_types.contains(name) { "Init" } else { "" })]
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

pub fn settle(package: &mut Package) -> Vec<Respelling> {
    let mut respellings = settle_properties(package);
    let outline = Outline::new(package);
    let modules = outline.modules.iter();
    let decisions = modules.flat_map(|(name, module)| settle_module(package, &outline, name, module)).collect();
    respellings.extend(settle::record(package, LANGUAGE, decisions));
    respellings
}

fn settle_module(package: &Package, outline: &Outline, name: &str, members: &Module) -> Vec<Decision> {
    let mut scope = Scope::new(KEYWORDS.iter().chain(&IN_EVERY_MODULE));
    scope.reserve(KEYWORDS.iter().chain(&IN_EVERY_MODULE).map(|name| format!("outputs.{name}")));
    if name == ROOT_MODULE {
        scope.reserve(["Provider", "ProviderArgs", CONFIG_MODULE]);
        scope.reserve(outline.modules.keys().map(|name| module(package, name)));
    } else if name == CONFIG_MODULE {
        scope.reserve(package.config.iter().map(property));
    }
    let mut input_types = HashSet::default();
    let items = settle::items(members, LANGUAGE, [Kind::Object, Kind::Resource, Kind::Function, Kind::Enum]);
    let decisions = items.into_iter().filter_map(|item| {
        let (wanted, suffix) = match item.kind {
            Kind::Resource => (class(item.token, item.spellings), "Resource"),
            Kind::Function => (function(item.token, item.spellings), "_function"),
            Kind::Enum | Kind::Object => (class(item.token, item.spellings), "Type"),
        };
        let forms = |name: &str| match item.kind {
            Kind::Resource => resource_exports(name, &input_types).into(),
            Kind::Function => function_exports(item.token, name).into(),
            Kind::Enum => vec![name.to_owned()],
            Kind::Object => object_forms(name, outline.reach(item.token)),
        };
        let claim = scope.claim_first(item.token, &wanted, [format!("{wanted}{suffix}")], forms);
        if item.kind == Kind::Object && is_input(outline.reach(item.token)) {
            input_types.insert(claim.name.clone());
        }
        item.decide(claim)
    });
    decisions.collect()
}

fn object_forms(name: &str, reach: Reach) -> Vec<String> {
    let inputs = is_input(reach).then(|| [format!("{name}Args"), format!("{name}ArgsDict")]);
    let output = is_output(reach).then(|| format!("outputs.{name}"));
    let result = reach.function_output.then(|| format!("outputs.{name}Result"));
    inputs.into_iter().flatten().chain(output).chain(result).collect()
}

fn settle_properties(package: &mut Package) -> Vec<Respelling> {
    let anywhere = |name: &str| is_keyword(name) || name == "pulumi";
    let in_config = |name: &str| anywhere(name) || name == "outputs";
    let on_resource = |name: &str| anywhere(name) || INHERITED.contains(&name);
    let on_provider = |name: &str| on_resource(name) || INHERITED_BY_PROVIDER.contains(&name);
    let rules = |is_reserved, twin| PropertyRules { language: LANGUAGE, name: property, is_reserved, twin };
    let mut respellings = rules(&in_config, |_| None).settle(CONFIG_MODULE, &mut package.config);
    let provider = Token::provider(&package.name);
    respellings.extend(rules(&on_provider, resource_twin).settle(provider, &mut package.provider.properties));
    for (token, resource) in &mut package.resources {
        respellings.extend(rules(&on_resource, resource_twin).settle(token, &mut resource.properties));
    }
    for (token, function) in &mut package.functions {
        respellings.extend(rules(&anywhere, function_twin).settle(token, function.properties_mut()));
    }
    for (token, named) in &mut package.types {
        if let Shape::Object(object) = &mut named.shape {
            respellings.extend(rules(&anywhere, |_| None).settle(token, &mut object.properties));
        }
    }
    respellings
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
