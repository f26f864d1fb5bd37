//! A Terraform provider's schema, as read from an export or from the provider itself.

use std::collections::BTreeMap;

use mapping::MemberKind;
use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::ser::{SerializeSeq, Serializer};
use serde::{Deserialize, Deserializer, Serialize};

/// Boxed, since even a map of one entry has room for eleven.
pub type Members<T> = BTreeMap<String, Box<T>>;

/// All that one provider declares.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct ProviderSchema {
    pub provider: Schema,
    #[serde(rename = "resource_schemas")]
    pub resources: BTreeMap<String, Schema>,
    #[serde(rename = "data_source_schemas")]
    pub data_sources: BTreeMap<String, Schema>,
    pub functions: BTreeMap<String, Function>,
    #[serde(rename = "ephemeral_resource_schemas")]
    pub ephemeral_resources: BTreeMap<String, Schema>,
    #[serde(rename = "action_schemas")]
    pub actions: BTreeMap<String, Schema>,
    #[serde(rename = "list_resource_schemas")]
    pub list_resources: BTreeMap<String, Schema>,
    /// By resource type.
    #[serde(rename = "resource_identity_schemas")]
    pub identities: BTreeMap<String, IdentitySchema>,
}

impl ProviderSchema {
    /// The members of one kind, by name. Empty for the settings and for functions, which have forms of their own.
    pub fn of_kind(&self, kind: MemberKind) -> &BTreeMap<String, Schema> {
        static NONE: BTreeMap<String, Schema> = BTreeMap::new();
        match kind {
            MemberKind::Provider | MemberKind::Config | MemberKind::Function => &NONE,
            MemberKind::Resource => &self.resources,
            MemberKind::DataSource => &self.data_sources,
            MemberKind::Ephemeral => &self.ephemeral_resources,
            MemberKind::Action => &self.actions,
            MemberKind::List => &self.list_resources,
        }
    }

    /// Every member that has a block and a name, kind after kind.
    pub fn members(&self) -> impl Iterator<Item = (MemberKind, &str, &Schema)> {
        let of_kind = |kind| self.of_kind(kind).iter().map(move |(name, schema)| (kind, name.as_str(), schema));
        MemberKind::NAMED.into_iter().flat_map(of_kind)
    }
}

/// The values that name one object of a resource type.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct IdentitySchema {
    pub version: i64,
    pub attributes: BTreeMap<String, IdentityAttribute>,
}

/// One of the values of an identity.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct IdentityAttribute {
    #[serde(rename = "type")]
    pub ty: Type,
    #[serde(default)]
    pub required_for_import: bool,
}

impl IdentitySchema {
    /// The type of the identities that fit it.
    pub fn implied_type(&self) -> Type {
        Type::Object(self.attributes.iter().map(|(name, attribute)| (name.clone(), attribute.ty.clone())).collect())
    }
}

/// Of the provider's settings, or of any member but a function.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Schema {
    /// The version of the state's shape, not of the provider.
    pub version: i64,
    pub block: Block,
}

/// A set of attributes and nested blocks.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Block {
    pub attributes: Members<Attribute>,
    #[serde(rename = "block_types")]
    pub blocks: Members<NestedBlock>,
    pub description: String,
    pub deprecated: bool,
    pub deprecation_message: String,
}

/// A block inside another.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct NestedBlock {
    #[serde(rename = "nesting_mode")]
    pub nesting: Nesting,
    #[serde(default)]
    pub block: Block,
    #[serde(default)]
    pub min_items: u64,
    /// 0 means no limit.
    #[serde(default)]
    pub max_items: u64,
}

/// How many of a nested object there are, and how they are held.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Nesting {
    Single,
    /// A single block that is never null.
    Group,
    List,
    Set,
    Map,
}

/// A named value in a block.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "ExportedAttribute")]
pub struct Attribute {
    pub ty: AttributeType,
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub write_only: bool,
    pub description: String,
    pub deprecated: bool,
    pub deprecation_message: String,
}

/// A plain type, or attributes that have flags of their own.
#[derive(Debug, Clone, PartialEq)]
pub enum AttributeType {
    Plain(Type),
    Nested(NestedType),
}

/// The attributes inside an attribute.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct NestedType {
    #[serde(rename = "nesting_mode")]
    pub nesting: Nesting,
    #[serde(default)]
    pub attributes: Members<Attribute>,
}

/// A provider function.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Function {
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub deprecation_message: String,
    #[serde(default)]
    pub parameters: Vec<Parameter>,
    pub variadic_parameter: Option<Parameter>,
    pub return_type: Type,
}

/// Of a provider function.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Parameter {
    #[serde(default)]
    pub name: String,
    #[serde(rename = "type")]
    pub ty: Type,
    #[serde(default)]
    pub is_nullable: bool,
    #[serde(default)]
    pub description: String,
}

/// A type of Terraform's value system. Its JSON form is the same in exports and on the wire.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    String,
    Number,
    Bool,
    Dynamic,
    List(Box<Type>),
    Set(Box<Type>),
    Map(Box<Type>),
    Object(BTreeMap<String, Type>),
    Tuple(Vec<Type>),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ExportedAttribute {
    #[serde(rename = "type")]
    ty: Option<Type>,
    nested_type: Option<NestedType>,
    required: bool,
    optional: bool,
    computed: bool,
    sensitive: bool,
    write_only: bool,
    description: String,
    deprecated: bool,
    deprecation_message: String,
}

impl TryFrom<ExportedAttribute> for Attribute {
    type Error = &'static str;

    fn try_from(raw: ExportedAttribute) -> Result<Self, Self::Error> {
        let ty = raw.nested_type.map(AttributeType::Nested).or(raw.ty.map(AttributeType::Plain));
        Ok(Self {
            ty: ty.ok_or("an attribute needs `type` or `nested_type`")?,
            required: raw.required,
            optional: raw.optional,
            computed: raw.computed,
            sensitive: raw.sensitive,
            write_only: raw.write_only,
            description: raw.description,
            deprecated: raw.deprecated,
            deprecation_message: raw.deprecation_message,
        })
    }
}

impl<'de> Deserialize<'de> for Type {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TypeVisitor)
    }
}

struct TypeVisitor;

impl<'de> Visitor<'de> for TypeVisitor {
    type Value = Type;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(r#"a Terraform type such as "string" or ["list", "number"]"#)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Type, E> {
        match name {
            "string" => Ok(Type::String),
            "number" => Ok(Type::Number),
            "bool" => Ok(Type::Bool),
            "dynamic" => Ok(Type::Dynamic),
            _ => Err(E::unknown_variant(name, &["string", "number", "bool", "dynamic"])),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Type, A::Error> {
        let kind: String = parts.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        let ty = match kind.as_str() {
            "list" => parts.next_element()?.map(Type::List),
            "set" => parts.next_element()?.map(Type::Set),
            "map" => parts.next_element()?.map(Type::Map),
            "object" => parts.next_element()?.map(Type::Object),
            "tuple" => parts.next_element()?.map(Type::Tuple),
            _ => return Err(de::Error::unknown_variant(&kind, &["list", "set", "map", "object", "tuple"])),
        };
        // An object may go on to list its optional fields, but as inputs all of them are optional anyway.
        while parts.next_element::<IgnoredAny>()?.is_some() {}
        ty.ok_or_else(|| de::Error::invalid_length(1, &self))
    }
}

impl Serialize for Type {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn pair<S: Serializer>(serializer: S, kind: &str, inner: &impl Serialize) -> Result<S::Ok, S::Error> {
            let mut parts = serializer.serialize_seq(Some(2))?;
            parts.serialize_element(kind)?;
            parts.serialize_element(inner)?;
            parts.end()
        }
        match self {
            Self::String => serializer.serialize_str("string"),
            Self::Number => serializer.serialize_str("number"),
            Self::Bool => serializer.serialize_str("bool"),
            Self::Dynamic => serializer.serialize_str("dynamic"),
            Self::List(element) => pair(serializer, "list", element),
            Self::Set(element) => pair(serializer, "set", element),
            Self::Map(element) => pair(serializer, "map", element),
            Self::Object(fields) => pair(serializer, "object", fields),
            Self::Tuple(elements) => pair(serializer, "tuple", elements),
        }
    }
}
