//! Python.

mod builtins;
mod component;
mod dialect;
mod values;

use self::component::own_imports;
use self::values::{is_vague, truth};
use super::names::{function_parameter, import_package, resource_parameter};
use crate::languages::python::settings::Settings;
use crate::literal::quoted;
use crate::print::layout::{Code, Level, block, commented, flowing, indent, paragraphs, tall};
use crate::print::phrase::{at, primary};
use crate::print::{Context, Printed, Printer, Sdk, cannot_say, layout};
use crate::program::{Argument, Declaration, Expr, Id, Program, Repeat, Ty, lookup};

const UNIT: &str = "    ";

struct Python<'a> {
    cx: Context<'a>,
    /// Where a type checker cannot tell what a dict is meant to be, objects are made from their classes.
    needs_classes: bool,
}

pub use self::dialect::DIALECT;

fn print(sdk: &Sdk, program: &Program) -> Printed<String> {
    let packages = sdk.used_by(program);
    let cx = Context::new(sdk, program, &DIALECT, packages.iter().copied().map(DIALECT.root).collect());
    let mut printer = Python { cx, needs_classes: false };
    let body = printer.statements()?;
    let body = match &program.component {
        Some(component) => printer.class(component, body)?,
        None => printer.with_outputs(body)?,
    };

    let (pulumi, mut standard): (Vec<&str>, Vec<&str>) =
        printer.cx.imports.iter().partition(|it| it.ends_with("pulumi"));
    standard.sort_by_key(|import| import.starts_with("from"));
    let import = |package| format!("import {} as {}", import_package(package), (DIALECT.root)(package));
    let packages: Vec<String> = pulumi.into_iter().map(str::to_owned).chain(packages.into_iter().map(import)).collect();
    let imports = [standard.join("\n"), packages.join("\n"), own_imports(program).join("\n")];
    Ok(layout::file(&[&imports[..], &[body, commented("#", &program.note, "")]].concat()))
}

impl<'a> Printer<'a> for Python<'a> {
    const COMMENT: &'static str = "#";

    fn context(&mut self) -> &mut Context<'a> {
        &mut self.cx
    }

    fn value(&mut self, expr: &Expr) -> Printed {
        let code = self.raw(expr)?;
        let or_empty = |value: Code| {
            let or = |empty: &str| at(Level::Conditional, format!("{} or {empty}", value.tight()));
            match &expr.ty {
                Ty::String => or("\"\""),
                Ty::Bool => primary(format!("bool({value})")),
                Ty::Int | Ty::Number => or("0"),
                Ty::List(_) | Ty::Set(_) => or("[]"),
                Ty::Map(_) => or("{}"),
                _ => primary(format!("cast(Any, {value})")).needing(&[builtins::CAST, builtins::ANY]),
            }
        };
        Ok(match (self.cx.is_nullable(expr), expr.is_eventual) {
            (false, _) => code,
            (true, false) => self.say(or_empty(code)),
            (true, true) => code.then(&format!(".apply(lambda value: {})", self.say(or_empty(Code::primary("value"))))),
        })
    }

    fn open_config(&mut self) -> String {
        self.cx.need(builtins::PULUMI);
        "config = pulumi.Config()".to_owned()
    }

    fn config(&mut self, id: Id, key: &str, default: Option<&Expr>) -> Printed<String> {
        let symbol = self.cx.program.symbol(id);
        let kind = match &symbol.ty {
            Ty::String => "",
            Ty::Bool => "_bool",
            Ty::Int => "_int",
            Ty::Number => "_float",
            _ => "_object",
        };
        let secret = if symbol.is_eventual { "_secret" } else { "" };
        let verb = if default.is_some() { "get" } else { "require" };
        let fallback = default.filter(|default| !default.is_null()).map(|default| self.text(default)).transpose()?;
        let parameters = [quoted(key)].into_iter().chain(fallback).collect::<Vec<_>>().join(", ");
        Ok(format!("{} = config.{verb}{secret}{kind}({parameters})", self.cx.names.of(id)))
    }

    fn declaration(&mut self, id: Id, declaration: &Declaration) -> Printed<String> {
        let name = self.cx.names.of(id);
        let (each, is_list) = match &declaration.repeat {
            Repeat::Once => return Ok(format!("{name} = {}", self.instance(declaration)?)),
            Repeat::If(condition) => {
                return Ok(format!("if {}:\n{}", self.text(condition)?, indent(&self.instance(declaration)?, UNIT)));
            }
            Repeat::Count(each) => (each, true),
            Repeat::Each(each) => (each, false),
        };
        // A comprehension keeps its variables to itself, so two loops cannot disagree on their types.
        let head = self.loop_head(each, each.over.ty.is_map(), false)?;
        let instance = self.instance(declaration)?;
        let key = self.cx.names.of(if each.over.ty.is_map() { each.key } else { each.value });
        Ok(match is_list {
            true => block(&format!("{name} = ["), &[instance, head], "]", UNIT),
            false => block(&format!("{name} = {{"), &[format!("{key}: {instance}"), head], "}", UNIT),
        })
    }

    fn local(&mut self, id: Id, value: &Expr) -> Printed<String> {
        let annotation = if is_vague(value) { format!(": {}", self.spell(&value.ty)) } else { String::new() };
        let value = if value.is_eventual { self.raw(value)? } else { self.value(value)? };
        Ok(format!("{}{annotation} = {}", self.cx.names.of(id), value.text))
    }
}

impl Python<'_> {
    fn with_outputs(&mut self, mut body: Vec<String>) -> Printed<String> {
        for (name, statement, value) in self.cx.program.outputs() {
            self.cx.need(builtins::PULUMI);
            let export = format!("pulumi.export({}, {})", quoted(&name), self.raw(value)?);
            body.push(commented("#", &statement.comment, &export));
        }
        Ok(paragraphs(&body))
    }

    fn spell(&mut self, ty: &Ty) -> String {
        match ty {
            Ty::String => "str".to_owned(),
            Ty::Bool => "bool".to_owned(),
            Ty::Int => "int".to_owned(),
            Ty::Number => "float".to_owned(),
            Ty::List(element) | Ty::Set(element) => format!("list[{}]", self.spell(element)),
            Ty::Map(element) => format!("dict[str, {}]", self.spell(element)),
            Ty::Record(_) => self.say(primary("dict[str, Any]").needing(&[builtins::ANY])).text,
            _ => self.say(primary("Any").needing(&[builtins::ANY])).text,
        }
    }

    fn instance(&mut self, declaration: &Declaration) -> Printed<String> {
        let mut parameters = if declaration.is_resource() { vec![self.text(&declaration.name)?] } else { Vec::new() };
        let keyword = match declaration.ty {
            Ty::Component(_) => str::to_owned,
            Ty::Resource(_) => resource_parameter,
            _ => function_parameter,
        };
        parameters.extend(self.fields(&declaration.ty, &declaration.arguments, |name| keyword(name) + "=")?);
        parameters.extend(self.options(declaration)?);
        let suffix = if matches!(declaration.ty, Ty::Invoke(_)) { "_output" } else { "" };
        let member = self.cx.member_path(declaration);
        Ok(flowing(&format!("{member}{suffix}("), &parameters, ")", UNIT))
    }

    fn options(&mut self, declaration: &Declaration) -> Printed<Option<String>> {
        let (options, mut set) = (&declaration.options, Vec::new());
        set.extend(
            (self.cx.program.component.is_some() && declaration.is_resource()).then(|| "parent=self".to_owned()),
        );
        if let Some(provider) = &options.provider {
            set.push(format!("provider={}", self.text(provider)?));
        }
        if !options.depends_on.is_empty() {
            let spread = |it: &Expr| Ok(format!("{}{}", if it.ty.is_handle() { "" } else { "*" }, self.text(it)?));
            let all = options.depends_on.iter().map(spread).collect::<Printed<Vec<_>>>()?;
            set.push(flowing("depends_on=[", &all, "]", UNIT));
        }
        set.extend(options.protect.then(|| "protect=True".to_owned()));
        set.extend(options.delete_before_replace.map(|deletes| format!("delete_before_replace={}", truth(deletes))));
        if !options.ignore_changes.is_empty() {
            set.push(flowing(
                "ignore_changes=[",
                &options.ignore_changes.iter().map(|it| quoted(it)).collect::<Vec<_>>(),
                "]",
                UNIT,
            ));
        }
        if let Some(trigger) = &options.trigger {
            set.push(format!("replacement_trigger={}", self.text(trigger)?));
        }
        if !options.timeouts.is_empty() {
            let timeouts = options.timeouts.iter().map(|it| format!("{}={}", it.operation, quoted(&it.text)));
            set.push(format!("custom_timeouts=pulumi.CustomTimeouts({})", timeouts.collect::<Vec<_>>().join(", ")));
        }
        let open = match declaration.ty {
            _ if set.is_empty() => return Ok(None),
            Ty::Resource(_) | Ty::Component(_) => "opts=pulumi.ResourceOptions(",
            Ty::Invoke(_) => "opts=pulumi.InvokeOutputOptions(",
            _ => "opts=pulumi.InvokeOptions(",
        };
        self.cx.need(builtins::PULUMI);
        Ok(Some(flowing(open, &set, ")", UNIT)))
    }

    fn fields(&mut self, owner: &Ty, arguments: &[Argument], label: impl Fn(&str) -> String) -> Printed<Vec<String>> {
        let field = |Argument { name, value, comment }: &Argument| {
            let is_raw = self.cx.is_optional_input(owner, name);
            let value = if is_raw { self.raw(value)? } else { self.value(value)? };
            Ok(commented("#", comment, &(label(&self.cx.property_name(owner, name)) + &value.text)))
        };
        arguments.iter().map(field).collect()
    }

    fn object(&mut self, ty: &Ty, arguments: &[Argument]) -> Printed<String> {
        let (Ty::Args(token), package) = (ty, self.cx.sdk.package) else { return Err(cannot_say(ty)) };
        let is_class =
            Settings::of(self.cx.package(token)).classes_only || self.needs_classes && !self.cx.program.is_dynamic;
        // A data source's types require what its result always has, even as inputs.
        let is_missing =
            |name: &str| !self.cx.is_optional_input(ty, name) && arguments.iter().all(|it| it.name != name);
        if let Some(missing) =
            lookup::properties(package, ty).iter().find(|it| it.default.is_none() && is_missing(&it.name))
            && (is_class || !self.cx.program.is_dynamic)
        {
            return Err(cannot_say(format!("an object without `{}`, which its class requires", missing.name)));
        }
        if !is_class {
            return Ok(tall("{", &self.fields(ty, arguments, |name| quoted(name) + ": ")?, "}", UNIT));
        }
        let class = self.cx.qualified(token, &self.cx.naming().type_name(self.cx.package(token), token));
        Ok(flowing(&format!("{class}Args("), &self.fields(ty, arguments, |name| format!("{name}="))?, ")", UNIT))
    }

    fn with_classes(&mut self, print: impl FnOnce(&mut Self) -> Printed) -> Printed {
        let before = std::mem::replace(&mut self.needs_classes, true);
        let printed = self.scoped(print);
        self.needs_classes = before;
        printed
    }
}
