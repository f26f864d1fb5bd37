//! Java values, and computations with outputs.

use hcl_edit::expr::BinaryOperator;

use super::builtins::{self, COLLECTORS, LIST, MAP, OBJECTS, OUTPUT, STREAM, TREE_MAP};
use super::inputs::is_plain;
use super::types::record_field;
use super::{Java, UNIT, call, helpers};
use crate::languages::java::names::{self, LONGEST_LITERAL, quoted};
use crate::print::layout::{self, Code, Level, indent};
use crate::print::phrase::{at, primary};
use crate::print::{Printed, Printer, cannot_say, enum_member, no_function};
use crate::program::lookup::{Large, type_of};
use crate::program::{Builtin, Expr, ExprKind, For, Id, Ty, fold};

/// `Map.of` takes no more.
const MOST_PAIRS: usize = 10;

impl Java<'_> {
    /// The expression, even if that is an `Optional`.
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
            ExprKind::Text(text) => literal(text)?,
            ExprKind::Enum(token, at) => {
                let member = names::identifier(&enum_member(self.cx.sdk.package, token, *at)?.name);
                Code::primary(format!("{}.{member}", self.class(token, self.form)))
            }
            ExprKind::Template(parts) => self.template(parts, expr.is_eventual)?,
            ExprKind::Args(arguments) => {
                let Ty::Args(token) = &expr.ty else { return Err(cannot_say(&expr.ty)) };
                Code::primary(self.built(
                    &names::type_class(self.cx.package(token), token, self.form),
                    &expr.ty,
                    arguments,
                )?)
            }
            ExprKind::Gather(inner) => self.output(inner, &expr.ty)?,
            ExprKind::List(_)
            | ExprKind::Map(_)
            | ExprKind::Conditional(..)
            | ExprKind::For(_)
            | ExprKind::Call(Builtin::Concat, _)
                if !is_plain(expr) =>
            {
                self.output(expr, &expr.ty)?
            }
            ExprKind::Map(entries) if !expr.ty.is_map() => self.record_value(&expr.ty, entries)?,
            ExprKind::List(_) if !expr.ty.is_sequence() => self.plain(expr, &Ty::list(Ty::Any))?,
            ExprKind::List(_) | ExprKind::Map(_) | ExprKind::Conditional(..) => self.plain(expr, &expr.ty)?,
            ExprKind::Name(id) => Code::primary(self.cx.names.of(*id)),
            ExprKind::Field(base, name) => {
                let getter = match &base.ty {
                    Ty::Record(fields) => record_field(fields, name),
                    _ if self.cx.property(&base.ty, name).is_none() => name.clone(),
                    Ty::Resource(_) => names::resource_getter(&self.cx.property_name(&base.ty, name)),
                    _ => self.cx.property_name(&base.ty, name),
                };
                self.value(base)?.then(&format!(".{getter}()"))
            }
            ExprKind::Index(base, key) => self.value(base)?.then(&format!(".get({})", self.value(key)?)),
            ExprKind::Binary(left, operator, right) => self.operation(left, *operator, right)?,
            ExprKind::For(each) => {
                let element = expr.ty.element().unwrap_or(&Ty::Any);
                self.scoped(|this| this.stream(each, |this| this.exactly(&each.value, element)))?
            }
            ExprKind::Call(builtin, arguments) => self.builtin(builtin, arguments, &expr.ty)?,
            ExprKind::Convert(inner) => self.convert(inner, &expr.ty)?,
            ExprKind::Apply(sources, body) => self.scoped(|this| this.apply(sources, body, &expr.ty))?,
        })
    }

    pub(super) fn list(&mut self, items: &[Expr], element: &Ty) -> Printed {
        let texts = items.iter().map(|item| Ok(self.plain(item, element)?.text)).collect::<Printed<Vec<_>>>()?;
        let witness = self.witness(element, items.is_empty())?.map(|it| format!("<{it}>")).unwrap_or_default();
        if items.iter().any(|item| self.may_be_absent(item)) {
            let texts =
                if let [only] = &texts[..] { vec![format!("({}) ({only})", self.spell(element)?)] } else { texts };
            self.cx.need(STREAM);
            return Ok(Code::primary(call(&format!("Stream.{witness}of"), &texts) + ".toList()"));
        }
        self.cx.need(LIST);
        Ok(Code::primary(call(&format!("List.{witness}of"), &texts)))
    }

    pub(super) fn map(&mut self, entries: &[(Expr, Expr)], element: &Ty) -> Printed {
        let mut pairs = Vec::new();
        for (key, value) in entries {
            pairs.push(format!("{}, {}", self.text(key)?, self.plain(value, element)?));
        }
        // `Map.of` refuses null, and a key that comes twice.
        if entries.iter().any(|(key, value)| self.may_be_absent(value) || entries.len() > 1 && !key.is_literal()) {
            self.cx.need(helpers::MAP_OF);
            return Ok(Code::primary(call(&format!("App.<{}>mapOf", self.spell(element)?), &pairs)));
        }
        let witness = self.witness(element, entries.is_empty())?;
        self.map_of(pairs, witness)
    }

    pub(super) fn map_of(&mut self, mut pairs: Vec<String>, element: Option<String>) -> Printed {
        let mut function = format!("Map.{}of", element.map(|it| format!("<String, {it}>")).unwrap_or_default());
        if pairs.len() > MOST_PAIRS {
            pairs = pairs.iter().map(|pair| format!("Map.entry({pair})")).collect();
            function += "Entries";
        }
        self.cx.need(MAP);
        Ok(Code::primary(call(&function, &pairs)))
    }

    /// The element's type, where Java would infer another.
    fn witness(&mut self, element: &Ty, is_empty: bool) -> Printed<Option<String>> {
        (is_empty || *element == Ty::Any).then(|| self.spell(element)).transpose()
    }

    fn may_be_absent(&self, expr: &Expr) -> bool {
        expr.may_be_null() || self.cx.is_nullable(expr) && expr.ty.element().is_none()
    }

    /// A lambda's result, from which Java infers a type.
    fn exactly(&mut self, expr: &Expr, ty: &Ty) -> Printed {
        let code = self.plain(expr, ty)?;
        let is_vague = *ty == Ty::Any && expr.ty != Ty::Any || expr.is_null();
        Ok(if is_vague { Code::new(format!("({}) {}", self.spell(ty)?, code.tight()), Level::Unary) } else { code })
    }

    fn record_value(&mut self, ty: &Ty, entries: &[(Expr, Expr)]) -> Printed {
        let Ty::Record(fields) = ty else { return self.map(entries, &Ty::Any) };
        let mut values = Vec::new();
        for (name, field) in fields {
            let entry = entries.iter().rfind(|(key, _)| key.as_text() == Some(name));
            values.push(entry.map_or(Ok("null".to_owned()), |(_, value)| Ok(self.plain(value, field)?.text))?);
        }
        Ok(Code::primary(call(&format!("new {}", self.spell(ty)?), &values)))
    }

    /// `==` tells only whether two objects are the same one.
    fn operation(&mut self, left: &Expr, operator: BinaryOperator, right: &Expr) -> Printed {
        let is_simple = |it: &Expr| matches!(it.kind, ExprKind::Number(_) | ExprKind::Bool(_));
        let has_primitive = left.ty == right.ty && (is_simple(left) || is_simple(right));
        let may_be_null = self.may_be_absent(left) || self.may_be_absent(right);
        let negation = match operator {
            _ if has_primitive && !may_be_null => return self.binary(left, operator, right, &[]),
            BinaryOperator::Eq => "",
            BinaryOperator::NotEq => "!",
            _ => return self.binary(left, operator, right, &[]),
        };
        let test = format!("{negation}Objects.equals({}, {})", self.value(left)?, self.value(right)?);
        Ok(self.say(at(Level::Unary, test).needing(&[OBJECTS])))
    }

    fn convert(&mut self, inner: &Expr, ty: &Ty) -> Printed {
        let value = self.value(inner)?;
        let phrase = match (&inner.ty, ty) {
            (Ty::Int | Ty::Bool, Ty::String) => primary(format!("String.valueOf({value})")),
            (_, Ty::String) => primary(format!("text({value})")).needing(&[helpers::TEXT]),
            (Ty::String, Ty::Int) => primary(format!("Integer.parseInt({value})")),
            (Ty::String, Ty::Number) => primary(format!("Double.parseDouble({value})")),
            (Ty::String, Ty::Bool) => primary(format!("Boolean.parseBoolean({value})")),
            (Ty::Int, _) => at(Level::Unary, format!("(double) {}", value.tight())),
            (Ty::Number, _) => at(Level::Unary, format!("(int) (double) {}", value.tight())),
            (_, Ty::Int) => at(Level::Unary, format!("(int) Double.parseDouble(String.valueOf({value}))")),
            (_, Ty::Number) => primary(format!("Double.parseDouble(String.valueOf({value}))")),
            (_, Ty::Bool) => primary(format!("Boolean.parseBoolean(String.valueOf({value}))")),
            _ => primary(format!("App.<{}>cast({value})", self.spell(ty)?)).needing(&[helpers::CAST]),
        };
        Ok(self.say(phrase))
    }

    fn template(&mut self, parts: &[Expr], is_eventual: bool) -> Printed {
        let (mut pattern, mut values) = (String::new(), Vec::new());
        for part in parts {
            pattern += &part.as_text().map_or("%s".to_owned(), |text| text.replace('%', "%%"));
            values.extend(part.as_text().is_none().then(|| self.text(part)).transpose()?);
        }
        if is_eventual {
            values.insert(0, literal(&pattern)?.text);
            return Ok(self.say(primary(format!("Output.format({})", values.join(", "))).needing(&[OUTPUT])));
        } else if layout::is_tall(&pattern) {
            return Ok(literal(&pattern)?.then(&call(".formatted", &values)));
        }
        let starts_with_text = parts.iter().take(2).any(|part| part.ty == Ty::String);
        let mut terms = Vec::from_iter((!starts_with_text).then(|| quoted("")));
        for part in parts {
            terms.push(self.value(part)?.above(Level::Sum));
        }
        Ok(Code::new(terms.join(" + "), Level::Sum))
    }

    /// A list, or a sorted map if the loop has a key.
    pub(super) fn stream(&mut self, each: &For, made: impl FnOnce(&mut Self) -> Printed) -> Printed {
        let (over, variable) = (&each.each.over, self.cx.bind(each.each.value));
        let mut code = self.value(over)?;
        if !over.ty.is_map() && each.uses(each.each.key) {
            code = self.say(primary(format!("indexed({code})")).needing(&[helpers::INDEXED]));
        } else if over.ty.is_map() {
            code = self.say(primary(format!("new TreeMap<>({code}).entrySet()")).needing(&[TREE_MAP]));
        }
        if over.ty.is_map() || each.uses(each.each.key) {
            self.cx.names.alias(each.each.key, format!("{variable}.getKey()"));
            self.cx.names.alias(each.each.value, format!("{variable}.getValue()"));
        }
        let mut steps = vec![code.then(".stream()").text];
        if let Some(filter) = &each.filter {
            steps.push(format!(".filter({variable} -> {})", self.value(filter)?));
        }
        let made = made(self)?;
        match &each.key {
            Some(key) => {
                self.cx.need(COLLECTORS);
                steps.push(format!(
                    ".collect(Collectors.toMap({variable} -> {}, {variable} -> {made}))",
                    self.text(key)?
                ));
            }
            None if made.text == variable => steps.push(".toList()".to_owned()),
            None => steps.extend([format!(".map({variable} -> {made})"), ".toList()".to_owned()]),
        }
        Ok(Code::primary(if layout::is_short(&steps) {
            steps.concat()
        } else {
            format!("{}\n{}", steps[0], indent(&steps[1..].join("\n"), UNIT))
        }))
    }

    fn apply(&mut self, sources: &[(Id, Expr)], body: &Expr, ty: &Ty) -> Printed {
        let outputs = sources.iter().map(|(_, source)| self.raw(source)).collect::<Printed<Vec<_>>>()?;
        let (outputs, parameter) = match (&outputs[..], sources) {
            ([only], [(id, _)]) => (only.clone(), self.cx.bind(*id)),
            _ => {
                let values = self.cx.names.local("values");
                for (at, (id, _)) in sources.iter().enumerate() {
                    self.cx.names.alias(*id, format!("{values}.t{}", at + 1));
                }
                let tuple = call("Output.tuple", &outputs.into_iter().map(|it| it.text).collect::<Vec<_>>());
                (self.say(primary(tuple).needing(&[OUTPUT])), values)
            }
        };
        Ok(outputs.then(&format!(".applyValue({parameter} -> {})", self.exactly(body, ty)?)))
    }

    fn builtin(&mut self, builtin: &Builtin, arguments: &[Expr], ty: &Ty) -> Printed {
        let phrase = match builtin {
            Builtin::IsNull if self.cx.is_nullable(&arguments[0]) || arguments[0].ty.element().is_some() => {
                primary(self.raw(&arguments[0])?.tight() + ".isEmpty()")
            }
            Builtin::Secret => primary(self.output(&arguments[0], ty)?.tight() + ".asSecret()"),
            Builtin::Unsecret => primary(self.output(&arguments[0], ty)?.tight() + ".asPlaintext()"),
            Builtin::Provided(token) => {
                let package = self.cx.sdk.package;
                let mut outputs = Vec::new();
                for (index, parameter) in package.functions[token].properties().iter().enumerate() {
                    let declared = type_of(package, &parameter.ty, model::Side::Input, Large::AsDoubles);
                    outputs.push(self.output(arguments.get(index).unwrap_or(&Expr::null()), &declared)?.text);
                }
                primary(call(&self.function(token, false), &outputs))
            }
            Builtin::Concat | Builtin::Merge => {
                let parts = arguments.iter().map(|part| Ok(self.plain(part, ty)?.text)).collect::<Printed<Vec<_>>>()?;
                match builtin {
                    Builtin::Concat => primary(call("concat", &parts)).needing(&[helpers::CONCAT]),
                    _ => primary(call("merge", &parts)).needing(&[helpers::MERGE]),
                }
            }

            other => builtins::spell(other, &self.operands(arguments)?).ok_or_else(|| no_function(other))?,
        };
        Ok(self.say(phrase))
    }
}

/// Text of several lines is a text block, whose closing quotes tell the indentation to take off.
fn literal(text: &str) -> Printed {
    if text.len() > LONGEST_LITERAL / 2 {
        return Err(cannot_say("text that is too long for a class file"));
    } else if !layout::is_tall(text)
        || text.ends_with(' ')
        || text.contains(|it: char| it.is_whitespace() && !it.is_ascii())
    {
        return Ok(Code::primary(quoted(text)));
    }
    let escaped = text.replace('\\', "\\\\").replace("\"\"\"", "\\\"\\\"\\\"");
    let ending = if text.ends_with('\n') { "" } else { "\\\n" };
    Ok(Code::primary(format!("\"\"\"\n{}", indent(&format!("{escaped}{ending}\"\"\""), UNIT))))
}
