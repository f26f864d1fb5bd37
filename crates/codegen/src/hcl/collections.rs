//! Terraform's functions on collections, and those that choose among values.

use hcl_edit::expr::{BinaryOperator, Expression};

use super::expressions::not;
use super::functions::{arithmetic, unsupported_function};
use super::loops::Item;
use super::{Lowered, Lowerer};
use crate::program::{Builtin, Expr, ExprKind, Ty, evaluate};

impl Lowerer<'_> {
    pub(super) fn collection_function(&mut self, name: &str, arguments: &[&Expression], hint: Option<&Ty>) -> Lowered {
        let strings = Ty::list(Ty::String);
        let list_hint = hint.filter(|hint| hint.is_sequence()).unwrap_or(&strings);
        match (name, arguments) {
            ("length", [value]) => self.expression(value, Some(&strings)).and_then(|value| self.length(value)),
            ("tolist", [list]) => {
                self.list(list, list_hint).map(|list| list.clone().with_type(Ty::list(element(&list))))
            }
            ("toset", [list]) => self.list(list, list_hint).and_then(|list| self.set_of(list)),
            ("sort", [list]) => Ok(Expr::call(Builtin::Sort, [self.typed(list, &strings)?], strings)),
            ("distinct", [list]) => {
                let list = self.list_of_primitives(list, list_hint)?;
                Ok(Expr::call(Builtin::Distinct, [list.clone()], list.ty))
            }
            ("contains", [list, value]) => {
                let list = self.list_of_primitives(list, &strings)?;
                Ok(Expr::call(Builtin::Contains, [list.clone(), self.typed(value, &element(&list))?], Ty::Bool))
            }
            ("element", [list, position]) => {
                let list = self.list(list, &Ty::list(hint.cloned().unwrap_or(Ty::String)))?;
                let (position, length) = (self.typed(position, &Ty::Int)?, self.length(list.clone())?);
                let stays = position.as_position() == Some(0) || length.as_position() == Some(0);
                self.index_of(list, if stays { position } else { arithmetic(position, BinaryOperator::Mod, length) })
            }
            ("reverse", [list]) => self
                .list(list, list_hint)
                .map(|list| Expr::call(Builtin::Reverse, [list.clone()], Ty::list(element(&list)))),
            ("alltrue" | "anytrue", [list]) => {
                let both = [self.typed(list, &Ty::list(Ty::Bool))?, Expr::bool(name == "anytrue")];
                let found = Expr::call(Builtin::Contains, both, Ty::Bool);
                Ok(if name == "anytrue" { found } else { not(found) })
            }
            ("coalescelist", [_, ..]) => {
                let lists = spliced(name, arguments);
                let (last, earlier) = lists.split_last().ok_or_else(|| unsupported_function(name))?;
                earlier.iter().try_rfold(self.list(last, list_hint)?, |later, list| {
                    let list = self.list(list, list_hint)?;
                    let is_filled =
                        Expr::binary(self.length(list.clone())?, BinaryOperator::Greater, Expr::int(0), Ty::Bool);
                    self.choose(is_filled, list, later, hint).and_then(|chosen| self.checked(chosen))
                })
            }
            ("one", [list]) => self.list(list, &strings).and_then(|list| self.only_element(list)),
            ("slice", [list, start, end]) => {
                let all = [self.list(list, list_hint)?, self.typed(start, &Ty::Int)?, self.typed(end, &Ty::Int)?];
                let ty = all[0].ty.clone();
                Ok(Expr::call(Builtin::Slice, all, ty))
            }
            ("range", [end]) => {
                Ok(Expr::call(Builtin::Range, [Expr::int(0), self.typed(end, &Ty::Int)?], Ty::list(Ty::Int)))
            }
            ("range", [start, end]) => Ok(Expr::call(
                Builtin::Range,
                [self.typed(start, &Ty::Int)?, self.typed(end, &Ty::Int)?],
                Ty::list(Ty::Int),
            )),
            ("compact", [list]) => {
                let list = self.typed(list, &strings)?;
                self.comprehend(list, ["key", "item"], false, &mut |this, _, value| {
                    Ok(Item { filter: Some(not(this.equals(value.clone(), Expr::text(""))?)), key: None, value })
                })
            }
            ("concat", [_, ..]) => {
                let lists = arguments.iter().map(|list| self.list(list, list_hint)).collect::<Lowered<_>>()?;
                self.combine(Builtin::Concat, lists, hint)
            }
            ("flatten", [list]) => {
                self.expression(list, Some(&Ty::list(list_hint.clone()))).and_then(|list| self.flatten(list, hint))
            }
            ("formatlist", [pattern, values @ ..]) => self.format_list(pattern, values),
            _ => self.map_function(name, arguments, hint),
        }
    }

    fn map_function(&mut self, name: &str, arguments: &[&Expression], hint: Option<&Ty>) -> Lowered {
        let strings = Ty::map(Ty::String);
        let map_hint = hint.filter(|hint| hint.is_map()).unwrap_or(&strings);
        match (name, arguments) {
            ("tomap", [map]) => self.expression(map, Some(map_hint)),
            ("keys", [map]) => {
                let map = self.expression(map, Some(&strings))?;
                let map = if map.ty.is_map() { map } else { self.coerce(map, &Ty::map(Ty::Any))? };
                Ok(Expr::call(Builtin::Keys, [map], Ty::list(Ty::String)))
            }
            ("values", [map]) => {
                let map = self.expression(map, Some(&strings))?;
                self.comprehend(map, ["key", "value"], false, &mut |_, _, value| Ok(value.into()))
            }
            ("zipmap", [keys, values]) => {
                let (keys, values) =
                    (self.typed(keys, &Ty::list(Ty::String))?, self.list(values, &Ty::list(Ty::String))?);
                self.comprehend(keys, ["index", "name"], false, &mut |this, position, key| {
                    Ok(Item { filter: None, key: Some(key), value: this.index_of(values.clone(), position)? })
                })
            }
            ("merge", [_, ..]) => {
                let maps = arguments.iter().map(|map| self.expression(map, Some(map_hint))).collect::<Lowered<_>>()?;
                self.combine(Builtin::Merge, maps, hint)
            }
            ("lookup", [map, key, fallback @ ..]) if fallback.len() < 2 => {
                let map = self.expression(map, Some(&Ty::map(hint.cloned().unwrap_or(Ty::String))))?;
                let key = self.typed(key, &Ty::String)?;
                match fallback.first() {
                    Some(fallback) => {
                        self.expression(fallback, map.ty.element()).and_then(|other| self.lookup(map, key, other))
                    }
                    None => self.index_of(map, key),
                }
            }
            ("coalesce", [_, ..]) => self.nested(|this| this.coalesce(&spliced(name, arguments), hint)),
            ("try", [_, ..]) => self.nested(|this| this.first_that_works(arguments, hint)),
            _ => Err(unsupported_function(name)),
        }
    }

    /// A list whose elements have one type.
    fn list(&mut self, hcl: &Expression, hint: &Ty) -> Lowered {
        let list = self.expression(hcl, Some(hint))?;
        match list.ty.element().filter(|_| list.ty.is_sequence()) {
            Some(Ty::Nothing | Ty::Any) | None => self.coerce(list, hint),
            Some(_) => Ok(list),
        }
    }

    fn list_of_primitives(&mut self, hcl: &Expression, hint: &Ty) -> Lowered {
        let list = self.list(hcl, hint)?;
        if element(&list).is_primitive() {
            Ok(list)
        } else {
            Err(unsupported_function("comparing objects or collections"))
        }
    }

    fn length(&mut self, value: Expr) -> Lowered {
        match &value.ty {
            Ty::Record(fields) => Ok(Expr::int(fields.len())),
            Ty::String => Ok(Expr::call(Builtin::TextLength, [value], Ty::Int)),
            ty if ty.element().is_some() => Ok(computed(Builtin::Length, vec![value], Ty::Int)),
            other => Err(unsupported_function(format!("length, of {other}"))),
        }
    }

    /// Terraform goes through a set of primitives in sorted order.
    fn set_of(&mut self, list: Expr) -> Lowered {
        let ty = Ty::Set(Box::new(element(&list)));
        let is_one =
            matches!(list.ty, Ty::Set(_)) || matches!(list.kind, ExprKind::Call(Builtin::Range | Builtin::Keys, _));
        let holds_outputs = list.is_eventual && matches!(list.kind, ExprKind::List(_));
        if is_one || !matches!(element(&list), Ty::String | Ty::Int) || holds_outputs {
            return Ok(list.with_type(ty));
        }
        Ok(computed(Builtin::Sort, vec![computed(Builtin::Distinct, vec![list], ty.clone())], ty))
    }

    /// Concatenates lists or merges maps.
    fn combine(&mut self, builtin: Builtin, parts: Vec<Expr>, hint: Option<&Ty>) -> Lowered {
        let is_right = |ty: &&Ty| if builtin == Builtin::Merge { ty.is_map() } else { ty.is_sequence() };
        let common = parts.iter().try_fold(Ty::Nothing, |ty, part| ty.unify(&part.ty));
        let ty = match hint.filter(is_right).filter(|_| common.is_none()).or(common.as_ref().filter(is_right)) {
            Some(ty) if *ty.leaf() != Ty::Nothing => ty.clone(),
            _ => {
                let spelled: Vec<Expr> = parts.iter().map(|part| self.spelled_out(part.clone())).collect();
                match evaluate::call(&builtin, &spelled, &Ty::Any).map(|whole| whole.kind) {
                    Some(ExprKind::List(items)) => return self.list_of(items),
                    Some(ExprKind::Map(entries)) => return self.map_of(entries),
                    _ if builtin == Builtin::Merge => Ty::map(Ty::String),
                    _ => Ty::list(Ty::String),
                }
            }
        };
        let parts = parts.into_iter().filter(|part| !part.is_null()).map(|part| self.coerce(part, &ty));
        let mut parts = parts.collect::<Lowered<Vec<_>>>()?;
        match parts.len() {
            0 => Err(unsupported_function("combining nothing but null")),
            1 => Ok(parts.remove(0)),
            _ => Ok(Expr::call(builtin, parts, ty)),
        }
    }

    fn flatten(&mut self, list: Expr, hint: Option<&Ty>) -> Lowered {
        match (list.ty.element().filter(|_| list.ty.is_sequence()), &list.kind) {
            (Some(Ty::Any | Ty::List(_) | Ty::Set(_)), ExprKind::List(items)) if !items.is_empty() => {
                let parts = items.iter().map(|item| match item.ty.is_sequence() {
                    true => self.nested(|this| this.flatten(item.clone(), hint)),
                    false => self.list_of(vec![item.clone()]),
                });
                let parts = parts.collect::<Lowered<_>>()?;
                self.combine(Builtin::Concat, parts, hint)
            }
            (Some(inner @ (Ty::List(_) | Ty::Set(_))), _) => {
                let flat = Expr::call(Builtin::Flatten, [list.clone()], inner.clone());
                self.nested(|this| this.flatten(flat, hint))
            }
            (Some(Ty::Any) | None, _) => Err(unsupported_function("flatten, of values of any type")),
            _ => Ok(list),
        }
    }

    fn format_list(&mut self, pattern: &Expression, values: &[&Expression]) -> Lowered {
        let hint = Ty::list(Ty::String);
        let values = values.iter().map(|value| self.expression(value, Some(&hint))).collect::<Lowered<Vec<_>>>()?;
        let leading = values.iter().find(|value| value.ty.is_sequence());
        let leading = leading.ok_or_else(|| unsupported_function("formatlist, of no list"))?;
        let over = leading.clone().with_type(Ty::list(element(leading)));
        self.comprehend(over, ["index", "item"], false, &mut |this, position, item| {
            let row = values.iter().map(|value| match value.ty.is_sequence() {
                true if value == leading => Ok(item.clone()),
                true => this.index_of(value.clone(), position.clone()),
                false => Ok(value.clone()),
            });
            let row = row.collect::<Lowered<_>>()?;
            this.format(pattern, row).map(Item::from)
        })
    }

    fn lookup(&mut self, map: Expr, key: Expr, fallback: Expr) -> Lowered {
        let spelled = if map.ty.is_map() { map.clone() } else { self.spelled_out(map.clone()) };
        if let Some(found) = evaluate::call(&Builtin::Lookup, &[spelled, key.clone(), fallback.clone()], &Ty::Any) {
            return Ok(found);
        }
        if let (Ty::Object(_), Some(name)) = (&map.ty, key.as_text()) {
            return if self.catalog.slot(&map.ty, name).is_some() {
                self.attribute_of(map, name)
            } else {
                Ok(fallback)
            };
        }
        let ty = map.ty.element().cloned().unwrap_or(Ty::Any);
        let map = self.coerce(map, &Ty::map(ty.clone()))?;
        if fallback.is_null() || !ty.is_primitive() {
            let has_key = Expr::call(Builtin::HasKey, [map.clone(), key.clone()], Ty::Bool);
            return self.choose(has_key, map.index(key), fallback, None);
        }
        Ok(Expr::call(Builtin::Lookup, [map, key, self.coerce(fallback, &ty)?], ty))
    }

    /// The first value that is neither null nor empty text.
    fn coalesce(&mut self, values: &[&Expression], hint: Option<&Ty>) -> Lowered {
        let first = self.expression(values[0], hint)?;
        if values.len() == 1 {
            return Ok(first);
        }
        let others = self.nested(|this| this.coalesce(&values[1..], hint))?;
        if let ExprKind::Conditional(condition, yes, no) = &first.kind
            && no.is_null()
            && yes.ty != Ty::String
        {
            return self.choose((**condition).clone(), (**yes).clone(), others, hint);
        }
        // In every language, text that is null reads as empty or differs from it.
        let mut is_set = not(self.is_null(first.clone()));
        if first.ty == Ty::String {
            let is_filled = not(self.equals(first.clone(), Expr::text(""))?);
            let both = evaluate::binary(&is_set, BinaryOperator::And, &is_filled);
            is_set = both.unwrap_or_else(|| Expr::binary(is_set, BinaryOperator::And, is_filled, Ty::Bool));
        }
        self.choose(is_set, first, others, hint)
    }

    /// `try`, for a missing key, a missing element, or an attribute that an object plainly lacks.
    fn first_that_works(&mut self, values: &[&Expression], hint: Option<&Ty>) -> Lowered {
        let first = self.expression(values[0], hint);
        if values.len() == 1 {
            return first;
        }
        let others = self.nested(|this| this.first_that_works(&values[1..], hint))?;
        let first = match first {
            Err(cause) if cause.is_upstream_fault => return Ok(others),
            first => first?,
        };
        let (mut guards, mut part) = (Vec::new(), &first);
        loop {
            part = match &part.kind {
                ExprKind::Name(_) => break,
                _ if part.is_literal() => break,
                ExprKind::Field(base, _) => {
                    guards.push(not(self.is_null((**base).clone())));
                    base
                }
                ExprKind::Index(base, key) if base.ty.is_map() => {
                    guards.push(Expr::call(Builtin::HasKey, [(**base).clone(), (**key).clone()], Ty::Bool));
                    base
                }
                ExprKind::Index(base, key) => {
                    guards.push(Expr::binary(
                        self.length((**base).clone())?,
                        BinaryOperator::Greater,
                        (**key).clone(),
                        Ty::Bool,
                    ));
                    base
                }
                _ => return Err(unsupported_function("try, around anything but a reference")),
            };
        }
        let guards = guards.into_iter().rev().filter(|guard| *guard != Expr::bool(true));
        let works = guards.reduce(|all, guard| Expr::binary(all, BinaryOperator::And, guard, Ty::Bool));
        self.choose(works.unwrap_or(Expr::bool(true)), first, others, hint)
    }
}

/// The arguments, with those of any call of the same function in its place. `f(f(a, b), c)` chooses as `f(a, b, c)`
/// does, and would write `a` out twice as often.
fn spliced<'h>(name: &str, arguments: &[&'h Expression]) -> Vec<&'h Expression> {
    let (mut waiting, mut flat): (Vec<&Expression>, _) = (arguments.iter().rev().copied().collect(), Vec::new());
    while let Some(argument) = waiting.pop() {
        let call = argument.as_func_call().filter(|call| call.name.namespace.is_empty() && !call.args.expand_final());
        match call.filter(|call| call.name.name.as_str() == name && !call.args.is_empty()) {
            Some(call) => waiting.extend(call.args.iter().collect::<Vec<_>>().into_iter().rev()),
            None => flat.push(argument),
        }
    }
    flat
}

fn element(list: &Expr) -> Ty {
    list.ty.element().cloned().unwrap_or(Ty::Any)
}

/// The value of a call if its arguments are written out, and otherwise the call.
fn computed(builtin: Builtin, arguments: Vec<Expr>, ty: Ty) -> Expr {
    evaluate::call(&builtin, &arguments, &ty).unwrap_or_else(|| Expr::call(builtin, arguments, ty))
}
