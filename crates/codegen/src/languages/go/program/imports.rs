//! The packages of the SDK that a program imports.

use std::collections::BTreeMap;

use model::{Package, ROOT_MODULE, Token};

use super::DIALECT;
use crate::languages::go::layout::offered;
use crate::languages::go::paths::{has_parts, import_path, module_path, package_name, part};
use crate::outline::Owner;
use crate::print::{Sdk, module_of};
use crate::program::{Builtin, ExprKind, Program, Ty, lookup};

#[derive(Clone)]
pub struct Import {
    pub path: String,
    /// What the program calls it.
    pub name: String,
}

/// Where a program finds each member and type. The flag tells a type from a member that has the same token.
pub struct Imports(BTreeMap<(Token, bool), Import>);

impl Imports {
    pub fn new(sdk: &Sdk, program: &Program) -> Self {
        let (mut members, mut types) = (Vec::from_iter(program.members().cloned()), Vec::new());
        program.statements.iter().for_each(|it| types.extend(object_in(&program.symbol(it.id).ty).cloned()));
        program.visit(&mut |part| match &part.kind {
            ExprKind::Call(Builtin::Provided(token), _) => members.push(token.clone()),
            ExprKind::Enum(token, _) => types.push(token.clone()),
            _ => types.extend(object_in(&part.ty).cloned()),
        });
        let mut imports = Self(BTreeMap::new());
        for token in members {
            let (package, version) = sdk.part(&token);
            if imports.0.contains_key(&(token.clone(), false)) {
                continue;
            } else if module_of(&token) != ROOT_MODULE || !has_parts(package) {
                imports.add(&token, false, of_module(sdk, &token));
                continue;
            }
            let owner = owner(package, &token);
            let (folder, name) = part(package, owner);
            let part = imports.add(
                &token,
                false,
                Import { path: format!("{}/{folder}", module_path(package, version)), name },
            );
            for offered in offered(package, owner) {
                imports.0.entry((offered.clone(), true)).or_insert_with(|| part.clone());
            }
        }
        for token in types {
            if !imports.0.contains_key(&(token.clone(), true)) {
                imports.add(&token, true, of_module(sdk, &token));
            }
        }
        imports
    }

    pub fn names(&self) -> Vec<String> {
        self.0.values().map(|import| import.name.clone()).collect()
    }

    pub fn of(&self, sdk: &Sdk, token: &Token, is_type: bool) -> Import {
        self.0.get(&(token.clone(), is_type)).cloned().unwrap_or_else(|| of_module(sdk, token))
    }

    /// Two modules or providers may each have a package of one name.
    fn add(&mut self, token: &Token, is_type: bool, Import { path, name }: Import) -> Import {
        let wanted = DIALECT.vocabulary.alias(name);
        let mut names = [wanted.clone()].into_iter().chain((2..).map(|number| format!("{wanted}{number}")));
        let is_free = |name: &String| self.0.values().all(|other| other.name != *name || other.path == path);
        let import = Import { name: names.find(is_free).unwrap_or_default(), path };
        self.0.insert((token.clone(), is_type), import.clone());
        import
    }
}

fn owner<'a>(package: &Package, token: &'a Token) -> Owner<'a> {
    match token {
        _ if lookup::is_provider(token) => Owner::Provider,
        _ if package.resources.contains_key(token) => Owner::Resource(token),
        _ => Owner::Function(token),
    }
}

fn of_module(sdk: &Sdk, token: &Token) -> Import {
    let ((package, version), module) = (sdk.part(token), module_of(token));
    Import {
        path: import_path(package, version, module),
        name: DIALECT.vocabulary.alias(package_name(package, module)),
    }
}

fn object_in(ty: &Ty) -> Option<&Token> {
    if let Ty::Args(token) | Ty::Object(token) = ty.leaf() { Some(token) } else { None }
}
