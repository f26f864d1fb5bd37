//! Go: the file and its statements. Go has no expression for a loop or a condition, so printing an
//! expression may add statements before the one at hand.

mod builtins;
mod dialect;
mod helpers;
mod imports;
mod inputs;
mod types;
mod values;

use std::collections::BTreeMap;

use model::Token;

use self::imports::{Import, Imports};
use crate::literal::quoted;
use crate::print::layout::{Code, Level, block, commented, paragraphs};
use crate::print::phrase::{Need, primary};
use crate::print::{Context, Printed, Printer, Sdk, as_range, layout};
use crate::program::{Declaration, Expr, ExprKind, Id, Loop, Program, Repeat, Ty};

const UNIT: &str = "\t";
const CHECK: &str = "if err != nil {\n\treturn err\n}";
const PULUMI: &str = "github.com/pulumi/pulumi/sdk/v3/go/pulumi";
const CONFIG: &str = "github.com/pulumi/pulumi/sdk/v3/go/pulumi/config";

struct Go<'a> {
    cx: Context<'a>,
    /// The statements of the block at hand.
    lines: Vec<String>,
    imports: Imports,
    /// The import lines of the SDK's packages, by path.
    packages: BTreeMap<String, String>,
    /// The program's own struct types, and their declarations.
    records: Vec<(Ty, String, String)>,
    has_err: bool,
}

pub use self::dialect::DIALECT;

fn print(sdk: &Sdk, program: &Program) -> Printed<String> {
    let imports = Imports::new(sdk, program);
    let imported = imports.names().into_iter().chain(sdk.used_by(program).into_iter().map(DIALECT.root));
    let cx = Context::new(sdk, program, &DIALECT, imported.collect());
    let mut go = Go { cx, imports, lines: Vec::new(), packages: BTreeMap::new(), records: Vec::new(), has_err: false };
    let mut body = go.statements()?;
    for (name, statement, value) in go.cx.program.outputs() {
        go.cx.subject.clone_from(&name);
        let export = format!("ctx.Export({}, {})", quoted(&name), go.export(value)?);
        go.lines.push(export);
        body.push(commented("//", &statement.comment, &go.take_lines()));
    }
    body.push(commented("//", &program.note, "return nil"));
    Ok(go.file(&paragraphs(&body)))
}

impl<'a> Printer<'a> for Go<'a> {
    const COMMENT: &'static str = "//";

    fn context(&mut self) -> &mut Context<'a> {
        &mut self.cx
    }

    fn value(&mut self, expr: &Expr) -> Printed {
        let code = self.raw(expr)?;
        Ok(match (self.is_pointer(expr), expr.is_eventual) {
            (false, _) => code,
            (true, false) => self.say(primary(format!("deref({code})")).needing(&[helpers::DEREF])),
            (true, true) => code.then(".Elem()"),
        })
    }

    fn open_config(&mut self) -> String {
        self.cx.need(Need::Import(CONFIG));
        "cfg := config.New(ctx, \"\")".to_owned()
    }

    fn config(&mut self, id: Id, key: &str, default: Option<&Expr>) -> Printed<String> {
        let (symbol, name, key) = (self.cx.program.symbol(id), self.cx.names.of(id), quoted(key));
        let kind = match symbol.ty {
            _ if symbol.is_eventual => Some("Secret"),
            Ty::String => Some(""),
            Ty::Bool => Some("Bool"),
            Ty::Int => Some("Int"),
            Ty::Number => Some("Float64"),
            _ => None,
        };
        let ty = self.plain_type(&symbol.ty)?;
        let when_set = |then: &str| format!("if _, err := cfg.Try({key}); err == nil {{\n\t{then}\n}}");
        let (read, object) =
            (format!("cfg.Require{}({key})", kind.unwrap_or_default()), format!("cfg.RequireObject({key}, &{name})"));
        let code = match (kind, default) {
            (Some(_), None) => format!("{name} := {read}"),
            (None, None) => format!("var {name} {ty}\n{object}"),
            (Some(_), Some(default)) if default.is_null() => {
                format!(
                    "var {name} *{ty}\n{}",
                    when_set(&format!("{name} = pulumi.{}Ref({read})", crate::naming::upper_first(&ty)))
                )
            }
            (None, Some(default)) if default.is_null() && matches!(symbol.ty, Ty::Record(_)) => {
                return Err(crate::print::cannot_say("an object in config that may be null"));
            }
            (None, Some(default)) if default.is_null() => format!("var {name} {ty}\n{}", when_set(&object)),
            (Some(_), Some(default)) => {
                format!("{name} := {}\n{}", self.text(default)?, when_set(&format!("{name} = {read}")))
            }
            // Reading into the default would merge the two.
            (None, Some(default)) => {
                let otherwise = format!("{name} = {}", self.text(default)?);
                format!(
                    "var {name} {ty}\n{}",
                    block(&format!("{} else {{", when_set(&object)), &[otherwise], "}", UNIT)
                )
            }
        };
        self.lines.push(code);
        Ok(self.take_lines())
    }

    fn declaration(&mut self, id: Id, declaration: &Declaration) -> Printed<String> {
        self.declare(id, declaration)?;
        Ok(self.take_lines())
    }

    fn local(&mut self, id: Id, value: &Expr) -> Printed<String> {
        let value = if value.is_eventual { self.raw(value)? } else { self.value(value)? };
        self.lines.push(format!("{} := {}", self.cx.names.of(id), value.text));
        Ok(self.take_lines())
    }
}

impl Go<'_> {
    fn file(self, body: &str) -> String {
        let (mut packages, mut standard) = (self.packages, Vec::new());
        for path in self.cx.imports.into_iter().chain([PULUMI]) {
            if path.starts_with(PULUMI) {
                drop(packages.insert(path.to_owned(), quoted(path)))
            } else {
                standard.push(quoted(path))
            }
        }
        standard.extend((!standard.is_empty()).then(String::new));
        standard.extend(packages.into_values());
        let run = block("pulumi.Run(func(ctx *pulumi.Context) error {", &[body.to_owned()], "})", UNIT);
        let mut sections = vec!["package main".to_owned(), block("import (", &standard, ")", UNIT)];
        sections.extend(self.records.into_iter().map(|(.., declaration)| declaration));
        sections.push(block("func main() {", &[run], "}", UNIT));
        sections.extend(self.cx.helpers.into_iter().map(str::to_owned));
        layout::file(&sections)
    }

    /// One of a member's names, after that of its package.
    fn qualified(&mut self, token: &Token, name: &str) -> String {
        self.imported(self.imports.of(self.cx.sdk, token, false), name)
    }

    /// One of a type's.
    fn qualified_type(&mut self, token: &Token, name: &str) -> String {
        self.imported(self.imports.of(self.cx.sdk, token, true), name)
    }

    fn imported(&mut self, Import { path, name: seen }: Import, name: &str) -> String {
        let label = if path.ends_with(&format!("/{seen}")) { String::new() } else { format!("{seen} ") };
        self.packages.insert(path.clone(), label + &quoted(&path));
        format!("{seen}.{name}")
    }

    /// The statements that `print` adds, as a block of their own.
    fn nested(&mut self, print: impl FnOnce(&mut Self) -> Printed<String>) -> Printed<Vec<String>> {
        let outer = (std::mem::take(&mut self.lines), self.has_err);
        let last = self.scoped(print);
        let mut lines = std::mem::replace(&mut self.lines, outer.0);
        self.has_err = outer.1;
        lines.push(last?);
        Ok(lines)
    }

    fn temporary(&mut self, qualifier: &str) -> String {
        self.cx.names.fresh(&self.cx.subject, qualifier)
    }

    /// The statements so far, which start over.
    fn take_lines(&mut self) -> String {
        std::mem::take(&mut self.lines).join("\n")
    }

    fn declare(&mut self, id: Id, declaration: &Declaration) -> Printed<()> {
        let name = self.cx.used.contains(&id).then(|| self.cx.names.of(id));
        let (each, is_list) = match &declaration.repeat {
            Repeat::Once => {
                let code = self.instance(name, declaration)?;
                self.lines.push(code);
                return Ok(());
            }
            Repeat::If(condition) => {
                let open = format!("if {} {{", self.text(condition)?);
                let body = self.nested(|go| go.instance(None, declaration))?;
                self.lines.push(block(&open, &body, "}", UNIT));
                return Ok(());
            }
            Repeat::Count(each) => (each, true),
            Repeat::Each(each) => (each, false),
        };
        let label = if each.over.ty.is_map() { each.key } else { each.value };
        if let Some(name) = &name {
            let ty = self.plain_type(&self.cx.program.symbol(id).ty)?;
            self.lines.push(if is_list { format!("var {name} {ty}") } else { format!("{name} := {ty}{{}}") });
        }
        let uses = |variable| declaration.uses(variable) || name.is_some() && !is_list && variable == label;
        self.each(each, uses, false, |go| {
            let Some(name) = &name else { return go.instance(None, declaration) };
            let one = go.cx.names.local("instance");
            let made = go.instance(Some(one.clone()), declaration)?;
            Ok(match is_list {
                true => format!("{made}\n{name} = append({name}, {one})"),
                false => format!("{made}\n{name}[{}] = {one}", go.cx.names.of(label)),
            })
        })
    }

    /// Adds a `for` statement. `turn` gives the last statement of its body.
    fn each(
        &mut self,
        each: &Loop,
        uses: impl Fn(Id) -> bool,
        is_ordered: bool,
        turn: impl FnOnce(&mut Self) -> Printed<String>,
    ) -> Printed<()> {
        let (uses_key, uses_value) = (uses(each.key), uses(each.value));
        let counted = as_range(&each.over).filter(|_| !uses_key);
        let mut over = self.value(counted.map_or(&each.over, |(_, end)| end))?;
        let start = counted.map(|(start, _)| self.text(start)).transpose()?;
        let sorts = is_ordered && each.over.ty.is_map() && (uses_key || uses_value);
        if sorts && !matches!(each.over.kind, ExprKind::Name(_)) {
            let name = self.temporary("entries");
            self.lines.push(format!("{name} := {}", over.text));
            over = Code::primary(name);
        }
        let mut open = String::new();
        let body = self.nested(|go| {
            let (key, value) = (go.cx.bind(each.key), go.cx.bind(each.value));
            let head = match (start.as_deref(), uses_key, uses_value) {
                (Some("0") | None, false, false) => format!("range {}", over.text),
                (Some("0"), ..) => format!("{value} := range {}", over.text),
                (Some(start), ..) => {
                    format!("{value} := {start}; {value} < {}; {value}++", over.above(Level::Comparison))
                }
                _ if sorts => {
                    go.lines.extend(uses_value.then(|| format!("{value} := {}[{key}]", over.text)));
                    let keys = primary(format!("slices.Sorted(maps.Keys({over}))"))
                        .needing(&[builtins::SLICES, builtins::MAPS]);
                    format!("_, {key} := range {}", go.say(keys))
                }
                (_, _, false) => format!("{key} := range {}", over.text),
                _ => format!("{}, {value} := range {}", if uses_key { &key } else { "_" }, over.text),
            };
            open = format!("for {head} {{");
            turn(go)
        })?;
        self.lines.push(block(&open, &body, "}", UNIT));
        Ok(())
    }

    fn instance(&mut self, name: Option<String>, declaration: &Declaration) -> Printed<String> {
        let (token, member) = (declaration.token(), self.cx.member_name(declaration));
        let (function, arguments) = match declaration.ty {
            Ty::Resource(_) => (format!("New{member}"), format!("&{}Args", self.qualified(token, &member))),
            Ty::Invoke(_) => (format!("{member}Output"), format!("{}OutputArgs", self.qualified(token, &member))),
            _ => (member.clone(), format!("&{}Args", self.qualified(token, &member))),
        };
        let mut parameters = vec!["ctx".to_owned()];
        if declaration.is_resource() {
            parameters.push(self.text(&declaration.name)?);
        }
        if self.cx.takes_arguments(declaration) {
            parameters.push(self.fields(
                &arguments,
                &declaration.ty,
                &declaration.arguments,
                declaration.is_awaited(),
            )?);
        }
        parameters.extend(self.options(declaration)?);
        let call = format!("{}({})", self.qualified(token, &function), parameters.join(", "));
        if matches!(declaration.ty, Ty::Invoke(_)) {
            return Ok(name.map_or_else(|| format!("_ = {call}"), |name| format!("{name} := {call}")));
        }
        let sign = if std::mem::replace(&mut self.has_err, true) && name.is_none() { "=" } else { ":=" };
        Ok(format!("{}, err {sign} {call}\n{CHECK}", name.as_deref().unwrap_or("_")))
    }

    fn options(&mut self, declaration: &Declaration) -> Printed<Vec<String>> {
        let (options, mut set) = (&declaration.options, Vec::new());
        if let Some(provider) = &options.provider {
            set.push(format!("pulumi.Provider({})", self.text(provider)?));
        }
        let (single, lists): (Vec<Expr>, Vec<Expr>) =
            options.depends_on.iter().cloned().partition(|it| it.ty.is_handle());
        let mut dependencies = format!("[]pulumi.Resource{{{}}}", self.texts(&single)?.join(", "));
        if !lists.is_empty() {
            let (name, one) = (self.cx.names.fresh("dependencies", ""), self.cx.names.local("dependency"));
            self.lines.push(format!("{name} := {dependencies}"));
            for list in self.texts(&lists)? {
                self.lines.push(format!("for _, {one} := range {list} {{\n\t{name} = append({name}, {one})\n}}"));
            }
            dependencies = name;
        }
        set.extend((!options.depends_on.is_empty()).then(|| format!("pulumi.DependsOn({dependencies})")));
        set.extend(options.protect.then(|| "pulumi.Protect(true)".to_owned()));
        set.extend(options.delete_before_replace.map(|deletes| format!("pulumi.DeleteBeforeReplace({deletes})")));
        if !options.ignore_changes.is_empty() {
            let paths: Vec<String> = options.ignore_changes.iter().map(|path| quoted(path)).collect();
            set.push(format!("pulumi.IgnoreChanges([]string{{{}}})", paths.join(", ")));
        }
        if !options.timeouts.is_empty() {
            let timeouts = options
                .timeouts
                .iter()
                .map(|it| format!("{}: {}", crate::naming::upper_first(it.operation), quoted(&it.text)));
            set.push(format!("pulumi.Timeouts(&pulumi.CustomTimeouts{{{}}})", timeouts.collect::<Vec<_>>().join(", ")));
        }
        Ok(set)
    }
}
