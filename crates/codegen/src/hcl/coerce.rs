//! Terraform's implicit conversions, made explicit.

use model::Presence;

use super::{Lowered, Lowerer, contradiction, not_in_package, unsupported_construct, wrong_hcl};
use crate::program::{Builtin, Cause, Expr, ExprKind, For, Ty, evaluate, fold};

impl Lowerer<'_> {
    pub(super) fn coerce(&mut self, expr: Expr, ty: &Ty) -> Lowered {
        if expr.ty == *ty && *ty != Ty::Any {
            return Ok(expr);
        }
        self.nested(
            |this| if this.program.is_dynamic { this.convert_at_run_time(expr, ty) } else { this.convert(expr, ty) },
        )
    }

    pub(super) fn convert(&mut self, expr: Expr, ty: &Ty) -> Lowered {
        match (&expr.kind, &expr.ty, ty) {
            (_, _, Ty::Any) => self.untyped(expr, false),
            (ExprKind::Null, ..) => Ok(expr.with_type(ty.clone())),
            (ExprKind::Conditional(condition, yes, no), ..) => {
                let (yes, no) = (self.coerce((**yes).clone(), ty)?, self.coerce((**no).clone(), ty)?);
                Ok(Expr::conditional((**condition).clone(), yes, no, ty.clone()))
            }
            (ExprKind::Call(Builtin::Secret, inner), ..) if ty.is_primitive() => {
                Ok(Expr::call(Builtin::Secret, [self.coerce(inner[0].clone(), ty)?], ty.clone()))
            }
            (_, from, _) if from.is_primitive() && ty.is_primitive() => self.primitive(expr, ty),
            (_, Ty::Any, _) if ty.is_primitive() => Ok(expr.converted(ty.clone())),
            (_, Ty::Any, Ty::Map(_)) => self.coerce(expr.converted(Ty::map(Ty::Any)), ty),
            (_, Ty::Any, Ty::List(_) | Ty::Set(_)) => self.coerce(expr.converted(Ty::list(Ty::Any)), ty),
            (_, Ty::List(_) | Ty::Set(_), Ty::List(element) | Ty::Set(element))
            | (_, Ty::Map(_) | Ty::Record(_), Ty::Map(element)) => Ok(self
                .each_element(expr, element, &mut |this, item| this.coerce(item, element))?
                .with_type(ty.clone())),
            (_, Ty::List(_) | Ty::Map(_) | Ty::Record(_) | Ty::Object(_), Ty::Args(_)) => self.as_arguments(expr, ty),
            (_, Ty::Map(_) | Ty::Record(_), Ty::Record(fields)) => {
                let mut entries = Vec::new();
                for (name, ty) in fields {
                    let field = self.attribute_of(expr.clone(), name)?;
                    entries.push((Expr::text(name), self.coerce(field, ty)?));
                }
                Ok(Expr::new(ExprKind::Map(entries), ty.clone()))
            }
            _ => Err(self.mismatch(&expr, ty)),
        }
    }

    fn primitive(&mut self, expr: Expr, ty: &Ty) -> Lowered {
        let narrows = expr.ty == Ty::Number && *ty == Ty::Int;
        let constant = if narrows { fold::constant(&expr) } else { expr.is_literal().then(|| expr.clone()) };
        match constant {
            Some(constant) => evaluate::convert(&constant, ty)
                .ok_or_else(|| match evaluate::convert(&constant, &Ty::Number).filter(|_| *ty == Ty::Int) {
                    Some(_) => not_in_package(format!("{} is an integer there, and is given a fraction", self.place())),
                    None => self.mismatch(&constant, ty),
                })
                .and_then(super::expressions::representable),
            None if *ty == Ty::String && expr.ty == Ty::Int => Ok(expr.converted(Ty::String)),
            None if [&expr.ty, ty].contains(&&Ty::Bool) && (expr.ty.is_number() || ty.is_number()) => {
                Err(self.mismatch(&expr, ty))
            }
            None => Ok(expr.converted(ty.clone())),
        }
    }

    pub(super) fn mismatch(&self, expr: &Expr, ty: &Ty) -> Cause {
        let given = expr
            .as_text()
            .map_or(expr.ty.to_string(), |text| format!("{:?}", text.chars().take(40).collect::<String>()));
        let place = self.place();
        let is_guess = expr
            .any(&|part| part.ty == Ty::Any || matches!(part.kind, ExprKind::Name(id) if self.guessed.contains(&id)));
        let is_object = |ty: &Ty| !ty.is_primitive() && !ty.is_sequence();
        if is_guess || is_object(ty) && is_object(&expr.ty) {
            unsupported_construct(format!("{given} where {ty} is needed"))
        } else if place.is_empty() {
            wrong_hcl(format!("{given} stands where {ty} is needed"))
        } else {
            contradiction(format!("{place} needs {ty}, and is given {given}"))
        }
    }

    /// A list or a map of changed elements, whose type is `element`.
    pub(super) fn each_element(
        &mut self,
        expr: Expr,
        element: &Ty,
        change: &mut dyn FnMut(&mut Self, Expr) -> Lowered,
    ) -> Lowered {
        if expr.ty.element() == Some(element) && *element != Ty::Any {
            return Ok(expr);
        }
        let ty = if expr.ty.is_sequence() { Ty::list(element.clone()) } else { Ty::map(element.clone()) };
        let expr = self.spelled_out(expr);
        let kind = match expr.kind {
            ExprKind::List(items) => {
                ExprKind::List(items.into_iter().map(|item| change(self, item)).collect::<Lowered<_>>()?)
            }
            ExprKind::Map(entries) => {
                let kept = entries.into_iter().filter(|(_, value)| !value.is_null() || *element == Ty::Any);
                ExprKind::Map(kept.map(|(key, value)| Ok((key, change(self, value)?))).collect::<Lowered<_>>()?)
            }
            ExprKind::For(each) => ExprKind::For(Box::new(For { value: change(self, each.value.clone())?, ..*each })),
            ExprKind::Call(builtin @ (Builtin::Concat | Builtin::Merge), parts) => {
                let parts = parts.into_iter().map(|part| self.each_element(part, element, change));
                ExprKind::Call(builtin, parts.collect::<Lowered<_>>()?)
            }
            _ if expr.ty.element() == Some(element) => return Ok(expr),
            _ => {
                let (each, key, value) = self.open_loop(expr, "key", "item")?;
                let (key, value) = (ty.is_map().then_some(key), change(self, value)?);
                ExprKind::For(Box::new(For { each, filter: None, key, value }))
            }
        };
        Ok(Expr::new(kind, ty))
    }

    /// A local's value in place of its name if that is a literal, and a record as a literal of its fields.
    pub(super) fn spelled_out(&self, expr: Expr) -> Expr {
        let inlined = self.inlined(expr.clone());
        match (&inlined.kind, &expr.ty) {
            (ExprKind::List(_) | ExprKind::Map(_), _) => inlined,
            (_, Ty::Record(fields)) => {
                let entry = |(name, ty): &(String, Ty)| (Expr::text(name), expr.clone().field(name, ty.clone()));
                Expr::new(ExprKind::Map(fields.iter().map(entry).collect()), expr.ty.clone())
            }
            _ => expr,
        }
    }

    fn as_arguments(&mut self, expr: Expr, ty: &Ty) -> Lowered {
        let expr = self.spelled_out(expr);
        let fields = self.catalog.fields(ty).into_iter().flatten().map(|(name, _)| name);
        let entries: Vec<(String, Expr)> = match (&expr.kind, &expr.ty) {
            (ExprKind::Map(entries), _) => {
                let named = entries.iter().map(|(key, value)| Some((key.as_text()?.to_owned(), value.clone())));
                named.collect::<Option<_>>().ok_or_else(|| unsupported_construct("a computed name of a field"))?
            }
            // A tuple.
            (ExprKind::List(items), _) if self.catalog.slot(ty, "t0").is_some() => {
                items.iter().enumerate().map(|(at, item)| (format!("t{at}"), item.clone())).collect()
            }
            (_, Ty::Object(_)) => {
                let is_input = |name: &&String| {
                    self.catalog.slot(ty, name).is_some_and(|slot| slot.property.input != Presence::Absent)
                };
                let shared: Vec<&String> =
                    fields.filter(is_input).filter(|name| self.catalog.slot(&expr.ty, name).is_some()).collect();
                shared
                    .into_iter()
                    .map(|name| Ok((name.clone(), self.attribute_of(expr.clone(), name)?)))
                    .collect::<Lowered<_>>()?
            }
            _ => return Err(self.mismatch(&expr, ty)),
        };
        let mut arguments = Vec::new();
        for (name, value) in entries {
            // What a provider gave may hold more than it takes.
            if self.program.is_dynamic
                && self.catalog.slot(ty, &name).is_none_or(|slot| slot.property.input == Presence::Absent)
            {
                continue;
            }
            arguments.extend(self.argument(ty, &name, |_, _, _| Ok(value))?);
        }
        self.check_required(ty, &arguments)?;
        Ok(Expr::new(ExprKind::Args(arguments), ty.clone()))
    }

    /// Data for JSON or for an input of any type, with maps in place of records. It keeps a type of its own.
    /// The package's objects have Pulumi's names, so only a stack output may hold them.
    pub(super) fn untyped(&mut self, expr: Expr, is_stack_output: bool) -> Lowered {
        if self.program.is_dynamic {
            return self.as_data(expr);
        }
        let is_plain = |ty: &Ty| {
            let may_be_exported = is_stack_output && !matches!(ty, Ty::Record(_) | Ty::Nothing);
            ty.is_primitive() || *ty == Ty::Any || may_be_exported
        };
        let is_literal = matches!(expr.kind, ExprKind::List(_) | ExprKind::Map(_));
        match &expr.kind {
            ExprKind::Null => Ok(expr.with_type(Ty::Any)),
            ExprKind::Conditional(condition, yes, no) if !expr.ty.is_primitive() => {
                let (yes, no) =
                    (self.untyped((**yes).clone(), is_stack_output)?, self.untyped((**no).clone(), is_stack_output)?);
                let ty = if yes.ty == no.ty { yes.ty.clone() } else { Ty::Any };
                Ok(Expr::conditional((**condition).clone(), yes, no, ty))
            }
            _ if is_plain(expr.ty.leaf())
                && !(is_literal && expr.any(&|part| part.is_null() || !is_plain(part.ty.leaf()))) =>
            {
                Ok(expr)
            }
            _ if expr.ty.element().is_some() || matches!(expr.ty, Ty::Record(_)) => {
                self.each_element(expr, &Ty::Any, &mut |this, item| {
                    this.nested(|this| this.untyped(item, is_stack_output))
                })
            }
            _ => Err(unsupported_construct(format!("{} of the provider used as plain data", expr.ty))),
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn check_nulls(&self, expr: &Expr, is_allowed: bool) -> Lowered<()> {
        if self.program.is_dynamic { Ok(()) } else { check_nulls(expr, is_allowed) }
    }
}

/// Typed languages have a place for null only as a whole optional input, or in data of any type.
pub fn check_nulls(expr: &Expr, is_allowed: bool) -> Lowered<()> {
    let all =
        |children: Vec<&Expr>, is_allowed| children.into_iter().try_for_each(|child| check_nulls(child, is_allowed));
    match &expr.kind {
        ExprKind::Null if !is_allowed => Err(unsupported_construct("a value that may be null, where one is needed")),
        // Each argument was checked when it was made.
        ExprKind::Args(_) => Ok(()),
        ExprKind::Conditional(condition, yes, no) => check_nulls(condition, false).and(all(vec![yes, no], is_allowed)),
        ExprKind::List(_) | ExprKind::Map(_) => all(expr.kind.children(), expr.ty.element() == Some(&Ty::Any)),
        other => all(other.children(), false),
    }
}
