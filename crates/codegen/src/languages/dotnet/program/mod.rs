//! C#: the file and its statements. It keeps to C# 10, the language of .NET 6.

mod builtins;
mod dialect;
mod inputs;
mod values;

use heck::ToUpperCamelCase;
use model::{ROOT_MODULE, Token};

use super::names::{Form, class_name, namespace};
use crate::literal::quoted;
use crate::naming::{camel_case, upper_first};
use crate::print::layout::{Code, commented, indent, paragraphs};
use crate::print::phrase::primary;
use crate::print::{Context, Printed, Printer, Sdk, cannot_say, layout};
use crate::program::{Action, Declaration, Expr, Id, Program, Repeat, Ty};

const UNIT: &str = "    ";
/// The classes that programs name, which the SDK's alias must not hide.
const VISIBLE: &str = "Array Config Convert DateTime Deployment Dictionary Encoding Enumerable Environment File Input Math Output Path Pulumi System Uri";

struct Csharp<'a> {
    cx: Context<'a>,
    /// The program's own record types, and their declarations.
    records: Vec<(Ty, String, String)>,
    /// The classes that nested arguments take in the call at hand.
    form: Form,
}

pub use self::dialect::DIALECT;

fn root(package: &model::Package) -> String {
    let root = upper_first(namespace(package, ROOT_MODULE).rsplit('.').next().unwrap_or_default());
    if VISIBLE.split(' ').any(|class| class == root) { root + "Sdk" } else { root }
}

fn print(sdk: &Sdk, program: &Program) -> Printed<String> {
    let cx = Context::new(sdk, program, &DIALECT, Vec::new());
    let mut printer = Csharp { cx, records: Vec::new(), form: Form::Args };
    let mut body = printer.statements()?;
    let mut outputs = Vec::new();
    for (name, statement, value) in program.outputs() {
        printer.cx.subject.clone_from(&name);
        outputs.push(commented(
            "//",
            &statement.comment,
            &format!("[{}] = {}", quoted(&name), printer.raw(value)?.text),
        ));
    }
    if !outputs.is_empty() {
        printer.cx.need(builtins::GENERIC);
        body.push(initializer("return new Dictionary<string, object?>", &outputs) + ";");
    }
    body.push(commented("//", &program.note, ""));
    let open = format!("return await Deployment.RunAsync({}() =>", if printer.cx.awaits() { "async " } else { "" });
    let standard = printer.cx.imports.iter().map(|name| format!("using {name};\n")).collect::<String>();
    let alias = |package| format!("\nusing {} = {};", root(package), namespace(package, ROOT_MODULE));
    let aliases: String = sdk.used_by(program).into_iter().map(alias).collect();
    let mut sections = vec![format!("{standard}using Pulumi;{aliases}")];
    sections.push(braced(&open, &paragraphs(&body)) + ");");
    sections.extend(printer.cx.helpers.into_iter().map(str::to_owned));
    sections.extend(printer.records.into_iter().map(|(.., declaration)| declaration));
    Ok(layout::file(&sections))
}

impl<'a> Printer<'a> for Csharp<'a> {
    const COMMENT: &'static str = "//";

    fn context(&mut self) -> &mut Context<'a> {
        &mut self.cx
    }

    fn value(&mut self, expr: &Expr) -> Printed {
        let code = self.raw(expr)?;
        Ok(match (is_struct(&expr.ty), expr.is_eventual) {
            _ if !self.cx.is_nullable(expr) => code,
            (false, _) => code.then("!"),
            (true, false) => code.then(".GetValueOrDefault()"),
            (true, true) => code.then(".Apply(value => value.GetValueOrDefault())"),
        })
    }

    fn open_config(&mut self) -> String {
        "var config = new Config();".to_owned()
    }

    fn config(&mut self, id: Id, key: &str, default: Option<&Expr>) -> Printed<String> {
        let symbol = self.cx.program.symbol(id);
        let kind = match &symbol.ty {
            _ if symbol.is_eventual => "Secret".to_owned(),
            Ty::String => String::new(),
            Ty::Bool => "Boolean".to_owned(),
            Ty::Int => "Int32".to_owned(),
            Ty::Number => "Double".to_owned(),
            other => format!("Object<{}>", self.spell(other)?),
        };
        let verb = if default.is_some() { "Get" } else { "Require" };
        let fallback = default.filter(|default| !default.is_null()).map(|default| self.text(default)).transpose()?;
        let fallback = fallback.map(|fallback| format!(" ?? {fallback}")).unwrap_or_default();
        Ok(format!("var {} = config.{verb}{kind}({}){fallback};", self.cx.names.of(id), quoted(key)))
    }

    fn declaration(&mut self, id: Id, declaration: &Declaration) -> Printed<String> {
        let (name, is_used) = (self.cx.names.of(id), self.cx.used.contains(&id));
        let (each, is_list) = match &declaration.repeat {
            Repeat::Once => return Ok(format!("var {name} = {};", self.instance(declaration)?)),
            Repeat::If(condition) => {
                return Ok(braced(&format!("if ({})", self.text(condition)?), &(self.instance(declaration)? + ";")));
            }
            Repeat::Count(each) => (each, true),
            Repeat::Each(each) => (each, false),
        };
        let over = self.sequence(&each.over)?.text;
        let (key, value) = (self.cx.bind(each.key), self.cx.bind(each.value));
        let (variables, key) =
            if each.over.ty.is_map() { (format!("({key}, {value})"), key) } else { (value.clone(), value) };
        let instance = self.instance(declaration)?;
        let (start, turn) = match (is_used, is_list) {
            (false, _) => (String::new(), format!("{instance};")),
            (true, true) => (
                format!("var {name} = new List<{}>();\n", self.spell(&declaration.ty)?),
                format!("{name}.Add({instance});"),
            ),
            (true, false) => {
                let start = format!("var {name} = new Dictionary<string, {}>();\n", self.spell(&declaration.ty)?);
                (start, format!("{name}[{key}] = {instance};"))
            }
        };
        if is_used {
            self.cx.need(builtins::GENERIC);
        }
        Ok(start + &braced(&format!("foreach (var {variables} in {over})"), &turn))
    }

    fn local(&mut self, id: Id, value: &Expr) -> Printed<String> {
        let value = if value.is_eventual { self.raw(value)? } else { self.exact(value)? };
        Ok(format!("var {} = {value};", self.cx.names.of(id)))
    }
}

impl Csharp<'_> {
    fn instance(&mut self, declaration: &Declaration) -> Printed<String> {
        let member = self.cx.member_path(declaration);
        let mut parameters = if declaration.is_resource() { vec![self.text(&declaration.name)?] } else { Vec::new() };
        let options = self.options(declaration)?;
        self.form = if declaration.is_awaited() { Form::Plain } else { Form::Args };
        if self.cx.takes_arguments(declaration) && !(declaration.arguments.is_empty() && options.is_empty()) {
            parameters.push(initializer("new()", &self.fields(&declaration.ty, &declaration.arguments)?));
        }
        self.form = Form::Args;
        let (call, class) = match declaration.ty {
            Ty::Resource(_) => (format!("new {member}"), "new CustomResourceOptions"),
            Ty::Invoke(_) => (format!("{member}.Invoke"), "new InvokeOutputOptions"),
            _ => (format!("await {member}.InvokeAsync"), "new InvokeOptions"),
        };
        parameters.extend((!options.is_empty()).then(|| initializer(class, &options)));
        Ok(format!("{call}({})", parameters.join(", ")))
    }

    fn options(&mut self, declaration: &Declaration) -> Printed<Vec<String>> {
        let (options, mut set) = (&declaration.options, Vec::new());
        if let Some(provider) = &options.provider {
            set.push(format!("Provider = {}", self.text(provider)?));
        }
        if !options.depends_on.is_empty() {
            let spread = |it: &Expr| {
                let value = self.value(it)?;
                Ok(if it.ty.is_handle() { value } else { self.linq(value, ".ToArray<Resource>()") }.text)
            };
            let all = options.depends_on.iter().map(spread).collect::<Printed<Vec<_>>>()?;
            set.push(collection("DependsOn =", &all));
        }
        set.extend(options.protect.then(|| "Protect = true".to_owned()));
        set.extend(options.delete_before_replace.map(|deletes| format!("DeleteBeforeReplace = {deletes}")));
        if !options.ignore_changes.is_empty() {
            set.push(collection(
                "IgnoreChanges =",
                &options.ignore_changes.iter().map(|path| quoted(path)).collect::<Vec<_>>(),
            ));
        }
        if !options.timeouts.is_empty() {
            self.cx.need(builtins::SYSTEM);
            let timeouts = options.timeouts.iter().map(|timeout| match timeout.seconds % 60 {
                0 => format!("{} = TimeSpan.FromMinutes({})", upper_first(timeout.operation), timeout.seconds / 60),
                _ => format!("{} = TimeSpan.FromSeconds({})", upper_first(timeout.operation), timeout.seconds),
            });
            set.push(initializer("CustomTimeouts = new()", &timeouts.collect::<Vec<_>>()));
        }
        Ok(set)
    }

    /// The program's own collections are arrays and dictionaries.
    fn spell(&mut self, ty: &Ty) -> Printed<String> {
        let naming = self.cx.naming();
        Ok(match ty {
            Ty::String => "string".to_owned(),
            Ty::Bool => "bool".to_owned(),
            Ty::Int => "int".to_owned(),
            Ty::Number => "double".to_owned(),
            Ty::Bytes => "byte[]".to_owned(),
            Ty::Any | Ty::Nothing => "object?".to_owned(),
            Ty::List(element) | Ty::Set(element) => self.spell(element)? + "[]",
            Ty::Map(element) => {
                self.cx.need(builtins::GENERIC);
                format!("Dictionary<string, {}>", self.spell(element)?)
            }
            Ty::Record(fields) => self.record(ty, fields)?,
            Ty::Args(token) => self.class(token, self.form),
            Ty::Object(token) => self.class(token, Form::Output),
            Ty::Component(_) => return Err(cannot_say(ty)),
            Ty::Resource(token) => self.cx.qualified(token, &naming.resource_name(self.cx.package(token), token)),
            Ty::Result(token) => {
                self.cx.qualified(token, &naming.function_name(self.cx.package(token), token)) + "Result"
            }
            Ty::Invoke(token) => format!("Output<{}>", self.spell(&Ty::Result(token.clone()))?),
        })
    }

    /// The code, followed by methods of LINQ.
    fn linq(&mut self, code: Code, methods: &str) -> Code {
        self.cx.need(builtins::LINQ);
        code.then(methods)
    }

    fn class(&self, token: &Token, form: Form) -> String {
        let class = class_name(self.cx.package(token), self.cx.sdk.outline.reach(token), token, form);
        self.cx.qualified(token, &format!("{}.{class}", form.container()))
    }

    fn record(&mut self, ty: &Ty, fields: &[(String, Ty)]) -> Printed<String> {
        if let Some((_, name, _)) = self.records.iter().find(|(other, ..)| other == ty) {
            return Ok(name.clone());
        }
        let is_config = |statement: &&crate::program::Statement| {
            self.cx.program.symbol(statement.id).ty.contains(&|part| part == ty)
        };
        let is_read = self.cx.statements(|action| matches!(action, Action::Config { .. })).iter().any(is_config);
        let mut parameters = Vec::new();
        for (key, field) in fields {
            let attribute = match is_read {
                true => {
                    self.say(
                        primary(format!("[property: JsonPropertyName({})] ", quoted(key)))
                            .needing(&[builtins::SERIALIZATION]),
                    )
                    .text
                }
                false => String::new(),
            };
            parameters.push(format!("{attribute}{} {}", self.spell(field)?, record_field(fields, key)));
        }
        let name = upper_first(&self.cx.names.fresh(&format!("{} entry", self.cx.subject), "type"));
        if fields.iter().any(|(key, _)| record_field(fields, key) == name) {
            return Err(cannot_say(format!("a field named like its record, {name}")));
        }
        let parameters = if layout::is_short(&parameters) {
            parameters.join(", ")
        } else {
            format!("\n{}", indent(&parameters.join(",\n"), UNIT))
        };
        self.records.push((ty.clone(), name.clone(), format!("record {name}({parameters});")));
        Ok(name)
    }
}

fn is_struct(ty: &Ty) -> bool {
    ty.is_number() || *ty == Ty::Bool
}

/// A name that neither another field nor every record has.
fn record_field(fields: &[(String, Ty)], name: &str) -> String {
    const INHERITED: &str = "Clone Deconstruct EqualityContract Equals GetHashCode GetType PrintMembers ToString";
    let spell = |name: &str| camel_case(name).to_upper_camel_case();
    let earlier = fields.iter().take_while(|(other, _)| other != name).filter(|(other, _)| spell(other) == spell(name));
    let is_inherited = INHERITED.split(' ').any(|member| member == spell(name));
    spell(name) + &"_".repeat(earlier.count() + usize::from(is_inherited))
}

fn braced(head: &str, body: &str) -> String {
    format!("{head}\n{{\n{}\n}}", indent(body, UNIT))
}

/// One item a line.
fn initializer(head: &str, items: &[String]) -> String {
    match items {
        [] if head.ends_with(')') => head.to_owned(),
        [] => format!("{head}()"),
        _ => braced(head, &(items.join(",\n") + ",")),
    }
}

/// On one line if that is short.
fn collection(head: &str, items: &[String]) -> String {
    if layout::is_short(items) && !items.is_empty() {
        format!("{head} {{ {} }}", items.join(", "))
    } else {
        initializer(head, items)
    }
}
