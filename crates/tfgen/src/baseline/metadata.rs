//! What `bridge-metadata.json` says about which Terraform name is behind a Pulumi one.

use std::collections::BTreeMap;

use base::{Context, Result};
use model::MemberKind;
use serde::Deserialize;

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
    pub fn parse(json: &str) -> Result<Self> {
        let parsed = serde_json::from_str(json).context("not a bridge's metadata");
        parsed.map_err(|error| error.remedy("restore the file, or remove it: a takeover can do without"))
    }

    /// The tokens that a member has had, the present one first.
    pub fn tokens(&self, kind: MemberKind, terraform: &str) -> Vec<&str> {
        let (histories, renames) = match kind {
            MemberKind::Resource => (&self.auto_aliasing.resources, &self.renames.resources),
            MemberKind::DataSource => (&self.auto_aliasing.datasources, &self.renames.functions),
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
