//! Input classes, output classes and enums.

use base::Result;
use model::{Enum, NamedType, Presence, Property, Shape, Token, Type};
use serde::Serialize;
use serde_json::json;

use super::comment::{self, CLASS, MEMBER, NESTED_MEMBER};
use super::types::{DOUBLE, EITHER, JavaType, LIST, OBJECT, OUTPUT, STRING};
use super::writer::{Writer, reader};
use crate::languages::java::names::{self, Form, quoted};
use crate::scalars::output_type;

/// What an input class is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Resource,
    /// It has no defaults, which would pose as what is known of a resource.
    State,
    Function,
    PlainFunction,
}

#[derive(Serialize)]
struct InputClass<'a> {
    doc: String,
    base: &'static str,
    properties: Vec<InputProperty<'a>>,
}

#[derive(Serialize)]
struct InputProperty<'a> {
    name: String,
    field: String,
    wire: &'a str,
    doc: String,
    setter_doc: String,
    r#type: String,
    /// Its getter gives an `Optional`.
    is_optional: bool,
    /// Building fails without it.
    is_required: bool,
    is_secret: bool,
    /// Gives the field's value, with its default if it is unset.
    defaulted: Option<String>,
    conversions: Vec<Conversion>,
}

/// A further setter, which passes its parameter on in another form.
#[derive(Serialize)]
struct Conversion {
    r#type: String,
    value: String,
    is_generic_varargs: bool,
}

#[derive(Serialize)]
struct OutputClass<'a> {
    doc: String,
    properties: Vec<OutputProperty<'a>>,
}

#[derive(Serialize)]
struct OutputProperty<'a> {
    name: String,
    field: String,
    wire: &'a str,
    doc: String,
    r#type: String,
    /// Settings are parsed by the names of fields.
    is_renamed_setting: bool,
    is_optional: bool,
    /// What an absent collection reads as.
    empty: Option<String>,
    /// The element of a list, for a setter that takes them one by one.
    element: Option<String>,
}

impl Writer<'_> {
    pub fn named_type(&self, token: &Token, named: &NamedType) -> Result<()> {
        let (package, doc) = (self.job.package, comment::doc(CLASS, &named.description, None));
        let object = match &named.shape {
            Shape::Enum(all) => return self.enumeration(&names::type_class(package, token, Form::Args), all, &doc),
            Shape::Object(object) => object,
        };
        let stated = || object.properties.iter().map(|property| (property, object.requires(property)));
        for form in Form::all_for(self.job.outline.reach(token)) {
            let (class, doc) = (names::type_class(package, token, form), doc.clone());
            match form {
                Form::Args => self.input_class(&class, doc, stated(), Role::Resource)?,
                Form::Plain => self.input_class(&class, doc, stated(), Role::PlainFunction)?,
                Form::Output | Form::Config => self.output_class(&class, doc, stated(), form)?,
            }
        }
        Ok(())
    }

    /// Each property comes with whether it is required.
    pub fn input_class<'p>(
        &self,
        class: &str,
        doc: String,
        inputs: impl Iterator<Item = (&'p Property, bool)>,
        role: Role,
    ) -> Result<()> {
        let base = if matches!(role, Role::Resource | Role::State) { "ResourceArgs" } else { "InvokeArgs" };
        let properties = inputs.map(|(property, required)| self.input_property(property, required, role)).collect();
        self.class(class, "input_class", &InputClass { doc, base, properties })
    }

    /// Likewise.
    pub fn output_class<'p>(
        &self,
        class: &str,
        doc: String,
        outputs: impl Iterator<Item = (&'p Property, bool)>,
        form: Form,
    ) -> Result<()> {
        let view = |(property, is_required): (&'p Property, bool)| {
            let resolved = output_type(self.job.package, property);
            let (ty, field) = (JavaType::of(self.job.package, resolved, form), self.variable(property));
            let is_collection = matches!(resolved, Type::Array(_) | Type::Map(_));
            let element = ty.parameters.first().filter(|it| ty.class == LIST && it.parameters.is_empty());
            OutputProperty {
                name: names::property(property),
                is_renamed_setting: form == Form::Config && field != property.name,
                field,
                wire: &property.name,
                doc: comment::doc(MEMBER, &property.description, property.deprecation.as_deref()),
                r#type: ty.to_string(),
                is_optional: !is_required && !is_collection,
                empty: is_collection.then(|| format!("{}.of()", ty.class)),
                element: element.map(JavaType::to_string),
            }
        };
        self.class(class, "output_class", &OutputClass { doc, properties: outputs.map(view).collect() })
    }

    fn input_property<'p>(&self, property: &'p Property, is_required: bool, role: Role) -> InputProperty<'p> {
        let is_plain = role == Role::PlainFunction;
        let ty = JavaType::of_input(self.job.package, property, if is_plain { Form::Plain } else { Form::Args });
        let (field, deprecation) = (self.variable(property), property.deprecation.as_deref());
        let takes_default = role != Role::State && property.alternatives.is_empty();
        let default = reader(property, &property.ty).zip(self.default_calls(property, &property.ty));
        let defaulted = default.filter(|_| takes_default).map(|(reader, calls)| {
            format!("{reader}{}.arg($.{field}){calls}.getNullable()", if is_plain { "" } else { ".output()" })
        });
        InputProperty {
            name: names::property(property),
            wire: &property.name,
            doc: comment::doc(MEMBER, &property.description, deprecation),
            setter_doc: comment::doc(NESTED_MEMBER, &property.description, deprecation),
            conversions: conversions(&ty, &field, is_plain),
            r#type: if is_plain { ty } else { ty.inside(OUTPUT) }.to_string(),
            is_optional: !is_required,
            // A data source's type states what its result holds, which a program need not supply.
            is_required: is_required && property.input == Presence::Required && property.default.is_none(),
            is_secret: property.secret && !is_plain,
            field,
            defaulted,
        }
    }

    /// The runtime takes only strings and doubles as their values.
    fn enumeration(&self, class: &str, enumeration: &Enum, doc: &str) -> Result<()> {
        let is_text = enumeration.base == Type::String;
        let members = enumeration.values.iter().filter_map(|member| {
            let value = if is_text { quoted(member.value.as_str()?) } else { format!("{:?}", member.value.as_f64()?) };
            let doc = comment::doc(MEMBER, &member.description, None);
            Some(json!({"name": names::identifier(&member.name), "doc": doc, "value": value}))
        });
        let base = if is_text { STRING } else { DOUBLE };
        self.class(class, "enum", &json!({"doc": doc, "base": base, "members": members.collect::<Vec<_>>()}))
    }
}

fn conversions(ty: &JavaType, name: &str, is_plain: bool) -> Vec<Conversion> {
    let setter = |r#type: String, value: String| Conversion { r#type, value, is_generic_varargs: false };
    let mut all = Vec::new();
    if !is_plain {
        all.push(setter(ty.to_string(), format!("{name} == null ? null : {OUTPUT}.<{ty}>of({name})")));
    }
    match (ty.class.as_str(), &ty.parameters[..]) {
        // So that a whole number needs no `.0`.
        (DOUBLE, _) => all.push(setter("double".to_owned(), format!("{DOUBLE}.valueOf({name})"))),
        (LIST, [element]) => all.push(Conversion {
            is_generic_varargs: !element.parameters.is_empty(),
            ..setter(format!("{element}..."), format!("{LIST}.<{element}>of({name})"))
        }),
        (EITHER, [left, right]) if left.class != right.class && left.class != OBJECT && right.class != OBJECT => {
            for (side, method) in [(left, "ofLeft"), (right, "ofRight")] {
                all.push(setter(side.to_string(), format!("{EITHER}.<{left}, {right}>{method}({name})")));
            }
        }
        _ => {}
    }
    all
}
