//! bridgegen turns a Terraform provider into a Pulumi provider. This library exists for its two
//! programs, and offers only their entry points.

// The shared modules hold a little that only the generator uses.
#![cfg_attr(not(feature = "generator"), allow(dead_code))]

mod error;
mod mapping;
#[path = "../provider/mod.rs"]
mod provider;
mod terraform;
mod text;
mod upstream;

#[cfg(feature = "generator")]
mod cli;
#[cfg(feature = "generator")]
mod config;
#[cfg(feature = "generator")]
mod console;
#[cfg(feature = "generator")]
mod diff;
#[cfg(feature = "generator")]
mod docs;
#[cfg(feature = "generator")]
mod examples;
#[cfg(feature = "generator")]
mod files;
#[cfg(feature = "generator")]
mod lock;
#[cfg(feature = "generator")]
mod model;
#[cfg(feature = "generator")]
mod package;
#[cfg(feature = "generator")]
mod project;
#[cfg(feature = "generator")]
mod release;
#[cfg(feature = "generator")]
mod revision;
#[cfg(feature = "generator")]
mod schema;
#[cfg(feature = "generator")]
mod sdk;
#[cfg(feature = "generator")]
mod suggest;
#[cfg(feature = "generator")]
mod templates;
#[cfg(feature = "generator")]
mod tfgen;
#[cfg(feature = "generator")]
mod version;

#[cfg(feature = "generator")]
pub use cli::main as cli_main;
pub use provider::main as provider_main;
