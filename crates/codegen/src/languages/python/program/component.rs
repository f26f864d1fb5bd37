//! A component's class.

use super::{DIALECT, Python, UNIT, builtins};
use crate::literal::quoted;
use crate::print::layout::{commented, indent, paragraphs, tall};
use crate::print::{COMPONENTS, LIBRARY, Printed, Printer};
use crate::program::{Component, Parameter, Port, Program, Ty, lookup};

/// The imports of the project's other files.
pub fn own_imports(program: &Program) -> Vec<String> {
    let class =
        |token: &model::Token| format!("from {COMPONENTS}.{} import {}", DIALECT.component_file(token), token.name());
    let library = program.calls_library().then(|| format!("import {LIBRARY}"));
    library.into_iter().chain(program.components().into_iter().map(class)).collect()
}

impl Python<'_> {
    pub(super) fn class(&mut self, component: &Component, statements: Vec<String>) -> Printed<String> {
        self.cx.need(builtins::PULUMI);
        let (interface, name) = (&component.interface, self.cx.names.of(component.name));
        let mut signature = vec!["self".to_owned(), format!("{name}: str"), "*".to_owned()];
        let mut body = vec![format!("super().__init__({}, {name}, None, opts)", quoted(interface.token.as_str()))];
        for (port, parameter) in interface.parameters.iter().zip(&component.parameters) {
            signature.push(self.parameter(port, parameter)?);
            if port.is_eventual && self.cx.used.contains(&parameter.id) {
                body.push(format!("{0} = pulumi.Output.from_input({0})", port.name));
            }
        }
        signature.push("opts: pulumi.ResourceOptions | None = None".to_owned());
        body.extend(statements);
        for (port, (_, statement, value)) in interface.outputs.iter().zip(self.cx.program.outputs()) {
            body.push(commented("#", &statement.comment, &format!("self.{} = {}", port.name, self.text(value)?)));
        }
        body.push("self.register_outputs({})".to_owned());
        let constructor =
            format!("{}\n{}", tall("def __init__(", &signature, ") -> None:", UNIT), indent(&paragraphs(&body), UNIT));
        Ok(format!("\nclass {}(pulumi.ComponentResource):\n{}", interface.token.name(), indent(&constructor, UNIT)))
    }

    fn parameter(&mut self, port: &Port, parameter: &Parameter) -> Printed<String> {
        let ty = match &port.ty {
            Ty::Resource(token) if lookup::is_provider(token) => "pulumi.ProviderResource".to_owned(),
            ty if port.is_eventual => format!("pulumi.Input[{}]", self.spell(ty)),
            ty => self.spell(ty),
        };
        let rest = match &parameter.default {
            None => String::new(),
            Some(default) if default.is_null() => " | None = None".to_owned(),
            Some(default) => format!(" = {}", self.text(default)?),
        };
        Ok(commented("#", &parameter.comment, &format!("{}: {ty}{rest}", port.name)))
    }
}
