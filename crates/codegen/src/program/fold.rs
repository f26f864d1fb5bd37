//! Works out whatever needs no outside value. YAML has no loops or conditions, so it depends on this.

use std::collections::BTreeMap;

use hcl_edit::expr::BinaryOperator;

use super::{
    Action, Argument, Cause, Declaration, Expr, ExprKind, For, Id, Loop, MAX_DEPTH, MAX_SIZE, Program, Repeat,
    Statement, Ty, evaluate,
};

/// More copies than this no longer make an example.
const MAX_INSTANCES: usize = 32;

type Folded = Result<Expr, Cause>;

pub struct Folder {
    /// Names that are replaced wherever they stand: loop variables and unrolled resources.
    replaced: BTreeMap<Id, Expr>,
    /// Names that stay, unless a computation needs their value.
    known: BTreeMap<Id, Expr>,
    work: usize,
    max_work: usize,
}

/// The value of an expression that refers to nothing.
pub fn constant(expr: &Expr) -> Option<Expr> {
    Folder::new(20 * MAX_SIZE).fold(expr).ok().filter(Expr::is_literal)
}

/// Prints the unrolled program. Where that fails, config values give way to their defaults, as few as will do.
pub fn with_constants<T>(program: &Program, print: impl Fn(&Program) -> Result<T, Cause>) -> Result<T, Cause> {
    let attempt = |pinned: &[Id]| print(&unroll(program, pinned)?);
    let has_default = |statement: &&Statement| matches!(statement.action, Action::Config { default: Some(_), .. });
    let mut pinned: Vec<Id> = program.statements.iter().filter(has_default).map(|statement| statement.id).collect();
    let mut printed = match attempt(&[]) {
        Err(_) if !pinned.is_empty() => attempt(&pinned)?,
        first => return first,
    };
    for freed in pinned.clone().into_iter().take(MAX_INSTANCES) {
        let fewer: Vec<Id> = pinned.iter().copied().filter(|id| *id != freed).collect();
        if let Ok(code) = attempt(&fewer) {
            (printed, pinned) = (code, fewer);
        }
    }
    Ok(printed)
}

/// The program with one statement for each instance of a resource. Config values among `pinned`
/// become locals that hold their defaults.
fn unroll(program: &Program, pinned: &[Id]) -> Result<Program, Cause> {
    // Nested loops and text that doubles would otherwise make megabytes of a few lines.
    let max_size = 2000 + MAX_INSTANCES * program.size();
    let mut folder = Folder::new(20 * max_size);
    let mut unrolled = program.clone();
    for statement in std::mem::take(&mut unrolled.statements) {
        let (id, comment) = (statement.id, statement.comment);
        match statement.action {
            Action::Config { default: Some(value), .. } if pinned.contains(&id) => {
                folder.define(&mut unrolled, id, comment, &value)?;
            }
            Action::Local(value) => folder.define(&mut unrolled, id, comment, &value)?,
            Action::Output(value) => unrolled.push(id, comment, Action::Output(folder.fold(&value)?)),
            Action::Declare(declaration) => folder.declare(&mut unrolled, id, comment, &declaration)?,
            config @ Action::Config { .. } => unrolled.push(id, comment, config),
        }
    }
    unrolled.tidy();
    if unrolled.size() > max_size { Err(Cause::too_large()) } else { Ok(unrolled) }
}

impl Folder {
    fn new(max_work: usize) -> Self {
        Self { replaced: BTreeMap::new(), known: BTreeMap::new(), work: 0, max_work }
    }

    fn define(&mut self, program: &mut Program, id: Id, comment: Vec<String>, value: &Expr) -> Result<(), Cause> {
        let value = self.fold(value)?;
        if value.is_null() {
            self.replaced.insert(id, value);
        } else {
            self.known.insert(id, value.clone());
            program.push(id, comment, Action::Local(value));
        }
        Ok(())
    }

    fn declare(&mut self, program: &mut Program, id: Id, comment: Vec<String>, all: &Declaration) -> Result<(), Cause> {
        let unknown = || Cause::unsupported("no such construct", "a count or for_each that is not a constant");
        let (each, is_list) = match &all.repeat {
            Repeat::Count(each) => (each, true),
            Repeat::Each(each) => (each, false),
            Repeat::Once | Repeat::If(_) => {
                let holds =
                    if let Repeat::If(condition) = &all.repeat { self.value(condition)? } else { Expr::bool(true) };
                match holds.kind {
                    ExprKind::Bool(true) => program.push(id, comment, self.instance(all)?),
                    ExprKind::Bool(false) => {}
                    _ => return Err(unknown()),
                }
                return Ok(());
            }
        };
        let entries = self.entries(each)?.filter(|entries| entries.len() <= MAX_INSTANCES).ok_or_else(unknown)?;
        let (symbol, mut comment, mut instances) = (program.symbol(id).clone(), comment, Vec::new());
        for (key, value) in entries {
            let label = if each.over.ty.is_map() { key.clone() } else { value.clone() };
            let name = Expr::template([Expr::text(format!("{}_", symbol.name)), label.clone()]);
            let instance = program.declare(name.as_text().ok_or_else(unknown)?, &symbol.qualifier, all.ty.clone());
            self.replaced.extend([(each.key, key), (each.value, value)]);
            program.push(instance, std::mem::take(&mut comment), self.instance(all)?);
            instances.push((label, program.refer(instance)));
        }
        let kind = match is_list {
            true => ExprKind::List(instances.into_iter().map(|(_, instance)| instance).collect()),
            false => ExprKind::Map(instances),
        };
        self.replaced.insert(id, Expr::new(kind, symbol.ty));
        Ok(())
    }

    fn instance(&mut self, all: &Declaration) -> Result<Action, Cause> {
        let mut options = all.options.clone();
        for dependency in std::mem::take(&mut options.depends_on) {
            match self.fold(&dependency)? {
                Expr { kind: ExprKind::List(resources), .. } => options.depends_on.extend(resources),
                other => options.depends_on.push(other),
            }
        }
        let (name, arguments) = (self.fold(&all.name)?, self.arguments(&all.arguments)?);
        Ok(Action::Declare(Box::new(Declaration {
            ty: all.ty.clone(),
            name,
            repeat: Repeat::Once,
            arguments,
            options,
        })))
    }

    fn arguments(&mut self, arguments: &[Argument]) -> Result<Vec<Argument>, Cause> {
        let folded = arguments.iter().map(|argument| Ok(argument.with(self.fold(&argument.value)?)));
        folded.filter(|argument| !argument.as_ref().is_ok_and(|argument| argument.value.is_null())).collect()
    }

    /// The keys and values that a loop goes through, if its collection is written out.
    fn entries(&mut self, each: &Loop) -> Result<Option<Vec<(Expr, Expr)>>, Cause> {
        Ok(match self.value(&each.over)?.kind {
            ExprKind::List(items) => {
                Some(items.into_iter().enumerate().map(|(at, item)| (Expr::int(at), item)).collect())
            }
            ExprKind::Map(entries) => evaluate::sorted_entries(&entries),
            _ => None,
        })
    }

    fn value(&mut self, expr: &Expr) -> Folded {
        let folded = self.fold(expr)?;
        self.resolve(&folded, 0)
    }

    /// Replaces the names of locals by their values.
    fn resolve(&mut self, expr: &Expr, depth: usize) -> Folded {
        self.spend(1, depth)?;
        match &expr.kind {
            ExprKind::Name(id) if self.known.contains_key(id) => self.resolve(&self.known[id].clone(), depth + 1),
            _ => expr.try_map(&mut |child| self.resolve(child, depth + 1)),
        }
    }

    fn spend(&mut self, work: usize, depth: usize) -> Result<(), Cause> {
        self.work += work;
        if self.work > self.max_work || depth > MAX_DEPTH { Err(Cause::too_large()) } else { Ok(()) }
    }

    fn fold(&mut self, expr: &Expr) -> Folded {
        let folded = match &expr.kind {
            ExprKind::Name(id) => self.replaced.get(id).unwrap_or(expr).clone(),
            ExprKind::Args(arguments) => Expr::new(ExprKind::Args(self.arguments(arguments)?), expr.ty.clone()),
            ExprKind::For(each) => self.unroll_for(expr, each)?,
            // The branch that is not taken may make no sense, such as an index into an empty list.
            ExprKind::Conditional(condition, yes, no) => match self.value(condition)?.kind {
                ExprKind::Bool(holds) => self.fold(if holds { yes } else { no })?,
                _ => expr.try_map(&mut |child| self.fold(child))?,
            },
            _ => {
                let folded = expr.try_map(&mut |child| self.fold(child))?;
                self.compute(folded)?
            }
        };
        self.spend(folded.size, folded.depth)?;
        Ok(folded)
    }

    fn compute(&mut self, expr: Expr) -> Folded {
        match &expr.kind {
            ExprKind::Template(parts) => return Ok(Expr::template(parts.iter().cloned())),
            ExprKind::Field(..)
            | ExprKind::Index(..)
            | ExprKind::Binary(..)
            | ExprKind::Call(..)
            | ExprKind::Convert(_) => {}
            _ => return Ok(expr),
        }
        let resolved = expr.try_map(&mut |child| self.resolve(child, 0).and_then(|child| self.join(&child)))?;
        let computed = match &resolved.kind {
            ExprKind::Field(base, name) => evaluate::select(base, &Expr::text(name)),
            ExprKind::Index(base, key) => {
                let is_written_out = matches!(base.kind, ExprKind::List(_) | ExprKind::Map(_)) && base.is_literal();
                match evaluate::select(base, key) {
                    None if (is_written_out || base.ty.leaf().is_handle()) && key.is_literal() => {
                        return Err(Cause::unsupported("no such construct", "an index that its collection lacks"));
                    }
                    found => found,
                }
            }
            ExprKind::Binary(left, BinaryOperator::And, right) if left.kind == ExprKind::Bool(true) => {
                Some((**right).clone())
            }
            ExprKind::Binary(left, operator, right) => evaluate::binary(left, *operator, right),
            ExprKind::Call(builtin, arguments) => evaluate::call(builtin, arguments, &expr.ty),
            ExprKind::Convert(inner) => evaluate::convert(inner, &expr.ty),
            _ => None,
        };
        let is_wider = |value: &Expr| value.ty == Ty::Int && expr.ty == Ty::Number && value.is_literal();
        Ok(computed.map(|value| if is_wider(&value) { value.with_type(Ty::Number) } else { value }).unwrap_or(expr))
    }

    /// Joins the text of templates whose names have just been resolved.
    fn join(&mut self, expr: &Expr) -> Folded {
        let joined = expr.try_map(&mut |child| self.join(child))?;
        Ok(if let ExprKind::Template(parts) = joined.kind { Expr::template(parts) } else { joined })
    }

    fn unroll_for(&mut self, whole: &Expr, each: &For) -> Folded {
        let mut made: Vec<(Expr, Expr)> = Vec::new();
        let entries = self.entries(&each.each)?;
        let mut is_settled = entries.is_some();
        for (key, value) in entries.into_iter().flatten() {
            self.replaced.extend([(each.each.key, key), (each.each.value, value)]);
            match each.filter.as_ref().map(|filter| self.value(filter)).transpose()?.map(|holds| holds.kind) {
                None | Some(ExprKind::Bool(true)) => {
                    let key = each.key.as_ref().map_or(Ok(Expr::null()), |key| self.value(key))?;
                    made.retain(|(other, _)| key.is_null() || *other != key);
                    made.push((key, self.fold(&each.value)?));
                }
                Some(ExprKind::Bool(false)) => {}
                Some(_) => is_settled = false,
            }
        }
        self.replaced.retain(|id, _| ![each.each.key, each.each.value].contains(id));
        if !is_settled {
            return whole.try_map(&mut |child| self.fold(child));
        }
        let kind = match each.key {
            Some(_) => ExprKind::Map(made),
            None => ExprKind::List(made.into_iter().map(|(_, value)| value).collect()),
        };
        Ok(Expr::new(kind, whole.ty.clone()))
    }
}
