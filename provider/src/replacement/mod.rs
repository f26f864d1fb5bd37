//! What a replacement must know, as pure functions. docs/replacement.md has the reasons.

mod fate;
mod order;
#[cfg(test)]
mod tests;

pub use fate::{Fate, with_changing_parts};
pub use order::{Succession, addresses, is_made_of};
