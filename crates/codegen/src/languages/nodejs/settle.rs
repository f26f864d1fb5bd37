//! Settles the clashes of the Node SDK.

use model::{CONFIG_MODULE, Package, Property, ROOT_MODULE, Shape, Token};

use super::names::{
    ID, RESERVED, class, function, function_exports, is_input, is_output, module, namespace, property, resource_exports,
};
use crate::naming::scope::Scope;
use crate::naming::{Claimant, Forms, PropertyRules, Respelling, Role, settle_by_module, settle_holders};
use crate::outline::{Reach, Survey};

/// What Pulumi's resources inherit, and need to keep.
const INHERITED: &str = "constructor getProvider hasOwnProperty id isPrototypeOf propertyIsEnumerable toLocaleString \
    toString urn valueOf";
const INHERITED_BY_PROVIDER: [&str; 2] = ["pkg", "terraformConfig"];

pub fn settle(package: &mut Package) -> Vec<Respelling> {
    let mut respellings = settle_properties(package);
    let survey = Survey::new(package);
    let scopes = survey.modules.iter().map(|name| (name.as_str(), scope(package, &survey, name))).collect();
    respellings.extend(settle_by_module(ID, scopes, claimants(package, &survey)));
    respellings
}

/// With the names that a module has before any member chooses.
fn scope(package: &Package, survey: &Survey, name: &str) -> Scope {
    let in_types = |name: &str| [format!("types.input.{name}"), format!("types.output.{name}")];
    let mut scope = Scope::new(RESERVED.split(' '));
    scope.reserve(RESERVED.split(' ').flat_map(in_types));
    if name == ROOT_MODULE {
        scope.reserve(["Provider", "ProviderArgs", "types", CONFIG_MODULE]);
        scope.reserve(survey.modules.iter().map(|name| module(name)));
        scope.reserve(survey.modules.iter().flat_map(|name| in_types(&namespace(name))));
    } else if name == CONFIG_MODULE {
        scope.reserve(package.config.iter().map(property));
    }
    scope
}

/// Resources choose first, then functions, enums and objects.
fn claimants<'a>(package: &'a mut Package, survey: &Survey) -> Vec<Claimant<'a>> {
    let resources = package.resources.iter_mut().map(|(token, resource)| Claimant {
        token,
        spellings: &mut resource.spellings,
        rank: 0,
        spell: class,
        fallbacks: |name| vec![format!("{name}Resource")],
        forms: Box::new(|name, _| resource_exports(name)),
    });
    let functions = package.functions.iter_mut().map(|(token, item)| Claimant {
        token,
        spellings: &mut item.spellings,
        rank: 1,
        spell: function,
        fallbacks: |name| vec![format!("{name}Function")],
        forms: Box::new(|name, _| function_exports(name)),
    });
    let types = package.types.iter_mut().map(|(token, named)| {
        let reach = survey.reach(token);
        let (rank, forms): (u8, Forms) = match named.shape {
            Shape::Enum(_) => (2, Box::new(|name, _| vec![name.to_owned()])),
            Shape::Object(_) => (3, Box::new(move |name, _| object_forms(name, reach))),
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
    let mut respellings = rules(&in_config).settle(CONFIG_MODULE, &mut package.config);
    respellings.extend(rules(&on_provider).settle(Token::provider(&package.name), &mut package.provider.properties));
    respellings.extend(settle_holders(package, &|holder| match holder.role {
        Role::Resource => rules(&is_inherited).settle(holder.token, holder.properties),
        Role::NamedFunction | Role::PositionalFunction | Role::Object => {
            keep_wire_names(holder.token, holder.properties)
        }
    }));
    respellings
}

fn rules(is_reserved: &dyn Fn(&str) -> bool) -> PropertyRules<'_> {
    PropertyRules { language: ID, name: property, is_reserved, twins: |_| Vec::new(), suffix: "_" }
}

fn keep_wire_names(owner: &Token, properties: &mut [Property]) -> Vec<Respelling> {
    let respellings = properties.iter_mut().filter_map(|property| {
        property.spellings.chosen.remove(ID.sdk)?;
        let (subject, spelling) = (format!("{owner}.{}", property.name), property.name.clone());
        let reason = "plain objects are sent as they are written".to_owned();
        Some(Respelling { language: ID.sdk, subject, spelling, reason })
    });
    respellings.collect()
}
