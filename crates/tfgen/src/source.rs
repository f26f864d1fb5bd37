//! A provider's schema, and the names that follow from it.

use std::collections::BTreeMap;

use base::Result;
use terraform::schema::ProviderSchema;

use crate::export;

/// What an export or a provider's binary has told.
pub struct Provided {
    pub schema: ProviderSchema,
    /// The provider's own name, such as `google-beta`.
    pub provider: String,
    /// What its Terraform names start with, such as `google`.
    pub prefix: String,
}

impl Provided {
    /// The provider of an export that the first fitting one of `names` picks, and the export's address for it.
    pub fn from_export(json: &str, names: &[&str]) -> Result<(Self, String)> {
        let (address, schema) = export::choose(export::parse(json)?, names)?;
        Ok((Self::new(schema, address.rsplit('/').next()), address))
    }

    /// Without the provider's name, it is taken from what its members start with.
    pub fn new(schema: ProviderSchema, provider: Option<&str>) -> Self {
        let prefix = prefix(&schema, provider.unwrap_or_default());
        Self { provider: provider.unwrap_or(&prefix).to_owned(), schema, prefix }
    }

    /// The provider's name, made fit for a package.
    pub fn package_name(&self) -> String {
        let lower = self.provider.to_ascii_lowercase();
        let words: Vec<&str> =
            lower.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let name = words.join("-");
        let fallback = format!("terraform-{name:.50}").trim_end_matches('-').to_owned();
        if formats::config::check_package_name(&name).is_ok() { name } else { fallback }
    }
}

/// The provider's own name if its members start with that, else the word that most of them start with.
fn prefix(schema: &ProviderSchema, provider: &str) -> String {
    let names = || schema.members().map(|(_, name, _)| name);
    let starts_some = |prefix: &String| {
        names().any(|name| name.strip_prefix(prefix.as_str()).is_some_and(|rest| rest.starts_with('_')))
    };
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    names().filter_map(|name| name.split('_').next()).for_each(|word| *counts.entry(word).or_default() += 1);
    let commonest = counts.into_iter().max_by_key(|(_, count)| *count).map_or(provider, |(word, _)| word);
    [provider.to_owned(), provider.replace('-', "_")]
        .into_iter()
        .find(starts_some)
        .unwrap_or_else(|| commonest.to_owned())
}
