//! Enum types, and the words by which overrides name a type.

use std::collections::{BTreeMap, BTreeSet};

use base::suggest::nearest;
use base::{Error, Result};
use formats::config::choices::{DescribedValue, EnumChoices, EnumValueChoice};
use heck::ToUpperCamelCase;
use model::{Enum, EnumValue, NamedType, ROOT_MODULE, Shape, Spellings, Token, Type, is_identifier};
use serde_json::Value;

use crate::Inputs;
use crate::modules::check_module;
use crate::names::{numbered, pascal};
use crate::tree::Leaf;

pub const PRIMITIVES: [(&str, Type); 5] = [
    ("string", Type::String),
    ("boolean", Type::Boolean),
    ("integer", Type::Integer),
    ("number", Type::Number),
    ("any", Type::Any),
];

pub struct Enums {
    package: String,
    types: BTreeMap<Token, (String, Enum)>,
}

impl Enums {
    pub fn new(inputs: &Inputs<'_>) -> Result<Self> {
        let mut enums = Self { package: inputs.package.to_owned(), types: BTreeMap::new() };
        for (key, choices) in inputs.lock.enums.iter().chain(&inputs.config.enums) {
            let is_chosen = inputs.config.enums.contains_key(key);
            let place =
                || if is_chosen { inputs.config.place(&["enums", key]) } else { formats::lock::FILE_NAME.to_owned() };
            let fault = |problem: &str, remedy: &str| {
                Error::input(format!("the enum `{key}` {problem}")).at(place()).remedy(remedy)
            };
            let token = type_token(key, inputs.package, ROOT_MODULE)
                .ok_or_else(|| fault("has no valid name", "use letters and digits, or a token"))?;
            let values = enumeration(choices)
                .ok_or_else(|| fault("has no usable values", "list distinct values, all strings or all numbers"))?;
            if enums.types.keys().any(|other| *other != token && other.as_str().eq_ignore_ascii_case(token.as_str())) {
                return Err(fault("differs from another only in case", "rename one of them"));
            }
            enums.types.insert(token, (choices.description.clone().unwrap_or_default(), values));
        }
        Ok(enums)
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.types.keys()
    }

    pub fn named_types(&self) -> impl Iterator<Item = (Token, NamedType)> {
        self.types.clone().into_iter().map(|(token, (description, values))| {
            (token, NamedType { description, shape: Shape::Enum(values), spellings: Spellings::default() })
        })
    }

    /// A plain type, or the one that an enum is made of.
    pub fn base<'t>(&'t self, ty: &'t Type) -> &'t Type {
        ty.token().and_then(|token| self.types.get(token)).map_or(ty, |(_, values)| &values.base)
    }

    /// The type that `word` names, if values of `leaf` convert to it. Else the problem and its remedy.
    pub fn type_called(&self, word: &str, leaf: &Leaf<'_>) -> Result<Type, (String, String)> {
        let primitive = PRIMITIVES.into_iter().find(|(name, _)| *name == word).map(|(_, ty)| ty);
        let named = || {
            type_token(word, &self.package, ROOT_MODULE).filter(|token| self.types.contains_key(token)).map(Type::Named)
        };
        let Some(ty) = primitive.or_else(named) else {
            let names = self
                .types
                .keys()
                .map(|token| if token.module() == ROOT_MODULE { token.name() } else { token.as_str() });
            return Err((
                format!("there is no type `{word}`"),
                nearest(word, PRIMITIVES.map(|(name, _)| name).into_iter().chain(names)),
            ));
        };
        match (leaf, self.base(&ty)) {
            (Leaf::Object(_), _) => {
                Err(("an object cannot take another type".into(), "use `type_name` to rename or share its type".into()))
            }
            (Leaf::Bool, Type::Integer | Type::Number) | (Leaf::Number, Type::Boolean) => {
                Err(("numbers and booleans do not convert".into(), "choose `string`, or keep the type".into()))
            }
            _ => Ok(ty),
        }
    }

    /// What a value of this enum must be, if `value` is not that.
    pub fn misfit(&self, token: &Token, value: &Value) -> Option<String> {
        let values = self.types.get(token)?.1.values.iter().map(|known| &known.value);
        let listed = || values.clone().map(Value::to_string).collect::<Vec<_>>().join(", ");
        values.clone().all(|known| known != value).then(|| format!("one of {}", listed()))
    }
}

/// A whole token, or a name in `module`.
pub fn type_token(text: &str, package: &str, module: &str) -> Option<Token> {
    let token =
        if text.contains(':') { Token::parse(text)?.in_package(package) } else { Token::nested(package, module, text) };
    let is_home = token.module() == module || check_module(token.module()).is_ok();
    (is_home
        && is_identifier(token.name())
        && !token.name().starts_with('_')
        && (text.contains(':') || is_identifier(text)))
    .then_some(token)
}

fn enumeration(choices: &EnumChoices) -> Option<Enum> {
    let mut taken = BTreeSet::new();
    let mut values: Vec<EnumValue> = Vec::new();
    for choice in choices.values.iter().cloned() {
        let DescribedValue { value, name, description } = match choice {
            EnumValueChoice::Described(described) => described,
            EnumValueChoice::Plain(value) => DescribedValue { value, name: None, description: None },
        };
        if values.iter().any(|known| known.value == value) {
            return None;
        }
        let derived =
            || value.as_str().map_or_else(|| format!("Value{value}"), |text| pascal(&text.to_upper_camel_case()));
        let name = name.unwrap_or_else(derived);
        let name = if is_identifier(&name) && !name.starts_with('_') { name } else { pascal(&name) };
        let name = numbered(&name).find(|name| taken.insert(name.to_ascii_lowercase()))?;
        values.push(EnumValue { name, value, description: description.unwrap_or_default() });
    }
    let kinds = [
        (Type::String, Value::is_string as fn(&Value) -> bool),
        (Type::Integer, Value::is_i64),
        (Type::Number, Value::is_number),
    ];
    let (base, _) = kinds.into_iter().find(|(_, is_kind)| values.iter().all(|known| is_kind(&known.value)))?;
    (!values.is_empty()).then_some(Enum { base, values })
}
