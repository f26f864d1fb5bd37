//! Literals, operators and conditionals.

use hcl_edit::expr::{BinaryOp, BinaryOperator, Conditional, Expression, Object, ObjectKey, UnaryOperator};
use model::{Presence, Side};
use unicode_normalization::UnicodeNormalization;

use super::{Lowered, Lowerer, Referent, unsupported_construct, wrong_hcl};
use crate::program::{Builtin, Expr, ExprKind, Ty, evaluate, fold, lookup};

/// Beyond this, the numbers of JavaScript and of Pulumi's engine skip integers.
const MAX_EXACT: f64 = 9_007_199_254_740_991.0;

impl Lowerer<'_> {
    pub(super) fn typed(&mut self, hcl: &Expression, ty: &Ty) -> Lowered {
        let expr = self.expression(hcl, Some(ty))?;
        self.coerce(expr, ty)
    }

    /// `hint` is the type that the context expects. The result need not have it.
    pub(super) fn expression(&mut self, hcl: &Expression, hint: Option<&Ty>) -> Lowered {
        self.nested(|this| match hcl {
            Expression::Null(_) => Ok(Expr::null()),
            Expression::Bool(value) => Ok(Expr::bool(*value.value())),
            Expression::Number(number) => representable(Expr::number(number.as_f64().unwrap_or(f64::INFINITY))),
            Expression::String(text) => Ok(this.quoted_reference(text).unwrap_or_else(|| normalized(text))),
            Expression::Array(items) => this.list_literal(items.iter(), hint),
            Expression::Object(entries) => this.object_literal(entries, hint),
            Expression::StringTemplate(template) => this.quoted_template(template, hint),
            Expression::HeredocTemplate(heredoc) => this.heredoc(heredoc),
            Expression::Parenthesis(inner) => this.expression(inner.inner(), hint),
            Expression::Variable(_) | Expression::Traversal(_) => this.reference(hcl, hint),
            Expression::Conditional(choice) => this.conditional(choice, hint),
            Expression::FuncCall(call) if this.program.is_dynamic => this.library_function(call, hint),
            Expression::FuncCall(call) => this.function(call, hint),
            Expression::UnaryOp(operation) => this.unary(*operation.operator.value(), &operation.expr),
            Expression::BinaryOp(operation) => this.binary(operation),
            Expression::ForExpr(each) => this.for_expression(each, hint),
        })
    }

    /// An author who writes `"data.acme_image.base.id"` beside that data source has forgotten the `${}`.
    fn quoted_reference(&mut self, text: &str) -> Option<Expr> {
        let names: Vec<&str> = text.strip_prefix("data.").filter(|_| self.migration.is_none())?.split('.').collect();
        let [kind, name, attribute] = names[..] else { return None };
        let address = format!("data.{kind}.{name}");
        self.sources.get(&address).filter(|source| matches!(source, Referent::Member(_)))?;
        self.resolve(&address, None).and_then(|result| self.attribute_of(result, attribute)).ok()
    }

    fn list_literal<'h>(&mut self, items: impl Iterator<Item = &'h Expression>, hint: Option<&Ty>) -> Lowered {
        let items = items.map(|item| self.expression(item, hint.and_then(Ty::element))).collect::<Lowered<_>>()?;
        self.list_of(items)
    }

    /// Items of different types stay as they are, as in a tuple, until the context says what they are for.
    pub(super) fn list_of(&mut self, items: Vec<Expr>) -> Lowered {
        let Some(element) = common_type(&items) else { return Ok(Expr::list(self.mixed(items)?, Ty::Any)) };
        let items = items.into_iter().map(|item| self.coerce(item, &element)).collect::<Lowered<_>>()?;
        Ok(Expr::list(items, element))
    }

    fn object_literal(&mut self, object: &Object, hint: Option<&Ty>) -> Lowered {
        let mut entries: Vec<(Expr, Expr)> = Vec::new();
        for (key, value) in object {
            let key = match key {
                ObjectKey::Ident(name) => Expr::text(name.as_str()),
                ObjectKey::Expression(key) => self.typed(key, &Ty::String)?,
            };
            let hint = hint.and_then(|hint| self.field_hint(hint, &key));
            entries.retain(|(other, _)| *other != key);
            entries.push((key, self.expression(value.expr(), hint.as_ref())?));
        }
        self.map_of(entries)
    }

    fn field_hint(&self, owner: &Ty, key: &Expr) -> Option<Ty> {
        match owner {
            Ty::Args(_) => self.catalog.slot(owner, key.as_text()?).map(|slot| {
                let ty = self.type_of(&slot.property.ty, Side::Input);
                if slot.flatten { Ty::list(ty) } else { ty }
            }),
            _ => owner.element().cloned(),
        }
    }

    /// A map if its values have one type, and otherwise a record.
    pub(super) fn map_of(&mut self, entries: Vec<(Expr, Expr)>) -> Lowered {
        if let Some(element) = common_type(entries.iter().map(|(_, value)| value)) {
            let entries = entries.into_iter().map(|(key, value)| Ok((key, self.coerce(value, &element)?)));
            return Ok(Expr::new(ExprKind::Map(entries.collect::<Lowered<_>>()?), Ty::map(element)));
        }
        let field = |(key, value): (Expr, Expr)| (key.as_text().unwrap_or_default().to_owned(), value.ty);
        let ty = match evaluate::sorted_entries(&entries) {
            Some(sorted) => Ty::Record(sorted.into_iter().map(field).collect()),
            None => {
                let (keys, values): (Vec<Expr>, Vec<Expr>) = entries.into_iter().unzip();
                let entries = keys.into_iter().zip(self.mixed(values)?).collect();
                return Ok(Expr::new(ExprKind::Map(entries), Ty::map(Ty::Any)));
            }
        };
        Ok(Expr::new(ExprKind::Map(entries), ty))
    }

    fn conditional(&mut self, choice: &Conditional, hint: Option<&Ty>) -> Lowered {
        let condition = self.typed(&choice.cond_expr, &Ty::Bool)?;
        let yes = self.expression(&choice.true_expr, hint)?;
        let no =
            self.expression(&choice.false_expr, hint.or(self.guess(&yes.ty).filter(|ty| *ty.leaf() != Ty::Nothing)))?;
        self.choose(condition, yes, no, hint)
    }

    pub(super) fn choose(&mut self, condition: Expr, yes: Expr, no: Expr, hint: Option<&Ty>) -> Lowered {
        let ty = match (yes.ty.unify(&no.ty), hint) {
            (Some(ty), _) if *ty.leaf() == Ty::Any => return Ok(Expr::conditional(condition, yes, no, ty)),
            (Some(ty), _) => ty,
            (None, Some(hint)) => hint.clone(),
            (None, None) if yes.ty.is_primitive() && no.ty.is_primitive() => Ty::String,
            (None, None) if yes.ty.is_sequence() && no.ty.is_sequence() => Ty::list(Ty::Any),
            (None, None) => Ty::Any,
        };
        let (yes, no) = (self.coerce(yes, &ty)?, self.coerce(no, &ty)?);
        Ok(Expr::conditional(condition, yes, no, ty))
    }

    fn unary(&mut self, operator: UnaryOperator, operand: &Expression) -> Lowered {
        if operator == UnaryOperator::Not {
            return Ok(not(self.typed(operand, &Ty::Bool)?));
        }
        let operand = self.numeric(operand)?;
        let ty = operand.ty.clone();
        Ok(operand
            .as_number()
            .map_or_else(|| Expr::call(Builtin::Negate, [operand], ty), |number| Expr::number(-number)))
    }

    pub(super) fn numeric(&mut self, hcl: &Expression) -> Lowered {
        let expr = self.expression(hcl, Some(&Ty::Int))?;
        match evaluate::convert(&expr, &Ty::Int) {
            Some(integer) => representable(integer),
            None => self.coerce(expr, &Ty::Number),
        }
    }

    fn binary(&mut self, operation: &BinaryOp) -> Lowered {
        use BinaryOperator::*;
        let (left, operator, right) = (&operation.lhs_expr, *operation.operator.value(), &operation.rhs_expr);
        let (left, right) = match operator {
            Eq => return self.equality(left, right),
            NotEq => return self.equality(left, right).map(not),
            And | Or => (self.typed(left, &Ty::Bool)?, self.typed(right, &Ty::Bool)?),
            _ => (self.numeric(left)?, self.numeric(right)?),
        };
        if matches!(operator, And | Or) {
            let computed = evaluate::binary(&left, operator, &right);
            return Ok(computed.unwrap_or_else(|| Expr::binary(left, operator, right, Ty::Bool)));
        }
        let ty = if operator == Div { Ty::Number } else { left.ty.unify(&right.ty).unwrap_or(Ty::Number) };
        // Languages disagree on its sign.
        if operator == Mod && self.program.is_dynamic {
            return Ok(Expr::library("remainder", [left, right], ty));
        }
        if operator == Mod && ty != Ty::Int {
            return Err(unsupported_construct("the remainder of a fraction"));
        }
        if matches!(operator, Div | Mod)
            && fold::constant(&right).is_some_and(|divisor| divisor.as_number() == Some(0.0))
        {
            return Err(wrong_hcl("a division by zero"));
        }
        let (left, right) = (self.coerce(left, &ty)?, self.coerce(right, &ty)?);
        let is_comparison = matches!(operator, Less | LessEq | Greater | GreaterEq);
        let expr = Expr::binary(left, operator, right, if is_comparison { Ty::Bool } else { ty });
        fold::constant(&expr).map(representable).transpose()?;
        Ok(expr)
    }

    fn equality(&mut self, left: &Expression, right: &Expression) -> Lowered {
        // The side with a type of its own goes first, so that the other can take it.
        let (left, right) = if matches!(right, Expression::Bool(_) | Expression::Number(_)) {
            let right = self.expression(right, None)?;
            (self.expression(left, self.guess(&right.ty))?, right)
        } else {
            let left = self.expression(left, None)?;
            (left.clone(), self.expression(right, self.guess(&left.ty))?)
        };
        self.equals(left, right)
    }

    pub(super) fn equals(&mut self, left: Expr, right: Expr) -> Lowered {
        if self.program.is_dynamic {
            return self.equals_at_run_time(left, right);
        }
        if let Some(known) = evaluate::binary(&left, BinaryOperator::Eq, &right) {
            return Ok(known);
        }
        let (left, right) = if left.is_literal() { (right, left) } else { (left, right) };
        let ty = left.ty.unify(&right.ty).or_else(|| (left.ty == Ty::Any).then(|| right.ty.clone()));
        match (&right.kind, ty) {
            (ExprKind::Null, _) => Ok(self.is_null(left)),
            (ExprKind::Bool(value), Some(_)) => {
                self.coerce(left, &Ty::Bool).map(|left| if *value { left } else { not(left) })
            }
            (_, Some(ty)) if ty.is_primitive() => {
                Ok(Expr::binary(self.coerce(left, &ty)?, BinaryOperator::Eq, self.coerce(right, &ty)?, Ty::Bool))
            }
            _ => Err(unsupported_construct(format!("comparing {} with {}", left.ty, right.ty))),
        }
    }

    pub(super) fn is_null(&self, expr: Expr) -> Expr {
        let may_be = match expr.kind {
            ExprKind::Null => return Expr::bool(true),
            ExprKind::Conditional(condition, yes, no) => {
                let (yes, no) = (self.is_null(*yes), self.is_null(*no));
                return match (&yes.kind, &no.kind) {
                    (a, b) if a == b => yes,
                    (ExprKind::Bool(true), ExprKind::Bool(false)) => *condition,
                    (ExprKind::Bool(false), ExprKind::Bool(true)) => not(*condition),
                    _ => Expr::conditional(*condition, yes, no, Ty::Bool),
                };
            }
            _ if self.program.is_dynamic => self.may_be_null(&expr),
            ExprKind::Name(id) => self.program.symbol(id).is_nullable,
            ExprKind::Field(ref base, ref name) => lookup::property(self.catalog.package, &base.ty, name)
                .is_some_and(|property| property.output != Presence::Required),
            _ => false,
        };
        if may_be || expr.ty == Ty::Any { Expr::call(Builtin::IsNull, [expr], Ty::Bool) } else { Expr::bool(false) }
    }
}

/// Terraform composes the letters of every string.
pub fn normalized(text: &str) -> Expr {
    Expr::text(text.nfc().collect::<String>())
}

fn common_type<'e>(values: impl IntoIterator<Item = &'e Expr>) -> Option<Ty> {
    let common = values.into_iter().try_fold(Ty::Nothing, |ty, value| ty.unify(&value.ty).filter(|_| !value.is_null()));
    // Converting to a type with `Any` in it would settle what the context may still ask otherwise.
    common.filter(|ty| !ty.contains(&|ty| *ty == Ty::Any))
}

pub fn not(condition: Expr) -> Expr {
    match condition.kind {
        ExprKind::Bool(value) => Expr::bool(!value),
        ExprKind::Call(Builtin::Not, mut operand) => operand.remove(0),
        ExprKind::Binary(left, BinaryOperator::Eq, right) => {
            Expr::binary(*left, BinaryOperator::NotEq, *right, Ty::Bool)
        }
        _ => Expr::call(Builtin::Not, [condition], Ty::Bool),
    }
}

pub fn representable(expr: Expr) -> Lowered {
    match expr.as_number() {
        Some(number) if number.abs() > MAX_EXACT => Err(unsupported_construct("a number too large to stay exact")),
        _ => Ok(expr),
    }
}
