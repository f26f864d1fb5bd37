//! Go's input types, such as `pulumi.String` and `DiskArgs`, which may hold outputs.

use super::types::{Row, composite, has_pointer};
use super::{Go, UNIT, builtins};
use crate::print::layout::{flowing, tall};
use crate::print::{Printed, Printer, cannot_say, is_output};
use crate::program::{Argument, Builtin, Expr, ExprKind, Ty};

impl Go<'_> {
    /// A struct of inputs, or its plain twin.
    pub(super) fn fields(&mut self, ty: &str, owner: &Ty, arguments: &[Argument], is_plain: bool) -> Printed<String> {
        let mut rows = Vec::new();
        for Argument { name, value, comment } in arguments {
            let outer = std::mem::replace(&mut self.cx.subject, name.clone());
            let value = match (is_plain, self.cx.is_optional_input(owner, name)) {
                (true, true) => self.pointer(value)?,
                (true, false) => self.text(value)?,
                (false, is_optional) => self.input(value, is_optional)?,
            };
            self.cx.subject = outer;
            rows.push(Row { key: self.cx.property_name(owner, name), value, comment: comment.clone() });
        }
        Ok(composite(ty, &rows))
    }

    pub(super) fn export(&mut self, expr: &Expr) -> Printed<String> {
        match expr.ty.leaf() {
            _ if expr.ty.is_handle() => self.text(expr),
            Ty::Object(_) | Ty::Result(_) if !expr.is_eventual => Ok(format!("pulumi.Any({})", self.raw(expr)?.text)),
            _ if expr.is_null() => Ok("pulumi.Any(nil)".to_owned()),
            _ => self.input(expr, true),
        }
    }

    pub(super) fn input(&mut self, expr: &Expr, is_optional: bool) -> Printed<String> {
        if is_output(expr) {
            return Ok(if is_optional { self.raw(expr)? } else { self.value(expr)? }.text);
        }
        // Plain data is wrapped as a whole, unless it is written out.
        let is_data = !expr.is_eventual && !expr.may_be_null() && !matches!(expr.ty.leaf(), Ty::Args(_) | Ty::Any);
        Ok(match &expr.kind {
            ExprKind::Null => "nil".to_owned(),
            ExprKind::Enum(..) => self.text(expr)?,
            ExprKind::Args(arguments) => {
                let ty = format!("&{}Args", self.input_stem(&expr.ty)?);
                self.fields(&ty, &expr.ty, arguments, false)?
            }
            ExprKind::List(items) => {
                let open = format!("{}{{", self.input_stem(&expr.ty)?);
                let items = items.iter().map(|item| self.input(item, false)).collect::<Printed<Vec<_>>>()?;
                if items.len() > 1 { tall(&open, &items, "}", UNIT) } else { flowing(&open, &items, "}", UNIT) }
            }
            ExprKind::Map(entries) => {
                let row = |(key, value): &(Expr, Expr)| {
                    Ok(Row { key: self.text(key)?, value: self.input(value, false)?, comment: Vec::new() })
                };
                let rows = entries.iter().map(row).collect::<Printed<Vec<_>>>()?;
                composite(&self.input_stem(&expr.ty)?, &rows)
            }
            ExprKind::Conditional(..) if !is_data => {
                let is_concrete = expr.ty.element().is_some() && !expr.is_eventual && !expr.may_be_null();
                let suffix = if is_optional && has_pointer(&expr.ty) {
                    "PtrInput"
                } else if is_concrete {
                    ""
                } else {
                    "Input"
                };
                let ty = self.input_stem(&expr.ty)? + suffix;
                self.branches(expr, &ty, &|go, branch| go.input(branch, is_optional))?
            }
            ExprKind::For(each) if !is_data => {
                let ty = self.input_stem(&expr.ty)?;
                self.collect(each, &ty, &|go, value| go.input(value, false))?
            }
            ExprKind::Call(Builtin::Concat, parts) if !is_data => {
                let parts = parts.iter().map(|part| self.input(part, false)).collect::<Printed<Vec<_>>>()?;
                self.cx.need(builtins::SLICES);
                flowing("slices.Concat(", &parts, ")", UNIT)
            }
            _ => self.wrapped(expr, is_optional)?,
        })
    }

    fn wrapped(&mut self, expr: &Expr, is_optional: bool) -> Printed<String> {
        let stem = self.input_stem(&expr.ty)?;
        Ok(match &expr.ty {
            Ty::Any => format!("pulumi.Any({})", self.text(expr)?),
            ty if ty.is_primitive() && is_optional && self.is_pointer(expr) => {
                format!("{stem}PtrFromPtr({})", self.raw(expr)?.text)
            }
            ty if ty.is_primitive() => format!("{stem}({})", self.text(expr)?),
            ty if stem.starts_with("pulumi.") && ty.element().is_some() => {
                format!("{}({})", stem.replacen('.', ".To", 1), self.text(expr)?)
            }
            _ => return Err(cannot_say("objects of the provider, picked or merged by a function")),
        })
    }
}
