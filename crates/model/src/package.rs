//! A package, its members and its types.

use std::collections::BTreeMap;

use mapping::{DefaultValue, MemberKind};

use crate::{LanguageSettings, Spellings, Token};

/// A Pulumi package, with every name decided.
#[derive(Debug, Clone, PartialEq)]
pub struct Package {
    pub name: String,
    pub metadata: Metadata,
    pub languages: LanguageSettings,
    /// The variables of the `config` module. Their object types live in that module.
    pub config: Vec<Property>,
    /// Its token is `pulumi:providers:<name>`. It always has the method `terraformConfig`.
    pub provider: Resource,
    pub resources: BTreeMap<Token, Resource>,
    pub functions: BTreeMap<Token, Function>,
    /// Types may be recursive, be shared between members, and refer to types of other modules.
    pub types: BTreeMap<Token, NamedType>,
}

/// What a package says of itself, for registries and people.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Metadata {
    pub display_name: Option<String>,
    pub publisher: Option<String>,
    pub description: Option<String>,
    pub license: Option<String>,
    pub attribution: Option<String>,
    pub repository: Option<String>,
    pub homepage: Option<String>,
    pub logo_url: Option<String>,
    pub keywords: Vec<String>,
    pub plugin_download_url: Option<String>,
}

/// A resource type, an action, or the provider itself.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Resource {
    pub kind: MemberKind,
    /// Markdown, as all descriptions are; empty if there is none.
    pub description: String,
    pub deprecation: Option<String>,
    /// Sorted by name. Every one is also an optional state input for `get`.
    pub properties: Vec<Property>,
    /// Former tokens.
    pub aliases: Vec<Token>,
    /// The function that lists its objects.
    pub list: Option<Token>,
    /// The attributes of its identity under Terraform's names, and whether an import needs each.
    pub identity: BTreeMap<String, Presence>,
    pub spellings: Spellings,
}

/// A data source, an ephemeral resource, a list resource or a provider function.
#[derive(Debug, Clone, PartialEq)]
pub struct Function {
    pub kind: MemberKind,
    pub description: String,
    pub deprecation: Option<String>,
    pub signature: Signature,
    pub spellings: Spellings,
}

/// How a function takes its arguments and gives its result.
#[derive(Debug, Clone, PartialEq)]
pub enum Signature {
    /// Sorted by name: the inputs are its arguments and the outputs its result.
    Named { properties: Vec<Property> },
    /// A provider function. Optional parameters come last.
    Positional { parameters: Vec<Property>, returns: Type },
}

/// A type that has a token.
#[derive(Debug, Clone, PartialEq)]
pub struct NamedType {
    pub description: String,
    pub shape: Shape,
    pub spellings: Spellings,
}

/// What a named type is.
#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    Object(Object),
    Enum(Enum),
}

/// One type serves as input and as output, so all of its properties are present on both sides.
#[derive(Debug, Clone, PartialEq)]
pub struct Object {
    /// Sorted by name.
    pub properties: Vec<Property>,
    /// The side whose requiredness the schema states. Only the Node SDK tells the two apart.
    pub stated_side: Side,
}

/// A set of named constants.
#[derive(Debug, Clone, PartialEq)]
pub struct Enum {
    /// A string, integer or number.
    pub base: Type,
    pub values: Vec<EnumValue>,
}

/// One constant of an enum.
#[derive(Debug, Clone, PartialEq)]
pub struct EnumValue {
    /// An identifier in PascalCase, distinct within its enum even when case is ignored.
    pub name: String,
    pub value: serde_json::Value,
    pub description: String,
}

/// A property of a resource or an object, on both of its sides.
#[derive(Debug, Clone, PartialEq)]
pub struct Property {
    /// The wire name: ASCII letters, digits and `_`, not starting with a digit.
    pub name: String,
    pub ty: Type,
    /// Further types that the input accepts, such as an enum beside a string.
    pub alternatives: Vec<Type>,
    /// The strings that the provider allows, where it says. They only guide: any string is passed on.
    pub allowed: Vec<String>,
    pub input: Presence,
    pub output: Presence,
    pub secret: bool,
    /// Its value goes to the provider, and is never stored.
    pub write_only: bool,
    pub default: Option<DefaultValue>,
    pub description: String,
    pub deprecation: Option<String>,
    pub spellings: Spellings,
}

/// Whether a property is there on one side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Absent,
    Optional,
    Required,
}

/// What programs write, or what they read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Input,
    Output,
}

/// The type of a property's values.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    String,
    Boolean,
    /// Known to fit in 32 bits.
    Integer,
    /// A whole number that may not. Where Pulumi's runtime has only 32-bit integers, it is a double.
    LargeInteger,
    Number,
    Any,
    Array(Box<Type>),
    Map(Box<Type>),
    /// An entry of [`Package::types`].
    Named(Token),
}

impl Package {
    /// `None` if the token names an enum, or nothing.
    pub fn object(&self, token: &Token) -> Option<&Object> {
        match &self.types.get(token)?.shape {
            Shape::Object(object) => Some(object),
            Shape::Enum(_) => None,
        }
    }
}

impl Function {
    /// A data source's arguments and results, or a provider function's parameters.
    pub fn properties(&self) -> &[Property] {
        match &self.signature {
            Signature::Named { properties } | Signature::Positional { parameters: properties, .. } => properties,
        }
    }

    /// Its arguments and results, or its parameters.
    pub fn properties_mut(&mut self) -> &mut Vec<Property> {
        match &mut self.signature {
            Signature::Named { properties } | Signature::Positional { parameters: properties, .. } => properties,
        }
    }
}

impl Object {
    /// Whether this property of the object must have a value.
    pub fn requires(&self, property: &Property) -> bool {
        property.on(self.stated_side) == Presence::Required
    }
}

impl Property {
    /// An optional input and output with nothing else to say about it.
    pub fn new(name: impl Into<String>, ty: Type) -> Self {
        Self {
            name: name.into(),
            ty,
            alternatives: Vec::new(),
            allowed: Vec::new(),
            input: Presence::Optional,
            output: Presence::Optional,
            secret: false,
            write_only: false,
            default: None,
            description: String::new(),
            deprecation: None,
            spellings: Spellings::default(),
        }
    }

    /// Whether it is there on that side.
    pub fn on(&self, side: Side) -> Presence {
        match side {
            Side::Input => self.input,
            Side::Output => self.output,
        }
    }
}

impl Type {
    /// The type under all arrays and maps.
    pub fn element(&self) -> &Self {
        match self {
            Self::Array(inner) | Self::Map(inner) => inner.element(),
            _ => self,
        }
    }

    /// The named type under all arrays and maps.
    pub fn token(&self) -> Option<&Token> {
        match self.element() {
            Self::Named(token) => Some(token),
            _ => None,
        }
    }
}
