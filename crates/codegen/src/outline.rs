//! What all languages need to know about a package: its modules, and how each type is used.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashMapExt};
use model::{
    CONFIG_MODULE, Function, NamedType, Package, Presence, Property, ROOT_MODULE, Resource, Shape, Signature, Token,
    Type,
};

/// A package by module, worked out once for all languages.
pub struct Outline<'a> {
    /// By schema name. The root is always there; `config` only if it has types.
    pub modules: BTreeMap<&'a str, Module<'a>>,
    usages: HashMap<&'a Token, Usage<'a>>,
}

/// Everything is sorted by token. The provider is in no module's list.
#[derive(Default)]
pub struct Module<'a> {
    pub resources: Vec<(&'a Token, &'a Resource)>,
    pub functions: Vec<(&'a Token, &'a Function)>,
    /// Each type of this module once, objects and enums alike.
    pub types: BTreeMap<Owner<'a>, Vec<(&'a Token, &'a NamedType)>>,
}

/// The first member of a type's own module that reaches it. Its types may still refer to another owner's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner<'a> {
    Provider,
    Config,
    Resource(&'a Token),
    Function(&'a Token),
    /// Only members of other modules reach the type, or none does.
    #[default]
    Module,
}

/// The positions from which a type is reached, at any depth. Outside Go, these decide which forms it has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Reach {
    /// The provider's inputs count too.
    pub resource_input: bool,
    /// Any property of a resource, since `get` takes them all.
    pub state: bool,
    pub resource_output: bool,
    /// A data source's arguments, or a provider function's parameters.
    pub function_input: bool,
    pub function_output: bool,
    pub config: bool,
}

/// What one file holds of an owner. The first part also has the owner itself.
pub struct Part<'a> {
    pub owner: Owner<'a>,
    pub index: usize,
    pub types: &'a [(&'a Token, &'a NamedType)],
}

/// Some resources have 8,000 types, and git hosts refuse a file of 100 MB.
pub const TYPES_IN_A_FILE: usize = 250;

#[derive(Clone, Copy, Default)]
struct Usage<'a> {
    reach: Reach,
    owner: Owner<'a>,
}

type Position = fn(&mut Reach) -> &mut bool;

impl<'a> Outline<'a> {
    /// The package's names must be settled.
    pub fn new(package: &'a Package) -> Self {
        let mut walk =
            Walk { types: package.types.iter().collect(), usages: HashMap::with_capacity(package.types.len()) };
        let mut modules = BTreeMap::from([(ROOT_MODULE, Module::default())]);
        walk.mark(inputs(&package.provider.properties), Owner::Provider, |reach| &mut reach.resource_input);
        walk.mark(package.config.iter().map(|variable| &variable.ty), Owner::Config, |reach| &mut reach.config);
        for (token, resource) in &package.resources {
            let (owner, properties) = (Owner::Resource(token), &resource.properties);
            walk.mark(properties.iter().flat_map(accepted), owner, |reach| &mut reach.state);
            walk.mark(inputs(properties), owner, |reach| &mut reach.resource_input);
            walk.mark(outputs(properties), owner, |reach| &mut reach.resource_output);
            modules.entry(token.module()).or_default().resources.push((token, resource));
        }
        for (token, function) in &package.functions {
            let owner = Owner::Function(token);
            walk.mark(inputs(function.properties()), owner, |reach| &mut reach.function_input);
            let results = match &function.signature {
                Signature::Named { properties } => outputs(properties).collect(),
                Signature::Positional { returns, .. } => vec![returns],
            };
            walk.mark(results.into_iter(), owner, |reach| &mut reach.function_output);
            modules.entry(token.module()).or_default().functions.push((token, function));
        }
        for (token, named) in &package.types {
            let owner = walk.usages.get(token).map_or(Owner::Module, |usage| usage.owner);
            modules.entry(token.module()).or_default().types.entry(owner).or_default().push((token, named));
        }
        Self { modules, usages: walk.usages }
    }

    /// From which sides a named type is used.
    pub fn reach(&self, token: &Token) -> Reach {
        self.usages.get(token).map(|usage| usage.reach).unwrap_or_default()
    }

    /// At least one.
    pub fn parts(&'a self, module: &str, owner: Owner<'a>) -> impl Iterator<Item = Part<'a>> + use<'a> {
        let types = self.modules.get(module).and_then(|module| module.types.get(&owner));
        let mut chunks = types.map_or(&[][..], Vec::as_slice).chunks(TYPES_IN_A_FILE);
        let all = std::iter::once(chunks.next().unwrap_or_default()).chain(chunks);
        all.enumerate().map(move |(index, types)| Part { owner, index, types })
    }
}

impl Part<'_> {
    pub fn stem(&self, owners_stem: &str) -> String {
        if self.index == 0 { owners_stem.to_owned() } else { format!("{owners_stem}Part{}", self.index + 1) }
    }
}

impl<'a> Module<'a> {
    pub fn all_types(&self) -> impl Iterator<Item = (&'a Token, &'a NamedType)> {
        self.types.values().flatten().copied()
    }
}

impl<'a> Owner<'a> {
    /// Where it is declared. [`Self::Module`] does not tell, and counts as the root.
    pub fn module(self) -> &'a str {
        match self {
            Self::Provider | Self::Module => ROOT_MODULE,
            Self::Config => CONFIG_MODULE,
            Self::Resource(token) | Self::Function(token) => token.module(),
        }
    }

    fn lives_in(self, module: &str) -> bool {
        self != Self::Module && self.module() == module
    }
}

struct Walk<'a> {
    /// The package's own map is slow where tokens share a long start.
    types: HashMap<&'a Token, &'a NamedType>,
    usages: HashMap<&'a Token, Usage<'a>>,
}

impl<'a> Walk<'a> {
    /// With a list instead of recursion, since types may form chains of any length.
    fn mark(&mut self, roots: impl Iterator<Item = &'a Type>, owner: Owner<'a>, position: Position) {
        let mut pending: Vec<&Token> = roots.filter_map(Type::token).collect();
        while let Some(token) = pending.pop() {
            let usage = self.usages.entry(token).or_default();
            let is_adopted = usage.owner == Owner::Module && owner.lives_in(token.module());
            if is_adopted {
                usage.owner = owner;
            }
            let was_reached = std::mem::replace(position(&mut usage.reach), true);
            if (is_adopted || !was_reached)
                && let Some(NamedType { shape: Shape::Object(object), .. }) = self.types.get(token)
            {
                pending.extend(object.properties.iter().flat_map(accepted).filter_map(Type::token));
            }
        }
    }
}

/// A property's type and its alternatives.
pub fn accepted(property: &Property) -> impl Iterator<Item = &Type> {
    std::iter::once(&property.ty).chain(&property.alternatives)
}

fn inputs(properties: &[Property]) -> impl Iterator<Item = &Type> {
    properties.iter().filter(|property| property.input != Presence::Absent).flat_map(accepted)
}

fn outputs(properties: &[Property]) -> impl Iterator<Item = &Type> {
    properties.iter().filter(|property| property.output != Presence::Absent).map(|property| &property.ty)
}

/// What settling names needs of an [`Outline`], which cannot itself live while the package changes.
pub struct Survey {
    pub modules: Vec<String>,
    reaches: HashMap<Token, Reach>,
}

impl Survey {
    pub fn new(package: &Package) -> Self {
        let outline = Outline::new(package);
        Self {
            modules: outline.modules.keys().map(|&module| module.to_owned()).collect(),
            reaches: outline.usages.iter().map(|(&token, usage)| (token.clone(), usage.reach)).collect(),
        }
    }

    pub fn reach(&self, token: &Token) -> Reach {
        self.reaches.get(token).copied().unwrap_or_default()
    }
}
