//! What `bridge-metadata.json` says about which Terraform name is behind a Pulumi one.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use crate::error::{Context, Result};
use crate::text;
use crate::tfgen::members::Kind;

pub const FILE_NAME: &str = "bridge-metadata.json";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Metadata {
    auto_aliasing: Histories,
    /// Only in older files, and it may be stale.
    renames: Renames,
}

/// By Terraform name.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Histories {
    resources: BTreeMap<String, History>,
    datasources: BTreeMap<String, History>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct History {
    current: String,
    past: Vec<Past>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Past {
    name: String,
}

/// Terraform names by token; for properties, by token and Pulumi name.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Renames {
    resources: BTreeMap<String, String>,
    functions: BTreeMap<String, String>,
    renamed_properties: BTreeMap<String, BTreeMap<String, String>>,
}

impl Metadata {
    pub fn load(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let parsed = serde_json::from_str(&text::read(path)?).context("not a bridge's metadata");
        parsed.map_err(|error| {
            error.at(path.display()).remedy("restore the file, or remove it: a takeover can do without")
        })
    }

    /// The tokens that a member has had, the present one first.
    pub fn tokens(&self, kind: Kind, terraform: &str) -> Vec<&str> {
        let (histories, renames) = match kind {
            Kind::Resource => (&self.auto_aliasing.resources, &self.renames.resources),
            Kind::DataSource => (&self.auto_aliasing.datasources, &self.renames.functions),
            _ => return Vec::new(),
        };
        match histories.get(terraform) {
            Some(history) => std::iter::once(&history.current)
                .chain(history.past.iter().map(|past| &past.name))
                .map(String::as_str)
                .collect(),
            None => renames.iter().filter(|(_, name)| *name == terraform).map(|(token, _)| token.as_str()).collect(),
        }
    }

    pub fn property(&self, owner: &str, terraform: &str) -> Option<&str> {
        self.renames
            .renamed_properties
            .get(owner)?
            .iter()
            .find(|(_, name)| *name == terraform)
            .map(|(pulumi, _)| pulumi.as_str())
    }
}
