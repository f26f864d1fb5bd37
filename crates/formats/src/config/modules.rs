//! The `[modules]` table.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How resources and data sources are sorted into modules.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "strategy", rename_all = "lowercase", deny_unknown_fields)]
pub enum Modules {
    /// Everything in one module.
    Single {
        /// By default `index`, the root.
        default: Option<String>,
    },
    /// A module for each listed prefix of the Terraform names, after the provider's own.
    Listed { prefixes: Vec<String>, default: Option<String> },
    /// As `listed`, with a module name for each prefix.
    Mapped { prefixes: BTreeMap<String, String>, default: Option<String> },
    /// A module for each prefix that five or more names share.
    Inferred { default: Option<String> },
}
