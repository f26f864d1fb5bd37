//! Gives each item of the model a name that nothing else has, and records the spellings that had to change.

use std::collections::BTreeMap;
use std::fmt::Display;

use foldhash::{HashSet, HashSetExt};
use model::{LanguageId, Package, Property, Shape, Signature, Spellings, Token};
use rayon::prelude::*;

use super::scope::{Claim, Scope, first_free, reserved};

/// A spelling that one language had to change.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Respelling {
    /// As [`LanguageId::sdk`] has it.
    pub language: &'static str,
    /// A token, or a token and a property after a dot.
    pub subject: String,
    pub spelling: String,
    pub reason: String,
}

/// A resource, function or type that wants its names.
pub struct Claimant<'a> {
    pub token: &'a Token,
    pub spellings: &'a mut Spellings,
    /// Of two that are both settled or both new, the higher rank yields.
    pub rank: u8,
    /// The name that it wants.
    pub spell: fn(&Token, &Spellings) -> String,
    /// What to try in its place.
    pub fallbacks: fn(&str) -> Vec<String>,
    pub forms: Forms<'a>,
}

/// Every name that a spelling brings into a scope, such as `X` and `XArgs`.
pub type Forms<'a> = Box<dyn Fn(&str, &Scope) -> Vec<String> + 'a>;

/// How one language names the properties of one object.
pub struct PropertyRules<'a> {
    pub language: LanguageId,
    pub name: fn(&Property) -> String,
    pub is_reserved: &'a dyn Fn(&str) -> bool,
    /// Further names that a spelling needs for itself.
    pub twins: fn(&str) -> Vec<String>,
    /// What a name that clashes gets, before any number.
    pub suffix: &'a str,
}

/// A resource, function or object type, with the properties that share its scope.
pub struct Holder<'a> {
    pub token: &'a Token,
    pub role: Role,
    pub spellings: &'a Spellings,
    pub properties: &'a mut [Property],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Resource,
    NamedFunction,
    PositionalFunction,
    Object,
}

/// Among equals, the given order decides who yields.
pub fn settle(language: LanguageId, mut scope: Scope, mut claimants: Vec<Claimant>) -> Vec<Respelling> {
    claimants.sort_by_key(|claimant| precedence(language, claimant.spellings, claimant.rank));
    let claim = |Claimant { token, spellings, spell, fallbacks, forms, .. }| {
        let wanted: String = spell(token, spellings);
        let claim = first_free(&wanted, fallbacks, |name| scope.claim(token, forms(name, &scope)));
        record(language, token, spellings, claim)
    };
    claimants.into_iter().filter_map(claim).collect()
}

/// For a language in which each module is a scope of its own.
pub fn settle_by_module(
    language: LanguageId,
    scopes: BTreeMap<&str, Scope>,
    claimants: Vec<Claimant>,
) -> Vec<Respelling> {
    let mut modules: BTreeMap<&str, Vec<Claimant>> = BTreeMap::new();
    for claimant in claimants {
        modules.entry(claimant.token.module()).or_default().push(claimant);
    }
    let settle_module = |(module, scope)| settle(language, scope, modules.remove(module).unwrap_or_default());
    scopes.into_iter().flat_map(settle_module).collect()
}

/// Settles the properties of every holder, on every core. The provider's and the config's are left to the caller.
pub fn settle_holders(package: &mut Package, settle: &(dyn Fn(Holder) -> Vec<Respelling> + Sync)) -> Vec<Respelling> {
    let mut holders = Vec::new();
    let mut add = |token, role, spellings, properties| holders.push(Holder { token, role, spellings, properties });
    for (token, resource) in &mut package.resources {
        add(token, Role::Resource, &resource.spellings, &mut resource.properties);
    }
    for (token, function) in &mut package.functions {
        match &mut function.signature {
            Signature::Named { properties } => add(token, Role::NamedFunction, &function.spellings, properties),
            Signature::Positional { parameters, .. } => {
                add(token, Role::PositionalFunction, &function.spellings, parameters);
            }
        }
    }
    for (token, named) in &mut package.types {
        if let Shape::Object(object) = &mut named.shape {
            add(token, Role::Object, &named.spellings, &mut object.properties);
        }
    }
    holders.into_par_iter().flat_map_iter(settle).collect()
}

impl PropertyRules<'_> {
    pub fn settle(&self, owner: impl Display, properties: &mut [Property]) -> Vec<Respelling> {
        let names: Vec<String> = properties.iter().map(self.name).collect();
        if self.is_plainly_free(&names) {
            return Vec::new();
        }
        let mut scope = Scope::default();
        let mut claim = |wire_name: &str, name: &str| {
            let mut forms = (self.twins)(name);
            forms.push(name.to_owned());
            match forms.iter().find(|form| (self.is_reserved)(form)) {
                Some(form) => Err(reserved(form)),
                None => scope.claim(format_args!("`{wire_name}`"), forms),
            }
        };
        let mut waiting: Vec<(&mut Property, String)> = properties.iter_mut().zip(names).collect();
        // A language may drop a leading underscore, which must not take the name from a property that has none.
        waiting.sort_by_key(|(property, _)| {
            (precedence(self.language, &property.spellings, 0), property.name.starts_with('_'))
        });
        // Whoever can have its own name takes it before a fallback does.
        waiting.retain(|(property, name)| claim(&property.name, name).is_err());
        let fall_back = |(property, wanted): (&mut Property, String)| {
            let found =
                first_free(&wanted, |name| vec![[name, self.suffix].concat()], |name| claim(&property.name, name));
            record(self.language, format_args!("{owner}.{}", property.name), &mut property.spellings, found)
        };
        waiting.into_iter().filter_map(fall_back).collect()
    }

    /// True of nearly every object, and much cheaper to tell than by claiming.
    fn is_plainly_free(&self, names: &[String]) -> bool {
        let mut seen = HashSet::with_capacity(names.len());
        names.iter().all(|name| !(self.is_reserved)(name) && (self.twins)(name).is_empty() && seen.insert(name))
    }
}

/// What programs already use comes first, then the lower rank, and then what someone chose.
fn precedence(language: LanguageId, spellings: &Spellings, rank: u8) -> (bool, u8, bool) {
    (!spellings.settled, rank, spellings.get(language).is_none())
}

fn record(language: LanguageId, subject: impl Display, spellings: &mut Spellings, claim: Claim) -> Option<Respelling> {
    let reason = claim.clash?;
    spellings.chosen.insert(language.sdk, claim.name.clone());
    Some(Respelling { language: language.sdk, subject: subject.to_string(), spelling: claim.name, reason })
}
