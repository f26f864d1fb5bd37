//! One resource type with a member of every kind, and literals for its values.

use serde_json::{Value as Json, json};
use terraform::Value;
use terraform::schema::{Schema, Type};
use testing::values;

use crate::convert::to_config;
use crate::diff::{Change, Verb};
use crate::pulumi::{Property, path};
use crate::shape::{Objects, Shape};

pub struct Server {
    pub schema: Schema,
    pub shape: Shape,
    pub ty: Type,
}

impl Server {
    pub fn new() -> Self {
        let fixture: Json = serde_json::from_str(include_str!("testing.json")).unwrap();
        let schema: Schema = serde_json::from_value(fixture["schema"].clone()).unwrap();
        let objects: Objects = serde_json::from_value(fixture["objects"].clone()).unwrap();
        let shape = Shape::of_resource(&schema.block, &objects["Server"], &objects);
        Self { shape, ty: schema.block.implied_type(), schema }
    }

    /// From Terraform's names, with what is left out unset.
    pub fn state(&self, json: Json) -> Value {
        super::plan::normalized(values::value(json, &self.ty), &self.shape)
    }

    /// From Pulumi's names.
    pub fn config(&self, inputs: Json) -> Value {
        let converted = to_config(&property(inputs), &self.shape);
        assert_eq!(converted.problems(), []);
        converted.config
    }
}

/// `"?"` stands for an unknown.
pub fn property(json: Json) -> Property {
    let text = json.to_string().replace("\"?\"", "\"04da6b54-80e4-46f7-96ec-b56ff0331ba9\"");
    Property::from_json(serde_json::from_str(&text).unwrap())
}

pub fn secret(value: Json) -> Json {
    json!({"4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", "value": value})
}

/// Such as `~bootDisk.sizeGb!`, for an update that replaces.
pub fn summary(changes: &[Change]) -> Vec<String> {
    let line = |change: &Change| {
        let sign = match change.verb {
            Verb::Add => '+',
            Verb::Delete => '-',
            Verb::Update => '~',
        };
        format!("{sign}{}{}", path::write(&change.path), if change.replaces { "!" } else { "" })
    };
    changes.iter().map(line).collect()
}
