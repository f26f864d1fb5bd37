//! A typed Pulumi program in no particular language, and the passes that fit it to one: [`lift`] moves computations
//! on outputs into `apply`, and [`fold`] unrolls what a language cannot say.

mod builtin;
mod cause;
mod component;
pub mod evaluate;
mod expr;
pub mod fold;
pub mod lift;
pub mod lookup;
pub mod required;
mod rewrite;
mod setting;
mod ty;
mod typing;

use std::collections::{BTreeMap, BTreeSet};

use model::Token;

pub use self::builtin::Builtin;
pub use self::cause::Cause;
pub use self::component::{Component, Interface, Parameter, Port};
pub use self::expr::{Argument, Expr, ExprKind, For, Loop};
pub use self::setting::Setting;
pub use self::ty::Ty;
pub use self::typing::{Access, Typing};
use crate::naming::camel_case;

/// Passes over a program recurse, so its expressions are kept within these limits.
pub const MAX_DEPTH: usize = 64;
pub const MAX_SIZE: usize = 100_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(usize);

#[derive(Debug, Clone, Default)]
pub struct Program {
    symbols: Vec<Symbol>,
    /// The config keys that are taken, each with the last number that was put after it to make another.
    keys: BTreeMap<String, usize>,
    /// Each comes after those that it refers to.
    pub statements: Vec<Statement>,
    /// The comment that ends the program.
    pub note: Vec<String>,
    /// Types are only a guide: any value may be null, and what has no type is left to the library of Terraform's
    /// functions. Only a migration makes such a program.
    pub is_dynamic: bool,
    pub component: Option<Component>,
}

#[derive(Debug, Clone)]
pub struct Symbol {
    /// As the HCL spells it.
    pub name: String,
    /// What to add to the name where it is taken.
    pub qualifier: String,
    pub ty: Ty,
    pub is_eventual: bool,
    pub is_nullable: bool,
    /// A config value that stands in for something of another provider.
    pub is_foreign: bool,
}

#[derive(Debug, Clone)]
pub struct Statement {
    pub id: Id,
    pub comment: Vec<String>,
    pub action: Action,
}

#[derive(Debug, Clone)]
pub enum Action {
    /// A null default makes the symbol nullable. An eventual symbol is read as a secret.
    Config {
        key: String,
        default: Option<Expr>,
    },
    Local(Expr),
    Declare(Box<Declaration>),
    Output(Expr),
}

/// A resource, a provider, or a call of a data source.
#[derive(Debug, Clone)]
pub struct Declaration {
    /// Of one instance: a resource, an invoke, or the result of an invoke that the program waits for.
    pub ty: Ty,
    /// The logical name.
    pub name: Expr,
    pub repeat: Repeat,
    pub arguments: Vec<Argument>,
    pub options: Options,
}

#[derive(Debug, Clone)]
pub enum Repeat {
    Once,
    /// `count = condition ? 1 : 0`, where nothing refers to the result.
    If(Expr),
    /// The instances make a list.
    Count(Loop),
    /// The instances make a map, by the keys of a map or the elements of a list.
    Each(Loop),
}

#[derive(Debug, Clone, Default)]
pub struct Options {
    pub provider: Option<Expr>,
    /// Resources and lists of them.
    pub depends_on: Vec<Expr>,
    pub protect: bool,
    pub ignore_changes: Vec<String>,
    pub delete_before_replace: Option<bool>,
    pub timeouts: Vec<Timeout>,
    /// A change of this value replaces the resource.
    pub trigger: Option<Expr>,
}

#[derive(Debug, Clone)]
pub struct Timeout {
    /// `create`, `update` or `delete`.
    pub operation: &'static str,
    /// Such as `1h30m`.
    pub text: String,
    pub seconds: u64,
}

impl Program {
    pub fn declare(&mut self, name: &str, qualifier: &str, ty: Ty) -> Id {
        let (name, qualifier) = (name.to_owned(), qualifier.to_owned());
        self.symbols.push(Symbol { name, qualifier, ty, is_eventual: false, is_nullable: false, is_foreign: false });
        Id(self.symbols.len() - 1)
    }

    pub fn symbol(&self, id: Id) -> &Symbol {
        &self.symbols[id.0]
    }

    pub fn symbol_mut(&mut self, id: Id) -> &mut Symbol {
        &mut self.symbols[id.0]
    }

    pub fn refer(&self, id: Id) -> Expr {
        let symbol = self.symbol(id);
        Expr { is_eventual: symbol.is_eventual, ..Expr::new(ExprKind::Name(id), symbol.ty.clone()) }
    }

    pub fn push(&mut self, id: Id, comment: Vec<String>, action: Action) {
        if let Action::Config { key, .. } = &action {
            self.keys.entry(key.clone()).or_insert(1);
        }
        self.statements.push(Statement { id, comment, action });
    }

    /// Reads a config value, under a key that no other has.
    pub fn config(&mut self, name: &str, ty: Ty, default: Option<Expr>, comment: Vec<String>, is_secret: bool) -> Expr {
        let wanted = camel_case(name);
        let mut key = wanted.clone();
        while self.keys.contains_key(&key) {
            let number = self.keys.entry(wanted.clone()).and_modify(|number| *number += 1).or_default();
            key = format!("{wanted}{number}");
        }
        let id = self.declare(&key, "setting", ty);
        let symbol = self.symbol_mut(id);
        (symbol.is_eventual, symbol.is_nullable) = (is_secret, default.as_ref().is_some_and(Expr::is_null));
        self.push(id, comment, Action::Config { key, default });
        self.refer(id)
    }

    /// Visits every part of every statement's expressions.
    pub fn visit(&self, visit: &mut impl FnMut(&Expr)) {
        self.statements.iter().flat_map(|statement| statement.action.expressions()).for_each(|expr| expr.visit(visit));
    }

    /// Of all its expressions together.
    pub fn size(&self) -> usize {
        self.statements.iter().flat_map(|statement| statement.action.expressions()).map(|expr| expr.size).sum()
    }

    /// The symbols that something refers to.
    pub fn used(&self) -> BTreeSet<Id> {
        let mut used = BTreeSet::new();
        self.visit(&mut |part| used.extend(part.as_name()));
        used
    }

    pub fn calls_library(&self) -> bool {
        let mut calls = false;
        self.visit(&mut |part| calls |= matches!(part.kind, ExprKind::Call(Builtin::Library(_), _)));
        calls
    }

    /// The components that it makes instances of.
    pub fn components(&self) -> BTreeSet<&Token> {
        let declarations = self.statements.iter().filter_map(|statement| statement.action.declaration());
        declarations.filter(|it| matches!(it.ty, Ty::Component(_))).map(Declaration::token).collect()
    }

    /// The stack outputs with their names, which are the same in every language.
    pub fn outputs(&self) -> Vec<(String, &Statement, &Expr)> {
        let (mut outputs, mut taken) = (Vec::new(), BTreeSet::new());
        for statement in &self.statements {
            if let Action::Output(value) = &statement.action {
                let mut name = camel_case(&self.symbol(statement.id).name);
                while !taken.insert(name.clone()) {
                    name += "Output";
                }
                outputs.push((name, statement, value));
            }
        }
        outputs
    }

    /// The resources and data sources that it declares.
    pub fn members(&self) -> impl Iterator<Item = &Token> {
        self.statements.iter().filter_map(|statement| statement.action.declaration()).map(Declaration::token)
    }

    /// Whether it needs no value from another provider.
    pub fn stands_alone(&self) -> bool {
        self.statements.iter().all(|statement| !self.symbol(statement.id).is_foreign)
    }

    /// The config values that have no default.
    pub fn settings(&self) -> Vec<Setting> {
        let required = |statement: &Statement| match &statement.action {
            Action::Config { key, default: None } => Some(Setting::new(key, self.symbol(statement.id))),
            _ => None,
        };
        self.statements.iter().filter_map(required).collect()
    }

    /// Drops the config values and locals that nothing needs, which Go would refuse, and moves
    /// config to the top and outputs to the end.
    pub fn tidy(&mut self) {
        let mut needed = BTreeSet::new();
        for statement in self.statements.iter().rev() {
            if needed.contains(&statement.id) || matches!(statement.action, Action::Declare(_) | Action::Output(_)) {
                needed.insert(statement.id);
                for expr in statement.action.expressions() {
                    expr.visit(&mut |part| needed.extend(part.as_name()));
                }
            }
        }
        self.statements.retain(|statement| needed.contains(&statement.id));
        self.statements.sort_by_key(|statement| match statement.action {
            Action::Config { .. } => 0,
            Action::Local(_) | Action::Declare(_) => 1,
            Action::Output(_) => 2,
        });
    }
}

impl Action {
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Config { default, .. } => default.iter().collect(),
            Self::Local(value) | Self::Output(value) => vec![value],
            Self::Declare(declaration) => {
                let repeat = match &declaration.repeat {
                    Repeat::Once => None,
                    Repeat::If(condition) => Some(condition),
                    Repeat::Count(each) | Repeat::Each(each) => Some(&each.over),
                };
                let Options { provider, depends_on, trigger, .. } = &declaration.options;
                let arguments = declaration.arguments.iter().map(|argument| &argument.value);
                arguments
                    .chain(repeat)
                    .chain(provider)
                    .chain(depends_on)
                    .chain(trigger)
                    .chain([&declaration.name])
                    .collect()
            }
        }
    }

    pub fn declaration(&self) -> Option<&Declaration> {
        if let Self::Declare(declaration) = self { Some(declaration) } else { None }
    }
}

impl Declaration {
    pub fn token(&self) -> &Token {
        match &self.ty {
            Ty::Resource(token) | Ty::Invoke(token) | Ty::Result(token) => token,
            Ty::Component(interface) => &interface.token,
            other => unreachable!("{other} is never declared"),
        }
    }

    pub fn is_resource(&self) -> bool {
        matches!(self.ty, Ty::Resource(_) | Ty::Component(_))
    }

    pub fn is_awaited(&self) -> bool {
        matches!(self.ty, Ty::Result(_))
    }

    /// Whether one instance needs this loop variable. A data source has no logical name.
    pub fn uses(&self, id: Id) -> bool {
        self.arguments.iter().any(|argument| argument.value.uses(id)) || self.is_resource() && self.name.uses(id)
    }
}

impl Repeat {
    /// The type of all instances, given that of one.
    pub fn of(&self, instance: Ty) -> Ty {
        match self {
            Self::Count(_) => Ty::list(instance),
            Self::Each(_) => Ty::map(instance),
            Self::Once | Self::If(_) => instance,
        }
    }
}
