//! Exports go in, and the tests read the package, the mapping and the lock that come out.

mod baseline;
mod evidence;
mod fuzz;
mod kinds;
mod locking;
mod overrides;
mod rules;

use std::collections::{BTreeMap, BTreeSet};

use base::Result;
use formats::config::Config;
use formats::lock::Lock;
use formats::schema;
use mapping::Mapping;
use model::{MemberKind, Package, Presence, Property, Token, Type};
use serde_json::{Value, json};
use testing::Bench;
use testing::exports::*;
use tfgen::{Findings, Generated};

/// Short ways into what was generated.
trait Lookup {
    fn resource(&self, name: &str) -> &model::Resource;
    fn wire(&self, name: &str) -> &mapping::Resource;
    /// By a resource's name and the Pulumi names below it, such as `Disk.rules.port`.
    fn property(&self, path: &str) -> &Property;
    fn type_name(&self, path: &str) -> &str;
    fn names(&self, resource: &str) -> Vec<&str>;
    fn tokens(&self) -> Vec<&str>;
}

impl Lookup for Generated {
    fn resource(&self, name: &str) -> &model::Resource {
        self.package.resources.iter().find(|(token, _)| token.name() == name).unwrap_or_else(|| panic!("no {name}")).1
    }

    fn wire(&self, name: &str) -> &mapping::Resource {
        self.mapping.resources.iter().find(|(token, _)| token.ends_with(&format!(":{name}"))).unwrap().1
    }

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
