//! Plain C# values, and outputs.

use model::Shape;

use super::builtins::{CONVERSION, GLOBALIZATION, LINQ, SYSTEM};
use super::inputs::Family;
use super::{Csharp, builtins, collection, initializer, is_struct, record_field};
use crate::literal;
use crate::literal::quoted;
use crate::print::layout::{Code, Level};
use crate::print::phrase::{Operands, at, primary};
use crate::print::{Printed, Printer, as_range, cannot_say, is_output, layout, no_function};
use crate::program::{Action, Builtin, Expr, ExprKind, For, Id, Ty, fold};

impl Csharp<'_> {
    /// The expression, even if its type allows null.
    pub(super) fn raw(&mut self, expr: &Expr) -> Printed {
        if expr.ty == Ty::Int
            && matches!(expr.kind, ExprKind::Number(_) | ExprKind::Binary(..))
            && fold::constant(expr).and_then(|it| it.as_number()).is_some_and(|it| it.abs() > f64::from(i32::MAX))
        {
            return Err(cannot_say("an integer that needs more than the 32 bits of `int`"));
        }
        Ok(match &expr.kind {
            ExprKind::Null => Code::primary("null"),
            ExprKind::Bool(value) => Code::primary(value.to_string()),
            ExprKind::Number(number) if expr.ty == Ty::Number => Code::number(format!("{number:?}")),
            ExprKind::Number(number) => Code::number(number.to_string()),
            ExprKind::Text(text) if layout::is_tall(text) => Code::primary(format!("@\"{}\"", verbatim(text))),
            ExprKind::Text(text) => Code::primary(quoted(text)),
            ExprKind::Enum(token, at) => {
                let Shape::Enum(all) = &self.cx.sdk.package.types[token].shape else { return Err(cannot_say(token)) };
                let class = self.cx.naming().type_name(self.cx.package(token), token);
                let member = crate::languages::dotnet::names::enum_member(&class, all, &all.values[*at]);
                Code::primary(self.cx.qualified(token, &format!("{class}.{member}")))
            }
            ExprKind::Template(parts) => self.template(parts, expr.is_eventual)?,
            ExprKind::List(items) => self.array(expr, items)?,
            ExprKind::Map(entries) => self.dictionary(expr, entries)?,
            ExprKind::Args(arguments) => Code::primary(initializer(
                &format!("new {}", self.spell(&expr.ty)?),
                &self.fields(&expr.ty, arguments)?,
            )),
            ExprKind::Name(id) => Code::primary(self.cx.names.of(*id)),
            ExprKind::Field(base, name) => {
                let field = match &base.ty {
                    Ty::Record(fields) => record_field(fields, name),
                    _ if self.cx.property(&base.ty, name).is_none() => "Id".to_owned(),
                    _ => self.cx.property_name(&base.ty, name),
                };
                self.value(base)?.then(&format!(".{field}"))
            }
            ExprKind::Index(base, key) => self.value(base)?.then(&format!("[{}]", self.value(key)?)),
            ExprKind::Binary(left, operator, right) => self.binary(left, *operator, right, &[])?,
            ExprKind::Conditional(condition, yes, no) => {
                let is_mixed = expr.ty == Ty::Any || expr.is_eventual && !is_output(expr);
                let cast = if is_mixed { "(object?)" } else { "" };
                let (condition, yes) = (
                    self.value(condition)?.at(Level::Or),
                    self.exact(yes)?.at(if is_mixed { Level::Primary } else { Level::Or }),
                );
                Code::new(format!("{condition} ? {cast}{yes} : {}", self.exact(no)?.text), Level::Conditional)
            }
            ExprKind::For(each) => self.scoped(|this| this.query(each))?,
            ExprKind::Call(builtin, arguments) => self.call(builtin, arguments, &expr.ty)?,
            ExprKind::Convert(inner) => self.convert(inner, &expr.ty)?,
            ExprKind::Apply(sources, body) => self.scoped(|this| this.apply(sources, body))?,
            ExprKind::Gather(inner) if !inner.is_eventual => {
                Code::primary(format!("Output.Create({})", self.value(inner)?))
            }
            ExprKind::Gather(inner) if inner.ty.is_sequence() && inner.ty.element().is_some_and(Ty::is_primitive) => {
                Code::primary(format!("Output.All({})", self.value(inner)?))
            }
            ExprKind::Gather(_) => return Err(cannot_say("one output made of a map or of objects that hold outputs")),
        })
    }

    /// The value with exactly the type that [`Self::spell`] gives, where the SDK would give an immutable collection.
    pub(super) fn exact(&mut self, expr: &Expr) -> Printed {
        let code = self.value(expr)?;
        let is_own = |id: Id| self.cx.action_of(id).is_some_and(|action| !matches!(action, Action::Declare(_)));
        Ok(match &expr.kind {
            ExprKind::Name(id) if is_own(*id) => code,
            ExprKind::Field(base, _) if matches!(base.ty, Ty::Record(_)) => code,
            ExprKind::Name(_) | ExprKind::Field(..) | ExprKind::Index(..) if !expr.is_eventual => {
                self.in_family(code, expr, Family::Array)
            }
            _ => code,
        })
    }

    fn convert(&mut self, inner: &Expr, ty: &Ty) -> Printed {
        let value = self.value(inner)?;
        let phrase = match (&inner.ty, ty) {
            (Ty::Int, Ty::String) => primary(value.tight() + ".ToString()"),
            (Ty::Bool, Ty::String) => at(Level::Conditional, value.tight() + r#" ? "true" : "false""#),
            (Ty::Number, Ty::String) => {
                primary(value.tight() + ".ToString(CultureInfo.InvariantCulture)").needing(&[GLOBALIZATION])
            }
            (Ty::String, Ty::Int) => primary(format!("int.Parse({value})")),
            (Ty::String, Ty::Number) => {
                primary(format!("double.Parse({value}, CultureInfo.InvariantCulture)")).needing(&[GLOBALIZATION])
            }
            (Ty::String, Ty::Bool) => primary(format!("bool.Parse({value})")),
            (Ty::Int, _) => at(Level::Unary, format!("(double){}", value.tight())),
            (Ty::Number, _) => at(Level::Unary, format!("(int){}", value.tight())),
            (_, Ty::String) => primary(format!("Convert.ToString({value}, CultureInfo.InvariantCulture)!"))
                .needing(&[SYSTEM, GLOBALIZATION]),
            _ => primary(format!("As<{}>({value})", self.spell(ty)?)).needing(&[CONVERSION]),
        };
        Ok(self.say(phrase))
    }

    /// Something to loop over, which need not be an array.
    pub(super) fn sequence(&mut self, over: &Expr) -> Printed {
        let Some((start, end)) = as_range(over) else { return self.value(over) };
        let (first, last) = (self.value(start)?, self.value(end)?);
        Ok(self.say(match start.as_position() {
            Some(0) => primary(format!("Enumerable.Range(0, {last})")).needing(&[LINQ]),
            _ => primary(format!("Sequence({first}, {last})")).needing(&[builtins::SEQUENCE]),
        }))
    }

    fn array(&mut self, whole: &Expr, items: &[Expr]) -> Printed {
        let element = whole.ty.element().filter(|_| !holds_outputs(whole)).unwrap_or(&Ty::Any);
        let items = items.iter().map(|item| Ok(self.exact(item)?.text)).collect::<Printed<Vec<_>>>()?;
        Ok(match element {
            _ if items.is_empty() => {
                self.cx.need(SYSTEM);
                Code::primary(format!("Array.Empty<{}>()", self.spell(element)?))
            }
            Ty::Any => Code::new(collection("new object?[]", &items), Level::Unary),
            _ => Code::primary(collection("new[]", &items)),
        })
    }

    fn dictionary(&mut self, whole: &Expr, entries: &[(Expr, Expr)]) -> Printed {
        let ty = if holds_outputs(whole) { self.spell(&Ty::map(Ty::Any))? } else { self.spell(&whole.ty)? };
        let mut items = Vec::new();
        for (key, value) in entries {
            items.push(match &whole.ty {
                Ty::Record(fields) => {
                    format!("{}: {}", record_field(fields, key.as_text().unwrap_or_default()), self.exact(value)?.text)
                }
                _ => format!("[{}] = {}", self.text(key)?, self.exact(value)?.text),
            });
        }
        Ok(Code::primary(if whole.ty.is_map() {
            initializer(&format!("new {ty}"), &items)
        } else {
            format!("new {ty}({})", items.join(", "))
        }))
    }

    fn template(&mut self, parts: &[Expr], is_eventual: bool) -> Printed {
        let is_tall = layout::is_tall(&parts.iter().map(|part| part.as_text().unwrap_or("x")).collect::<String>());
        let mut text = String::from(if is_tall { "$@\"" } else { "$\"" });
        for part in parts {
            if let Some(literal) = part.as_text() {
                text += &if is_tall { verbatim(literal) } else { literal::escaped(literal) }
                    .replace('{', "{{")
                    .replace('}', "}}");
                continue;
            }
            let hole = self.raw(part)?;
            // In C# 10, a hole holds neither a line break nor a verbatim string, and a colon starts a format.
            if hole.text.contains(layout::RAW_BREAK)
                || hole.text.lines().any(|line| line.trim_start().starts_with("//"))
            {
                return Err(cannot_say("text of several lines inside an interpolation"));
            }
            text += &format!("{{{}}}", hole.at(Level::Or).lines().map(str::trim).collect::<Vec<_>>().join(" "));
        }
        Ok(Code::primary(if is_eventual { format!("Output.Format({text}\")") } else { text + "\"" }))
    }

    fn query(&mut self, each: &For) -> Printed {
        let (mut code, ty) = (self.sequence(&each.each.over)?, &each.each.over.ty);
        let (key, mut parameter) = (self.cx.bind(each.each.key), self.cx.bind(each.each.value));
        if ty.is_map() {
            if each.key.is_none() {
                self.cx.need(SYSTEM);
                code = self.linq(code, ".OrderBy(entry => entry.Key, StringComparer.Ordinal)");
            }
            self.cx.names.alias(each.each.key, format!("{parameter}.Key"));
            self.cx.names.alias(each.each.value, format!("{parameter}.Value"));
        } else if each.uses(each.each.key) && each.filter.is_none() && each.key.is_none() {
            parameter = format!("({parameter}, {key})");
        } else if each.uses(each.each.key) {
            code = self.linq(code, ".Select((value, index) => (Value: value, Index: index))");
            self.cx.names.alias(each.each.key, format!("{parameter}.Index"));
            self.cx.names.alias(each.each.value, format!("{parameter}.Value"));
        }
        if let Some(filter) = &each.filter {
            let filter = self.value(filter)?;
            code = self.linq(code, &format!(".Where({parameter} => {filter})"));
        }
        let mut made = self.exact(&each.value)?;
        if each.value.ty == Ty::Any {
            made = Code::new(format!("(object?){}", made.tight()), Level::Unary);
        }
        let methods = match &each.key {
            Some(key) => format!(".ToDictionary({parameter} => {}, {parameter} => {made})", self.text(key)?),
            None if made.text == parameter => ".ToArray()".to_owned(),
            None => format!(".Select({parameter} => {made}).ToArray()"),
        };
        Ok(self.linq(code, &methods))
    }

    fn apply(&mut self, sources: &[(Id, Expr)], body: &Expr) -> Printed {
        let outputs = sources.iter().map(|(_, source)| self.raw(source)).collect::<Printed<Vec<_>>>()?;
        let (outputs, parameter) = match (&outputs[..], sources) {
            ([only], [(id, _)]) => (only.clone(), self.cx.bind(*id)),
            _ => {
                for (at, (id, _)) in sources.iter().enumerate() {
                    self.cx.names.alias(*id, format!("values.Item{}", at + 1));
                }
                (Code::primary(format!("Output.Tuple({})", Operands::new(outputs).all)), "values".to_owned())
            }
        };
        Ok(outputs.then(&format!(".Apply({parameter} => {})", self.text(body)?)))
    }

    fn call(&mut self, builtin: &Builtin, arguments: &[Expr], ty: &Ty) -> Printed {
        let first = arguments.first().map_or(&Ty::Any, |first| &first.ty);
        let phrase = match builtin {
            Builtin::IsNull => return self.null_test(&arguments[0], true),
            Builtin::Not if matches!(arguments[0].kind, ExprKind::Call(Builtin::IsNull, _)) => {
                return self.null_test(arguments[0].kind.children()[0], false);
            }
            Builtin::Provided(token) => {
                if arguments.iter().any(|it| {
                    it.ty.element().is_some_and(|inner| !inner.is_primitive()) || it.is_eventual && !is_output(it)
                }) {
                    return Err(no_function(builtin));
                }
                let name = self.cx.naming().function_name(self.cx.package(token), token);
                primary(format!("{}.Invoke({})", self.cx.qualified(token, &name), self.operands(arguments)?.all))
            }
            Builtin::Concat | Builtin::Merge => {
                if arguments.iter().any(holds_outputs) {
                    return Err(cannot_say("joining lists of outputs, outside of an input"));
                }
                let parts = arguments.iter().map(|part| {
                    if ty.element().is_some_and(Ty::is_primitive) { self.value(part) } else { self.exact(part) }
                });
                let parts = parts.collect::<Printed<Vec<_>>>()?.into_iter();
                let all = parts
                    .reduce(|all, part| all.then(&format!(".Concat({})", part.text)))
                    .ok_or_else(|| no_function(builtin))?;
                let merged =
                    ".GroupBy(entry => entry.Key).ToDictionary(entry => entry.Key, entry => entry.Last().Value)";
                return Ok(self.linq(all, if ty.is_map() { merged } else { ".ToArray()" }));
            }
            Builtin::Length if first.is_map() => return Ok(self.value(&arguments[0])?.then(".Count")),
            // The instances of a resource are in a `List`.
            Builtin::Length if matches!(first.leaf(), Ty::Resource(_) | Ty::Invoke(_) | Ty::Result(_)) => {
                primary(self.value(&arguments[0])?.tight() + ".Count()").needing(&[LINQ])
            }
            Builtin::Sort if first.element() != Some(&Ty::String) => {
                primary(self.value(&arguments[0])?.tight() + ".OrderBy(entry => entry).ToArray()").needing(&[LINQ])
            }
            Builtin::Range => {
                primary(self.sequence(&Expr::call(Builtin::Range, arguments, ty.clone()))?.tight() + ".ToArray()")
            }
            other => builtins::spell(other, &self.operands(arguments)?).ok_or_else(|| no_function(other))?,
        };
        Ok(self.say(phrase))
    }

    fn null_test(&mut self, value: &Expr, is_null: bool) -> Printed {
        // The SDK's lists are structs. Those from config are arrays.
        let is_immutable = value.ty.is_sequence() && !self.cx.is_nullable(value);
        if is_struct(&value.ty) && !self.cx.is_nullable(value) {
            return Err(cannot_say("testing a required number or boolean for null"));
        }
        let value = self.raw(value)?.tight();
        Ok(match (is_immutable, is_null) {
            (true, true) => Code::primary(format!("{value}.IsDefault")),
            (true, false) => Code::new(format!("!{value}.IsDefault"), Level::Unary),
            (false, true) => Code::new(format!("{value} is null"), Level::Comparison),
            (false, false) => Code::new(format!("{value} is not null"), Level::Comparison),
        })
    }
}

/// A collection with outputs among its elements has no better element type than `object`.
fn holds_outputs(collection: &Expr) -> bool {
    collection.is_eventual && !matches!(collection.ty.leaf(), Ty::Args(_))
}

fn verbatim(text: &str) -> String {
    layout::raw_breaks(&text.replace('"', "\"\""))
}
