//! What `for` expressions, splats, dynamic blocks and `for_each` share.

use hcl_edit::expr::{Expression, ForExpr};

use super::{Lowered, Lowerer, unsupported_construct};
use crate::print::is_pairs;
use crate::program::{Expr, ExprKind, For, Loop, Ty, evaluate, fold};

/// What one turn of a loop gives.
pub struct Item {
    pub filter: Option<Expr>,
    pub key: Option<Expr>,
    pub value: Expr,
}

/// Is given the key and the value of the turn.
type Turn<'f, L> = &'f mut dyn FnMut(&mut L, Expr, Expr) -> Lowered<Item>;

impl From<Expr> for Item {
    fn from(value: Expr) -> Self {
        Self { filter: None, key: None, value }
    }
}

impl Lowerer<'_> {
    /// Brings an object such as `each` into scope.
    pub(super) fn bind<const N: usize>(&mut self, name: &str, fields: [(&str, Expr); N]) {
        let ty = Ty::Record(fields.iter().map(|(name, value)| ((*name).to_owned(), value.ty.clone())).collect());
        let entries = fields.into_iter().map(|(name, value)| (Expr::text(name), value)).collect();
        self.scope.push((name.to_owned(), Expr::new(ExprKind::Map(entries), ty)));
    }

    /// A loop, and what HCL sees as its key and its value.
    pub(super) fn open_loop(&mut self, over: Expr, key_name: &str, value_name: &str) -> Lowered<(Loop, Expr, Expr)> {
        let element = over.ty.element().ok_or_else(|| self.mismatch(&over, &Ty::list(Ty::Any)))?.clone();
        let key = match (over.ty.is_map(), key_name) {
            (true, _) if is_pairs(&over) => self.program.declare(key_name, "value", Ty::Any),
            (true, _) => self.program.declare(key_name, "value", Ty::String),
            (false, "key") => self.program.declare("index", "value", Ty::Int),
            (false, _) => self.program.declare(key_name, "value", Ty::Int),
        };
        let value = self.program.declare(value_name, "item", element);
        let seen_key = self.program.refer(if matches!(over.ty, Ty::Set(_)) { value } else { key });
        Ok((Loop { key, value, over }, seen_key, self.program.refer(value)))
    }

    pub(super) fn for_expression(&mut self, each: &ForExpr, hint: Option<&Ty>) -> Lowered {
        if each.grouping {
            return self.grouped(each);
        }
        let names = (each.intro.key_var.as_ref().map(|key| key.as_str()), each.intro.value_var.as_str());
        let made = self.for_loop(&each.intro.collection_expr, names, &mut |this| {
            Ok(Item {
                filter: each.cond.as_ref().map(|filter| this.typed(&filter.expr, &Ty::Bool)).transpose()?,
                key: each.key_expr.as_ref().map(|key| this.typed(key, &Ty::String)).transpose()?,
                value: this.expression(&each.value_expr, hint.and_then(Ty::element))?,
            })
        })?;
        // With no turn to show it, nothing has said that the result is a map.
        if each.key_expr.is_some() && made.ty.is_sequence() { self.map_of(Vec::new()) } else { Ok(made) }
    }

    pub(super) fn for_loop(
        &mut self,
        collection: &Expression,
        (key_name, value_name): (Option<&str>, &str),
        turn: &mut dyn FnMut(&mut Self) -> Lowered<Item>,
    ) -> Lowered {
        let hint = if key_name.is_some() { Ty::map(Ty::String) } else { Ty::list(Ty::String) };
        let over = self.expression(collection, self.guess(&hint))?;
        self.comprehend(over, [key_name.unwrap_or("key"), value_name], false, &mut |this, key, value| {
            this.scope.extend(key_name.map(|name| (name.to_owned(), key)));
            this.scope.push((value_name.to_owned(), value));
            turn(this)
        })
    }

    /// A list or a map made of a collection. `unrolls` asks for no loop where the collection is written out.
    pub(super) fn comprehend(&mut self, over: Expr, names: [&str; 2], unrolls: bool, turn: Turn<Self>) -> Lowered {
        let is_mixed = matches!(over.ty, Ty::Record(_)) || over.ty.contains(&|ty| matches!(ty, Ty::Any | Ty::Nothing));
        let is_written_out = matches!(over.kind, ExprKind::List(_) | ExprKind::Conditional(..));
        let unrolls = unrolls && (is_written_out || !self.program.is_dynamic);
        if unrolls || is_mixed && !self.program.is_dynamic {
            let spelled = self.spelled_out(over.clone());
            let is_set = matches!(spelled.ty, Ty::Set(_));
            let entry = |(at, item): (usize, Expr)| (if is_set { item.clone() } else { Expr::int(at) }, item);
            let entries = match spelled.kind {
                ExprKind::Null => Some(Vec::new()),
                ExprKind::List(items) => Some(items.into_iter().enumerate().map(entry).collect()),
                ExprKind::Map(entries) => evaluate::sorted_entries(&entries),
                ExprKind::Conditional(condition, yes, no) => {
                    let yes = self.nested(|this| this.comprehend(*yes, names, unrolls, turn))?;
                    let no = self.nested(|this| this.comprehend(*no, names, unrolls, turn))?;
                    return self.choose(*condition, yes, no, None);
                }
                _ => None,
            };
            if let Some(entries) = entries {
                return self.unrolled(entries, turn);
            }
        }
        let over = self.iterable(over)?;
        let (each, key, value) = self.open_loop(over, names[0], names[1])?;
        let Item { filter, key, value } = self.turn(turn, key, value)?;
        Ok(For { each, filter, key, value }.into_expr())
    }

    fn turn(&mut self, turn: Turn<Self>, key: Expr, value: Expr) -> Lowered<Item> {
        let outer = self.scope.len();
        let item = turn(self, key, value);
        self.scope.truncate(outer);
        item
    }

    /// Elements of different types cannot share the body of a loop, so each gets its own.
    fn unrolled(&mut self, entries: Vec<(Expr, Expr)>, turn: Turn<Self>) -> Lowered {
        let (mut items, mut keyed) = (Vec::new(), Vec::<(Expr, Expr)>::new());
        for (key, value) in entries {
            let item = self.turn(turn, key, value)?;
            let value = self.checked(item.value)?;
            match (item.filter.map_or(Some(Expr::bool(true)), |filter| fold::constant(&filter)), item.key) {
                (None, _) => return Err(unsupported_construct("a filter on values of mixed types")),
                (Some(holds), _) if holds != Expr::bool(true) => {}
                (_, None) => items.push(value),
                (_, Some(key)) => {
                    keyed.retain(|(other, _)| *other != key);
                    keyed.push((key, value));
                }
            }
        }
        if keyed.is_empty() { self.list_of(items) } else { self.map_of(keyed) }
    }
}
