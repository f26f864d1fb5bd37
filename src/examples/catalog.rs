//! Finds the package's members and properties by their Terraform names.

use std::collections::{BTreeSet, HashMap};

use super::program::Ty;
use crate::mapping::{Fields, Mapping};
use crate::model::{Package, Property, Shape, Side, Token, Type};
use crate::terraform::schema::ProviderSchema;

pub struct Catalog<'a> {
    pub package: &'a Package,
    pub mapping: &'a Mapping,
    pub schema: &'a ProviderSchema,
    pub resources: HashMap<&'a str, Token>,
    pub data_sources: HashMap<&'a str, Token>,
    pub functions: HashMap<&'a str, Token>,
    /// What the names of this provider's members start with, which is also what HCL calls the provider.
    prefixes: BTreeSet<&'a str>,
}

/// A property as HCL sees it.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub property: &'a Property,
    /// HCL sees a list of at most one element, and programs see the element.
    pub flatten: bool,
}

impl<'a> Catalog<'a> {
    pub fn new(package: &'a Package, mapping: &'a Mapping, schema: &'a ProviderSchema) -> Self {
        let is_deprecated = |token: &Token| match package.resources.get(token) {
            Some(resource) => Some(resource.deprecation.is_some()),
            None => package.functions.get(token).map(|function| function.deprecation.is_some()),
        };
        // A renamed member may live on under its old token, which examples should not teach.
        let index = |members: Vec<(&'a String, &'a String)>| {
            let mut tokens = HashMap::new();
            for (token, terraform) in members {
                let Some(token) = Token::parse(token) else { continue };
                if is_deprecated(&token).is_some_and(|old| !old || !tokens.contains_key(terraform.as_str())) {
                    tokens.insert(terraform.as_str(), token);
                }
            }
            tokens
        };
        let members =
            schema.resources.keys().chain(schema.data_sources.keys()).chain(schema.ephemeral_resources.keys());
        Self {
            resources: index(mapping.resources.iter().map(|(token, member)| (token, &member.terraform)).collect()),
            data_sources: index(
                mapping.data_sources.iter().map(|(token, member)| (token, &member.terraform)).collect(),
            ),
            functions: index(mapping.functions.iter().map(|(token, member)| (token, &member.terraform)).collect()),
            prefixes: members.map(|name| prefix(name)).collect(),
            package,
            mapping,
            schema,
        }
    }

    pub fn owns_member(&self, terraform_name: &str) -> bool {
        self.prefixes.contains(prefix(terraform_name))
    }

    pub fn is_provider(&self, name: &str) -> bool {
        self.prefixes.contains(name) || name == self.package.name
    }

    pub fn fields(&self, owner: &Ty) -> Option<&'a Fields> {
        match owner {
            Ty::Resource(token) if is_provider(token) => Some(&self.mapping.config),
            Ty::Resource(token) => Some(&self.mapping.resources.get(token.as_str())?.fields),
            Ty::Invoke(token) | Ty::Result(token) => Some(&self.mapping.data_sources.get(token.as_str())?.fields),
            Ty::Args(token) | Ty::Object(token) => self.mapping.objects.get(token.as_str()),
            _ => None,
        }
    }

    pub fn slot(&self, owner: &Ty, terraform_name: &str) -> Option<Slot<'a>> {
        let field = self.fields(owner)?.get(terraform_name)?;
        Some(Slot { property: property(self.package, owner, &field.name)?, flatten: field.flatten })
    }
}

fn prefix(terraform_name: &str) -> &str {
    terraform_name.split('_').next().unwrap_or_default()
}

pub fn is_provider(token: &Token) -> bool {
    token.package() == "pulumi"
}

pub fn properties<'a>(package: &'a Package, owner: &Ty) -> &'a [Property] {
    let found = match owner {
        Ty::Resource(token) if is_provider(token) => Some(&package.provider.properties[..]),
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

/// An enum counts as its base type.
pub fn type_of(package: &Package, ty: &Type, side: Side) -> Ty {
    match ty {
        Type::String => Ty::String,
        Type::Boolean => Ty::Bool,
        Type::Integer => Ty::Int,
        Type::Number => Ty::Number,
        Type::Any => Ty::Any,
        Type::Array(element) => Ty::list(type_of(package, element, side)),
        Type::Map(element) => Ty::map(type_of(package, element, side)),
        Type::Named(token) => match (package.types.get(token).map(|named| &named.shape), side) {
            (Some(Shape::Enum(enumeration)), _) => type_of(package, &enumeration.base, side),
            (_, Side::Input) => Ty::Args(token.clone()),
            (_, Side::Output) => Ty::Object(token.clone()),
        },
    }
}

pub fn is_enum(package: &Package, ty: &Type) -> bool {
    ty.token().is_some_and(|token| package.object(token).is_none())
}
