//! Arguments. A setter takes one value or one output, so a collection that holds outputs is made into one.

use model::{Property, Side};

use super::builtins::OUTPUT;
use super::{Java, call, chain, helpers};
use crate::languages::java::names::Form;
use crate::outline::accepted;
use crate::print::layout::{Code, Level, commented};
use crate::print::phrase::{Need, primary};
use crate::print::{Printed, Printer, cannot_say};
use crate::program::lookup::{Large, type_of};
use crate::program::{Argument, Builtin, Expr, ExprKind, Ty};

impl Java<'_> {
    /// An instance of the class that has this full name.
    pub(super) fn built(&mut self, class: &str, owner: &Ty, arguments: &[Argument]) -> Printed<String> {
        let mut calls = Vec::new();
        for Argument { name, value, comment } in arguments {
            let property = self.cx.property(owner, name).ok_or_else(|| cannot_say(name))?;
            let setter = format!(".{}", self.cx.property_name(owner, name));
            calls.push(commented("//", comment, &call(&setter, &self.parameters(property, value)?)));
        }
        Ok(chain(&format!("{}.builder()", self.import(class)), calls))
    }

    fn parameters(&mut self, property: &Property, value: &Expr) -> Printed<Vec<String>> {
        let declared = type_of(self.cx.sdk.package, &property.ty, Side::Input, Large::AsDoubles);
        let code = match (&value.kind, declared.element(), accepted(property).count()) {
            (ExprKind::List(items), Some(element), 1)
                if is_plain(value) && !items.is_empty() && element.element().is_none() && *element != Ty::Any =>
            {
                return items.iter().map(|item| Ok(self.plain(item, element)?.text)).collect();
            }
            (ExprKind::Number(number), None, 1) if declared == Ty::Number && number.abs() < 2e9 => {
                Code::number(number.to_string())
            }
            (_, _, 3..) => self.value(value)?,
            // A bare null would fit every setter.
            (ExprKind::Null, ..) => Code::primary(format!("({}) null", self.spell(&declared)?)),
            _ if is_plain(value) => self.plain(value, &declared)?,
            _ if self.form == Form::Plain => return Err(cannot_say("an output among plain arguments")),
            (_, _, 2) => {
                self.cx.need(Need::Import("com.pulumi.core.Either"));
                self.output(value, &declared)?.then(".applyValue(Either::ofLeft)")
            }
            _ => self.output(value, &declared)?,
        };
        Ok(vec![code.text])
    }

    /// A value of exactly this type. Java does not take a list of strings for a list of objects.
    pub(super) fn plain(&mut self, expr: &Expr, ty: &Ty) -> Printed {
        match (&expr.kind, ty.element()) {
            (ExprKind::List(items), Some(element)) => self.list(items, element),
            (ExprKind::Map(entries), Some(element)) => self.map(entries, element),
            (ExprKind::Conditional(condition, yes, no), _) => {
                let mut branch = |it: &Expr| match it.is_null() || ty == &Ty::Any {
                    // The cast keeps Java from unboxing the other branch, or making a double of it.
                    true => Ok(format!("({}) {}", self.spell(ty)?, self.plain(it, ty)?.tight())),
                    false => Ok(self.plain(it, ty)?.at(Level::Or)),
                };
                let (yes, no) = (branch(yes)?, branch(no)?);
                Ok(Code::new(format!("{} ? {yes} : {no}", self.value(condition)?.at(Level::Or)), Level::Conditional))
            }
            (ExprKind::Null, _) => Ok(Code::primary("null")),
            _ if needs_widening(&expr.ty, ty) => {
                let code = self.value(expr)?;
                self.widened(code.text, ty).map(Code::primary)
            }
            _ => self.value(expr),
        }
    }

    /// One output of exactly this type.
    pub(super) fn output(&mut self, expr: &Expr, ty: &Ty) -> Printed {
        // Where any type will do, a collection keeps its own.
        let own = if ty.element().is_some() { ty } else { &expr.ty };
        let element = own.element().unwrap_or(&Ty::Any);
        let text = match &expr.kind {
            _ if is_plain(expr) => {
                let is_inferred = ty.is_primitive() && !expr.may_be_null();
                let witness = if is_inferred { String::new() } else { format!("<{}>", self.spell(ty)?) };
                let method = if is_inferred && expr.is_literal() { "of" } else { "ofNullable" };
                self.cx.need(OUTPUT);
                return Ok(Code::primary(format!("Output.{witness}{method}({})", self.plain(expr, ty)?)));
            }
            ExprKind::Conditional(condition, yes, no) => {
                let (condition, yes) = (self.value(condition)?.at(Level::Or), self.output(yes, ty)?.at(Level::Or));
                return Ok(Code::new(format!("{condition} ? {yes} : {}", self.output(no, ty)?), Level::Conditional));
            }
            ExprKind::Gather(inner) => return self.output(inner, ty),
            ExprKind::List(items) => {
                let items = items.iter().map(|item| Ok(self.output(item, element)?.text));
                call("Output.all", &items.collect::<Printed<Vec<_>>>()?)
            }
            ExprKind::Map(entries) if own.is_map() => {
                let mut pairs = Vec::new();
                for (key, value) in entries {
                    pairs.push(format!("{}, {}", self.text(key)?, self.output(value, element)?));
                }
                return self.map_of(pairs, None).map(|map| self.all_values(map, own, ty));
            }
            ExprKind::Map(_) => return Err(cannot_say("an object that holds outputs")),
            ExprKind::For(each) => {
                let all = self.scoped(|this| this.stream(each, |this| this.output(&each.value, element)))?;
                if each.key.is_some() {
                    return Ok(self.all_values(all, own, ty));
                }
                format!("Output.all({all})")
            }
            ExprKind::Call(Builtin::Concat, parts) => {
                let parts = parts.iter().map(|part| Ok(self.output(part, own)?.text)).collect::<Printed<Vec<_>>>()?;
                parts.into_iter().reduce(|all, part| call("Output.concatList", &[all, part])).unwrap_or_default()
            }
            _ => {
                let code = self.value(expr)?;
                if !needs_widening(&expr.ty, ty) {
                    return Ok(self.as_object(code, &expr.ty, ty));
                }
                let value = self.scoped(|this| Ok(this.cx.names.local("value")))?;
                return Ok(code.then(&format!(".applyValue({value} -> {})", self.widened(value.clone(), ty)?)));
            }
        };
        self.cx.need(OUTPUT);
        Ok(self.as_object(Code::primary(text), own, ty))
    }

    /// `output.applyValue(value -> ...)`.
    pub(super) fn mapped(&mut self, output: Code, body: impl FnOnce(String) -> String) -> Code {
        let opened = self.cx.names.open_scope();
        let value = self.cx.names.local("value");
        self.cx.names.close_scope(opened);
        output.then(&format!(".applyValue({value} -> {})", body(value.clone())))
    }

    fn all_values(&mut self, map: Code, own: &Ty, wanted: &Ty) -> Code {
        let all = self.say(primary(format!("allValues({map})")).needing(&[helpers::ALL_VALUES]));
        self.as_object(all, own, wanted)
    }

    fn as_object(&mut self, output: Code, own: &Ty, wanted: &Ty) -> Code {
        if *wanted == Ty::Any && *own != Ty::Any { output.then(".applyValue(Object.class::cast)") } else { output }
    }

    fn widened(&mut self, collection: String, ty: &Ty) -> Printed<String> {
        if ty.element() != Some(&Ty::Any) {
            return Err(cannot_say("nested collections, where they may hold anything"));
        }
        self.cx.need(Need::Import("java.util.Collections"));
        let method = if ty.is_map() { "<String, Object>unmodifiableMap" } else { "<Object>unmodifiableList" };
        Ok(format!("Collections.{method}({collection})"))
    }
}

/// Whether it is no output in Java. Built arguments are none, whatever they hold.
pub fn is_plain(expr: &Expr) -> bool {
    match &expr.kind {
        _ if !expr.is_eventual => true,
        ExprKind::Args(_) => true,
        ExprKind::For(each) => each.has_plain_head() && is_plain(&each.value),
        ExprKind::List(_) | ExprKind::Map(_) | ExprKind::Conditional(..) | ExprKind::Call(Builtin::Concat, _) => {
            expr.kind.children().into_iter().all(is_plain)
        }
        _ => false,
    }
}

fn needs_widening(own: &Ty, wanted: &Ty) -> bool {
    match (own.element(), wanted.element()) {
        (Some(own), Some(Ty::Any)) => !matches!(own, Ty::Any | Ty::Nothing),
        (Some(own), Some(wanted)) => needs_widening(own, wanted),
        _ => false,
    }
}
