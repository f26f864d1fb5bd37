//! What the SDK generators may take for granted about a package that was read from disk.

use base::{Error, Result};
use model::{Package, Property, Shape, Signature, Spellings, Type, is_identifier};

/// Refuses a package that no SDK could be written for.
pub fn validated(package: Package) -> Result<Package> {
    check(&package)
        .map_err(|problem| Error::input(problem).remedy("run `bridgegen tfgen` to write the schema again"))?;
    Ok(package)
}

fn check(package: &Package) -> Result<(), String> {
    let within =
        |place: &dyn std::fmt::Display, result: Result<(), String>| result.map_err(|why| format!("{place}: {why}"));
    within(&"config", properties(package, &package.config))?;
    within(&"provider", properties(package, &package.provider.properties))?;
    for (token, resource) in &package.resources {
        within(token, spellings(&resource.spellings).and(properties(package, &resource.properties)))?;
    }
    for (token, function) in &package.functions {
        within(token, spellings(&function.spellings).and(properties(package, function.properties())))?;
        if let Signature::Positional { returns, .. } = &function.signature {
            within(token, resolves(package, returns))?;
        }
    }
    for (token, named) in &package.types {
        let members = match &named.shape {
            Shape::Object(object) => properties(package, &object.properties),
            Shape::Enum(enumeration) => enumeration.values.iter().try_for_each(|value| identifier(&value.name)),
        };
        within(token, spellings(&named.spellings).and(members))?;
    }
    Ok(())
}

fn properties(package: &Package, properties: &[Property]) -> Result<(), String> {
    properties.iter().try_for_each(|property| {
        identifier(&property.name)?;
        spellings(&property.spellings)?;
        property.alternatives.iter().chain([&property.ty]).try_for_each(|ty| resolves(package, ty))
    })
}

fn spellings(spellings: &Spellings) -> Result<(), String> {
    spellings.chosen.values().try_for_each(|name| identifier(name))
}

fn identifier(name: &str) -> Result<(), String> {
    if is_identifier(name) { Ok(()) } else { Err(format!("{name:?} is not a valid name")) }
}

fn resolves(package: &Package, ty: &Type) -> Result<(), String> {
    match ty.token() {
        Some(token) if !package.types.contains_key(token) => Err(format!("the type {token} is not defined")),
        _ => Ok(()),
    }
}
