mod baseline;
mod fuzz;
mod locking;
mod overrides;
mod rules;

use serde_json::{Value, json};

use super::*;
use crate::model::{Presence, Property, Type};

/// A project in memory, which keeps its lock file between runs.
#[derive(Default)]
pub struct Bench {
    pub config: String,
    pub lock: String,
    pub released: bool,
}

impl Bench {
    pub fn with(config: &str) -> Self {
        Self { config: config.into(), ..Self::default() }
    }

    pub fn try_run(&mut self, schema: Value) -> Result<Generated> {
        let released = self.released;
        let mut generated = generate(&Inputs {
            schema: &serde_json::from_value(schema).unwrap(),
            prefix: "acme",
            package: "acme",
            config: &Config::parse(&self.config)?,
            lock: &Lock::parse(&self.lock)?,
            fractions: &BTreeMap::new(),
            was_released: &|_| released,
        })?;
        generated.override_descriptions();
        self.lock = generated.lock.to_toml();
        assert_eq!(Lock::parse(&self.lock).unwrap(), generated.lock);
        Ok(generated)
    }

    /// Also proves that a second run, which has the lock file, changes nothing.
    pub fn run(&mut self, schema: Value) -> Generated {
        let first = self.try_run(schema.clone()).unwrap();
        let second = self.try_run(schema).unwrap();
        assert_eq!(String::from_utf8(schema::write(&first.package)), String::from_utf8(schema::write(&second.package)));
        assert_eq!((&first.mapping, first.lock.to_toml()), (&second.mapping, second.lock.to_toml()));
        first
    }
}

/// A block, from fields that are attributes or the output of `list` and `single`.
pub fn block(fields: Value) -> Value {
    let (blocks, attributes): (serde_json::Map<_, _>, _) =
        fields.as_object().unwrap().clone().into_iter().partition(|(_, field)| field.get("block").is_some());
    json!({"attributes": attributes, "block_types": blocks})
}

pub fn list(fields: Value) -> Value {
    json!({"nesting_mode": "list", "block": block(fields)})
}

pub fn single(fields: Value) -> Value {
    json!({"nesting_mode": "list", "max_items": 1, "block": block(fields)})
}

/// An attribute from words such as `"string optional computed"`.
pub fn attr(words: &str) -> Value {
    let mut words = words.split(' ');
    let mut attribute = json!({"type": words.next()});
    words.for_each(|flag| attribute[flag] = json!(true));
    attribute
}

pub fn text() -> Value {
    attr("string optional")
}

pub fn members(members: Value) -> Value {
    members
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, fields)| (name.clone(), json!({"block": block(fields.clone())})))
        .collect()
}

pub fn resources(fields_by_name: Value) -> Value {
    json!({"resource_schemas": members(fields_by_name)})
}

impl Generated {
    fn resource(&self, name: &str) -> &crate::model::Resource {
        self.package.resources.iter().find(|(token, _)| token.name() == name).unwrap_or_else(|| panic!("no {name}")).1
    }

    fn wire(&self, name: &str) -> &crate::mapping::Resource {
        self.mapping.resources.iter().find(|(token, _)| token.ends_with(&format!(":{name}"))).unwrap().1
    }

    /// By a resource's name and the Pulumi names below it, such as `Disk.rules.port`.
    fn property(&self, path: &str) -> &Property {
        let mut names = path.split('.');
        let mut properties = &self.resource(names.next().unwrap()).properties[..];
        let mut found = None;
        for name in names {
            let property = properties
                .iter()
                .find(|property| property.name == name)
                .unwrap_or_else(|| panic!("no {name} in {path}"));
            properties = property
                .ty
                .token()
                .and_then(|token| self.package.object(token))
                .map_or(&[], |object| &object.properties);
            found = Some(property);
        }
        found.unwrap()
    }

    fn type_name(&self, path: &str) -> &str {
        self.property(path).ty.token().unwrap().name()
    }

    fn names(&self, resource: &str) -> Vec<&str> {
        self.resource(resource).properties.iter().map(|property| property.name.as_str()).collect()
    }

    fn tokens(&self) -> Vec<&str> {
        self.package.resources.keys().chain(self.package.functions.keys()).map(Token::as_str).collect()
    }
}

/// `and`, `or` and `not`, unrolled to this depth.
fn statement(depth: usize) -> Value {
    let mut fields = json!({"label": text(), "byte_match": single(json!({"text": text()}))});
    for operator in ["and", "or", "not"].into_iter().filter(|_| depth > 0) {
        fields[operator] = single(json!({"statement": statement(depth - 1)}));
    }
    list(fields)
}
