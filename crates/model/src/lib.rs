//! The package model: one Pulumi package with every name decided. `schema.json` is its stored form, and the SDKs, the
//! docs and `diff` all read it. It has room for what each SDK language adds, and knows none of them.

mod hints;
mod language;
pub mod markup;
mod package;
mod token;

pub use mapping::{DefaultValue, MemberKind};

pub use self::hints::{Hints, MemberHints};
pub use self::language::{LanguageId, LanguageSettings, Spellings};
pub use self::package::{
    Enum, EnumValue, Function, Metadata, NamedType, Object, Package, Presence, Property, Resource, Shape, Side,
    Signature, Type,
};
pub use self::token::{CONFIG_MODULE, ROOT_MODULE, Token, is_identifier};
