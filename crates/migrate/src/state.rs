//! Terraform's state file. No error quotes it, since it holds secrets.

use std::collections::{BTreeMap, BTreeSet};

use base::{Error, Result};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use codegen::migration::{Address, Held, Step, provider_key};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;
use terraform::Identity;

const VERSION: u64 = 4;
const REWRITE: &str = "run `terraform apply -refresh-only` with a current Terraform or OpenTofu, which rewrites it";

/// All that a state holds.
pub struct State {
    pub instances: Vec<Instance>,
    pub outputs: BTreeMap<String, Held>,
}

/// One object of a resource, or the last result of a data source.
pub struct Instance {
    pub address: Address,
    pub provider: ProviderAddress,
    /// It was replaced, and still awaits its deletion.
    pub is_deposed: bool,
    /// Addresses without keys.
    pub dependencies: Vec<String>,
    raw: RawInstance,
}

/// The `provider` block that an instance was made with.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ProviderAddress {
    pub modules: Vec<Step>,
    /// `namespace/type`.
    pub key: String,
    pub alias: Option<String>,
}

#[derive(Deserialize)]
struct Header {
    version: Option<u64>,
    encrypted_data: Option<IgnoredAny>,
    format_version: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct RawState {
    #[serde(default)]
    outputs: BTreeMap<String, RawOutput>,
    #[serde(default)]
    resources: Vec<RawResource>,
}

#[derive(Deserialize)]
struct RawOutput {
    value: Value,
    #[serde(default)]
    sensitive: bool,
}

#[derive(Deserialize)]
struct RawResource {
    #[serde(default)]
    module: String,
    mode: String,
    #[serde(rename = "type")]
    kind: String,
    name: String,
    #[serde(default)]
    provider: String,
    #[serde(default)]
    instances: Vec<RawInstance>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RawInstance {
    index_key: Value,
    status: String,
    deposed: Option<String>,
    schema_version: i64,
    attributes: Option<Box<RawValue>>,
    sensitive_attributes: Option<Vec<Vec<RawStep>>>,
    private: String,
    identity: Option<Box<RawValue>>,
    identity_schema_version: i64,
    dependencies: Vec<String>,
}

#[derive(Deserialize)]
struct RawStep {
    value: Value,
}

impl State {
    /// From the text of a state file, or of `terraform state pull`.
    pub fn parse(json: &str) -> Result<Self> {
        let pull = "give the output of `terraform state pull`";
        let damaged = |error: serde_json::Error| {
            Error::input(format!(
                "this is not a Terraform state: it is cut short or damaged at line {}, column {}",
                error.line(),
                error.column()
            ))
            .remedy(pull)
        };
        match serde_json::from_str(json).map_err(damaged)? {
            Header { encrypted_data: Some(_), .. } => Err(Error::input("the state is encrypted")
                .remedy("pipe `tofu state pull` into `bridgegen migrate --state -`")),
            Header { format_version: Some(_), .. } => {
                Err(Error::input("this is the output of `terraform show`, which lacks the providers' private data")
                    .remedy(pull))
            }
            Header { version: None, .. } => {
                Err(Error::input("this is not a Terraform state: it has no version").remedy(pull))
            }
            Header { version: Some(VERSION), .. } => Ok(()),
            Header { version: Some(other), .. } => {
                let remedy = if other < VERSION { REWRITE } else { "use a later bridgegen" };
                Err(Error::input(format!(
                    "the state has format version {other}, and bridgegen reads version {VERSION}"
                ))
                .remedy(remedy))
            }
        }?;
        let RawState { outputs, resources } = serde_json::from_str(json).map_err(damaged)?;
        let mut instances = Vec::new();
        for RawResource { module, mode, kind, name, provider, instances: raws } in resources {
            let unreadable =
                |what: &str| Error::input(format!("the {what} of {kind}.{name} cannot be read")).remedy(REWRITE);
            let modules = modules(&module).filter(|(_, rest)| rest.is_empty()).ok_or_else(|| unreadable("module"))?.0;
            let provider = provider_address(&provider).ok_or_else(|| unreadable("provider"))?;
            for mut raw in raws {
                let step = Step { name: name.clone(), key: key_text(&raw.index_key) };
                let address = Address { modules: modules.clone(), is_data: mode == "data", kind: kind.clone(), step };
                let dependencies = std::mem::take(&mut raw.dependencies);
                instances.push(Instance {
                    address,
                    provider: provider.clone(),
                    is_deposed: raw.deposed.is_some(),
                    dependencies,
                    raw,
                });
            }
        }
        let outputs = outputs.into_iter().map(|(name, it)| (name, Held { value: it.value, is_secret: it.sensitive }));
        Ok(Self { instances, outputs: outputs.collect() })
    }
}

impl Instance {
    /// As the plugin takes it. `written` are the attributes that its configuration sets.
    pub fn for_plugin(&self, urn: String, written: BTreeSet<String>) -> Result<provider::adoption::Instance> {
        let raw = &self.raw;
        let refusal = |fault: &str| Error::input(format!("{} {fault}", self.address)).remedy(REWRITE);
        let sensitive =
            raw.sensitive_attributes.iter().flatten().map(|path| path.iter().map_while(RawStep::step).collect());
        Ok(provider::adoption::Instance {
            urn,
            schema_version: raw.schema_version,
            attributes: raw
                .attributes
                .as_ref()
                .ok_or_else(|| refusal("has attributes in the form of Terraform 0.11"))?
                .get()
                .to_owned(),
            private: BASE64_STANDARD.decode(&raw.private).map_err(|_| refusal("has damaged private data"))?,
            identity: raw
                .identity
                .as_ref()
                .map(|json| Identity { version: raw.identity_schema_version, json: json.get().to_owned() }),
            is_tainted: raw.status == "tainted",
            written,
            sensitive: sensitive.collect(),
        })
    }

    /// The attributes that are text. Some may be paths.
    pub fn texts(&self) -> Vec<String> {
        let attributes: BTreeMap<String, Value> =
            self.raw.attributes.as_ref().and_then(|json| serde_json::from_str(json.get()).ok()).unwrap_or_default();
        attributes
            .into_values()
            .filter_map(|value| if let Value::String(text) = value { Some(text) } else { None })
            .collect()
    }
}

impl RawStep {
    /// `None` for an element of a set, which makes the whole set secret.
    fn step(&self) -> Option<terraform::Step> {
        match self.value.get("value").unwrap_or(&self.value) {
            Value::String(key) => Some(terraform::Step::Key(key.clone())),
            index => Some(terraform::Step::Index(index.as_u64()?.try_into().ok()?)),
        }
    }
}

fn key_text(key: &Value) -> Option<String> {
    (!key.is_null()).then(|| key.as_str().map_or_else(|| key.to_string(), str::to_owned))
}

/// The modules that an address such as `module.a["k"].module.b.REST` starts with, and the rest.
fn modules(mut address: &str) -> Option<(Vec<Step>, &str)> {
    let mut steps = Vec::new();
    while let Some(rest) = address.strip_prefix("module.") {
        let (name, rest) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
        let (key, rest) =
            if rest.starts_with('[') { bracketed(rest).map(|(key, rest)| (Some(key), rest))? } else { (None, rest) };
        steps.push(Step { name: name.to_owned(), key });
        address = rest.strip_prefix('.').unwrap_or(rest);
    }
    Some((steps, address))
}

/// The key of `["key"]REST` or `[0]REST`, and the rest.
fn bracketed(text: &str) -> Option<(String, &str)> {
    let inside = text.strip_prefix('[')?;
    let mut values = serde_json::Deserializer::from_str(inside).into_iter::<Value>();
    let key = key_text(&values.next()?.ok()?)?.replace("$${", "${").replace("%%{", "%{");
    Some((key, inside[values.byte_offset()..].strip_prefix(']')?))
}

/// From `module.a.provider["host/namespace/type"].alias`.
fn provider_address(text: &str) -> Option<ProviderAddress> {
    let (modules, rest) = modules(text)?;
    let (source, rest) = bracketed(rest.strip_prefix("provider")?)?;
    Some(ProviderAddress { modules, key: provider_key(&source), alias: rest.strip_prefix('.').map(str::to_owned) })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn state(module: &str, instance: Value) -> Result<State> {
        let provider = r#"module.edge.provider["example.test/Acme/cloud"].west"#;
        let resource = json!({"module": module, "mode": "managed", "type": "cloud_disk", "name": "boot", "provider": provider, "instances": [instance]});
        State::parse(&json!({"version": 4, "resources": [resource]}).to_string())
    }

    fn refusal(json: &str) -> String {
        State::parse(json).err().unwrap().to_string()
    }

    #[test]
    fn keys_may_hold_what_separates_the_parts_of_an_address() {
        let state =
            state(r#"module.edge["a\"].b"].module.disk[2]"#, json!({"index_key": "x.y", "deposed": "00ab"})).unwrap();
        let [instance] = &state.instances[..] else { panic!() };
        assert_eq!(instance.address.to_string(), r#"module.edge["a\"].b"].module.disk[2].cloud_disk.boot["x.y"]"#);
        let edge = vec![Step { name: "edge".into(), key: None }];
        assert_eq!(
            instance.provider,
            ProviderAddress { modules: edge, key: "acme/cloud".into(), alias: Some("west".into()) }
        );
        assert!(instance.is_deposed);
    }

    #[test]
    fn the_plugin_gets_all_that_terraform_keeps_beside_the_attributes() {
        let path = json!([{"type": "get_attr", "value": "tags"}, {"type": "index", "value": {"value": "key", "type": "string"}}]);
        let raw = json!({
            "status": "tainted", "schema_version": 3, "attributes": {"size": 9007199254740993_u64}, "private": "bnVsbA==",
            "identity": {"id": "d-1"}, "identity_schema_version": 2, "sensitive_attributes": [path],
        });
        let instance = state("", raw).unwrap().instances[0].for_plugin(String::new(), BTreeSet::new()).unwrap();
        assert_eq!((instance.schema_version, instance.is_tainted, &instance.private[..]), (3, true, &b"null"[..]));
        assert_eq!(instance.attributes, r#"{"size":9007199254740993}"#);
        assert_eq!(
            instance.identity.map(|identity| (identity.version, identity.json)),
            Some((2, r#"{"id":"d-1"}"#.into()))
        );
        assert_eq!(instance.sensitive, [["tags", "key"].map(|key| terraform::Step::Key(key.into()))]);
    }

    #[test]
    fn other_files_are_refused_with_a_remedy_and_never_quoted() {
        assert!(refusal(r#"{"version": 3, "modules": []}"#).contains("format version 3"));
        assert!(refusal(r#"{"encrypted_data": "abc", "encryption_version": "v0"}"#).contains("tofu state pull"));
        assert!(refusal(r#"{"format_version": "1.0", "values": {}}"#).contains("terraform show"));
        assert!(refusal("").contains("cut short"));
        assert!(!refusal(r#"{"version": 4, "resources": "hunter2"}"#).contains("hunter2"));
    }
}
