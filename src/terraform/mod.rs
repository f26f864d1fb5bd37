//! Terraform's side of the bridge: provider schemas, values, and the provider process.

mod client;
mod diagnostic;
mod identity;
mod implied_type;
mod json;
mod msgpack;
mod number;
mod process;
pub mod schema;
mod set_order;
#[cfg(test)]
pub mod testing;
mod value;
mod wire;

pub use client::{Foreign, Instance, Plan, Provider, Reply, Subject};
pub use diagnostic::Diagnostic;
pub use identity::Identity;
pub use number::Number;
pub use process::{Level, Logging};
pub use value::{Step, Value};

/// How deep a schema or a value may nest. The AWS provider's deepest value has about 30 levels.
const MAX_DEPTH: usize = 100;

fn deeper(depth: usize) -> crate::error::Result<usize> {
    if depth >= MAX_DEPTH {
        return Err(crate::error::Error::new(format!("nested deeper than the limit of {MAX_DEPTH} levels")));
    }
    Ok(depth + 1)
}

/// Starts the provider at `binary`, asks for its schema with descriptions, and stops it.
#[cfg(feature = "generator")]
pub fn read_schema(binary: &std::path::Path) -> crate::error::Result<schema::ProviderSchema> {
    use crate::error::Context;

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().context("cannot start")?;
    let schema = runtime.block_on(async {
        let provider = Provider::start(binary, None).await?;
        provider.kill().await;
        provider.schemas.decode_all()
    });
    schema.map_err(|error| error.at(binary.display()))
}
