//! Resources, the provider, functions and configuration.

use base::Result;
use model::{Presence, Property, ROOT_MODULE, Resource, Signature, Token, Type};
use serde::Serialize;
use serde_json::{Value, json};

use super::classes::{OutputClass, OutputField, Position, private_prefix};
use super::comment;
use super::comment::{CLASS, MEMBER};
use super::file::CsharpFile;
use crate::languages::dotnet::names;
use crate::languages::dotnet::names::Form;
use crate::literal::quoted;
use crate::naming::lower_first;
use crate::scalars::{ScalarDefault, enum_base, is_text, output_type};
use crate::sdk::units::Declarations;

/// How far in the classes of `Config.Types` stand, and their members.
const CONFIG_CLASS_INDENT: &str = "            ";
const CONFIG_MEMBER_INDENT: &str = "                ";

#[derive(Serialize)]
struct ResourceView<'a> {
    name: &'a str,
    doc: String,
    token: &'a str,
    /// What the base class is told: the token, or for the provider the package's name.
    registered_as: String,
    attribute: String,
    utilities: String,
    is_provider: bool,
    args_are_optional: bool,
    outputs: Vec<ResourceOutput<'a>>,
    aliases: Vec<&'a str>,
    secrets: Vec<&'a str>,
}

#[derive(Serialize)]
struct ResourceOutput<'a> {
    name: String,
    doc: String,
    wire: &'a str,
    r#type: String,
}

impl Declarations for CsharpFile<'_> {
    fn provider(&mut self) -> Result<()> {
        let package = self.job.package;
        self.resource_classes(&Token::provider(&package.name), &package.provider, true)?;
        let result = Property { output: Presence::Required, ..Property::new("result", Type::Map(Box::new(Type::Any))) };
        self.result_class("ProviderTerraformConfigResult".to_owned(), &[result])
    }

    fn config(&mut self) -> Result<()> {
        let (package, outline) = (self.job.package, self.job.outline);
        let prefix = private_prefix(package.config.iter());
        let variables: Vec<Value> = package.config.iter().map(|variable| self.variable(variable, &prefix)).collect();
        let types =
            package.types.iter().filter(|(token, _)| outline.reach(token).config).filter_map(|(token, named)| {
                let object = package.object(token)?;
                let properties = object.properties.iter().map(|property| {
                    json!({
                        "name": names::property(property),
                        "doc": comment::doc(CONFIG_MEMBER_INDENT, &property.description),
                        "wire": property.name,
                        "type": self.nested_output(property, property.on(object.stated_side), Form::Config),
                    })
                });
                Some(json!({
                    "name": names::named_type(package, token),
                    "doc": comment::doc(CONFIG_CLASS_INDENT, &named.description),
                    "properties": properties.collect::<Vec<_>>(),
                }))
            });
        let view = json!({"utilities": self.utilities, "variables": variables, "types": types.collect::<Vec<_>>()});
        self.add_to(names::namespace(package, ROOT_MODULE), "config", &view)
    }

    fn resource(&mut self, token: &Token) -> Result<()> {
        let resource = &self.job.package.resources[token];
        self.resource_classes(token, resource, false)?;
        let state: Vec<_> = resource.properties.iter().map(|property| (property, false)).collect();
        let name = names::resource(self.job.package, token) + "State";
        self.args_class(name, &state, Position { form: Form::State, base: "ResourceArgs", is_provider: false })
    }

    fn function(&mut self, token: &Token) -> Result<()> {
        let function = &self.job.package.functions[token];
        let view = json!({
            "name": names::function(self.job.package, token),
            "doc": comment::preamble(CLASS, &function.description, function.deprecation.as_deref()),
            "token": token.as_str(),
            "utilities": self.utilities,
        });
        match &function.signature {
            Signature::Named { properties } => self.data_source(token, view, properties),
            Signature::Positional { parameters, returns } => self.provider_function(view, parameters, returns),
        }
    }
}

impl CsharpFile<'_> {
    fn variable(&self, variable: &Property, prefix: &str) -> Value {
        let package = self.job.package;
        let ty = enum_base(package, &variable.ty).unwrap_or(&variable.ty);
        let getter = match ty {
            Type::String => "Get".to_owned(),
            Type::Boolean => "GetBoolean".to_owned(),
            Type::Integer => "GetInt32".to_owned(),
            Type::LargeInteger | Type::Number => "GetDouble".to_owned(),
            _ => format!("GetObject<{}>", self.value(ty, Form::Config)),
        };
        json!({
            "name": names::property(variable),
            "doc": comment::preamble(MEMBER, &variable.description, variable.deprecation.as_deref()),
            "wire": variable.name,
            "backing": format!("{prefix}{}", variable.name),
            "type": self.output(ty, Presence::Optional, Form::Config),
            "getter": getter,
            "default": ScalarDefault::of(package, variable).map(|default| self.default_expression(&default)),
        })
    }

    fn resource_classes(&mut self, token: &Token, resource: &Resource, is_provider: bool) -> Result<()> {
        let package = self.job.package;
        let name = names::resource(package, token);
        let inputs = inputs(&resource.properties);
        let outputs = || {
            let outputs = resource.properties.iter().filter(|property| property.output != Presence::Absent);
            outputs.filter(|property| !is_provider || is_text(package, property))
        };
        let root = names::namespace(package, ROOT_MODULE);
        let view = ResourceView {
            name: &name,
            doc: comment::preamble(CLASS, &resource.description, resource.deprecation.as_deref()),
            token: token.as_str(),
            registered_as: quoted(if is_provider { &package.name } else { token.as_str() }),
            attribute: format!("global::{root}.{}Attribute", names::resource_attribute(package)),
            utilities: self.utilities.clone(),
            is_provider,
            args_are_optional: inputs.iter().all(|(_, required)| !required),
            outputs: outputs().map(|property| self.resource_output(property)).collect(),
            aliases: resource.aliases.iter().map(Token::as_str).collect(),
            secrets: outputs().filter(|property| property.secret).map(|property| property.name.as_str()).collect(),
        };
        self.add(None, "resource", &view)?;
        self.args_class(name + "Args", &inputs, Position { form: Form::Args, base: "ResourceArgs", is_provider })
    }

    fn resource_output<'p>(&self, property: &'p Property) -> ResourceOutput<'p> {
        ResourceOutput {
            name: names::property(property),
            doc: comment::doc(MEMBER, &property.description),
            wire: &property.name,
            r#type: self.top_level_output(property),
        }
    }

    fn top_level_output(&self, property: &Property) -> String {
        self.output(output_type(self.job.package, property), property.output, Form::Output)
    }

    fn data_source(&mut self, token: &Token, mut view: Value, properties: &[Property]) -> Result<()> {
        let (name, inputs) = (names::function(self.job.package, token), inputs(properties));
        view["has_args"] = json!(!inputs.is_empty());
        view["args_are_optional"] = json!(inputs.iter().all(|(_, required)| !required));
        self.add(None, "data_source", &view)?;
        if !inputs.is_empty() {
            for (suffix, form) in [("Args", Form::Plain), ("InvokeArgs", Form::Args)] {
                self.args_class(
                    name.clone() + suffix,
                    &inputs,
                    Position { form, base: "InvokeArgs", is_provider: false },
                )?;
            }
        }
        self.result_class(name + "Result", properties)
    }

    fn provider_function(&mut self, mut view: Value, parameters: &[Property], returns: &Type) -> Result<()> {
        let parameter = |property: &Property| {
            json!({
                "name": names::parameter(&lower_first(&names::property(property))),
                "wire": property.name,
                "plain": self.input(property, Form::Plain),
                "input": self.input(property, Form::Args),
                "optional": property.input != Presence::Required,
            })
        };
        let returns_object = matches!(returns, Type::Named(token) if self.job.package.object(token).is_some());
        view["parameters"] = parameters.iter().map(parameter).collect();
        view["returns"] = json!(self.value(returns, Form::Output));
        view["invoke"] = json!(if returns_object { "Invoke" } else { "InvokeSingle" });
        self.add(None, "provider_function", &view)
    }

    fn args_class(&mut self, name: String, inputs: &[(&Property, bool)], position: Position) -> Result<()> {
        self.add(None, "input_class", &self.input_class(name, String::new(), inputs, position))
    }

    fn result_class(&mut self, name: String, properties: &[Property]) -> Result<()> {
        let outputs = properties.iter().filter(|property| property.output != Presence::Absent);
        let fields = outputs.map(|property| OutputField::new(property, self.top_level_output(property))).collect();
        self.add(None, "output_class", &OutputClass { name, doc: String::new(), fields })
    }
}

/// Each with whether it is required.
fn inputs(properties: &[Property]) -> Vec<(&Property, bool)> {
    let inputs = properties.iter().filter(|property| property.input != Presence::Absent);
    inputs.map(|property| (property, property.input == Presence::Required)).collect()
}
