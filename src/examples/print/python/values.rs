//! Python expressions.

use super::{Python, UNIT};
use crate::examples::print::layout::{self, Code, Level, block, flowing, quoted, tall};
use crate::examples::print::{Context, Printed, Printer, as_range, enum_member, no_function};
use crate::examples::program::{Builtin, Expr, For, Id, Kind, Loop, Ty};

impl Python<'_> {
    /// The expression, even if its type allows `None`.
    pub(super) fn raw(&mut self, expr: &Expr) -> Printed {
        Ok(match &expr.kind {
            Kind::Null => Code::primary("None"),
            Kind::Bool(value) => Code::primary(truth(*value)),
            Kind::Number(number) => Code::number(number.to_string()),
            Kind::Text(text) => Code::primary(string(text)),
            Kind::Enum(token, at) => {
                let class =
                    self.cx.qualified(&self.root, token, &self.cx.backend().type_name(self.cx.sdk.package, token));
                Code::primary(format!("{class}({})", enum_member(self.cx.sdk.package, token, *at)?.value))
            }
            Kind::Template(parts) => self.template(parts, expr.is_eventual)?,
            Kind::List(items) => list(self.texts(items)?),
            Kind::Map(entries) => Code::primary(tall("{", &self.entries(entries)?, "}", UNIT)),
            Kind::Args(arguments) => Code::primary(self.object(&expr.ty, arguments)?),
            Kind::Name(id) => Code::primary(self.cx.names.of(*id)),
            Kind::Field(base, name) if matches!(base.ty, Ty::Record(_)) => {
                self.typed(base)?.then(&format!("[{}]", quoted(name)))
            }
            Kind::Field(base, name) => self.base(base)?.then(&format!(".{}", self.cx.property_name(&base.ty, name))),
            Kind::Index(base, key) => self.base(base)?.then(&format!("[{}]", self.text(key)?)),
            Kind::Binary(left, operator, right) => {
                self.binary(left, *operator, right, &[("&&", "and"), ("||", "or")])?
            }
            Kind::Conditional(condition, yes, no) => self.with_classes(|this| {
                let (yes, condition) = (this.value(yes)?.at(Level::Or), this.value(condition)?.at(Level::Or));
                Ok(Code::new(format!("{yes} if {condition} else {}", this.text(no)?), Level::Conditional))
            })?,
            Kind::For(each) => self.with_classes(|this| this.comprehension(each))?,
            Kind::Call(builtin, arguments) => self.with_classes(|this| this.call(builtin, arguments))?,
            Kind::Convert(inner) => {
                let pattern = match (&inner.ty, &expr.ty) {
                    (Ty::Int, Ty::Number) => return self.value(inner),
                    (Ty::Bool, Ty::String) => "str($0).lower()",
                    (Ty::Number, Ty::String) => "format($0, \".15g\")",
                    (_, Ty::String) => "str($0)",
                    (Ty::String, Ty::Bool) => "comparison @0 == \"true\"",
                    (_, Ty::Int) => "int($0)",
                    (_, Ty::Number) => "float($0)",
                    _ => return self.value(inner),
                };
                self.fill(pattern, std::slice::from_ref(inner))?
            }
            Kind::Apply(sources, body) => self.with_classes(|this| this.apply(sources, body))?,
            Kind::Gather(inner) => {
                let pattern = match inner.ty.element() {
                    None => "pulumi.Output.from_input($0)",
                    Some(_) if inner.ty.is_map() => "pulumi.Output.all(**@0)",
                    Some(_) => "pulumi.Output.all(*@0)",
                };
                self.with_classes(|this| this.fill(pattern, std::slice::from_ref(inner)))?
            }
        })
    }

    /// An output hands on its attributes and items whatever it holds.
    fn base(&mut self, base: &Expr) -> Printed {
        if base.is_eventual { self.raw(base) } else { self.typed(base) }
    }

    fn typed(&mut self, expr: &Expr) -> Printed {
        let code = self.value(expr)?;
        if !is_vague(expr) {
            return Ok(code);
        }
        let ty = Code::primary(self.spell(&expr.ty));
        Ok(self.fill_with("cast($*)", &[ty, code]))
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
        self.need("pulumi.");
        Ok(Code::primary(flowing("pulumi.Output.format(", &[vec![pattern], holes].concat(), ")", UNIT)))
    }

    pub(super) fn loop_head(&mut self, each: &Loop, uses_key: bool, is_ordered: bool) -> Printed<String> {
        let over = match as_range(&each.over) {
            Some((start, end)) if start.as_position() == Some(0) => {
                self.fill("range($0)", std::slice::from_ref(end))?
            }
            Some((start, end)) => self.fill("range($*)", &[start.clone(), end.clone()])?,
            None => self.typed(&each.over)?,
        };
        let (key, value) = (self.cx.bind(each.key), self.cx.bind(each.value));
        let key = if uses_key { &key } else { "_" };
        Ok(match (each.over.ty.is_map(), uses_key) {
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
                self.need("pulumi.");
                (Code::primary(flowing("pulumi.Output.all(", &named, ")", UNIT)), "args".to_owned())
            }
        };
        Ok(outputs.then(&format!(".apply(lambda {parameter}: {})", self.text(body)?)))
    }

    fn call(&mut self, builtin: &Builtin, arguments: &[Expr]) -> Printed {
        let pattern = match builtin {
            Builtin::Not => {
                return Ok(match &arguments[0].kind {
                    Kind::Call(Builtin::IsNull, value) => {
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
                let name = self.cx.backend().function_name(self.cx.sdk.package, token);
                &format!("{}_output($*)", self.cx.qualified(&self.root, token, &name))
            }
            Builtin::Concat | Builtin::Merge => {
                let (stars, mut items) = (if *builtin == Builtin::Merge { "**" } else { "*" }, Vec::new());
                for part in arguments {
                    match &part.kind {
                        Kind::List(own) => items.extend(self.texts(own)?),
                        Kind::Map(own) => items.extend(self.entries(own)?),
                        _ => items.push(format!("{stars}{}", self.value(part)?.at(Level::Primary))),
                    }
                }
                return Ok(if *builtin == Builtin::Merge {
                    Code::primary(flowing("{", &items, "}", UNIT))
                } else {
                    list(items)
                });
            }
            Builtin::Sort if matches!(arguments[0].kind, Kind::Call(Builtin::Distinct, _)) => {
                return self.fill("sorted(set($0))", &[arguments[0].kind.children()[0].clone()]);
            }
            Builtin::Digest(algorithm) => &format!("hashlib.{algorithm}($0).digest()"),
            other => pattern(other).ok_or_else(|| no_function(other))?,
        };
        self.fill(pattern, arguments)
    }
}

impl<'a> Printer<'a> for Python<'a> {
    const NEEDS: &'static [(&'static str, &'static str)] = &[
        ("pulumi.", "import pulumi"),
        ("base64.b64", "import base64"),
        ("hashlib.", "import hashlib"),
        ("json.dumps", "import json"),
        ("json.loads", "import json"),
        ("math.", "import math"),
        ("time.gmtime", "import time"),
        ("urllib.", "import urllib.parse"),
        ("Path", "from pathlib import Path"),
        ("Any", "from typing import Any"),
        ("cast(", "from typing import cast"),
    ];

    fn context(&mut self) -> &mut Context<'a> {
        &mut self.cx
    }

    fn value(&mut self, expr: &Expr) -> Printed {
        let code = self.raw(expr)?;
        let pattern = match &expr.ty {
            _ if !self.cx.is_nullable(expr) => return Ok(code),
            Ty::String => "loose @0 or \"\"",
            Ty::Bool => "bool($0)",
            Ty::Int | Ty::Number => "loose @0 or 0",
            Ty::List(_) | Ty::Set(_) => "loose @0 or []",
            Ty::Map(_) => "loose @0 or {}",
            _ => "cast(Any, $0)",
        };
        if !expr.is_eventual {
            return Ok(self.fill_with(pattern, &[code]));
        }
        Ok(code.then(&format!(".apply(lambda value: {})", self.fill_with(pattern, &[Code::primary("value")]).text)))
    }
}

fn pattern(builtin: &Builtin) -> Option<&'static str> {
    Some(match builtin {
        Builtin::Negate => "unary -@0",
        Builtin::Secret => "pulumi.Output.secret($0)",
        Builtin::Abs => "abs($0)",
        Builtin::Ceil => "math.ceil($0)",
        Builtin::Floor => "math.floor($0)",
        Builtin::Max => "max($*)",
        Builtin::Min => "min($*)",
        Builtin::Split => "@0.split($1)",
        Builtin::Join => "@1.join($0)",
        Builtin::Upper => "@0.upper()",
        Builtin::Lower => "@0.lower()",
        Builtin::TrimSpace => "@0.strip()",
        Builtin::TrimPrefix => "@0.removeprefix($1)",
        Builtin::TrimSuffix => "@0.removesuffix($1)",
        Builtin::Chomp => r#"@0.rstrip("\r\n")"#,
        Builtin::Replace => "@0.replace($1, $2)",
        Builtin::Substring | Builtin::Slice => "@0[$1:$2]",
        Builtin::StartsWith => "@0.startswith($1)",
        Builtin::EndsWith => "@0.endswith($1)",
        Builtin::HasSubstring | Builtin::Contains | Builtin::HasKey => "comparison @1 in @0",
        Builtin::TextLength | Builtin::Length => "len($0)",
        Builtin::ZeroPad => "str($0).zfill($1)",
        Builtin::UrlEncode => "urllib.parse.quote_plus($0)",
        Builtin::Flatten => "[leaf for branch in @0 for leaf in branch]",
        Builtin::Distinct => "list(dict.fromkeys($0))",
        Builtin::Sort | Builtin::Keys => "sorted($0)",
        Builtin::Range => "list(range($*))",
        Builtin::Values => "@0.values()",
        Builtin::Reverse => "list(reversed($0))",
        Builtin::BaseName => "Path($0).name",
        Builtin::Now => r#"time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())"#,
        Builtin::Lookup => "@0.get($1, $2)",
        Builtin::JsonEncode => "json.dumps($0)",
        Builtin::JsonDecode => "json.loads($0)",
        Builtin::Home => "Path.home()",
        Builtin::ReadText => "Path($0).read_text(\"utf-8\")",
        Builtin::ReadBytes => "Path($0).read_bytes()",
        Builtin::Utf8 => "@0.encode()",
        Builtin::FromUtf8 => "@0.decode()",
        Builtin::Base64 => "base64.b64encode($0).decode()",
        Builtin::FromBase64 => "base64.b64decode($0)",
        Builtin::Hex => "@0.hex()",
        _ => return None,
    })
}

/// A type checker cannot infer the type of an empty or a mixed literal.
pub fn is_vague(expr: &Expr) -> bool {
    let is_it = |part: &Expr| match &part.kind {
        Kind::List(items) => items.is_empty() || part.ty.element() == Some(&Ty::Any),
        Kind::Map(entries) => entries.is_empty() || part.ty.element().is_none_or(|element| *element == Ty::Any),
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
