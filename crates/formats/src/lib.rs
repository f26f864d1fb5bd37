//! The files that a provider repository keeps, as text and as data: `bridgegen.toml`, `bridgegen.lock` and
//! `schema.json`. Each has a part for every SDK language, which that language defines in `codegen`.

pub mod config;
pub mod lock;
pub mod schema;
mod toml_file;
