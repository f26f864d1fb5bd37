//! Between a program's properties and a provider's values.

mod config;
mod defaults;
mod outputs;
pub mod settings;
#[cfg(test)]
mod tests;
pub mod write_only;

use std::fmt;

pub use config::to_config;
pub use defaults::{GENERATED, fill_defaults, forget_generated, generated_names, keep_generated};
pub use outputs::{as_is, first_fraction, settable, to_inputs, to_outputs};
use terraform::Step;

use crate::pulumi::path;

/// What is wrong with an input. Ours never quote the value, which may be secret.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    /// In Pulumi's names.
    pub path: Vec<Step>,
    pub reason: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", path::write(&self.path))?;
        }
        f.write_str(&self.reason)
    }
}
