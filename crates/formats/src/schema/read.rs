//! From `schema.json`, ours or one that Pulumi's own tools published, to the package model.

use std::collections::{BTreeMap, BTreeSet};

use base::{Context, Error, Result, is_default};
use codegen::Language;
use heck::ToUpperCamelCase;
use model::{
    DefaultValue, Enum, EnumValue, Function, MemberKind, Metadata, NamedType, Object, Package, Presence, Property,
    Resource, Shape, Side, Signature, Spellings, Token, Type,
};
use rayon::prelude::*;
use serde::Deserialize;

use super::spec::*;

/// Assets, and references to other packages or to resources, are read as `Any`.
pub fn read(json: &str) -> Result<Package> {
    let remedy = "give the schema.json of a Pulumi package; `bridgegen tfgen` writes one";
    let mut spec: PackageSpec =
        serde_json::from_str(json).context("not a Pulumi schema").map_err(|error| error.remedy(remedy))?;
    if spec.name.is_empty() {
        return Err(Error::input("not a Pulumi schema: it has no `name`").remedy(remedy));
    }
    spec.functions.retain(|token, _| {
        !token.starts_with("pulumi:providers:") && !token.split(':').nth(2).is_some_and(|name| name.contains('/'))
    });
    let mut config = merge(spec.config.variables, &[], Properties::new(), &[]);
    for variable in &mut config {
        variable.output = presence(true, &spec.config.defaults, &variable.name);
    }
    Ok(Package {
        languages: spec.language.read(&spec.name, spec.repository.as_deref()).map_err(|error| error.remedy(remedy))?,
        name: spec.name,
        metadata: Metadata {
            display_name: spec.display_name,
            publisher: spec.publisher,
            description: spec.description,
            license: spec.license,
            attribution: spec.attribution,
            repository: spec.repository,
            homepage: spec.homepage,
            logo_url: spec.logo_url,
            keywords: spec.keywords,
            plugin_download_url: super::download_url::template(
                spec.plugin_download_url,
                spec.language.get(OWN_SECTION),
            ),
        },
        config,
        provider: resource(spec.provider),
        resources: by_token(spec.resources, resource)?,
        functions: by_token(spec.functions, function)?,
        types: by_token(spec.types, named_type)?,
    })
}

fn by_token<S: Send, T: Send>(specs: BTreeMap<String, S>, item: fn(S) -> T) -> Result<BTreeMap<Token, T>> {
    let invalid = |text: &str| Error::input(format!("{text:?} is not a token of the form package:module/file:Name"));
    specs
        .into_par_iter()
        .map(|(text, spec)| Ok((Token::parse(&text).ok_or_else(|| invalid(&text))?, item(spec))))
        .collect()
}

fn resource(spec: ResourceSpec) -> Resource {
    let aliases = spec.aliases.iter().filter_map(|alias| match alias {
        AliasSpec::Token(token) => Token::parse(token),
        AliasSpec::Object { token } => Token::parse(token.as_deref()?),
    });
    let own = spec.language.get(OWN_SECTION);
    let identity = own.iter().flat_map(|own| &own.identity);
    let needs = |is_required: bool| if is_required { Presence::Required } else { Presence::Optional };
    Resource {
        kind: own.and_then(|own| own.kind).unwrap_or(MemberKind::Resource),
        aliases: aliases.collect(),
        list: own.and_then(|own| Token::parse(own.list.as_deref()?)),
        identity: identity.map(|(name, is_required)| (name.clone(), needs(*is_required))).collect(),
        description: spec.description,
        deprecation: spec.deprecation_message,
        properties: merge(spec.input_properties, &spec.required_inputs, spec.properties, &spec.required),
        spellings: read_spellings(&spec.language),
    }
}

fn function(spec: FunctionSpec) -> Function {
    let inputs = spec.inputs.unwrap_or_default();
    let is_direct = |returns: &&serde_json::Value| returns.get("properties").is_none();
    let signature = if let Some(returns) = spec.return_type.as_ref().filter(is_direct) {
        let order = spec.multi_argument_inputs.unwrap_or_default();
        let mut parameters = merge(inputs.properties, &inputs.required, Properties::new(), &[]);
        parameters.sort_by_key(|parameter| order.iter().position(|name| *name == parameter.name));
        let returns = PropertySpec::deserialize(returns).map_or(Type::Any, |returns| type_of(&returns));
        Signature::Positional { parameters, returns }
    } else {
        let outputs = spec.outputs.or_else(|| ObjectSpec::deserialize(spec.return_type?).ok()).unwrap_or_default();
        Signature::Named {
            properties: merge(inputs.properties, &inputs.required, outputs.properties, &outputs.required),
        }
    };
    let kind = match signature {
        Signature::Positional { .. } => MemberKind::Function,
        Signature::Named { .. } => {
            spec.language.get(OWN_SECTION).and_then(|own| own.kind).unwrap_or(MemberKind::DataSource)
        }
    };
    Function {
        kind,
        description: spec.description,
        deprecation: spec.deprecation_message,
        signature,
        spellings: read_spellings(&spec.language),
    }
}

fn named_type(spec: ObjectSpec) -> NamedType {
    let shape = if spec.values.is_empty() {
        let nodejs = spec.language.get("nodejs");
        let inputs = nodejs.and_then(|nodejs| nodejs.required_inputs.as_ref());
        let outputs = nodejs.and_then(|nodejs| nodejs.required_outputs.as_ref());
        let properties = spec.properties.into_iter().map(|(name, property_spec)| Property {
            input: presence(true, inputs.unwrap_or(&spec.required), &name),
            output: presence(true, outputs.unwrap_or(&spec.required), &name),
            ..property(name, *property_spec)
        });
        let stated_side = if inputs.is_some() { Side::Output } else { Side::Input };
        Shape::Object(Object { properties: properties.collect(), stated_side })
    } else {
        let values = spec.values.into_iter().map(|value| {
            let text = value.value.as_str().map_or_else(|| value.value.to_string(), str::to_owned);
            let name = if value.name.is_empty() { text.to_upper_camel_case() } else { value.name };
            EnumValue { name, value: value.value, description: value.description }
        });
        let base = type_of(&PropertySpec { kind: spec.kind, ..PropertySpec::default() });
        Shape::Enum(Enum { base, values: values.collect() })
    };
    NamedType { description: spec.description, shape, spellings: read_spellings(&spec.language) }
}

/// One property for each name, from its input and its output form.
fn merge(
    mut inputs: Properties,
    required_inputs: &[String],
    mut outputs: Properties,
    required: &[String],
) -> Vec<Property> {
    let names: BTreeSet<String> = inputs.keys().chain(outputs.keys()).cloned().collect();
    let merged = names.into_iter().map(|name| {
        let (as_input, as_output) = (inputs.remove(&name), outputs.remove(&name));
        let input = presence(as_input.is_some(), required_inputs, &name);
        let output = presence(as_output.is_some(), required, &name);
        let mut spec = as_input.unwrap_or_default();
        match as_output {
            Some(as_output) if input == Presence::Absent => spec = as_output,
            Some(as_output) => {
                spec.secret |= as_output.secret;
                if spec.description.is_empty() {
                    spec.description = as_output.description;
                }
            }
            None => {}
        }
        Property { input, output, ..property(name, *spec) }
    });
    merged.collect()
}

fn presence(present: bool, required: &[String], name: &str) -> Presence {
    match (present, required.iter().any(|required| required == name)) {
        (false, _) => Presence::Absent,
        (true, false) => Presence::Optional,
        (true, true) => Presence::Required,
    }
}

fn property(name: String, spec: PropertySpec) -> Property {
    let (ty, stated) = (type_of(&spec), type_with(&spec, Type::Integer));
    let is_other = |alternative: &Type| *alternative != stated;
    let default = DefaultValue { env: spec.default_info.environment, value: spec.default };
    Property {
        alternatives: spec.one_of.iter().map(|other| type_with(other, Type::Integer)).filter(is_other).collect(),
        allowed: spec.language.get(OWN_SECTION).map(|own| own.allowed_values.clone()).unwrap_or_default(),
        secret: spec.secret,
        write_only: spec.language.get(OWN_SECTION).is_some_and(|own| own.write_only),
        default: Some(default).filter(|default| !is_default(default)),
        description: spec.description,
        deprecation: spec.deprecation_message,
        spellings: read_spellings(&spec.language),
        ..Property::new(name, ty)
    }
}

fn type_of(spec: &PropertySpec) -> Type {
    let is_large = spec.language.get(OWN_SECTION).is_some_and(|own| own.large);
    type_with(spec, if is_large { Type::LargeInteger } else { Type::Integer })
}

/// `integer` is what that word stands for, under any collections.
fn type_with(spec: &PropertySpec, integer: Type) -> Type {
    if !spec.reference.is_empty() {
        let token = spec.reference.strip_prefix(TYPES).and_then(|token| Token::parse(&token.replace("%2F", "/")));
        return token.map_or(Type::Any, Type::Named);
    }
    let element = |spec: &Option<Box<PropertySpec>>| {
        Box::new(spec.as_deref().map_or(Type::String, |spec| type_with(spec, integer.clone())))
    };
    match spec.kind.as_str() {
        "string" => Type::String,
        "boolean" => Type::Boolean,
        "integer" => integer,
        "number" => Type::Number,
        "array" => Type::Array(element(&spec.items)),
        "object" => Type::Map(element(&spec.additional_properties)),
        _ => spec.one_of.first().map_or(Type::Any, |first| type_with(first, integer)),
    }
}

fn read_spellings(spec: &ItemLanguages) -> Spellings {
    let chosen = |language: Language| Some((language.name(), spec.get(language.backend().schema_key)?.name.clone()?));
    Spellings { chosen: Language::ALL.into_iter().filter_map(chosen).collect(), settled: false }
}
