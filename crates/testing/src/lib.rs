//! What the tests of several crates share. Nothing here goes into the two programs.

mod bench;
pub mod exports;
mod fuzz;
pub mod values;

pub use self::bench::Bench;
pub use self::fuzz::{Damage, damage, seeded};
