//! What the printers of programs share. A printer that has no way to say something fails; it never guesses.

mod context;
pub mod layout;
pub mod phrase;
mod printer;
mod variables;

use std::collections::BTreeSet;

use include_dir::Dir;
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

/// The packages whose SDKs the programs use.
pub struct Sdk<'a> {
    /// Where a program uses several, this has the members and types of all of them.
    pub package: &'a Package,
    pub outline: Outline<'a>,
    /// Each package by itself, and its version, which an import path may hold.
    pub parts: Vec<(&'a Package, Version)>,
}

/// How programs are written in one language that has an SDK.
pub struct Dialect {
    pub naming: &'static dyn Naming,
    pub vocabulary: Vocabulary,
    pub typing: Typing,
    /// What programs call the SDK of a package.
    pub root: fn(&Package) -> String,
    /// `None` if it prints no dynamic programs and no components.
    pub dynamic: Option<Dynamic>,
    /// The whole file, for a program that has been lifted.
    pub file: fn(&Sdk, &Program) -> Printed<String>,
}

/// What a language needs to take any Terraform configuration.
pub struct Dynamic {
    /// Terraform's functions, which programs import from the folder [`LIBRARY`].
    pub library: &'static Dir<'static>,
    pub extension: &'static str,
    /// A component's constructor can wait for the result of a data source.
    pub awaits_in_components: bool,
}

/// The folder of Terraform's functions in a migrated project, and what programs call them.
pub const LIBRARY: &str = "tf";
/// The folder of its components.
pub const COMPONENTS: &str = "components";

impl<'a> Sdk<'a> {
    pub fn new(package: &'a Package, version: Version) -> Self {
        Self::of_several(package, vec![(package, version)])
    }

    pub fn of_several(merged: &'a Package, parts: Vec<(&'a Package, Version)>) -> Self {
        Self { package: merged, outline: Outline::new(merged), parts }
    }

    /// An example's program always imports its one package.
    fn is_single(&self) -> bool {
        matches!(self.parts[..], [(only, _)] if std::ptr::eq(only, self.package))
    }

    pub fn part(&self, token: &Token) -> &(&'a Package, Version) {
        self.parts.iter().find(|(package, _)| package.name == package_of(token)).unwrap_or(&self.parts[0])
    }

    /// Those that a program must import.
    pub fn used_by(&self, program: &Program) -> Vec<&'a Package> {
        let mut names: BTreeSet<String> = program.members().map(|token| package_of(token).to_owned()).collect();
        program.visit(&mut |part| {
            if let ExprKind::Call(Builtin::Provided(token), _) = &part.kind {
                names.insert(token.package().to_owned());
            }
        });
        let packages = self.parts.iter().map(|(package, _)| *package);
        packages.filter(|package| names.contains(&package.name) || self.is_single()).collect()
    }
}

impl Dialect {
    /// The names that a migrated program needs for itself, in any of its files.
    pub fn own_names(&self, sdk: &Sdk) -> Vec<String> {
        let roots = sdk.parts.iter().map(|(package, _)| (self.root)(package));
        roots.chain([LIBRARY, "args", "opts", "self"].map(str::to_owned)).collect()
    }

    /// Without an extension.
    pub fn component_file(&self, token: &Token) -> String {
        self.vocabulary.alias((self.vocabulary.spell)(token.name()))
    }

    pub fn print(&self, sdk: &Sdk, program: &Program) -> Printed<String> {
        let attempt = |program: &Program| (self.file)(sdk, &lift::lift(sdk.package, program, &self.typing)?);
        // What a language cannot compute may still be computed here.
        attempt(program).or_else(|cause| fold::with_constants(program, attempt).map_err(|_| cause))
    }
}

fn package_of(token: &Token) -> &str {
    if lookup::is_provider(token) { token.name() } else { token.package() }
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

/// Whether a loop goes through pairs of a key and a value that the library gives.
pub fn is_pairs(over: &Expr) -> bool {
    matches!(over.kind, ExprKind::Call(Builtin::Library("entries"), _))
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
