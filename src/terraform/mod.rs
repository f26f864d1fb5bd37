//! Terraform's side of the bridge: provider schemas, values, and the provider process.

pub mod schema;

#[cfg(feature = "generator")]
/// Starts the provider at `binary`, asks for its schema with descriptions, and stops it.
pub fn read_schema(binary: &std::path::Path) -> crate::error::Result<schema::ProviderSchema> {
    Err(crate::error::Error::new("asking a provider binary for its schema is not built yet").at(binary.display()))
}
