//! Terraform's side of the bridge: provider schemas and values, the [`Provider`] trait, and the [`Client`] that starts
//! a provider's binary and speaks protocol 5 or 6 to it.

#[cfg(test)]
extern crate self as terraform;

pub mod additions;
mod client;
mod diagnostic;
mod examiner;
mod identity;
mod implied_type;
mod json;
mod msgpack;
mod number;
mod process;
mod provider;
pub mod schema;
mod set_order;
// The `testing` crate's copy has the types of this crate as others link it, which its own tests cannot mix with theirs.
mod value;
#[cfg(test)]
#[path = "../../testing/src/values.rs"]
mod values;
mod wire;

pub use client::Client;
pub use diagnostic::Diagnostic;
pub use examiner::{Examiner, Validator};
pub use identity::Identity;
pub use number::Number;
pub use process::{Level, Logging, Running};
pub use provider::{Foreign, Found, Instance, Lease, Locator, Plan, Provider, Reply, Subject};
pub use value::{Step, Value};

/// How deep a schema or a value may nest. The AWS provider's deepest value has about 30 levels.
const MAX_DEPTH: usize = 100;

fn deeper(depth: usize) -> base::Result<usize> {
    if depth >= MAX_DEPTH {
        return Err(base::Error::input(format!("nested deeper than the limit of {MAX_DEPTH} levels")));
    }
    Ok(depth + 1)
}
