//! Resources, the provider, functions and configuration.

use base::Result;
use model::{Function, Presence, Property, Resource, Signature, Token, Type};
use serde::Serialize;
use serde_json::json;

use super::comment;
use super::fields::{Accessor, Defaults, Role, Row, StructField, accessors, lookup, rows};
use super::file::Import::{Internal, Pulumi, Standard};
use super::file::{GoFile, Spelled, primitive};
use crate::languages::go::names;
use crate::languages::go::plan::Layer;
use crate::languages::go::settings::Settings;
use crate::literal::quoted;
use crate::naming::lower_first;
use crate::scalars::{ScalarDefault, is_text};
use crate::sdk::units::Declarations;

#[derive(Serialize)]
struct ResourceView<'a> {
    name: &'a str,
    private: String,
    token: String,
    is_provider: bool,
    doc: String,
    constructor_doc: String,
    outputs: Vec<Row<'a>>,
    accessors: Vec<Accessor<'a>>,
    args: Vec<Row<'a>>,
    private_args: Vec<Row<'a>>,
    state: Vec<Row<'a>>,
    private_state: Vec<Row<'a>>,
    defaults: Option<Defaults<'a>>,
    required: Vec<&'a str>,
    secret_inputs: Vec<SecretInput<'a>>,
    /// Lists of quoted names, ready to be arguments.
    secret_outputs: String,
    aliases: String,
}

#[derive(Serialize)]
struct SecretInput<'a> {
    field: &'a str,
    r#type: &'a str,
}

#[derive(Serialize)]
struct DataSourceView<'a> {
    name: &'a str,
    token: String,
    doc: String,
    output_doc: String,
    has_defaults: bool,
    args: Vec<Row<'a>>,
    output_args: Vec<Row<'a>>,
    results: Vec<Row<'a>>,
    accessors: Vec<Accessor<'a>>,
}

#[derive(Serialize)]
struct Parameter<'a> {
    name: String,
    wire: &'a str,
    r#type: Spelled,
}

impl Declarations for GoFile<'_> {
    fn provider(&mut self) -> Result<()> {
        let package = self.job.package;
        let token = Token::provider(&package.name);
        self.resource_struct(&token, &package.provider, true)?;
        self.add("provider", &[], &json!({"method_token": quoted(&format!("{token}/terraformConfig"))}))
    }

    fn config(&mut self) -> Result<()> {
        let package = self.job.package;
        let variables = package.config.iter().map(|variable| {
            let is_parsed = matches!(variable.ty, Type::Boolean | Type::Integer | Type::LargeInteger | Type::Number);
            let ty = if is_parsed { &variable.ty } else { &Type::String };
            let default = ScalarDefault::of(package, variable).filter(|default| default.scalar == ty);
            let (name, key) = (names::field(variable), format!("{}:{}", package.name, variable.name));
            let lead = format!("Get{name} reads the setting {key}.");
            json!({
                "name": name,
                "doc": comment::doc(&lead, &variable.description, variable.deprecation.as_deref()),
                "key": quoted(&key),
                "type": primitive(ty).0,
                "default": default.as_ref().map_or_else(|| "nil".to_owned(), lookup),
            })
        });
        self.add("config", &[Pulumi, Internal], &json!({"variables": variables.collect::<Vec<_>>()}))
    }

    fn resource(&mut self, token: &Token) -> Result<()> {
        let package = self.job.package;
        self.resource_struct(token, &package.resources[token], false)?;
        let name = names::resource(package, token);
        let layers = if Settings::of(package).resource_containers { &[Layer::Array, Layer::Map][..] } else { &[] };
        let (element, input) = (format!("*{name}"), format!("{name}Input"));
        layers.iter().try_for_each(|&layer| self.collection(&name, &element, &input, &[layer]))
    }

    fn function(&mut self, token: &Token) -> Result<()> {
        let function = &self.job.package.functions[token];
        match &function.signature {
            Signature::Named { properties } => self.data_source(token, function, properties),
            Signature::Positional { parameters, returns } => {
                self.provider_function(token, function, parameters, returns)
            }
        }
    }
}

impl<'a> GoFile<'a> {
    fn resource_struct(&mut self, token: &Token, resource: &'a Resource, is_provider: bool) -> Result<()> {
        let package = self.job.package;
        let name = &names::resource(package, token);
        let outputs = self.outputs(resource.properties.iter().filter(|p| !is_provider || is_text(package, p)));
        let inputs = self.inputs(&resource.properties);
        let state = resource.properties.iter().filter(|_| !is_provider);
        let state: Vec<StructField> = state.map(|property| self.input_field(property, true)).collect();
        let deprecation = resource.deprecation.as_deref();
        let secret_inputs = inputs.iter().filter(|field| field.property.secret);
        let secret_outputs = outputs.iter().filter(|field| field.property.secret);
        let view = ResourceView {
            name,
            private: lower_first(name),
            token: quoted(token.as_str()),
            is_provider,
            doc: comment::doc(&format!("{name} is the resource {token}."), &resource.description, deprecation),
            constructor_doc: comment::doc(&format!("New{name} registers a new {name}."), "", deprecation),
            outputs: rows(&outputs, Role::Output),
            accessors: accessors(&outputs, Role::Output),
            args: rows(&inputs, Role::Input),
            private_args: rows(&inputs, Role::Private),
            state: rows(&state, Role::Input),
            private_state: rows(&state, Role::Private),
            defaults: self.defaults(&inputs, Role::Input),
            required: (inputs.iter().filter(|field| !field.optional && field.property.default.is_none()))
                .map(|field| field.name.as_str())
                .collect(),
            secret_inputs: secret_inputs.map(|f| SecretInput { field: &f.name, r#type: &f.spelled.input }).collect(),
            secret_outputs: quoted_list(secret_outputs.map(|field| field.property.name.as_str())),
            aliases: quoted_list(resource.aliases.iter().map(Token::as_str)),
        };
        self.add("resource", &[Standard, Pulumi, Internal], &view)
    }

    fn data_source(&mut self, token: &Token, function: &Function, properties: &'a [Property]) -> Result<()> {
        let name = &names::function(self.job.package, token);
        let (inputs, results) = (self.inputs(properties), self.outputs(properties.iter()));
        let [doc, output_doc] = function_docs(name, token, &function.description, function);
        let view = DataSourceView {
            name,
            token: quoted(token.as_str()),
            doc,
            output_doc,
            has_defaults: inputs.iter().any(|field| self.plan.has_defaults(self.job.package, field.property)),
            args: rows(&inputs, Role::Plain),
            output_args: rows(&inputs, Role::Input),
            results: rows(&results, Role::Plain),
            accessors: accessors(&results, Role::Plain),
        };
        self.add("data_source", &[Standard, Pulumi, Internal], &view)?;
        self.defaults_method(&format!("{name}Args"), &inputs, Role::Plain)?;
        self.defaults_method(&format!("{name}OutputArgs"), &inputs, Role::Input)
    }

    fn provider_function(
        &mut self,
        token: &Token,
        function: &Function,
        parameters: &'a [Property],
        returns: &Type,
    ) -> Result<()> {
        let package = self.job.package;
        let name = names::function(package, token);
        let parameter = |StructField { property, spelled, .. }: StructField<'a>| Parameter {
            name: names::parameter(property),
            wire: &property.name,
            r#type: spelled,
        };
        let [doc, output_doc] = function_docs(&name, token, &function.description, function);
        let view = json!({
            "name": name,
            "token": quoted(token.as_str()),
            "doc": doc,
            "output_doc": output_doc,
            "parameters": self.inputs(parameters).into_iter().map(parameter).collect::<Vec<_>>(),
            "returns": self.spell(returns, false),
            "returns_object": matches!(returns, Type::Named(token) if package.object(token).is_some()),
        });
        self.add("provider_function", &[Pulumi, Internal], &view)
    }

    pub fn inputs(&mut self, properties: &'a [Property]) -> Vec<StructField<'a>> {
        let inputs = properties.iter().filter(|property| property.input != Presence::Absent);
        inputs.map(|property| self.input_field(property, property.input == Presence::Optional)).collect()
    }

    fn outputs(&mut self, properties: impl Iterator<Item = &'a Property>) -> Vec<StructField<'a>> {
        let outputs = properties.filter(|property| property.output != Presence::Absent);
        outputs.map(|property| self.output_field(property, property.output == Presence::Optional)).collect()
    }
}

/// For the plain form, and for the form that takes inputs.
pub fn function_docs(name: &str, token: &Token, description: &str, function: &Function) -> [String; 2] {
    let deprecation = function.deprecation.as_deref();
    [
        comment::doc(&format!("{name} calls {token} and waits for the result."), description, deprecation),
        comment::doc(&format!("{name}Output is {name} for arguments that may not be known yet."), "", deprecation),
    ]
}

fn quoted_list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(quoted).collect::<Vec<_>>().join(", ")
}
