//! The fields of C#'s argument classes. An `InputList` or `InputMap` holds outputs, and any
//! collection inside of it is an immutable one that does not.

use super::{Csharp, builtins, collection, initializer, is_struct};
use crate::languages::dotnet::names::Form;
use crate::print::layout::{Code, Level, commented};
use crate::print::phrase::primary;
use crate::print::{Printed, Printer, cannot_say, is_output};
use crate::program::{Argument, Builtin, Expr, ExprKind, Ty};

/// The three families of collection that a value may have to be put in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Array,
    List,
    Immutable,
}

impl Csharp<'_> {
    pub(super) fn fields(&mut self, owner: &Ty, arguments: &[Argument]) -> Printed<Vec<String>> {
        let mut fields = Vec::new();
        for Argument { name, value, comment } in arguments {
            let head = format!("{} =", self.cx.property_name(owner, name));
            let property = self.cx.property(owner, name);
            let is_any = property.is_some_and(|property| property.ty == model::Type::Any);
            // A secret is marked by its setter, which filling the collection in place would skip.
            let is_secret = property.is_some_and(|property| property.secret);
            let code = match self.items(value)?.filter(|_| !is_any) {
                Some(items) if is_secret || items.is_empty() => collection(&format!("{head} new()"), &items),
                Some(items) if value.ty.is_map() => initializer(&head, &items),
                Some(items) => collection(&head, &items),
                None if is_any => format!("{head} {}", self.text(value)?),
                None => format!("{head} {}", self.input(value, self.cx.is_optional_input(owner, name))?.text),
            };
            fields.push(commented("//", comment, &code));
        }
        Ok(fields)
    }

    /// The items of a collection initializer, if the value is written out.
    fn items(&mut self, expr: &Expr) -> Printed<Option<Vec<String>>> {
        let mut items = Vec::new();
        match &expr.kind {
            ExprKind::List(elements) => {
                for element in elements {
                    items.push(self.element(element, &expr.ty)?.text);
                }
            }
            ExprKind::Map(entries) => {
                for (key, value) in entries {
                    items.push(format!("[{}] = {}", self.text(key)?, self.element(value, &expr.ty)?.text));
                }
            }
            ExprKind::Call(Builtin::Concat, parts)
                if self.form == Form::Args
                    && matches!(expr.ty.element(), Some(it) if it.is_primitive() || matches!(it, Ty::Args(_))) =>
            {
                for part in parts {
                    match self.items(part)? {
                        Some(own) => items.extend(own),
                        None => items.push(self.input(part, false)?.text),
                    }
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(items))
    }

    fn element(&mut self, element: &Expr, collection: &Ty) -> Printed {
        match collection.element() {
            Some(Ty::Any) if element.is_null() => Ok(Code::primary("null!")),
            Some(Ty::Any) => self.value(element),
            _ if element.ty.element().is_some() => {
                self.value(element).map(|code| self.in_family(code, element, Family::Immutable))
            }
            _ if matches!(element.kind, ExprKind::Conditional(..)) && !is_output(element) && element.is_eventual => {
                Ok(Code::new(
                    format!("(Input<{}>)({})", self.spell(&element.ty)?, self.input(element, false)?.text),
                    Level::Unary,
                ))
            }
            _ => self.input(element, false),
        }
    }

    fn input(&mut self, expr: &Expr, is_optional: bool) -> Printed {
        let Some(element) = expr.ty.element() else {
            return match &expr.kind {
                ExprKind::Conditional(condition, yes, no) if !is_output(expr) => {
                    self.choice(condition, yes, no, is_optional)
                }
                ExprKind::Apply(_, body) if body.may_be_null() && is_struct(&expr.ty) => {
                    Err(cannot_say("an output of a number or a boolean that may be null"))
                }
                ExprKind::Apply(_, body) if body.may_be_null() => Ok(self.raw(expr)?.then("!")),
                _ if is_optional && !expr.is_eventual && is_struct(&expr.ty) => self.raw(expr),
                _ => self.value(expr),
            };
        };
        let is_nested = element.element().is_some();
        let class = match (expr.ty.is_map(), self.form) {
            (true, Form::Plain) => self.say(primary("Dictionary<string, ").needing(&[builtins::GENERIC])).text,
            (false, Form::Plain) => self.say(primary("List<").needing(&[builtins::GENERIC])).text,
            (true, _) => "InputMap<".to_owned(),
            (false, _) => "InputList<".to_owned(),
        };
        match &expr.kind {
            ExprKind::Null => return Ok(Code::primary("new()")),
            ExprKind::Conditional(condition, yes, no) if !is_nested && *element != Ty::Any => {
                return self.choice(condition, yes, no, false);
            }
            ExprKind::For(each) if expr.is_eventual && (each.key.is_some() || each.value.ty == Ty::Any) => {
                return Err(cannot_say("a map of outputs made by a loop"));
            }
            ExprKind::Conditional(..) if expr.is_eventual || expr.may_be_null() => {
                return Err(cannot_say("a choice between nested collections"));
            }
            ExprKind::Apply(_, body) if body.may_be_null() => {
                return Err(cannot_say("an output of a collection that may be null"));
            }
            _ => {}
        }
        if !is_nested
            && *element != Ty::Any
            && let Some(items) = self.items(expr)?
        {
            return Ok(Code::primary(collection(&format!("new {class}{}>", self.spell(element)?), &items)));
        }
        let code = self.value(expr)?;
        Ok(match self.form {
            Form::Plain => self.in_family(code, expr, Family::List),
            _ if is_nested => self.in_family(code, expr, Family::Immutable),
            _ if *element == Ty::Any => code.then("!"),
            _ => code,
        })
    }

    /// Where the branches have no type in common, C# takes that of the field.
    fn choice(&mut self, condition: &Expr, yes: &Expr, no: &Expr, is_optional: bool) -> Printed {
        let (condition, yes) = (self.value(condition)?.at(Level::Or), self.input(yes, is_optional)?.at(Level::Or));
        let is_reference = no.is_null() && !is_struct(&no.ty) && no.ty.element().is_none() || yes == "null";
        let code =
            Code::new(format!("{condition} ? {yes} : {}", self.input(no, is_optional)?.text), Level::Conditional);
        Ok(if is_reference { code.then("!") } else { code })
    }

    pub(super) fn in_family(&mut self, code: Code, expr: &Expr, family: Family) -> Code {
        if !is_output(expr) {
            return self.reshaped(code, &expr.ty, family);
        }
        let inner = self.reshaped(
            Code::primary(if self.cx.is_nullable(expr) { "values!" } else { "values" }),
            &expr.ty,
            family,
        );
        code.then(&format!(".Apply(values => {})", inner.text))
    }

    fn reshaped(&mut self, code: Code, ty: &Ty, family: Family) -> Code {
        let Some(element) = ty.element() else { return code };
        let inner = if family == Family::List { Family::Immutable } else { family };
        let item = Code::primary(if ty.is_map() { "entry.Value" } else { "entry" });
        let item = self.reshaped(item, element, inner);
        let is_nested_list = !ty.is_map() && element.element().is_some();
        let code = if is_nested_list { self.linq(code, &format!(".Select(entry => {item})")) } else { code };
        let method = match (ty.is_map(), family) {
            (true, Family::Immutable) => format!(".ToImmutableDictionary(entry => entry.Key, entry => {item})"),
            (true, _) => format!(".ToDictionary(entry => entry.Key, entry => {item})"),
            (false, Family::Immutable) => ".ToImmutableArray()".to_owned(),
            (false, Family::List) => ".ToList()".to_owned(),
            (false, Family::Array) => ".ToArray()".to_owned(),
        };
        self.cx.need(if family == Family::Immutable { builtins::IMMUTABLE } else { builtins::LINQ });
        code.then(&method)
    }
}
