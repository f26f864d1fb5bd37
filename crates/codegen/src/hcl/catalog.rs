//! Finds the package's members and properties by their Terraform names.

use std::collections::{BTreeSet, HashMap};

use mapping::{ByKind, Fields, Mapping};
use model::{MemberKind, Package, Property, Token};
use terraform::schema::ProviderSchema;

use crate::program::Ty;
use crate::program::lookup::{is_provider, property};

pub struct Catalog<'a> {
    pub package: &'a Package,
    pub mapping: &'a Mapping,
    /// Absent for examples that were checked against it before.
    pub schema: Option<&'a ProviderSchema>,
    /// The provider functions whose last parameter takes any number of arguments.
    pub variadic: BTreeSet<String>,
    /// By Terraform name.
    pub tokens: ByKind<HashMap<&'a str, Token>>,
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
        let variadic = schema.functions.iter().filter(|(_, function)| function.variadic_parameter.is_some());
        let mut catalog = Self::without_schema(package, mapping, variadic.map(|(name, _)| name.clone()).collect());
        catalog.prefixes.extend(schema.members().map(|(_, name, _)| prefix(name)));
        Self { schema: Some(schema), ..catalog }
    }

    pub fn without_schema(package: &'a Package, mapping: &'a Mapping, variadic: BTreeSet<String>) -> Self {
        let is_deprecated = |token: &Token| match package.resources.get(token) {
            Some(resource) => Some(resource.deprecation.is_some()),
            None => package.functions.get(token).map(|function| function.deprecation.is_some()),
        };
        let declared = mapping.resources.iter().map(|(token, member)| (member.kind, token, &member.terraform));
        let called = mapping.data_sources.iter().map(|(token, member)| (member.kind, token, &member.terraform));
        let functions =
            mapping.functions.iter().map(|(token, member)| (MemberKind::Function, token, &member.terraform));
        let members = declared.chain(called);
        // A renamed member may live on under its old token, which examples should not teach.
        let mut tokens = ByKind::<HashMap<_, _>>::default();
        for (kind, token, terraform) in members.clone().chain(functions) {
            let Some(token) = Token::parse(token) else { continue };
            if is_deprecated(&token).is_some_and(|old| !old || !tokens[kind].contains_key(terraform.as_str())) {
                tokens[kind].insert(terraform.as_str(), token);
            }
        }
        Self {
            tokens,
            prefixes: members.map(|(_, _, name)| prefix(name)).collect(),
            package,
            mapping,
            schema: None,
            variadic,
        }
    }

    /// The type of the call that a reference such as `data.acme_image.base` starts with, from its first two names.
    pub fn invoke(&self, keyword: &str, terraform_name: &str) -> Option<Ty> {
        Some(Ty::Invoke(self.tokens[invoked_kind(keyword)?].get(terraform_name)?.clone()))
    }

    pub fn owns_member(&self, terraform_name: &str) -> bool {
        self.prefixes.contains(prefix(terraform_name))
    }

    pub fn is_provider(&self, name: &str) -> bool {
        self.prefixes.contains(name) || name == self.package.name
    }

    pub fn fields(&self, owner: &Ty) -> Option<&'a Fields> {
        match owner {
            Ty::Resource(token) if is_provider(token) && token.name() == self.package.name => {
                Some(&self.mapping.config)
            }
            Ty::Resource(token) => Some(&self.mapping.resources.get(token.as_str())?.fields),
            Ty::Invoke(token) | Ty::Result(token) => Some(&self.mapping.data_sources.get(token.as_str())?.fields),
            Ty::Args(token) | Ty::Object(token) => self.mapping.objects.get(token.as_str()),
            _ => None,
        }
    }

    /// Whether the owner has an `id` that programs read as the resource's own.
    pub fn has_hidden_id(&self, owner: &Ty) -> bool {
        let Ty::Resource(token) = owner else { return false };
        self.mapping
            .resources
            .get(token.as_str())
            .is_some_and(|it| it.id.as_deref() == Some("id") && !it.fields.contains_key("id"))
    }

    pub fn slot(&self, owner: &Ty, terraform_name: &str) -> Option<Slot<'a>> {
        let field = self.fields(owner)?.get(terraform_name)?;
        Some(Slot { property: property(self.package, owner, &field.name)?, flatten: field.flatten })
    }
}

/// The kind of the blocks that start with this word, if they become calls. References to them start with it too.
pub fn invoked_kind(keyword: &str) -> Option<MemberKind> {
    MemberKind::of_keyword(keyword).filter(|kind| matches!(kind, MemberKind::DataSource | MemberKind::Ephemeral))
}

fn prefix(terraform_name: &str) -> &str {
    terraform_name.split('_').next().unwrap_or_default()
}
