//! TypeScript.

mod builtins;
mod component;
mod dialect;
mod values;

use std::collections::BTreeSet;

use hcl_edit::expr::BinaryOperator;
use model::Package;

use self::component::own_imports;
use self::values::{is_vague, spell};
use crate::languages::nodejs::settings::Settings;
use crate::literal::quoted;
use crate::print::layout::{Level, block, commented, flowing, paragraphs, tall};
use crate::print::{Context, Printed, Printer, Sdk, as_range, layout};
use crate::program::{Argument, Declaration, Expr, ExprKind, Id, Program, Repeat, Ty};

const UNIT: &str = "    ";

struct Typescript<'a> {
    cx: Context<'a>,
    compared: BTreeSet<Id>,
}

pub use self::dialect::DIALECT;

fn print(sdk: &Sdk, program: &Program) -> Printed<String> {
    let packages = sdk.used_by(program);
    let roots = packages.iter().copied().map(DIALECT.root).collect();
    let mut printer = Typescript { cx: Context::new(sdk, program, &DIALECT, roots), compared: compared(program) };
    let body = printer.statements()?;
    let body = match &program.component {
        Some(component) => printer.class(component, body)?,
        None => printer.with_outputs(body)?,
    };
    let import = |package: &Package| {
        format!("import * as {} from {};", (DIALECT.root)(package), quoted(&Settings::of(package).package_name))
    };
    let standard = printer.cx.imports.iter().map(|import| (*import).to_owned());
    let imports: Vec<String> = standard.chain(packages.into_iter().map(import)).chain(own_imports(program)).collect();
    let helpers = Vec::from_iter(printer.cx.helpers).join("\n\n");
    Ok(layout::file(&[imports.join("\n"), body, helpers, commented("//", &program.note, "")]))
}

/// The symbols that stand beside `==` or `!=`.
fn compared(program: &Program) -> BTreeSet<Id> {
    let mut found = BTreeSet::new();
    program.visit(&mut |part| {
        if matches!(part.kind, ExprKind::Binary(_, BinaryOperator::Eq | BinaryOperator::NotEq, _)) {
            part.visit(&mut |operand| found.extend(operand.as_name()));
        }
    });
    found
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
            Ty::String => String::new(),
            Ty::Bool => "Boolean".to_owned(),
            Ty::Int | Ty::Number => "Number".to_owned(),
            other => format!("Object<{}>", spell(other)),
        };
        let kind = if symbol.is_eventual { format!("Secret{kind}") } else { kind };
        let verb = if default.is_some() { "get" } else { "require" };
        let fallback = default.filter(|default| !default.is_null()).map(|default| self.text(default)).transpose()?;
        let fallback = fallback.map(|fallback| format!(" ?? {fallback}")).unwrap_or_default();
        Ok(format!("const {} = config.{verb}{kind}({}){fallback};", self.cx.names.of(id), quoted(key)))
    }

    fn declaration(&mut self, id: Id, declaration: &Declaration) -> Printed<String> {
        let (name, is_used) = (self.cx.names.of(id), self.cx.used.contains(&id));
        let member = self.cx.member_path(declaration);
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
            Ty::Resource(_) | Ty::Component(_) => member,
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
        let is_empty = |part: &Expr| part.kind == ExprKind::List(Vec::new());
        let is_narrow = value.ty.contains(&Ty::is_map) || value.any(&is_empty) || self.compared.contains(&id);
        let is_open = self.cx.program.is_dynamic && is_vague(&value.ty);
        let annotation = match value.is_eventual {
            false if is_narrow || is_open => format!(": {}", spell(&value.ty)),
            true if is_open => format!(": {}", self.output_type(&value.ty)),
            _ => String::new(),
        };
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
        let is_component = matches!(declaration.ty, Ty::Component(_));
        let is_bare = declaration.arguments.is_empty() && options.is_empty() && !is_component;
        if self.cx.takes_arguments(declaration) && !is_bare {
            parameters.push(self.arguments(&declaration.ty, &declaration.arguments)?);
        }
        match layout::is_short(&options) {
            _ if options.is_empty() => {}
            true => parameters.push(format!("{{ {} }}", options.join(", "))),
            false => parameters.push(tall("{", &options, "}", UNIT)),
        }
        let parameters = parameters.join(", ");
        Ok(match declaration.ty {
            Ty::Resource(_) | Ty::Component(_) => format!("new {member}({parameters})"),
            Ty::Invoke(_) => format!("{member}Output({parameters})"),
            _ => format!("await {member}({parameters})"),
        })
    }

    fn options(&mut self, declaration: &Declaration) -> Printed<Vec<String>> {
        let (options, mut set) = (&declaration.options, Vec::new());
        set.extend(
            (self.cx.program.component.is_some() && declaration.is_resource()).then(|| "parent: this".to_owned()),
        );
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
        if let Some(trigger) = &options.trigger {
            set.push(format!("replacementTrigger: {}", self.text(trigger)?));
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
