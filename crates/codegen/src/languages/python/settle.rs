//! Settles the clashes of the Python SDK.

use model::{CONFIG_MODULE, Package, ROOT_MODULE, Shape, Token};

use super::names::{
    ID, KEYWORDS, class, function, function_exports, function_twin, is_input, is_keyword, is_output, module, property,
    resource_exports, resource_twin,
};
use crate::naming::scope::Scope;
use crate::naming::{Claimant, Forms, PropertyRules, Respelling, Role, settle_by_module, settle_holders};
use crate::outline::{Reach, Survey};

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

pub fn settle(package: &mut Package) -> Vec<Respelling> {
    let mut respellings = settle_properties(package);
    let survey = Survey::new(package);
    let scopes = survey.modules.iter().map(|name| (name.as_str(), scope(package, &survey, name))).collect();
    respellings.extend(settle_by_module(ID, scopes, claimants(package, &survey)));
    respellings
}

/// With the names that a module has before any member chooses.
fn scope(package: &Package, survey: &Survey, name: &str) -> Scope {
    let mut scope = Scope::new(KEYWORDS.iter().chain(&IN_EVERY_MODULE));
    scope.reserve(KEYWORDS.iter().chain(&IN_EVERY_MODULE).map(|name| format!("outputs.{name}")));
    if name == ROOT_MODULE {
        scope.reserve(["Provider", "ProviderArgs", CONFIG_MODULE]);
        scope.reserve(survey.modules.iter().map(|name| module(package, name)));
    } else if name == CONFIG_MODULE {
        scope.reserve(package.config.iter().map(property));
    }
    scope
}

/// Objects choose first, since a resource's classes depend on them, and then resources, functions and enums.
fn claimants<'a>(package: &'a mut Package, survey: &Survey) -> Vec<Claimant<'a>> {
    let resources = package.resources.iter_mut().map(|(token, resource)| Claimant {
        token,
        spellings: &mut resource.spellings,
        rank: 1,
        spell: class,
        fallbacks: |name| vec![format!("{name}Resource")],
        forms: Box::new(|name, scope| resource_exports(name, scope.holds(&input_type_mark(name))).into()),
    });
    let functions = package.functions.iter_mut().map(|(token, item)| Claimant {
        token,
        spellings: &mut item.spellings,
        rank: 2,
        spell: function,
        fallbacks: |name| vec![format!("{name}_function")],
        forms: Box::new(move |name, _| function_exports(token, name).into()),
    });
    let types = package.types.iter_mut().map(|(token, named)| {
        let reach = survey.reach(token);
        let (rank, forms): (u8, Forms) = match named.shape {
            Shape::Object(_) => (0, Box::new(move |name, _| object_forms(name, reach))),
            Shape::Enum(_) => (3, Box::new(|name, _| vec![name.to_owned()])),
        };
        Claimant {
            token,
            spellings: &mut named.spellings,
            rank,
            spell: class,
            fallbacks: |name| vec![format!("{name}Type")],
            forms,
        }
    });
    resources.chain(functions).chain(types).collect()
}

/// No identifier: an input type holds it to tell a resource of the same name that `...Args` is taken.
fn input_type_mark(name: &str) -> String {
    format!("input {name}")
}

fn object_forms(name: &str, reach: Reach) -> Vec<String> {
    let inputs = is_input(reach).then(|| [format!("{name}Args"), format!("{name}ArgsDict"), input_type_mark(name)]);
    let output = is_output(reach).then(|| format!("outputs.{name}"));
    let result = reach.function_output.then(|| format!("outputs.{name}Result"));
    inputs.into_iter().flatten().chain(output).chain(result).collect()
}

fn settle_properties(package: &mut Package) -> Vec<Respelling> {
    let anywhere = |name: &str| is_keyword(name) || name == "pulumi";
    let in_config = |name: &str| anywhere(name) || name == "outputs";
    let on_resource = |name: &str| anywhere(name) || INHERITED.contains(&name);
    let on_provider = |name: &str| on_resource(name) || INHERITED_BY_PROVIDER.contains(&name);
    let resource_twins = |name: &str| Vec::from_iter(resource_twin(name));
    let mut respellings = rules(&in_config, |_| Vec::new()).settle(CONFIG_MODULE, &mut package.config);
    let provider = Token::provider(&package.name);
    respellings.extend(rules(&on_provider, resource_twins).settle(provider, &mut package.provider.properties));
    respellings.extend(settle_holders(package, &|holder| {
        let rules = match holder.role {
            Role::Resource => rules(&on_resource, resource_twins),
            Role::NamedFunction | Role::PositionalFunction => {
                rules(&anywhere, |name| Vec::from_iter(function_twin(name)))
            }
            Role::Object => rules(&anywhere, |_| Vec::new()),
        };
        rules.settle(holder.token, holder.properties)
    }));
    respellings
}

fn rules(is_reserved: &dyn Fn(&str) -> bool, twins: fn(&str) -> Vec<String>) -> PropertyRules<'_> {
    PropertyRules { language: ID, name: property, is_reserved, twins, suffix: "_" }
}
