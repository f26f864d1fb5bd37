//! `mapping.json`: what the plugin needs beyond the provider's live schema. The generator decides
//! every name and records it here; the plugin never derives one.

mod kind;

use std::collections::BTreeMap;

use base::{Context, Error, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::kind::{ByKind, MemberKind};

/// Format 2 only added keys and values, so a mapping of format 1 is read as it stands.
pub const FORMAT: u32 = 2;
/// It lies beside the schema, in a repository and in a tarball.
pub const FILE_NAME: &str = "mapping.json";
/// The plugin keeps this in its executable, where `package` reads which mappings a runtime of any platform knows.
pub const RUNTIME_MARK: &str = "bridgegen runtime for mapping format 2;";
const _: () = assert!(FORMAT == 2, "RUNTIME_MARK must name the format");

/// The Pulumi ID of a resource that has none, spelled as Pulumi's Go bridge spells it.
pub const MISSING_ID: &str = "missing ID";

/// By Terraform name. A live field that is not listed is hidden from programs: it is null in the
/// configuration and kept in the exact state.
pub type Fields = BTreeMap<String, Field>;

/// The whole of `mapping.json`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Mapping {
    pub format: u32,
    pub name: String,
    /// The package version. Only the copy inside a tarball has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// Only the copy inside a tarball has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upstream: Option<UpstreamPin>,
    pub config: Fields,
    /// The members by Pulumi token, in one table for each way in which programs use them. Two tokens may share one
    /// Terraform name.
    pub resources: BTreeMap<String, Resource>,
    pub data_sources: BTreeMap<String, DataSource>,
    pub functions: BTreeMap<String, Function>,
    /// Nested objects, by Pulumi type token. One may refer to itself, where recursion was folded; it
    /// then lists fields that the live schema lacks at the deepest level.
    pub objects: BTreeMap<String, Fields>,
}

/// Exactly which upstream provider a release was made for.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct UpstreamPin {
    /// `host/namespace/type`.
    pub source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// `zh:` and `h1:` hashes by Terraform's platform name, such as `linux_amd64`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub hashes: BTreeMap<String, Vec<String>>,
}

/// One resource type, or an action.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Resource {
    pub terraform: String,
    #[serde(skip_serializing_if = "base::is_default")]
    pub kind: MemberKind,
    /// The top-level Terraform attribute whose value, as text, is the Pulumi ID; it need not be in
    /// `fields`. Without one the ID is [`MISSING_ID`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The order of every replacement. Unset, the plugin decides each time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub create_before_delete: Option<bool>,
    /// It is read before each update of the stack.
    #[serde(skip_serializing_if = "is_false")]
    pub always_refresh: bool,
    /// Former tokens, which stored state may still carry.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// The entry of [`Mapping::data_sources`] that lists its objects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<String>,
    pub fields: Fields,
}

/// A data source, an ephemeral resource or a list resource, which programs call as a function with named arguments.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DataSource {
    pub terraform: String,
    #[serde(skip_serializing_if = "is_data_source")]
    pub kind: MemberKind,
    pub fields: Fields,
}

impl Default for DataSource {
    fn default() -> Self {
        Self { terraform: String::new(), kind: MemberKind::DataSource, fields: Fields::new() }
    }
}

/// A provider function. Programs pass its arguments by name, and it answers with one key, `result`,
/// unless the result is an object with fields of its own.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Function {
    pub terraform: String,
    /// In order. A variadic parameter comes last, as an array.
    pub parameters: Vec<Field>,
    pub result: Field,
}

/// One attribute or block, as programs see it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Field {
    /// The Pulumi wire name.
    pub name: String,
    /// A list or set of at most one element, which programs see as the element itself.
    #[serde(skip_serializing_if = "is_false")]
    pub flatten: bool,
    /// The entry of [`Mapping::objects`] for the object under all of this field's lists, sets and
    /// maps. A tuple is an object with the fields `t0`, `t1` and so on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<String>,
    /// Secret in the Pulumi schema, which may say so where the provider does not.
    #[serde(skip_serializing_if = "is_false")]
    pub secret: bool,
    /// The Pulumi schema's type for the primitives in this field, where it is not Terraform's own.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub primitive: Option<Primitive>,
    /// A change replaces the resource even if the provider would update it. On a provider setting,
    /// it replaces the provider and all of its resources.
    #[serde(skip_serializing_if = "is_false")]
    pub force_new: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<Box<DefaultValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub auto_name: Option<Box<AutoName>>,
}

/// A primitive type of the Pulumi schema.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Primitive {
    String,
    Boolean,
    Integer,
    Number,
}

/// What an unset input gets: the first of these environment variables that is set, else the value.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DefaultValue {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub env: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<serde_json::Value>,
}

/// An unset input becomes the logical name, the separator and random hex digits.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AutoName {
    pub separator: String,
    pub random_length: usize,
    pub max_length: usize,
}

impl Mapping {
    /// The file's contents.
    pub fn to_json(&self) -> Vec<u8> {
        let mut json = serde_json::to_vec_pretty(self).expect("every key is a string");
        json.push(b'\n');
        json
    }
}

/// Reads a mapping, or a partial view of one, once its format is known to be ours.
pub fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let not_a_mapping = |error: Error| error.remedy("run `bridgegen tfgen` to write it again");
    let Header { format } = serde_json::from_str(json).context("not a mapping").map_err(not_a_mapping)?;
    if !(1..=FORMAT).contains(&format) {
        return Err(Error::input(format!(
            "the mapping has format {format}, and this program reads up to format {FORMAT}"
        ))
        .remedy("use the bridgegen release that wrote it, or a later one"));
    }
    serde_json::from_str(json).context("not a mapping").map_err(not_a_mapping)
}

fn is_data_source(kind: &MemberKind) -> bool {
    *kind == MemberKind::DataSource
}

fn is_false(flag: &bool) -> bool {
    !flag
}
