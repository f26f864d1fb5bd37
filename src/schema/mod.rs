//! `schema.json`: the package model in Pulumi's package schema format.

mod languages;
mod read;
mod spec;
mod validate;
mod write;

pub use read::read;
pub use validate::validated;
pub use write::write;

pub const FILE_NAME: &str = "schema.json";
