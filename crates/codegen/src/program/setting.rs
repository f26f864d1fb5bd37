//! What a user must put into a stack's config before a program runs.

use serde::Serialize;

use super::{Symbol, Ty};

/// A config value that a program cannot do without.
#[derive(Debug, Serialize, PartialEq)]
pub struct Setting {
    pub key: String,
    /// As YAML. A secret or an object gets none.
    pub placeholder: Option<String>,
    pub is_secret: bool,
}

impl Setting {
    pub fn new(key: &str, symbol: &Symbol) -> Self {
        let text = format!("example-{}", heck::AsKebabCase(key));
        let placeholder = match &symbol.ty {
            _ if symbol.is_eventual => None,
            Ty::String => Some(text),
            Ty::Int | Ty::Number => Some("1".to_owned()),
            Ty::Bool => Some("false".to_owned()),
            Ty::List(element) | Ty::Set(element) if **element == Ty::String => Some(format!("[{text}]")),
            _ => None,
        };
        Self { key: key.to_owned(), placeholder, is_secret: symbol.is_eventual }
    }
}
