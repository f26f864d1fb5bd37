//! From the package model to `schema.json`.

use std::collections::BTreeMap;

use codegen::{Language, Sections};
use model::{
    Function, MemberKind, NamedType, Package, Presence, Property, Resource, Shape, Side, Signature, Spellings, Token,
    Type,
};
use rayon::prelude::*;
use semver::Version;
use serde_json::json;

use super::download_url;
use super::spec::*;

const TERRAFORM_CONFIG: &str = "terraformConfig";

/// The file's contents, before any release.
pub fn write(package: &Package) -> Vec<u8> {
    write_released(package, None)
}

/// The Pulumi Registry reads the file at a release's tag, so its download address and Go path are the last release's.
pub fn write_released(package: &Package, released: Option<&Version>) -> Vec<u8> {
    let (metadata, released) = (package.metadata.clone(), released.cloned().unwrap_or(Version::new(0, 0, 0)));
    let mut language = Sections::of(&package.languages, released.major);
    if let Some(stored) = metadata.plugin_download_url.as_deref().and_then(download_url::stored) {
        language.insert(OWN_SECTION, json!({download_url::KEY: stored}));
    }
    let method = format!("{}/{TERRAFORM_CONFIG}", Token::provider(&package.name));
    let mut functions = by_token(&package.functions, function);
    functions.insert(method.clone(), terraform_config());
    let spec = PackageSpec {
        name: package.name.clone(),
        display_name: metadata.display_name,
        description: metadata.description,
        keywords: metadata.keywords,
        homepage: metadata.homepage,
        license: metadata.license,
        attribution: metadata.attribution,
        repository: metadata.repository,
        logo_url: metadata.logo_url,
        plugin_download_url: metadata
            .plugin_download_url
            .map(|url| download_url::filled(&url, &package.name, &released)),
        publisher: metadata.publisher,
        meta: MetaSpec { module_format: "(.*)(?:/[^/]*)".into() },
        language,
        config: ConfigSpec {
            variables: package.config.iter().map(|variable| entry(variable, Side::Input)).collect(),
            defaults: required(&package.config, Side::Output),
        },
        types: by_token(&package.types, named_type),
        provider: ResourceSpec {
            state_inputs: None,
            methods: BTreeMap::from([(TERRAFORM_CONFIG.to_owned(), method)]),
            ..resource(&package.provider, package)
        },
        resources: by_token(&package.resources, |own| resource(own, package)),
        functions,
    };
    let mut json = serde_json::to_vec_pretty(&spec).expect("every key is a string");
    json.push(b'\n');
    json
}

fn by_token<T: Sync, S: Send>(items: &BTreeMap<Token, T>, spec: impl Fn(&T) -> S + Sync) -> BTreeMap<String, S> {
    items.par_iter().map(|(token, item)| (token.to_string(), spec(item))).collect()
}

fn resource(resource: &Resource, package: &Package) -> ResourceSpec {
    let list = resource.list.as_ref().and_then(|token| package.functions.get(token));
    let identity = resource.identity.iter().map(|(name, presence)| (name.clone(), *presence == Presence::Required));
    let own = ItemLanguage {
        kind: Some(resource.kind).filter(|kind| *kind == MemberKind::Action),
        list: resource.list.as_ref().map(Token::to_string),
        identity: identity.collect(),
        ..ItemLanguage::default()
    };
    let state = resource.properties.iter().map(|property| {
        let (name, spec) = entry(property, Side::Input);
        (name, Box::new(without_default(*spec)))
    });
    ResourceSpec {
        description: resource.description.clone(),
        properties: properties(&resource.properties, Side::Output),
        required: required(&resource.properties, Side::Output),
        input_properties: properties(&resource.properties, Side::Input),
        required_inputs: required(&resource.properties, Side::Input),
        state_inputs: Some(ObjectSpec { properties: state.collect(), kind: "object".into(), ..ObjectSpec::default() }),
        list_inputs: list.map(|list| object(list.properties(), Side::Input)),
        aliases: resource.aliases.iter().map(|token| AliasSpec::Object { token: Some(token.to_string()) }).collect(),
        deprecation_message: resource.deprecation.clone(),
        methods: BTreeMap::new(),
        language: languages(&resource.spellings, own),
    }
}

fn function(function: &Function) -> FunctionSpec {
    let inputs = object(function.properties(), Side::Input);
    let kind = Some(function.kind).filter(|kind| !matches!(kind, MemberKind::DataSource | MemberKind::Function));
    let mut spec = FunctionSpec {
        description: function.description.clone(),
        inputs: Some(inputs).filter(|inputs| !inputs.properties.is_empty()),
        deprecation_message: function.deprecation.clone(),
        language: languages(&function.spellings, ItemLanguage { kind, ..ItemLanguage::default() }),
        ..FunctionSpec::default()
    };
    match &function.signature {
        Signature::Named { properties } => spec.outputs = Some(object(properties, Side::Output)),
        Signature::Positional { parameters, returns } => {
            let order = parameters.iter().map(|parameter| parameter.name.clone());
            spec.multi_argument_inputs = spec.inputs.is_some().then(|| order.collect());
            let language = languages(&Spellings::default(), about_type(returns));
            spec.return_type = Some(json!(PropertySpec { language, ..type_spec(returns) }));
        }
    }
    spec
}

fn terraform_config() -> FunctionSpec {
    let only = |name: &str, spec: PropertySpec| ObjectSpec {
        properties: Properties::from([(name.to_owned(), Box::new(spec))]),
        kind: "object".into(),
        required: vec![name.to_owned()],
        ..ObjectSpec::default()
    };
    FunctionSpec {
        description: "Returns this provider's configuration under Terraform's names.".into(),
        inputs: Some(only("__self__", PropertySpec { reference: "#/provider".into(), ..PropertySpec::default() })),
        outputs: Some(only("result", type_spec(&Type::Map(Box::new(Type::Any))))),
        ..FunctionSpec::default()
    }
}

fn named_type(named: &NamedType) -> ObjectSpec {
    let mut spec = ObjectSpec {
        description: named.description.clone(),
        language: write_spellings(&named.spellings),
        ..ObjectSpec::default()
    };
    match &named.shape {
        Shape::Object(object) => {
            spec.kind = "object".into();
            spec.properties = object.properties.iter().map(|property| entry(property, Side::Input)).collect();
            spec.required = required(&object.properties, object.stated_side);
            let (inputs, outputs) =
                (required(&object.properties, Side::Input), required(&object.properties, Side::Output));
            if inputs != outputs {
                let nodejs = spec.language.entry("nodejs".into()).or_default();
                match object.stated_side {
                    Side::Input => nodejs.required_outputs = Some(outputs),
                    Side::Output => nodejs.required_inputs = Some(inputs),
                }
            }
        }
        Shape::Enum(enumeration) => {
            spec.kind = type_spec(&enumeration.base).kind;
            let values = enumeration.values.iter().cloned();
            spec.values = values
                .map(|value| EnumValueSpec { name: value.name, description: value.description, value: value.value })
                .collect();
        }
    }
    spec
}

fn object(all: &[Property], side: Side) -> ObjectSpec {
    ObjectSpec {
        properties: properties(all, side),
        kind: "object".into(),
        required: required(all, side),
        ..ObjectSpec::default()
    }
}

fn properties(all: &[Property], side: Side) -> Properties {
    all.iter().filter(|property| property.on(side) != Presence::Absent).map(|property| entry(property, side)).collect()
}

fn required(all: &[Property], side: Side) -> Vec<String> {
    all.iter()
        .filter(|property| property.on(side) == Presence::Required)
        .map(|property| property.name.clone())
        .collect()
}

fn entry(property: &Property, side: Side) -> (String, Box<PropertySpec>) {
    let allowed_values = if side == Side::Input { property.allowed.clone() } else { Vec::new() };
    let own = ItemLanguage { allowed_values, write_only: property.write_only, ..about_type(&property.ty) };
    let mut spec = PropertySpec {
        description: property.description.clone(),
        deprecation_message: property.deprecation.clone(),
        language: languages(&property.spellings, own),
        secret: property.secret,
        ..type_spec(&property.ty)
    };
    if side == Side::Input {
        if !property.alternatives.is_empty() {
            spec.one_of = std::iter::once(&property.ty).chain(&property.alternatives).map(type_spec).collect();
        }
        if let Some(default) = property.default.clone() {
            spec.default = default.value;
            spec.default_info.environment = default.env;
        }
    }
    (property.name.clone(), Box::new(spec))
}

fn about_type(ty: &Type) -> ItemLanguage {
    ItemLanguage { large: *ty.element() == Type::LargeInteger, ..ItemLanguage::default() }
}

fn languages(spellings: &Spellings, own: ItemLanguage) -> ItemLanguages {
    let mut languages = write_spellings(spellings);
    languages.extend((!base::is_default(&own)).then(|| (OWN_SECTION.to_owned(), own)));
    languages
}

fn without_default(spec: PropertySpec) -> PropertySpec {
    PropertySpec { default: None, default_info: DefaultInfoSpec::default(), ..spec }
}

fn type_spec(ty: &Type) -> PropertySpec {
    let of_kind = |kind: &str| PropertySpec { kind: kind.into(), ..PropertySpec::default() };
    let referring = |reference: String| PropertySpec { reference, ..PropertySpec::default() };
    match ty {
        Type::String => of_kind("string"),
        Type::Boolean => of_kind("boolean"),
        Type::Integer | Type::LargeInteger => of_kind("integer"),
        Type::Number => of_kind("number"),
        Type::Any => referring(ANY.into()),
        Type::Array(element) => PropertySpec { items: Some(Box::new(type_spec(element))), ..of_kind("array") },
        Type::Map(element) => {
            PropertySpec { additional_properties: Some(Box::new(type_spec(element))), ..of_kind("object") }
        }
        Type::Named(token) => referring(format!("{TYPES}{token}")),
    }
}

fn write_spellings(spellings: &Spellings) -> ItemLanguages {
    let entry = |language: Language| {
        let name = Some(spellings.get(language.id())?.to_owned());
        Some((language.backend().schema_key.to_owned(), ItemLanguage { name, ..ItemLanguage::default() }))
    };
    Language::ALL.into_iter().filter_map(entry).collect()
}
