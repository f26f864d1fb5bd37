//! Which Go package declares what.
//!
//! The compiler holds a whole package in memory, about five megabytes for each object type. So each resource and
//! function is declared in a package of its own, its part, and its module's package only repeats the names.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use model::{Package, ROOT_MODULE, Signature, Token, Type};

use super::paths;
use super::plan::Plan;
use crate::naming::file_names::FileNames;
use crate::outline::{Owner, accepted};

/// A package has more only where its types form a cycle.
const TYPES_IN_A_PACKAGE: usize = 100;

pub struct Layout<'a> {
    pub packages: Vec<GoPackage<'a>>,
    /// The position in `packages` of what declares each type, and each member.
    types: HashMap<&'a Token, usize>,
    members: HashMap<Owner<'a>, usize>,
}

/// A part, or an internal package that has only types.
pub struct GoPackage<'a> {
    /// Relative to `sdk/`.
    pub folder: String,
    /// Members whose names differ only in case share a part.
    pub members: Vec<Owner<'a>>,
    pub types: Vec<&'a Token>,
}

/// Who needs a type.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Users {
    /// This one part, and it is of the type's module.
    Part(usize),
    Others,
}

impl<'a> Layout<'a> {
    pub fn new(package: &'a Package, plan: &'a Plan) -> Self {
        let mut packages = parts(package);
        let users = find_users(package, plan, &packages);
        let mut common: BTreeMap<String, Vec<&Token>> = BTreeMap::new();
        for token in package.types.keys() {
            match users[token] {
                Users::Part(part) => packages[part].types.push(token),
                Users::Others if plan.shared.contains(token) => common.entry("/".into()).or_default().push(token),
                Users::Others => common.entry(paths::subfolder(package, token.module())).or_default().push(token),
            }
        }

        let internal = format!("{}/{}", paths::folder(package, ROOT_MODULE), paths::INTERNAL);
        let (mut folders, mut further) = (FileNames::new(&internal, "/api99.go", [""; 0]), Vec::new());
        let mut add = |name: &str, types| {
            let folder = format!("{internal}/{}", folders.claim(name));
            further.push(GoPackage { folder, members: Vec::new(), types });
        };
        for part in &mut packages {
            let mut layers = in_layers(package, std::mem::take(&mut part.types));
            part.types = layers.pop().unwrap_or_default();
            layers.into_iter().enumerate().for_each(|(at, types)| add(&format!("{}{}", part.name(), at + 1), types));
        }
        let layers = common.into_values().flat_map(|types| in_layers(package, types));
        layers.enumerate().for_each(|(at, types)| add(&format!("shared{}", at + 1), types));
        packages.extend(further);

        let numbered = || packages.iter().enumerate();
        let types = numbered().flat_map(|(at, it)| it.types.iter().map(move |&token| (token, at))).collect();
        let members = numbered().flat_map(|(at, it)| it.members.iter().map(move |&owner| (owner, at))).collect();
        Self { packages, types, members }
    }

    pub fn of_type(&self, token: &Token) -> &GoPackage<'a> {
        &self.packages[self.types[token]]
    }

    pub fn of_member(&self, owner: Owner<'a>) -> &GoPackage<'a> {
        &self.packages[self.members[&owner]]
    }
}

impl GoPackage<'_> {
    pub fn name(&self) -> &str {
        self.folder.rsplit('/').next().unwrap_or_default()
    }
}

/// The types that a member's part offers: all of its module that it uses, wherever they are declared.
pub fn offered<'a>(package: &'a Package, owner: Owner<'a>) -> Vec<&'a Token> {
    let (mut seen, mut found, mut pending) = (HashSet::default(), Vec::new(), mentioned_by(package, owner));
    while let Some(token) = pending.pop() {
        if seen.insert(token) {
            pending.extend(inside(package, token));
            found.extend(paths::share_a_package(package, owner.module(), token.module()).then_some(token));
        }
    }
    found
}

fn parts(package: &Package) -> Vec<GoPackage<'_>> {
    let resources = package.resources.keys().map(Owner::Resource);
    let mut parts: BTreeMap<String, Vec<Owner>> = BTreeMap::new();
    for owner in [Owner::Provider].into_iter().chain(resources).chain(package.functions.keys().map(Owner::Function)) {
        parts.entry(paths::part_folder(package, owner)).or_default().push(owner);
    }
    parts.into_iter().map(|(folder, members)| GoPackage { folder, members, types: Vec::new() }).collect()
}

fn find_users<'a>(package: &'a Package, plan: &'a Plan, parts: &[GoPackage<'a>]) -> HashMap<&'a Token, Users> {
    let mut users = HashMap::default();
    // A type changes its mark at most twice, so this takes linear time.
    let mark = |users: &mut HashMap<&'a Token, Users>, roots: Vec<&'a Token>, user: Users, module: &str| {
        let mut pending: Vec<(&Token, Users)> = roots.into_iter().map(|token| (token, user)).collect();
        while let Some((token, user)) = pending.pop() {
            let is_sole = users.get(token).is_none_or(|earlier| *earlier == user)
                && paths::share_a_package(package, module, token.module());
            let user = if is_sole { user } else { Users::Others };
            if users.insert(token, user) != Some(user) {
                pending.extend(inside(package, token).map(|inner| (inner, user)));
            }
        }
    };
    for (at, part) in parts.iter().enumerate() {
        for &owner in &part.members {
            mark(&mut users, mentioned_by(package, owner), Users::Part(at), owner.module());
        }
    }
    let unused = package.types.keys().filter(|token| !users.contains_key(token));
    let rest = unused.chain(&plan.shared).collect();
    mark(&mut users, rest, Users::Others, ROOT_MODULE);
    users
}

/// Cuts types into groups, none of which mentions a later one.
fn in_layers<'a>(package: &'a Package, types: Vec<&'a Token>) -> Vec<Vec<&'a Token>> {
    if types.len() <= TYPES_IN_A_PACKAGE {
        return vec![types];
    }
    let ordered = innermost_first(package, &types);
    let positions: HashMap<&Token, usize> = ordered.iter().copied().zip(0..).collect();
    let (mut layers, mut layer, mut last_needed) = (Vec::new(), Vec::new(), 0);
    for (position, token) in ordered.into_iter().enumerate() {
        if layer.len() >= TYPES_IN_A_PACKAGE && last_needed < position {
            layers.push(std::mem::take(&mut layer));
        }
        layer.push(token);
        last_needed = inside(package, token).filter_map(|it| positions.get(it)).fold(last_needed, |a, b| a.max(*b));
    }
    layers.push(layer);
    layers
}

/// Each type after those that it mentions, but for cycles.
fn innermost_first<'a>(package: &'a Package, types: &[&'a Token]) -> Vec<&'a Token> {
    let mut unvisited: HashSet<&Token> = types.iter().copied().collect();
    let mut pending: Vec<(&Token, bool)> = types.iter().rev().map(|&token| (token, false)).collect();
    let mut ordered = Vec::new();
    while let Some((token, is_explored)) = pending.pop() {
        if is_explored {
            ordered.push(token);
        } else if unvisited.remove(token) {
            pending.push((token, true));
            pending.extend(inside(package, token).map(|inner| (inner, false)));
        }
    }
    ordered
}

fn inside<'a>(package: &'a Package, token: &Token) -> impl Iterator<Item = &'a Token> + use<'a> {
    package.object(token).into_iter().flat_map(|object| &object.properties).flat_map(accepted).filter_map(Type::token)
}

fn mentioned_by<'a>(package: &'a Package, owner: Owner) -> Vec<&'a Token> {
    let (properties, returns) = match owner {
        Owner::Provider => (&package.provider.properties[..], None),
        Owner::Resource(token) => (&package.resources[token].properties[..], None),
        Owner::Function(token) => match &package.functions[token].signature {
            Signature::Named { properties } => (&properties[..], None),
            Signature::Positional { parameters, returns } => (&parameters[..], Some(returns)),
        },
        Owner::Config | Owner::Module => (&[][..], None),
    };
    properties.iter().flat_map(accepted).chain(returns).filter_map(Type::token).collect()
}
