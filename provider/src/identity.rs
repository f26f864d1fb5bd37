//! A resource identity as an import ID: a JSON object of its attributes, under Terraform's names.

use std::collections::BTreeMap;

use base::{Error, Result};
use serde_json::value::RawValue;
use terraform::schema::IdentitySchema;
use terraform::{Identity, Value};

type Attributes<'a> = BTreeMap<String, &'a RawValue>;

pub fn is_meant(id: &str) -> bool {
    id.trim_start().starts_with('{')
}

pub fn from_id(id: &str, schema: &IdentitySchema) -> Result<Identity> {
    let fault = |problem: String| {
        let describe = |(name, attribute): (&String, &terraform::schema::IdentityAttribute)| {
            format!("`{name}`{}", if attribute.required_for_import { "" } else { " (optional)" })
        };
        let names: Vec<String> = schema.attributes.iter().map(describe).collect();
        Error::input(format!("the ID is no identity of this resource: {problem}"))
            .remedy(format!("give a JSON object with {}", names.join(", ")))
    };
    let given: Attributes<'_> = serde_json::from_str(id).map_err(|error| fault(format!("not JSON: {error}")))?;
    if let Some(stranger) = given.keys().find(|name| !schema.attributes.contains_key(*name)) {
        return Err(fault(format!("it has no attribute `{stranger}`")));
    }
    let mut values = BTreeMap::new();
    for (name, attribute) in &schema.attributes {
        let json = given.get(name).map_or("null", |raw| raw.get());
        let value = Value::from_json(json, &attribute.ty).map_err(|_| {
            fault(format!("`{name}` must have the type {}", serde_json::to_string(&attribute.ty).unwrap_or_default()))
        })?;
        if attribute.required_for_import && value.is_null() {
            return Err(fault(format!("`{name}` is missing")));
        }
        values.insert(name, value);
    }
    Ok(Identity { version: schema.version, json: serde_json::to_string(&values).expect("it has only string keys") })
}

pub fn to_id(identity: &Identity) -> String {
    let mut attributes: Attributes<'_> = serde_json::from_str(&identity.json).unwrap_or_default();
    attributes.retain(|_, value| value.get() != "null");
    serde_json::to_string(&attributes).expect("it has only string keys")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn schema() -> IdentitySchema {
        let attributes = json!({"serial": {"type": "number", "required_for_import": true}, "zone": {"type": "string"}});
        serde_json::from_value(json!({"version": 2, "attributes": attributes})).unwrap()
    }

    #[test]
    fn an_identity_comes_back_with_every_digit() {
        let identity = from_id(r#" { "serial": 9007199254740993 }"#, &schema()).unwrap();
        assert_eq!(identity, Identity { version: 2, json: r#"{"serial":9007199254740993,"zone":null}"#.into() });
        assert_eq!(to_id(&identity), r#"{"serial":9007199254740993}"#);
    }

    #[test]
    fn each_misfit_is_named() {
        for (id, cause) in [
            ("{serial: 1}", "not JSON"),
            (r#"{"serial": 1, "Zone": "a"}"#, "no attribute `Zone`"),
            (r#"{"serial": 1, "zone": 5}"#, "`zone` must have the type \"string\""),
            (r#"{"serial": null}"#, "`serial` is missing"),
        ] {
            let error = from_id(id, &schema()).unwrap_err().to_string();
            assert!(error.contains(cause) && error.contains("`serial`, `zone` (optional)"), "{error}");
        }
    }
}
