//! The scalars behind enums, unions and defaults.

use model::{Package, Property, Shape, Type};
use serde_json::Value;

use crate::literal::{constant, quoted};
use crate::outline::accepted;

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

/// The type as which a value is read from text: an enum counts as its base.
pub fn underlying<'a>(package: &'a Package, ty: &'a Type) -> &'a Type {
    let Type::Named(token) = ty else { return ty };
    match package.types.get(token).map(|named| &named.shape) {
        Some(Shape::Enum(enumeration)) => &enumeration.base,
        _ => ty,
    }
}
