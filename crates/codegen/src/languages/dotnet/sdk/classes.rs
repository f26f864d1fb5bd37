//! Input classes, output classes and enums.

use base::Result;
use model::{Enum, NamedType, Object, Presence, Property, Shape, Token, Type};
use serde::Serialize;
use serde_json::{Value, json};

use super::comment;
use super::comment::{CLASS, MEMBER};
use super::file::CsharpFile;
use crate::languages::dotnet::names;
use crate::languages::dotnet::names::Form;
use crate::literal::constant;
use crate::scalars::{ScalarDefault, enum_base, is_text};

#[derive(Serialize)]
pub struct InputClass {
    name: String,
    doc: String,
    base: &'static str,
    properties: Vec<InputProperty>,
    defaults: Vec<DefaultView>,
}

#[derive(Serialize)]
struct InputProperty {
    name: String,
    doc: String,
    r#type: String,
    /// The arguments of the `Input` attribute.
    attribute: String,
    initializer: &'static str,
    /// For a collection, which is made on first read, and for a secret, which is wrapped when set.
    backing: Option<Backing>,
}

#[derive(Serialize)]
struct Backing {
    name: String,
    r#type: String,
    is_lazy: bool,
    stored: String,
}

#[derive(Serialize)]
struct DefaultView {
    name: String,
    /// Gives `variable`, or null. Empty if there is always a default.
    source: String,
    variable: String,
    converted: String,
}

#[derive(Serialize)]
pub struct OutputClass {
    pub name: String,
    pub doc: String,
    pub fields: Vec<OutputField>,
}

#[derive(Serialize)]
pub struct OutputField {
    name: String,
    doc: String,
    r#type: String,
    parameter: String,
}

/// Where a list of inputs stands.
#[derive(Clone, Copy)]
pub struct Position {
    pub form: Form,
    pub base: &'static str,
    pub is_provider: bool,
}

impl OutputField {
    pub fn new(property: &Property, r#type: String) -> Self {
        let (name, parameter) = (names::property(property), names::parameter(&property.name));
        Self { name, doc: comment::doc(MEMBER, &property.description), r#type, parameter }
    }
}

impl CsharpFile<'_> {
    pub fn named_type(&mut self, token: &Token, named: &NamedType) -> Result<()> {
        let doc = comment::doc(CLASS, &named.description);
        match &named.shape {
            Shape::Object(object) => self.object(token, object, &doc),
            Shape::Enum(enumeration) => {
                self.enumeration(&names::named_type(self.job.package, token), enumeration, &doc)
            }
        }
    }

    /// Each property comes with whether it is required.
    pub fn input_class(
        &self,
        name: String,
        doc: String,
        inputs: &[(&Property, bool)],
        position: Position,
    ) -> InputClass {
        let prefix = private_prefix(inputs.iter().map(|(property, _)| *property));
        let properties =
            inputs.iter().map(|&(property, required)| self.input_property(property, required, position, &prefix));
        let with_defaults = inputs.iter().filter(|_| position.form != Form::State);
        let defaults = with_defaults.filter_map(|(property, _)| self.default_view(property, &prefix)).collect();
        InputClass { name, doc, base: position.base, properties: properties.collect(), defaults }
    }

    /// An expression for a default, which may be null if it has no constant.
    pub fn default_expression(&self, default: &ScalarDefault) -> String {
        let getter = match default.scalar {
            Type::Boolean => "GetEnvBoolean",
            Type::Integer => "GetEnvInt32",
            Type::LargeInteger | Type::Number => "GetEnvDouble",
            _ => "GetEnv",
        };
        let from_environment = format!("{}.{getter}({})", self.utilities, default.variables.join(", "));
        let sources = (!default.variables.is_empty()).then_some(from_environment);
        sources.into_iter().chain(default.constant.clone()).collect::<Vec<_>>().join(" ?? ")
    }

    fn input_property(&self, property: &Property, required: bool, position: Position, prefix: &str) -> InputProperty {
        let (package, Position { form, is_provider, .. }) = (self.job.package, position);
        let ty = self.input(property, form);
        let is_lazy = property.alternatives.is_empty() && matches!(property.ty, Type::Array(_) | Type::Map(_));
        let is_wrapped = property.secret && form != Form::Plain;
        let backing = (is_lazy || is_wrapped).then(|| Backing {
            name: format!("{prefix}{}", property.name),
            r#type: format!("{ty}?"),
            is_lazy,
            stored: if is_wrapped { format!("{}.Secret(value)", self.utilities) } else { "value".to_owned() },
        });
        let mut attribute = format!("\"{}\"", property.name);
        // A data source's type states what its result holds, which a program need not supply.
        if required && property.input == Presence::Required {
            attribute.push_str(", required: true");
        }
        if is_provider && !is_text(package, property) {
            attribute.push_str(", json: true");
        }
        let is_nullable = !is_lazy && (!required || property.secret);
        InputProperty {
            name: names::property(property),
            doc: comment::preamble(MEMBER, &property.description, property.deprecation.as_deref()),
            r#type: if is_nullable { ty + "?" } else { ty },
            attribute,
            initializer: if is_nullable { "" } else { " = default!;" },
            backing,
        }
    }

    fn default_view(&self, property: &Property, prefix: &str) -> Option<DefaultView> {
        let default = ScalarDefault::of(self.job.package, property)?;
        let (source, variable) = (self.default_expression(&default), format!("{prefix}{}", property.name));
        let value = if default.constant.is_some() { source.clone() } else { variable.clone() };
        let converted = match enum_base(self.job.package, &property.ty) {
            Some(Type::Integer) => format!("({})({value})", self.value(&property.ty, Form::Args)),
            Some(_) => format!("new {}({value})", self.value(&property.ty, Form::Args)),
            None => value,
        };
        let source = if default.constant.is_some() { String::new() } else { source };
        Some(DefaultView { name: names::property(property), source, variable, converted })
    }

    fn object(&mut self, token: &Token, object: &Object, doc: &str) -> Result<()> {
        let reach = self.job.outline.reach(token);
        let stated: Vec<_> = object.properties.iter().map(|property| (property, object.requires(property))).collect();
        // The classes of settings are part of the class `Config`.
        for form in Form::all_for(reach).filter(|form| *form != Form::Config) {
            let (name, doc) = (names::class_name(self.job.package, reach, token, form), doc.to_owned());
            if form == Form::Output {
                let field = |p: &Property| OutputField::new(p, self.nested_output(p, p.on(object.stated_side), form));
                let class = OutputClass { name, doc, fields: object.properties.iter().map(field).collect() };
                self.add(Some(form.container()), "output_class", &class)?;
            } else {
                let base = if form == Form::Plain { "InvokeArgs" } else { "ResourceArgs" };
                let class = self.input_class(name, doc, &stated, Position { form, base, is_provider: false });
                self.add(Some(form.container()), "input_class", &class)?;
            }
        }
        Ok(())
    }

    fn enumeration(&mut self, name: &str, enumeration: &Enum, doc: &str) -> Result<()> {
        let members = enumeration.values.iter().filter_map(|value| {
            Some(json!({
                "name": names::enum_member(name, enumeration, value),
                "doc": comment::doc(MEMBER, &value.description),
                "value": constant(&enumeration.base, &value.value)?,
            }))
        });
        let view = json!({
            "name": name,
            "doc": doc,
            "base": self.value(&enumeration.base, Form::Output),
            "is_integer": enumeration.base == Type::Integer,
            "members": members.collect::<Vec<Value>>(),
        });
        self.add(None, "enum", &view)
    }
}

/// More underscores than any of these properties starts with, so that no private name is also a public one.
pub fn private_prefix<'a>(properties: impl Iterator<Item = &'a Property>) -> String {
    let leading = |name: String| name.len() - name.trim_start_matches('_').len();
    "_".repeat(1 + properties.map(|property| leading(names::property(property))).max().unwrap_or_default())
}
