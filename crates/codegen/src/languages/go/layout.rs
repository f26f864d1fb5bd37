//! Which Go package declares what.
//!
//! The compiler holds a whole package in memory, some megabytes for each object type, and spends about a second on any
//! package that uses Pulumi's. So a large root package is split into one part for each service, and no further, and
//! the types of any large package are spread over internal ones. A module's package repeats the names that it lost.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use model::{Package, ROOT_MODULE, Signature, Token, Type};

use super::paths;
use super::plan::Plan;
use crate::naming::file_names::FileNames;
use crate::outline::{Owner, accepted};

/// A package has more only where its types form a cycle.
const TYPES_IN_A_PACKAGE: usize = 150;

pub struct Layout<'a> {
    pub packages: Vec<GoPackage<'a>>,
    /// The position in `packages` of what declares each type, and each member.
    types: HashMap<&'a Token, usize>,
    members: HashMap<Owner<'a>, usize>,
}

/// A package that declares something.
pub struct GoPackage<'a> {
    /// Relative to `sdk/`.
    pub folder: String,
    pub name: String,
    /// As opposed to a part, or an internal package.
    pub is_module: bool,
    pub members: Vec<Owner<'a>>,
    pub types: Vec<&'a Token>,
}

/// Who needs a type.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Users {
    /// The members of this one package, which are of the type's module.
    Part(usize),
    Others,
}

impl<'a> Layout<'a> {
    pub fn new(package: &'a Package, plan: &'a Plan) -> Self {
        let has_parts = paths::has_parts(package);
        let mut packages = homes(package, has_parts);
        let users = if has_parts { find_users(package, plan, &packages) } else { HashMap::default() };
        let modules: HashMap<String, usize> =
            packages.iter().zip(0..).filter(|(it, _)| it.is_module).map(|(it, at)| (it.folder.clone(), at)).collect();
        let (mut cyclic, mut common) = (Vec::new(), Vec::new());
        for token in package.types.keys() {
            let home = match users.get(token) {
                Some(Users::Part(part)) => Some(part),
                _ => modules.get(&paths::folder(package, token.module())),
            };
            match home {
                _ if plan.shared.contains(token) => cyclic.push(token),
                Some(&home) => packages[home].types.push(token),
                None => common.push(token),
            }
        }

        let internal = format!("{}/{}", paths::folder(package, ROOT_MODULE), paths::INTERNAL);
        let (mut folders, mut further) = (FileNames::new(&internal, "/api99.go", [""; 0]), Vec::new());
        let mut add = |stem: &str, layers: Vec<Vec<&'a Token>>| {
            for (types, number) in layers.into_iter().filter(|types| !types.is_empty()).zip(1..) {
                let name = folders.claim(&format!("{}{number}", stem.to_ascii_lowercase()));
                let folder = format!("{internal}/{name}");
                further.push(GoPackage { folder, name, is_module: false, members: Vec::new(), types });
            }
        };
        for home in &mut packages {
            let mut layers = in_layers(package, std::mem::take(&mut home.types));
            home.types = layers.pop().unwrap_or_default();
            add(&home.name, layers);
        }
        add("shared", in_layers(package, cyclic));
        add("common", in_layers(package, common));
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

/// The parts, and the package of each module that has none.
fn homes(package: &Package, has_parts: bool) -> Vec<GoPackage<'_>> {
    let mut homes: BTreeMap<String, GoPackage> = BTreeMap::new();
    let resources = package.resources.keys().map(Owner::Resource);
    let members = [Owner::Provider].into_iter().chain(resources).chain(package.functions.keys().map(Owner::Function));
    let modules: BTreeSet<&str> = package.types.keys().map(Token::module).collect();
    for (module, member) in members.map(|it| (it.module(), Some(it))).chain(modules.into_iter().map(|it| (it, None))) {
        let is_module = !has_parts || !paths::share_a_package(package, module, ROOT_MODULE);
        let (folder, name) = match member {
            _ if is_module => (paths::folder(package, module), paths::package_name(package, module)),
            Some(member) => paths::part(package, member),
            None => continue,
        };
        let new = || GoPackage { folder: folder.clone(), name, is_module, members: Vec::new(), types: Vec::new() };
        homes.entry(folder.clone()).or_insert_with(new).members.extend(member);
    }
    homes.into_values().collect()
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
    let size = types.len().div_ceil(types.len().div_ceil(TYPES_IN_A_PACKAGE));
    let (mut layers, mut layer, mut last_needed) = (Vec::new(), Vec::new(), 0);
    for (position, token) in ordered.into_iter().enumerate() {
        if layer.len() >= size && last_needed < position {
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
