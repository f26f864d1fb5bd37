//! How the Node SDK spells everything.

use crate::model::{CONFIG_MODULE, Language, Package, Property, ROOT_MODULE, Shape, Spellings, Token};
use crate::sdk::file_names::not_a_device;
use crate::sdk::outline::{Module, Outline, Reach};
use crate::sdk::scope::Scope;
use crate::sdk::settle::{self, Decision, Kind, PropertyRules, identifier};
use crate::sdk::{Respelling, upper_first};

const LANGUAGE: Language = Language::Nodejs;
/// What a declaration cannot be called: keywords, predefined types, and the names that our files use.
const RESERVED: &str = "any arguments await bigint boolean break case catch class const continue debugger default \
    definition delete do else enum enums eval export exports extends false finally for function if implements import \
    in inputs instanceof interface let module never new null number object outputs package private protected public \
    pulumi require return static string super switch symbol this throw true try typeof undefined unknown utilities \
    var void while with yield";
/// What Pulumi's resources inherit, and need to keep.
const INHERITED: &str = "constructor getProvider hasOwnProperty id isPrototypeOf propertyIsEnumerable toLocaleString \
    toString urn valueOf";
const INHERITED_BY_PROVIDER: [&str; 2] = ["pkg", "terraformConfig"];
const RESERVED_MODULES: [&str; 6] = ["default", "node_modules", "package", "tsconfig", "types", "utilities"];

/// Both the folder and the name under which the root exports it.
pub fn module(module: &str) -> String {
    if module == ROOT_MODULE {
        return String::new();
    }
    let name = identifier(&module.to_ascii_lowercase());
    if name == ROOT_MODULE || RESERVED_MODULES.contains(&name.as_str()) { name + "_" } else { not_a_device(name) }
}

/// In `types.input` and `types.output` a module keeps its capitals.
pub fn namespace(module: &str) -> String {
    if module == "default" { "default_".to_owned() } else { identifier(module) }
}

/// A resource's class, or a type's interface.
pub fn class(token: &Token, spellings: &Spellings) -> String {
    spellings.get(LANGUAGE).map_or_else(|| upper_first(&identifier(token.name())), str::to_owned)
}

pub fn function(token: &Token, spellings: &Spellings) -> String {
    spellings.get(LANGUAGE).map_or_else(|| identifier(token.name()), str::to_owned)
}

pub fn property(property: &Property) -> String {
    property.spellings.get(LANGUAGE).unwrap_or(&property.name).to_owned()
}

/// Callers never spell a positional parameter, so this needs no record.
pub fn parameters(parameters: &[Property]) -> Vec<String> {
    let mut scope = Scope::new(RESERVED.split(' ').chain(["opts"]));
    let claim = |name: &String| scope.claim_first(name, name, [format!("{name}_")], |name| vec![name.to_owned()]).name;
    parameters.iter().map(|parameter| &parameter.name).map(claim).collect()
}

/// Everything that a resource's file exports, the class first.
pub fn resource_exports(name: &str) -> Vec<String> {
    vec![name.to_owned(), format!("{name}Args"), format!("{name}State")]
}

/// Everything that a function's file may export, the two functions first.
pub fn function_exports(name: &str) -> Vec<String> {
    let stem = upper_first(name);
    let interfaces = ["Args", "OutputArgs", "Result"].map(|suffix| format!("{stem}{suffix}"));
    [name.to_owned(), format!("{name}Output")].into_iter().chain(interfaces).collect()
}

pub fn is_input(reach: Reach) -> bool {
    reach.resource_input || reach.state || reach.function_input
}

pub fn is_output(reach: Reach) -> bool {
    reach.resource_output || reach.function_output || reach.config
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
    let in_types = |name: &str| [format!("types.input.{name}"), format!("types.output.{name}")];
    let mut scope = Scope::new(RESERVED.split(' '));
    scope.reserve(RESERVED.split(' ').flat_map(in_types));
    if name == ROOT_MODULE {
        scope.reserve(["Provider", "ProviderArgs", "types", CONFIG_MODULE]);
        scope.reserve(outline.modules.keys().map(|name| module(name)));
        scope.reserve(outline.modules.keys().flat_map(|name| in_types(&namespace(name))));
    } else if name == CONFIG_MODULE {
        scope.reserve(package.config.iter().map(property));
    }
    let items = settle::items(members, LANGUAGE, [Kind::Resource, Kind::Function, Kind::Enum, Kind::Object]);
    let decisions = items.into_iter().filter_map(|item| {
        let (wanted, suffix) = match item.kind {
            Kind::Resource => (class(item.token, item.spellings), "Resource"),
            Kind::Function => (function(item.token, item.spellings), "Function"),
            Kind::Enum | Kind::Object => (class(item.token, item.spellings), "Type"),
        };
        let forms = |name: &str| match item.kind {
            Kind::Resource => resource_exports(name),
            Kind::Function => function_exports(name),
            Kind::Enum => vec![name.to_owned()],
            Kind::Object => object_forms(name, outline.reach(item.token)),
        };
        item.decide(scope.claim_first(item.token, &wanted, [format!("{wanted}{suffix}")], forms))
    });
    decisions.collect()
}

fn object_forms(name: &str, reach: Reach) -> Vec<String> {
    let input = is_input(reach).then(|| format!("types.input.{name}"));
    let output_form_argument = reach.function_input.then(|| format!("types.input.{name}Args"));
    let output = is_output(reach).then(|| format!("types.output.{name}"));
    [input, output_form_argument, output].into_iter().flatten().collect()
}

fn settle_properties(package: &mut Package) -> Vec<Respelling> {
    let is_inherited = |name: &str| INHERITED.split(' ').any(|inherited| inherited == name);
    let on_provider = |name: &str| is_inherited(name) || INHERITED_BY_PROVIDER.contains(&name);
    let in_config = |name: &str| RESERVED.split(' ').any(|reserved| reserved == name);
    let rules = |is_reserved| PropertyRules { language: LANGUAGE, name: property, is_reserved, twin: |_| None };
    let mut respellings = rules(&in_config).settle(CONFIG_MODULE, &mut package.config);
    respellings.extend(rules(&on_provider).settle(Token::provider(&package.name), &mut package.provider.properties));
    for (token, resource) in &mut package.resources {
        respellings.extend(rules(&is_inherited).settle(token, &mut resource.properties));
    }
    for (token, function) in &mut package.functions {
        respellings.extend(keep_wire_names(token, function.properties_mut()));
    }
    for (token, named) in &mut package.types {
        if let Shape::Object(object) = &mut named.shape {
            respellings.extend(keep_wire_names(token, &mut object.properties));
        }
    }
    respellings
}

fn keep_wire_names(owner: &Token, properties: &mut [Property]) -> Vec<Respelling> {
    let respellings = properties.iter_mut().filter_map(|property| {
        property.spellings.chosen.remove(&LANGUAGE)?;
        let (subject, spelling) = (format!("{owner}.{}", property.name), property.name.clone());
        let reason = "plain objects are sent as they are written".to_owned();
        Some(Respelling { language: LANGUAGE, subject, spelling, reason })
    });
    respellings.collect()
}
