//! Plain Go values, and outputs.

use hcl_edit::expr::BinaryOperator;

use super::helpers::MUST;
use super::types::{Row, composite, has_pointer, record_field};
use super::{Go, UNIT, builtins};
use crate::languages::go::names::{accessor, pointer_accessor};
use crate::literal::quoted;
use crate::print::layout::{Code, Level, block, flowing};
use crate::print::phrase::{at, primary};
use crate::print::{Printed, Printer, cannot_say, enum_member, layout, no_function};
use crate::program::{Builtin, Expr, ExprKind, For, Id, Ty};

type Print<'p, G> = &'p dyn Fn(&mut G, &Expr) -> Printed<String>;

impl Go<'_> {
    /// The expression, even if it is a pointer.
    pub(super) fn raw(&mut self, expr: &Expr) -> Printed {
        Ok(Code::primary(match &expr.kind {
            ExprKind::Null => "nil".to_owned(),
            ExprKind::Bool(value) => value.to_string(),
            ExprKind::Number(number) if expr.ty == Ty::Number => return Ok(Code::number(format!("{number:?}"))),
            ExprKind::Number(number) => return Ok(Code::number(number.to_string())),
            ExprKind::Text(text) => string(text),
            ExprKind::Enum(token, at) => {
                format!("{}({})", self.named(token), enum_member(self.cx.sdk.package, token, *at)?.value)
            }
            ExprKind::Template(parts) => self.template(parts, expr.is_eventual)?,
            ExprKind::List(items) => {
                let items = items.iter().map(|item| self.element(item, &expr.ty)).collect::<Printed<Vec<_>>>()?;
                flowing(&format!("{}{{", self.plain_type(&expr.ty)?), &items, "}", UNIT)
            }
            ExprKind::Map(entries) => {
                let (ty, mut rows) = (self.plain_type(&expr.ty)?, Vec::new());
                for (key, value) in entries {
                    let key = match &expr.ty {
                        Ty::Record(fields) => record_field(fields, key.as_text().unwrap_or_default()),
                        _ => self.text(key)?,
                    };
                    rows.push(Row { key, value: self.element(value, &expr.ty)?, comment: Vec::new() });
                }
                composite(&ty, &rows)
            }
            ExprKind::Args(arguments) => {
                self.plain_type(&expr.ty).and_then(|ty| self.fields(&ty, &expr.ty, arguments, true))?
            }
            ExprKind::Name(id) => self.cx.names.of(*id),
            ExprKind::Field(base, name) => self.field(base, name)?,
            ExprKind::Index(base, key) => {
                let (collection, key) = (self.value(base)?.tight(), self.value(key)?);
                match (base.is_eventual, base.ty.is_map()) {
                    (false, _) => format!("{collection}[{key}]"),
                    (true, false) => format!("{collection}.Index(pulumi.Int({key}))"),
                    (true, true) => format!("{collection}.MapIndex(pulumi.String({key}))"),
                }
            }
            // Statements for the right side must not run unless it is needed.
            ExprKind::Binary(left, operator @ (BinaryOperator::And | BinaryOperator::Or), right)
                if needs_statements(right) =>
            {
                let (left, right, is_or) = ((**left).clone(), (**right).clone(), *operator == BinaryOperator::Or);
                let (yes, no) = if is_or { (Expr::bool(true), right) } else { (right, Expr::bool(false)) };
                return self.value(&Expr::conditional(left, yes, no, Ty::Bool));
            }
            ExprKind::Binary(left, operator, right) => return self.binary(left, *operator, right, &[]),
            ExprKind::Conditional(..) => {
                let ty = if expr.is_eventual { self.output_type(&expr.ty, false)? } else { self.plain_type(&expr.ty)? };
                self.branches(expr, &ty, &|go, branch| {
                    if branch.is_eventual { go.exact_output(branch) } else { go.text(branch) }
                })?
            }
            ExprKind::For(each) => {
                self.plain_type(&expr.ty).and_then(|ty| self.collect(each, &ty, &|go, value| go.text(value)))?
            }
            ExprKind::Call(builtin, arguments) => return self.call(builtin, arguments, &expr.ty),
            ExprKind::Convert(inner) => return self.convert(inner, &expr.ty),
            ExprKind::Apply(sources, body) => self.apply(sources, body)?,
            ExprKind::Gather(inner) => {
                let output = self.output_type(&expr.ty, false)?;
                format!("{}.To{}()", self.input(inner, false)?, output.rsplit('.').next().unwrap_or_default())
            }
        }))
    }

    /// In a literal of a collection, a literal need not repeat its type.
    fn element(&mut self, item: &Expr, collection: &Ty) -> Printed<String> {
        let text = self.text(item)?;
        let is_implied = matches!(item.kind, ExprKind::List(_) | ExprKind::Map(_) | ExprKind::Args(_))
            && collection.element() == Some(&item.ty);
        Ok(text[text.find('{').filter(|_| is_implied).unwrap_or_default()..].to_owned())
    }

    /// A value for an optional field of a plain struct.
    pub(super) fn pointer(&mut self, expr: &Expr) -> Printed<String> {
        Ok(match &expr.kind {
            _ if !has_pointer(&expr.ty) || expr.is_null() || self.is_pointer(expr) => self.raw(expr)?.text,
            ExprKind::Conditional(..) if expr.may_be_null() || !expr.ty.is_primitive() => {
                let ty = format!("*{}", self.plain_type(&expr.ty)?);
                self.branches(expr, &ty, &|go, branch| go.pointer(branch))?
            }
            ExprKind::Enum(..) => format!("new({})", self.text(expr)?),
            _ if expr.ty.is_primitive() => format!("{}Ref({})", self.input_stem(&expr.ty)?, self.text(expr)?),
            _ => format!("&{}", self.text(expr)?),
        })
    }

    /// An ID is an output of a type of its own.
    fn exact_output(&mut self, output: &Expr) -> Printed<String> {
        Ok(self.text(output)? + if self.is_id(output) { ".ToStringOutput()" } else { "" })
    }

    fn is_id(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Field(base, name) => base.ty.is_handle() && self.cx.property(&base.ty, name).is_none(),
            ExprKind::Name(id) => {
                matches!(self.cx.action_of(*id), Some(crate::program::Action::Local(value)) if self.is_id(value))
            }
            _ => false,
        }
    }

    fn field(&mut self, base: &Expr, name: &str) -> Printed<String> {
        let field = self.cx.property_name(&base.ty, name);
        Ok(match &base.ty {
            Ty::Record(fields) => format!("{}.{}", self.value(base)?.at(Level::Primary), record_field(fields, name)),
            Ty::Resource(_) if self.cx.property(&base.ty, name).is_none() => format!("{}.ID()", self.text(base)?),
            _ if base.is_eventual && self.is_pointer(base) => {
                format!("{}.{}()", self.raw(base)?.text, pointer_accessor(&field))
            }
            _ if base.is_eventual || matches!(base.ty, Ty::Invoke(_)) => {
                format!("{}.{}()", self.text(base)?, accessor(&field))
            }
            _ => format!("{}.{field}", self.text(base)?),
        })
    }

    fn template(&mut self, parts: &[Expr], is_eventual: bool) -> Printed<String> {
        let (mut pattern, mut holes) = (String::new(), Vec::new());
        for part in parts {
            match part.as_text() {
                Some(text) => pattern += &text.replace('%', "%%"),
                None => {
                    pattern += if part.ty == Ty::Int { "%d" } else { "%s" };
                    holes.push(self.text(part)?);
                }
            }
        }
        let function = self.say(if is_eventual {
            primary("pulumi.Sprintf")
        } else {
            primary("fmt.Sprintf").needing(&[builtins::FMT])
        });
        Ok(format!("{function}({}, {})", string(&pattern), holes.join(", ")))
    }

    /// Adds an `if` statement that sets a variable, and gives its name.
    pub(super) fn branches(&mut self, conditional: &Expr, ty: &str, print: Print<Self>) -> Printed<String> {
        let ExprKind::Conditional(condition, yes, no) = &conditional.kind else { return print(self, conditional) };
        let (condition, name) = (self.text(condition)?, self.temporary("value"));
        let mut assign = |branch: &Expr| self.nested(|go| Ok(format!("{name} = {}", print(go, branch)?)));
        let code = match (yes.is_null(), no.is_null()) {
            (_, true) => block(&format!("if {condition} {{"), &assign(yes)?, "}", UNIT),
            _ => {
                block(&format!("if {condition} {{"), &assign(yes)?, "}", UNIT)
                    + &block(" else {", &assign(no)?, "}", UNIT)
            }
        };
        self.lines.push(format!("var {name} {ty}\n{code}"));
        Ok(name)
    }

    /// Adds a loop that fills a variable, and gives its name.
    pub(super) fn collect(&mut self, each: &For, ty: &str, print: Print<Self>) -> Printed<String> {
        let name = self.temporary(if each.key.is_some() { "map" } else { "list" });
        self.lines.push(format!("{name} := {ty}{{}}"));
        let add = |go: &mut Self| {
            Ok(match &each.key {
                Some(key) => format!("{name}[{}] = {}", go.text(key)?, print(go, &each.value)?),
                None => format!("{name} = append({name}, {})", print(go, &each.value)?),
            })
        };
        self.each(
            &each.each,
            |id| each.uses(id),
            each.key.is_none(),
            |go| match &each.filter {
                Some(filter) => Ok(block(&format!("if {} {{", go.text(filter)?), &go.nested(add)?, "}", UNIT)),
                None => add(go),
            },
        )?;
        Ok(name)
    }

    fn apply(&mut self, sources: &[(Id, Expr)], body: &Expr) -> Printed<String> {
        let (mut outputs, mut types) = (Vec::new(), Vec::new());
        for (id, source) in sources {
            let is_pointer = self.cx.is_nullable(source) && has_pointer(&source.ty);
            outputs.push(if is_pointer { self.raw(source)?.text } else { self.exact_output(source)? });
            let ty = self.plain_type(&self.cx.program.symbol(*id).ty)?;
            types.push(format!("{}{}", if is_pointer { "*" } else { "" }, ty.trim_start_matches('*')));
        }
        let is_pointer = body.may_be_null() && has_pointer(&body.ty);
        let result = format!("{}{}", if is_pointer { "*" } else { "" }, self.plain_type(&body.ty)?);
        let mut open = String::new();
        let lines = self.nested(|go| {
            let names: Vec<String> = sources.iter().map(|(id, _)| go.cx.bind(*id)).collect();
            if let ([output], [name], [ty]) = (&outputs[..], &names[..], &types[..]) {
                open = format!("{output}.ApplyT(func({name} {ty}) {result} {{");
            } else {
                open = format!("pulumi.All({}).ApplyT(func(args []any) {result} {{", outputs.join(", "));
                go.lines.extend(
                    names.iter().zip(&types).enumerate().map(|(at, (name, ty))| format!("{name} := args[{at}].({ty})")),
                );
            }
            go.returning(body, is_pointer)
        })?;
        Ok(block(&open, &lines, &format!("}}).({})", self.output_type(&body.ty, is_pointer)?), UNIT))
    }

    fn returning(&mut self, value: &Expr, is_pointer: bool) -> Printed<String> {
        if let ExprKind::Conditional(condition, yes, no) = &value.kind {
            let early = block(
                &format!("if {} {{", self.text(condition)?),
                &self.nested(|go| go.returning(yes, is_pointer))?,
                "}",
                UNIT,
            );
            self.lines.push(early);
            return self.returning(no, is_pointer);
        }
        Ok(format!("return {}", if is_pointer { self.pointer(value)? } else { self.text(value)? }))
    }

    fn convert(&mut self, inner: &Expr, ty: &Ty) -> Printed {
        let value = self.value(inner)?;
        let with_strconv = |call: String| primary(call).needing(&[builtins::STRCONV]);
        let parsed = |call: String| primary(format!("must({call})")).needing(&[builtins::STRCONV, MUST]);
        let phrase = match (&inner.ty, ty) {
            (Ty::Int, Ty::String) => with_strconv(format!("strconv.Itoa({value})")),
            (Ty::Bool, Ty::String) => with_strconv(format!("strconv.FormatBool({value})")),
            (Ty::Number, Ty::String) => with_strconv(format!("strconv.FormatFloat({value}, 'f', -1, 64)")),
            (_, Ty::String) => primary(format!("fmt.Sprint({value})")).needing(&[builtins::FMT]),
            (Ty::String, Ty::Int) => parsed(format!("strconv.Atoi({value})")),
            (Ty::String, Ty::Number) => parsed(format!("strconv.ParseFloat({value}, 64)")),
            (Ty::String, Ty::Bool) => parsed(format!("strconv.ParseBool({value})")),
            (Ty::Int, _) => primary(format!("float64({value})")),
            (Ty::Number, _) => primary(format!("int({value})")),
            // The assertions below know only the types that JSON gives.
            _ if inner
                .any(&|part| matches!(part.kind, ExprKind::List(_) | ExprKind::Map(_) | ExprKind::Conditional(..))) =>
            {
                return Err(cannot_say("a choice among values of mixed types"));
            }
            (_, Ty::Int) => primary(format!("int({}.(float64))", value.tight())),
            _ => primary(format!("{}.({})", value.tight(), self.plain_type(ty)?)),
        };
        Ok(self.say(phrase))
    }

    fn call(&mut self, builtin: &Builtin, arguments: &[Expr], ty: &Ty) -> Printed {
        let phrase = match builtin {
            Builtin::Not if matches!(arguments[0].kind, ExprKind::Call(Builtin::IsNull, _)) => {
                at(Level::Comparison, self.raw(arguments[0].kind.children()[0])?.tight() + " != nil")
            }
            Builtin::IsNull => at(Level::Comparison, self.raw(&arguments[0])?.tight() + " == nil"),
            Builtin::Secret => {
                let input = if self.is_id(&arguments[0]) {
                    self.exact_output(&arguments[0])?
                } else {
                    self.input(&arguments[0], false)?
                };
                return Ok(Code::primary(format!("pulumi.ToSecret({input}).({})", self.output_type(ty, false)?)));
            }
            Builtin::Provided(token) => {
                let inputs =
                    arguments.iter().map(|argument| self.input(argument, false)).collect::<Printed<Vec<_>>>()?;
                let function = self.qualified(token, &self.cx.naming().function_name(self.cx.package(token), token));
                return Ok(Code::primary(format!(
                    "{function}Output({})",
                    [vec!["ctx".to_owned()], inputs].concat().join(", ")
                )));
            }
            // Go checks the bounds of a slice against its capacity, and constant ones at compile time.
            Builtin::Slice if arguments[1].as_number() > arguments[2].as_number().or(Some(f64::MAX)) => {
                return Err(no_function(builtin));
            }

            Builtin::Abs if *ty == Ty::Int => {
                let value = self.value(&arguments[0])?;
                primary(format!("max({value}, -{})", value.tight()))
            }
            other => builtins::spell(other, &self.operands(arguments)?).ok_or_else(|| no_function(other))?,
        };
        Ok(self.say(phrase))
    }
}

fn needs_statements(expr: &Expr) -> bool {
    expr.any(&|part| matches!(part.kind, ExprKind::Conditional(..) | ExprKind::For(_)))
}

fn string(text: &str) -> String {
    if layout::is_tall(text) && !text.contains('`') { format!("`{}`", layout::raw_breaks(text)) } else { quoted(text) }
}
