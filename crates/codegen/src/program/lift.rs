//! HCL computes with a resource's attributes as with any value. Pulumi hands them out as outputs, so
//! this pass moves each such computation into an `apply`, and keeps every `apply` as small as it can.

use model::Package;

use super::{Action, Builtin, Cause, Expr, ExprKind, For, Id, Loop, Program, Repeat, Ty, Typing};

/// The most outputs that every language combines without losing their types.
pub const MAX_SOURCES: usize = 8;

type Lifted = Result<Expr, Cause>;

struct Lifter<'a> {
    package: &'a Package,
    typing: &'a Typing,
    program: &'a mut Program,
    /// The variables of the loops around the expression at hand.
    looping: Vec<Id>,
}

/// What one `apply` waits for.
#[derive(Default)]
struct Awaited {
    found: Vec<(Id, Expr)>,
    /// Loop variables that exist only inside of it.
    inner: Vec<Id>,
}

pub fn lift(package: &Package, program: &Program, typing: &Typing) -> Result<Program, Cause> {
    let mut program = program.clone();
    let mut lifter = Lifter { package, typing, program: &mut program, looping: Vec::new() };
    for mut statement in std::mem::take(&mut lifter.program.statements) {
        match &mut statement.action {
            Action::Local(value) if value.is_eventual => {
                *value = lifter.output(value)?;
                let is_nullable = typing.is_nullable(package, lifter.program, value);
                lifter.program.symbol_mut(statement.id).is_nullable = is_nullable;
            }
            Action::Config { .. } | Action::Local(_) => {}
            Action::Output(value) if value.is_eventual && lifter.program.component.is_some() => {
                *value = lifter.output(value)?
            }
            Action::Output(value) => *value = lifter.input(value)?,
            Action::Declare(declaration) => {
                if let Repeat::Count(each) | Repeat::Each(each) = &mut declaration.repeat {
                    each.over = lifter.instances(&each.over)?;
                    lifter.looping = vec![each.key, each.value];
                }
                for argument in &mut declaration.arguments {
                    argument.value = lifter.input(&argument.value)?;
                }
                if let Some(trigger) = &mut declaration.options.trigger {
                    *trigger = lifter.input(trigger)?;
                }
                lifter.looping.clear();
            }
        }
        lifter.program.statements.push(statement);
    }
    Ok(program)
}

/// Fails if lifting a program with this value would.
pub fn check(package: &Package, program: &mut Program, typing: &Typing, value: &Expr) -> Result<(), Cause> {
    Lifter { package, typing, program, looping: Vec::new() }.input(value).map(drop)
}

impl Lifter<'_> {
    /// The keys of a `for_each` are known, and each of its values is one output or none is.
    fn instances(&mut self, over: &Expr) -> Lifted {
        match &over.kind {
            _ if !over.is_eventual => Ok(over.clone()),
            ExprKind::For(each) => self.inputs_of_loop(over, each),
            ExprKind::Map(entries) => {
                let entries = entries.iter().map(|(key, value)| Ok((key.clone(), self.output(value)?)));
                Ok(Expr::new(ExprKind::Map(entries.collect::<Result<_, _>>()?), over.ty.clone()))
            }
            _ => Ok(over.clone()),
        }
    }

    /// Lists, maps and objects of inputs may hold outputs as they are.
    fn input(&mut self, expr: &Expr) -> Lifted {
        if !expr.is_eventual {
            return Ok(expr.clone());
        }
        let nests = self.typing.nests_outputs || expr.ty.element().is_none_or(|inner| inner.element().is_none());
        match &expr.kind {
            ExprKind::List(_) | ExprKind::Args(_) if nests => expr.try_map(&mut |child| self.input(child)),
            ExprKind::Map(entries) if nests && entries.iter().all(|(key, _)| !key.is_eventual) => {
                expr.try_map(&mut |child| self.input(child))
            }
            ExprKind::Conditional(condition, ..) if !condition.is_eventual => {
                expr.try_map(&mut |child| self.input(child))
            }
            ExprKind::For(each) if nests && each.has_plain_head() => self.inputs_of_loop(expr, each),
            ExprKind::Call(Builtin::Concat, parts) if nests && parts.iter().all(is_spelled_out) => {
                expr.try_map(&mut |child| self.input(child))
            }
            ExprKind::Call(Builtin::Library("one"), list) if is_spelled_out(&list[0]) => {
                expr.try_map(&mut |child| self.input(child))
            }
            _ => self.output(expr),
        }
    }

    fn inputs_of_loop(&mut self, whole: &Expr, each: &For) -> Lifted {
        self.looping.extend([each.each.key, each.each.value]);
        let value =
            if matches!(each.value.ty, Ty::Args(_)) { self.input(&each.value) } else { self.output(&each.value) };
        self.looping.truncate(self.looping.len() - 2);
        Ok(For { value: value?, ..each.clone() }.into_expr().with_type(whole.ty.clone()))
    }

    /// Exactly one output.
    fn output(&mut self, expr: &Expr) -> Lifted {
        if let Some(direct) = self.direct(expr)? {
            return Ok(direct);
        }
        match &expr.kind {
            _ if !expr.is_eventual => Ok(gather(expr.clone())),
            ExprKind::Template(_) => {
                expr.try_map(&mut |part| if part.is_eventual { self.output(part) } else { Ok(part.clone()) })
            }
            _ => self.apply(expr),
        }
    }

    /// The expression as an output, if that needs no `apply` of its own.
    fn direct(&mut self, expr: &Expr) -> Result<Option<Expr>, Cause> {
        Ok(Some(match &expr.kind {
            _ if !expr.is_eventual => return Ok(None),
            ExprKind::Gather(_) => expr.clone(),
            _ if self.is_path(expr) => expr.clone(),
            ExprKind::Call(Builtin::Secret, _) if expr.ty.is_primitive() => {
                expr.try_map(&mut |inner| if inner.is_eventual { self.output(inner) } else { Ok(inner.clone()) })?
            }
            ExprKind::Call(Builtin::Secret | Builtin::Unsecret, _) => expr.try_map(&mut |inner| self.output(inner))?,
            ExprKind::Call(Builtin::Provided(_), _) => expr.try_map(&mut |inner| self.input(inner))?,
            // The branch that is not taken may name a resource that does not exist.
            ExprKind::Conditional(condition, ..) if !condition.is_eventual && self.program.is_dynamic => {
                gather(self.input(expr)?)
            }
            ExprKind::Conditional(condition, yes, no)
                if !condition.is_eventual && expr.ty.is_primitive() && !expr.may_be_null() =>
            {
                Expr::conditional((**condition).clone(), self.output(yes)?, self.output(no)?, expr.ty.clone())
            }
            ExprKind::For(each) if each.has_plain_head() && each.each.over.ty.leaf().is_handle() => {
                gather(self.inputs_of_loop(expr, each)?)
            }
            ExprKind::For(each)
                if self.program.is_dynamic && !each.each.over.is_eventual && chooses_instances(expr, each) =>
            {
                if each.has_plain_head() {
                    gather(self.inputs_of_loop(expr, each)?)
                } else {
                    let chosen = self.in_two_steps(each);
                    self.apply(&chosen)?
                }
            }
            _ => return Ok(None),
        }))
    }

    /// A loop that first gathers what each turn gives, and chooses among that once it is known.
    fn in_two_steps(&mut self, each: &For) -> Expr {
        let parts = [("keep", each.filter.as_ref()), ("key", each.key.as_ref()), ("value", Some(&each.value))];
        let parts: Vec<(&str, &Expr)> = parts.into_iter().filter_map(|(name, part)| Some((name, part?))).collect();
        let ty = Ty::Record(parts.iter().map(|(name, part)| ((*name).to_owned(), part.ty.clone())).collect());
        let entries = parts.iter().map(|(name, part)| (Expr::text(*name), (*part).clone())).collect();
        let rows = For {
            each: each.each.clone(),
            filter: None,
            key: None,
            value: Expr::new(ExprKind::Map(entries), ty.clone()),
        };
        let (key, value) = (self.program.declare("index", "value", Ty::Int), self.program.declare("row", "value", ty));
        let field = |name: &str, part: &Expr| self.program.refer(value).field(name, part.ty.clone());
        For {
            each: Loop { key, value, over: rows.into_expr() },
            filter: each.filter.as_ref().map(|filter| field("keep", filter)),
            key: each.key.as_ref().map(|key| field("key", key)),
            value: field("value", &each.value),
        }
        .into_expr()
    }

    /// `all[key].name`, as an index into that attribute of all instances.
    fn chosen_late(&mut self, all: &Expr, key: &Expr, name: &str, ty: &Ty) -> Expr {
        let position = self.program.declare("key", "value", if all.ty.is_map() { Ty::String } else { Ty::Int });
        let instance = self.program.declare("item", "value", all.ty.leaf().clone());
        let attributes = For {
            each: Loop { key: position, value: instance, over: all.clone() },
            filter: None,
            key: all.ty.is_map().then(|| self.program.refer(position)),
            value: self.program.refer(instance).field(name, ty.clone()),
        };
        attributes.into_expr().index(key.clone())
    }

    /// Whether the target reaches this output by property access alone.
    fn is_path(&self, expr: &Expr) -> bool {
        let (base, name) = match &expr.kind {
            ExprKind::Name(_) => return expr.is_eventual,
            ExprKind::Field(base, _) if matches!(base.ty, Ty::Resource(_) | Ty::Component(_)) => {
                return !base.is_eventual;
            }
            ExprKind::Field(base, name) if !matches!(base.ty, Ty::Record(_)) => (base, name.as_str()),
            ExprKind::Index(base, key) if !key.is_eventual => (base, ""),
            _ => return false,
        };
        let is_base_nullable = self.typing.is_nullable(self.package, self.program, base);
        let is_reached = (self.typing.reaches_through_output)(name, is_base_nullable);
        is_reached && (self.is_path(base) || is_invoke(base))
    }

    fn apply(&mut self, expr: &Expr) -> Lifted {
        let mut sources = Awaited::default();
        let mut body = self.extract(expr, &mut sources)?;
        if self.typing.binds_loop_variables_late {
            // A lambda would see the last value of a loop's variable, so that is passed in too.
            for id in self.looping.clone() {
                if body.uses(id) {
                    let variable = self.program.refer(id);
                    let parameter = self.source(variable.clone(), variable.ty.clone(), &mut sources);
                    body = replace(&body, id, &parameter)?;
                }
            }
        }
        if sources.found.len() > MAX_SOURCES && !self.program.is_dynamic {
            return Err(Cause::unsupported("no such construct", "one expression that needs over eight outputs"));
        }
        Ok(Expr::new(ExprKind::Apply(sources.found, Box::new(body)), expr.ty.clone()))
    }

    /// Replaces the outputs in an expression by the parameters of an `apply`.
    fn extract(&mut self, expr: &Expr, sources: &mut Awaited) -> Lifted {
        if !expr.is_eventual {
            return Ok(expr.clone());
        }
        let is_outside = |expr: &Expr| !sources.inner.iter().any(|id| expr.uses(*id));
        let is_taken = |part: &Expr| sources.found.iter().any(|(_, source)| source == part);
        let continues_one = std::iter::successors(base_of(expr), |base| base_of(base)).any(is_taken);
        if is_outside(expr)
            && !continues_one
            && let Some(output) = self.direct(expr)?
        {
            return Ok(self.source(output, expr.ty.clone(), sources));
        }
        match &expr.kind {
            ExprKind::Field(base, name) if is_invoke(base) && is_outside(base) => {
                let Ty::Invoke(token) = &base.ty else { unreachable!("it is an invoke") };
                Ok(self.source((**base).clone(), Ty::Result(token.clone()), sources).field(name, expr.ty.clone()))
            }
            ExprKind::Field(base, name) if base.ty.is_handle() => match &base.kind {
                ExprKind::Index(all, key) if self.program.is_dynamic && !all.is_eventual && is_outside(all) => {
                    let chosen = self.chosen_late(all, key, name, &expr.ty);
                    self.extract(&chosen, sources)
                }
                _ => {
                    Err(Cause::unsupported("no such construct", "an instance chosen by a value that is not yet known"))
                }
            },
            ExprKind::Call(Builtin::Secret | Builtin::Unsecret | Builtin::Provided(_), _) => {
                Err(Cause::unsupported("no such construct", "a call that gives an output, in a loop over an output"))
            }
            ExprKind::For(each) => {
                let before = sources.inner.len();
                sources.inner.extend([each.each.key, each.each.value]);
                let extracted = expr.try_map(&mut |child| self.extract(child, sources));
                sources.inner.truncate(before);
                extracted
            }
            _ => expr.try_map(&mut |child| self.extract(child, sources)),
        }
    }

    fn source(&mut self, output: Expr, ty: Ty, sources: &mut Awaited) -> Expr {
        if let Some((id, _)) = sources.found.iter().find(|(_, other)| *other == output) {
            return self.program.refer(*id);
        }
        let id = self.program.declare(&self.name_for(&output), "value", ty);
        self.program.symbol_mut(id).is_nullable = self.typing.is_nullable(self.package, self.program, &output);
        sources.found.push((id, output));
        self.program.refer(id)
    }

    fn name_for(&self, output: &Expr) -> String {
        match &output.kind {
            _ if is_invoke(output) => "result".to_owned(),
            ExprKind::Name(id) => self.program.symbol(*id).name.clone(),
            ExprKind::Field(_, name) => name.clone(),
            ExprKind::Call(Builtin::Secret, inner) => self.name_for(&inner[0]),
            _ if output.ty.element().is_some() => "items".to_owned(),
            _ => "value".to_owned(),
        }
    }
}

fn base_of(expr: &Expr) -> Option<&Expr> {
    if let ExprKind::Field(base, _) | ExprKind::Index(base, _) = &expr.kind { Some(base) } else { None }
}

fn is_invoke(expr: &Expr) -> bool {
    matches!(expr.ty, Ty::Invoke(_)) && !expr.is_eventual
}

fn chooses_instances(whole: &Expr, For { each, .. }: &For) -> bool {
    let is_chosen = |base: &Expr| base.ty.is_handle() && (base.uses(each.key) || base.uses(each.value));
    whole.any(&|part| matches!(&part.kind, ExprKind::Field(base, _) if is_chosen(base)))
}

/// A list whose length is known before any output is.
fn is_spelled_out(list: &Expr) -> bool {
    match &list.kind {
        ExprKind::List(_) => true,
        ExprKind::For(each) => each.has_plain_head(),
        _ => !list.is_eventual,
    }
}

fn gather(value: Expr) -> Expr {
    let ty = value.ty.clone();
    Expr::new(ExprKind::Gather(Box::new(value)), ty)
}

fn replace(expr: &Expr, id: Id, with: &Expr) -> Lifted {
    if expr.kind == ExprKind::Name(id) { Ok(with.clone()) } else { expr.try_map(&mut |child| replace(child, id, with)) }
}
