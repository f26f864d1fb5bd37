//! TypeScript expressions.

use hcl_edit::expr::BinaryOperator;

use super::{Typescript, UNIT};
use crate::examples::print::layout::{self, Code, Level, flowing, quoted, tall};
use crate::examples::print::{Context, Printed, Printer, enum_member, no_function};
use crate::examples::program::{Builtin, Expr, For, Id, Kind, Loop, Ty};
use crate::model::is_identifier;

impl Typescript<'_> {
    /// The expression, even if its type allows `undefined`.
    pub(super) fn raw(&mut self, expr: &Expr) -> Printed {
        Ok(match &expr.kind {
            Kind::Null => Code::primary(if expr.ty == Ty::Any { "null" } else { "undefined" }),
            Kind::Bool(value) => Code::primary(value.to_string()),
            Kind::Number(number) => Code::number(number.to_string()),
            Kind::Text(text) if layout::is_tall(text) => self.template(std::slice::from_ref(expr), false)?,
            Kind::Text(text) => Code::primary(quoted(text)),
            Kind::Enum(token, at) => Code::primary(enum_member(self.cx.sdk.package, token, *at)?.value.to_string()),
            Kind::Template(parts) => self.template(parts, expr.is_eventual)?,
            Kind::List(items) => list(self.texts(items)?),
            Kind::Map(entries) => {
                let entries =
                    entries.iter().map(|(key, value)| Ok(format!("{}: {}", self.key(key)?, self.text(value)?)));
                Code::primary(tall("{", &entries.collect::<Printed<Vec<_>>>()?, "}", UNIT))
            }
            Kind::Args(arguments) => Code::primary(self.arguments(&expr.ty, arguments)?),
            Kind::Name(id) => Code::primary(self.cx.names.of(*id)),
            Kind::Field(base, name) => match self.cx.property_name(&base.ty, name) {
                name if is_identifier(&name) => self.value(base)?.then(&format!(".{name}")),
                name => self.value(base)?.then(&format!("[{}]", quoted(&name))),
            },
            Kind::Index(base, key) => self.widened(base)?.then(&format!("[{}]", self.text(key)?)),
            Kind::Binary(left, operator @ (BinaryOperator::Eq | BinaryOperator::NotEq), right)
                if matches!(left.kind, Kind::Conditional(..)) =>
            {
                let sign = format!("comparison (@0 as {}) {}= @1", spell(&left.ty), operator.as_str());
                self.fill(&sign, &[(**left).clone(), (**right).clone()])?
            }
            Kind::Binary(left, operator, right) => {
                self.binary(left, *operator, right, &[("==", "==="), ("!=", "!==")])?
            }
            Kind::Conditional(condition, yes, no) => {
                let (condition, yes) = (self.value(condition)?.at(Level::Or), self.value(yes)?.at(Level::Or));
                Code::new(format!("{condition} ? {yes} : {}", self.text(no)?), Level::Conditional)
            }
            Kind::For(each) => self.scoped(|this| this.comprehension(each))?,
            Kind::Call(builtin, arguments) => self.call(builtin, arguments)?,
            Kind::Convert(inner) => {
                let pattern = match (&inner.ty, &expr.ty) {
                    (Ty::Int, Ty::Number) => return self.value(inner),
                    (_, Ty::String) => "String($0)",
                    (Ty::String, Ty::Bool) => "comparison @0 === \"true\"",
                    (Ty::String | Ty::Any, Ty::Int | Ty::Number) => "Number($0)",
                    (Ty::Any, Ty::List(_)) => "(@0 as any[])",
                    _ => return self.value(inner),
                };
                self.fill(pattern, std::slice::from_ref(inner))?
            }
            Kind::Apply(sources, body) => self.scoped(|this| this.apply(sources, body))?,
            Kind::Gather(inner) => self.fill("pulumi.output($0)", std::slice::from_ref(inner))?,
        })
    }

    /// A literal with maps in it gets the type that allows any key.
    pub(super) fn widened(&mut self, expr: &Expr) -> Printed {
        let is_named = matches!(expr.kind, Kind::Name(_) | Kind::Field(..) | Kind::Index(..) | Kind::Convert(_));
        if is_named || expr.is_eventual || !expr.ty.contains(&Ty::is_map) && expr.kind != Kind::List(Vec::new()) {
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
        let mut text = self.fill_with(if is_eventual { "pulumi.interpolate`" } else { "`" }, &[]).text;
        for part in parts {
            text += &match part.as_text() {
                Some(literal) => {
                    let literal = if is_tall {
                        layout::raw_breaks(&literal.replace('\\', "\\\\"))
                    } else {
                        layout::escaped(literal).replace("\\\"", "\"")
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
        let parameters = if over.ty.is_map() {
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
            _ => (self.fill_with("pulumi.all([$*])", &outputs), format!("([{}])", names.join(", "))),
        };
        Ok(outputs.then(&format!(".apply({parameters} => {})", arrow_body(self.text(body)?))))
    }

    fn call(&mut self, builtin: &Builtin, arguments: &[Expr]) -> Printed {
        let first = arguments.first().map(|first| &first.ty);
        let pattern = match builtin {
            Builtin::IsNull => {
                return self.raw(&arguments[0]).map(|value| self.fill_with("comparison @0 == null", &[value]));
            }
            Builtin::Not if matches!(arguments[0].kind, Kind::Call(Builtin::IsNull, _)) => {
                return self
                    .raw(arguments[0].kind.children()[0])
                    .map(|value| self.fill_with("comparison @0 != null", &[value]));
            }
            Builtin::Sort
                if matches!(arguments[0].kind, Kind::Call(Builtin::Distinct, _))
                    && first.and_then(Ty::element) == Some(&Ty::String) =>
            {
                "@0.sort()"
            }
            Builtin::Provided(token) => {
                let name = self.cx.backend().function_name(self.cx.sdk.package, token);
                &format!("{}Output($*)", self.cx.qualified(&self.root, token, &name))
            }
            Builtin::Concat | Builtin::Merge => {
                let mut items = Vec::new();
                for part in arguments {
                    match &part.kind {
                        Kind::List(own) => items.extend(self.texts(own)?),
                        Kind::Map(entries) if arguments.last() == Some(part) => {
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
                let all = [self.widened(&arguments[0])?, self.value(&arguments[1])?, self.value(&arguments[2])?];
                return Ok(self.fill_with("loose @0[$1] ?? @2", &all));
            }
            Builtin::Digest(algorithm) => &format!("crypto.createHash(\"{algorithm}\").update($0).digest()"),
            Builtin::Length if first.is_some_and(Ty::is_map) => "Object.keys($0).length",
            Builtin::Sort if first.and_then(Ty::element) != Some(&Ty::String) => "[...$0].sort((a, b) => a - b)",
            Builtin::Range if arguments[0].as_position() == Some(0) => "Array.from({ length: $1 }, (_, i) => i)",
            other => pattern(other).ok_or_else(|| no_function(other))?,
        };
        self.fill(pattern, arguments)
    }
}

impl<'a> Printer<'a> for Typescript<'a> {
    const NEEDS: &'static [(&'static str, &'static str)] = &[
        ("pulumi.", "import * as pulumi from \"@pulumi/pulumi\";"),
        ("crypto.create", "import * as crypto from \"crypto\";"),
        ("fs.read", "import * as fs from \"fs\";"),
        ("path.basename", "import * as path from \"path\";"),
        ("os.homedir", "import * as os from \"os\";"),
    ];

    fn context(&mut self) -> &mut Context<'a> {
        &mut self.cx
    }

    fn value(&mut self, expr: &Expr) -> Printed {
        let code = self.raw(expr)?;
        Ok(match (self.cx.is_nullable(expr), expr.is_eventual) {
            (false, _) => code,
            (true, false) => code.then("!"),
            (true, true) => code.then(".apply(value => value!)"),
        })
    }
}

fn pattern(builtin: &Builtin) -> Option<&'static str> {
    Some(match builtin {
        Builtin::Not => "unary !@0",
        Builtin::Negate => "unary -@0",
        Builtin::Secret => "pulumi.secret($0)",
        Builtin::Abs => "Math.abs($0)",
        Builtin::Ceil => "Math.ceil($0)",
        Builtin::Floor => "Math.floor($0)",
        Builtin::Max => "Math.max($*)",
        Builtin::Min => "Math.min($*)",
        Builtin::Split => "@0.split($1)",
        Builtin::Join => "@0.join($1)",
        Builtin::Upper => "@0.toUpperCase()",
        Builtin::Lower => "@0.toLowerCase()",
        Builtin::TrimSpace => "@0.trim()",
        Builtin::TrimPrefix => "loose @0.startsWith($1) ? @0.slice(@1.length) : $0",
        Builtin::TrimSuffix => "loose @0.endsWith($1) ? @0.slice(0, @0.length - @1.length) : $0",
        Builtin::Chomp => r#"@0.replace(/[\r\n]+$/, "")"#,
        Builtin::Replace => "@0.split($1).join($2)",
        Builtin::Substring | Builtin::Slice => "@0.slice($1, $2)",
        Builtin::StartsWith => "@0.startsWith($1)",
        Builtin::EndsWith => "@0.endsWith($1)",
        Builtin::HasSubstring | Builtin::Contains => "@0.includes($1)",
        Builtin::TextLength | Builtin::Length => "@0.length",
        Builtin::ZeroPad => "String($0).padStart($1, \"0\")",
        Builtin::UrlEncode => "encodeURIComponent($0).replace(/%20/g, \"+\")",
        Builtin::Flatten => "@0.flat()",
        Builtin::Distinct => "[...new Set($0)]",
        Builtin::Sort => "[...$0].sort()",
        Builtin::Range => "Array.from({ length: @1 - @0 }, (_, i) => i).map(step => @0 + step)",
        Builtin::Keys => "Object.keys($0).sort()",
        Builtin::Values => "Object.values($0)",
        Builtin::Reverse => "[...$0].reverse()",
        Builtin::BaseName => "path.basename($0)",
        Builtin::Now => r#"new Date().toISOString().replace(/\.\d+/, "")"#,
        Builtin::HasKey => "comparison @1 in @0",
        Builtin::JsonEncode => "JSON.stringify($0)",
        Builtin::JsonDecode => "JSON.parse($0)",
        Builtin::Home => "os.homedir()",
        Builtin::ReadText => "fs.readFileSync($0, \"utf8\")",
        Builtin::ReadBytes => "fs.readFileSync($0)",
        Builtin::Utf8 => "Buffer.from($0)",
        Builtin::FromUtf8 => "@0.toString()",
        Builtin::Base64 => "@0.toString(\"base64\")",
        Builtin::FromBase64 => "Buffer.from($0, \"base64\")",
        Builtin::Hex => "@0.toString(\"hex\")",
        _ => return None,
    })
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
