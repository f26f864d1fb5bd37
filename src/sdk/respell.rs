//! Claims names for the items of the model, and records the spellings that had to change.

use std::fmt::Display;

use crate::model::{Language, Property, Spellings};
use crate::sdk::Respelling;
use crate::sdk::scope::Scope;

/// One language's way with names.
#[derive(Clone, Copy)]
pub struct Speller {
    pub language: Language,
    /// Makes an identifier of a schema name or of a chosen spelling.
    pub identifier: fn(&str) -> String,
}

/// A resource, function or type that wants its names.
pub struct Claimant<'a> {
    pub subject: &'a str,
    pub name: &'a str,
    pub spellings: &'a mut Spellings,
    pub fallbacks: fn(&str) -> Vec<String>,
    /// Every name that a spelling brings into the scope.
    pub forms: Forms<'a>,
}

pub type Forms<'a> = Box<dyn Fn(&str) -> Vec<String> + 'a>;

impl Speller {
    pub fn spell(self, name: &str, spellings: &Spellings) -> String {
        (self.identifier)(spellings.get(self.language).unwrap_or(name))
    }

    /// Among equals, the given order decides who yields.
    pub fn settle(self, scope: &mut Scope, mut claimants: Vec<Claimant>) -> Vec<Respelling> {
        claimants.sort_by_key(|claimant| self.precedence(claimant.spellings));
        let claim = |Claimant { subject, name, spellings, fallbacks, forms }| {
            self.claim(scope, &subject, name, spellings, fallbacks, forms)
        };
        claimants.into_iter().filter_map(claim).collect()
    }

    /// A property that clashes gets `suffix`.
    pub fn settle_properties(
        self,
        owner: &str,
        properties: &mut [Property],
        mut scope: Scope,
        suffix: &str,
        forms: fn(&str) -> Vec<String>,
    ) -> Vec<Respelling> {
        let mut properties: Vec<&mut Property> = properties.iter_mut().collect();
        // Go drops a leading underscore, which must not take the name from a property that has none.
        properties.sort_by_key(|property| (self.precedence(&property.spellings), property.name.starts_with('_')));
        // Whoever can have its own name takes it before a fallback does.
        properties.retain(|Property { name, spellings, .. }| {
            scope.claim(format_args!("`{name}`"), forms(&self.spell(name, spellings))).is_err()
        });
        let claim = |Property { name, spellings, .. }: &mut Property| {
            let fallbacks = |wanted: &str| vec![format!("{wanted}{suffix}")];
            self.claim(&mut scope, &format_args!("{owner}.{name}"), name, spellings, fallbacks, forms)
        };
        properties.into_iter().filter_map(claim).collect()
    }

    /// What programs already use comes first, and then what someone chose.
    fn precedence(self, spellings: &Spellings) -> (bool, bool) {
        (!spellings.settled, spellings.get(self.language).is_none())
    }

    fn claim(
        self,
        scope: &mut Scope,
        subject: &dyn Display,
        name: &str,
        spellings: &mut Spellings,
        fallbacks: impl Fn(&str) -> Vec<String>,
        forms: impl Fn(&str) -> Vec<String>,
    ) -> Option<Respelling> {
        let wanted = self.spell(name, spellings);
        let fallbacks = std::iter::once(wanted.as_str()).flat_map(fallbacks);
        let claim = scope.claim_first(subject, &wanted, fallbacks, forms);
        let reason = claim.clash?;
        spellings.chosen.insert(self.language, claim.name.clone());
        Some(Respelling { language: self.language, subject: subject.to_string(), spelling: claim.name, reason })
    }
}
