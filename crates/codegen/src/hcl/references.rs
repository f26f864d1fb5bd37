//! References, and the attributes, indexes and splats that follow them.

use hcl_edit::expr::{Expression, TraversalOperator};
use model::{Presence, Side};

use super::catalog::invoked_kind;
use super::{Lowered, Lowerer, Referent, contradiction, not_in_package, unsupported_construct, wrong_hcl};
use crate::program::lookup::is_enum;
use crate::program::{Cause, Expr, ExprKind, MAX_DEPTH, Ty, evaluate, fold};

#[derive(Clone, Copy)]
pub enum Step<'h> {
    Name(&'h str),
    Position(u64),
    Index(&'h Expression),
    /// `[*]`, which applies all that follows to each element.
    Splat,
    /// `.*`, which applies the names and numbers that follow.
    LegacySplat,
}

impl<'h> Step<'h> {
    pub fn text(self) -> Option<&'h str> {
        match self {
            Self::Name(name) => Some(name),
            Self::Index(key) => key.as_str(),
            _ => None,
        }
    }

    pub fn position(self) -> Option<u64> {
        match self {
            Self::Position(position) => Some(position),
            Self::Index(key) => key.as_number()?.as_u64(),
            _ => None,
        }
    }
}

/// Splits an expression into its start and the steps from there, unless they are too many.
pub fn steps(hcl: &Expression) -> Option<(&Expression, Vec<Step<'_>>)> {
    let Expression::Traversal(traversal) = hcl else { return Some((hcl, Vec::new())) };
    let steps = traversal.operators.iter().map(|operator| match operator.value() {
        TraversalOperator::GetAttr(name) => Step::Name(name.as_str()),
        TraversalOperator::LegacyIndex(position) => Step::Position(*position.value()),
        TraversalOperator::Index(key) => Step::Index(key),
        TraversalOperator::FullSplat(_) => Step::Splat,
        TraversalOperator::AttrSplat(_) => Step::LegacySplat,
    });
    (traversal.operators.len() < MAX_DEPTH).then(|| (&traversal.expr, steps.collect()))
}

impl Lowerer<'_> {
    pub(super) fn reference(&mut self, hcl: &Expression, hint: Option<&Ty>) -> Lowered {
        let (start, steps) = steps(hcl).ok_or_else(Cause::too_large)?;
        let Some(root) = start.as_variable().map(|root| root.as_str()) else {
            let start = self.expression(start, None)?;
            return self.follow(start, &steps);
        };
        if let Some((_, value)) = self.scope.iter().rfind(|(name, _)| name == root) {
            return self.follow(value.clone(), &steps);
        }
        let length = if invoked_kind(root).is_some() { 2 } else { 1 };
        let names: Vec<&str> = steps.iter().take(length).map_while(|step| step.text()).collect();
        match (root, &names[..]) {
            ("each" | "count" | "self", _) => {
                return Err(wrong_hcl(format!("`{root}` means nothing where it is used")));
            }
            ("path" | "terraform", [name]) if self.migration.is_some() => return self.surroundings(root, name),
            ("path", ["module" | "root" | "cwd"]) => return Ok(Expr::text(".")),
            (_, names) if names.len() < length => return Err(wrong_hcl(format!("`{root}` alone refers to nothing"))),
            _ => {}
        }
        let (address, rest) = (format!("{root}.{}", names.join(".")), &steps[length..]);
        match self.sources.get(&address) {
            _ if self.migration.is_some() => {
                let value = self.declared(&address)?;
                self.follow(value, rest)
            }
            Some(Referent::Variable(block)) if !rest.is_empty() && super::variables::is_untyped(block) => {
                self.undeclared(&address, rest, hint)
            }
            Some(Referent::Variable(_) | Referent::Local(_) | Referent::Member(_)) => {
                let value = self.resolve(&address, hint.filter(|_| rest.is_empty()))?;
                self.follow(value, rest)
            }
            _ => self.undeclared(&address, rest, hint),
        }
    }

    pub(super) fn follow(&mut self, start: Expr, steps: &[Step]) -> Lowered {
        let (mut value, mut rest) = (start, steps);
        while let [step, after @ ..] = rest {
            rest = after;
            value = match *step {
                Step::Name(name) => self.attribute_of(value, name)?,
                Step::Position(position) => self.index_of(value, Expr::number(position as f64))?,
                Step::Index(key) => {
                    let key =
                        self.expression(key, self.guess(if value.ty.is_sequence() { &Ty::Int } else { &Ty::String }))?;
                    self.index_of(value, key)?
                }
                Step::Splat | Step::LegacySplat => {
                    let is_inside =
                        |next: &&Step| matches!(step, Step::Splat) || matches!(next, Step::Name(_) | Step::Position(_));
                    let (inside, outside) = rest.split_at(rest.iter().take_while(is_inside).count());
                    rest = outside;
                    self.nested(|this| this.splat(value, inside))?
                }
            };
        }
        Ok(value)
    }

    fn splat(&mut self, value: Expr, steps: &[Step]) -> Lowered {
        let list = match value.ty {
            Ty::List(_) | Ty::Set(_) => value,
            Ty::Any if self.program.is_dynamic => Expr::library("splat", [value], Ty::list(Ty::Any)),
            Ty::Any => value.converted(Ty::list(Ty::Any)),
            _ => self.list_of_one(value),
        };
        if steps.is_empty() {
            return Ok(list);
        }
        let unrolls = matches!(list.kind, ExprKind::List(_) | ExprKind::Conditional(..));
        self.comprehend(list, ["key", "item"], unrolls, &mut |this, _, item| Ok(this.follow(item, steps)?.into()))
    }

    /// A list that is empty if the value is null.
    fn list_of_one(&self, value: Expr) -> Expr {
        let (element, is_null) = (value.ty.clone(), self.is_null(value.clone()));
        let (none, one) = (Expr::list(Vec::new(), element.clone()), Expr::list(vec![value], element.clone()));
        Expr::conditional(is_null, none, one, Ty::list(element))
    }

    pub(super) fn attribute_of(&mut self, base: Expr, name: &str) -> Lowered {
        let (base, key) = (self.part_holder(base), Expr::text(name));
        match &base.ty {
            Ty::Map(_) | Ty::Record(_) if matches!(&base.kind, ExprKind::Map(all) if evaluate::sorted_entries(all).is_some()) => {
                evaluate::select(&base, &key).ok_or_else(|| wrong_hcl(format!("an object has no `{name}`")))
            }
            Ty::Record(fields) => match fields.iter().find(|(field, _)| field == name) {
                Some((_, ty)) => Ok(base.clone().field(name, ty.clone())),
                None => Err(wrong_hcl(format!("an object has no `{name}`"))),
            },
            Ty::Map(_) | Ty::Any if self.is_trying && !base.ty.leaf().is_handle() => self.element_or_failure(base, key),
            Ty::Component(interface) => match interface.outputs.iter().find(|output| output.terraform == name) {
                Some(output) => Ok(base.clone().field(&output.name, output.ty.clone())),
                None => Err(unsupported_construct(format!("the module's output `{name}`, which was not converted"))),
            },
            Ty::Map(_) => Ok(base.index(key)),
            Ty::Any => Ok(base.converted(Ty::map(Ty::Any)).index(key)),
            Ty::Resource(_) | Ty::Invoke(_) | Ty::Result(_) | Ty::Object(_) => self.property_of(base, name),
            _ if base.any(&|part| matches!(part.kind, ExprKind::Name(id) if self.guessed.contains(&id))) => {
                Err(unsupported_construct(format!("`{name}` of a value whose type the example does not give")))
            }
            other => Err(contradiction(format!("`{name}` is read from {other}, which has no attributes"))),
        }
    }

    fn property_of(&mut self, base: Expr, name: &str) -> Lowered {
        let slot = self.catalog.slot(&base.ty, name).filter(|slot| slot.property.output != Presence::Absent);
        let Some(slot) = slot else {
            let (owner, is_exported) = self.catalog.exported_output(&base.ty, name);
            return match base.ty {
                Ty::Resource(_) if name == "id" && is_exported => Ok(base.field("id", Ty::String)),
                _ if is_exported => Err(not_in_package(format!("it has no output for {owner}.{name}"))),
                _ => Err(contradiction(format!("{owner} has no attribute `{name}`"))),
            };
        };
        if is_enum(self.catalog.package, &slot.property.ty) {
            return Err(unsupported_construct(format!("reading the enum `{name}`")));
        }
        let value = base.field(&slot.property.name, self.type_of(&slot.property.ty, Side::Output));
        Ok(if slot.flatten { self.list_of_one(value) } else { value })
    }

    pub(super) fn index_of(&mut self, base: Expr, key: Expr) -> Lowered {
        if self.needs_checked_index(&base, &key) {
            return self.element_or_failure(base, key);
        }
        let is_used_as_list = base.ty == Ty::Any && key.ty.is_number();
        if !base.ty.is_sequence() && !is_used_as_list {
            if let (Some(position), Some(_)) = (key.as_position(), self.catalog.slot(&base.ty, "t0")) {
                return self.attribute_of(base, &format!("t{position}"));
            }
            let key = self.coerce(key, &Ty::String)?;
            return match (key.as_text(), &base.ty) {
                (Some(name), _) => self.attribute_of(base, name),
                (None, _) => {
                    Ok(self.coerce(base.clone(), &Ty::map(base.ty.element().cloned().unwrap_or(Ty::Any)))?.index(key))
                }
            };
        }
        let key = self.coerce(key, &Ty::Int)?;
        if fold::constant(&key).and_then(|key| key.as_number()).is_some_and(|position| position < 0.0) {
            return Err(wrong_hcl("an index is negative"));
        }
        match &base.kind {
            // A list of at most one, which programs see as its element.
            ExprKind::Conditional(_, none, one)
                if key.as_position() == Some(0) && none.kind == ExprKind::List(Vec::new()) =>
            {
                self.index_of((**one).clone(), key)
            }
            ExprKind::List(_) if key.is_literal() => {
                evaluate::select(&base, &key).ok_or_else(|| wrong_hcl("an index is out of range"))
            }
            _ if base.ty == Ty::Any => Ok(base.converted(Ty::list(Ty::Any)).index(key)),
            _ if base.ty.contains(&|ty| matches!(ty, Ty::Any | Ty::Nothing)) => {
                Ok(self.untyped(base, false)?.index(key))
            }
            _ => Ok(base.index(key)),
        }
    }
}
