//! A value of Terraform's type system.

use std::collections::BTreeMap;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::Number;
use crate::schema::Type;

/// `==` compares the representation. Use [`Value::same`] to compare as Terraform does.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    #[default]
    Null,
    Unknown,
    Bool(bool),
    Number(Number),
    String(String),
    /// A list or a tuple.
    List(Vec<Value>),
    Set(Vec<Value>),
    /// A map or an object.
    Map(BTreeMap<String, Value>),
    /// A known, non-null value in a place whose type the schema leaves open.
    Dynamic(Type, Box<Value>),
}

/// One step of a path into a value.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// An attribute's name or a map's key.
    Key(String),
    Index(usize),
}

impl Value {
    /// In the normal form that Terraform gives all text.
    pub fn string(text: &str) -> Self {
        Self::String(Self::normal_text(text))
    }

    /// Terraform keeps all text in Unicode's composed form, and providers count on it.
    pub fn normal_text(text: &str) -> String {
        if text.is_ascii() || is_nfc(text) { text.to_owned() } else { text.nfc().collect() }
    }

    /// A value that carries its own type.
    pub fn dynamic(ty: Type, value: Self) -> Self {
        match value {
            Self::Null | Self::Unknown | Self::Dynamic(..) => value,
            _ => Self::Dynamic(ty, Box::new(value)),
        }
    }

    /// The type that this value would have as a literal in a Terraform configuration.
    pub fn literal_type(&self) -> Type {
        match self {
            Self::Null | Self::Unknown => Type::Dynamic,
            Self::Bool(_) => Type::Bool,
            Self::Number(_) => Type::Number,
            Self::String(_) => Type::String,
            Self::List(items) | Self::Set(items) => Type::Tuple(items.iter().map(Self::literal_type).collect()),
            Self::Map(entries) => {
                Type::Object(entries.iter().map(|(key, value)| (key.clone(), value.literal_type())).collect())
            }
            Self::Dynamic(ty, _) => ty.clone(),
        }
    }

    /// Without the wrapper of a dynamic value.
    pub fn plain(&self) -> &Self {
        match self {
            Self::Dynamic(_, value) => value,
            _ => self,
        }
    }

    /// Not for an unknown, which may yet be anything.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// Null, `false`, 0, or an empty string or collection: what SDKv2 cannot tell from unset.
    pub fn is_zero(&self) -> bool {
        match self {
            Self::Null | Self::Bool(false) => true,
            Self::Number(number) => number.as_str() == "0",
            Self::String(text) => text.is_empty(),
            _ => self.is_empty_collection(),
        }
    }

    /// Whether it is a collection with no element.
    pub fn is_empty_collection(&self) -> bool {
        match self {
            Self::List(items) | Self::Set(items) => items.is_empty(),
            Self::Map(entries) => entries.is_empty(),
            _ => false,
        }
    }

    /// An attribute or a map's element. Whatever is inside an unknown is unknown, and what is missing is null.
    pub fn get(&self, key: &str) -> &Self {
        match self.plain() {
            Self::Map(entries) => entries.get(key).unwrap_or(&Self::Null),
            Self::Unknown => &Self::Unknown,
            _ => &Self::Null,
        }
    }

    /// As [`Value::get`], for an element of a list or set.
    pub fn item(&self, index: usize) -> &Self {
        match self {
            Self::Unknown => self,
            _ => self.items().get(index).unwrap_or(&Self::Null),
        }
    }

    /// The elements of a sequence, and none for any other value.
    pub fn items(&self) -> &[Self] {
        match self.plain() {
            Self::List(items) | Self::Set(items) => items,
            _ => &[],
        }
    }

    /// A set's elements in the order that Terraform goes through them.
    pub fn ordered_items(&self) -> Vec<&Self> {
        super::set_order::sorted(self.items())
    }

    /// The keys of a map or an object, and none for any other value.
    pub fn keys(&self) -> impl Iterator<Item = &String> {
        let entries = if let Self::Map(entries) = self.plain() { Some(entries) } else { None };
        entries.into_iter().flat_map(BTreeMap::keys)
    }

    /// Does nothing unless this is a known object or map.
    pub fn set(&mut self, key: &str, value: Self) {
        if let Self::Map(entries) = self {
            entries.insert(key.to_owned(), value);
        }
    }

    /// A set's elements have no address, so a path that goes into one stops at the set.
    pub fn at(&self, path: &[Step]) -> &Self {
        match (self.plain(), path) {
            (Self::Set(_), _) | (_, []) => self,
            (_, [Step::Key(key), rest @ ..]) => self.get(key).at(rest),
            (_, [Step::Index(index), rest @ ..]) => self.item(*index).at(rest),
        }
    }

    /// Whether it or any part of it passes the test.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::List(items) | Self::Set(items) => items.iter().any(|item| item.any(test)),
                Self::Map(entries) => entries.values().any(|value| value.any(test)),
                Self::Dynamic(_, value) => value.any(test),
                _ => false,
            }
    }

    /// At any depth.
    pub fn has_unknowns(&self) -> bool {
        self.any(&|value| matches!(value, Self::Unknown))
    }

    /// Every string and number in it, but for empty strings.
    pub fn texts(&self) -> Vec<&str> {
        match self {
            Self::String(text) if !text.is_empty() => vec![text],
            Self::Number(number) => vec![number.as_str()],
            Self::List(items) | Self::Set(items) => items.iter().flat_map(Self::texts).collect(),
            Self::Map(entries) => entries.values().flat_map(Self::texts).collect(),
            Self::Dynamic(_, value) => value.texts(),
            _ => Vec::new(),
        }
    }

    /// Visits every value inside this one, innermost first, and then this one.
    pub fn transform(&mut self, change: &impl Fn(&mut Self)) {
        match self {
            Self::List(items) | Self::Set(items) => items.iter_mut().for_each(|item| item.transform(change)),
            Self::Map(entries) => entries.values_mut().for_each(|value| value.transform(change)),
            Self::Dynamic(_, value) => value.transform(change),
            _ => {}
        }
        change(self);
    }

    /// With every set sorted, so that `==` ignores their order.
    pub fn canonical(&self) -> Self {
        let mut sorted = self.clone();
        sorted.transform(&|value| {
            if let Self::Set(items) = value {
                items.sort();
                items.dedup();
            }
        });
        sorted
    }

    /// Terraform's equality: a set's order means nothing, and an unknown equals nothing.
    pub fn same(&self, other: &Self) -> bool {
        let has_sets = || self.any(&|value| matches!(value, Self::Set(_)));
        !self.has_unknowns() && (self == other || has_sets() && self.canonical() == other.canonical())
    }

    /// As [`Value::same`], but a zero equals null: SDKv2 turns one into the other with each read.
    pub fn same_but_for_zeros(&self, other: &Self) -> bool {
        let [mut one, mut other] = [self.clone(), other.clone()];
        for value in [&mut one, &mut other] {
            value.transform(&|part| {
                if part.is_zero() {
                    *part = Self::Null;
                }
            });
        }
        one.same(&other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_unordered_and_unknowns_equal_nothing() {
        let [a, b] = ["a", "b"].map(Value::string);
        assert!(Value::Set(vec![a.clone(), b.clone()]).same(&Value::Set(vec![b.clone(), a.clone()])));
        assert!(!Value::List(vec![a.clone(), b.clone()]).same(&Value::List(vec![b, a])));
        assert!(!Value::Unknown.same(&Value::Unknown));
        assert!(!Value::Null.same(&Value::List(vec![])));
    }

    #[test]
    fn text_is_composed() {
        assert_eq!(Value::string("и\u{306}"), Value::String("й".into()));
    }
}
