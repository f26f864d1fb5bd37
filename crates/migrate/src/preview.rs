//! What `pulumi preview` says: its digest, which shows no secret, and its plan, in which they are encrypted as the
//! stack's are.

use std::collections::{BTreeMap, BTreeSet};

use base::{Context, Result};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The options that a stack stores under the names that a plan has for them.
const STORED_OPTIONS: [&str; 3] = ["additionalSecretOutputs", "customTimeouts", "ignoreChanges"];

/// The output of `pulumi preview --json`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Preview {
    steps: Vec<PreviewStep>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PreviewStep {
    op: String,
    urn: String,
    old_state: Option<Shown>,
    new_state: Option<Shown>,
    detailed_diff: Option<BTreeMap<String, IgnoredAny>>,
    diff_reasons: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Shown {
    inputs: Map<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Diagnostic {
    message: String,
    severity: String,
}

/// One thing that an update would do.
#[derive(Debug, Serialize)]
pub struct Difference {
    pub operation: String,
    pub urn: String,
    /// One line for each, with the old and the new input where they differ.
    pub properties: Vec<String>,
}

/// The file of `pulumi preview --save-plan`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Plan {
    resource_plans: BTreeMap<String, ResourcePlan>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ResourcePlan {
    goal: Option<Goal>,
    steps: Vec<String>,
}

/// What the program asks of one resource.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Goal {
    #[serde(rename = "type")]
    pub token: String,
    pub custom: bool,
    pub parent: String,
    #[serde(rename = "inputDiff")]
    pub inputs: Changes,
    #[serde(rename = "outputDiff")]
    pub outputs: Changes,
    pub protect: bool,
    pub dependencies: Vec<String>,
    pub property_dependencies: BTreeMap<String, Option<Vec<String>>>,
    #[serde(flatten)]
    pub options: Map<String, Value>,
    #[serde(skip)]
    pub is_same: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Changes {
    adds: Map<String, Value>,
    updates: Map<String, Value>,
    pub deletes: Vec<String>,
}

impl Changes {
    pub fn changed(self) -> impl Iterator<Item = (String, Value)> {
        self.adds.into_iter().chain(self.updates)
    }
}

impl Preview {
    /// `None` if Pulumi stopped before it printed one.
    pub fn parse(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok()
    }

    /// What the program and the plugins said, if any of it is an error.
    pub fn errors(&self) -> Option<String> {
        let said = self.diagnostics.iter().filter(|it| it.severity != "warning").map(|it| it.message.trim_end());
        self.diagnostics.iter().any(|it| it.severity == "error").then(|| said.collect::<Vec<_>>().join("\n"))
    }

    /// Each step that would change something.
    pub fn differences(&self) -> Vec<Difference> {
        let replaced: BTreeSet<&String> =
            self.steps.iter().filter(|step| step.op == "replace").map(|step| &step.urn).collect();
        let changes = self.steps.iter().filter(|step| match step.op.as_str() {
            "same" | "read" | "refresh" | "create-replacement" => false,
            // By itself, this is the deletion of a deposed object.
            "delete-replaced" => !replaced.contains(&step.urn),
            _ => true,
        });
        changes
            .map(|step| Difference { operation: step.op.clone(), urn: step.urn.clone(), properties: step.properties() })
            .collect()
    }
}

impl PreviewStep {
    fn properties(&self) -> Vec<String> {
        let paths: Vec<&String> =
            self.detailed_diff.as_ref().map_or_else(|| self.diff_reasons.iter().collect(), |all| all.keys().collect());
        let describe = |path: &String| {
            let name = path.split(['.', '[']).next().unwrap_or_default();
            let [old, new] = [&self.old_state, &self.new_state]
                .map(|state| state.as_ref().and_then(|it| it.inputs.get(name)).unwrap_or(&Value::Null));
            if old == new { path.clone() } else { format!("{path}: {old} => {new}") }
        };
        paths.into_iter().map(describe).collect()
    }
}

impl Plan {
    /// From the file's text.
    pub fn parse(json: &str) -> Result<Self> {
        serde_json::from_str(json).context("cannot read the plan that Pulumi saved")
    }

    /// A change of the stack's own outputs, which no step shows.
    pub fn changed_outputs(&self) -> Option<Difference> {
        let (urn, goal) = self.resource_plans.iter().find_map(|(urn, plan)| {
            Some((urn, plan.goal.as_ref().filter(|it| it.token == crate::stack::ROOT_TYPE)?))
        })?;
        let Changes { adds, updates, deletes } = &goal.outputs;
        let properties: Vec<String> = adds.keys().chain(updates.keys()).chain(deletes).cloned().collect();
        (!properties.is_empty()).then(|| Difference {
            operation: "change outputs".to_owned(),
            urn: urn.clone(),
            properties,
        })
    }

    pub(crate) fn goals(self) -> impl Iterator<Item = (String, Goal)> {
        self.resource_plans.into_iter().filter_map(|(urn, ResourcePlan { goal, steps })| {
            let mut goal = Goal { is_same: steps.iter().all(|step| step == "same"), ..goal? };
            goal.options.retain(|name, _| STORED_OPTIONS.contains(&name.as_str()));
            Some((urn, goal))
        })
    }
}
