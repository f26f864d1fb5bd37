//! What a dynamic program leaves to run time: conversions, comparisons, and loops over values of any type.
//!
//! One rule holds throughout: a value of type `Any` is plain data with Terraform's names. Whatever the SDK gives is
//! spelled out as such before it loses its type.

use hcl_edit::Decorate;
use hcl_edit::expr::{BinaryOperator, Expression, ForExpr};
use hcl_edit::structure::Attribute;
use model::Presence;

use super::comments::inner_comments;
use super::loops::Item;
use super::{Lowered, Lowerer, comment, unsupported_construct};
use crate::program::{Action, Builtin, Expr, ExprKind, For, Ty, evaluate, lookup};

impl Lowerer<'_> {
    /// A hint that is only a guess. A dynamic program needs none, and a wrong one would change its values.
    pub(super) fn guess<'t>(&self, ty: &'t Ty) -> Option<&'t Ty> {
        (!self.program.is_dynamic).then_some(ty)
    }

    pub(super) fn convert_at_run_time(&mut self, expr: Expr, ty: &Ty) -> Lowered {
        let is_simple = expr.is_literal() || matches!(expr.kind, ExprKind::Conditional(..));
        let converter = match (&expr.ty, ty) {
            (_, Ty::Any) => return self.as_data(expr),
            (Ty::Int, Ty::Number) | (Ty::Nothing, _) if !is_simple => return Ok(expr.with_type(ty.clone())),
            (from, _) if is_simple || !from.is_primitive() && *from != Ty::Any => None,
            (_, Ty::String) => Some("tostring"),
            (_, Ty::Bool) => Some("tobool"),
            (_, Ty::Int | Ty::Number) => Some("tonumber"),
            _ => None,
        };
        if let Some(converter) = converter {
            return Ok(Expr::library(converter, [expr], ty.clone()));
        }
        let is_whole = !is_simple && !matches!(expr.kind, ExprKind::Map(_));
        let converted = match (&expr.ty, ty) {
            (Ty::Any | Ty::Map(_), Ty::Args(_)) if is_whole => self.fields_by_name(&expr, ty)?,
            // JSON syntax gives a single block as an object.
            (Ty::Map(_) | Ty::Record(_), Ty::List(block)) if matches!(**block, Ty::Args(_)) => {
                Expr::list(vec![self.coerce(expr.clone(), block)?], (**block).clone())
            }
            _ => self.convert(expr.clone(), ty)?,
        };
        Ok(self.unless_null(expr, converted))
    }

    /// `made` takes `source` apart, which it cannot do with null.
    fn unless_null(&self, source: Expr, made: Expr) -> Expr {
        let takes_apart = matches!(made.kind, ExprKind::For(_) | ExprKind::Args(_) | ExprKind::Map(_));
        if !takes_apart || !self.may_be_null(&source) {
            return made;
        }
        let ty = made.ty.clone();
        Expr::conditional(self.is_null(source), Expr::null().with_type(ty.clone()), made, ty)
    }

    fn fields_by_name(&mut self, data: &Expr, ty: &Ty) -> Lowered {
        let names = self.catalog.fields(ty).into_iter().flatten().map(|(name, _)| Expr::text(name));
        let entries =
            names.map(|name| (name.clone(), Expr::library("lookup", [data.clone(), name, Expr::null()], Ty::Any)));
        self.convert(Expr::new(ExprKind::Map(entries.collect()), Ty::map(Ty::Any)), ty)
    }

    /// The plugin converts primitives as Terraform does, so what has no type of its own needs no conversion here.
    pub(super) fn as_input(&self, value: Expr, ty: &Ty) -> Expr {
        let is_reference =
            !matches!(value.kind, ExprKind::List(_) | ExprKind::Map(_) | ExprKind::For(_) | ExprKind::Conditional(..));
        let has_no_type =
            value.ty == Ty::Any || *value.ty.leaf() == Ty::Any && !matches!(value.ty, Ty::List(_) if !ty.is_sequence());
        let is_number = value.ty.is_number() && ty.is_number() && !value.is_literal();
        let passes = is_reference && (has_no_type && ty.leaf().is_primitive() || is_number);
        if self.program.is_dynamic && passes { value.with_type(ty.clone()) } else { value }
    }

    /// With every resource, module and object of the SDK in it spelled out under Terraform's names.
    pub(super) fn as_data(&mut self, expr: Expr) -> Lowered {
        if expr.ty.is_data() {
            return Ok(expr);
        }
        let spelled = self.nested(|this| match (&expr.kind, &expr.ty) {
            (ExprKind::Null, _) => Ok(Expr::null()),
            (ExprKind::Conditional(condition, yes, no), _) => {
                let (yes, no) = (this.as_data((**yes).clone())?, this.as_data((**no).clone())?);
                Ok(Expr::conditional((**condition).clone(), yes, no, Ty::Any))
            }
            (_, Ty::List(_) | Ty::Set(_) | Ty::Map(_) | Ty::Record(_)) => {
                let spelled = this.each_element(expr.clone(), &Ty::Any, &mut Self::as_data)?;
                Ok(if matches!(expr.ty, Ty::Set(_)) { spelled.with_type(Ty::Set(Box::new(Ty::Any))) } else { spelled })
            }
            _ => this.attributes_of(&expr),
        })?;
        Ok(self.unless_null(expr, spelled))
    }

    fn attributes_of(&mut self, owner: &Expr) -> Lowered {
        let is_output = |name: &&String| {
            self.catalog.slot(&owner.ty, name).is_some_and(|it| it.property.output != Presence::Absent)
        };
        let mut names: Vec<String> = match &owner.ty {
            Ty::Component(interface) => interface.outputs.iter().map(|output| output.terraform.clone()).collect(),
            Ty::Args(_) => return Err(unsupported_construct("a block used as plain data")),
            other => {
                self.catalog.fields(other).into_iter().flat_map(|all| all.keys()).filter(is_output).cloned().collect()
            }
        };
        names.extend((self.catalog.has_hidden_id(&owner.ty)).then(|| "id".to_owned()));
        let mut entries = Vec::new();
        for name in names {
            let value = self.attribute_of(owner.clone(), &name)?;
            entries.push((Expr::text(name), self.as_data(value)?));
        }
        Ok(Expr::new(ExprKind::Map(entries), Ty::map(Ty::Any)))
    }

    /// The items of a collection that has no one type for them.
    pub(super) fn mixed(&mut self, items: Vec<Expr>) -> Lowered<Vec<Expr>> {
        if self.program.is_dynamic { items.into_iter().map(|item| self.as_data(item)).collect() } else { Ok(items) }
    }

    pub(super) fn may_be_null(&self, expr: &Expr) -> bool {
        match &expr.kind {
            _ if expr.ty.leaf().is_handle() && !matches!(expr.kind, ExprKind::Call(..)) => false,
            ExprKind::Name(id) => match self.definitions.get(id) {
                Some(definition) => definition.may_be_null() || self.may_be_null(definition),
                None => !self.is_required_setting(*id),
            },
            ExprKind::Field(base, name) => {
                lookup::property(self.catalog.package, &base.ty, name).is_none_or(|it| it.output != Presence::Required)
            }
            ExprKind::Convert(inner) => self.may_be_null(inner),
            ExprKind::Conditional(..) => {
                expr.kind.children()[1..].iter().any(|it| it.is_null() || self.may_be_null(it))
            }
            ExprKind::Index(..)
            | ExprKind::Call(Builtin::Library(_) | Builtin::Secret | Builtin::Unsecret | Builtin::Provided(_), _) => {
                true
            }
            _ => false,
        }
    }

    pub(super) fn equals_at_run_time(&mut self, left: Expr, right: Expr) -> Lowered {
        let (left, right) = if left.is_literal() { (right, left) } else { (left, right) };
        if right.is_null() {
            return Ok(self.is_null(left));
        }
        if !left.ty.is_primitive() || left.ty.unify(&right.ty).is_none() {
            return Ok(Expr::library("equal", [self.as_data(left)?, self.as_data(right)?], Ty::Bool));
        }
        let known = evaluate::binary(&left, BinaryOperator::Eq, &right);
        Ok(known.unwrap_or_else(|| Expr::binary(left, BinaryOperator::Eq, right, Ty::Bool)))
    }

    /// Whether the language's own index would give another answer than Terraform's.
    pub(super) fn needs_checked_index(&self, base: &Expr, key: &Expr) -> bool {
        let is_open = matches!(base.ty, Ty::Any | Ty::Record(_)) && !key.is_literal();
        let is_tried = self.is_trying && (base.ty.is_sequence() || base.ty.is_map() || base.ty == Ty::Any);
        self.program.is_dynamic && (is_open || is_tried && !base.ty.leaf().is_handle())
    }

    pub(super) fn element_or_failure(&mut self, base: Expr, key: Expr) -> Lowered {
        let ty = base.ty.element().cloned().unwrap_or(Ty::Any);
        let base = if ty == Ty::Any { self.as_data(base)? } else { base };
        Ok(Expr::library("at", [base, key], ty))
    }

    /// The element of a list of at most one, or null.
    pub(super) fn one_at_run_time(&self, list: Expr) -> Expr {
        let element = list.ty.element().cloned().unwrap_or(Ty::Any);
        let list =
            if self.may_be_null(&list) { Expr::library("splat", [list], Ty::list(element.clone())) } else { list };
        Expr::library("one", [list], element)
    }

    /// What a loop can go through. The library tells a list from an object.
    pub(super) fn iterable(&mut self, over: Expr) -> Lowered {
        if !self.program.is_dynamic || over.ty.element().is_some() {
            return Ok(over);
        }
        Ok(Expr::library("entries", [self.as_data(over)?], Ty::map(Ty::Any)))
    }

    /// A set of keys or a map, for `for_each`. Only the values of a map may be outputs.
    pub(super) fn instances_of(&mut self, collection: &Expression) -> Lowered {
        let mut over = self.expression(collection, None)?;
        if over.is_eventual {
            let written = self.inlined(over.clone());
            if has_plain_outline(&written) && !written.ty.is_sequence() {
                let data = self.as_data(written)?;
                let ty = Ty::map(data.ty.element().cloned().unwrap_or(Ty::Any));
                return self.printable(data.with_type(ty));
            }
            let outline = self.outline(over.clone());
            if !outline.is_eventual && outline.ty.is_map() {
                let (values, keys) = (self.as_data(over)?, Expr::call(Builtin::Keys, [outline], Ty::list(Ty::String)));
                let by_key = self.comprehend(keys, ["index", "name"], false, &mut |_, _, key| {
                    Ok(Item { filter: None, key: Some(key.clone()), value: values.clone().index(key) })
                })?;
                return self.printable(by_key);
            }
            over = self.known_early(&over)?;
        }
        match over.ty {
            Ty::Map(_) => Ok(over),
            Ty::List(_) | Ty::Set(_) => Ok(over.with_type(Ty::Set(Box::new(Ty::String)))),
            _ => Ok(Expr::library("instances", [self.as_data(over)?], Ty::map(Ty::Any))),
        }
    }

    /// A `for` with `...` after its value.
    pub(super) fn grouped(&mut self, each: &ForExpr) -> Lowered {
        let Some(key) = each.key_expr.as_ref().filter(|_| self.program.is_dynamic) else {
            return Err(unsupported_construct("a `for` that groups its results"));
        };
        let names = (each.intro.key_var.as_ref().map(|key| key.as_str()), each.intro.value_var.as_str());
        let pairs = self.for_loop(&each.intro.collection_expr, names, &mut |this| {
            let filter = each.cond.as_ref().map(|filter| this.typed(&filter.expr, &Ty::Bool)).transpose()?;
            let pair = vec![this.typed(key, &Ty::String)?, this.typed(&each.value_expr, &Ty::Any)?];
            Ok(Item { filter, key: None, value: Expr::list(pair, Ty::Any) })
        })?;
        Ok(Expr::library("group", [pairs], Ty::map(Ty::list(Ty::Any))))
    }

    /// Only a local that holds outputs beside resources is written out wherever it is used.
    pub(super) fn local_of_any_type(&mut self, local: &Attribute, value: Expr) -> Lowered {
        if value.is_eventual && value.ty.contains(&Ty::is_handle) || value.is_null() {
            return Ok(value);
        }
        if self.is_known_secret(&value) {
            return Ok(self.out_of_the_code(value, ""));
        }
        let comments = [comment(local.decor()), comment(local.value.decor()), inner_comments(&local.value)].concat();
        let value = self.printable(value)?;
        Ok(self.define(&local.key, value, comments))
    }

    pub(super) fn define(&mut self, name: &str, value: Expr, comment: Vec<String>) -> Expr {
        let id = self.program.declare(name, "value", value.ty.clone());
        self.program.symbol_mut(id).is_eventual = value.is_eventual;
        self.definitions.insert(id, value.clone());
        self.program.push(id, comment, Action::Local(value));
        self.program.refer(id)
    }

    /// A local that holds outputs is one output, so its attributes are taken from where it is written. Then each waits
    /// for no more than it needs, and is no more secret than it is.
    pub(super) fn part_holder(&self, base: Expr) -> Expr {
        if !self.program.is_dynamic || !base.is_eventual {
            return base;
        }
        let written = self.inlined(base.clone());
        if matches!(written.kind, ExprKind::Map(_)) { written } else { base }
    }

    /// The same keys and length with no values, where only those are outputs.
    pub(super) fn outline(&self, collection: Expr) -> Expr {
        if !collection.is_eventual {
            return collection;
        }
        let written = self.inlined(collection.clone());
        let kind = match written.kind {
            ExprKind::List(items) => ExprKind::List(items.iter().map(|_| Expr::null()).collect()),
            ExprKind::Map(entries) => ExprKind::Map(entries.into_iter().map(|(key, _)| (key, Expr::null())).collect()),
            ExprKind::For(each) => ExprKind::For(Box::new(For { value: Expr::null(), ..*each })),
            // A module's parameter, whose callers give their outputs one by one.
            ExprKind::Gather(given) => return *given,
            ExprKind::Call(Builtin::Library("conform"), parts) if !matches!(written.ty, Ty::Set(_)) => {
                return Some(self.outline(parts[0].clone()))
                    .filter(|outline| !outline.is_eventual)
                    .unwrap_or(collection);
            }
            ExprKind::Call(combine @ Builtin::Library("merge" | "concat"), parts) => {
                ExprKind::Call(combine, parts.into_iter().map(|part| self.outline(part)).collect())
            }
            _ => return collection,
        };
        let ty = if written.ty.is_sequence() { Ty::list(Ty::Any) } else { Ty::map(Ty::Any) };
        Some(Expr::new(kind, ty)).filter(|outline| !outline.is_eventual).unwrap_or(collection)
    }
}

/// Whether a collection is written so that outputs stand only among its values.
pub fn has_plain_outline(collection: &Expr) -> bool {
    match &collection.kind {
        ExprKind::List(_) => true,
        ExprKind::Map(entries) => entries.iter().all(|(key, _)| !key.is_eventual),
        ExprKind::For(each) => each.has_plain_head(),
        _ => !collection.is_eventual,
    }
}
