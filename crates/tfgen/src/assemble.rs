//! Turns finished drafts into the package model and the plugin's mapping.

use std::collections::BTreeMap;

use base::Result;
use codegen::Language;
use formats::config::choices::{Refresh, Replacement};
use mapping::{Mapping, Primitive};
use model::{
    Function, MemberKind, NamedType, Object, Package, Presence, Property, Resource, Shape, Side, Signature, Spellings,
    Token, Type,
};

use crate::draft::Draft;
use crate::enums::Enums;
use crate::members::SchemaMember;
use crate::slot::Slot;
use crate::tree::Leaf;
use crate::{Inputs, settings};

pub fn package(drafts: &[Draft<'_>], enums: &Enums, inputs: &Inputs<'_>) -> Result<Package> {
    let mut package = Package {
        name: inputs.package.to_owned(),
        metadata: settings::metadata(inputs)?,
        languages: settings::languages(inputs)?,
        config: Vec::new(),
        provider: Resource::default(),
        resources: BTreeMap::new(),
        functions: BTreeMap::new(),
        types: enums.named_types().collect(),
    };
    let lists = lists(drafts);
    for draft in drafts {
        let (placed, member, kind) = (&draft.placed, draft.placed.member, draft.placed.member.kind);
        let description = member.description.to_owned();
        let renamed = placed.twin_of.as_ref().map(|main| format!("Renamed to {}.", main.name()));
        let stated = member.chosen.deprecation.clone().or_else(|| placed.locked?.deprecation.clone());
        let deprecation = renamed.or(stated).or(member.deprecation.map(str::to_owned)).filter(|text| !text.is_empty());
        let is_settled = placed.former.as_ref() == Some(&placed.token);
        let chosen = member.chosen.spellings.as_ref().filter(|_| placed.twin_of.is_none());
        let spellings = spellings(chosen, placed.locked.filter(|_| is_settled).map(|locked| &locked.spellings));
        let properties = properties(draft, 0);
        match member.kind {
            MemberKind::Provider => {
                package.provider = Resource { description, deprecation, properties, ..Resource::default() }
            }
            MemberKind::Config => package.config = properties,
            MemberKind::Resource | MemberKind::Action => {
                let resource = Resource {
                    kind,
                    description,
                    deprecation,
                    properties,
                    aliases: placed.aliases.clone(),
                    list: lists.get(&(kind, member.terraform)).copied().cloned(),
                    identity: identity(member, inputs),
                    spellings,
                };
                package.resources.insert(placed.token.clone(), resource);
            }
            MemberKind::DataSource | MemberKind::Function | MemberKind::Ephemeral | MemberKind::List => {
                let signature = if member.kind == MemberKind::Function {
                    positional(draft)
                } else {
                    Signature::Named { properties }
                };
                package
                    .functions
                    .insert(placed.token.clone(), Function { kind, description, deprecation, signature, spellings });
            }
        }
        package.types.extend((1..draft.objects.len()).filter_map(|object| named_type(draft, object)));
    }
    Ok(package)
}

pub fn mapping(drafts: &[Draft<'_>], enums: &Enums, inputs: &Inputs<'_>) -> Mapping {
    let mut mapping = Mapping { format: mapping::FORMAT, name: inputs.package.to_owned(), ..Mapping::default() };
    let lists = lists(drafts);
    for draft in drafts.iter().filter(|draft| draft.placed.member.kind != MemberKind::Config) {
        let (placed, member) = (&draft.placed, draft.placed.member);
        let (token, terraform) = (placed.token.to_string(), member.terraform.to_owned());
        let fields = |object: usize| -> mapping::Fields {
            draft.objects[object]
                .slots
                .iter()
                .map(|slot| (slot.source.terraform.to_string(), wire(draft, slot, enums)))
                .collect()
        };
        match member.kind {
            MemberKind::Provider | MemberKind::Config => mapping.config = fields(0),
            MemberKind::Resource | MemberKind::Action => {
                let resource = mapping::Resource {
                    terraform,
                    kind: member.kind,
                    list: lists.get(&(member.kind, member.terraform)).map(ToString::to_string),
                    id: draft.id.map(str::to_owned),
                    create_before_delete: match member.chosen.replacement.or(inputs.config.replacement) {
                        None | Some(Replacement::Auto) => None,
                        Some(order) => Some(order == Replacement::CreateFirst),
                    },
                    always_refresh: member.chosen.refresh.or(inputs.config.refresh) == Some(Refresh::Always),
                    aliases: placed.aliases.iter().map(ToString::to_string).collect(),
                    fields: fields(0),
                };
                mapping.resources.insert(token, resource);
            }
            MemberKind::DataSource | MemberKind::Ephemeral | MemberKind::List => {
                let source = mapping::DataSource { terraform, kind: member.kind, fields: fields(0) };
                mapping.data_sources.insert(token, source);
            }
            MemberKind::Function => {
                let mut parameters: Vec<_> =
                    draft.objects[0].slots.iter().map(|slot| wire(draft, slot, enums)).collect();
                let result = mapping::Field { name: "result".into(), ..parameters.pop().unwrap_or_default() };
                mapping.functions.insert(token, mapping::Function { terraform, parameters, result });
            }
        }
        for (index, object) in draft.objects.iter().enumerate() {
            let Some(token) = &object.token else { continue };
            if !object.is_shared || !mapping.objects.contains_key(token.as_str()) {
                mapping.objects.insert(token.to_string(), fields(index));
            }
        }
    }
    mapping
}

/// The token of each list resource, by the member whose objects it lists.
fn lists<'d>(drafts: &'d [Draft<'_>]) -> BTreeMap<(MemberKind, &'d str), &'d Token> {
    let placed = drafts.iter().map(|draft| &draft.placed);
    let lists = placed.filter(|placed| placed.member.kind == MemberKind::List && placed.twin_of.is_none());
    lists.map(|placed| ((MemberKind::Resource, placed.member.terraform), &placed.token)).collect()
}

fn identity(member: &SchemaMember<'_>, inputs: &Inputs<'_>) -> BTreeMap<String, Presence> {
    let schema = inputs.schema.identities.get(member.terraform).filter(|_| member.kind == MemberKind::Resource);
    let needs = |is_required: bool| if is_required { Presence::Required } else { Presence::Optional };
    let attributes = schema.iter().flat_map(|schema| &schema.attributes);
    attributes.map(|(name, attribute)| (name.clone(), needs(attribute.required_for_import))).collect()
}

fn positional(draft: &Draft<'_>) -> Signature {
    let parameter = |slot: &Slot<'_>| Property { output: Presence::Absent, ..property(draft, slot) };
    let mut parameters: Vec<Property> = draft.objects[0].slots.iter().map(parameter).collect();
    let returns = parameters.pop().map_or(Type::Any, |result| result.ty);
    Signature::Positional { parameters, returns }
}

fn named_type(draft: &Draft<'_>, index: usize) -> Option<(Token, NamedType)> {
    let (object, holder) = (&draft.objects[index], draft.holder(index)?);
    let token = object.token.clone().filter(|_| !object.is_shared)?;
    let stated_side = match draft.placed.member.kind {
        MemberKind::Provider | MemberKind::Resource | MemberKind::Action => Side::Input,
        MemberKind::Function | MemberKind::List if holder.source.flags.is_input() => Side::Input,
        _ => Side::Output,
    };
    let is_settled = holder.locked_type_name().is_some_and(|name| name == token.name() || name == token.as_str());
    let chosen =
        holder.chosen.and_then(|chosen| chosen.type_spellings.as_ref()).filter(|_| draft.placed.twin_of.is_none());
    let spellings = spellings(chosen, holder.locked.filter(|_| is_settled).map(|locked| &locked.type_spellings));
    let shape = Shape::Object(Object { properties: properties(draft, index), stated_side });
    Some((token, NamedType { description: String::new(), shape, spellings }))
}

fn properties(draft: &Draft<'_>, object: usize) -> Vec<Property> {
    let mut properties: Vec<Property> = draft.objects[object].slots.iter().map(|slot| property(draft, slot)).collect();
    properties.sort_by(|a, b| a.name.cmp(&b.name));
    properties
}

fn property(draft: &Draft<'_>, slot: &Slot<'_>) -> Property {
    let object = slot.child.and_then(|child| draft.objects[child].token.clone());
    let deprecation = slot.choice(|c| &c.deprecation).map(String::as_str).or(slot.source.deprecation);
    Property {
        name: slot.name.clone(),
        ty: slot.wrap(object.map_or_else(|| slot.leaf.clone(), Type::Named)),
        alternatives: slot.alternatives.iter().map(|leaf| slot.wrap(leaf.clone())).collect(),
        allowed: slot.allowed.to_vec(),
        input: slot.input,
        output: slot.output,
        secret: slot.secret,
        write_only: slot.source.flags.write_only,
        default: slot.default.as_deref().cloned(),
        description: slot.source.description.to_owned(),
        deprecation: deprecation.filter(|text| !text.is_empty()).map(str::to_owned),
        spellings: spellings(
            slot.chosen.and_then(|chosen| chosen.spellings.as_ref()),
            slot.locked.filter(|_| !slot.is_renamed).map(|locked| &locked.spellings),
        ),
    }
}

/// `locked` is present if the lock file knows the item under today's name.
fn spellings(
    chosen: Option<&BTreeMap<Language, String>>,
    locked: Option<&Option<BTreeMap<Language, String>>>,
) -> Spellings {
    let all = locked.into_iter().flatten().chain(chosen).flatten();
    Spellings {
        chosen: all.map(|(language, name)| (language.name(), name.clone())).collect(),
        settled: locked.is_some(),
    }
}

fn wire(draft: &Draft<'_>, slot: &Slot<'_>, enums: &Enums) -> mapping::Field {
    let primitive = match (enums.base(&slot.leaf), &slot.source.leaf) {
        (Type::String, Leaf::String) | (Type::Boolean, Leaf::Bool) | (Type::Number, Leaf::Number) => None,
        (Type::String, _) => Some(Primitive::String),
        (Type::Boolean, _) => Some(Primitive::Boolean),
        (Type::Integer | Type::LargeInteger, _) => Some(Primitive::Integer),
        (Type::Number, _) => Some(Primitive::Number),
        _ => None,
    };
    mapping::Field {
        name: slot.name.clone(),
        flatten: slot.flatten,
        object: slot.child.and_then(|child| Some(draft.objects[child].token.as_ref()?.to_string())),
        secret: slot.secret,
        primitive,
        force_new: slot.choice(|c| &c.force_new) == Some(&true),
        default: slot.default.clone(),
        auto_name: slot.auto_name.clone(),
    }
}
