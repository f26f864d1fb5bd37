//! HCL computes with a resource's attributes as with any value. Pulumi hands them out as outputs, so
//! this pass moves each such computation into an `apply`, and keeps every `apply` as small as it can.

use super::catalog;
use super::outcome::{Cause, Target};
use super::program::{Action, Builtin, Expr, For, Id, Kind, Program, Repeat, Ty};
use crate::model::{Package, Presence};

/// The most outputs that TypeScript and C# combine without losing their types.
const MAX_SOURCES: usize = 8;

/// Members of `Output` itself, which hide a property of the same name.
const NODE_MEMBERS: [&str; 9] =
    ["allResources", "apply", "get", "isKnown", "isSecret", "promise", "resources", "then", "toString"];
const PYTHON_MEMBERS: [&str; 9] =
    ["all", "apply", "concat", "format", "future", "isKnown", "isSecret", "resources", "secret"];

type Lifted = Result<Expr, Cause>;

struct Lifter<'a> {
    package: &'a Package,
    target: Target,
    program: Program,
    /// The variables of the loops around the expression at hand.
    looping: Vec<Id>,
}

/// What one `apply` waits for.
#[derive(Default)]
struct Sources {
    found: Vec<(Id, Expr)>,
    /// Loop variables that exist only inside of it.
    inner: Vec<Id>,
}

pub fn lift(package: &Package, program: &Program, target: Target) -> Result<Program, Cause> {
    let mut lifter = Lifter { package, target, program: program.clone(), looping: Vec::new() };
    for mut statement in std::mem::take(&mut lifter.program.statements) {
        match &mut statement.action {
            Action::Local(value) if value.is_eventual => {
                *value = lifter.output(value)?;
                let is_nullable = is_nullable(package, &lifter.program, target, value);
                lifter.program.symbol_mut(statement.id).is_nullable = is_nullable;
            }
            Action::Config { .. } | Action::Local(_) => {}
            Action::Output(value) => *value = lifter.input(value)?,
            Action::Declare(declaration) => {
                if let Repeat::Count(each) | Repeat::Each(each) = &declaration.repeat {
                    lifter.looping = vec![each.key, each.value];
                }
                for argument in &mut declaration.arguments {
                    argument.value = lifter.input(&argument.value)?;
                }
                lifter.looping.clear();
            }
        }
        lifter.program.statements.push(statement);
    }
    Ok(lifter.program)
}

/// Whether the target's type for this value, or for what this output holds, allows null.
pub fn is_nullable(package: &Package, program: &Program, target: Target, expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Name(id) => program.symbol(*id).is_nullable,
        Kind::Field(base, name) => {
            let Some(property) = catalog::property(package, &base.ty, name) else { return false };
            let is_optional = match &base.ty {
                Ty::Object(token) if target != Target::Typescript => {
                    package.object(token).is_some_and(|object| !object.requires(property))
                }
                _ => property.output != Presence::Required,
            };
            match target {
                // The accessors of a pointer output give pointers too.
                Target::Go => {
                    let inherits = base.is_eventual && is_nullable(package, program, target, base);
                    (is_optional || inherits) && (expr.ty.is_primitive() || matches!(expr.ty, Ty::Object(_)))
                }
                Target::Csharp => is_optional && !expr.ty.is_sequence(),
                // To a type checker, a property of an output is of any type.
                Target::Python => is_optional && (!expr.is_eventual || matches!(base.ty, Ty::Resource(_))),
                _ => is_optional,
            }
        }
        _ => false,
    }
}

impl Lifter<'_> {
    /// Lists, maps and objects of inputs may hold outputs as they are.
    fn input(&mut self, expr: &Expr) -> Lifted {
        if !expr.is_eventual {
            return Ok(expr.clone());
        }
        // In C#, only the outermost collection of an input may.
        let nests = self.target != Target::Csharp || expr.ty.element().is_none_or(|inner| inner.element().is_none());
        match &expr.kind {
            Kind::List(_) | Kind::Args(_) if nests => expr.try_map(&mut |child| self.input(child)),
            Kind::Map(entries) if nests && entries.iter().all(|(key, _)| !key.is_eventual) => {
                expr.try_map(&mut |child| self.input(child))
            }
            Kind::Conditional(condition, ..) if !condition.is_eventual => expr.try_map(&mut |child| self.input(child)),
            Kind::For(each) if nests && has_plain_head(each) => self.inputs_of_loop(expr, each),
            Kind::Call(Builtin::Concat, parts) if nests && parts.iter().all(is_spelled_out) => {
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
            Kind::Template(_) => {
                expr.try_map(&mut |part| if part.is_eventual { self.output(part) } else { Ok(part.clone()) })
            }
            _ => self.apply(expr),
        }
    }

    /// The expression as an output, if that needs no `apply` of its own.
    fn direct(&mut self, expr: &Expr) -> Result<Option<Expr>, Cause> {
        Ok(Some(match &expr.kind {
            _ if !expr.is_eventual => return Ok(None),
            _ if self.is_path(expr) => expr.clone(),
            Kind::Call(Builtin::Secret, _) if expr.ty.is_primitive() => {
                expr.try_map(&mut |inner| if inner.is_eventual { self.output(inner) } else { Ok(inner.clone()) })?
            }
            Kind::Call(Builtin::Secret, _) => expr.try_map(&mut |inner| self.output(inner))?,
            Kind::Call(Builtin::Provided(_), _) => expr.try_map(&mut |inner| self.input(inner))?,
            // The branch that is not taken may name a resource that does not exist.
            Kind::Conditional(condition, yes, no)
                if !condition.is_eventual && expr.ty.is_primitive() && !expr.may_be_null() =>
            {
                Expr::conditional((**condition).clone(), self.output(yes)?, self.output(no)?, expr.ty.clone())
            }
            Kind::For(each) if has_plain_head(each) && each.each.over.ty.leaf().is_handle() => {
                gather(self.inputs_of_loop(expr, each)?)
            }
            _ => return Ok(None),
        }))
    }

    /// Whether the target reaches this output by property access alone.
    fn is_path(&self, expr: &Expr) -> bool {
        let (base, name) = match &expr.kind {
            Kind::Name(_) => return expr.is_eventual,
            Kind::Field(base, _) if matches!(base.ty, Ty::Resource(_)) => return !base.is_eventual,
            Kind::Field(base, name) if !matches!(base.ty, Ty::Record(_)) => (base, name.as_str()),
            Kind::Index(base, key) if !key.is_eventual => (base, ""),
            _ => return false,
        };
        let is_reached = match self.target {
            Target::Typescript => {
                !NODE_MEMBERS.contains(&name) && !is_nullable(self.package, &self.program, self.target, base)
            }
            Target::Python => !PYTHON_MEMBERS.contains(&name),
            Target::Csharp => false,
            Target::Go | Target::Yaml => true,
        };
        is_reached && (self.is_path(base) || is_invoke(base))
    }

    fn apply(&mut self, expr: &Expr) -> Lifted {
        let mut sources = Sources::default();
        let mut body = self.extract(expr, &mut sources)?;
        if self.target == Target::Python {
            // A lambda would see the last value of a loop's variable, so that is passed in too.
            for id in self.looping.clone() {
                if body.uses(id) {
                    let variable = self.program.refer(id);
                    let parameter = self.source(variable.clone(), variable.ty.clone(), &mut sources);
                    body = replace(&body, id, &parameter)?;
                }
            }
        }
        if sources.found.len() > MAX_SOURCES {
            return Err(Cause::unsupported("no such construct", "one expression that needs over eight outputs"));
        }
        Ok(Expr::new(Kind::Apply(sources.found, Box::new(body)), expr.ty.clone()))
    }

    /// Replaces the outputs in an expression by the parameters of an `apply`.
    fn extract(&mut self, expr: &Expr, sources: &mut Sources) -> Lifted {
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
            Kind::Field(base, name) if is_invoke(base) && is_outside(base) => {
                let Ty::Invoke(token) = &base.ty else { unreachable!("it is an invoke") };
                Ok(self.source((**base).clone(), Ty::Result(token.clone()), sources).field(name, expr.ty.clone()))
            }
            Kind::Field(base, _) if base.ty.is_handle() => {
                Err(Cause::unsupported("no such construct", "an instance chosen by a value that is not yet known"))
            }
            Kind::Call(Builtin::Secret | Builtin::Provided(_), _) => {
                Err(Cause::unsupported("no such construct", "a call that gives an output, in a loop over an output"))
            }
            Kind::For(each) => {
                let before = sources.inner.len();
                sources.inner.extend([each.each.key, each.each.value]);
                let extracted = expr.try_map(&mut |child| self.extract(child, sources));
                sources.inner.truncate(before);
                extracted
            }
            _ => expr.try_map(&mut |child| self.extract(child, sources)),
        }
    }

    fn source(&mut self, output: Expr, ty: Ty, sources: &mut Sources) -> Expr {
        if let Some((id, _)) = sources.found.iter().find(|(_, other)| *other == output) {
            return self.program.refer(*id);
        }
        let id = self.program.declare(&self.name_for(&output), "value", ty);
        self.program.symbol_mut(id).is_nullable = is_nullable(self.package, &self.program, self.target, &output);
        sources.found.push((id, output));
        self.program.refer(id)
    }

    fn name_for(&self, output: &Expr) -> String {
        match &output.kind {
            _ if is_invoke(output) => "result".to_owned(),
            Kind::Name(id) => self.program.symbol(*id).name.clone(),
            Kind::Field(_, name) => name.clone(),
            Kind::Call(Builtin::Secret, inner) => self.name_for(&inner[0]),
            _ if output.ty.element().is_some() => "items".to_owned(),
            _ => "value".to_owned(),
        }
    }
}

fn base_of(expr: &Expr) -> Option<&Expr> {
    if let Kind::Field(base, _) | Kind::Index(base, _) = &expr.kind { Some(base) } else { None }
}

fn is_invoke(expr: &Expr) -> bool {
    matches!(expr.ty, Ty::Invoke(_)) && !expr.is_eventual
}

fn has_plain_head(each: &For) -> bool {
    ![&each.each.over].into_iter().chain(&each.filter).chain(&each.key).any(|part| part.is_eventual)
}

/// A list whose length is known before any output is.
fn is_spelled_out(list: &Expr) -> bool {
    match &list.kind {
        Kind::List(_) => true,
        Kind::For(each) => has_plain_head(each),
        _ => !list.is_eventual,
    }
}

fn gather(value: Expr) -> Expr {
    let ty = value.ty.clone();
    Expr::new(Kind::Gather(Box::new(value)), ty)
}

fn replace(expr: &Expr, id: Id, with: &Expr) -> Lifted {
    if expr.kind == Kind::Name(id) { Ok(with.clone()) } else { expr.try_map(&mut |child| replace(child, id, with)) }
}
