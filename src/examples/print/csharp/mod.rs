//! C#: the file and its statements. It keeps to C# 10, the language of .NET 6.

mod inputs;
mod values;

use heck::ToUpperCamelCase;

use super::layout::{self, Code, commented, indent, paragraphs, quoted};
use super::{Context, Printed, Printer, Sdk, camel_case, cannot_say};
use crate::examples::outcome::Target;
use crate::examples::program::{Action, Declaration, Expr, Id, Program, Repeat, Ty};
use crate::model::{ROOT_MODULE, Token};
use crate::sdk::dotnet::{Form, class_name, namespace};
use crate::sdk::upper_first;

const UNIT: &str = "    ";
/// The classes that programs name, which the SDK's alias must not hide.
const VISIBLE: &str = "Array Config Convert DateTime Deployment Dictionary Encoding Enumerable Environment File Input Math Output Path Pulumi System Uri";

const CONVERSION: &str = "static T As<T>(object? value) => JsonSerializer.SerializeToElement(value).Deserialize<T>()!;";

struct Csharp<'a> {
    cx: Context<'a>,
    root: String,
    /// The program's own record types, and their declarations.
    records: Vec<(Ty, String, String)>,
    /// What to call a type that the expression at hand needs.
    subject: String,
    /// The classes that nested arguments take in the call at hand.
    form: Form,
}

pub fn print(sdk: &Sdk, program: &Program) -> Printed<String> {
    let namespace = namespace(sdk.package, ROOT_MODULE);
    let root = upper_first(namespace.rsplit('.').next().unwrap_or_default());
    let root = if VISIBLE.split(' ').any(|class| class == root) { root + "Sdk" } else { root };
    let cx = Context::new(sdk, program, Target::Csharp, Vec::new());
    let mut printer = Csharp { cx, root, records: Vec::new(), subject: String::new(), form: Form::Args };
    let mut body = Vec::new();
    for statement in &program.statements {
        printer.subject.clone_from(&program.symbol(statement.id).name);
        let code = match &statement.action {
            Action::Config { key, default } => {
                body.extend(body.is_empty().then(|| "var config = new Config();".to_owned()));
                printer.config(statement.id, key, default.as_ref())?
            }
            Action::Local(value) => {
                let value = if value.is_eventual { printer.raw(value)? } else { printer.exact(value)? };
                format!("var {} = {};", printer.cx.names.of(statement.id), value.text)
            }
            Action::Declare(declaration) => printer.scoped(|this| this.declaration(statement.id, declaration))?,
            Action::Output(_) => continue,
        };
        body.push(commented("//", &statement.comment, &code));
    }
    let mut outputs = Vec::new();
    for (name, statement, value) in printer.cx.outputs() {
        outputs.push(commented(
            "//",
            &statement.comment,
            &format!("[{}] = {}", quoted(&name), printer.raw(value)?.text),
        ));
    }
    if !outputs.is_empty() {
        body.push(initializer(&printer.fill_with("return new Dictionary<string, object?>", &[]).text, &outputs) + ";");
    }
    body.push(commented("//", &program.note, ""));
    let open = format!("return await Deployment.RunAsync({}() =>", if printer.cx.awaits() { "async " } else { "" });
    let converts = printer.cx.needs.remove(CONVERSION);
    let standard = printer.cx.needs.iter().map(|name| format!("using {name};\n")).collect::<String>();
    let mut sections = vec![format!("{standard}using Pulumi;\nusing {} = {namespace};", printer.root)];
    sections.push(braced(&open, &paragraphs(&body)) + ");");
    sections.extend(converts.then(|| CONVERSION.to_owned()));
    sections.extend(printer.records.into_iter().map(|(.., declaration)| declaration));
    Ok(layout::file(&sections))
}

impl Csharp<'_> {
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
        let (name, is_used) = (self.cx.names.of(id), self.cx.program.uses(id));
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
        self.need(&start.replace(&name, ""));
        Ok(start + &braced(&format!("foreach (var {variables} in {over})"), &turn))
    }

    fn instance(&mut self, declaration: &Declaration) -> Printed<String> {
        let member = self.cx.qualified(&self.root, declaration.token(), &self.cx.member_name(declaration));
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
            let mut spread = |it: &Expr| {
                self.fill(if it.ty.is_handle() { "$0" } else { "@0.ToArray<Resource>()" }, std::slice::from_ref(it))
            };
            let all = options.depends_on.iter().map(|it| Ok(spread(it)?.text)).collect::<Printed<Vec<_>>>()?;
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
            self.need("TimeSpan.");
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
        let (package, backend) = (self.cx.sdk.package, self.cx.backend());
        Ok(match ty {
            Ty::String => "string".to_owned(),
            Ty::Bool => "bool".to_owned(),
            Ty::Int => "int".to_owned(),
            Ty::Number => "double".to_owned(),
            Ty::Bytes => "byte[]".to_owned(),
            Ty::Any | Ty::Nothing => "object?".to_owned(),
            Ty::List(element) | Ty::Set(element) => self.spell(element)? + "[]",
            Ty::Map(element) => {
                self.spell(element).map(|it| self.fill_with("Dictionary<string, $0>", &[Code::primary(it)]).text)?
            }
            Ty::Record(fields) => self.record(ty, fields)?,
            Ty::Args(token) => self.class(token, self.form),
            Ty::Object(token) => self.class(token, Form::Output),
            Ty::Resource(token) => self.cx.qualified(&self.root, token, &backend.resource_name(package, token)),
            Ty::Result(token) => {
                self.cx.qualified(&self.root, token, &backend.function_name(package, token)) + "Result"
            }
            Ty::Invoke(token) => format!("Output<{}>", self.spell(&Ty::Result(token.clone()))?),
        })
    }

    fn class(&self, token: &Token, form: Form) -> String {
        let class = class_name(self.cx.sdk.package, self.cx.sdk.outline.reach(token), token, form);
        self.cx.qualified(&self.root, token, &format!("{}.{class}", form.container()))
    }

    fn record(&mut self, ty: &Ty, fields: &[(String, Ty)]) -> Printed<String> {
        if let Some((_, name, _)) = self.records.iter().find(|(other, ..)| other == ty) {
            return Ok(name.clone());
        }
        let is_config = |statement: &&crate::examples::program::Statement| {
            self.cx.program.symbol(statement.id).ty.contains(&|part| part == ty)
        };
        let is_read = self.cx.statements(|action| matches!(action, Action::Config { .. })).iter().any(is_config);
        let mut parameters = Vec::new();
        for (key, field) in fields {
            let attribute = match is_read {
                true => self.fill_with("[property: JsonPropertyName($0)] ", &[Code::primary(quoted(key))]).text,
                false => String::new(),
            };
            parameters.push(format!("{attribute}{} {}", self.spell(field)?, record_field(fields, key)));
        }
        let name = upper_first(&self.cx.names.fresh(&format!("{} entry", self.subject), "type"));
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

impl<'a> Printer<'a> for Csharp<'a> {
    const NEEDS: &'static [(&'static str, &'static str)] = &[
        ("Array.Empty", "System"),
        ("Convert.", "System"),
        ("DateTime.", "System"),
        ("Path.Get", "System.IO"),
        ("As<", "System.Text.Json"),
        ("As<", CONVERSION),
        ("Environment.", "System"),
        ("Math.", "System"),
        ("StringComparer.", "System"),
        ("StringComparison.", "System"),
        ("TimeSpan.", "System"),
        ("Uri.", "System"),
        (" List<", "System.Collections.Generic"),
        ("Dictionary<", "System.Collections.Generic"),
        ("GetValueOrDefault($", "System.Collections.Generic"),
        ("Immutable", "System.Collections.Immutable"),
        ("CultureInfo.", "System.Globalization"),
        ("File.", "System.IO"),
        ("Enumerable.", "System.Linq"),
        (".Contains(", "System.Linq"),
        (".Count()", "System.Linq"),
        (".OrderBy", "System.Linq"),
        (".Select", "System.Linq"),
        (".Skip", "System.Linq"),
        (".ToArray", "System.Linq"),
        (".ToDictionary", "System.Linq"),
        (".ToList", "System.Linq"),
        (".Where", "System.Linq"),
        (".HashData", "System.Security.Cryptography"),
        ("Encoding.", "System.Text"),
        ("JsonSerializer.", "System.Text.Json"),
        ("JsonPropertyName", "System.Text.Json.Serialization"),
    ];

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
