//! Walks one member and its published form side by side, and records each difference from our rules.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use formats::config::choices::{AutoNameChoice, FieldChoices, MemberChoices, NumberKind};
use model::{MemberKind, Presence, Property, Token, Type, is_identifier};
use regex::Regex;

use super::Baseline;
use super::members::Pair;
use crate::enums::PRIMITIVES;
use crate::findings::Findings;
use crate::names::{camel, letters, plural};
use crate::tree::{Layer, Leaf, RETURN, SchemaField};
use crate::{property_names, record, special, tree};

static SPAN: LazyLock<Regex> = LazyLock::new(|| Regex::new("</?span[^>]*>").expect("a constant pattern"));

pub struct Matcher<'m> {
    baseline: &'m Baseline,
    pair: &'m Pair<'m>,
    prefix: &'m str,
    auto_naming: bool,
    findings: &'m mut Findings,
    fields: BTreeMap<String, Box<FieldChoices>>,
}

/// The schema shows auto-naming only as a `name` that needs no value and always has one.
pub fn shows_auto_naming(pair: &Pair<'_>) -> bool {
    let field = tree::find(&pair.member.fields, "name").filter(|_| pair.member.kind == MemberKind::Resource);
    let property = pair.published.properties.iter().find(|property| property.name == "name");
    field.zip(property).is_some_and(|(field, property)| is_auto_named(field, property) == Some(true))
}

/// `None` if the field looks the same either way.
fn is_auto_named(field: &SchemaField<'_>, property: &Property) -> Option<bool> {
    let looks_so = special::can_be_auto_named(field) && property.default.is_none();
    let looks_so = looks_so && (property.input, property.output) == (Presence::Optional, Presence::Required);
    (!looks_so || !field.flags.computed).then_some(looks_so)
}

/// The field that a resource is called by, if that is not `name`: the one required string that the baseline fills in.
/// Of two, either could be a default that was written in Go.
fn stands_for_name<'p>(pair: &'p Pair<'_>) -> Option<&'p str> {
    let is_filled_in = |field: &&SchemaField<'_>| {
        let property = pair.published.properties.iter().find(|property| property.name == camel(&field.terraform));
        field.flags.required && property.is_some_and(|property| is_auto_named(field, property) == Some(true))
    };
    let mut filled_in = pair.member.fields.iter().filter(is_filled_in);
    filled_in.next().filter(|_| filled_in.next().is_none()).map(|field| field.terraform.as_ref())
}

impl<'m> Matcher<'m> {
    pub fn new(
        baseline: &'m Baseline,
        pair: &'m Pair<'m>,
        prefix: &'m str,
        auto_naming: bool,
        findings: &'m mut Findings,
    ) -> Self {
        Self { baseline, pair, prefix, auto_naming, findings, fields: BTreeMap::new() }
    }

    pub fn run(mut self) -> MemberChoices {
        let Pair { member, published, twins } = self.pair;
        let result =
            published.returns.map(|ty| Property { output: Presence::Required, ..Property::new(RETURN, ty.clone()) });
        let properties: Vec<&Property> = published.properties.iter().chain(&result).collect();
        let mut waiting = std::collections::VecDeque::from([(
            String::new(),
            &member.fields[..],
            published.token.clone(),
            properties,
        )]);
        let mut visited = BTreeSet::new();
        while let Some((path, fields, owner, properties)) = waiting.pop_front() {
            for (path, field, token) in self.object(&path, fields, &owner, properties) {
                // A type met again is recursive or shared, and the first visit speaks for it.
                let object = self.baseline.package.object(&token).filter(|_| visited.insert(token.clone()));
                waiting
                    .extend(object.map(|object| (path, field.children(), token, object.properties.iter().collect())));
            }
        }
        let texts = |tokens: &[Token]| {
            Some(tokens.iter().map(Token::to_string).collect::<Vec<_>>()).filter(|texts| !texts.is_empty())
        };
        let has_token = !member.kind.is_settings();
        MemberChoices {
            token: has_token.then(|| published.token.to_string()),
            published: has_token.then_some(true),
            aliases: texts(published.aliases),
            twins: texts(twins),
            deprecation: published.deprecation.map(plain),
            spellings: record::chosen(published.spellings),
            fields: self.fields,
            ..MemberChoices::default()
        }
    }

    /// Returns the nested objects to visit next.
    fn object<'f>(
        &mut self,
        parent: &str,
        fields: &'f [SchemaField<'f>],
        owner: &Token,
        mut free: Vec<&Property>,
    ) -> Vec<(String, &'f SchemaField<'f>, Token)> {
        let mut waiting: Vec<&SchemaField<'_>> = fields.iter().collect();
        let mut nested = Vec::new();
        for round in 0..4 {
            waiting.retain(|field| {
                let path = tree::path(parent, &field.terraform);
                let Some(index) = self.find(round, field, &path, owner, &free) else { return true };
                let property = free.remove(index);
                let choices = self.field(field, &path, property);
                nested.extend(
                    property
                        .ty
                        .token()
                        .filter(|_| choices.type_name.is_some())
                        .map(|token| (path.clone(), *field, token.clone())),
                );
                self.fields.insert(path, Box::new(choices));
                false
            });
        }
        for property in free {
            let reason = "no field of the export matches it; if one should, give that field this `name`";
            self.findings.lose(format!("{owner}.{}", property.name), reason);
        }
        nested.sort_by(|a, b| a.1.terraform.cmp(&b.1.terraform));
        nested
    }

    /// Each round trusts a weaker sign than the one before.
    fn find(
        &self,
        round: usize,
        field: &SchemaField<'_>,
        path: &str,
        owner: &Token,
        free: &[&Property],
    ) -> Option<usize> {
        let (member, terraform) = (self.pair.member, field.terraform.as_ref());
        let called = |name: &str| free.iter().position(|property| property.name == name);
        let is_reserved = matches!(path, "id" | "urn" | "version") || terraform == "pulumi";
        match round {
            0 => {
                let chosen = member.chosen.fields.get(path).and_then(|chosen| called(chosen.name.as_deref()?));
                chosen.or_else(|| called(self.baseline.metadata.property(owner.as_str(), terraform)?))
            }
            1 => called(&camel(terraform)),
            2 if field.is_list() => called(&camel(&plural(terraform))),
            3 if is_reserved => property_names::for_reserved(terraform, member.terraform, self.prefix, member.kind)
                .iter()
                .find_map(|name| called(name)),
            3 => {
                let text = letters(field.description);
                let is_described_alike =
                    |property: &Property| text.len() > 20 && letters(&plain(&property.description)) == text;
                let mut alike = free.iter().enumerate().filter(|(_, property)| {
                    letters(&property.name) == letters(terraform) || is_described_alike(property)
                });
                alike.next().filter(|_| alike.next().is_none()).map(|(index, _)| index)
            }
            _ => None,
        }
    }

    fn field(&mut self, field: &SchemaField<'_>, path: &str, property: &Property) -> FieldChoices {
        let subject = self.pair.member.subject(path);
        let is_usable = is_identifier(&property.name) && !property.name.starts_with('_');
        if !is_usable {
            self.findings.lose(
                &subject,
                format!("its name `{}` does not start with a letter or is no identifier", property.name),
            );
        }
        let default = property.default.clone().unwrap_or_default();
        let mut choices = FieldChoices {
            name: is_usable.then(|| property.name.clone()),
            secret: (property.secret && !field.flags.sensitive && !field.flags.write_only).then_some(true),
            default: default.value.filter(super::is_constant),
            env: Some(default.env).filter(|env| !env.is_empty()),
            deprecation: property.deprecation.as_deref().map(plain),
            spellings: record::chosen(&property.spellings),
            ..FieldChoices::default()
        };
        if self.shape(field, property, &mut choices).is_none() {
            choices.max_items_one = field.at_most_one.then_some(true);
            self.findings.lose(&subject, "its published type does not fit the export's, or is an asset");
        }
        self.presence(field, path, property, &mut choices);
        let is_whole = choices.number.is_some_and(|kind| kind != NumberKind::Float);
        choices.published = (is_whole || choices.auto_name.is_some()).then_some(true);
        choices
    }

    fn shape(&self, field: &SchemaField<'_>, property: &Property, choices: &mut FieldChoices) -> Option<()> {
        let (layers, leaf) = peel(&property.ty);
        let flatten = field.is_list() && layers == field.layers[1..];
        if !flatten && layers != field.layers {
            return None;
        }
        choices.max_items_one = flatten.then_some(true);
        let package = &self.baseline.package;
        match (&field.leaf, leaf) {
            (Leaf::Object(_), Type::Named(token)) if package.object(token).is_some() => {
                let module = if self.pair.member.kind == MemberKind::Config {
                    model::CONFIG_MODULE
                } else {
                    self.pair.published.token.module()
                };
                let is_plain = *token == Token::nested(&package.name, module, token.name());
                choices.type_name = Some(if is_plain { token.name() } else { token.as_str() }.to_owned());
                choices.type_spellings = record::chosen(&package.types[token].spellings);
            }
            (Leaf::Object(_), _) => return None,
            (Leaf::String, Type::String) | (Leaf::Bool, Type::Boolean) | (Leaf::Dynamic, Type::Any) => {}
            (Leaf::Number, Type::Integer) => choices.number = Some(NumberKind::Integer),
            (Leaf::Number, Type::LargeInteger) => choices.number = Some(NumberKind::LargeInteger),
            (Leaf::Number, Type::Number) => choices.number = Some(NumberKind::Float),
            (Leaf::String, Type::Any) if layers.is_empty() => return None,
            _ => choices.ty = Some(self.word(leaf)?),
        }
        let others = property.alternatives.iter().map(peel).filter(|(other, _)| *other == layers);
        let words: Vec<String> = others.filter_map(|(_, leaf)| self.word(leaf)).collect();
        let is_whole = words.len() == property.alternatives.len();
        choices.also_accepts = Some(words).filter(|words| !words.is_empty() && !field.is_object());
        is_whole.then_some(())
    }

    /// How an override would name this type.
    fn word(&self, leaf: &Type) -> Option<String> {
        let package = &self.baseline.package;
        match leaf {
            Type::Named(token) => {
                (package.types.contains_key(token) && package.object(token).is_none()).then(|| token.to_string())
            }
            _ => PRIMITIVES.into_iter().find(|(_, ty)| ty == leaf).map(|(word, _)| word.to_owned()),
        }
    }

    fn presence(&mut self, field: &SchemaField<'_>, path: &str, property: &Property, choices: &mut FieldChoices) {
        let (kind, flags) = (self.pair.member.kind, field.flags);
        let is_top = path == field.terraform;
        if is_top && kind == MemberKind::Function {
            return;
        }
        let is_auto_named = match path {
            _ if kind != MemberKind::Resource => false,
            "name" => is_auto_named(field, property).unwrap_or(self.auto_naming),
            _ => is_top && flags.required && stands_for_name(self.pair) == Some(path),
        };
        choices.auto_name = is_auto_named.then_some(AutoNameChoice::Switch(true));
        if is_top && flags.optional {
            let is_hidden_by_rule = kind == MemberKind::DataSource && special::is_generated_id(field);
            choices.output_only =
                Some(property.input == Presence::Absent).filter(|hidden| *hidden != is_hidden_by_rule);
        }
        let is_required = property.input == Presence::Required;
        let is_filled_in = is_auto_named || property.default.is_some();
        if is_required != flags.required
            && !is_filled_in
            && property.input != Presence::Absent
            && !(is_top && kind == MemberKind::Config)
        {
            choices.required = Some(is_required);
            if is_top && flags.required && kind == MemberKind::Resource {
                let reason =
                    "the provider requires it and the baseline does not; if it was auto-named, set `auto_name = true`";
                self.findings.lose(self.pair.member.subject(path), reason);
            }
        }
        let has_constant = choices.default.is_some() && !kind.is_settings();
        let always_set = (flags.required || flags.computed || has_constant || is_auto_named) && !flags.write_only;
        if property.output != Presence::Absent {
            choices.computed = Some(property.output == Presence::Required).filter(|computed| *computed != always_set);
        }
    }
}

fn peel(mut ty: &Type) -> (Vec<Layer>, &Type) {
    let mut layers = Vec::new();
    while let Type::Array(inner) | Type::Map(inner) = ty {
        layers.push(if matches!(ty, Type::Array(_)) { Layer::List } else { Layer::Map });
        ty = inner;
    }
    (layers, ty)
}

/// Without the markup that holds each language's spelling.
fn plain(text: &str) -> String {
    SPAN.replace_all(text, "").into_owned()
}
