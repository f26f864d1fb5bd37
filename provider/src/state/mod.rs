//! A Terraform state inside a resource's Pulumi outputs. docs/state.md describes the form.

mod delta;
mod rebuild;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};

use base::{Context, Error, Result};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use terraform::schema::Schema;
use terraform::{Identity, Instance};

use crate::convert::to_outputs;
use crate::pulumi::Property;
use crate::secrecy::{Secrecy, Texts};
use crate::shape::Shape;

pub const META: &str = "__meta";
const DELTA: &str = "__pulumi_raw_state_delta";
/// Format 2 only added keys, so a state of format 1 is read as it stands.
const FORMAT: u32 = 2;

/// The JSON text under [`META`].
#[derive(Default, Serialize, Deserialize)]
struct Meta {
    /// Our format version. Pulumi's Go bridge writes none.
    #[serde(default)]
    bridgegen: u32,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    type_name: Option<String>,
    #[serde(default)]
    schema_version: serde_json::Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    private_state: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    identity: Option<Identity>,
    #[serde(flatten)]
    notes: Notes,
    /// Where the Go bridge links SDKv2 in, the whole object is the provider's private data.
    #[serde(flatten)]
    rest: serde_json::Map<String, serde_json::Value>,
}

/// What one run must tell the next about a resource.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// Random, and new at each creation or import. It tells a resource from a replaced one with the same state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// Its creation failed halfway, so it is to be replaced.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub tainted: bool,
    /// Its last update failed. This is the JSON of the attributes that the update was to change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempted: Option<String>,
    /// It replaced an object of the same name, whose deletion may have taken others with it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub remade: bool,
    /// Properties that held a secret and then drifted, so that no mark tells where the secret is.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub secret: BTreeSet<String>,
}

impl Notes {
    /// For a resource that enters the stack.
    pub fn fresh() -> Self {
        Self { entry: Some(format!("{:016x}", RandomState::new().hash_one(()))), ..Self::default() }
    }
}

/// What is known of a resource type's schema that bears on its stored state.
#[derive(Clone, Copy)]
pub struct Versioning {
    pub current: i64,
    /// What the Go bridge assumes of state that records nothing.
    unrecorded: i64,
}

impl Versioning {
    pub fn of(schema: &Schema) -> Self {
        let is_sdk_v2 = schema.block.attributes.get("id").is_some_and(|id| id.optional && id.computed);
        Self { current: schema.version, unrecorded: if is_sdk_v2 { schema.version } else { 0 } }
    }
}

/// A state as it was written, for the provider to upgrade.
#[derive(Debug)]
pub struct Stored {
    /// Format 1 and the Go bridge do not record it.
    pub type_name: Option<String>,
    pub version: i64,
    pub json: String,
    pub private: Vec<u8>,
    pub identity: Option<Identity>,
    pub notes: Notes,
    /// False if it had to be rebuilt with today's schema.
    pub is_exact: bool,
    pub is_ours: bool,
}

impl Stored {
    /// SDKv2 would accept a state from a later release, and silently drop what it does not know.
    pub fn check_version(&self, versioning: Versioning) -> Result<()> {
        if self.version <= versioning.current {
            return Ok(());
        }
        let message = format!(
            "the stored state has schema version {}, and this Terraform provider knows only up to {}",
            self.version, versioning.current
        );
        Err(Error::input(message).remedy("use the plugin version that last updated the stack, or a later one"))
    }
}

/// The Terraform type of a state that is to be stored, and the version of its schema.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub type_name: &'a str,
    pub version: i64,
}

pub fn is_stored(outputs: &Property) -> bool {
    !outputs.get(META).is_null() || !outputs.get(DELTA).is_null()
}

/// The outputs to store, and the secret texts that were looked for in them.
pub fn store(
    instance: &Instance,
    shape: &Shape,
    label: Label<'_>,
    notes: Notes,
    secrecy: Secrecy<'_>,
) -> (Property, Texts) {
    let mut outputs = to_outputs(&instance.state, shape);
    let texts = secrecy.hide(&mut outputs, shape);
    let delta = delta::describe(&instance.state, &outputs, shape);
    let private_state = (!instance.private.is_empty()).then(|| BASE64_STANDARD.encode(&instance.private));
    let identity = instance.identity.clone();
    // Either may repeat any secret that the provider was given. An old delta's marks are only our caution.
    let holds_secret = |values: &Property| values.entries().any(|(key, value)| key != DELTA && value.has_secrets());
    let has_secrets = secrecy.marked.iter().copied().chain([secrecy.inputs, &outputs]).any(holds_secret);
    let may_repeat = (private_state.is_some() || identity.is_some()) && (has_secrets || !texts.is_empty());
    let is_secret = may_repeat || notes.attempted.is_some();
    let meta = Meta {
        bridgegen: FORMAT,
        type_name: Some(label.type_name.to_owned()),
        schema_version: label.version.to_string().into(),
        private_state,
        identity,
        notes,
        rest: serde_json::Map::new(),
    };
    let meta = serde_json::to_string(&meta).expect("it has only string keys");
    outputs.set(META, Property::String(meta).secret_if(is_secret));
    outputs.set(DELTA, delta);
    (outputs, texts)
}

/// `id` is Pulumi's ID, and `id_attribute` the attribute that it came from.
pub fn load(
    outputs: &Property,
    id: &str,
    id_attribute: Option<&str>,
    shape: &Shape,
    versioning: Versioning,
) -> Result<Stored> {
    let text = outputs.get(META).as_str().filter(|text| !text.is_empty());
    let meta: Meta = text.map(serde_json::from_str).transpose().map_err(|_| damaged_meta())?.unwrap_or_default();
    if meta.bridgegen > FORMAT {
        let message = format!("the stored state has format {}, and this plugin reads up to {FORMAT}", meta.bridgegen);
        return Err(Error::input(message).remedy("use the plugin version that last updated the stack, or a later one"));
    }
    let delta = Some(outputs.get(DELTA)).filter(|delta| !delta.is_null());
    let version = match &meta.schema_version {
        serde_json::Value::Null if text.is_none() && delta.is_none() => versioning.unrecorded,
        serde_json::Value::Null => 0,
        given => given.to_string().trim_matches('"').parse().map_err(|_| damaged_meta())?,
    };
    let private = match (&meta.private_state, text) {
        (Some(encoded), _) => BASE64_STANDARD.decode(encoded).map_err(|_| damaged_meta())?,
        (None, Some(whole)) if meta.bridgegen == 0 && !meta.rest.is_empty() => whole.into(),
        _ => Vec::new(),
    };
    let json = match delta {
        Some(delta) => delta::recover(delta, outputs).map_err(|error| {
            Error::integrity(format!("`{DELTA}` does not fit the stored outputs: {error}"))
                .remedy("if the stack's state was edited by hand, remove that key from this resource's outputs")
        })?,
        None => {
            serde_json::to_string(&rebuild::state(outputs, id, id_attribute, shape)).context("cannot write state")?
        }
    };
    Ok(Stored {
        type_name: meta.type_name,
        version,
        json,
        private,
        identity: meta.identity,
        notes: meta.notes,
        is_exact: delta.is_some(),
        is_ours: meta.bridgegen > 0,
    })
}

fn damaged_meta() -> Error {
    Error::integrity(format!("the stored output `{META}` is damaged"))
        .remedy("restore it from an earlier state of the stack")
}
