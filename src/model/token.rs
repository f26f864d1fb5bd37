//! Pulumi's names for resources, functions and types.

use std::fmt;

/// `package:module/file:Name`, or `package:module:Name` for the few tokens that have no file part.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Token(String);

pub const ROOT_MODULE: &str = "index";
pub const CONFIG_MODULE: &str = "config";

impl Token {
    /// A resource or function, whose file part is its name with a small first letter.
    pub fn member(package: &str, module: &str, name: &str) -> Self {
        let mut letters = name.chars();
        let first = letters.next().unwrap_or_default().to_ascii_lowercase();
        Self(format!("{package}:{module}/{first}{}:{name}", letters.as_str()))
    }

    /// A nested type, whose file part is its name unchanged.
    pub fn nested(package: &str, module: &str, name: &str) -> Self {
        Self(format!("{package}:{module}/{name}:{name}"))
    }

    pub fn provider(package: &str) -> Self {
        Self(format!("pulumi:providers:{package}"))
    }

    /// Accepts only text that is safe to use in file names and code.
    pub fn parse(text: &str) -> Option<Self> {
        let is_word =
            |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_' || b == b'-');
        let parts: Vec<&str> = text.split(':').collect();
        let valid = matches!(parts[..], [package, path, name] if is_word(package) && path.split('/').all(is_word) && is_word(name));
        valid.then(|| Self(text.to_owned()))
    }

    #[must_use]
    pub fn in_package(&self, package: &str) -> Self {
        Self(format!("{package}:{}:{}", self.path(), self.name()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn package(&self) -> &str {
        self.part(0)
    }

    /// The middle part, such as `index/vpcNetwork`.
    pub fn path(&self) -> &str {
        self.part(1)
    }

    /// `index` for the root. Modules are one level deep.
    pub fn module(&self) -> &str {
        self.path().rsplit_once('/').map_or(ROOT_MODULE, |(module, _)| module)
    }

    pub fn name(&self) -> &str {
        self.part(2)
    }

    fn part(&self, index: usize) -> &str {
        self.0.split(':').nth(index).unwrap_or_default()
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// ASCII letters, digits and `_`, not starting with a digit.
pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
}
