//! TypeScript expressions.

use hcl_edit::expr::BinaryOperator;
use model::is_identifier;

use super::{Typescript, UNIT, builtins};
use crate::literal;
use crate::literal::quoted;
use crate::print::layout::{Code, Level, flowing, tall};
use crate::print::phrase::{Operands, primary};
use crate::print::{LIBRARY, Printed, Printer, enum_member, is_pairs, layout, no_function};
use crate::program::{Builtin, Expr, ExprKind, For, Id, Loop, Ty, lift};

impl Typescript<'_> {
    /// The expression, even if its type allows `undefined`.
    pub(super) fn raw(&mut self, expr: &Expr) -> Printed {
        Ok(match &expr.kind {
            ExprKind::Null => {
                Code::primary(if expr.ty == Ty::Any || self.cx.program.is_dynamic { "null" } else { "undefined" })
            }
            ExprKind::Bool(value) => Code::primary(value.to_string()),
            ExprKind::Number(number) => Code::number(number.to_string()),
            ExprKind::Text(text) if layout::is_tall(text) => self.template(std::slice::from_ref(expr), false)?,
            ExprKind::Text(text) => Code::primary(quoted(text)),
            ExprKind::Enum(token, at) => Code::primary(enum_member(self.cx.sdk.package, token, *at)?.value.to_string()),
            ExprKind::Template(parts) => self.template(parts, expr.is_eventual)?,
            ExprKind::List(items) => list(self.texts(items)?),
            ExprKind::Map(entries) => {
                let entries =
                    entries.iter().map(|(key, value)| Ok(format!("{}: {}", self.key(key)?, self.text(value)?)));
                Code::primary(tall("{", &entries.collect::<Printed<Vec<_>>>()?, "}", UNIT))
            }
            ExprKind::Args(arguments) => Code::primary(self.arguments(&expr.ty, arguments)?),
            ExprKind::Name(id) => Code::primary(self.cx.names.of(*id)),
            ExprKind::Field(base, name) => match self.cx.property_name(&base.ty, name) {
                name if is_identifier(&name) => self.value(base)?.then(&format!(".{name}")),
                name => self.value(base)?.then(&format!("[{}]", quoted(&name))),
            },
            ExprKind::Index(base, key) if self.cx.program.is_dynamic && key.as_text().is_some_and(is_identifier) => {
                self.widened(base)?.then(&format!(".{}", key.as_text().unwrap_or_default()))
            }
            ExprKind::Index(base, key) => self.widened(base)?.then(&format!("[{}]", self.text(key)?)),
            ExprKind::Binary(left, operator @ (BinaryOperator::Eq | BinaryOperator::NotEq), right)
                if matches!(left.kind, ExprKind::Conditional(..)) =>
            {
                let (ty, left, right) = (spell(&left.ty), self.value(left)?.tight(), self.value(right)?.tight());
                Code::new(format!("({left} as {ty}) {}= {right}", operator.as_str()), Level::Comparison)
            }
            ExprKind::Binary(left, operator, right) => {
                self.binary(left, *operator, right, &[("==", "==="), ("!=", "!==")])?
            }
            ExprKind::Conditional(condition, yes, no) => {
                let (condition, yes) = (self.value(condition)?.at(Level::Or), self.value(yes)?.at(Level::Or));
                Code::new(format!("{condition} ? {yes} : {}", self.text(no)?), Level::Conditional)
            }
            ExprKind::For(each) => self.scoped(|this| this.comprehension(each))?,
            ExprKind::Call(builtin, arguments) => self.call(builtin, arguments)?,
            ExprKind::Convert(inner) => {
                let value = self.value(inner)?;
                match (&inner.ty, &expr.ty) {
                    (_, Ty::String) => Code::primary(format!("String({value})")),
                    (Ty::String, Ty::Bool) => Code::new(value.tight() + " === \"true\"", Level::Comparison),
                    (Ty::String | Ty::Any, Ty::Int | Ty::Number) => Code::primary(format!("Number({value})")),
                    (Ty::Any, Ty::List(_)) if self.cx.program.is_dynamic && is_declared(inner) => value,
                    (Ty::Any, Ty::List(_)) => Code::primary(format!("({} as any[])", value.tight())),
                    (Ty::Any, Ty::Map(_)) if self.cx.program.is_dynamic && !is_declared(inner) => {
                        Code::primary(format!("({} as any)", value.tight()))
                    }
                    _ => value,
                }
            }
            ExprKind::Apply(sources, body) => self.scoped(|this| this.apply(sources, body))?,
            ExprKind::Gather(inner) => {
                let value = self.value(inner)?;
                let ty = if self.cx.program.is_dynamic && is_vague(&inner.ty) { "<any>" } else { "" };
                self.say(primary(format!("pulumi.output{ty}({value})")).needing(&[builtins::PULUMI]))
            }
        })
    }

    /// A literal with maps in it gets the type that allows any key.
    pub(super) fn widened(&mut self, expr: &Expr) -> Printed {
        let is_named =
            matches!(expr.kind, ExprKind::Name(_) | ExprKind::Field(..) | ExprKind::Index(..) | ExprKind::Convert(_));
        let is_open = self.cx.program.is_dynamic && is_vague(&expr.ty);
        let is_narrow = is_open || expr.ty.contains(&Ty::is_map) || expr.kind == ExprKind::List(Vec::new());
        if is_named || is_declared(expr) || expr.is_eventual || !is_narrow {
            return self.value(expr);
        }
        Ok(Code::new(format!("{} as {}", self.value(expr)?.at(Level::Primary), spell(&expr.ty)), Level::Conditional))
    }

    fn key(&mut self, key: &Expr) -> Printed<String> {
        Ok(match key.as_text().filter(|text| *text != "__proto__") {
            Some(text) if is_identifier(text) => text.to_owned(),
            Some(text) => quoted(text),
            None => format!("[{}]", self.text(key)?),
        })
    }

    fn template(&mut self, parts: &[Expr], is_eventual: bool) -> Printed {
        let is_tall = layout::is_tall(&parts.iter().map(|part| part.as_text().unwrap_or("x")).collect::<String>());
        let mut text = self
            .say(if is_eventual { primary("pulumi.interpolate`").needing(&[builtins::PULUMI]) } else { primary("`") })
            .text;
        for part in parts {
            text += &match part.as_text() {
                Some(literal) => {
                    let literal = if is_tall {
                        layout::raw_breaks(&literal.replace('\\', "\\\\"))
                    } else {
                        literal::escaped(literal).replace("\\\"", "\"")
                    };
                    literal.replace('`', "\\`").replace("${", "\\${")
                }
                None => format!("${{{}}}", self.raw(part)?.text),
            };
        }
        Ok(Code::primary(text + "`"))
    }

    fn comprehension(&mut self, each: &For) -> Printed {
        let Loop { key, value, over } = &each.each;
        let mut code = self.widened(over)?;
        let (uses_key, key, value) = (each.uses(*key), self.cx.bind(*key), self.cx.bind(*value));
        let parameters = if is_pairs(over) {
            format!("([{key}, {value}])")
        } else if over.ty.is_map() {
            let order = if each.key.is_some() { "" } else { ".sort(([a], [b]) => a < b ? -1 : 1)" };
            code = Code::primary(format!("Object.entries({}){order}", code.text));
            format!("([{}, {value}])", if uses_key { &key } else { "" })
        } else if uses_key && each.filter.is_some() {
            code = Code::primary(format!("Array.from({})", code.then(".entries()").text));
            format!("([{key}, {value}])")
        } else if uses_key {
            format!("({value}, {key})")
        } else {
            value.clone()
        };
        if let Some(filter) = &each.filter {
            code = code.then(&format!(".filter({parameters} => {})", self.text(filter)?));
        }
        let made = self.text(&each.value)?;
        Ok(match &each.key {
            Some(key) => {
                let entries = code.then(&format!(".map({parameters} => [{}, {made}])", self.text(key)?));
                Code::primary(format!("Object.fromEntries({})", entries.text))
            }
            None if made == parameters => code,
            None => code.then(&format!(".map({parameters} => {})", arrow_body(made))),
        })
    }

    fn apply(&mut self, sources: &[(Id, Expr)], body: &Expr) -> Printed {
        let outputs = sources.iter().map(|(_, source)| self.raw(source)).collect::<Printed<Vec<_>>>()?;
        let names: Vec<String> = sources.iter().map(|(id, _)| self.cx.bind(*id)).collect();
        let (outputs, parameters) = match &outputs[..] {
            [only] => (only.clone(), names.concat()),
            _ => {
                let ty = if outputs.len() > lift::MAX_SOURCES { " as any[]" } else { "" };
                let all =
                    primary(format!("pulumi.all([{}]{ty})", Operands::new(outputs).all)).needing(&[builtins::PULUMI]);
                (self.say(all), format!("([{}])", names.join(", ")))
            }
        };
        Ok(outputs.then(&format!(".apply({parameters} => {})", arrow_body(self.text(body)?))))
    }

    fn call(&mut self, builtin: &Builtin, arguments: &[Expr]) -> Printed {
        match builtin {
            Builtin::IsNull => return Ok(Code::new(self.raw(&arguments[0])?.tight() + " == null", Level::Comparison)),
            Builtin::Not if matches!(arguments[0].kind, ExprKind::Call(Builtin::IsNull, _)) => {
                return Ok(Code::new(
                    self.raw(arguments[0].kind.children()[0])?.tight() + " != null",
                    Level::Comparison,
                ));
            }
            Builtin::Concat | Builtin::Merge => {
                let mut items = Vec::new();
                for part in arguments {
                    match &part.kind {
                        ExprKind::List(own) => items.extend(self.texts(own)?),
                        ExprKind::Map(entries) if arguments.last() == Some(part) => {
                            for (key, value) in entries {
                                items.push(format!("{}: {}", self.key(key)?, self.text(value)?));
                            }
                        }
                        _ => items.push(format!("...{}", self.widened(part)?.at(Level::Primary))),
                    }
                }
                return Ok(if *builtin == Builtin::Merge {
                    Code::primary(tall("{", &items, "}", UNIT))
                } else {
                    list(items)
                });
            }
            Builtin::Lookup => {
                let (map, key, fallback) =
                    (self.widened(&arguments[0])?, self.value(&arguments[1])?, self.value(&arguments[2])?);
                return Ok(Code::new(format!("{}[{key}] ?? {}", map.tight(), fallback.tight()), Level::Conditional));
            }
            _ => {}
        }
        let operands = self.operands(arguments)?;
        let Operands { first, second, all, .. } = &operands;
        let phrase = match builtin {
            Builtin::Provided(token) => {
                let name = self.cx.naming().function_name(self.cx.package(token), token);
                primary(format!("{}Output({all})", self.cx.qualified(token, &name)))
            }
            Builtin::Library(name) => primary(format!("{LIBRARY}.{name}({all})")),
            Builtin::Deferred => primary(format!("() => {}", arrow_body(first.text.clone()))),
            Builtin::Length if arguments[0].ty.is_map() => primary(format!("Object.keys({first}).length")),
            Builtin::Sort if arguments[0].ty.element() != Some(&Ty::String) => {
                primary(format!("[...{first}].sort((a, b) => a - b)"))
            }
            // The distinct elements are a copy already.
            Builtin::Sort if matches!(arguments[0].kind, ExprKind::Call(Builtin::Distinct, _)) => {
                primary(first.tight() + ".sort()")
            }
            Builtin::Range if arguments[0].as_position() == Some(0) => {
                primary(format!("Array.from({{ length: {second} }}, (_, i) => i)"))
            }
            other => builtins::spell(other, &operands).ok_or_else(|| no_function(other))?,
        };
        Ok(self.say(phrase))
    }
}

/// Whether the type that TypeScript would infer for such a value may be narrower than ours.
pub fn is_vague(ty: &Ty) -> bool {
    ty.contains(&|ty| matches!(ty, Ty::Any | Ty::Nothing))
}

/// Whether its type comes from a declaration, and is not inferred from a literal.
fn is_declared(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Name(_) | ExprKind::Convert(_) | ExprKind::Call(Builtin::Library(_), _) => true,
        ExprKind::Field(base, _) | ExprKind::Index(base, _) => is_declared(base),
        _ => false,
    }
}

pub fn list(items: Vec<String>) -> Code {
    Code::primary(match &items[..] {
        [only] if only.starts_with('{') => format!("[{only}]"),
        _ => flowing("[", &items, "]", UNIT),
    })
}

fn arrow_body(code: String) -> String {
    if code.starts_with('{') { format!("({code})") } else { code }
}

pub fn spell(ty: &Ty) -> String {
    match ty {
        Ty::String => "string".to_owned(),
        Ty::Bool => "boolean".to_owned(),
        Ty::Int | Ty::Number => "number".to_owned(),
        Ty::List(element) | Ty::Set(element) => format!("{}[]", spell(element)),
        Ty::Map(element) => format!("Record<string, {}>", spell(element)),
        Ty::Record(fields) => {
            let name = |name: &String| if is_identifier(name) { name.clone() } else { quoted(name) };
            let fields = fields.iter().map(|(field, ty)| format!("{}: {}", name(field), spell(ty)));
            format!("{{ {} }}", fields.collect::<Vec<_>>().join("; "))
        }
        _ => "any".to_owned(),
    }
}
