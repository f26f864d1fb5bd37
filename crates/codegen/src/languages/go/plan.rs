//! What Go needs to know about the types as a whole: their forms, and the cycles that the language forbids.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use model::{CONFIG_MODULE, Object, Package, Presence, Property, ROOT_MODULE, Shape, Signature, Token, Type};

use super::paths;
use crate::scalars::ScalarDefault;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Array,
    Map,
}

#[derive(Default)]
pub struct Plan {
    /// The objects that have `Ptr` forms.
    optional: HashSet<Token>,
    /// The collections in which each type occurs, innermost layer first.
    collections: HashMap<Token, BTreeSet<Vec<Layer>>>,
    /// Required fields that are pointers all the same, since a struct cannot contain itself.
    recursive: HashMap<Token, Vec<String>>,
    /// The objects that have a `Defaults` method.
    pub with_defaults: HashSet<Token>,
    /// Types whose modules would import each other. They are declared together, apart from all modules.
    pub shared: BTreeSet<Token>,
    /// Some property has collections of primitives three deep, which old releases of Pulumi have no types for.
    pub has_deep_collections: bool,
}

impl Layer {
    /// Innermost first, as they follow each other in a name.
    pub fn all_of(mut ty: &Type) -> Vec<Self> {
        let mut layers = Vec::new();
        while let Type::Array(inner) | Type::Map(inner) = ty {
            layers.insert(0, if matches!(ty, Type::Array(_)) { Self::Array } else { Self::Map });
            ty = inner;
        }
        layers
    }

    /// Such as `ArrayMap`.
    pub fn suffix(layers: &[Self]) -> String {
        layers.iter().map(|layer| if *layer == Self::Array { "Array" } else { "Map" }).collect()
    }

    /// Such as `map[string][]`.
    pub fn prefix(layers: &[Self]) -> String {
        layers.iter().rev().map(|layer| if *layer == Self::Array { "[]" } else { "map[string]" }).collect()
    }
}

impl Plan {
    pub fn new(package: &Package) -> Self {
        let mut plan = Self::default();
        plan.find_recursion(package);
        plan.find_optional(package);
        plan.find_defaults(package);
        let mut crossings = Vec::new();
        for (module, ty) in uses(package) {
            let layers = Layer::all_of(ty);
            let Some(token) = ty.token() else {
                plan.has_deep_collections |= layers.len() > 2;
                continue;
            };
            for depth in 1..=layers.len() {
                plan.collections.entry(token.clone()).or_default().insert(layers[..depth].to_vec());
            }
            if module != token.module() {
                crossings.push((module, token));
            }
        }
        plan.find_shared(package, &crossings);
        plan
    }

    pub fn has_pointer_forms(&self, token: &Token) -> bool {
        self.optional.contains(token)
    }

    pub fn collections(&self, token: &Token) -> impl Iterator<Item = &Vec<Layer>> {
        self.collections.get(token).into_iter().flatten()
    }

    pub fn requires(&self, token: &Token, object: &Object, property: &Property) -> bool {
        object.requires(property) && !self.recursive.get(token).is_some_and(|names| names.contains(&property.name))
    }

    pub fn has_defaults(&self, package: &Package, property: &Property) -> bool {
        ScalarDefault::of(package, property).is_some()
            || matches!(&property.ty, Type::Named(token) if self.with_defaults.contains(token))
    }

    /// What follows the name of a type in each name that it declares, an enum's constants aside.
    pub fn suffixes(&self, token: &Token, shape: &Shape) -> Vec<String> {
        let is_object = matches!(shape, Shape::Object(_));
        let pointer = (!is_object || self.has_pointer_forms(token)).then(|| "Ptr".to_owned());
        let stems = [String::new()].into_iter().chain(pointer).chain(self.collections(token).map(|l| Layer::suffix(l)));
        let forms = stems.flat_map(|stem| [format!("{stem}Input"), format!("{stem}Output"), stem]);
        forms.chain(is_object.then(|| "Args".to_owned())).collect()
    }

    fn find_recursion(&mut self, package: &Package) {
        let contained = |token: &Token| {
            let object = package.object(token).into_iter();
            object.flat_map(|object| children(package, &object.properties).filter(|(p, _)| object.requires(p)))
        };
        for token in package.types.keys() {
            for (property, child) in contained(token) {
                if reachable([child], |next| contained(next).map(|(_, child)| child)).contains(token) {
                    self.recursive.entry(token.clone()).or_default().push(property.name.clone());
                }
            }
        }
    }

    fn find_optional(&mut self, package: &Package) {
        // The state for `Get` makes every property of a resource optional.
        let resources = package.resources.values().chain([&package.provider]);
        let mut optional: Vec<_> = resources.flat_map(|resource| children(package, &resource.properties)).collect();
        for function in package.functions.values() {
            let all = children(package, function.properties());
            optional
                .extend(all.filter(|(property, _)| [property.input, property.output].contains(&Presence::Optional)));
        }
        for (token, object) in objects(package) {
            let all = children(package, &object.properties);
            optional.extend(all.filter(|(property, _)| !self.requires(token, object, property)));
        }
        // An accessor of a pointer output gives a pointer output.
        let inside = |token| children(package, properties(package, token)).map(|(_, child)| child);
        self.optional = reachable(optional.into_iter().map(|(_, token)| token), inside).into_iter().cloned().collect();
    }

    fn find_defaults(&mut self, package: &Package) {
        loop {
            let rest = objects(package).filter(|(token, _)| !self.with_defaults.contains(token));
            let found = rest.filter(|(_, object)| object.properties.iter().any(|p| self.has_defaults(package, p)));
            let found: Vec<Token> = found.map(|(token, _)| token.clone()).collect();
            if found.is_empty() {
                return;
            }
            self.with_defaults.extend(found);
        }
    }

    fn find_shared(&mut self, package: &Package, crossings: &[(&str, &Token)]) {
        let mut imports: BTreeMap<String, BTreeMap<String, Vec<&Token>>> = BTreeMap::new();
        for (module, token) in crossings {
            let [from, to] = [module, token.module()].map(|module| paths::subfolder(package, module));
            if from != to {
                imports.entry(from).or_default().entry(to).or_default().push(token);
            }
        }
        let imported = |folder: &String| imports.get(folder).into_iter().flat_map(BTreeMap::keys);
        let in_cycles = imports.iter().flat_map(|(from, targets)| {
            let closing = targets.iter().filter(move |(to, _)| reachable([*to], imported).contains(from));
            closing.flat_map(|(_, tokens)| tokens.iter().copied())
        });
        let mentioned = |token| properties(package, token).iter().filter_map(|property| property.ty.token());
        self.shared = reachable(in_cycles, mentioned).into_iter().cloned().collect();
    }
}

fn objects(package: &Package) -> impl Iterator<Item = (&Token, &Object)> {
    package.types.iter().filter_map(|(token, named)| match &named.shape {
        Shape::Object(object) => Some((token, object)),
        Shape::Enum(_) => None,
    })
}

fn properties<'a>(package: &'a Package, token: &Token) -> &'a [Property] {
    package.object(token).map_or(&[], |object| &object.properties)
}

/// The properties that are objects, and not collections of them.
fn children<'a>(package: &'a Package, properties: &'a [Property]) -> impl Iterator<Item = (&'a Property, &'a Token)> {
    properties.iter().filter_map(|property| match &property.ty {
        Type::Named(token) if package.object(token).is_some() => Some((property, token)),
        _ => None,
    })
}

/// Every mention of a type, with the module in which it stands.
fn uses(package: &Package) -> impl Iterator<Item = (&str, &Type)> {
    let lists = [(ROOT_MODULE, &package.provider.properties[..]), (CONFIG_MODULE, &package.config[..])]
        .into_iter()
        .chain(package.resources.iter().map(|(token, resource)| (token.module(), &resource.properties[..])))
        .chain(package.functions.iter().map(|(token, function)| (token.module(), function.properties())))
        .chain(objects(package).map(|(token, object)| (token.module(), &object.properties[..])));
    let results = package.functions.iter().filter_map(|(token, function)| match &function.signature {
        Signature::Positional { returns, .. } => Some((token.module(), returns)),
        Signature::Named { .. } => None,
    });
    lists.flat_map(|(module, list)| list.iter().map(move |property| (module, &property.ty))).chain(results)
}

/// The starting points, and all that follows from them.
fn reachable<'a, T: Eq + std::hash::Hash, Next: Iterator<Item = &'a T>>(
    start: impl IntoIterator<Item = &'a T>,
    next: impl Fn(&'a T) -> Next,
) -> HashSet<&'a T> {
    let (mut found, mut pending) = (HashSet::default(), Vec::from_iter(start));
    while let Some(item) = pending.pop() {
        if found.insert(item) {
            pending.extend(next(item));
        }
    }
    found
}
