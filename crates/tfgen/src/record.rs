//! Writes this run's names and shapes into the lock.

use std::collections::BTreeMap;

use codegen::Language;
use formats::config::choices::{AutoNameChoice, AutoNamePattern, FieldChoices, MemberChoices, NumberKind};
use formats::lock::Lock;
use mapping::AutoName;
use model::{MemberKind, Package, Presence, Property, Spellings, Token, Type};
use rayon::prelude::*;

use crate::draft::Draft;
use crate::findings::Findings;
use crate::slot::Slot;
use crate::tree::Leaf;
use crate::{Inputs, special, type_names};

/// Frees each draft once it is recorded, which lowers the peak of memory.
pub fn lock(drafts: Vec<Draft<'_>>, package: &Package, inputs: &Inputs<'_>, findings: &Findings) -> Lock {
    let (old, config) = (inputs.lock, inputs.config);
    let mut lock = old.without_members();
    lock.name = Some(package.name.clone());
    lock.auto_naming = config.auto_naming.or(old.auto_naming);
    lock.left_out = findings.left_out.iter().map(|remark| remark.subject.clone()).collect();
    lock.modules = config.modules.clone().or_else(|| old.modules.clone());
    let originals = drafts.into_par_iter().with_max_len(1).filter(|draft| draft.placed.twin_of.is_none());
    let entries = originals.map(|draft| (draft.placed.member, draft.shares_types(), member(&draft, package)));
    for (recorded, shares_types, entry) in entries.collect::<Vec<_>>() {
        // The answers about unrolled copies would fill most of the file.
        if shares_types && lock.answers.about(recorded.kind, recorded.terraform).is_some() {
            let answers = lock.answers.entry(recorded.kind, recorded.terraform);
            answers.numbers.retain(|path, _| entry.fields.contains_key(path));
            answers.values.retain(|path, _| entry.fields.contains_key(path));
        }
        *recorded.lock_entry(&mut lock) = entry;
    }
    lock.keep_absent_members(old);
    lock
}

/// The properties that an object of a draft became.
pub fn properties<'p>(package: &'p Package, draft: &Draft<'_>, object: usize) -> &'p [Property] {
    let token = &draft.placed.token;
    match (&draft.objects[object].token, draft.placed.member.kind) {
        (Some(token), _) => package.object(token).map_or(&[], |object| &object.properties),
        (None, MemberKind::Provider) => &package.provider.properties,
        (None, MemberKind::Config) => &package.config,
        (None, kind) if kind.is_declared() => &package.resources[token].properties,
        (None, _) => package.functions[token].properties(),
    }
}

fn member(draft: &Draft<'_>, package: &Package) -> MemberChoices {
    let (placed, kind) = (&draft.placed, draft.placed.member.kind);
    let spellings = match kind {
        MemberKind::Provider | MemberKind::Config => None,
        _ if kind.is_declared() => chosen(&package.resources[&placed.token].spellings),
        _ => chosen(&package.functions[&placed.token].spellings),
    };
    let mut fields = BTreeMap::new();
    for (index, object) in draft.objects.iter().enumerate() {
        let properties = properties(package, draft, index);
        for slot in &object.slots {
            let property = properties.iter().find(|property| property.name == slot.name);
            fields.insert(slot.path.clone(), Box::new(field(draft, slot, property, package)));
        }
    }
    // What an override hides, or a shared type stands for, keeps its entries, so that it comes back as it was.
    let hidden = placed.member.chosen.fields.iter().filter(|(_, chosen)| chosen.omit == Some(true));
    let slots = draft.objects.iter().flat_map(|object| &object.slots);
    let shared =
        slots.filter(|slot| slot.child.and_then(|child| draft.holder(child)).is_some_and(|it| it.path != slot.path));
    for root in hidden.map(|(path, _)| path).chain(shared.map(|slot| &slot.path)) {
        let from_root = placed.locked.iter().flat_map(|locked| locked.fields.range::<String, _>(root..));
        for (path, old) in from_root.take_while(|(path, _)| path.starts_with(root)) {
            if path == root || path[root.len()..].starts_with('.') {
                fields.entry(path.clone()).or_insert_with(|| old.clone());
            }
        }
    }
    MemberChoices {
        token: (!kind.is_settings()).then(|| placed.token.to_string()),
        aliases: Some(placed.aliases.iter().map(Token::to_string).collect())
            .filter(|aliases: &Vec<_>| !aliases.is_empty()),
        twins: placed.locked.and_then(|locked| locked.twins.clone()),
        id: draft.id.filter(|id| *id != special::ID).map(str::to_owned),
        deprecation: placed.locked.and_then(|locked| locked.deprecation.clone()),
        spellings,
        published: placed
            .locked
            .filter(|locked| locked.token.as_deref() == Some(placed.token.as_str()))
            .and_then(|locked| locked.published),
        fields,
        ..MemberChoices::default()
    }
}

fn field(draft: &Draft<'_>, slot: &Slot<'_>, property: Option<&Property>, package: &Package) -> FieldChoices {
    let token = slot.child.and_then(|child| draft.objects[child].token.as_ref());
    let is_plain = |token: &Token| *token == Token::nested(&package.name, type_names::module(draft), token.name());
    let old = slot.locked.cloned().unwrap_or_default();
    // Whether a data source's `id` is an argument is read from its description, which may be reworded.
    let is_id_argument = draft.placed.member.kind == MemberKind::DataSource
        && slot.path == special::ID
        && slot.input == Presence::Optional;
    FieldChoices {
        name: Some(slot.name.clone()),
        max_items_one: slot.is_single().then_some(true),
        number: match (&slot.source.leaf, &slot.leaf) {
            (Leaf::Number, Type::Integer) => Some(NumberKind::Integer),
            (Leaf::Number, Type::LargeInteger) => Some(NumberKind::LargeInteger),
            (Leaf::Number, Type::Number) => Some(NumberKind::Float),
            _ => None,
        },
        ty: old.ty.filter(|_| slot.chosen.is_none_or(|chosen| chosen.number.is_none())),
        type_name: token.map(|token| if is_plain(token) { token.name() } else { token.as_str() }.to_owned()),
        auto_name: slot.auto_name.as_deref().map(auto_name),
        computed: old.computed.or(slot.has_lost_auto_name().then_some(true)),
        output_only: if is_id_argument { Some(false) } else { old.output_only },
        spellings: property.and_then(|property| chosen(&property.spellings)),
        type_spellings: token.and_then(|token| chosen(&package.types.get(token)?.spellings)),
        ..old
    }
}

fn auto_name(AutoName { separator, random_length, max_length }: &AutoName) -> AutoNameChoice {
    let pattern =
        AutoNamePattern { separator: separator.clone(), random_length: *random_length, max_length: *max_length };
    if pattern == AutoNamePattern::default() {
        AutoNameChoice::Switch(true)
    } else {
        AutoNameChoice::Pattern(Box::new(pattern))
    }
}

pub fn chosen(spellings: &Spellings) -> Option<BTreeMap<Language, String>> {
    let chosen = |language: Language| Some((language, spellings.get(language.id())?.to_owned()));
    (!spellings.chosen.is_empty()).then(|| Language::ALL.into_iter().filter_map(chosen).collect())
}
