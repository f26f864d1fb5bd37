//! What the provider's binary has said about its fields. It is kept so that nothing is asked twice.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::config::choices::NumberKind;

/// The `answers` table of the lock file.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Answers {
    /// The pinned version of the binary that answered. Another one is asked afresh.
    pub version: Option<String>,
    pub provider: MemberAnswers,
    pub resources: BTreeMap<String, MemberAnswers>,
    pub data_sources: BTreeMap<String, MemberAnswers>,
}

/// About one resource, one data source or the provider's settings. Fields are known by their dotted paths.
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
