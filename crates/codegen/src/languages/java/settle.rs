//! Settles Java's clashes. Each class is a file, so names must differ by more than case, and fit a file system.

use foldhash::{HashMap, HashSet};
use model::{CONFIG_MODULE, Package, Property, Shape, Signature, Token};

use super::names::{self, ENUMS, Form, ID, INPUTS, OUTPUTS, declared};
use crate::naming::file_names::{not_a_device, shortened};
use crate::naming::scope::Scope;
use crate::naming::{self, Claimant, Forms, PropertyRules, Respelling, lower_first};
use crate::outline::Survey;

const IN_ROOT: [&str; 5] = ["Config", "Provider", "ProviderArgs", "Utilities", "outputs.ProviderTerraformConfigResult"];
/// A file's name has 255 bytes, and the compiler adds `$Builder.class`.
const LONGEST_CLASS: usize = 241;
/// It leaves room for every suffix.
const SHORTENED: usize = 200;
/// Claimed by a class that no file can be named after, or that has the name of its own builder.
const UNFIT: &str = "a name that Java cannot use";

pub fn settle(package: &mut Package) -> Vec<Respelling> {
    let mut changes = settle_classes(package, &Survey::new(package));
    changes.extend(settle_properties(package));
    changes
}

/// One scope serves all packages: each name in it starts with its own, as seen from the root.
fn settle_classes(package: &mut Package, survey: &Survey) -> Vec<Respelling> {
    let mut scope = Scope::ignoring_case(IN_ROOT.into_iter().chain([UNFIT]));
    let mut qualifiers = HashMap::default();
    for module in &survey.modules {
        let name = names::module(package, module);
        let qualifier = if name.is_empty() { String::new() } else { format!("{name}.") };
        scope.reserve([qualifier.clone() + &names::functions_class(package, module)]);
        // A class cannot have the very name of a package.
        scope.reserve(name.contains(|letter: char| letter.is_ascii_uppercase()).then_some(&name));
        qualifiers.insert(module.as_str(), qualifier);
    }
    let is_output = |token: &&Token| Form::all_for(survey.reach(token)).any(|form| form == Form::Output);
    let outputs: &HashSet<Token> =
        &package.types.keys().filter(|it| it.name().ends_with("Result")).filter(is_output).cloned().collect();

    let mut claimants = Vec::new();
    let mut add = |token, spellings, rank, fallbacks, forms| {
        claimants.push(Claimant { token, spellings, rank, spell: declared, fallbacks, forms });
    };
    for (token, resource) in &mut package.resources {
        let qualifier = &qualifiers[token.module()];
        let forms: Forms = Box::new(move |name, _| {
            files(qualifier, [name.to_owned(), format!("{name}Args"), format!("{INPUTS}.{name}State")])
        });
        let fallbacks: fn(&str) -> Vec<String> = |name| vec![shortened(name, SHORTENED) + "Resource"];
        add(token, &mut resource.spellings, 0, fallbacks, forms);
    }
    for (token, named) in &mut package.types {
        let (qualifier, reach) = (&qualifiers[token.module()], survey.reach(token));
        let is_enum = matches!(named.shape, Shape::Enum(_));
        let forms = move |name: &str, _: &Scope| match is_enum {
            true => files(qualifier, [format!("{ENUMS}.{name}")]),
            false => files(qualifier, Form::all_for(reach).map(|form| form.class(name))),
        };
        add(token, &mut named.spellings, 1, |name| vec![shortened(name, SHORTENED) + "Type"], Box::new(forms));
    }
    for (token, function) in &mut package.functions {
        let qualifier = &qualifiers[token.module()];
        let is_data_source = matches!(function.signature, Signature::Named { .. });
        let forms = move |name: &str, scope: &Scope| {
            let mut result = format!("{OUTPUTS}.{name}Result");
            let namesakes = [name.to_owned(), lower_first(name)].map(|stem| names::namesake_of_result(token, &stem));
            if namesakes.iter().any(|it| outputs.contains(it)) && scope.holds(&format!("{qualifier}{result}")) {
                result = format!("{OUTPUTS}.{name}InvokeResult");
            }
            let classes = [format!("{INPUTS}.{name}Args"), format!("{INPUTS}.{name}PlainArgs"), result];
            let methods = names::function_methods(name).map(|method| method + "()");
            files(qualifier, classes.into_iter().filter(|_| is_data_source).chain(methods))
        };
        // A provider function's arguments are a nested class, whose file is also named after the outer one.
        let forms = move |name: &str, scope: &Scope| {
            let is_too_long = !is_data_source && name.len() > SHORTENED / 2;
            forms(name, scope).into_iter().chain(is_too_long.then(|| UNFIT.to_owned())).collect()
        };
        let fallbacks = |name: &str| vec![shortened(name, SHORTENED / 3) + "Function"];
        add(token, &mut function.spellings, 2, fallbacks, Box::new(forms));
    }
    naming::settle(ID, scope, claimants)
}

fn files(qualifier: &str, classes: impl IntoIterator<Item = String>) -> Vec<String> {
    let claim = |class: String| {
        let name = class.rsplit('.').next().unwrap_or_default();
        let is_unfit = name.len() > LONGEST_CLASS
            || not_a_device(name.to_owned()) != name
            || name == "Builder" && class.contains('.');
        if is_unfit { UNFIT.to_owned() } else { [qualifier, &class].concat() }
    };
    classes.into_iter().map(claim).collect()
}

fn settle_properties(package: &mut Package) -> Vec<Respelling> {
    let mut changes = getters(CONFIG_MODULE, &mut package.config, &[]);
    let provider = Token::provider(&package.name);
    changes.extend(getters(provider.as_str(), &mut package.provider.properties, &["terraformConfig"]));
    changes.extend(naming::settle_holders(package, &|holder| getters(holder.token.as_str(), holder.properties, &[])));
    changes
}

fn getters(owner: &str, properties: &mut [Property], others: &[&str]) -> Vec<Respelling> {
    let rules = PropertyRules {
        language: ID,
        name: names::property,
        is_reserved: &|name| name == "Empty" || others.contains(&name),
        twins: |name| Vec::from_iter(Some(names::resource_getter(name)).filter(|getter| getter != name)),
        suffix: "Value",
    };
    rules.settle(owner, properties)
}
