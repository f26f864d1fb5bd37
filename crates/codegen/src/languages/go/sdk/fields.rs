//! The views of properties: rows of a struct, accessors of an output, and defaults.

use model::{Package, Property, Type};
use serde::Serialize;

use super::comment;
use super::file::{GoFile, Import, Spelled, primitive};
use crate::languages::go::names;
use crate::scalars::{ScalarDefault, enum_base, output_type, relaxed_enum};

pub struct StructField<'a> {
    pub property: &'a Property,
    pub name: String,
    pub ty: &'a Type,
    pub optional: bool,
    pub spelled: Spelled,
    pub doc: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// Plain, in a struct that programs never see.
    Private,
    Input,
    Output,
}

/// The name and the type are padded as gofmt aligns them.
#[derive(Serialize)]
pub struct Row<'a> {
    doc: String,
    name: String,
    r#type: String,
    wire: &'a str,
}

#[derive(Serialize)]
pub struct Accessor<'a> {
    doc: &'a str,
    method: String,
    field: &'a str,
    /// What the method takes from the struct, and what it gives.
    value: String,
    output: String,
    takes_address: bool,
}

/// How to fill in the unset fields of a struct.
#[derive(Serialize, Default)]
pub struct Defaults<'a> {
    scalars: Vec<ScalarView<'a>>,
    objects: Vec<NestedView<'a>>,
}

#[derive(Serialize)]
struct ScalarView<'a> {
    field: &'a str,
    can_be_nil: bool,
    /// Gives a pointer, which is nil if there is no default.
    source: String,
    /// Makes the field's value of the pointer `value`.
    converted: String,
}

#[derive(Serialize)]
struct NestedView<'a> {
    field: &'a str,
    r#type: String,
    /// The type without its package.
    name: String,
    optional: bool,
    is_input: bool,
}

impl<'a> GoFile<'a> {
    /// Go has no unions: one with an enum in it is the enum's base type, and any other is untyped.
    pub fn input_field(&mut self, property: &'a Property, optional: bool) -> StructField<'a> {
        let union = || relaxed_enum(self.job.package, property).unwrap_or(&Type::Any);
        let ty = if property.alternatives.is_empty() { &property.ty } else { union() };
        self.field(property, ty, optional)
    }

    pub fn output_field(&mut self, property: &'a Property, optional: bool) -> StructField<'a> {
        self.field(property, output_type(self.job.package, property), optional)
    }

    fn field(&mut self, property: &'a Property, ty: &'a Type, optional: bool) -> StructField<'a> {
        let doc = comment::doc("", &property.description, property.deprecation.as_deref());
        StructField { property, name: names::field(property), ty, optional, spelled: self.spell(ty, optional), doc }
    }

    pub fn pointer_accessors<'f>(&mut self, fields: &'f [StructField]) -> Vec<Accessor<'f>> {
        let accessor = |field: &'f StructField| {
            let Spelled { plain, output, .. } = self.spell(field.ty, true);
            let (method, takes_address) = (names::pointer_accessor(&field.name), plain != field.spelled.plain);
            Accessor { doc: &field.doc, method, field: &field.name, value: plain, output, takes_address }
        };
        fields.iter().map(accessor).collect()
    }

    /// `None` if no field has a default, at any depth.
    pub fn defaults<'f>(&mut self, fields: &'f [StructField], role: Role) -> Option<Defaults<'f>> {
        let (package, is_input, mut all) = (self.job.package, role == Role::Input, Defaults::default());
        for field in fields {
            if let Some(default) = ScalarDefault::of(package, field.property) {
                all.scalars.extend(scalar_view(package, field, &default, is_input));
            } else if let Type::Named(token) = field.ty
                && self.plan.with_defaults.contains(token)
            {
                let (r#type, name) = (self.type_name(token), names::named_type(package, token));
                all.objects.push(NestedView { field: &field.name, r#type, name, optional: field.optional, is_input });
            }
        }
        if !all.scalars.is_empty() {
            self.import(Import::Internal);
        }
        fields.iter().any(|field| self.plan.has_defaults(package, field.property)).then_some(all)
    }
}

fn scalar_view<'f>(
    package: &Package,
    field: &'f StructField,
    default: &ScalarDefault,
    is_input: bool,
) -> Option<ScalarView<'f>> {
    let (is_enum, is_any) = (enum_base(package, field.ty).is_some(), *field.ty == Type::Any);
    // A union may have left the field with another type than its default's.
    if !is_enum && !is_any && field.ty != default.scalar {
        return None;
    }
    let plain = field.spelled.plain.trim_start_matches('*');
    let converted = match (is_input, is_enum, field.optional && !is_any) {
        (true, false, _) => format!("{}(*value)", primitive(default.scalar).1),
        (true, true, _) | (false, true, false) => format!("{plain}(*value)"),
        (false, true, true) => format!("(*{plain})(value)"),
        (false, false, true) => "value".to_owned(),
        (false, false, false) => "*value".to_owned(),
    };
    let can_be_nil = is_input || is_any || field.optional;
    Some(ScalarView { field: &field.name, can_be_nil, source: lookup(default), converted })
}

/// An expression for a pointer to the default.
pub fn lookup(default: &ScalarDefault) -> String {
    let function = if default.constant.is_some() { "EnvOr" } else { "Env" };
    let arguments: Vec<&str> = default.constant.iter().chain(&default.variables).map(String::as_str).collect();
    format!("internal.{function}[{}]({})", primitive(default.scalar).0, arguments.join(", "))
}

impl StructField<'_> {
    fn in_role(&self, role: Role) -> &str {
        match role {
            Role::Plain | Role::Private => &self.spelled.plain,
            Role::Input => &self.spelled.input,
            Role::Output => &self.spelled.output,
        }
    }
}

/// gofmt aligns the columns of neighbouring lines, and a comment between two lines parts them.
pub fn rows<'f>(fields: &'f [StructField], role: Role) -> Vec<Row<'f>> {
    let doc = |field: &'f StructField| if role == Role::Private { "" } else { &field.doc };
    let mut rows = Vec::with_capacity(fields.len());
    for run in fields.chunk_by(|_, next| next.doc.is_empty() || role == Role::Private) {
        let name_width = run.iter().map(|field| field.name.len()).max().unwrap_or_default();
        let type_width = run.iter().map(|field| field.in_role(role).len()).max().unwrap_or_default();
        rows.extend(run.iter().map(|field| Row {
            doc: comment::indented(doc(field)),
            name: padded(&field.name, name_width),
            r#type: padded(field.in_role(role), type_width),
            wire: &field.property.name,
        }));
    }
    rows
}

/// `role` is that of the struct behind the output.
pub fn accessors<'f>(fields: &'f [StructField], role: Role) -> Vec<Accessor<'f>> {
    let accessor = |field: &'f StructField| Accessor {
        doc: &field.doc,
        method: names::accessor(&field.name),
        field: &field.name,
        value: field.in_role(role).to_owned(),
        output: field.spelled.output.clone(),
        takes_address: false,
    };
    fields.iter().map(accessor).collect()
}

pub fn padded(text: &str, width: usize) -> String {
    let mut padded = String::with_capacity(width);
    padded.push_str(text);
    padded.extend(std::iter::repeat_n(' ', width - text.len()));
    padded
}
