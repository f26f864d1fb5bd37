//! A component's class.

use super::values::spell;
use super::{DIALECT, Typescript, UNIT, builtins};
use crate::literal::quoted;
use crate::print::layout::{block, commented, is_short, paragraphs, tall};
use crate::print::{COMPONENTS, LIBRARY, Printed, Printer};
use crate::program::{Component, ExprKind, Parameter, Port, Program, Ty};

/// The imports of the project's other files.
pub fn own_imports(program: &Program) -> Vec<String> {
    let (root, components) =
        if program.component.is_some() { ("..", ".".to_owned()) } else { (".", format!("./{COMPONENTS}")) };
    let class = |token: &model::Token| {
        format!("import {{ {} }} from \"{components}/{}\";", token.name(), DIALECT.component_file(token))
    };
    let library = program.calls_library().then(|| format!("import * as {LIBRARY} from \"{root}/{LIBRARY}\";"));
    program.components().into_iter().map(class).chain(library).collect()
}

impl Typescript<'_> {
    pub(super) fn class(&mut self, component: &Component, statements: Vec<String>) -> Printed<String> {
        self.cx.need(builtins::PULUMI);
        let (interface, class, name) =
            (&component.interface, component.interface.token.name(), self.cx.names.of(component.name));
        let parameters: Vec<(&Port, &Parameter)> = interface.parameters.iter().zip(&component.parameters).collect();
        let mut body = vec![format!("super({}, {name}, {{}}, opts);", quoted(interface.token.as_str()))];
        body.extend(self.unpacked(&parameters)?);
        body.extend(statements);
        let mut members = Vec::new();
        for (port, (_, statement, value)) in interface.outputs.iter().zip(self.cx.program.outputs()) {
            // An output of any type is not one of a narrower type, and the library gives such outputs.
            let is_typed = matches!(value.kind, ExprKind::Template(_))
                || matches!(&value.kind, ExprKind::Field(base, _) if matches!(base.ty, Ty::Resource(_)));
            let ty = if port.is_eventual {
                self.output_type(if is_typed { &port.ty } else { &Ty::Any })
            } else {
                spell(&port.ty)
            };
            members.push(commented("//", &statement.comment, &format!("readonly {}: {ty};", port.name)));
            body.push(format!("this.{} = {};", port.name, self.text(value)?));
        }
        body.push("this.registerOutputs();".to_owned());
        let open = format!("constructor({name}: string, args: {class}Args, opts?: pulumi.ComponentResourceOptions) {{");
        members.push(block(&open, &[paragraphs(&body)], "}", UNIT));
        let fields: Vec<String> = parameters.iter().map(|(port, parameter)| field(port, parameter)).collect();
        Ok([
            block(&format!("export interface {class}Args {{"), &fields, "}", UNIT),
            block(
                &format!("export class {class} extends pulumi.ComponentResource {{"),
                &[paragraphs(&members)],
                "}",
                UNIT,
            ),
        ]
        .join("\n\n"))
    }

    pub(super) fn output_type(&mut self, ty: &Ty) -> String {
        self.cx.need(builtins::PULUMI);
        format!("pulumi.Output<{}>", if ty.is_primitive() { spell(ty) } else { "any".to_owned() })
    }

    /// A variable for each argument that the body uses.
    fn unpacked(&mut self, parameters: &[(&Port, &Parameter)]) -> Printed<Vec<String>> {
        let (mut plain, mut outputs) = (Vec::new(), Vec::new());
        for (Port { name, is_eventual, .. }, parameter) in parameters {
            let default = parameter.default.as_ref().filter(|default| !default.is_null());
            match (default.map(|default| self.text(default)).transpose()?, is_eventual) {
                _ if !self.cx.used.contains(&parameter.id) => {}
                (None, false) => plain.push(name.clone()),
                (Some(default), false) => plain.push(format!("{name} = {default}")),
                (None, true) => outputs.push(format!("const {name} = pulumi.output(args.{name});")),
                (Some(default), true) => outputs.push(format!(
                    "const {name} = pulumi.output(args.{name} === undefined ? {default} : args.{name});"
                )),
            }
        }
        let names = if is_short(&plain) { format!("{{ {} }}", plain.join(", ")) } else { tall("{", &plain, "}", UNIT) };
        Ok((!plain.is_empty()).then(|| format!("const {names} = args;")).into_iter().chain(outputs).collect())
    }
}

fn field(port: &Port, parameter: &Parameter) -> String {
    let ty = match &port.ty {
        Ty::Resource(token) if crate::program::lookup::is_provider(token) => "pulumi.ProviderResource".to_owned(),
        ty if port.is_eventual => {
            format!("pulumi.Input<{}>", if ty.is_primitive() { spell(ty) } else { "any".to_owned() })
        }
        ty => spell(ty),
    };
    let mark = if parameter.default.is_some() { "?" } else { "" };
    commented("//", &parameter.comment, &format!("{}{mark}: {ty};", port.name))
}
