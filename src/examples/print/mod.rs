//! One printer for each language. A printer that has no way to say something fails; it never guesses.

mod csharp;
mod go;
mod layout;
mod names;
mod python;
mod typescript;
mod yaml;

use std::collections::BTreeSet;

use hcl_edit::expr::BinaryOperator;

use self::layout::{Code, Level};
use self::names::Names;
pub use self::names::camel_case;
use super::outcome::{Cause, Target};
use super::program::{Action, Builtin, Declaration, Expr, Id, Kind, Program, Statement, Ty};
use super::{catalog, fold, lift};
use crate::model::{Language, Package, Presence, Property, ROOT_MODULE, Token};
use crate::sdk::outline::Outline;
use crate::sdk::{Backend, backend};

type Printed<T = Code> = Result<T, Cause>;

/// The package whose SDKs the programs use.
pub struct Sdk<'a> {
    pub package: &'a Package,
    outline: Outline<'a>,
}

impl<'a> Sdk<'a> {
    pub fn new(package: &'a Package) -> Self {
        Self { package, outline: Outline::new(package) }
    }

    pub fn print(&self, program: &Program, target: Target) -> Printed<String> {
        let printer = match target {
            Target::Typescript => typescript::print,
            Target::Python => python::print,
            Target::Go => go::print,
            Target::Csharp => csharp::print,
            Target::Yaml => return yaml::print(self, program),
        };
        let attempt = |program: &Program| printer(self, &lift::lift(self.package, program, target)?);
        // What a language cannot compute may still be computed here.
        attempt(program).or_else(|cause| fold::with_constants(program, attempt).map_err(|_| cause))
    }
}

/// What every printer works with.
struct Context<'a> {
    sdk: &'a Sdk<'a>,
    program: &'a Program,
    target: Target,
    names: Names,
    /// The entries of the printer's table of imports and helpers that the program needs.
    needs: BTreeSet<&'static str>,
}

impl<'a> Context<'a> {
    fn new(sdk: &'a Sdk<'a>, program: &'a Program, target: Target, imported: Vec<String>) -> Self {
        Self { sdk, program, target, names: Names::new(program, target, imported), needs: BTreeSet::new() }
    }

    fn backend(&self) -> &'static dyn Backend {
        backend(self.target.sdk().unwrap_or(Language::Nodejs))
    }

    fn bind(&mut self, id: Id) -> String {
        self.names.bind(self.program, id)
    }

    fn is_nullable(&self, expr: &Expr) -> bool {
        lift::is_nullable(self.sdk.package, self.program, self.target, expr)
    }

    fn property(&self, owner: &Ty, name: &str) -> Option<&'a Property> {
        catalog::property(self.sdk.package, owner, name)
    }

    /// A resource's `id` is no property of the package.
    fn property_name(&self, owner: &Ty, name: &str) -> String {
        self.property(owner, name).map_or_else(|| name.to_owned(), |property| self.backend().property_name(property))
    }

    fn is_optional_input(&self, owner: &Ty, name: &str) -> bool {
        self.property(owner, name).is_some_and(|property| match owner {
            Ty::Args(token) if self.target != Target::Typescript => {
                self.sdk.package.object(token).is_some_and(|object| !object.requires(property))
            }
            _ => property.input != Presence::Required,
        })
    }

    /// A name of the SDK, after the root's alias and its module.
    fn qualified(&self, root: &str, token: &Token, name: &str) -> String {
        let module = self.backend().module_name(self.sdk.package, module_of(token));
        [root, &module, name].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".")
    }

    /// The class or the plain function that a declaration uses.
    fn member_name(&self, declaration: &Declaration) -> String {
        match declaration.token() {
            token if catalog::is_provider(token) => "Provider".to_owned(),
            token if declaration.is_resource() => self.backend().resource_name(self.sdk.package, token),
            token => self.backend().function_name(self.sdk.package, token),
        }
    }

    /// The SDKs give a data source with no arguments no parameter for them.
    fn takes_arguments(&self, declaration: &Declaration) -> bool {
        let mut properties = catalog::properties(self.sdk.package, &declaration.ty).iter();
        declaration.is_resource() || properties.any(|property| property.input != Presence::Absent)
    }

    fn statements(&self, is_wanted: fn(&Action) -> bool) -> Vec<&'a Statement> {
        self.program.statements.iter().filter(|statement| is_wanted(&statement.action)).collect()
    }

    fn awaits(&self) -> bool {
        !self.statements(|action| matches!(action, Action::Declare(it) if it.is_awaited())).is_empty()
    }

    /// The stack outputs with their names, which are the same in every language.
    fn outputs(&self) -> Vec<(String, &'a Statement, &'a Expr)> {
        let mut outputs: Vec<(String, &Statement, &Expr)> = Vec::new();
        for statement in &self.program.statements {
            if let Action::Output(value) = &statement.action {
                let mut name = camel_case(&self.program.symbol(statement.id).name);
                while outputs.iter().any(|(other, ..)| *other == name) {
                    name += "Output";
                }
                outputs.push((name, statement, value));
            }
        }
        outputs
    }
}

trait Printer<'a> {
    /// For each piece of text in a pattern, what the program must then import or define.
    const NEEDS: &'static [(&'static str, &'static str)];

    fn context(&mut self) -> &mut Context<'a>;

    /// The expression, with a type that does not allow null.
    fn value(&mut self, expr: &Expr) -> Printed;

    fn text(&mut self, expr: &Expr) -> Printed<String> {
        Ok(self.value(expr)?.text)
    }

    fn texts(&mut self, exprs: &[Expr]) -> Printed<Vec<String>> {
        exprs.iter().map(|expr| self.text(expr)).collect()
    }

    fn need(&mut self, pattern: &str) {
        let needs = Self::NEEDS.iter().filter(|(marker, _)| pattern.contains(marker));
        self.context().needs.extend(needs.map(|(_, need)| *need));
    }

    /// In a pattern, `$0` is the first argument, `@0` is the same in parentheses where an operator
    /// would tear it apart, and `$*` is all of them. A pattern that is not a primary expression starts with its level.
    fn fill(&mut self, pattern: &str, arguments: &[Expr]) -> Printed {
        let arguments = arguments.iter().map(|argument| self.value(argument)).collect::<Printed<Vec<_>>>()?;
        Ok(self.fill_with(pattern, &arguments))
    }

    fn fill_with(&mut self, pattern: &str, arguments: &[Code]) -> Code {
        self.need(pattern);
        let levels = [("loose ", Level::Conditional), ("comparison ", Level::Comparison), ("unary ", Level::Unary)];
        let marked = levels.into_iter().find_map(|(mark, level)| Some((pattern.strip_prefix(mark)?, level)));
        let (pattern, level) = marked.unwrap_or((pattern, Level::Primary));
        let (mut text, mut letters) = (String::new(), pattern.chars().peekable());
        while let Some(letter) = letters.next() {
            match (letter, letters.next_if(|next| matches!(letter, '$' | '@') && matches!(next, '0'..='2' | '*'))) {
                (_, None) => text.push(letter),
                (_, Some('*')) => text += &arguments.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(", "),
                (_, Some(digit)) => {
                    let argument = arguments[digit as usize - '0' as usize].clone();
                    text += &argument.at(if letter == '@' { Level::Primary } else { Level::Conditional });
                }
            }
        }
        Code::new(text, level)
    }

    /// `respell` gives the operators that the language writes differently from HCL.
    fn binary(&mut self, left: &Expr, operator: BinaryOperator, right: &Expr, respell: &[(&str, &str)]) -> Printed {
        use BinaryOperator::*;
        let level = match operator {
            Or => Level::Or,
            And => Level::And,
            Plus | Minus => Level::Sum,
            Mul | Div | Mod => Level::Product,
            Eq | NotEq | Less | LessEq | Greater | GreaterEq => Level::Comparison,
        };
        let sign = respell.iter().find(|(hcl, _)| *hcl == operator.as_str()).map_or(operator.as_str(), |(_, own)| own);
        let (left, right) = (self.value(left)?, self.value(right)?.above(level));
        let left = if level == Level::Comparison { left.above(level) } else { left.at(level) };
        Ok(Code::new(format!("{left} {sign} {right}"), level))
    }

    /// Variables that `print` binds are gone afterwards.
    fn scoped<T>(&mut self, print: impl FnOnce(&mut Self) -> Printed<T>) -> Printed<T> {
        let opened = self.context().names.open_scope();
        let printed = print(self);
        self.context().names.close_scope(opened);
        printed
    }
}

fn module_of(token: &Token) -> &str {
    if catalog::is_provider(token) { ROOT_MODULE } else { token.module() }
}

/// The name under which a program imports the SDK.
fn alias(name: String, target: Target) -> String {
    if names::is_reserved(target, &name) { name + "_sdk" } else { name }
}

/// One output, as opposed to a plain value or a collection that holds outputs.
fn is_output(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::List(_) | Kind::Map(_) | Kind::Args(_) | Kind::For(_) | Kind::Call(Builtin::Concat, _) => false,
        Kind::Conditional(_, yes, no) => is_output(yes) && is_output(no),
        _ => expr.is_eventual,
    }
}

/// The start and the end of a loop that only counts.
fn as_range(over: &Expr) -> Option<(&Expr, &Expr)> {
    if let Kind::Call(Builtin::Range, bounds) = &over.kind { Some((&bounds[0], &bounds[1])) } else { None }
}

fn enum_member<'a>(package: &'a Package, token: &Token, at: usize) -> Printed<&'a crate::model::EnumValue> {
    match &package.types[token].shape {
        crate::model::Shape::Enum(enumeration) => Ok(&enumeration.values[at]),
        crate::model::Shape::Object(_) => Err(cannot_say(token)),
    }
}

fn cannot_say(what: impl std::fmt::Display) -> Cause {
    Cause::unsupported("no such construct", what)
}

fn no_function(builtin: &Builtin) -> Cause {
    match builtin {
        Builtin::Provided(token) => cannot_say(format!("this call of the provider's function {}", token.name())),
        _ => cannot_say(format!("the operation {builtin:?}, on values that are not constants")),
    }
}
