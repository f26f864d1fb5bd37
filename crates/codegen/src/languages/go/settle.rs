//! Settles Go's clashes. With nothing settled, it yields in the order and with the suffixes of Pulumi's generator.

use foldhash::HashSet;
use model::{CONFIG_MODULE, Package, Property, ROOT_MODULE, Shape, Signature, Token};

use super::names::{ID, RESERVED_FIELDS, declared};
use super::plan::Plan;
use super::{names, paths};
use crate::languages::go::settings::Settings;
use crate::naming::scope::Scope;
use crate::naming::{self, Claimant, Forms, Holder, PropertyRules, Respelling, Role};

const PROVIDER_NAMES: [&str; 7] = [
    "NewProvider",
    "Provider",
    "ProviderArgs",
    "ProviderInput",
    "ProviderOutput",
    "ProviderTerraformConfigResult",
    "ProviderTerraformConfigResultOutput",
];
pub const RESOURCE_SUFFIXES: [&str; 5] = ["", "Input", "Output", "Args", "State"];
pub const CONTAINER_SUFFIXES: [&str; 6] = ["Array", "ArrayInput", "ArrayOutput", "Map", "MapInput", "MapOutput"];
const DATA_SOURCE_SUFFIXES: [&str; 6] = ["", "Args", "Result", "Output", "OutputArgs", "ResultOutput"];
const PROVIDER_FUNCTION_SUFFIXES: [&str; 2] = ["", "Output"];
const RESOURCE_MEMBERS: [&str; 3] = ["CustomResourceState", "PulumiResourceName", "PulumiResourceType"];
const PROVIDER_MEMBERS: [&str; 4] =
    ["ProviderResourceState", "PulumiResourceName", "PulumiResourceType", "TerraformConfig"];

pub fn settle(package: &mut Package) -> Vec<Respelling> {
    let plan = Plan::new(package);
    let rules =
        PropertyRules { language: ID, name: names::field, is_reserved: &|_| false, twins: |_| Vec::new(), suffix: "_" };
    let mut changes = rules.settle(CONFIG_MODULE, &mut package.config);
    changes.extend(settle_declarations(package, &plan));
    changes.extend(settle_fields(package, &plan));
    changes
}

/// One scope serves all packages: each name in it starts with its package's folder.
fn settle_declarations(package: &mut Package, plan: &Plan) -> Vec<Respelling> {
    let qualifier = |module: &str| match paths::subfolder(package, module) {
        subfolder if subfolder.is_empty() => subfolder,
        subfolder => subfolder + ".",
    };
    let mut scope = Scope::new(PROVIDER_NAMES.map(|name| qualifier(ROOT_MODULE) + name));
    scope.reserve(package.config.iter().map(|variable| qualifier(CONFIG_MODULE) + "Get" + &names::field(variable)));
    let tokens = package.resources.keys().chain(package.types.keys()).chain(package.functions.keys());
    let qualifiers: Vec<String> = tokens.map(|token| qualifier(token.module())).collect();
    let mut qualifiers = qualifiers.iter();

    let containers = if Settings::of(package).resource_containers { &CONTAINER_SUFFIXES[..] } else { &[] };
    // Pulumi also parts a type from a resource whose token differs only in case. Both claim it in lower case.
    let lowered = |token: &Token| token.as_str().to_ascii_lowercase();
    let resource_tokens: HashSet<String> = package.resources.keys().map(lowered).collect();
    let twins: HashSet<String> = package.types.keys().map(lowered).filter(|t| resource_tokens.contains(t)).collect();
    let twin = |token: &Token, name: &str| {
        (name.eq_ignore_ascii_case(token.name()) && twins.contains(&lowered(token))).then(|| lowered(token))
    };
    let mut claimants = Vec::new();
    let mut add = |token, spellings, fallbacks, forms| {
        claimants.push(Claimant { token, spellings, rank: 0, spell: declared, fallbacks, forms });
    };
    for ((token, resource), qualifier) in package.resources.iter_mut().zip(&mut qualifiers) {
        let forms: Forms = Box::new(move |name, _| {
            let types = RESOURCE_SUFFIXES.iter().chain(containers).map(|suffix| [qualifier, name, suffix].concat());
            types.chain(["New", "Get"].map(|verb| [qualifier, verb, name].concat())).chain(twin(token, name)).collect()
        });
        add(token, &mut resource.spellings, resource_fallbacks as fn(&str) -> Vec<String>, forms);
    }
    for ((token, named), qualifier) in package.types.iter_mut().zip(&mut qualifiers) {
        let mut suffixes = plan.suffixes(token, &named.shape);
        let mut fallbacks: fn(&str) -> Vec<String> = |name| vec![format!("{name}Type"), format!("{name}Typ")];
        if let Shape::Enum(enumeration) = &named.shape {
            let constants = enumeration.values.iter().map(|value| names::constant_suffix(value, &suffixes));
            suffixes.extend(constants.collect::<Vec<_>>());
            fallbacks = |name| vec![format!("{name}Enum")];
        }
        let shared = plan.shared.contains(token).then_some("internal/shared.");
        let forms = move |name: &str, _: &Scope| {
            let homes = [qualifier.as_str()].into_iter().chain(shared);
            let names = homes.flat_map(|home| suffixes.iter().map(move |suffix| [home, name, suffix].concat()));
            names.chain(twin(token, name)).collect()
        };
        add(token, &mut named.spellings, fallbacks, Box::new(forms));
    }
    for ((token, function), qualifier) in package.functions.iter_mut().zip(&mut qualifiers) {
        let suffixes = match function.signature {
            Signature::Named { .. } => &DATA_SOURCE_SUFFIXES[..],
            Signature::Positional { .. } => &PROVIDER_FUNCTION_SUFFIXES[..],
        };
        let forms =
            move |name: &str, _: &Scope| suffixes.iter().map(|suffix| [qualifier, name, suffix].concat()).collect();
        add(token, &mut function.spellings, function_fallbacks, Box::new(forms));
    }
    naming::settle(ID, scope, claimants)
}

fn resource_fallbacks(name: &str) -> Vec<String> {
    vec![format!("{name}Resource"), format!("{name}Res")]
}

fn function_fallbacks(name: &str) -> Vec<String> {
    let verbs = [("Get", "Lookup"), ("New", "Create")];
    let reworded = verbs.iter().find_map(|(verb, other)| Some(format!("{other}{}", name.strip_prefix(verb)?)));
    reworded.into_iter().chain([format!("{name}Function")]).collect()
}

fn settle_fields(package: &mut Package, plan: &Plan) -> Vec<Respelling> {
    let has_defaults = |properties: &[Property]| properties.iter().any(|property| plan.has_defaults(package, property));
    let functions = package.functions.iter().filter(|(_, function)| has_defaults(function.properties()));
    let functions_with_defaults: HashSet<Token> = functions.map(|(token, _)| token.clone()).collect();
    let provider = Token::provider(&package.name);
    let mut changes = fields(&provider, &mut package.provider.properties, &["Provider"], &PROVIDER_MEMBERS);
    changes.extend(naming::settle_holders(package, &|Holder { token, role, spellings, properties }| {
        let name = declared(token, spellings);
        match role {
            Role::Resource => fields(token, properties, &[&name], &RESOURCE_MEMBERS),
            Role::NamedFunction | Role::PositionalFunction => {
                let defaults = functions_with_defaults.contains(token).then_some("Defaults");
                fields(token, properties, &[&format!("{name}Result")], defaults.as_slice())
            }
            Role::Object => {
                let defaults = plan.with_defaults.contains(token).then_some("Defaults");
                fields(token, properties, &[&name, &format!("{name}Ptr")], defaults.as_slice())
            }
        }
    }));
    changes
}

/// `outputs` are the stems of the output types to which the struct converts.
fn fields(owner: &Token, properties: &mut [Property], outputs: &[&str], members: &[&str]) -> Vec<Respelling> {
    let is_conversion = |name: &str| {
        let stem = name.strip_suffix("WithContext").unwrap_or(name).strip_suffix("Output");
        stem.and_then(|stem| stem.strip_prefix("To")).is_some_and(|stem| outputs.contains(&stem))
    };
    let is_reserved = |name: &str| RESERVED_FIELDS.contains(&name) || members.contains(&name) || is_conversion(name);
    let twins = |field: &str| {
        let accessors = [names::accessor(field), names::pointer_accessor(field)];
        // A pointer output has no use for the reserved names.
        accessors.into_iter().filter(|name| name != field && !RESERVED_FIELDS.contains(&name.as_str())).collect()
    };
    PropertyRules { language: ID, name: names::field, is_reserved: &is_reserved, twins, suffix: "_" }
        .settle(owner, properties)
}
