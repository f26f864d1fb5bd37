//! Objects, enums, and the collections of either.

use base::Result;
use model::{Enum, NamedType, Object, Shape, Token};
use serde::Serialize;
use serde_json::json;

use super::comment;
use super::fields::{Accessor, Defaults, Role, Row, StructField, accessors, padded, rows};
use super::file::Import::{Internal, Pulumi, Standard};
use super::file::{GoFile, primitive};
use crate::languages::go::names;
use crate::languages::go::plan::Layer;
use crate::literal::constant;

#[derive(Serialize)]
struct ObjectView<'a> {
    name: &'a str,
    doc: String,
    plain: Vec<Row<'a>>,
    args: Vec<Row<'a>>,
    accessors: Vec<Accessor<'a>>,
}

#[derive(Serialize)]
struct PointerView<'a> {
    name: &'a str,
    accessors: Vec<Accessor<'a>>,
}

#[derive(Serialize)]
struct DefaultsView<'a> {
    name: &'a str,
    defaults: Defaults<'a>,
}

#[derive(Serialize)]
struct CollectionView {
    name: String,
    is_map: bool,
    /// What the collection is defined as, such as `[]RuleInput`.
    definition: String,
    plain: String,
    element: String,
    element_output: String,
}

impl<'a> GoFile<'a> {
    pub fn named_type(&mut self, token: &Token, named: &'a NamedType) -> Result<()> {
        let name = names::named_type(self.job.package, token);
        let doc = comment::doc("", &named.description, None);
        let element_input = match &named.shape {
            Shape::Object(object) => {
                self.object(token, &name, doc, object)?;
                format!("{name}Input")
            }
            Shape::Enum(enumeration) => {
                self.enumeration(&name, &doc, enumeration, &self.plan.suffixes(token, &named.shape))?;
                name.clone()
            }
        };
        self.plan.collections(token).try_for_each(|layers| self.collection(&name, &name, &element_input, layers))
    }

    /// `element` and `element_input` are the innermost element's plain and input types.
    pub fn collection(&mut self, stem: &str, element: &str, element_input: &str, layers: &[Layer]) -> Result<()> {
        let (inner, outer) = layers.split_at(layers.len() - 1);
        let inner_stem = format!("{stem}{}", Layer::suffix(inner));
        let inner_input = if inner.is_empty() { element_input.to_owned() } else { format!("{inner_stem}Input") };
        let view = CollectionView {
            name: format!("{stem}{}", Layer::suffix(layers)),
            is_map: outer == [Layer::Map],
            definition: Layer::prefix(outer) + &inner_input,
            plain: Layer::prefix(layers) + element,
            element: Layer::prefix(inner) + element,
            element_output: inner_stem + "Output",
        };
        self.add("collection", &[Standard, Pulumi, Internal], &view)
    }

    /// Gives the struct `name` a `Defaults` method, if it has use for one.
    pub fn defaults_method(&mut self, name: &str, fields: &[StructField], role: Role) -> Result<()> {
        let Some(defaults) = self.defaults(fields, role) else { return Ok(()) };
        self.add("defaults_method", &[], &DefaultsView { name, defaults })
    }

    fn object(&mut self, token: &Token, name: &str, doc: String, object: &'a Object) -> Result<()> {
        let plan = self.plan;
        let field = |property| self.input_field(property, !plan.requires(token, object, property));
        let fields: Vec<StructField> = object.properties.iter().map(field).collect();
        let (plain, args) = (rows(&fields, Role::Plain), rows(&fields, Role::Input));
        let view = ObjectView { name, doc, plain, args, accessors: accessors(&fields, Role::Plain) };
        if !fields.is_empty() {
            self.import(Internal);
        }
        self.add("object", &[Standard, Pulumi], &view)?;
        if plan.with_defaults.contains(token) {
            self.defaults_method(name, &fields, Role::Plain)?;
            self.defaults_method(&format!("{name}Args"), &fields, Role::Input)?;
        }
        if plan.has_pointer_forms(token) {
            let view = PointerView { name, accessors: self.pointer_accessors(&fields) };
            self.add("pointer", &[Internal], &view)?;
        }
        Ok(())
    }

    fn enumeration(&mut self, name: &str, doc: &str, enumeration: &Enum, suffixes: &[String]) -> Result<()> {
        let declared = enumeration.values.iter().filter_map(|value| {
            let doc = comment::indented(&comment::doc("", &value.description, None));
            let name = format!("{name}{}", names::constant_suffix(value, suffixes));
            Some((doc, name, constant(&enumeration.base, &value.value)?))
        });
        let declared: Vec<(String, String, String)> = declared.collect();
        let aligned = declared.chunk_by(|_, (doc, ..)| doc.is_empty()).flat_map(|run| {
            let width = run.iter().map(|(_, name, _)| name.len()).max().unwrap_or_default();
            run.iter().map(move |(doc, name, value)| json!({"doc": doc, "name": padded(name, width), "value": value}))
        });
        let (base, stem) = primitive(&enumeration.base);
        let view = json!({
            "name": name,
            "doc": doc,
            "base": base,
            "base_stem": stem.trim_start_matches("pulumi."),
            "constants": aligned.collect::<Vec<_>>(),
        });
        self.add("enum", &[Standard, Pulumi], &view)
    }
}
