//! A value of Pulumi's type system.

use std::collections::BTreeMap;

use terraform::Number;

/// An object with this key stands for a special value, and the key's value says which.
pub const SIGNATURE: &str = "4dabf18193072939515e22adb298388d";
pub const SECRET: &str = "1b47061264138c4ac30d75fd1eb44270";
const RESOURCE_REFERENCE: &str = "5cf8f73096256a8f31e491e813e4eb8e";
const OUTPUT_VALUE: &str = "d0e6a833031e9bbcd3f4e8bde6ca49a4";

/// Each of these strings stands for an unknown. We send the first.
pub const UNKNOWNS: [&str; 7] = [
    "04da6b54-80e4-46f7-96ec-b56ff0331ba9",
    "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
    "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
    "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
    "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
    "030794c1-ac77-496b-92df-f27374a8bd58",
    "e48ece36-62e2-4504-bad9-02848725956a",
];

pub type Properties = BTreeMap<String, Property>;

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Property {
    #[default]
    Null,
    Unknown,
    Bool(bool),
    Number(f64),
    String(String),
    Array(Vec<Property>),
    Object(Properties),
    Secret(Box<Property>),
}

impl Property {
    pub fn object<'a>(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Object(entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    }

    pub fn from_text(text: String) -> Self {
        if UNKNOWNS.contains(&text.as_str()) { Self::Unknown } else { Self::String(text) }
    }

    /// Recognises the special values. Assets and archives stay objects, with their signature.
    pub fn from_entries(mut entries: Properties) -> Self {
        match entries.get(SIGNATURE).and_then(Self::as_str) {
            Some(SECRET) => entries.remove("value").unwrap_or_default().secret(),
            Some(RESOURCE_REFERENCE) => {
                entries.remove("id").filter(|id| id.as_str() != Some("")).unwrap_or(Self::Unknown)
            }
            Some(OUTPUT_VALUE) => {
                let value = entries.remove("value").unwrap_or(Self::Unknown);
                value.secret_if(entries.get("secret") == Some(&Self::Bool(true)))
            }
            _ => Self::Object(entries),
        }
    }

    pub fn from_json(json: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Bool(flag),
            Json::Number(number) => number.as_f64().map_or(Self::Null, Self::Number),
            Json::String(text) => Self::from_text(text),
            Json::Array(items) => Self::Array(items.into_iter().map(Self::from_json).collect()),
            Json::Object(entries) => {
                Self::from_entries(entries.into_iter().map(|(key, value)| (key, Self::from_json(value))).collect())
            }
        }
    }

    /// A null has nothing to hide, and stays plain.
    #[must_use]
    pub fn secret(self) -> Self {
        if matches!(self, Self::Null | Self::Secret(_)) { self } else { Self::Secret(Box::new(self)) }
    }

    #[must_use]
    pub fn secret_if(self, is_secret: bool) -> Self {
        if is_secret { self.secret() } else { self }
    }

    pub fn make_secret(&mut self) {
        *self = std::mem::take(self).secret();
    }

    /// Without its own secret mark. Those of the values inside stay.
    pub fn plain(&self) -> &Self {
        match self {
            Self::Secret(inner) => inner,
            _ => self,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn is_secret(&self) -> bool {
        matches!(self, Self::Secret(_))
    }

    pub fn is_asset(&self) -> bool {
        !self.get(SIGNATURE).is_null()
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self.plain() { Some(text) } else { None }
    }

    /// Null if it is missing.
    pub fn get(&self, key: &str) -> &Self {
        match self.plain() {
            Self::Object(entries) => entries.get(key).unwrap_or(&Self::Null),
            _ => &Self::Null,
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (&String, &Self)> {
        (if let Self::Object(entries) = self.plain() { Some(entries) } else { None }).into_iter().flatten()
    }

    pub fn items(&self) -> &[Self] {
        if let Self::Array(items) = self.plain() { items } else { &[] }
    }

    /// Does nothing unless this is a plain object.
    pub fn set(&mut self, key: &str, value: Self) {
        if let Self::Object(entries) = self {
            entries.insert(key.to_owned(), value);
        }
    }

    pub fn has_secrets(&self) -> bool {
        self.is_secret() || self.children().any(Self::has_secrets)
    }

    pub fn has_unknowns(&self) -> bool {
        matches!(self.plain(), Self::Unknown) || self.children().any(Self::has_unknowns)
    }

    /// An array's elements or an object's values.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.items().iter().chain(self.entries().map(|(_, value)| value))
    }

    /// An object's entries without the reserved ones, which hold our own words.
    pub fn public_entries(&self) -> impl Iterator<Item = (&String, &Self)> {
        self.entries().filter(|(key, _)| !key.starts_with("__"))
    }

    /// A string, or a number as a provider would spell it.
    pub fn text(&self) -> Option<String> {
        match self.plain() {
            Self::String(text) => Some(text.clone()),
            Self::Number(number) => Number::meant_by(*number).map(|number| number.to_string()),
            _ => None,
        }
    }

    /// Every string and number in it, secret or not.
    pub fn texts(&self) -> Vec<String> {
        self.text().into_iter().chain(self.children().flat_map(Self::texts)).collect()
    }

    /// The strings, numbers and keys that are under no secret mark.
    pub fn open_texts(&self) -> Vec<String> {
        if self.is_secret() {
            return Vec::new();
        }
        let keys = self.entries().map(|(key, _)| key.clone());
        self.text().into_iter().chain(keys).chain(self.children().flat_map(Self::open_texts)).collect()
    }

    /// Whether the two differ in nothing but secret marks and null entries, which the engine may drop.
    pub fn says_the_same(&self, other: &Self) -> bool {
        match (self.plain(), other.plain()) {
            (Self::Array(own), Self::Array(others)) => {
                own.len() == others.len() && own.iter().zip(others).all(|(own, other)| own.says_the_same(other))
            }
            (Self::Object(own), Self::Object(others)) => {
                own.iter().all(|(key, value)| value.says_the_same(other.get(key)))
                    && others.iter().all(|(key, value)| own.contains_key(key) || value.is_null())
            }
            (own, other) => own == other,
        }
    }

    /// With no secret marks at any depth.
    pub fn revealed(&self) -> Self {
        match self.plain() {
            Self::Array(items) => Self::Array(items.iter().map(Self::revealed).collect()),
            Self::Object(_) => Self::object(self.entries().map(|(key, value)| (key.as_str(), value.revealed()))),
            other => other.clone(),
        }
    }
}

impl From<&str> for Property {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}
