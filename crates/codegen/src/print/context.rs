//! What every printer works with.

use std::collections::{BTreeMap, BTreeSet};

use model::{Package, Presence, Property, Token};

use super::phrase::Need;
use super::{Dialect, Sdk, Variables, module_of};
use crate::naming::Naming;
use crate::program::{Action, Declaration, Expr, Id, Program, Statement, Ty, lookup};

pub struct Context<'a> {
    pub sdk: &'a Sdk<'a>,
    pub program: &'a Program,
    pub dialect: &'static Dialect,
    pub names: Variables,
    /// The symbols that something refers to.
    pub used: BTreeSet<Id>,
    /// The statement that defines each symbol.
    actions: BTreeMap<Id, &'a Action>,
    /// What to call a variable or a type that the expression at hand needs.
    pub subject: String,
    /// What the file must import and define, so far.
    pub imports: BTreeSet<&'static str>,
    pub helpers: BTreeSet<&'static str>,
}

impl<'a> Context<'a> {
    /// `imported` are the names under which the program sees the SDKs.
    pub fn new(sdk: &'a Sdk<'a>, program: &'a Program, dialect: &'static Dialect, mut imported: Vec<String>) -> Self {
        if program.is_dynamic {
            imported.extend(dialect.own_names(sdk));
        }
        let names = Variables::new(program, &dialect.vocabulary, imported);
        Self {
            sdk,
            program,
            dialect,
            names,
            used: program.used(),
            actions: program.statements.iter().map(|statement| (statement.id, &statement.action)).collect(),
            subject: String::new(),
            imports: BTreeSet::new(),
            helpers: BTreeSet::new(),
        }
    }

    pub fn naming(&self) -> &'static dyn Naming {
        self.dialect.naming
    }

    pub fn need(&mut self, need: Need) {
        match need {
            Need::Import(import) => _ = self.imports.insert(import),
            Need::Helper { code, imports } => {
                self.helpers.insert(code);
                self.imports.extend(imports);
            }
        }
    }

    pub fn is_nullable(&self, expr: &Expr) -> bool {
        self.dialect.typing.is_nullable(self.sdk.package, self.program, expr)
    }

    pub fn is_optional_input(&self, owner: &Ty, name: &str) -> bool {
        self.dialect.typing.is_optional_input(self.sdk.package, owner, name)
    }

    pub fn bind(&mut self, id: Id) -> String {
        self.names.bind(self.program, id)
    }

    pub fn property(&self, owner: &Ty, name: &str) -> Option<&'a Property> {
        lookup::property(self.sdk.package, owner, name)
    }

    /// A resource's `id` is no property of the package.
    pub fn property_name(&self, owner: &Ty, name: &str) -> String {
        self.property(owner, name).map_or_else(|| name.to_owned(), |property| self.naming().property_name(property))
    }

    /// The package that a member or a type comes from, with its own settings.
    pub fn package(&self, token: &Token) -> &'a Package {
        self.sdk.part(token).0
    }

    /// A name of the SDK, after the root's alias and its module.
    pub fn qualified(&self, token: &Token, name: &str) -> String {
        let package = self.package(token);
        let (root, module) = ((self.dialect.root)(package), self.naming().module_name(package, module_of(token)));
        [&root, &module, name].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".")
    }

    /// The class or the plain function that a declaration uses.
    pub fn member_name(&self, declaration: &Declaration) -> String {
        match declaration.token() {
            token if lookup::is_provider(token) => "Provider".to_owned(),
            token if declaration.is_resource() => self.naming().resource_name(self.package(token), token),
            token => self.naming().function_name(self.package(token), token),
        }
    }

    /// The same, as a program reaches it.
    pub fn member_path(&self, declaration: &Declaration) -> String {
        match &declaration.ty {
            Ty::Component(interface) => interface.token.name().to_owned(),
            _ => self.qualified(declaration.token(), &self.member_name(declaration)),
        }
    }

    /// The SDKs give a data source with no arguments no parameter for them.
    pub fn takes_arguments(&self, declaration: &Declaration) -> bool {
        let mut properties = lookup::properties(self.sdk.package, &declaration.ty).iter();
        declaration.is_resource() || properties.any(|property| property.input != Presence::Absent)
    }

    pub fn statements(&self, is_wanted: fn(&Action) -> bool) -> Vec<&'a Statement> {
        self.program.statements.iter().filter(|statement| is_wanted(&statement.action)).collect()
    }

    /// `None` for the variable of a loop or a lambda.
    pub fn action_of(&self, id: Id) -> Option<&'a Action> {
        self.actions.get(&id).copied()
    }

    pub fn awaits(&self) -> bool {
        !self.statements(|action| matches!(action, Action::Declare(it) if it.is_awaited())).is_empty()
    }
}
