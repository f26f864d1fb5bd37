//! Resource identities. A provider may count on getting one back: the Plugin
//! Framework fails an update, after making it, if the resource then has none.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tokio::sync::OnceCell;

use crate::process::Process;
use crate::schema::{IdentityAttribute, IdentitySchema, Type};
use crate::wire::{Method, proto};
use crate::{Value, wire};

/// The stored form, which has a schema version of its own.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub version: i64,
    pub json: String,
}

/// An identity that cannot be converted is dropped. Providers must cope with that anyway, for state from
/// before identities, and it is no reason to lose a resource's state.
#[derive(Default)]
pub struct Identities(OnceCell<BTreeMap<String, IdentitySchema>>);

impl Identities {
    pub async fn encode(
        &self,
        process: &Process,
        resource: &str,
        stored: Option<&Identity>,
    ) -> Option<proto::Identity> {
        let Identity { version, json } = stored?;
        let (current, ty) = self.schema(process, resource).await.filter(|(current, _)| current >= version)?;
        if current == *version {
            return Some(proto::Identity { value: wire::encode(&Value::from_json(json, &ty).ok()?, &ty).ok()? });
        }
        let state = Some(proto::StoredState { json: json.clone().into() });
        let request = proto::Upgrade { type_name: resource.to_owned(), version: *version, state };
        process.call::<_, proto::IdentityReply>(Method::UPGRADE_IDENTITY, request).await.ok()?.identity
    }

    pub async fn decode(&self, process: &Process, resource: &str, sent: Option<proto::Identity>) -> Option<Identity> {
        let encoded = sent?.value?;
        let (version, ty) = self.schema(process, resource).await?;
        let value = wire::decode(Some(&encoded), &ty).ok().filter(|value| !value.is_null() && !value.has_unknowns())?;
        Some(Identity { version, json: serde_json::to_string(&value).ok()? })
    }

    /// Asked for only when needed, since most providers have none.
    pub async fn schemas(&self, process: &Process) -> &BTreeMap<String, IdentitySchema> {
        let ask = async || {
            let reply = process.call::<_, proto::IdentitySchemas>(Method::IDENTITY_SCHEMAS, proto::Nothing {}).await;
            let schemas = reply.unwrap_or_default().schemas.into_iter();
            schemas.filter_map(|(resource, schema)| Some((resource, decode_schema(schema)?))).collect()
        };
        self.0.get_or_init(ask).await
    }

    async fn schema(&self, process: &Process, resource: &str) -> Option<(i64, Type)> {
        self.schemas(process).await.get(resource).map(|schema| (schema.version, schema.implied_type()))
    }
}

fn decode_schema(schema: proto::IdentitySchema) -> Option<IdentitySchema> {
    let attribute = |part: proto::IdentityPart| {
        let ty = serde_json::from_slice(&part.type_json).ok()?;
        Some((part.name, IdentityAttribute { ty, required_for_import: part.required }))
    };
    let attributes = schema.parts.into_iter().map(attribute).collect::<Option<_>>()?;
    Some(IdentitySchema { version: schema.version, attributes })
}
