//! How Terraform's names become Pulumi's.

mod case;
mod inflect;

pub use case::{camel, capitalized, letters, pascal};
pub use inflect::{plural, singular};

/// `name`, then `nameV2`, `nameV3` and so on: what a name that is taken falls back on.
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    std::iter::once(name.to_owned()).chain((2_usize..).map(move |number| format!("{name}V{number}")))
}
