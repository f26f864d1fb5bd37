//! Splits a Terraform name into a module and the rest.

use std::collections::{BTreeMap, BTreeSet};

use base::suggest::nearest;
use base::{Error, Result};
use formats::config::Config;
use formats::config::modules::Modules;
use formats::lock::Lock;
use model::{CONFIG_MODULE, MemberKind, ROOT_MODULE, Token};

use crate::names::{camel, pascal};

const SMALLEST_MODULE: usize = 5;

pub struct ModuleRule<'a> {
    provider: &'a str,
    /// Modules by prefix, which has no `_` at its end.
    prefixes: BTreeMap<String, String>,
    default: String,
}

impl<'a> ModuleRule<'a> {
    /// `names` are the Terraform names of all resources and data sources.
    pub fn new(strategy: Option<&Modules>, provider: &'a str, names: &BTreeSet<&str>) -> Self {
        let trimmed = |prefix: &str| prefix.trim_end_matches('_').to_owned();
        let (prefixes, default) = match strategy {
            None => (BTreeMap::new(), &None),
            Some(Modules::Single { default }) => (BTreeMap::new(), default),
            Some(Modules::Listed { prefixes, default }) => {
                (prefixes.iter().map(|prefix| (trimmed(prefix), module_name(prefix))).collect(), default)
            }
            Some(Modules::Mapped { prefixes, default }) => {
                (prefixes.iter().map(|(prefix, module)| (trimmed(prefix), module.clone())).collect(), default)
            }
            Some(Modules::Inferred { default }) => {
                (infer(names.iter().map(|name| without_provider(name, provider))), default)
            }
        };
        Self { provider, prefixes, default: default.clone().unwrap_or_else(|| ROOT_MODULE.to_owned()) }
    }

    /// Sends a newcomer to the module of its published neighbours.
    pub fn follow(&mut self, lock: &Lock) {
        for (terraform, locked) in &lock.members[MemberKind::Resource] {
            let Some(token) = locked.token.as_deref().and_then(Token::parse) else { continue };
            let name = without_provider(terraform, self.provider);
            let cut = name.match_indices('_').find(|(at, _)| pascal(&name[at + 1..]) == token.name());
            if let Some((at, _)) = cut.filter(|_| token.module() != ROOT_MODULE) {
                self.prefixes.entry(name[..at].to_owned()).or_insert_with(|| token.module().to_owned());
            }
        }
    }

    /// The module, and the part of the Terraform name that names the member.
    pub fn split<'n>(&self, terraform: &'n str) -> (&str, &'n str) {
        let name = without_provider(terraform, self.provider);
        let ends = std::iter::once(name.len()).chain(name.rmatch_indices('_').map(|(at, _)| at));
        let found = ends.into_iter().find_map(|end| Some((self.prefixes.get(&name[..end])?, end)));
        found.map_or((&self.default, name), |(module, end)| {
            (module, name.get(end + 1..).filter(|rest| !rest.is_empty()).unwrap_or(name))
        })
    }

    /// Checks a rule that was made from the config.
    pub fn check(&self, config: &Config, names: &BTreeSet<&str>) -> Result<()> {
        let names = names.iter().map(|name| without_provider(name, self.provider));
        let starts: BTreeSet<&str> =
            names.flat_map(|name| name.match_indices('_').map(|(at, _)| &name[..at]).chain([name])).collect();
        let place = |key: &str| config.place(&["modules", "prefixes", key]);
        for (prefix, module) in &self.prefixes {
            if !starts.contains(prefix.as_str()) {
                let message = format!("no Terraform name starts with `{}_{prefix}_`", self.provider);
                return Err(Error::input(message).at(place(prefix)).remedy(nearest(prefix, starts.iter().copied())));
            }
            check_module(module).map_err(|error| error.at(place(prefix)))?;
        }
        check_module(&self.default).map_err(|error| error.at(config.place(&["modules", "default"])))
    }
}

pub fn check_module(module: &str) -> Result<()> {
    let is_word = module.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_' || b == b'-');
    if !is_word || !module.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return Err(Error::input(format!("{module:?} cannot name a module"))
            .remedy("use letters and digits, starting with a letter"));
    }
    if module.eq_ignore_ascii_case(CONFIG_MODULE) {
        return Err(Error::input("the module `config` holds the provider's settings").remedy("choose another name"));
    }
    Ok(())
}

/// A name that is nothing but the provider's stays whole.
pub fn without_provider<'n>(terraform: &'n str, provider: &str) -> &'n str {
    terraform
        .strip_prefix(provider)
        .and_then(|rest| rest.strip_prefix('_'))
        .filter(|rest| !rest.is_empty())
        .unwrap_or(terraform)
}

fn module_name(prefix: &str) -> String {
    let name = camel(prefix.trim_end_matches('_'));
    if [CONFIG_MODULE, ROOT_MODULE].contains(&name.to_ascii_lowercase().as_str()) { name + "Module" } else { name }
}

fn infer<'n>(names: impl Iterator<Item = &'n str>) -> BTreeMap<String, String> {
    let mut by_first_word: BTreeMap<&str, Vec<Vec<&str>>> = BTreeMap::new();
    for words in names.map(|name| name.split('_').collect::<Vec<_>>()) {
        by_first_word.entry(words[0]).or_default().push(words);
    }
    let groups = by_first_word.into_values().filter(|group| group.len() >= SMALLEST_MODULE);
    let prefixes = groups.map(|group| {
        // `api_gateway_*` makes one module `apiGateway`, unless something is called just `api_gateway`.
        let is_shared =
            |index: &usize| group.iter().all(|words| words.len() > index + 1 && words[*index] == group[0][*index]);
        group[0][..(1..).take_while(is_shared).count() + 1].join("_")
    });
    prefixes.map(|prefix| (prefix.clone(), module_name(&prefix))).collect()
}
