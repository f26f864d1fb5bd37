//! The steps of printing that are the same in every language with an SDK.

use hcl_edit::expr::BinaryOperator;

use super::layout::{Code, Level, commented};
use super::phrase::{Operands, Phrase};
use super::{Context, Printed};
use crate::program::{Action, Declaration, Expr, Id};

pub trait Printer<'a> {
    /// What starts a comment.
    const COMMENT: &'static str;

    fn context(&mut self) -> &mut Context<'a>;

    /// The expression, with a type that does not allow null.
    fn value(&mut self, expr: &Expr) -> Printed;

    /// The statement that makes the object from which config values are read.
    fn open_config(&mut self) -> String;

    fn config(&mut self, id: Id, key: &str, default: Option<&Expr>) -> Printed<String>;

    fn local(&mut self, id: Id, value: &Expr) -> Printed<String>;

    fn declaration(&mut self, id: Id, declaration: &Declaration) -> Printed<String>;

    /// Every statement with its comment, but for the stack's outputs, which each language gathers in its own way.
    fn statements(&mut self) -> Printed<Vec<String>> {
        let (program, mut body) = (self.context().program, Vec::new());
        for statement in &program.statements {
            self.context().subject.clone_from(&program.symbol(statement.id).name);
            let code = match &statement.action {
                Action::Config { key, default } => {
                    body.extend(body.is_empty().then(|| self.open_config()));
                    self.config(statement.id, key, default.as_ref())?
                }
                Action::Local(value) => self.local(statement.id, value)?,
                Action::Declare(declaration) => self.scoped(|this| this.declaration(statement.id, declaration))?,
                Action::Output(_) => continue,
            };
            body.push(commented(Self::COMMENT, &statement.comment, &code));
        }
        Ok(body)
    }

    fn operands(&mut self, exprs: &[Expr]) -> Printed<Operands> {
        exprs.iter().map(|expr| self.value(expr)).collect::<Printed<_>>().map(Operands::new)
    }

    /// The phrase's code, once its needs are noted.
    fn say(&mut self, Phrase { code, needs }: Phrase) -> Code {
        needs.iter().for_each(|need| self.context().need(*need));
        code
    }

    fn text(&mut self, expr: &Expr) -> Printed<String> {
        Ok(self.value(expr)?.text)
    }

    fn texts(&mut self, exprs: &[Expr]) -> Printed<Vec<String>> {
        exprs.iter().map(|expr| self.text(expr)).collect()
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
