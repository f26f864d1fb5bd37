//! Java: the file and its statements. It keeps to Java 17.

mod builtins;
mod dialect;
mod helpers;
mod inputs;
mod types;
mod values;

use std::collections::BTreeMap;

pub use self::dialect::DIALECT;
use super::names::{self, Form, INPUTS, quoted};
use crate::print::layout::{block, commented, indent, paragraphs};
use crate::print::phrase::Need;
use crate::print::{Context, Printed, Printer, Sdk, cannot_say, layout, module_of};
use crate::program::{Declaration, Expr, Id, Program, Repeat, Ty};

const UNIT: &str = "    ";

struct Java<'a> {
    cx: Context<'a>,
    /// The classes of the SDKs that are imported, by their short names.
    classes: BTreeMap<String, String>,
    /// The program's own record types, and their declarations.
    records: Vec<(Ty, String, String)>,
    /// The classes that nested arguments take in the call at hand.
    form: Form,
}

fn print(sdk: &Sdk, program: &Program) -> Printed<String> {
    let cx = Context::new(sdk, program, &DIALECT, sdk.used_by(program).into_iter().map(DIALECT.root).collect());
    let mut java = Java { cx, classes: BTreeMap::new(), records: Vec::new(), form: Form::Args };
    let mut body = java.statements()?;
    for (name, statement, value) in program.outputs() {
        java.cx.subject.clone_from(&name);
        let export = format!("ctx.export({}, {});", quoted(&name), java.output(value, &value.ty)?);
        body.push(commented("//", &statement.comment, &export));
    }
    body.push(commented("//", &program.note, ""));
    Ok(without_escapes_in_comments(&java.file(&paragraphs(&body))))
}

/// The compiler reads `\u` even there. A text block has no such pair, since its backslashes are doubled.
fn without_escapes_in_comments(code: &str) -> String {
    let harmless = |line: &str| match line.trim_start().starts_with("//") {
        true => line.split("\\\\").map(|part| part.replace("\\u", "\\\\u")).collect::<Vec<_>>().join("\\\\"),
        false => line.to_owned(),
    };
    code.split_inclusive('\n').map(harmless).collect()
}

impl<'a> Printer<'a> for Java<'a> {
    const COMMENT: &'static str = "//";

    fn context(&mut self) -> &mut Context<'a> {
        &mut self.cx
    }

    fn value(&mut self, expr: &Expr) -> Printed {
        let code = self.raw(expr)?;
        if !self.cx.is_nullable(expr) {
            return Ok(code);
        }
        let unwrap = format!(".orElse({})", self.absent(&expr.ty));
        Ok(if expr.is_eventual { self.mapped(code, |value| value + &unwrap) } else { code.then(&unwrap) })
    }

    fn open_config(&mut self) -> String {
        "var config = ctx.config();".to_owned()
    }

    fn config(&mut self, id: Id, key: &str, default: Option<&Expr>) -> Printed<String> {
        let symbol = self.cx.program.symbol(id);
        let (kind, shape) = match &symbol.ty {
            _ if symbol.is_eventual => ("Secret", String::new()),
            Ty::String => ("", String::new()),
            Ty::Bool => ("Boolean", String::new()),
            Ty::Int => ("Integer", String::new()),
            Ty::Number => ("Double", String::new()),
            other => ("Object", format!(", {}", self.shape(other)?)),
        };
        let verb = if default.is_some() { "get" } else { "require" };
        let fallback = default.filter(|it| !it.is_null()).map(|it| self.plain(it, &symbol.ty)).transpose()?;
        let fallback = fallback.map(|fallback| format!(".orElse({fallback})")).unwrap_or_default();
        Ok(format!("var {} = config.{verb}{kind}({}{shape}){fallback};", self.cx.names.of(id), quoted(key)))
    }

    fn declaration(&mut self, id: Id, declaration: &Declaration) -> Printed<String> {
        let (name, is_used) = (self.cx.names.of(id), self.cx.used.contains(&id));
        let (each, is_list) = match &declaration.repeat {
            Repeat::Once => return Ok(format!("var {name} = {};", self.instance(declaration)?)),
            Repeat::If(condition) => {
                let open = format!("if ({}) {{", self.text(condition)?);
                return Ok(block(&open, &[self.instance(declaration)? + ";"], "}", UNIT));
            }
            Repeat::Count(each) => (each, true),
            Repeat::Each(each) => (each, false),
        };
        let over = self.value(&each.over)?;
        let variable = self.cx.bind(each.value);
        let (over, key) = if each.over.ty.is_map() {
            self.cx.names.alias(each.key, format!("{variable}.getKey()"));
            self.cx.names.alias(each.value, format!("{variable}.getValue()"));
            (over.then(".entrySet()"), format!("{variable}.getKey()"))
        } else {
            (over, variable.clone())
        };
        let instance = self.instance(declaration)?;
        let (start, turn) = match (is_used, is_list) {
            (false, _) => (String::new(), format!("{instance};")),
            (true, true) => {
                self.cx.need(Need::Import("java.util.ArrayList"));
                let start = format!("var {name} = new ArrayList<{}>();\n", self.spell(&declaration.ty)?);
                (start, format!("{name}.add({instance});"))
            }
            (true, false) => {
                self.cx.need(builtins::TREE_MAP);
                let start = format!("var {name} = new TreeMap<String, {}>();\n", self.spell(&declaration.ty)?);
                (start, format!("{name}.put({key}, {instance});"))
            }
        };
        Ok(start + &block(&format!("for (var {variable} : {over}) {{"), &[turn], "}", UNIT))
    }

    fn local(&mut self, id: Id, value: &Expr) -> Printed<String> {
        let name = self.cx.names.of(id);
        Ok(match value.ty {
            _ if value.is_eventual => format!("var {name} = {};", self.raw(value)?),
            _ if value.is_null() || value.ty == Ty::Any => {
                format!("{} {name} = {};", self.spell(&value.ty)?, self.value(value)?)
            }
            _ => format!("var {name} = {};", self.value(value)?),
        })
    }
}

impl Java<'_> {
    fn file(self, body: &str) -> String {
        let own = ["com.pulumi.Context", "com.pulumi.Pulumi"].into_iter().chain(self.cx.imports).map(str::to_owned);
        let mut imports: Vec<String> =
            own.chain(self.classes.into_values()).map(|it| format!("import {it};")).collect();
        imports.sort();
        let mut members = vec![
            block("public static void main(String[] args) {", &["Pulumi.run(App::stack);".to_owned()], "}", UNIT),
            block("public static void stack(Context ctx) {", &[body.to_owned()], "}", UNIT),
        ];
        members.extend(self.records.into_iter().map(|(.., declaration)| declaration));
        members.extend(self.cx.helpers.into_iter().map(str::to_owned));
        let class = block("public class App {", &[members.join("\n\n")], "}", UNIT);
        layout::file(&["package myproject;".to_owned(), imports.join("\n"), class])
    }

    fn instance(&mut self, declaration: &Declaration) -> Printed<String> {
        let (token, options) = (declaration.token(), self.options(declaration)?);
        let package = self.cx.package(token);
        let home = names::java_package(package, module_of(token));
        let (call, arguments, mut parameters) = match &declaration.ty {
            Ty::Resource(_) => {
                let class = format!("{home}.{}", names::resource(package, token));
                (format!("new {}", self.import(&class)), class + "Args", vec![self.text(&declaration.name)?])
            }
            Ty::Component(_) => return Err(cannot_say(&declaration.ty)),
            _ => {
                let suffix = if declaration.is_awaited() { "PlainArgs" } else { "Args" };
                let class = format!("{home}.{INPUTS}.{}{suffix}", names::function_stem(package, token));
                (self.function(token, declaration.is_awaited()), class, Vec::new())
            }
        };
        self.form = if declaration.is_awaited() { Form::Plain } else { Form::Args };
        if !declaration.arguments.is_empty() {
            parameters.push(self.built(&arguments, &declaration.ty, &declaration.arguments)?);
        } else if options.is_some() {
            let has_class = self.cx.takes_arguments(declaration);
            parameters
                .push(self.import(if has_class { &arguments } else { "com.pulumi.resources.InvokeArgs" }) + ".Empty");
        }
        self.form = Form::Args;
        parameters.extend(options);
        Ok(format!("{call}({}){}", parameters.join(", "), if declaration.is_awaited() { ".join()" } else { "" }))
    }

    fn function(&mut self, token: &model::Token, is_plain: bool) -> String {
        let (package, module) = (self.cx.package(token), token.module());
        let class = format!("{}.{}", names::java_package(package, module), names::functions_class(package, module));
        let methods = names::function_methods(&names::function_stem(package, token));
        format!("{}.{}", self.import(&class), methods[usize::from(is_plain)])
    }

    fn options(&mut self, declaration: &Declaration) -> Printed<Option<String>> {
        let (options, mut set) = (&declaration.options, Vec::new());
        if let Some(provider) = &options.provider {
            set.push(format!(".provider({})", self.text(provider)?));
        }
        if options.depends_on.iter().any(|it| !it.ty.is_handle()) {
            self.cx.need(helpers::RESOURCES);
            set.push(format!(".dependsOn(resources({}))", self.texts(&options.depends_on)?.join(", ")));
        } else if !options.depends_on.is_empty() {
            set.push(format!(".dependsOn({})", self.texts(&options.depends_on)?.join(", ")));
        }
        set.extend(options.protect.then(|| ".protect(true)".to_owned()));
        set.extend(options.delete_before_replace.map(|deletes| format!(".deleteBeforeReplace({deletes})")));
        if !options.ignore_changes.is_empty() {
            let paths: Vec<String> = options.ignore_changes.iter().map(|path| quoted(path)).collect();
            set.push(format!(".ignoreChanges({})", paths.join(", ")));
        }
        if !options.timeouts.is_empty() {
            self.cx.need(Need::Import("java.time.Duration"));
            let timeouts = options.timeouts.iter().map(|timeout| match timeout.seconds % 60 {
                0 => format!(".{}(Duration.ofMinutes({}))", timeout.operation, timeout.seconds / 60),
                _ => format!(".{}(Duration.ofSeconds({}))", timeout.operation, timeout.seconds),
            });
            let class = self.import("com.pulumi.resources.CustomTimeouts");
            set.push(format!(".customTimeouts({})", chain(&format!("{class}.builder()"), timeouts.collect())));
        }
        if set.is_empty() {
            return Ok(None);
        }
        let start = match declaration.ty {
            Ty::Resource(_) => self.import("com.pulumi.resources.CustomResourceOptions") + ".builder()",
            Ty::Invoke(_) => format!("new {}.Builder()", self.import("com.pulumi.deployment.InvokeOutputOptions")),
            _ => self.import("com.pulumi.deployment.InvokeOptions") + ".builder()",
        };
        Ok(Some(chain(&start, set)))
    }
}

/// A builder's calls, one a line.
fn chain(start: &str, mut calls: Vec<String>) -> String {
    if calls.is_empty() {
        return format!("{start}.build()");
    }
    calls.push(".build()".to_owned());
    format!("{start}\n{}", indent(&calls.join("\n"), UNIT))
}

/// A call, on one line if that is short. Java allows no comma after the last argument.
fn call(function: &str, arguments: &[String]) -> String {
    if layout::is_short(arguments) || arguments.len() == 1 {
        format!("{function}({})", arguments.join(", "))
    } else {
        format!("{function}(\n{})", indent(&arguments.join(",\n"), UNIT))
    }
}
