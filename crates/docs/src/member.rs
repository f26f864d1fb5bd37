//! Everything that can have a page: the provider and its members.

use mapping::Mapping;
pub use model::MemberKind;
use model::{Package, Token};
use terraform::schema::ProviderSchema;

use crate::tree::Tree;

#[derive(Clone)]
pub struct Member<'a> {
    pub kind: MemberKind,
    pub terraform: &'a str,
    pub token: &'a Token,
    pub description: &'a str,
}

/// The provider comes first. `provider_token` is its token, which the package does not hold.
pub fn members<'a>(package: &'a Package, mapping: &'a Mapping, provider_token: &'a Token) -> Vec<Member<'a>> {
    let description = &package.provider.description;
    let provider = Member { kind: MemberKind::Provider, terraform: "provider", token: provider_token, description };
    let resources = package.resources.iter().filter_map(|(token, resource)| {
        let terraform = &mapping.resources.get(token.as_str())?.terraform;
        Some(Member { kind: resource.kind, terraform, token, description: &resource.description })
    });
    let functions = package.functions.iter().filter_map(|(token, function)| {
        let terraform = match mapping.data_sources.get(token.as_str()) {
            Some(data_source) => &data_source.terraform,
            None => &mapping.functions.get(token.as_str())?.terraform,
        };
        Some(Member { kind: function.kind, terraform, token, description: &function.description })
    });
    std::iter::once(provider).chain(resources).chain(functions).collect()
}

impl<'a> Member<'a> {
    /// `self` must be one of the [`members`] of this package and mapping.
    pub fn tree(&self, package: &'a Package, mapping: &'a Mapping, schema: &'a ProviderSchema) -> Tree<'a> {
        let key = self.token.as_str();
        let (fields, properties) = match self.kind {
            MemberKind::Provider | MemberKind::Config => (&mapping.config, &package.provider.properties[..]),
            MemberKind::Resource | MemberKind::Action => {
                (&mapping.resources[key].fields, &package.resources[self.token].properties[..])
            }
            MemberKind::DataSource | MemberKind::Ephemeral | MemberKind::List => {
                (&mapping.data_sources[key].fields, package.functions[self.token].properties())
            }
            MemberKind::Function => {
                let function = schema.functions.get(self.terraform).into_iter();
                let names = function.flat_map(|found| found.parameters.iter().chain(&found.variadic_parameter));
                let fields = names.map(|parameter| &parameter.name).zip(&mapping.functions[key].parameters);
                return Tree::new(package, mapping, fields, package.functions[self.token].properties());
            }
        };
        Tree::new(package, mapping, fields, properties)
    }
}
