//! `examples.json`: upstream's example for each member, so that writing projects needs neither docs nor an export.

use std::collections::{BTreeMap, BTreeSet};

use base::{Context, Error, Result};
use serde::{Deserialize, Serialize};

/// It lies beside the schema, if there is any example.
pub const FILE_NAME: &str = "examples.json";
const FORMAT: u32 = 1;

/// The examples that `tfgen` found fit for a project.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Sources {
    format: u32,
    /// The one thing that converting them needs of the export, and the mapping lacks.
    pub variadic_functions: BTreeSet<String>,
    /// HCL, by token.
    pub(super) examples: BTreeMap<String, String>,
}

impl Sources {
    pub(super) fn new(variadic_functions: BTreeSet<String>, examples: BTreeMap<String, String>) -> Self {
        Self { format: FORMAT, variadic_functions, examples }
    }

    /// Refuses a format that it does not know.
    pub fn parse(json: &str) -> Result<Self> {
        let checked = |sources: Self| match sources.format {
            FORMAT => Ok(sources),
            other => {
                Err(Error::input(format!("the file has format {other}, and this bridgegen reads format {FORMAT}")))
            }
        };
        let parsed = serde_json::from_str(json).context("not a list of examples").and_then(checked);
        parsed.map_err(|error| error.remedy("run `bridgegen tfgen` to write it again"))
    }

    /// `None` if there is no example to keep.
    pub fn to_json(&self) -> Option<Vec<u8>> {
        let json = serde_json::to_string_pretty(self).expect("every key is a string");
        (!self.examples.is_empty()).then(|| (json + "\n").into_bytes())
    }
}
