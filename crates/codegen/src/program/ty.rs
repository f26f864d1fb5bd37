//! The types of a program's values.

use std::fmt::{self, Display};
use std::sync::Arc;

use model::Token;

use super::Interface;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ty {
    /// Of `null`, and of the elements of an empty collection.
    Nothing,
    String,
    Bool,
    Int,
    Number,
    /// Only between two built-in functions, such as reading a file and hashing it.
    Bytes,
    Any,
    List(Box<Ty>),
    /// Printed as a list. It differs in that its elements are also its keys.
    Set(Box<Ty>),
    Map(Box<Ty>),
    /// An object that the example made up, sorted by field name.
    Record(Vec<(String, Ty)>),
    /// One of the package's object types, as an input.
    Args(Token),
    /// One of the package's object types, as an output.
    Object(Token),
    Resource(Token),
    /// A call of a data source, whose fields are outputs.
    Invoke(Token),
    /// The result of a data source, once it is known.
    Result(Token),
    /// An instance of a module.
    Component(Arc<Interface>),
}

impl Ty {
    pub fn list(element: Self) -> Self {
        Self::List(Box::new(element))
    }

    pub fn map(element: Self) -> Self {
        Self::Map(Box::new(element))
    }

    /// The element of a list, set or map.
    pub fn element(&self) -> Option<&Self> {
        match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => Some(element),
            _ => None,
        }
    }

    /// The type under all collections.
    pub fn leaf(&self) -> &Self {
        self.element().map_or(self, Self::leaf)
    }

    pub fn is_sequence(&self) -> bool {
        matches!(self, Self::List(_) | Self::Set(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Self::Map(_))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Number)
    }

    pub fn is_primitive(&self) -> bool {
        matches!(self, Self::String | Self::Bool | Self::Int | Self::Number)
    }

    /// A value that is at hand at once, though its fields are not.
    pub fn is_handle(&self) -> bool {
        matches!(self, Self::Resource(_) | Self::Invoke(_) | Self::Component(_))
    }

    /// Whether it is made only of primitives, collections and objects whose fields have Terraform's names.
    pub fn is_data(&self) -> bool {
        !self.contains(&|ty| ty.is_handle() || matches!(ty, Self::Args(_) | Self::Object(_) | Self::Result(_)))
    }

    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Record(fields) => fields.iter().any(|(_, field)| field.contains(test)),
                _ => self.element().is_some_and(|element| element.contains(test)),
            }
    }

    /// The type that holds values of both types without changing what they mean.
    pub fn unify(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            _ if self == other => Some(self.clone()),
            (Self::Nothing, ty) | (ty, Self::Nothing) => Some(ty.clone()),
            (Self::Int, Self::Number) | (Self::Number, Self::Int) => Some(Self::Number),
            (Self::Set(a), Self::Set(b)) => Some(Self::Set(Box::new(a.unify(b)?))),
            (Self::List(a) | Self::Set(a), Self::List(b) | Self::Set(b)) => Some(Self::list(a.unify(b)?)),
            (Self::Map(a), Self::Map(b)) => Some(Self::map(a.unify(b)?)),
            (Self::Record(a), Self::Record(b)) if a.len() == b.len() => {
                let field = |((name, a), (other, b)): (&(String, Self), &(String, Self))| {
                    Some((name.clone(), a.unify(b).filter(|_| name == other)?))
                };
                a.iter().zip(b).map(field).collect::<Option<_>>().map(Self::Record)
            }
            _ => None,
        }
    }

    /// How many types this one is made of.
    pub fn size(&self) -> usize {
        match self {
            Self::Record(fields) => 1 + fields.iter().map(|(_, field)| field.size()).sum::<usize>(),
            _ => 1 + self.element().map_or(0, Self::size),
        }
    }
}

/// In Terraform's words, for messages.
impl Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nothing => "null",
            Self::String | Self::Bytes => "a string",
            Self::Bool => "a boolean",
            Self::Int | Self::Number => "a number",
            Self::Any => "a value of any type",
            Self::List(_) => "a list",
            Self::Set(_) => "a set",
            Self::Map(_) => "a map",
            Self::Record(_) | Self::Args(_) | Self::Object(_) => "an object",
            Self::Resource(_) => "a resource",
            Self::Component(_) => "a module",
            Self::Invoke(_) | Self::Result(_) => "a data source",
        })
    }
}
