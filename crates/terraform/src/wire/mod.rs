//! The protobuf edge, and all that differs between protocols 5 and 6.

mod schema;

use std::time::{Duration, SystemTime};

use base::Result;
pub use schema::Schemas;

use crate::schema::Type;
use crate::{Diagnostic, Step, Value, msgpack};

// Some messages are only sent, or only received.
#[allow(dead_code)]
pub mod proto {
    include!(concat!(env!("OUT_DIR"), "/terraform.rs"));
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Five,
    Six,
}

/// A call's path in each protocol.
pub struct Method {
    five: &'static str,
    six: &'static str,
}

macro_rules! method {
    ($both:literal) => {
        method!($both, $both)
    };
    ($five:literal, $six:literal) => {
        Method { five: concat!("/tfplugin5.Provider/", $five), six: concat!("/tfplugin6.Provider/", $six) }
    };
}

impl Method {
    pub const SCHEMA: Self = method!("GetSchema", "GetProviderSchema");
    pub const VALIDATE_PROVIDER: Self = method!("PrepareProviderConfig", "ValidateProviderConfig");
    pub const CONFIGURE: Self = method!("Configure", "ConfigureProvider");
    pub const VALIDATE_RESOURCE: Self = method!("ValidateResourceTypeConfig", "ValidateResourceConfig");
    pub const VALIDATE_DATA_SOURCE: Self = method!("ValidateDataSourceConfig", "ValidateDataResourceConfig");
    pub const UPGRADE: Self = method!("UpgradeResourceState");
    pub const MOVE: Self = method!("MoveResourceState");
    pub const IDENTITY_SCHEMAS: Self = method!("GetResourceIdentitySchemas");
    pub const UPGRADE_IDENTITY: Self = method!("UpgradeResourceIdentity");
    pub const READ: Self = method!("ReadResource");
    pub const PLAN: Self = method!("PlanResourceChange");
    pub const APPLY: Self = method!("ApplyResourceChange");
    pub const IMPORT: Self = method!("ImportResourceState");
    pub const READ_DATA_SOURCE: Self = method!("ReadDataSource");
    pub const CALL: Self = method!("CallFunction");
    pub const VALIDATE_EPHEMERAL: Self = method!("ValidateEphemeralResourceConfig");
    pub const OPEN: Self = method!("OpenEphemeralResource");
    pub const RENEW: Self = method!("RenewEphemeralResource");
    pub const CLOSE: Self = method!("CloseEphemeralResource");
    pub const VALIDATE_LIST: Self = method!("ValidateListResourceConfig");
    pub const LIST: Self = method!("ListResource");
    pub const VALIDATE_ACTION: Self = method!("ValidateActionConfig");
    pub const PLAN_ACTION: Self = method!("PlanAction");
    pub const RUN_ACTION: Self = method!("InvokeAction");
    pub const STOP: Self = method!("Stop", "StopProvider");

    pub fn path(&self, protocol: Protocol) -> &'static str {
        match protocol {
            Protocol::Five => self.five,
            Protocol::Six => self.six,
        }
    }
}

/// Always `Some`: a value that is left out, unlike a null, crashes some providers.
pub fn encode(value: &Value, ty: &Type) -> Result<Option<proto::Encoded>> {
    Ok(Some(proto::Encoded { msgpack: msgpack::encode(value, ty)?.into(), ..Default::default() }))
}

pub fn decode(encoded: Option<&proto::Encoded>, ty: &Type) -> Result<Value> {
    let value = match encoded {
        Some(encoded) if !encoded.msgpack.is_empty() => msgpack::decode(&encoded.msgpack, ty),
        Some(encoded) if !encoded.json.is_empty() => Value::from_json(&String::from_utf8_lossy(&encoded.json), ty),
        _ => Ok(Value::Null),
    };
    value.map_err(|error| error.at("the Terraform provider's answer"))
}

/// `None` for a time that no clock can show.
pub fn moment(moment: proto::Moment) -> Option<SystemTime> {
    let seconds = Duration::from_secs(moment.seconds.try_into().ok()?);
    SystemTime::UNIX_EPOCH.checked_add(seconds + Duration::from_nanos(moment.nanoseconds.try_into().ok()?))
}

pub fn path(path: proto::Path) -> Vec<Step> {
    use proto::step::Selector;
    // A step into a set has no form on the wire, and arrives empty.
    let step = |step: proto::Step| match step.selector? {
        Selector::Attribute(key) | Selector::Key(key) => Some(Step::Key(key)),
        Selector::Index(index) => usize::try_from(index).ok().map(Step::Index),
    };
    path.steps.into_iter().map_while(step).collect()
}

pub fn diagnostics(diagnostics: Vec<proto::Diagnostic>) -> Vec<Diagnostic> {
    let convert = |diagnostic: proto::Diagnostic| Diagnostic {
        is_error: diagnostic.severity() != proto::Severity::Warning,
        summary: diagnostic.summary,
        detail: String::from_utf8_lossy(&diagnostic.detail).into_owned(),
        path: diagnostic.path.map(path).unwrap_or_default(),
    };
    diagnostics.into_iter().map(convert).collect()
}
