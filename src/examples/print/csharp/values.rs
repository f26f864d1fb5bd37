//! Plain C# values, and outputs.

use super::inputs::Family;
use super::{Csharp, collection, initializer, is_struct, record_field};
use crate::examples::fold;
use crate::examples::print::layout::{self, Code, Level, quoted};
use crate::examples::print::{Printed, Printer, as_range, cannot_say, is_output, no_function};
use crate::examples::program::{Action, Builtin, Expr, For, Id, Kind, Ty};
use crate::model::Shape;

impl Csharp<'_> {
    /// The expression, even if its type allows null.
    pub(super) fn raw(&mut self, expr: &Expr) -> Printed {
        if expr.ty == Ty::Int
            && matches!(expr.kind, Kind::Number(_) | Kind::Binary(..))
            && fold::constant(expr).and_then(|it| it.as_number()).is_some_and(|it| it.abs() > f64::from(i32::MAX))
        {
            return Err(cannot_say("an integer that needs more than the 32 bits of `int`"));
        }
        Ok(match &expr.kind {
            Kind::Null => Code::primary("null"),
            Kind::Bool(value) => Code::primary(value.to_string()),
            Kind::Number(number) if expr.ty == Ty::Number => Code::number(format!("{number:?}")),
            Kind::Number(number) => Code::number(number.to_string()),
            Kind::Text(text) if layout::is_tall(text) => Code::primary(format!("@\"{}\"", verbatim(text))),
            Kind::Text(text) => Code::primary(quoted(text)),
            Kind::Enum(token, at) => {
                let Shape::Enum(all) = &self.cx.sdk.package.types[token].shape else { return Err(cannot_say(token)) };
                let class = self.cx.backend().type_name(self.cx.sdk.package, token);
                let member = crate::sdk::dotnet::enum_member(&class, all, &all.values[*at]);
                Code::primary(self.cx.qualified(&self.root, token, &format!("{class}.{member}")))
            }
            Kind::Template(parts) => self.template(parts, expr.is_eventual)?,
            Kind::List(items) => self.array(expr, items)?,
            Kind::Map(entries) => self.dictionary(expr, entries)?,
            Kind::Args(arguments) => Code::primary(initializer(
                &format!("new {}", self.spell(&expr.ty)?),
                &self.fields(&expr.ty, arguments)?,
            )),
            Kind::Name(id) => Code::primary(self.cx.names.of(*id)),
            Kind::Field(base, name) => {
                let field = match &base.ty {
                    Ty::Record(fields) => record_field(fields, name),
                    _ if self.cx.property(&base.ty, name).is_none() => "Id".to_owned(),
                    _ => self.cx.property_name(&base.ty, name),
                };
                self.value(base)?.then(&format!(".{field}"))
            }
            Kind::Index(base, key) => self.fill("@0[$1]", &[(**base).clone(), (**key).clone()])?,
            Kind::Binary(left, operator, right) => self.binary(left, *operator, right, &[])?,
            Kind::Conditional(condition, yes, no) => {
                let is_mixed = expr.ty == Ty::Any || expr.is_eventual && !is_output(expr);
                let cast = if is_mixed { "(object?)" } else { "" };
                let (condition, yes) = (
                    self.value(condition)?.at(Level::Or),
                    self.exact(yes)?.at(if is_mixed { Level::Primary } else { Level::Or }),
                );
                Code::new(format!("{condition} ? {cast}{yes} : {}", self.exact(no)?.text), Level::Conditional)
            }
            Kind::For(each) => self.scoped(|this| this.query(each))?,
            Kind::Call(builtin, arguments) => self.call(builtin, arguments, &expr.ty)?,
            Kind::Convert(inner) => {
                let pattern = match (&inner.ty, &expr.ty) {
                    (Ty::Int, Ty::String) => "@0.ToString()",
                    (Ty::Bool, Ty::String) => "loose @0 ? \"true\" : \"false\"",
                    (Ty::Number, Ty::String) => "@0.ToString(CultureInfo.InvariantCulture)",
                    (Ty::String, Ty::Int) => "int.Parse($0)",
                    (Ty::String, Ty::Number) => "double.Parse($0, CultureInfo.InvariantCulture)",
                    (Ty::String, Ty::Bool) => "bool.Parse($0)",
                    (Ty::Int, _) => "unary (double)@0",
                    (Ty::Number, _) => "unary (int)@0",
                    (_, Ty::String) => "Convert.ToString($0, CultureInfo.InvariantCulture)!",
                    _ => &format!("As<{}>($0)", self.spell(&expr.ty)?),
                };
                self.fill(pattern, std::slice::from_ref(inner))?
            }
            Kind::Apply(sources, body) => self.scoped(|this| this.apply(sources, body))?,
            Kind::Gather(inner) if !inner.is_eventual => self.fill("Output.Create($0)", std::slice::from_ref(inner))?,
            Kind::Gather(inner) if inner.ty.is_sequence() && inner.ty.element().is_some_and(Ty::is_primitive) => {
                self.fill("Output.All($0)", std::slice::from_ref(inner))?
            }
            Kind::Gather(_) => return Err(cannot_say("one output made of a map or of objects that hold outputs")),
        })
    }

    /// The value with exactly the type that [`Self::spell`] gives, where the SDK would give an immutable collection.
    pub(super) fn exact(&mut self, expr: &Expr) -> Printed {
        let code = self.value(expr)?;
        let is_own = |id: Id| {
            self.cx.program.statements.iter().any(|it| it.id == id && !matches!(it.action, Action::Declare(_)))
        };
        Ok(match &expr.kind {
            Kind::Name(id) if is_own(*id) => code,
            Kind::Field(base, _) if matches!(base.ty, Ty::Record(_)) => code,
            Kind::Name(_) | Kind::Field(..) | Kind::Index(..) if !expr.is_eventual => {
                self.in_family(code, expr, Family::Array)
            }
            _ => code,
        })
    }

    /// Something to loop over, which need not be an array.
    pub(super) fn sequence(&mut self, over: &Expr) -> Printed {
        match as_range(over) {
            Some((start, end)) if start.as_position() == Some(0) => {
                self.fill("Enumerable.Range(0, $0)", std::slice::from_ref(end))
            }
            Some((start, end)) => self.fill("Enumerable.Range($0, @1 - @0)", &[start.clone(), end.clone()]),
            None => self.value(over),
        }
    }

    fn array(&mut self, whole: &Expr, items: &[Expr]) -> Printed {
        let element = whole.ty.element().filter(|_| !holds_outputs(whole)).unwrap_or(&Ty::Any);
        let items = items.iter().map(|item| Ok(self.exact(item)?.text)).collect::<Printed<Vec<_>>>()?;
        Ok(match element {
            _ if items.is_empty() => {
                self.spell(element).map(|ty| self.fill_with("Array.Empty<$0>()", &[Code::primary(ty)]))?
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
                text += &if is_tall { verbatim(literal) } else { layout::escaped(literal) }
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
                code = self.fill_with("@0.OrderBy(entry => entry.Key, StringComparer.Ordinal)", &[code]);
            }
            self.cx.names.alias(each.each.key, format!("{parameter}.Key"));
            self.cx.names.alias(each.each.value, format!("{parameter}.Value"));
        } else if each.uses(each.each.key) && each.filter.is_none() && each.key.is_none() {
            parameter = format!("({parameter}, {key})");
        } else if each.uses(each.each.key) {
            code = self.fill_with("@0.Select((value, index) => (Value: value, Index: index))", &[code]);
            self.cx.names.alias(each.each.key, format!("{parameter}.Index"));
            self.cx.names.alias(each.each.value, format!("{parameter}.Value"));
        }
        if let Some(filter) = &each.filter {
            let all = [code, Code::primary(&parameter), self.value(filter)?];
            code = self.fill_with("@0.Where($1 => $2)", &all);
        }
        let mut made = self.exact(&each.value)?;
        if each.value.ty == Ty::Any {
            made = self.fill_with("unary (object?)@0", &[made]);
        }
        Ok(match &each.key {
            Some(key) => {
                let all = [
                    code,
                    Code::primary(format!("{parameter} => {}", self.text(key)?)),
                    Code::primary(format!("{parameter} => {}", made.text)),
                ];
                self.fill_with("@0.ToDictionary($1, $2)", &all)
            }
            None if made.text == parameter => self.fill_with("@0.ToArray()", &[code]),
            None => self.fill_with("@0.Select($1 => $2).ToArray()", &[code, Code::primary(parameter), made]),
        })
    }

    fn apply(&mut self, sources: &[(Id, Expr)], body: &Expr) -> Printed {
        let outputs = sources.iter().map(|(_, source)| self.raw(source)).collect::<Printed<Vec<_>>>()?;
        let (outputs, parameter) = match (&outputs[..], sources) {
            ([only], [(id, _)]) => (only.clone(), self.cx.bind(*id)),
            _ => {
                for (at, (id, _)) in sources.iter().enumerate() {
                    self.cx.names.alias(*id, format!("values.Item{}", at + 1));
                }
                (self.fill_with("Output.Tuple($*)", &outputs), "values".to_owned())
            }
        };
        Ok(outputs.then(&format!(".Apply({parameter} => {})", self.text(body)?)))
    }

    fn call(&mut self, builtin: &Builtin, arguments: &[Expr], ty: &Ty) -> Printed {
        let first = arguments.first().map_or(&Ty::Any, |first| &first.ty);
        let pattern = match builtin {
            Builtin::IsNull => return self.null_test(&arguments[0], true),
            Builtin::Not if matches!(arguments[0].kind, Kind::Call(Builtin::IsNull, _)) => {
                return self.null_test(arguments[0].kind.children()[0], false);
            }
            Builtin::Provided(token) => {
                if arguments.iter().any(|it| {
                    it.ty.element().is_some_and(|inner| !inner.is_primitive()) || it.is_eventual && !is_output(it)
                }) {
                    return Err(no_function(builtin));
                }
                let name = self.cx.backend().function_name(self.cx.sdk.package, token);
                &format!("{}.Invoke($*)", self.cx.qualified(&self.root, token, &name))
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
                    "@0.GroupBy(entry => entry.Key).ToDictionary(entry => entry.Key, entry => entry.Last().Value)";
                return Ok(self.fill_with(if ty.is_map() { merged } else { "@0.ToArray()" }, &[all]));
            }
            Builtin::Digest(algorithm) => &format!("{}.HashData($0)", algorithm.to_uppercase()),
            Builtin::Length if first.is_map() => "@0.Count",
            // The instances of a resource are in a `List`.
            Builtin::Length if matches!(first.leaf(), Ty::Resource(_) | Ty::Invoke(_) | Ty::Result(_)) => "@0.Count()",
            Builtin::Sort if first.element() != Some(&Ty::String) => "@0.OrderBy(entry => entry).ToArray()",
            Builtin::Range => {
                return self
                    .sequence(&Expr::call(Builtin::Range, arguments, ty.clone()))
                    .map(|it| self.fill_with("@0.ToArray()", &[it]));
            }
            other => pattern(other).ok_or_else(|| no_function(other))?,
        };
        self.fill(pattern, arguments)
    }

    fn null_test(&mut self, value: &Expr, is_null: bool) -> Printed {
        // The SDK's lists are structs. Those from config are arrays.
        let is_immutable = value.ty.is_sequence() && !self.cx.is_nullable(value);
        if is_struct(&value.ty) && !self.cx.is_nullable(value) {
            return Err(cannot_say("testing a required number or boolean for null"));
        }
        let pattern = match (is_immutable, is_null) {
            (true, true) => "@0.IsDefault",
            (true, false) => "unary !@0.IsDefault",
            (false, true) => "comparison @0 is null",
            (false, false) => "comparison @0 is not null",
        };
        self.raw(value).map(|code| self.fill_with(pattern, &[code]))
    }
}

/// A collection with outputs among its elements has no better element type than `object`.
fn holds_outputs(collection: &Expr) -> bool {
    collection.is_eventual && !matches!(collection.ty.leaf(), Ty::Args(_))
}

fn verbatim(text: &str) -> String {
    layout::raw_breaks(&text.replace('"', "\"\""))
}

fn pattern(builtin: &Builtin) -> Option<&'static str> {
    Some(match builtin {
        Builtin::Not => "unary !@0",
        Builtin::Negate => "unary -@0",
        Builtin::Secret => "Output.CreateSecret($0)",
        Builtin::Abs => "Math.Abs($0)",
        Builtin::Ceil => "unary (int)Math.Ceiling($0)",
        Builtin::Floor => "unary (int)Math.Floor($0)",
        Builtin::Max => "Math.Max($*)",
        Builtin::Min => "Math.Min($*)",
        Builtin::Split => "@0.Split($1)",
        Builtin::Join => "string.Join($1, $0)",
        Builtin::Upper => "@0.ToUpperInvariant()",
        Builtin::Lower => "@0.ToLowerInvariant()",
        Builtin::TrimSpace => "@0.Trim()",
        Builtin::TrimPrefix => "loose @0.StartsWith($1, StringComparison.Ordinal) ? @0[@1.Length..] : $0",
        Builtin::TrimSuffix => "loose @0.EndsWith($1, StringComparison.Ordinal) ? @0[..^@1.Length] : $0",
        Builtin::Chomp => r"@0.TrimEnd('\r', '\n')",
        Builtin::Replace => "@0.Replace($1, $2)",
        Builtin::Substring => "string.Concat(@0.Take($2).Skip($1))",
        Builtin::StartsWith => "@0.StartsWith($1, StringComparison.Ordinal)",
        Builtin::EndsWith => "@0.EndsWith($1, StringComparison.Ordinal)",
        Builtin::HasSubstring | Builtin::Contains => "@0.Contains($1)",
        Builtin::TextLength | Builtin::Length => "@0.Length",
        Builtin::ZeroPad => "@0.ToString(\"D$1\")",
        Builtin::UrlEncode => "Uri.EscapeDataString($0).Replace(\"%20\", \"+\")",
        Builtin::Flatten => "@0.SelectMany(entry => entry).ToArray()",
        Builtin::Distinct => "@0.Distinct().ToArray()",
        Builtin::Sort => "@0.OrderBy(entry => entry, StringComparer.Ordinal).ToArray()",
        Builtin::Slice => "@0.Take($2).Skip($1).ToArray()",
        Builtin::Keys => "@0.Keys.OrderBy(entry => entry, StringComparer.Ordinal).ToArray()",
        Builtin::Values => "@0.Values",
        Builtin::Reverse => "Enumerable.Reverse($0).ToArray()",
        Builtin::BaseName => "Path.GetFileName(@0.TrimEnd('/'))",
        Builtin::Now => "loose DateTime.UtcNow.ToString(\"s\") + \"Z\"",
        Builtin::JsonDecode => "JsonSerializer.Deserialize<object>($0)!",
        Builtin::HasKey => "@0.ContainsKey($1)",
        Builtin::Lookup => "@0.GetValueOrDefault($1, $2)",
        Builtin::JsonEncode => "JsonSerializer.Serialize($0)",
        Builtin::Home => "Environment.GetFolderPath(Environment.SpecialFolder.UserProfile)",
        Builtin::ReadText => "File.ReadAllText($0)",
        Builtin::ReadBytes => "File.ReadAllBytes($0)",
        Builtin::Utf8 => "Encoding.UTF8.GetBytes($0)",
        Builtin::FromUtf8 => "Encoding.UTF8.GetString($0)",
        Builtin::Base64 => "Convert.ToBase64String($0)",
        Builtin::FromBase64 => "Convert.FromBase64String($0)",
        Builtin::Hex => "Convert.ToHexString($0).ToLowerInvariant()",
        _ => return None,
    })
}
