//! An action, which programs declare as a resource. It runs when it is created and when its triggers change.
//!
//! It never asks to be replaced. The engine would then delete it along with any resource that it depends on, and so
//! run it again although its triggers may come out the same.

use base::{Error, Result};
use terraform::additions::TRIGGERS;
use tokio::sync::mpsc;

use super::resource::Resource;
use super::{Outcome, Revision};
use crate::convert::{to_config, to_outputs, write_only};
use crate::diff::{self, Change, Verb};
use crate::plan::normalized;
use crate::pulumi::Property;

/// The output that holds the triggers of its last run, under a name that no release of a package can change.
const RAN_FOR: &str = "__triggers";

impl Resource<'_> {
    pub(super) fn diff_action(&self, revision: &Revision) -> Vec<Change> {
        let (old, new) = (self.withheld(&revision.old_inputs), self.withheld(&revision.inputs));
        let mut changes = Vec::new();
        for member in self.kind.shape.members() {
            let Some(name) = member.name() else { continue };
            let differs = if member.terraform == TRIGGERS {
                self.is_due(revision)
            } else {
                !old.get(name).says_the_same(new.get(name))
            };
            let verb = match (old.get(name), new.get(name)) {
                (Property::Null, _) => Verb::Add,
                (_, Property::Null) => Verb::Delete,
                _ => Verb::Update,
            };
            changes.extend(differs.then(|| Change { against_inputs: true, ..Change::of_property(name, verb, false) }));
        }
        if changes.is_empty() {
            changes = diff::exposed(&revision.old_outputs, self.secrecy(&revision.inputs), &self.kind.shape);
        }
        changes
    }

    pub(super) async fn update_action(&self, revision: &Revision, preview: bool) -> Result<Outcome> {
        if self.is_due(revision) {
            write_only::require_values(&revision.inputs)?;
            return self.run_action(&revision.inputs, preview).await;
        }
        self.plugin.engine.explain(self.urn, "the action does not run, since its triggers are unchanged").await;
        Ok(self.action_outcome(&revision.inputs))
    }

    /// After an error the engine keeps the old state, or none, so the next update runs it again.
    pub(super) async fn run_action(&self, inputs: &Property, preview: bool) -> Result<Outcome> {
        let (subject, reporter) = (&self.kind.subject, self.reporter());
        let config = to_config(inputs, &self.kind.shape).usable()?;
        reporter.accept(self.provider.plan_action(subject, &config).await?).await?;
        if !preview {
            self.refuse_if_cancelled()?;
            let (progress, mut messages) = mpsc::unbounded_channel::<String>();
            let show = async {
                while let Some(message) = messages.recv().await {
                    self.plugin.engine.inform(self.urn, message.trim()).await;
                }
            };
            let (ended, ()) = tokio::join!(self.provider.run_action(subject, &config, progress), show);
            reporter.accept(ended?).await?;
        }
        Ok(self.action_outcome(inputs))
    }

    /// No server holds it, so a refresh changes nothing.
    pub(super) fn read_action(&self, id: &str, outputs: &Property, inputs: &Property) -> Result<Outcome> {
        if outputs.get(RAN_FOR).is_null() {
            return Err(Error::input("an action is no object, and cannot be imported or looked up")
                .remedy("declare it without an ID"));
        }
        let inputs = Some(self.withheld(inputs));
        Ok(Outcome { id: id.to_owned(), outputs: outputs.clone(), inputs, errors: Vec::new(), needs_refresh: false })
    }

    fn is_due(&self, revision: &Revision) -> bool {
        !revision.old_outputs.get(RAN_FOR).says_the_same(&self.triggers(&revision.inputs))
    }

    /// Leaving them out means the same as giving none.
    fn triggers(&self, inputs: &Property) -> Property {
        let name = self.kind.shape.member(TRIGGERS).and_then(|member| member.name());
        let given = name.map(|name| inputs.get(name)).filter(|given| !given.is_null());
        given.cloned().unwrap_or(Property::Array(Vec::new()))
    }

    /// Its outputs repeat its inputs.
    fn action_outcome(&self, inputs: &Property) -> Outcome {
        let shape = &self.kind.shape;
        let mut outputs = to_outputs(&normalized(to_config(inputs, shape).config, shape), shape);
        self.secrecy(inputs).hide(&mut outputs, shape);
        outputs.set(RAN_FOR, self.triggers(inputs));
        Outcome { id: self.kind.subject.name.clone(), outputs, inputs: None, errors: Vec::new(), needs_refresh: false }
    }
}
