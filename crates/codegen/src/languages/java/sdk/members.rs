//! Resources, the provider, and configuration.

use base::Result;
use model::{Presence, Property, ROOT_MODULE, Resource, Token, Type};
use serde::Serialize;
use serde_json::json;

use super::classes::Role;
use super::comment::{self, CLASS, MEMBER};
use super::types::{JavaType, OPTIONAL};
use super::writer::{Writer, reader};
use crate::languages::java::names::{self, Form, INPUTS, OUTPUTS};
use crate::literal::quoted;
use crate::scalars::{is_text, output_type, underlying};

#[derive(Serialize)]
struct ResourceView<'a> {
    doc: String,
    token: &'a str,
    /// What the base class is told: the token, or for the provider the package's name.
    registered_as: &'a str,
    is_provider: bool,
    outputs: Vec<ResourceOutput<'a>>,
    aliases: Vec<&'a str>,
    /// Quoted, with commas between them.
    secrets: String,
}

#[derive(Serialize)]
struct ResourceOutput<'a> {
    name: String,
    field: String,
    wire: &'a str,
    doc: String,
    r#type: String,
    is_optional: bool,
    references: String,
    tree: String,
}

impl Writer<'_> {
    pub fn provider(&self) -> Result<()> {
        let package = self.job.package;
        self.resource_classes(&Token::provider(&package.name), &package.provider, ROOT_MODULE)?;
        let result = Property::new("result", Type::Map(Box::new(Type::Any)));
        let class = self.qualified(ROOT_MODULE, &format!("{OUTPUTS}.ProviderTerraformConfigResult"));
        self.output_class(&class, String::new(), [(&result, true)].into_iter(), Form::Output)
    }

    pub fn resource(&self, token: &Token, resource: &Resource) -> Result<()> {
        self.resource_classes(token, resource, token.module())?;
        let class = format!("{INPUTS}.{}State", names::resource(self.job.package, token));
        let state = resource.properties.iter().map(|property| (property, false));
        self.input_class(&self.qualified(token.module(), &class), String::new(), state, Role::State)
    }

    pub fn config(&self) -> Result<()> {
        let package = self.job.package;
        let variables = package.config.iter().map(|variable| {
            let resolved = underlying(package, &variable.ty);
            let ty = JavaType::of(package, resolved, Form::Config);
            let parser =
                || format!("com.pulumi.core.internal.Codegen.objectProp(\"{}\", {})", variable.name, ty.shape());
            json!({
                "name": names::property(variable),
                "doc": comment::doc(MEMBER, &variable.description, variable.deprecation.as_deref()),
                "type": ty.to_string(),
                "is_required": variable.input == Presence::Required,
                "reader": reader(variable, resolved).unwrap_or_else(parser),
                "default": self.default_calls(variable, resolved).unwrap_or_default(),
            })
        });
        let view = json!({"namespace": quoted(&package.name), "variables": variables.collect::<Vec<_>>()});
        self.class(&self.qualified(ROOT_MODULE, "Config"), "config", &view)
    }

    fn resource_classes(&self, token: &Token, resource: &Resource, module: &str) -> Result<()> {
        let package = self.job.package;
        let class = self.qualified(module, &names::resource(package, token));
        let is_provider = !package.resources.contains_key(token);
        let outputs =
            || present(&resource.properties, |it| it.output).filter(|(it, _)| !is_provider || is_text(package, it));
        let secrets: Vec<String> = outputs().filter(|(it, _)| it.secret).map(|(it, _)| quoted(&it.name)).collect();
        let view = ResourceView {
            doc: comment::doc(CLASS, &resource.description, resource.deprecation.as_deref()),
            token: token.as_str(),
            registered_as: if is_provider { &package.name } else { token.as_str() },
            is_provider,
            outputs: outputs().map(|(property, is_required)| self.resource_output(property, is_required)).collect(),
            aliases: resource.aliases.iter().map(Token::as_str).collect(),
            secrets: secrets.join(", "),
        };
        self.class(&class, "resource", &view)?;
        self.input_class(&(class + "Args"), String::new(), present(&resource.properties, |it| it.input), Role::Resource)
    }

    fn resource_output<'p>(&self, property: &'p Property, is_required: bool) -> ResourceOutput<'p> {
        let ty = JavaType::of(self.job.package, output_type(self.job.package, property), Form::Output);
        // Asked for the bare type, the runtime would turn a null into "", 0 or false.
        let ty = if is_required { ty } else { ty.inside(OPTIONAL) };
        let (references, tree) = ty.references();
        ResourceOutput {
            name: names::resource_getter(&names::property(property)),
            field: self.variable(property),
            wire: &property.name,
            doc: comment::doc(MEMBER, &property.description, property.deprecation.as_deref()),
            r#type: ty.to_string(),
            is_optional: !is_required,
            references,
            tree,
        }
    }
}

/// Those that are there on one side, each with whether it is required.
pub fn present(properties: &[Property], side: fn(&Property) -> Presence) -> impl Iterator<Item = (&Property, bool)> {
    properties.iter().filter(move |it| side(it) != Presence::Absent).map(move |it| (it, side(it) == Presence::Required))
}
