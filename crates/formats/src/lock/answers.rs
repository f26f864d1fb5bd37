//! What the provider's binary has said about its fields. It is kept so that nothing is asked twice.

use std::collections::BTreeMap;

use mapping::{ByKind, MemberKind};
use serde::{Deserialize, Serialize};

use crate::config::choices::NumberKind;

/// The `answers` table of the lock file.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Answers {
    /// The pinned version of the binary that answered. Another one is asked afresh.
    pub version: Option<String>,
    pub provider: MemberAnswers,
    /// By Terraform name. A function cannot be asked without being called.
    #[serde(flatten)]
    pub members: ByKind<BTreeMap<String, MemberAnswers>>,
}

impl Answers {
    /// `None` if it was never asked about.
    pub fn about(&self, kind: MemberKind, name: &str) -> Option<&MemberAnswers> {
        if kind.is_settings() { Some(&self.provider) } else { self.members[kind].get(name) }
    }

    /// Empty if it was never asked about.
    pub fn entry(&mut self, kind: MemberKind, name: &str) -> &mut MemberAnswers {
        if kind.is_settings() { &mut self.provider } else { self.members[kind].entry(name.to_owned()).or_default() }
    }
}

/// About one member or the provider's settings. Fields are known by their dotted paths.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MemberAnswers {
    /// A digest of the questions, which tells when there is a new one.
    pub asked: Option<String>,
    /// Whether it refuses a `name` that was made up.
    #[serde(skip_serializing_if = "base::is_default")]
    pub refuses_made_up_name: bool,
    /// The widest kind of number that each field takes.
    #[serde(skip_serializing)]
    pub numbers: BTreeMap<String, NumberKind>,
    /// The only strings that each field takes, sorted.
    #[serde(skip_serializing)]
    pub values: BTreeMap<String, Vec<String>>,
}
