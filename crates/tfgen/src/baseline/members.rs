//! Finds the published resource or function behind each member of the export.

use std::collections::{BTreeMap, BTreeSet};

use model::{MemberKind, Property, Signature, Spellings, Token, Type};

use super::Baseline;
use crate::findings::Findings;
use crate::members::SchemaMember;
use crate::modules::without_provider;
use crate::names::{camel, letters, plural};

/// The share of properties that two members must have in common when only that links them.
const ALIKE: f64 = 0.8;

#[derive(Clone)]
pub struct Published<'b> {
    pub kind: MemberKind,
    pub token: Token,
    pub properties: &'b [Property],
    pub returns: Option<&'b Type>,
    pub aliases: &'b [Token],
    pub deprecation: Option<&'b str>,
    pub spellings: &'b Spellings,
}

pub struct Pair<'b> {
    pub member: &'b SchemaMember<'b>,
    pub published: Published<'b>,
    pub twins: Vec<Token>,
}

pub fn pair<'b>(
    baseline: &'b Baseline,
    members: &'b [SchemaMember<'b>],
    prefix: &str,
    findings: &mut Findings,
) -> Vec<Pair<'b>> {
    let mut free = published(baseline);
    let mut by_name: BTreeMap<String, Vec<Token>> = BTreeMap::new();
    for published in free.values() {
        let (module, name) = (published.token.module(), published.token.name());
        let bare = match published.kind {
            MemberKind::DataSource => name.strip_prefix("get"),
            MemberKind::Ephemeral => name.strip_prefix("open"),
            MemberKind::Action => name.strip_suffix("Action"),
            MemberKind::List => name.strip_prefix("list"),
            _ => None,
        };
        let name = bare.unwrap_or(name);
        let keys = BTreeSet::from([letters(name), letters(&format!("{module}{name}"))]);
        keys.into_iter().for_each(|key| by_name.entry(key).or_default().push(published.token.clone()));
    }
    let stated = |member: &SchemaMember<'_>| -> Vec<Token> {
        let chosen = member.chosen.token.iter().chain(member.chosen.aliases.iter().flatten()).map(String::as_str);
        baseline
            .metadata
            .tokens(member.kind, member.terraform)
            .into_iter()
            .chain(chosen)
            .filter_map(Token::parse)
            .collect()
    };
    let namesakes = |member: &SchemaMember<'_>| -> Vec<Token> {
        let names = [without_provider(member.terraform, prefix), member.terraform];
        let names =
            names.map(|name| letters(&if member.kind == MemberKind::List { plural(name) } else { name.into() }));
        names.iter().filter_map(|name| by_name.get(name)).flatten().cloned().collect()
    };
    let mut pairs: Vec<Pair<'b>> = settings(baseline, members);
    let mut waiting: Vec<&SchemaMember<'_>> = members.iter().filter(|member| !member.kind.is_settings()).collect();
    let mut round = |free: &mut Free<'b>, find: &dyn Fn(&SchemaMember<'_>, &Free<'b>) -> Option<Token>| {
        waiting.retain(|member| {
            let found = find(member, free).and_then(|token| free.remove(&(member.kind, token)));
            found.map(|published| pairs.push(Pair { member, published, twins: Vec::new() })).is_none()
        });
    };
    round(&mut free, &|member, free| best(member, free, stated(member), 0.0));
    // A name alone is not enough where modules make it ambiguous, so good matches go first.
    round(&mut free, &|member, free| best(member, free, namesakes(member), ALIKE));
    round(&mut free, &|member, free| best(member, free, namesakes(member), 0.3));
    round(&mut free, &|member, free| only_lookalike(member, members, free, prefix));
    for pair in &mut pairs {
        let (kind, name) = (pair.member.kind, pair.published.token.name());
        let known = [stated(pair.member), pair.published.aliases.to_vec()].concat();
        let points_here = |text: &str| {
            text.to_ascii_lowercase().trim_end_matches('.').ends_with(&format!(".{}", name.to_ascii_lowercase()))
        };
        let is_twin = |other: &Published<'_>| {
            known.contains(&other.token)
                || other.deprecation.is_some_and(points_here) && likeness(pair.member, other) >= ALIKE
        };
        pair.twins = free
            .values()
            .filter(|other| other.kind == kind && is_twin(other))
            .map(|other| other.token.clone())
            .collect();
        pair.twins.iter().for_each(|token| _ = free.remove(&(kind, token.clone())));
    }
    for (_, token) in free.keys() {
        findings.lose(token, "nothing in the export matches it; if something should, give that its `token`");
    }
    pairs
}

type Free<'b> = BTreeMap<(MemberKind, Token), Published<'b>>;

fn published(baseline: &Baseline) -> Free<'_> {
    let resources = baseline.package.resources.iter().map(|(token, resource)| Published {
        kind: resource.kind,
        token: token.clone(),
        properties: &resource.properties,
        returns: None,
        aliases: &resource.aliases,
        deprecation: resource.deprecation.as_deref(),
        spellings: &resource.spellings,
    });
    let functions = baseline.package.functions.iter().map(|(token, function)| {
        let returns = match &function.signature {
            Signature::Positional { returns, .. } => Some(returns),
            Signature::Named { .. } => None,
        };
        Published {
            kind: function.kind,
            token: token.clone(),
            properties: function.properties(),
            returns,
            aliases: &[],
            deprecation: function.deprecation.as_deref(),
            spellings: &function.spellings,
        }
    });
    resources.chain(functions).map(|published| ((published.kind, published.token.clone()), published)).collect()
}

fn settings<'b>(baseline: &'b Baseline, members: &'b [SchemaMember<'b>]) -> Vec<Pair<'b>> {
    let package = &baseline.package;
    let pair = |member: &'b SchemaMember<'b>| {
        let published = Published {
            kind: member.kind,
            token: Token::provider(&package.name),
            properties: if member.kind == MemberKind::Config { &package.config } else { &package.provider.properties },
            returns: None,
            aliases: &[],
            deprecation: None,
            spellings: &package.provider.spellings,
        };
        Pair { member, published, twins: Vec::new() }
    };
    members.iter().filter(|member| member.kind.is_settings()).map(pair).collect()
}

/// The likest of these tokens, or the one that replaced it if it is only a deprecated twin.
fn best(member: &SchemaMember<'_>, free: &Free<'_>, tokens: Vec<Token>, at_least: f64) -> Option<Token> {
    let found = tokens.into_iter().rev().filter_map(|token| free.get(&(member.kind, token)));
    let scored =
        found.map(|published| (likeness(member, published), published)).filter(|(score, _)| *score >= at_least);
    let (_, best) =
        scored.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.deprecation.is_none().cmp(&b.1.deprecation.is_none())))?;
    let heir = || free.values().find(|other| other.aliases.contains(&best.token) && likeness(member, other) >= ALIKE);
    Some(best.deprecation.and_then(|_| heir()).unwrap_or(best).token.clone())
}

/// A hand-picked token: one published member has this one's properties and part of its name, and no other member has them.
fn only_lookalike(
    member: &SchemaMember<'_>,
    members: &[SchemaMember<'_>],
    free: &Free<'_>,
    prefix: &str,
) -> Option<Token> {
    let words: Vec<String> =
        without_provider(member.terraform, prefix).split('_').filter(|word| word.len() > 2).map(letters).collect();
    let shares_a_word = |other: &Published<'_>| words.iter().any(|word| letters(other.token.as_str()).contains(word));
    let mut alike = free.values().filter(|other| {
        other.kind == member.kind
            && other.deprecation.is_none()
            && shares_a_word(other)
            && likeness(member, other) >= ALIKE
    });
    let found = alike.next().filter(|_| alike.next().is_none())?;
    let rivals =
        members.iter().filter(|other| other.kind == member.kind && likeness(other, found) >= likeness(member, found));
    (rivals.count() == 1).then(|| found.token.clone())
}

/// From 0 to 1. Upstream mostly adds fields, so a published property that is missing counts for more than a new field.
fn likeness(member: &SchemaMember<'_>, published: &Published<'_>) -> f64 {
    let fields = member
        .fields
        .iter()
        .filter(|field| !matches!(field.terraform.as_ref(), "id" | "timeouts" | crate::tree::RETURN));
    let is_published = |name: &str| published.properties.iter().any(|property| property.name == name);
    let matched: Vec<bool> = fields
        .map(|field| is_published(&camel(&field.terraform)) || is_published(&camel(&plural(&field.terraform))))
        .collect();
    let common = matched.iter().filter(|found| **found).count() as f64;
    let theirs =
        published.properties.iter().filter(|property| !matches!(property.name.as_str(), "id" | "timeouts")).count()
            as f64;
    let all = theirs.max(common) + (matched.len() as f64 - common) / 4.0;
    if all == 0.0 { 1.0 } else { common / all }
}
