//! Hands out the names of one namespace, and notices clashes.

use std::fmt::Display;
use std::sync::Arc;

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_128;

#[derive(Debug, Clone, Default)]
pub struct Scope {
    /// Who holds each name; nobody, if it is reserved. By digest, since a large provider's names fill 100 MB.
    holders: HashMap<u128, Option<Arc<str>>>,
    ignores_case: bool,
}

/// The answer of [`first_free`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Claim {
    pub name: String,
    /// Why the first choice was not to be had.
    pub clash: Option<String>,
}

impl Scope {
    pub fn new<S: AsRef<str>>(reserved: impl IntoIterator<Item = S>) -> Self {
        let mut scope = Self::default();
        scope.reserve(reserved);
        scope
    }

    pub fn ignoring_case<S: AsRef<str>>(reserved: impl IntoIterator<Item = S>) -> Self {
        let mut scope = Self { ignores_case: true, ..Self::default() };
        scope.reserve(reserved);
        scope
    }

    pub fn reserve<S: AsRef<str>>(&mut self, names: impl IntoIterator<Item = S>) {
        for name in names {
            self.holders.insert(self.key(name.as_ref()), None);
        }
    }

    /// Takes all of the names for `holder`, or none of them and says why.
    pub fn claim(&mut self, holder: impl Display, names: impl IntoIterator<Item = String>) -> Result<(), String> {
        let free_key = |name: String| {
            let key = self.key(&name);
            match self.holders.get(&key) {
                Some(Some(other)) => Err(format!("`{name}` belongs to {other}")),
                Some(None) => Err(reserved(&name)),
                None => Ok(key),
            }
        };
        let keys: Vec<u128> = names.into_iter().map(free_key).collect::<Result<_, _>>()?;
        let holder: Arc<str> = holder.to_string().into();
        self.holders.extend(keys.into_iter().map(|key| (key, Some(holder.clone()))));
        Ok(())
    }

    /// Takes `wanted`, or else the same with `_` and perhaps a number.
    pub fn claim_like(&mut self, wanted: &str) -> String {
        first_free(wanted, |name| vec![format!("{name}_")], |name| self.claim(wanted, [name.to_owned()])).name
    }

    pub fn holds(&self, name: &str) -> bool {
        self.holders.contains_key(&self.key(name))
    }

    fn key(&self, name: &str) -> u128 {
        if self.ignores_case { xxh3_128(name.to_ascii_lowercase().as_bytes()) } else { xxh3_128(name.as_bytes()) }
    }
}

/// Tries `wanted`, each of its `fallbacks`, and the last of those with 2, 3 and so on, until `claim` takes one.
pub fn first_free(
    wanted: &str,
    fallbacks: impl Fn(&str) -> Vec<String>,
    mut claim: impl FnMut(&str) -> Result<(), String>,
) -> Claim {
    let Err(clash) = claim(wanted) else { return Claim { name: wanted.to_owned(), clash: None } };
    let fallbacks = fallbacks(wanted);
    let last = fallbacks.last().map_or(wanted, String::as_str).to_owned();
    let mut candidates = fallbacks.into_iter().chain((2u64..).map(|number| format!("{last}{number}")));
    Claim { name: candidates.find(|name| claim(name).is_ok()).unwrap_or_default(), clash: Some(clash) }
}

/// The reason for a clash with a name that nobody holds.
pub fn reserved(name: &str) -> String {
    format!("`{name}` is reserved")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spelling_needs_all_of_its_forms() {
        let mut scope = Scope::new(["Provider"]);
        let mut claim = |holder: &str, name: &str| {
            let forms = |name: &str| vec![name.to_owned(), format!("{name}Args")];
            let claim = first_free(name, |name| vec![format!("{name}Type")], |name| scope.claim(holder, forms(name)));
            (claim.name, claim.clash)
        };
        assert_eq!(claim("a", "DiskArgs"), ("DiskArgs".into(), None));
        assert_eq!(claim("b", "Disk"), ("DiskType".into(), Some("`DiskArgs` belongs to a".into())));
        assert_eq!(claim("c", "Disk").0, "DiskType2");
        assert_eq!(claim("d", "Provider"), ("ProviderType".into(), Some("`Provider` is reserved".into())));
    }
}
