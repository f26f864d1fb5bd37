//! Decisions about single members and fields. `bridgegen.toml` and `bridgegen.lock` share these keys.

use std::collections::BTreeMap;

use codegen::Language;
use mapping::{ByKind, MemberKind};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// By kind, and then by Terraform name.
pub type Members = ByKind<BTreeMap<String, MemberChoices>>;

/// Describes the tables of [`Members`] to editors.
pub(super) struct MemberTables;

impl JsonSchema for MemberTables {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "MemberTables".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let table = |kind: MemberKind| {
            let added = match kind {
                MemberKind::Function => " Its result is the field `return`.",
                MemberKind::Action => " Its triggers are the field `_triggers`.",
                MemberKind::List => " What it finds is the field `_items`.",
                _ => "",
            };
            let mut table = generator.subschema_for::<BTreeMap<String, MemberChoices>>();
            let description = format!("Overrides for each {}, by its Terraform name.{added}", kind.noun());
            table.insert("description".to_owned(), description.into());
            (kind.section(), table)
        };
        json_schema!({"type": "object", "properties": BTreeMap::from(MemberKind::NAMED.map(table))})
    }
}

/// A member of any kind, or the provider's own settings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MemberChoices {
    /// The whole Pulumi token, such as `acme:storage/bucket:Bucket`.
    pub token: Option<String>,
    /// The module alone; `index` is the root.
    pub module: Option<String>,
    /// The class or function name alone.
    pub name: Option<String>,
    /// Former tokens of a resource or an action. Stacks that hold them follow without replacement.
    pub aliases: Option<Vec<String>>,
    /// Former tokens that are still generated, as deprecated copies.
    pub twins: Option<Vec<String>>,
    /// The top-level attribute whose value is a resource's Pulumi ID.
    pub id: Option<String>,
    pub replacement: Option<Replacement>,
    pub refresh: Option<Refresh>,
    /// Whether a resource's `name` is made up when a program leaves it out.
    pub auto_naming: Option<bool>,
    /// Markdown that replaces upstream's description.
    pub description: Option<String>,
    /// Marks it as deprecated, with this message.
    pub deprecation: Option<String>,
    /// Its name in single languages.
    pub spellings: Option<BTreeMap<Language, String>>,
    /// In the lock file: a baseline published this token, so moving it must leave an alias.
    #[schemars(skip)]
    pub published: Option<bool>,
    /// By Terraform path, with dots between levels: `"boot_disk.size"`.
    #[serde(skip_serializing)]
    #[schemars(!skip_serializing)]
    pub fields: BTreeMap<String, Box<FieldChoices>>,
}

/// An attribute, a block, or a provider function's parameter.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct FieldChoices {
    /// The Pulumi property name.
    pub name: Option<String>,
    /// Whether programs see one value instead of a list.
    pub max_items_one: Option<bool>,
    pub number: Option<NumberKind>,
    /// The name or token of its object type. Fields of one shape that give the same name share the type.
    pub type_name: Option<String>,
    /// Another type for its plain values: `string`, `boolean`, `integer`, `number`, `any`, or a key of `enums`.
    #[serde(rename = "type")]
    pub ty: Option<String>,
    /// Further types that the input accepts, spelled as for `type`.
    pub also_accepts: Option<Vec<String>>,
    /// Whether programs must set it.
    pub required: Option<bool>,
    /// Whether the output always has a value. Exports do not say so for blocks.
    pub computed: Option<bool>,
    /// Whether it is left out of the inputs.
    pub output_only: Option<bool>,
    pub secret: Option<bool>,
    /// Hides it from programs.
    pub omit: Option<bool>,
    /// Whether a change replaces the resource even if the provider would update it.
    pub force_new: Option<bool>,
    /// The value of an input that a program leaves out.
    pub default: Option<Value>,
    /// Environment variables to try before `default`.
    pub env: Option<Vec<String>>,
    /// Whether this top-level string is made up when a program leaves it out.
    pub auto_name: Option<AutoNameChoice>,
    /// Markdown that replaces upstream's description.
    pub description: Option<String>,
    /// Marks it as deprecated, with this message.
    pub deprecation: Option<String>,
    /// Its name in single languages.
    pub spellings: Option<BTreeMap<Language, String>>,
    /// Its object type's name in single languages.
    pub type_spellings: Option<BTreeMap<Language, String>>,
    /// In the lock file: its number kind or auto-naming is a baseline's, which no rule corrects.
    #[schemars(skip)]
    pub published: Option<bool>,
}

/// An `integer` fits in 32 bits, a `large-integer` may not, and a `float` may have a fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum NumberKind {
    // Each holds all values of those before it.
    Integer,
    LargeInteger,
    Float,
}

/// What happens first when a resource is replaced. `auto` deletes first only where old and new cannot both exist.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Replacement {
    Auto,
    DeleteFirst,
    CreateFirst,
}

/// When a resource is read from its server: before each update of the stack, or only before it is changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Refresh {
    Always,
    OnChange,
}

/// Whether a name is made up, or how.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "true, false, or a table with separator, random_length and max_length")]
pub enum AutoNameChoice {
    Switch(bool),
    Pattern(Box<AutoNamePattern>),
}

/// The logical name, the separator, and random hex digits.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AutoNamePattern {
    pub separator: String,
    pub random_length: usize,
    pub max_length: usize,
}

impl Default for AutoNamePattern {
    fn default() -> Self {
        Self { separator: "-".into(), random_length: 7, max_length: 255 }
    }
}

/// A set of named constants.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EnumChoices {
    pub description: Option<String>,
    /// All strings or all numbers.
    pub values: Vec<EnumValueChoice>,
}

/// A constant, alone or with its name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum EnumValueChoice {
    Described(DescribedValue),
    Plain(Value),
}

/// A constant with a name or a description.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DescribedValue {
    pub value: Value,
    pub name: Option<String>,
    pub description: Option<String>,
}
