//! Create and Update. Whatever exists after an apply is reported, however the apply went.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use base::{Error, Result};
use terraform::{Instance, Plan, Reply, Value};

use super::ledger::Live;
use super::planning::Planned;
use super::prior::Prior;
use super::resource::Resource;
use super::{Outcome, Revision};
use crate::convert::{to_config, to_outputs, write_only};
use crate::plan::normalized;
use crate::pulumi::{Property, path};
use crate::secrecy::Secrecy;
use crate::state::Notes;

/// The engine does not say whether a creation is part of a replacement.
const IF_IN_THE_WAY: &str = "if this replaces an object that is still in the way, set `deleteBeforeReplace` on the \
                             resource; if the resource was renamed, give it an alias";

impl Resource<'_> {
    pub async fn create(&self, inputs: &Property, seconds: f64, preview: bool) -> Result<Outcome> {
        write_only::require_values(inputs)?;
        if self.is_action() {
            return self.run_action(inputs, preview).await;
        }
        let written = to_config(inputs, &self.kind.shape).usable()?;
        let former_addresses = self.plugin.ledger.lock().note_create(self.urn);
        if preview {
            return Ok(self.preview(&self.plan(&Instance::default(), written).await?.plan, "", inputs));
        }
        let timeout = self.timeout("create", seconds).await;
        let mut config = written.clone();
        timeout.inspect(|timeout| timeout.put_in(&mut config));
        let plan = self.plan(&Instance::default(), config).await?.plan;

        self.refuse_if_cancelled()?;
        let remedy =
            "the resource may exist although the stack does not have it: look for it, then import or delete it";
        let applied = self.provider.apply(&self.kind.subject, plan).await.map_err(|error| error.remedy(remedy))?;
        let (mut instance, errors) = self.result(applied).await.map_err(|error| error.remedy(IF_IN_THE_WAY))?;
        timeout.inspect(|timeout| timeout.take_out(&mut instance.state, &written));

        let addresses = self.addresses(&instance.state);
        let remade = addresses.iter().any(|address| former_addresses.contains(address));
        if remade {
            self.plugin.note_remade(&addresses);
        }
        // As in Terraform, a resource that was created only in part is replaced by the next update.
        let notes = Notes { tainted: !errors.is_empty(), remade, ..Notes::fresh() };
        let outcome = self.outcome(&instance, None, notes.clone(), self.secrecy(inputs)).await;
        self.plugin.ledger.lock().note_live(Live { is_new: true, ..self.live(&outcome, notes, inputs, &[]) });
        Ok(Outcome { inputs: (!errors.is_empty()).then(|| self.withheld(inputs)), errors, ..outcome })
    }

    pub async fn update(&self, revision: &Revision, seconds: f64, preview: bool) -> Result<Outcome> {
        if self.is_action() {
            return self.update_action(revision, preview).await;
        }
        let Revision { id, inputs, .. } = revision;
        let (prior, mut planned) = self.plan_update(revision).await?;
        let (changes, written) = (planned.changes(&prior.instance), planned.config.clone());
        if changes {
            write_only::require_values(inputs)?;
        }
        let timeout = if changes && !preview { self.timeout("update", seconds).await } else { None };
        if let Some(timeout) = timeout {
            // In the prior state too, so that the timeout itself is no change.
            let (mut timed, mut config) = (prior.instance.clone(), planned.config);
            timeout.put_in(&mut timed.state);
            timeout.put_in(&mut config);
            planned = self.plan_ignoring(&timed, &config, &revision.ignore_changes).await?;
        }
        if let Some(cause) = planned.replacing.first() {
            let name = Some(path::write(&self.kind.shape.pulumi_path(cause))).filter(|name| !name.is_empty());
            let cause = name.map_or_else(|| "this change".to_owned(), |name| format!("the change to `{name}`"));
            return Err(Error::conflict(format!("{cause} needs a replacement, but an update in place was asked for"))
                .remedy("nothing was changed; run `pulumi up --refresh`"));
        }
        if preview {
            return Ok(self.preview(&planned.plan, id, inputs));
        }

        let mut instance = prior.instance.clone();
        if changes {
            self.refuse_if_cancelled()?;
            let (mut wanted, is_legacy) = (planned.plan.planned.clone(), planned.plan.is_legacy);
            timeout.inspect(|timeout| timeout.take_out(&mut wanted, &written));
            let applied = async { self.result(self.provider.apply(&self.kind.subject, planned.plan).await?).await };
            let errors;
            (instance, errors) = applied.await.unwrap_or_else(|error| (instance, vec![error.to_string()]));
            timeout.inspect(|timeout| timeout.take_out(&mut instance.state, &written));
            if !errors.is_empty() {
                let outcome = self.after_failed_update(revision, prior, instance, &wanted, is_legacy).await;
                return Ok(Outcome { errors, ..outcome });
            }
        }
        Ok(self.updated(revision, &instance, prior.notes).await)
    }

    /// On the state that Diff read, so that the plan is the one that was shown.
    async fn plan_update(&self, revision: &Revision) -> Result<(Prior, Planned)> {
        let shown = self.plugin.ledger.lock().note_update(self.urn, revision);
        let is_current = shown.is_some();
        let mut prior = match shown {
            Some(prior) => prior,
            None => self.prior(&revision.id, &revision.old_outputs).await?,
        };
        let planned = self.plan_revision(&mut prior, revision).await?;
        if is_current {
            return Ok((prior, planned));
        }
        match self.current(&prior, revision).await {
            Ok(Some(current)) => Ok(current),
            Ok(None) => Err(Error::stale("the object no longer exists").remedy("run `pulumi up --refresh`")),
            // With nothing to apply, the engine is retrying a failed update, of which the stored state says nothing true.
            Err(error) if prior.notes.attempted.is_some() || !planned.changes(&prior.instance) => Err(error),
            Err(_) => Ok((prior, planned)),
        }
    }

    async fn updated(&self, revision: &Revision, instance: &Instance, old: Notes) -> Outcome {
        let Revision { id, inputs, old_inputs, old_outputs, ignore_changes } = revision;
        let tainted = old.tainted && !revision.ignores_taint();
        let notes = Notes { entry: old.entry, tainted, remade: old.remade, ..Notes::default() };
        // Only the program can say that a value is no longer secret, so those that it does not set stay secret.
        let unset = old_outputs.public_entries().filter(|(key, _)| inputs.get(key).is_null());
        let unset = Property::object(unset.map(|(key, value)| (key.as_str(), value.clone())));
        let secrecy = Secrecy { marked: &[&unset], earlier: &[old_inputs, old_outputs], ..self.secrecy(inputs) };
        let mut outcome = self.outcome(instance, Some(id), notes.clone(), secrecy).await;
        if outcome.id != *id {
            let message = format!(
                "this update changed the ID from {id:?} to {:?}. Pulumi takes a new ID only in a refresh, so resources \
                 that use it still have the old one: run `pulumi up --refresh` to update them",
                outcome.id
            );
            self.plugin.engine.warn(self.urn, &message).await;
            outcome.needs_refresh = true;
        }
        self.plugin.ledger.lock().note_live(self.live(&outcome, notes, inputs, ignore_changes));
        outcome
    }

    fn live(&self, outcome: &Outcome, notes: Notes, inputs: &Property, ignore_changes: &[String]) -> Live {
        let revision = Arc::new(Revision {
            id: outcome.id.clone(),
            old_outputs: outcome.outputs.clone(),
            old_inputs: inputs.clone(),
            inputs: inputs.clone(),
            ignore_changes: ignore_changes.to_vec(),
        });
        Live { urn: self.urn.0.to_owned(), kind: self.kind.clone(), revision, entry: notes.entry, is_new: false }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.plugin.is_cancelled.load(Ordering::Relaxed)
    }

    pub(super) fn refuse_if_cancelled(&self) -> Result<()> {
        self.plugin.refuse_if_cancelled()
    }

    fn preview(&self, plan: &Plan, id: &str, inputs: &Property) -> Outcome {
        let mut outputs = to_outputs(&plan.planned, &self.kind.shape);
        self.secrecy(inputs).hide(&mut outputs, &self.kind.shape);
        Outcome { id: id.to_owned(), outputs, inputs: None, errors: Vec::new(), needs_refresh: false }
    }

    /// Fails only if there is no state to store.
    pub(super) async fn result(&self, applied: Reply<Instance>) -> Result<(Instance, Vec<String>)> {
        let Instance { mut state, private, identity } = applied.value;
        // The messages may quote a secret that the provider has just made.
        if !applied.diagnostics.is_empty() {
            self.plugin.engine.masker.learn(&to_outputs(&state, &self.kind.shape));
        }
        let problems = self.reporter().problems(applied.diagnostics).await;
        if matches!(state, Value::Null | Value::Unknown) {
            super::all_or_nothing(&problems)?;
            return Err(Error::provider(
                "the Terraform provider reported no error, but gave no state for the resource",
            ));
        }
        let mut errors: Vec<String> = problems.iter().map(ToString::to_string).collect();
        if errors.is_empty() && state.has_unknowns() {
            let unknown = self.kind.shape.parts(&state).filter(|(_, part)| part.has_unknowns());
            let names: Vec<&str> = unknown.map(|(member, _)| member.name().unwrap_or(&member.terraform)).collect();
            errors.push(format!(
                "the Terraform provider left `{}` unknown after the change, which is a fault in that provider; \
                 null is stored instead",
                names.join("`, `")
            ));
        }
        state.transform(&|part| {
            if matches!(part, Value::Unknown) {
                *part = Value::Null;
            }
        });
        Ok((Instance { state: normalized(state, &self.kind.shape), private, identity }, errors))
    }
}
