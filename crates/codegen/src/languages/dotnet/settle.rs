//! Settles the clashes of C#, which Pulumi's generator leaves to each provider's authors.

use std::collections::BTreeSet;

use foldhash::HashMap;
use model::{CONFIG_MODULE, Package, Property, ROOT_MODULE, Shape, Signature, Token};

use super::names;
use super::names::{CONFIG_CLASS, CONFIG_TYPES, Form, IN_EVERY_NAMESPACE, IN_ROOT_NAMESPACE, OBJECT_MEMBERS, declared};
use crate::languages::dotnet::names::ID;
use crate::languages::dotnet::settings::Settings;
use crate::naming::scope::Scope;
use crate::naming::{self, Claimant, Forms, Holder, PropertyRules, Respelling, Role};
use crate::outline::Survey;

const RESOURCE_SUFFIXES: [&str; 3] = ["", "Args", "State"];
const DATA_SOURCE_SUFFIXES: [&str; 4] = ["", "Args", "InvokeArgs", "Result"];
const RESOURCE_METHODS: [&str; 2] = ["Get", "MakeResourceOptions"];
const FUNCTION_METHODS: [&str; 2] = ["Invoke", "InvokeAsync"];
const RESOURCE_MEMBERS: [&str; 6] = ["Empty", "GetResourceName", "GetResourceType", "Id", "MakeResourceOptions", "Urn"];

pub fn settle(package: &mut Package) -> Vec<Respelling> {
    let survey = Survey::new(package);
    let mut changes = settle_namespaces(package, &survey.modules);
    changes.extend(settle_classes(package, &survey));
    changes.extend(settle_properties(package, &survey));
    changes
}

/// A namespace cannot have the name of a class beside it. It yields only to a class that is already published.
fn settle_namespaces(package: &mut Package, modules: &[String]) -> Vec<Respelling> {
    let resources = package.resources.iter().map(|(token, item)| (token, &item.spellings, &RESOURCE_SUFFIXES[..]));
    let functions = package.functions.iter().map(|(token, item)| (token, &item.spellings, &DATA_SOURCE_SUFFIXES[..]));
    let enums = package.types.iter().filter(|(_, named)| matches!(named.shape, Shape::Enum(_)));
    let all = resources.chain(functions).chain(enums.map(|(token, named)| (token, &named.spellings, &[""][..])));
    let published: BTreeSet<String> = all
        .filter(|(token, spellings, _)| spellings.settled && token.module() == ROOT_MODULE)
        .flat_map(|(token, spellings, ends)| ends.iter().map(|end| declared(token, spellings) + end))
        .collect();
    let mut changes = Vec::new();
    for module in modules {
        let wanted = names::module(package, module);
        let mut spelling = wanted.clone();
        while published.contains(first_part(&spelling)) {
            spelling = names::yielded(&spelling);
        }
        if spelling != wanted {
            let mut settings = Settings::of(package).clone();
            settings.namespaces.insert(module.clone(), spelling.clone());
            package.languages.set(settings);
            let reason = format!("`{wanted}` is the name of a published class");
            changes.push(Respelling { language: ID.sdk, subject: module.clone(), spelling, reason });
        }
    }
    changes
}

fn first_part(namespace: &str) -> &str {
    namespace.split('.').next().unwrap_or_default()
}

/// One scope serves all namespaces: each name in it starts with its own, as seen from the root.
fn settle_classes(package: &mut Package, survey: &Survey) -> Vec<Respelling> {
    let mut scope = Scope::new(IN_ROOT_NAMESPACE);
    scope.reserve([format!("{}Attribute", names::resource_attribute(package))]);
    scope.reserve((!package.config.is_empty()).then_some(CONFIG_CLASS));
    scope.reserve([format!("{CONFIG_CLASS}.{CONFIG_TYPES}.{CONFIG_TYPES}")]);
    let mut qualifiers = HashMap::default();
    for module in &survey.modules {
        let namespace = names::module(package, module);
        let qualifier = if namespace.is_empty() { String::new() } else { format!("{namespace}.") };
        scope.reserve(qualifier.match_indices('.').map(|(end, _)| &qualifier[..end]));
        for inner in ["", "Outputs."] {
            scope.reserve(IN_EVERY_NAMESPACE.map(|name| [&qualifier, inner, name].concat()));
        }
        qualifiers.insert(module.as_str(), qualifier);
    }
    scope.reserve(RESOURCE_METHODS.iter().chain(&FUNCTION_METHODS).chain(&OBJECT_MEMBERS).map(|name| method(name)));

    let mut claimants = Vec::new();
    let mut add = |token, spellings, fallbacks, forms| {
        claimants.push(Claimant { token, spellings, rank: 0, spell: declared, fallbacks, forms });
    };
    for (token, resource) in &mut package.resources {
        let qualifier = &qualifiers[token.module()];
        let forms: Forms = Box::new(move |name, _| {
            let classes = RESOURCE_SUFFIXES.iter().map(|suffix| [qualifier, name, suffix].concat());
            classes.chain(RESOURCE_METHODS.contains(&name).then(|| method(name))).collect()
        });
        let fallbacks: fn(&str) -> Vec<String> = |name| vec![format!("{name}Resource")];
        add(token, &mut resource.spellings, fallbacks, forms);
    }
    for (token, function) in &mut package.functions {
        let qualifier = &qualifiers[token.module()];
        let is_data_source = matches!(function.signature, Signature::Named { .. });
        let suffixes = if is_data_source { &DATA_SOURCE_SUFFIXES[..] } else { &[""] };
        let forms = move |name: &str, _: &Scope| {
            let classes = suffixes.iter().map(|suffix| [qualifier, name, suffix].concat());
            classes.chain(FUNCTION_METHODS.contains(&name).then(|| method(name))).collect()
        };
        add(token, &mut function.spellings, |name| vec![format!("{name}Function")], Box::new(forms));
    }
    for (token, named) in &mut package.types {
        let (qualifier, reach) = (&qualifiers[token.module()], survey.reach(token));
        if matches!(named.shape, Shape::Enum(_)) {
            let forms = move |name: &str, _: &Scope| {
                let member = OBJECT_MEMBERS.contains(&name).then(|| method(name));
                member.into_iter().chain([[qualifier, name].concat()]).collect()
            };
            add(token, &mut named.spellings, |name| vec![format!("{name}Enum")], Box::new(forms));
            continue;
        }
        let forms = move |name: &str, _: &Scope| {
            let qualified = |form: Form| {
                let outer = if form == Form::Config { "Config." } else { qualifier };
                [outer, form.container(), ".", name, form.suffix(reach)].concat()
            };
            Form::all_for(reach).map(qualified).collect()
        };
        add(token, &mut named.spellings, |name| vec![format!("{name}Type")], Box::new(forms));
    }
    naming::settle(ID, scope, claimants)
}

/// Claimed by a class that would have the name of one of its own methods.
fn method(name: &str) -> String {
    format!("{name}()")
}

fn settle_properties(package: &mut Package, survey: &Survey) -> Vec<Respelling> {
    let mut changes = members(CONFIG_MODULE, &mut package.config, [], &[CONFIG_CLASS, CONFIG_TYPES]);
    let own = ["Provider", "ProviderArgs", "TerraformConfig"].map(str::to_owned);
    let provider = Token::provider(&package.name);
    changes.extend(members(provider.as_str(), &mut package.provider.properties, own, &RESOURCE_MEMBERS));
    changes.extend(naming::settle_holders(package, &|Holder { token, role, spellings, properties }| {
        let (owner, name) = (token.as_str(), declared(token, spellings));
        let class = |suffix: &str| name.clone() + suffix;
        match role {
            Role::Resource => {
                let own = RESOURCE_SUFFIXES.map(class).into_iter().chain(["Get".to_owned()]);
                members(owner, properties, own, &RESOURCE_MEMBERS)
            }
            Role::NamedFunction => {
                members(owner, properties, DATA_SOURCE_SUFFIXES[1..].iter().copied().map(class), &["Empty"])
            }
            Role::PositionalFunction => members(owner, properties, [], &["InvokeOptions"]),
            Role::Object => {
                let reach = survey.reach(token);
                let classes = Form::all_for(reach).map(|form| class(form.suffix(reach)));
                let empty = Form::all_for(reach).any(|form| form == Form::Args).then_some("Empty");
                members(owner, properties, classes, empty.as_slice())
            }
        }
    }));
    changes
}

/// A member cannot have the name of its class, nor that of another member, declared or inherited.
fn members(
    owner: &str,
    properties: &mut [Property],
    classes: impl IntoIterator<Item = String>,
    others: &[&str],
) -> Vec<Respelling> {
    let classes = Vec::from_iter(classes);
    let is_reserved = |name: &str| {
        OBJECT_MEMBERS.contains(&name) || others.contains(&name) || classes.iter().any(|class| class == name)
    };
    let rules = PropertyRules {
        language: ID,
        name: names::property,
        is_reserved: &is_reserved,
        twins: |_| Vec::new(),
        suffix: "Value",
    };
    rules.settle(owner, properties)
}
