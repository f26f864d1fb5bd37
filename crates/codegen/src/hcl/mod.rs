//! From HCL to a typed program.
//!
//! Blocks are lowered in the order written, and a reference lowers its target first, so the program
//! comes out in an order that every language accepts. Types flow both ways: a value that the example
//! never declares takes the type that its first use expects.

mod alternatives;
mod arguments;
mod catalog;
mod coerce;
mod collections;
mod comments;
mod declarations;
mod dynamic;
mod exported;
mod expressions;
mod functions;
mod library;
mod literals;
mod loops;
pub mod migration;
mod options;
mod references;
mod sources;
mod templates;
mod variables;
mod whitespace;

use std::collections::{BTreeMap, BTreeSet};

use hcl_edit::expr::Expression;
use hcl_edit::structure::{Attribute, Block};
use model::{Side, Type};

pub use self::alternatives::alternatives;
pub use self::catalog::Catalog;
use self::comments::{comment, comment_lines, described, is_elided};
pub use self::literals::{Literal, literals};
use self::migration::Migrating;
use crate::program::lookup::{Large, type_of};
use crate::program::{Action, Cause, Expr, ExprKind, Id, MAX_DEPTH, MAX_SIZE, Program, Ty};

/// Each round finds every data source that must be waited for, but for those that wait for one another.
const MAX_ROUNDS: usize = 8;

type Lowered<T = Expr> = Result<T, Cause>;

/// What an address such as `var.zone` or `data.acme_image.ubuntu` names.
#[derive(Clone, Copy)]
enum Referent<'a> {
    Variable(&'a Block),
    Local(&'a Attribute),
    Provider(&'a Block),
    Member(&'a Block),
    Output(&'a Block),
    /// A module that is migrated too.
    Call(&'a Block),
    /// A module, or a member of another provider.
    Foreign,
}

struct Lowerer<'a> {
    catalog: &'a Catalog<'a>,
    large: Large,
    /// The text that spans refer to.
    source: &'a str,
    sources: &'a BTreeMap<String, Referent<'a>>,
    /// The data sources that some `count` or `for_each` needs the result of.
    awaited: &'a mut BTreeSet<String>,
    program: Program,
    /// By address; `None` while it is being lowered.
    values: BTreeMap<String, Option<Expr>>,
    /// The values of the locals that became statements.
    definitions: BTreeMap<Id, Expr>,
    /// Where each resource and data source stands among the statements.
    positions: BTreeMap<Id, usize>,
    /// The addresses of the data sources whose results are outputs.
    invokes: BTreeMap<Id, String>,
    /// Config values whose type is our guess.
    guessed: BTreeSet<Id>,
    /// Loop variables, and `each` and `count`.
    scope: Vec<(String, Expr)>,
    /// `resource`, `data` or `provider`, the member's name, and the fields that lead to the value at hand.
    path: Vec<String>,
    /// Inside of `try` or `can`, where reading what is not there must fail.
    is_trying: bool,
    /// `None` for an example.
    migration: Option<Migrating<'a>>,
    depth: usize,
    work: usize,
    /// How large one expression, and all statements together, may be.
    max_size: usize,
}

pub fn lower(catalog: &Catalog, hcl: &str, large: Large) -> Lowered<Program> {
    let (source, body) = sources::parse(hcl)?;
    let (order, sources) = sources::index(catalog, &body)?;
    let mut awaited = BTreeSet::new();
    for _ in 0..MAX_ROUNDS {
        let before = awaited.len();
        let lowerer = Lowerer::new(catalog, large, &source, &sources, &mut awaited);
        // Some functions write an operand out twice, which would double with each nested call.
        let program = Lowerer { max_size: 500 + 2 * source.len(), ..lowerer }.run(&order);
        // Waiting for a data source changes the type of every reference to it, so start again.
        if awaited.len() == before {
            return program;
        }
    }
    Err(Cause::too_large())
}

impl<'a> Lowerer<'a> {
    fn new(
        catalog: &'a Catalog<'a>,
        large: Large,
        source: &'a str,
        sources: &'a BTreeMap<String, Referent<'a>>,
        awaited: &'a mut BTreeSet<String>,
    ) -> Self {
        Self {
            catalog,
            large,
            source,
            sources,
            awaited,
            program: Program::default(),
            values: BTreeMap::new(),
            definitions: BTreeMap::new(),
            positions: BTreeMap::new(),
            invokes: BTreeMap::new(),
            guessed: BTreeSet::new(),
            scope: Vec::new(),
            path: Vec::new(),
            is_trying: false,
            migration: None,
            depth: 0,
            work: 0,
            max_size: MAX_SIZE,
        }
    }

    fn run(mut self, order: &[String]) -> Lowered<Program> {
        let (mut foreign, mut failure) = (Vec::new(), None);
        let awaited = self.awaited.len();
        for address in order {
            match self.sources[address] {
                Referent::Foreign => foreign.push(address.as_str()),
                // These wait for their first use, which may tell their type.
                Referent::Variable(_) | Referent::Local(_) => {}
                _ => match self.resolve(address, None) {
                    Ok(_) => {}
                    // This round is lost, and goes on only to find what else the next must wait for.
                    Err(cause) if self.awaited.len() > awaited => failure = Some(cause),
                    Err(cause) => return Err(cause),
                },
            }
        }
        if let Some(cause) = failure.or_else(|| (self.program.size() > self.max_size).then(Cause::too_large)) {
            return Err(cause);
        }
        if !foreign.is_empty() {
            self.program.note = comment_lines(&format!("# Left out, as not of this provider: {}.", foreign.join(", ")));
        }
        self.program.tidy();
        declarations::counts_as_conditions(&mut self.program, false);
        Ok(self.program)
    }

    fn type_of(&self, ty: &Type, side: Side) -> Ty {
        type_of(self.catalog.package, ty, side, self.large)
    }

    /// What a reference to a declared address stands for.
    fn resolve(&mut self, address: &str, hint: Option<&Ty>) -> Lowered {
        if let Some(value) = self.values.get(address) {
            return value.clone().ok_or_else(|| wrong_hcl(format!("{address} depends on itself")));
        }
        self.values.insert(address.to_owned(), None);
        let outer =
            (std::mem::take(&mut self.scope), std::mem::take(&mut self.path), std::mem::take(&mut self.is_trying));
        let value = self.nested(|this| match this.sources[address] {
            referent if this.migration.is_some() => this.migrate(address, referent),
            Referent::Variable(block) => this.variable(block, hint),
            Referent::Local(local) => this.local(local, hint),
            Referent::Provider(block) => this.provider(block),
            Referent::Member(block) => this.member(address, block),
            Referent::Output(block) => this.output(block),
            Referent::Call(_) | Referent::Foreign => Ok(Expr::null()),
        });
        (self.scope, self.path, self.is_trying) = outer;
        match &value {
            Ok(value) => self.values.insert(address.to_owned(), Some(value.clone())),
            Err(_) => self.values.remove(address),
        };
        value
    }

    /// Every recursion of the lowering passes through here, which bounds its depth and its work.
    fn nested(&mut self, lower: impl FnOnce(&mut Self) -> Lowered) -> Lowered {
        if self.depth >= MAX_DEPTH || self.work > 50 * self.max_size {
            return Err(Cause::too_large());
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        self.checked(lowered?)
    }

    fn checked(&mut self, expr: Expr) -> Lowered {
        self.work += expr.size;
        let fits = expr.depth <= MAX_DEPTH && expr.size <= self.max_size && self.work <= 50 * self.max_size;
        if fits { Ok(expr) } else { Err(Cause::too_large()) }
    }

    /// The value of a local in place of its name.
    fn inlined(&self, expr: Expr) -> Expr {
        let mut expr = expr;
        while let ExprKind::Name(id) = expr.kind
            && let Some(definition) = self.definitions.get(&id)
        {
            expr = definition.clone();
        }
        expr
    }

    fn output(&mut self, block: &Block) -> Lowered {
        let name = block.labels[0].as_str();
        let value = attribute(block, "value").ok_or_else(|| wrong_hcl(format!("the output {name} has no value")))?;
        let value = self.expression(value, None)?;
        let mut value = if value.ty.contains(&|ty| matches!(ty, Ty::Record(_) | Ty::Any | Ty::Nothing)) {
            self.untyped(value, true)?
        } else {
            value
        };
        if is_hidden(block) {
            value = functions::secret(value)?;
        }
        coerce::check_nulls(&value, value.ty == Ty::Any)?;
        let id = self.program.declare(name, "output", value.ty.clone());
        self.program.push(id, described(block), Action::Output(value));
        Ok(Expr::null())
    }
}

fn attribute<'a>(block: &'a Block, name: &str) -> Option<&'a Expression> {
    block.body.get_attribute(name).map(|attribute| &attribute.value)
}

/// Whether a variable or an output is one that Terraform does not show, or does not store.
fn is_hidden(block: &Block) -> bool {
    let is_true = |value: &Expression| value.as_bool() == Some(true) || value.as_str() == Some("true");
    ["sensitive", "ephemeral"].into_iter().any(|flag| attribute(block, flag).is_some_and(is_true))
}

fn wrong_hcl(detail: impl std::fmt::Display) -> Cause {
    Cause::invalid("Terraform refuses it", detail)
}

fn contradiction(detail: impl std::fmt::Display) -> Cause {
    Cause::invalid("contradicts the export", detail)
}

fn unsupported_construct(detail: impl std::fmt::Display) -> Cause {
    Cause::unsupported("unsupported construct", detail)
}

fn not_in_package(detail: impl std::fmt::Display) -> Cause {
    Cause::unsupported("does not fit the package", detail)
}
