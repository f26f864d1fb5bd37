//! TypeScript.

mod builtins;
mod dialect;
mod values;

use hcl_edit::expr::BinaryOperator;

use self::values::spell;
use crate::languages::nodejs::settings::Settings;
use crate::literal::quoted;
use crate::naming::camel_case;
use crate::print::layout::{Level, block, commented, flowing, paragraphs, tall};
use crate::print::{Context, Printed, Printer, Sdk, as_range, layout};
use crate::program::{Argument, Declaration, Expr, ExprKind, Id, Program, Repeat, Ty};

const UNIT: &str = "    ";

struct Typescript<'a> {
    cx: Context<'a>,
    root: String,
}

pub use self::dialect::DIALECT;

fn print(sdk: &Sdk, program: &Program) -> Printed<String> {
    let root = DIALECT.vocabulary.alias(camel_case(&sdk.package.name));
    let mut printer = Typescript { cx: Context::new(sdk, program, &DIALECT, vec![root.clone()]), root };
    let body = printer.statements()?;
    let body = printer.with_outputs(body)?;
    let own = format!("import * as {} from {};", printer.root, quoted(&Settings::of(sdk.package).package_name));
    let imports: Vec<&str> = printer.cx.imports.iter().copied().chain([own.as_str()]).collect();
    Ok(layout::file(&[imports.join("\n"), body, commented("//", &program.note, "")]))
}

impl<'a> Printer<'a> for Typescript<'a> {
    const COMMENT: &'static str = "//";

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

    fn open_config(&mut self) -> String {
        self.cx.need(builtins::PULUMI);
        "const config = new pulumi.Config();".to_owned()
    }

    fn config(&mut self, id: Id, key: &str, default: Option<&Expr>) -> Printed<String> {
        let symbol = self.cx.program.symbol(id);
        let kind = match &symbol.ty {
            _ if symbol.is_eventual => "Secret".to_owned(),
            Ty::String => String::new(),
            Ty::Bool => "Boolean".to_owned(),
            Ty::Int | Ty::Number => "Number".to_owned(),
            other => format!("Object<{}>", spell(other)),
        };
        let verb = if default.is_some() { "get" } else { "require" };
        let fallback = default.filter(|default| !default.is_null()).map(|default| self.text(default)).transpose()?;
        let fallback = fallback.map(|fallback| format!(" ?? {fallback}")).unwrap_or_default();
        Ok(format!("const {} = config.{verb}{kind}({}){fallback};", self.cx.names.of(id), quoted(key)))
    }

    fn declaration(&mut self, id: Id, declaration: &Declaration) -> Printed<String> {
        let (name, is_used) = (self.cx.names.of(id), self.cx.program.uses(id));
        let member = self.cx.qualified(&self.root, declaration.token(), &self.cx.member_name(declaration));
        let (each, is_list) = match &declaration.repeat {
            Repeat::Once => return Ok(format!("const {name} = {};", self.instance(&member, declaration)?)),
            Repeat::If(condition) => {
                let open = format!("if ({}) {{", self.text(condition)?);
                return Ok(block(&open, &[self.instance(&member, declaration)? + ";"], "}", UNIT));
            }
            Repeat::Count(each) => (each, true),
            Repeat::Each(each) => (each, false),
        };
        let (key, value) = (self.cx.bind(each.key), self.cx.bind(each.value));
        let head = match as_range(&each.over) {
            Some((_, end)) if is_list => {
                format!("let {value} = 0; {value} < {}; {value}++", self.value(end)?.above(Level::Comparison))
            }
            _ if !each.over.ty.is_map() => format!("const {value} of {}", self.widened(&each.over)?.text),
            _ => format!("const [{key}, {value}] of Object.entries({})", self.widened(&each.over)?.text),
        };
        let instance = self.instance(&member, declaration)?;
        let class = match declaration.ty {
            Ty::Resource(_) => member,
            Ty::Invoke(_) => format!("ReturnType<typeof {member}Output>"),
            _ => format!("Awaited<ReturnType<typeof {member}>>"),
        };
        let (start, turn) = match (is_used, is_list) {
            (false, _) => (String::new(), format!("{instance};")),
            (true, true) => (format!("const {name}: {class}[] = [];\n"), format!("{name}.push({instance});")),
            (true, false) => {
                let key = if each.over.ty.is_map() { key } else { value };
                (format!("const {name}: Record<string, {class}> = {{}};\n"), format!("{name}[{key}] = {instance};"))
            }
        };
        Ok(start + &block(&format!("for ({head}) {{"), &[turn], "}", UNIT))
    }

    fn local(&mut self, id: Id, value: &Expr) -> Printed<String> {
        // A literal's own type is too narrow to be compared with another, or to be indexed by any string.
        let is_compared = |part: &Expr| matches!(&part.kind, ExprKind::Binary(a, BinaryOperator::Eq | BinaryOperator::NotEq, b) if a.uses(id) || b.uses(id));
        let mut uses = self.cx.program.statements.iter().flat_map(|statement| statement.action.expressions());
        let is_empty = |part: &Expr| part.kind == ExprKind::List(Vec::new());
        let is_narrow =
            value.ty.contains(&Ty::is_map) || value.any(&is_empty) || uses.any(|expr| expr.any(&is_compared));
        let annotation =
            if is_narrow && !value.is_eventual { format!(": {}", spell(&value.ty)) } else { String::new() };
        let value = if value.is_eventual { self.raw(value)? } else { self.value(value)? };
        Ok(format!("const {}{annotation} = {};", self.cx.names.of(id), value.text))
    }
}

impl Typescript<'_> {
    fn with_outputs(&mut self, mut body: Vec<String>) -> Printed<String> {
        let (awaits, mut returned) = (self.cx.awaits(), Vec::new());
        for (name, statement, value) in self.cx.program.outputs() {
            let (variable, value) = (self.cx.names.of(statement.id), self.raw(value)?.text);
            let code = match (awaits, variable == name) {
                (true, _) => format!("{name}: {value}"),
                (false, true) => format!("export const {name} = {value};"),
                (false, false) => format!("const {variable} = {value};\nexport {{ {variable} as {name} }};"),
            };
            if awaits { &mut returned } else { &mut body }.push(commented("//", &statement.comment, &code));
        }
        body.extend((!returned.is_empty()).then(|| tall("return {", &returned, "};", UNIT)));
        let body = paragraphs(&body);
        Ok(if awaits { block("export = async () => {", &[body], "};", UNIT) } else { body })
    }

    fn instance(&mut self, member: &str, declaration: &Declaration) -> Printed<String> {
        let mut parameters = if declaration.is_resource() { vec![self.text(&declaration.name)?] } else { Vec::new() };
        let options = self.options(declaration)?;
        if self.cx.takes_arguments(declaration) && !(declaration.arguments.is_empty() && options.is_empty()) {
            parameters.push(self.arguments(&declaration.ty, &declaration.arguments)?);
        }
        match layout::is_short(&options) {
            _ if options.is_empty() => {}
            true => parameters.push(format!("{{ {} }}", options.join(", "))),
            false => parameters.push(tall("{", &options, "}", UNIT)),
        }
        let parameters = parameters.join(", ");
        Ok(match declaration.ty {
            Ty::Resource(_) => format!("new {member}({parameters})"),
            Ty::Invoke(_) => format!("{member}Output({parameters})"),
            _ => format!("await {member}({parameters})"),
        })
    }

    fn options(&mut self, declaration: &Declaration) -> Printed<Vec<String>> {
        let (options, mut set) = (&declaration.options, Vec::new());
        if let Some(provider) = &options.provider {
            set.push(format!("provider: {}", self.text(provider)?));
        }
        if !options.depends_on.is_empty() {
            let spread = |it: &Expr| Ok(format!("{}{}", if it.ty.is_handle() { "" } else { "..." }, self.text(it)?));
            let all = options.depends_on.iter().map(spread).collect::<Printed<Vec<_>>>()?;
            set.push(match all.concat().strip_prefix("...").filter(|_| all.len() == 1) {
                Some(list) => format!("dependsOn: {list}"),
                None => flowing("dependsOn: [", &all, "]", UNIT),
            });
        }
        set.extend(options.protect.then(|| "protect: true".to_owned()));
        set.extend(options.delete_before_replace.map(|deletes| format!("deleteBeforeReplace: {deletes}")));
        if !options.ignore_changes.is_empty() {
            set.push(flowing(
                "ignoreChanges: [",
                &options.ignore_changes.iter().map(|it| quoted(it)).collect::<Vec<_>>(),
                "]",
                UNIT,
            ));
        }
        if !options.timeouts.is_empty() {
            let timeouts = options.timeouts.iter().map(|it| format!("{}: {}", it.operation, quoted(&it.text)));
            set.push(format!("customTimeouts: {{ {} }}", timeouts.collect::<Vec<_>>().join(", ")));
        }
        Ok(set)
    }

    fn arguments(&mut self, owner: &Ty, arguments: &[Argument]) -> Printed<String> {
        let mut fields = Vec::new();
        for Argument { name, value, comment } in arguments {
            let value = if self.cx.is_optional_input(owner, name) { self.raw(value)? } else { self.value(value)? };
            let name = self.cx.property_name(owner, name);
            fields.push(commented(
                "//",
                comment,
                &if name == value.text && !DIALECT.vocabulary.is_reserved(&name) {
                    name
                } else {
                    format!("{name}: {}", value.text)
                },
            ));
        }
        Ok(tall("{", &fields, "}", UNIT))
    }
}
