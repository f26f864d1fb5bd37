//! Pulumi's names for resources, functions and types.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

/// `package:module/file:Name`, or `package:module:Name` for the few tokens that have no file part.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Token {
    /// Shared, since a deeply nested type's token has hundreds of characters.
    text: Arc<str>,
    /// Where each part ends.
    package_end: usize,
    module_end: Option<usize>,
    path_end: usize,
    digest: u64,
}

/// The module of what lies directly in the package.
pub const ROOT_MODULE: &str = "index";
/// The module of the provider's settings.
pub const CONFIG_MODULE: &str = "config";

impl Token {
    fn new(package: &str, path: &str, name: &str) -> Self {
        let text: Arc<str> = [package, path, name].join(":").into();
        let digest = xxh3_64(text.as_bytes());
        let path_start = package.len() + 1;
        let module_end = path.rfind('/').map(|slash| path_start + slash);
        Self { text, package_end: package.len(), module_end, path_end: path_start + path.len(), digest }
    }

    /// A resource or function, whose file part is its name with a small first letter.
    pub fn member(package: &str, module: &str, name: &str) -> Self {
        let mut letters = name.chars();
        let first = letters.next().unwrap_or_default().to_ascii_lowercase();
        Self::new(package, &format!("{module}/{first}{}", letters.as_str()), name)
    }

    /// A nested type, whose file part is its name unchanged.
    pub fn nested(package: &str, module: &str, name: &str) -> Self {
        Self::new(package, &[module, name].join("/"), name)
    }

    /// The token of a package's provider resource.
    pub fn provider(package: &str) -> Self {
        Self::new("pulumi", "providers", package)
    }

    /// Accepts only text that is safe to use in file names and code.
    pub fn parse(text: &str) -> Option<Self> {
        let is_word =
            |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_' || b == b'-');
        let (package, rest) = text.split_once(':')?;
        let (path, name) = rest.split_once(':')?;
        (is_word(package) && path.split('/').all(is_word) && is_word(name)).then(|| Self::new(package, path, name))
    }

    /// The same module and name in another package.
    #[must_use]
    pub fn in_package(&self, package: &str) -> Self {
        Self::new(package, self.path(), self.name())
    }

    /// As a schema spells it.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The part before the first colon.
    pub fn package(&self) -> &str {
        &self.text[..self.package_end]
    }

    /// The middle part, such as `index/vpcNetwork`.
    pub fn path(&self) -> &str {
        &self.text[self.package_end + 1..self.path_end]
    }

    /// `index` for the root. Modules are one level deep.
    pub fn module(&self) -> &str {
        self.module_end.map_or(ROOT_MODULE, |end| &self.text[self.package_end + 1..end])
    }

    /// The part after the last colon.
    pub fn name(&self) -> &str {
        &self.text[self.path_end + 1..]
    }
}

impl Hash for Token {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// ASCII letters, digits and `_`, not starting with a digit.
pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
}
