//! The package, as a typed program sees it.

use model::{Package, Property, Shape, Side, Token, Type};

use super::Ty;

pub fn is_provider(token: &Token) -> bool {
    token.package() == "pulumi"
}

pub fn properties<'a>(package: &'a Package, owner: &Ty) -> &'a [Property] {
    let found = match owner {
        // Where several packages are merged, their providers are among the resources.
        Ty::Resource(token) if is_provider(token) && token.name() == package.name => {
            Some(&package.provider.properties[..])
        }
        Ty::Resource(token) => package.resources.get(token).map(|resource| &resource.properties[..]),
        Ty::Invoke(token) | Ty::Result(token) => package.functions.get(token).map(|function| function.properties()),
        Ty::Args(token) | Ty::Object(token) => package.object(token).map(|object| &object.properties[..]),
        _ => None,
    };
    found.unwrap_or_default()
}

pub fn property<'a>(package: &'a Package, owner: &Ty, name: &str) -> Option<&'a Property> {
    properties(package, owner).iter().find(|property| property.name == name)
}

/// How a language holds the whole numbers that may need more than 32 bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Large {
    AsIntegers,
    AsDoubles,
}

/// An enum counts as its base type.
pub fn type_of(package: &Package, ty: &Type, side: Side, large: Large) -> Ty {
    match ty {
        Type::String => Ty::String,
        Type::Boolean => Ty::Bool,
        Type::Integer => Ty::Int,
        Type::LargeInteger if large == Large::AsIntegers => Ty::Int,
        Type::LargeInteger | Type::Number => Ty::Number,
        Type::Any => Ty::Any,
        Type::Array(element) => Ty::list(type_of(package, element, side, large)),
        Type::Map(element) => Ty::map(type_of(package, element, side, large)),
        Type::Named(token) => match (package.types.get(token).map(|named| &named.shape), side) {
            (Some(Shape::Enum(enumeration)), _) => type_of(package, &enumeration.base, side, large),
            (_, Side::Input) => Ty::Args(token.clone()),
            (_, Side::Output) => Ty::Object(token.clone()),
        },
    }
}

pub fn is_enum(package: &Package, ty: &Type) -> bool {
    ty.token().is_some_and(|token| package.object(token).is_none())
}
