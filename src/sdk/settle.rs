//! The steps of settling names that Node and Python have in common.

use std::fmt::Display;

use foldhash::{HashSet, HashSetExt};

use super::Respelling;
use super::outline::Module;
use super::scope::{Claim, Scope};
use crate::model::{Language, Package, Property, Shape, Spellings, Token, is_identifier};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Resource,
    Function,
    Object,
    Enum,
}

pub struct Item<'a> {
    pub kind: Kind,
    pub token: &'a Token,
    pub spellings: &'a Spellings,
}

/// An item that did not get the name it wanted.
pub struct Decision {
    kind: Kind,
    token: Token,
    name: String,
    reason: String,
}

/// How one language names the properties of one object.
pub struct PropertyRules<'a> {
    pub language: Language,
    pub name: fn(&Property) -> String,
    pub is_reserved: &'a dyn Fn(&str) -> bool,
    /// A second name that a spelling needs for itself.
    pub twin: fn(&str) -> Option<String>,
}

/// A module's items in the order in which they choose: the settled ones first, and then by `kinds`.
pub fn items<'a>(module: &Module<'a>, language: Language, kinds: [Kind; 4]) -> Vec<Item<'a>> {
    let item = |kind, token, spellings| Item { kind, token, spellings };
    let resources = module.resources.iter().map(|&(token, resource)| item(Kind::Resource, token, &resource.spellings));
    let functions = module.functions.iter().map(|&(token, function)| item(Kind::Function, token, &function.spellings));
    let types = module.all_types().map(|(token, named)| {
        item(if matches!(named.shape, Shape::Enum(_)) { Kind::Enum } else { Kind::Object }, token, &named.spellings)
    });
    let mut items: Vec<Item> = resources.chain(functions).chain(types).collect();
    items.sort_by_key(|item| {
        let rank = kinds.iter().position(|kind| *kind == item.kind);
        (!item.spellings.settled, rank, item.spellings.get(language).is_none(), item.token)
    });
    items
}

impl Item<'_> {
    pub fn decide(&self, claim: Claim) -> Option<Decision> {
        Some(Decision { kind: self.kind, reason: claim.clash?, token: self.token.clone(), name: claim.name })
    }
}

pub fn record(package: &mut Package, language: Language, decisions: Vec<Decision>) -> Vec<Respelling> {
    let recorded = decisions.into_iter().filter_map(|Decision { kind, token, name, reason }| {
        let spellings = match kind {
            Kind::Resource => &mut package.resources.get_mut(&token)?.spellings,
            Kind::Function => &mut package.functions.get_mut(&token)?.spellings,
            Kind::Object | Kind::Enum => &mut package.types.get_mut(&token)?.spellings,
        };
        spellings.chosen.insert(language, name.clone());
        Some(Respelling { language, subject: token.to_string(), spelling: name, reason })
    });
    recorded.collect()
}

impl PropertyRules<'_> {
    /// A property that clashes gets `_`, and then a number.
    pub fn settle(&self, owner: impl Display, properties: &mut [Property]) -> Vec<Respelling> {
        let names: Vec<String> = properties.iter().map(self.name).collect();
        let mut seen = HashSet::with_capacity(names.len());
        if names.iter().all(|name| !(self.is_reserved)(name) && (self.twin)(name).is_none() && seen.insert(name)) {
            return Vec::new();
        }
        let with_mark = names.iter().flat_map(|name| [name.clone(), format!("{name}_")]);
        let mut scope = Scope::new(with_mark.filter(|name| (self.is_reserved)(name)));
        let mut order: Vec<(&mut Property, String)> = properties.iter_mut().zip(names).collect();
        order.sort_by_key(|(property, _)| {
            (!property.spellings.settled, property.spellings.get(self.language).is_none())
        });
        // Whoever can have its own name takes it before a fallback does.
        let forms = |name: &str| [name.to_owned()].into_iter().chain((self.twin)(name)).collect::<Vec<_>>();
        order.retain(|(property, name)| scope.claim(format_args!("`{}`", property.name), forms(name)).is_err());
        let respellings = order.into_iter().map(|(property, name)| {
            let claim = scope.claim_first(format_args!("`{}`", property.name), &name, [format!("{name}_")], forms);
            property.spellings.chosen.insert(self.language, claim.name.clone());
            let subject = format!("{owner}.{}", property.name);
            Respelling {
                language: self.language,
                subject,
                spelling: claim.name,
                reason: claim.clash.unwrap_or_default(),
            }
        });
        respellings.collect()
    }
}

/// A token's name or module may hold `-` or start with a digit, and an identifier may not.
pub fn identifier(name: &str) -> String {
    if is_identifier(name) {
        return name.to_owned();
    }
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    if name.starts_with(|first: char| !first.is_ascii_digit()) { name } else { format!("_{name}") }
}
