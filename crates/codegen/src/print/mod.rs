//! What the printers of programs share. A printer that has no way to say something fails; it never guesses.

mod context;
pub mod layout;
pub mod phrase;
mod printer;
mod variables;

use model::{Package, ROOT_MODULE, Token};
use semver::Version;

pub use self::context::Context;
use self::layout::Code;
pub use self::printer::Printer;
pub use self::variables::{Variables, Vocabulary};
use crate::naming::Naming;
use crate::outline::Outline;
use crate::program::{Builtin, Cause, Expr, ExprKind, Program, Typing, fold, lift, lookup};

pub type Printed<T = Code> = Result<T, Cause>;

/// The package whose SDKs the programs use.
pub struct Sdk<'a> {
    pub package: &'a Package,
    pub outline: Outline<'a>,
    /// An import path may hold its major version.
    pub version: Version,
}

/// How programs are written in one language that has an SDK.
pub struct Dialect {
    pub naming: &'static dyn Naming,
    pub vocabulary: Vocabulary,
    pub typing: Typing,
    /// The whole file, for a program that has been lifted.
    pub file: fn(&Sdk, &Program) -> Printed<String>,
}

impl<'a> Sdk<'a> {
    pub fn new(package: &'a Package, version: Version) -> Self {
        Self { package, outline: Outline::new(package), version }
    }
}

impl Dialect {
    pub fn print(&self, sdk: &Sdk, program: &Program) -> Printed<String> {
        let attempt = |program: &Program| (self.file)(sdk, &lift::lift(sdk.package, program, &self.typing)?);
        // What a language cannot compute may still be computed here.
        attempt(program).or_else(|cause| fold::with_constants(program, attempt).map_err(|_| cause))
    }
}

pub fn module_of(token: &Token) -> &str {
    if lookup::is_provider(token) { ROOT_MODULE } else { token.module() }
}

/// One output, as opposed to a plain value or a collection that holds outputs.
pub fn is_output(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::List(_)
        | ExprKind::Map(_)
        | ExprKind::Args(_)
        | ExprKind::For(_)
        | ExprKind::Call(Builtin::Concat, _) => false,
        ExprKind::Conditional(_, yes, no) => is_output(yes) && is_output(no),
        _ => expr.is_eventual,
    }
}

/// The start and the end of a loop that only counts.
pub fn as_range(over: &Expr) -> Option<(&Expr, &Expr)> {
    if let ExprKind::Call(Builtin::Range, bounds) = &over.kind { Some((&bounds[0], &bounds[1])) } else { None }
}

pub fn enum_member<'a>(package: &'a Package, token: &Token, at: usize) -> Printed<&'a model::EnumValue> {
    match &package.types[token].shape {
        model::Shape::Enum(enumeration) => Ok(&enumeration.values[at]),
        model::Shape::Object(_) => Err(cannot_say(token)),
    }
}

pub fn cannot_say(what: impl std::fmt::Display) -> Cause {
    Cause::unsupported("no such construct", what)
}

pub fn no_function(builtin: &Builtin) -> Cause {
    match builtin {
        Builtin::Provided(token) => cannot_say(format!("this call of the provider's function {}", token.name())),
        _ => cannot_say(format!("the operation {builtin:?}, on values that are not constants")),
    }
}
