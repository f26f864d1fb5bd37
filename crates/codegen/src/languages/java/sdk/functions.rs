//! The class that has a module's functions, and their arguments and results.

use base::Result;
use model::{Function, Property, Signature, Token, Type};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::classes::Role;
use super::comment::{self, MEMBER};
use super::members::present;
use super::types::JavaType;
use super::writer::Writer;
use crate::languages::java::names::{self, Form, INPUTS};

const NO_ARGUMENTS: &str = "com.pulumi.resources.InvokeArgs";

impl Writer<'_> {
    pub fn functions(&self, module: &str, functions: &[(&Token, &Function)]) -> Result<()> {
        if functions.is_empty() {
            return Ok(());
        }
        let methods = functions.par_iter().map(|(token, function)| self.methods(token, function));
        let class = self.qualified(module, &names::functions_class(self.job.package, module));
        self.class(&class, "functions", &json!({"methods": methods.collect::<Result<Vec<_>>>()?}))
    }

    fn methods(&self, token: &Token, function: &Function) -> Result<String> {
        let stem = names::function_stem(self.job.package, token);
        let (template, mut view) = match &function.signature {
            Signature::Named { properties } => ("data_source", self.data_source(token, &stem, properties)?),
            Signature::Positional { parameters, returns } => {
                let is_single = self.job.returns_single_value(function);
                ("provider_function", self.provider_function(parameters, returns, is_single))
            }
        };
        let ([name, plain_name], deprecation) = (names::function_methods(&stem), function.deprecation.as_deref());
        view["doc"] = json!(comment::doc(MEMBER, &function.description, deprecation));
        view["short_doc"] = json!(comment::doc(MEMBER, &format!("Calls {token}."), deprecation));
        view["utilities"] = json!(self.qualified(model::ROOT_MODULE, "Utilities"));
        (view["name"], view["plain_name"], view["token"]) = (json!(name), json!(plain_name), json!(token.as_str()));
        self.job.templates.render(template, &view)
    }

    fn data_source(&self, token: &Token, stem: &str, properties: &[Property]) -> Result<Value> {
        let (inputs, module) = (|| present(properties, |it| it.input), token.module());
        let mut classes = [NO_ARGUMENTS; 2].map(str::to_owned);
        if inputs().next().is_some() {
            classes = ["Args", "PlainArgs"].map(|suffix| self.qualified(module, &format!("{INPUTS}.{stem}{suffix}")));
            self.input_class(&classes[0], String::new(), inputs(), Role::Function)?;
            self.input_class(&classes[1], String::new(), inputs(), Role::PlainFunction)?;
        }
        let result = self.qualified(module, &names::result_class(self.job.package, self.job.outline, token));
        self.output_class(&result, String::new(), present(properties, |it| it.output), Form::Output)?;
        let args_are_optional = inputs().all(|(_, is_required)| !is_required);
        Ok(
            json!({"args": classes[0], "plain_args": classes[1], "result": result, "args_are_optional": args_are_optional}),
        )
    }

    /// The runtime takes only an object as a result, so a single value is asked for as a map.
    fn provider_function(&self, parameters: &[Property], returns: &Type, is_single: bool) -> Value {
        let package = self.job.package;
        let parameter = |property: &Property| {
            json!({
                "name": self.variable(property),
                "wire": property.name,
                "type": JavaType::of_input(package, property, Form::Args).to_string(),
                "plain_type": JavaType::of_input(package, property, Form::Plain).to_string(),
            })
        };
        let result = JavaType::of(package, returns, Form::Output);
        json!({
            "parameters": parameters.iter().map(parameter).collect::<Vec<_>>(),
            "result": result.to_string(),
            "shape": if is_single { result.by_name() } else { result }.shape(),
            "is_single": is_single,
        })
    }
}
