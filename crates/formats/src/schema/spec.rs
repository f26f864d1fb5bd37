//! The part of Pulumi's package schema that bridged providers use, key for key.

use std::collections::BTreeMap;

use base::sparse;
use codegen::Sections;
use model::MemberKind;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const ANY: &str = "pulumi.json#/Any";
pub const TYPES: &str = "#/types/";
/// The key of a `language` for what Pulumi's schema cannot say. Other tools pass over it.
pub const OWN_SECTION: &str = "bridgegen";

pub type Properties = BTreeMap<String, Box<PropertySpec>>;

sparse! {
    pub struct PackageSpec {
        pub name: String,
        pub display_name: Option<String>,
        pub description: Option<String>,
        pub keywords: Vec<String>,
        pub homepage: Option<String>,
        pub license: Option<String>,
        pub attribution: Option<String>,
        pub repository: Option<String>,
        pub logo_url: Option<String>,
        #[serde(rename = "pluginDownloadURL")]
        pub plugin_download_url: Option<String>,
        pub publisher: Option<String>,
        pub meta: MetaSpec,
        pub language: Sections,
        pub config: ConfigSpec,
        pub types: BTreeMap<String, ObjectSpec>,
        pub provider: ResourceSpec,
        pub resources: BTreeMap<String, ResourceSpec>,
        pub functions: BTreeMap<String, FunctionSpec>,
    }

    pub struct MetaSpec {
        pub module_format: String,
    }

    pub struct ConfigSpec {
        pub variables: Properties,
        /// The required variables, despite the name.
        pub defaults: Vec<String>,
    }

    pub struct ResourceSpec {
        pub description: String,
        pub properties: Properties,
        pub required: Vec<String>,
        pub input_properties: Properties,
        pub required_inputs: Vec<String>,
        pub state_inputs: Option<ObjectSpec>,
        pub list_inputs: Option<ObjectSpec>,
        pub aliases: Vec<AliasSpec>,
        pub deprecation_message: Option<String>,
        pub methods: BTreeMap<String, String>,
        pub language: ItemLanguages,
    }

    pub struct FunctionSpec {
        pub description: String,
        pub inputs: Option<ObjectSpec>,
        pub multi_argument_inputs: Option<Vec<String>>,
        pub outputs: Option<ObjectSpec>,
        /// A type, or in some schemas what `outputs` would hold.
        pub return_type: Option<Value>,
        pub deprecation_message: Option<String>,
        pub language: ItemLanguages,
    }

    pub struct ObjectSpec {
        pub description: String,
        pub properties: Properties,
        #[serde(rename = "type")]
        pub kind: String,
        pub required: Vec<String>,
        #[serde(rename = "enum")]
        pub values: Vec<EnumValueSpec>,
        pub language: ItemLanguages,
    }

    pub struct EnumValueSpec {
        pub name: String,
        pub description: String,
        pub value: Value,
    }

    pub struct PropertySpec {
        #[serde(rename = "type")]
        pub kind: String,
        #[serde(rename = "$ref")]
        pub reference: String,
        pub items: Option<Box<PropertySpec>>,
        pub additional_properties: Option<Box<PropertySpec>>,
        pub one_of: Vec<PropertySpec>,
        pub description: String,
        pub default: Option<Value>,
        pub default_info: DefaultInfoSpec,
        pub deprecation_message: Option<String>,
        pub language: ItemLanguages,
        pub secret: bool,
    }

    pub struct DefaultInfoSpec {
        pub environment: Vec<String>,
    }

    pub struct ItemLanguage {
        pub name: Option<String>,
        pub required_inputs: Option<Vec<String>>,
        pub required_outputs: Option<Vec<String>>,
        /// Under [`OWN_SECTION`]: an integer may need more than 32 bits.
        pub large: bool,
        /// Under [`OWN_SECTION`].
        pub allowed_values: Vec<String>,
        /// Under [`OWN_SECTION`].
        pub write_only: bool,
        /// Under [`OWN_SECTION`]: what a member is, where its form does not tell.
        pub kind: Option<MemberKind>,
        /// Under [`OWN_SECTION`]: the function that lists a resource's objects.
        pub list: Option<String>,
        /// Under [`OWN_SECTION`]: the attributes of a resource's identity, and whether an import needs each.
        pub identity: BTreeMap<String, bool>,
    }
}

/// By the schema's name for each language.
pub type ItemLanguages = BTreeMap<String, ItemLanguage>;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum AliasSpec {
    Token(String),
    Object {
        #[serde(rename = "type")]
        token: Option<String>,
    },
}
