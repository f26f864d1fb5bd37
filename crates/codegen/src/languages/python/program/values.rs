//! Python expressions.

use super::{Python, UNIT, builtins};
use crate::literal::quoted;
use crate::print::layout::{Code, Level, block, flowing, tall};
use crate::print::phrase::primary;
use crate::print::{LIBRARY, Printed, Printer, as_range, enum_member, is_pairs, layout, no_function};
use crate::program::{Builtin, Expr, ExprKind, For, Id, Loop, Ty};

impl Python<'_> {
    /// The expression, even if its type allows `None`.
    pub(super) fn raw(&mut self, expr: &Expr) -> Printed {
        Ok(match &expr.kind {
            ExprKind::Null => Code::primary("None"),
            ExprKind::Bool(value) => Code::primary(truth(*value)),
            ExprKind::Number(number) => Code::number(number.to_string()),
            ExprKind::Text(text) => Code::primary(string(text)),
            ExprKind::Enum(token, at) => {
                let class = self.cx.qualified(token, &self.cx.naming().type_name(self.cx.package(token), token));
                Code::primary(format!("{class}({})", enum_member(self.cx.sdk.package, token, *at)?.value))
            }
            ExprKind::Template(parts) => self.template(parts, expr.is_eventual)?,
            ExprKind::List(items) => list(self.texts(items)?),
            ExprKind::Map(entries) => Code::primary(tall("{", &self.entries(entries)?, "}", UNIT)),
            ExprKind::Args(arguments) => Code::primary(self.object(&expr.ty, arguments)?),
            ExprKind::Name(id) => Code::primary(self.cx.names.of(*id)),
            ExprKind::Field(base, name) if matches!(base.ty, Ty::Record(_)) => {
                self.typed(base)?.then(&format!("[{}]", quoted(name)))
            }
            ExprKind::Field(base, name) => {
                self.base(base)?.then(&format!(".{}", self.cx.property_name(&base.ty, name)))
            }
            ExprKind::Index(base, key) => self.base(base)?.then(&format!("[{}]", self.text(key)?)),
            ExprKind::Binary(left, operator, right) => {
                self.binary(left, *operator, right, &[("&&", "and"), ("||", "or")])?
            }
            ExprKind::Conditional(condition, yes, no) => self.with_classes(|this| {
                let (yes, condition) = (this.value(yes)?.at(Level::Or), this.value(condition)?.at(Level::Or));
                Ok(Code::new(format!("{yes} if {condition} else {}", this.text(no)?), Level::Conditional))
            })?,
            ExprKind::For(each) => self.with_classes(|this| this.comprehension(each))?,
            ExprKind::Call(builtin, arguments) => self.with_classes(|this| this.call(builtin, arguments))?,
            ExprKind::Convert(inner) => {
                let value = self.value(inner)?;
                match (&inner.ty, &expr.ty) {
                    (Ty::Int, Ty::Number) => value,
                    (Ty::Bool, Ty::String) => Code::primary(format!("str({value}).lower()")),
                    (Ty::Number, Ty::String) => Code::primary(format!(r#"format({value}, ".15g")"#)),
                    (_, Ty::String) => Code::primary(format!("str({value})")),
                    (Ty::String, Ty::Bool) => Code::new(value.tight() + " == \"true\"", Level::Comparison),
                    (_, Ty::Int) => Code::primary(format!("int({value})")),
                    (_, Ty::Number) => Code::primary(format!("float({value})")),
                    _ => value,
                }
            }
            ExprKind::Apply(sources, body) => self.with_classes(|this| this.apply(sources, body))?,
            ExprKind::Gather(inner) => {
                let value = self.with_classes(|this| this.value(inner))?;
                self.cx.need(builtins::PULUMI);
                Code::primary(match inner.ty.element() {
                    _ if self.cx.program.is_dynamic => format!("pulumi.Output.from_input({value})"),
                    None => format!("pulumi.Output.from_input({value})"),
                    Some(_) if inner.ty.is_map() => format!("pulumi.Output.all(**{})", value.tight()),
                    Some(_) => format!("pulumi.Output.all(*{})", value.tight()),
                })
            }
        })
    }

    /// An output hands on its attributes and items whatever it holds.
    fn base(&mut self, base: &Expr) -> Printed {
        if base.is_eventual { self.raw(base) } else { self.typed(base) }
    }

    fn typed(&mut self, expr: &Expr) -> Printed {
        let code = self.value(expr)?;
        if !is_vague(expr) || self.cx.program.is_dynamic {
            return Ok(code);
        }
        let ty = self.spell(&expr.ty);
        Ok(self.say(primary(format!("cast({ty}, {code})")).needing(&[builtins::CAST])))
    }

    fn entries(&mut self, entries: &[(Expr, Expr)]) -> Printed<Vec<String>> {
        entries.iter().map(|(key, value)| Ok(format!("{}: {}", self.text(key)?, self.text(value)?))).collect()
    }

    fn template(&mut self, parts: &[Expr], is_eventual: bool) -> Printed {
        let braced = |part: &Expr| part.as_text().map(|text| text.replace('{', "{{").replace('}', "}}"));
        let holes = parts.iter().filter(|part| part.as_text().is_none());
        let holes = holes.map(|hole| Ok(self.raw(hole)?.at(Level::Or))).collect::<Printed<Vec<_>>>()?;
        // Before Python 3.12, an f-string cannot hold its own quotes, a backslash or a line break.
        let fits = |hole: &String| !hole.contains(['\'', '\\', '\n', '#', '{', layout::RAW_BREAK]);
        if !is_eventual && holes.iter().all(fits) {
            let mut holes = holes.iter().map(|hole| format!("{{{}}}", hole.replace('"', "'")));
            let pattern: String = parts.iter().filter_map(|part| braced(part).or_else(|| holes.next())).collect();
            return Ok(Code::primary(format!("f{}", string(&pattern))));
        }
        let pattern =
            string(&parts.iter().map(|part| braced(part).unwrap_or_else(|| "{}".to_owned())).collect::<String>());
        if !is_eventual {
            return Ok(Code::primary(flowing(&format!("{pattern}.format("), &holes, ")", UNIT)));
        }
        self.cx.need(builtins::PULUMI);
        Ok(Code::primary(flowing("pulumi.Output.format(", &[vec![pattern], holes].concat(), ")", UNIT)))
    }

    pub(super) fn loop_head(&mut self, each: &Loop, uses_key: bool, is_ordered: bool) -> Printed<String> {
        let over = match as_range(&each.over) {
            Some((start, end)) if start.as_position() == Some(0) => {
                Code::primary(format!("range({})", self.value(end)?))
            }
            Some((start, end)) => Code::primary(format!("range({}, {})", self.value(start)?, self.value(end)?)),
            None => self.typed(&each.over)?,
        };
        let (key, value) = (self.cx.bind(each.key), self.cx.bind(each.value));
        let key = if uses_key { &key } else { "_" };
        Ok(match (each.over.ty.is_map(), uses_key) {
            _ if is_pairs(&each.over) => format!("for {key}, {value} in {over}"),
            (true, _) if is_ordered => format!("for {key}, {value} in sorted({})", over.then(".items()").text),
            (true, _) => format!("for {key}, {value} in {}", over.then(".items()").text),
            (false, true) => format!("for {key}, {value} in enumerate({})", over.text),
            (false, false) => format!("for {value} in {}", over.at(Level::Or)),
        })
    }

    fn comprehension(&mut self, each: &For) -> Printed {
        let head = self.loop_head(&each.each, each.uses(each.each.key), each.key.is_none())?;
        let key = each.key.as_ref().map(|key| self.text(key)).transpose()?;
        let (open, close) = if key.is_some() { ("{", "}") } else { ("[", "]") };
        let mut lines = vec![key.map(|key| key + ": ").unwrap_or_default() + &self.text(&each.value)?, head];
        if let Some(filter) = &each.filter {
            lines.push(format!("if {}", self.value(filter)?.at(Level::Or)));
        }
        Ok(Code::primary(if layout::is_short(&lines) {
            format!("{open}{}{close}", lines.join(" "))
        } else {
            block(open, &lines, close, UNIT)
        }))
    }

    fn apply(&mut self, sources: &[(Id, Expr)], body: &Expr) -> Printed {
        let outputs = sources.iter().map(|(_, source)| self.raw(source)).collect::<Printed<Vec<_>>>()?;
        let names: Vec<String> = sources.iter().map(|(id, _)| self.cx.bind(*id)).collect();
        let (outputs, parameter) = match &outputs[..] {
            [only] => (only.clone(), names.concat()),
            _ => {
                let named: Vec<String> =
                    names.iter().zip(outputs).map(|(name, it)| format!("{name}={}", it.text)).collect();
                for ((id, _), name) in sources.iter().zip(&names) {
                    self.cx.names.alias(*id, format!("args[{}]", quoted(name)));
                }
                self.cx.need(builtins::PULUMI);
                (Code::primary(flowing("pulumi.Output.all(", &named, ")", UNIT)), "args".to_owned())
            }
        };
        Ok(outputs.then(&format!(".apply(lambda {parameter}: {})", self.text(body)?)))
    }

    fn call(&mut self, builtin: &Builtin, arguments: &[Expr]) -> Printed {
        let phrase = match builtin {
            Builtin::Not => {
                return Ok(match &arguments[0].kind {
                    ExprKind::Call(Builtin::IsNull, value) => {
                        Code::new(self.raw(&value[0])?.above(Level::Comparison) + " is not None", Level::Comparison)
                    }
                    _ => Code::new(format!("not {}", self.value(&arguments[0])?.at(Level::Not)), Level::Not),
                });
            }
            Builtin::IsNull => {
                return Ok(Code::new(
                    self.raw(&arguments[0])?.above(Level::Comparison) + " is None",
                    Level::Comparison,
                ));
            }
            Builtin::Provided(token) => {
                let name = self.cx.naming().function_name(self.cx.package(token), token);
                primary(format!("{}_output({})", self.cx.qualified(token, &name), self.operands(arguments)?.all))
            }
            Builtin::Library(name) => primary(format!("{LIBRARY}.{name}({})", self.operands(arguments)?.all)),
            Builtin::Concat | Builtin::Merge => {
                let (stars, mut items) = (if *builtin == Builtin::Merge { "**" } else { "*" }, Vec::new());
                for part in arguments {
                    match &part.kind {
                        ExprKind::List(own) => items.extend(self.texts(own)?),
                        ExprKind::Map(own) => items.extend(self.entries(own)?),
                        _ => items.push(format!("{stars}{}", self.value(part)?.at(Level::Primary))),
                    }
                }
                return Ok(if *builtin == Builtin::Merge {
                    Code::primary(flowing("{", &items, "}", UNIT))
                } else {
                    list(items)
                });
            }
            Builtin::Sort if matches!(arguments[0].kind, ExprKind::Call(Builtin::Distinct, _)) => {
                primary(format!("sorted(set({}))", self.value(arguments[0].kind.children()[0])?))
            }

            other => builtins::spell(other, &self.operands(arguments)?).ok_or_else(|| no_function(other))?,
        };
        Ok(self.say(phrase))
    }
}

/// A type checker cannot infer the type of an empty or a mixed literal.
pub fn is_vague(expr: &Expr) -> bool {
    let is_it = |part: &Expr| match &part.kind {
        ExprKind::List(items) => items.is_empty() || part.ty.element() == Some(&Ty::Any),
        ExprKind::Map(entries) => entries.is_empty() || part.ty.element().is_none_or(|element| *element == Ty::Any),
        _ => false,
    };
    !expr.is_eventual && !expr.ty.is_primitive() && expr.any(&is_it)
}

fn string(text: &str) -> String {
    if !layout::is_tall(text) {
        return quoted(text);
    }
    let body = text.replace('\\', "\\\\").replace("\"\"\"", "\\\"\\\"\\\"");
    let body = if text.ends_with('"') { return quoted(text) } else { layout::raw_breaks(&body) };
    format!("\"\"\"{body}\"\"\"")
}

fn list(items: Vec<String>) -> Code {
    Code::primary(match &items[..] {
        [only] if only.starts_with('{') => format!("[{only}]"),
        _ => flowing("[", &items, "]", UNIT),
    })
}

pub fn truth(value: bool) -> &'static str {
    if value { "True" } else { "False" }
}
