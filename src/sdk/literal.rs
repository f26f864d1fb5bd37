//! What Go and C# read alike: constants, defaults, unions, and the code blocks of a description.

use serde_json::Value;

use crate::model::{Package, Property, Shape, Type};
use crate::sdk::outline::accepted;
pub use crate::sdk::quote::quoted;

/// A default that an SDK can apply: a scalar's. The plugin applies the others.
pub struct ScalarDefault<'a> {
    /// A string, boolean, integer or number.
    pub scalar: &'a Type,
    pub constant: Option<String>,
    /// Quoted.
    pub variables: Vec<String>,
}

impl<'a> ScalarDefault<'a> {
    pub fn of(package: &'a Package, property: &'a Property) -> Option<Self> {
        let default = property.default.as_ref()?;
        let scalar = match (enum_base(package, &property.ty).unwrap_or(&property.ty), &default.value) {
            (Type::Array(_) | Type::Map(_) | Type::Named(_), _) => return None,
            (Type::Any, Some(Value::Bool(_))) => &Type::Boolean,
            (Type::Any, Some(Value::Number(_))) => &Type::Number,
            (Type::Any, _) => &Type::String,
            (scalar, _) => scalar,
        };
        let constant = default.value.as_ref().and_then(|value| constant(scalar, value));
        let variables: Vec<String> = default.env.iter().map(|name| quoted(name)).collect();
        (constant.is_some() || !variables.is_empty()).then_some(Self { scalar, constant, variables })
    }
}

/// `None` if the value does not fit. An integer has 32 bits, in C# always and in Go on some platforms.
pub fn constant(scalar: &Type, value: &Value) -> Option<String> {
    match scalar {
        Type::String => value.as_str().map(quoted),
        Type::Boolean => value.as_bool().map(|value| value.to_string()),
        Type::Integer => value.as_f64().filter(|&number| f64::from(number as i32) == number).map(|n| n.to_string()),
        Type::Number => value.as_f64().map(|number| format!("{number:?}")),
        _ => None,
    }
}

pub fn enum_base<'a>(package: &'a Package, ty: &Type) -> Option<&'a Type> {
    let Type::Named(token) = ty else { return None };
    match &package.types.get(token)?.shape {
        Shape::Enum(enumeration) => Some(&enumeration.base),
        Shape::Object(_) => None,
    }
}

/// What stands for a union with an enum in it wherever the language has no union: the enum's base type.
pub fn relaxed_enum<'a>(package: &'a Package, property: &Property) -> Option<&'a Type> {
    accepted(property).filter(|_| !property.alternatives.is_empty()).find_map(|ty| enum_base(package, ty))
}

/// The type of an output of a resource or a data source.
pub fn output_type<'a>(package: &'a Package, property: &'a Property) -> &'a Type {
    relaxed_enum(package, property).unwrap_or(&property.ty)
}

/// The engine keeps a provider's settings as text, so only these come back as what they were.
pub fn is_text(package: &Package, property: &Property) -> bool {
    accepted(property).all(|ty| *enum_base(package, ty).unwrap_or(ty) == Type::String)
}

/// The marks that open a block of code on this line of Markdown.
pub fn opening_fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (fence, language) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !language.contains('`')).then_some(fence)
}

pub fn closes(fence: &str, line: &str) -> bool {
    line.trim_start().strip_prefix(fence).is_some_and(|rest| rest.chars().all(|mark| fence.contains(mark)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_constant_must_fit_its_type() {
        assert_eq!(constant(&Type::Integer, &json!(3.0)).unwrap(), "3");
        assert_eq!(constant(&Type::Number, &json!(3)).unwrap(), "3.0");
        assert_eq!(constant(&Type::Integer, &json!(1.5)), None);
        assert_eq!(constant(&Type::Integer, &json!(1u64 << 40)), None);
        assert_eq!(constant(&Type::String, &json!(1)), None);
    }
}
