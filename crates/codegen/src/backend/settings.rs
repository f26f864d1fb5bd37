//! A language's package-wide settings, and their forms in the project's files.

use std::collections::BTreeMap;
use std::fmt::Debug;

/// Gives SDKs from Pulumi's own generators the class names that ours have.
pub const COMPATIBILITY: &str = "tfbridge20";

/// Names or version ranges, by name.
pub type Table = BTreeMap<String, String>;

/// One language's settings with every default filled in, as the model holds them.
pub trait PackageSettings: Debug + Clone + PartialEq + Send + Sync + 'static {
    /// Its table in `bridgegen.toml` and `bridgegen.lock`, where every key is optional.
    type Choices;
    /// Its section of `schema.json`.
    type Section;

    /// For a package of this name, whose source is at this address.
    fn defaults(package: &str, repository: Option<&str>) -> Self;

    /// Whether a project whose `bridgegen.toml` says this has the language.
    fn is_wanted(configured: &Self::Choices) -> bool;

    /// Takes whatever the table says.
    fn apply(&mut self, choices: &Self::Choices);

    /// Settings go into code and file names as they are. `configured` tells which key a value came from.
    fn check(&self, configured: &Self::Choices) -> Result<(), Misfit>;

    /// What the lock file keeps when a published package is taken over.
    fn kept(&self) -> Self::Choices;

    /// In Pulumi's own keys, so that its generators would give the same names. `major` is the last release's.
    fn to_section(&self, major: u64) -> Self::Section;

    /// `self` holds the defaults, for what the section leaves out.
    fn with_section(self, section: Self::Section) -> Self;

    /// What programs rely on, for `diff`. Always the same entries in the same order.
    fn promises(&self) -> Vec<Promise>;
}

/// A value that does not do for its key of `bridgegen.toml`.
#[derive(Debug)]
pub struct Misfit {
    pub keys: &'static [&'static str],
    pub value: String,
    /// What would do, such as "a Go name".
    pub wanted: &'static str,
}

/// A setting that programs rely on, under a label for people.
pub enum Promise {
    /// Any change breaks programs.
    Name(&'static str, String),
    /// Whether some declarations are there.
    Extra(&'static str, bool),
}

impl Misfit {
    /// Fails with the first value that is not valid.
    pub fn check<'v>(
        keys: &'static [&'static str],
        values: impl IntoIterator<Item = &'v String>,
        is_valid: impl Fn(&str) -> bool,
        wanted: &'static str,
    ) -> Result<(), Self> {
        values
            .into_iter()
            .find(|value| !is_valid(value))
            .map_or(Ok(()), |value| Err(Self { keys, value: value.clone(), wanted }))
    }
}

pub fn set<T: Clone>(setting: &mut T, given: &Option<T>) {
    given.iter().for_each(|given| setting.clone_from(given));
}

pub fn add(setting: &mut Table, given: &Option<Table>) {
    setting.extend(given.clone().unwrap_or_default());
}

/// `None` for an empty table, which the lock file leaves out.
pub fn listed(table: &Table) -> Option<Table> {
    (!table.is_empty()).then(|| table.clone())
}

/// A schema's empty text means the default.
pub fn or_default(given: String, default: String) -> String {
    if given.is_empty() { default } else { given }
}

/// Each SDK names the Pulumi runtime that it needs by itself.
pub fn without_runtime(mut dependencies: Table, runtime: &str) -> Table {
    dependencies.remove(runtime);
    dependencies
}

/// Parts between slashes that cannot leave their folder or end a string.
pub fn is_plain_path(text: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte);
    text.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && part.bytes().all(is_plain))
}
