//! Create, Update and Delete. Whatever exists after an apply is reported, however the apply went.

use super::resource::Resource;
use super::{Outcome, Revision};
use crate::error::{Error, Result};
use crate::provider::convert::{secrets, to_config, to_outputs};
use crate::provider::plan::normalized;
use crate::provider::pulumi::{Property, path};
use crate::terraform::{Instance, Plan, Reply, Value};

impl Resource<'_> {
    pub async fn create(&self, inputs: &Property, seconds: f64, preview: bool) -> Result<Outcome> {
        let written = to_config(inputs, &self.kind.shape).usable()?;
        if preview {
            return Ok(self.preview(&self.plan(&Instance::default(), written).await?.plan, "", inputs));
        }
        let timeout = self.timeout("create", seconds).await;
        let mut config = written.clone();
        timeout.inspect(|timeout| timeout.put_in(&mut config));
        let plan = self.plan(&Instance::default(), config).await?.plan;

        let remedy =
            "the resource may exist although the stack does not have it: look for it, then import or delete it";
        let applied = self.apply(plan, remedy).await?;
        let (mut instance, errors) = self.result(applied).await?;
        timeout.inspect(|timeout| timeout.take_out(&mut instance.state, &written));
        // As in Terraform, a resource that was created only in part is replaced by the next update.
        let outcome = self.outcome(&instance, None, !errors.is_empty(), &[inputs]).await;
        Ok(Outcome { inputs: (!errors.is_empty()).then(|| inputs.clone()), errors, ..outcome })
    }

    pub async fn update(&self, revision: &Revision, seconds: f64, preview: bool) -> Result<Outcome> {
        let Revision { id, inputs, .. } = revision;
        let (mut prior, mut planned) = self.plan_revision(revision).await?;
        let changes = planned.changes(&prior.instance);
        let written = planned.config.clone();
        // Terraform's refresh would have brought it. Only the identity is taken, so the plan stays the one shown.
        if changes && !preview && self.provider.lacks_identity(&self.kind.subject, &prior.instance).await {
            prior.instance.identity = self.refreshed(&prior.instance, 0.0).await?.and_then(|found| found.identity);
            planned = self.plan_ignoring(&prior.instance, &written, &revision.ignore_changes).await?;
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
            return Err(Error::new(format!("{cause} needs a replacement, but an update in place was asked for"))
                .remedy("run the update again; nothing was changed"));
        }
        if preview {
            return Ok(self.preview(&planned.plan, id, inputs));
        }
        if !changes {
            return Ok(self.outcome(&prior.instance, Some(id), prior.is_tainted, &[inputs]).await);
        }

        let remedy = "the resource may have changed in part: run `pulumi refresh`";
        let applied = self.apply(planned.plan, remedy).await?;
        let (mut instance, errors) = self.result(applied).await?;
        timeout.inspect(|timeout| timeout.take_out(&mut instance.state, &written));
        // After a failure the state may still hold the old values, and with them the old secrets.
        let marked: &[_] = if errors.is_empty() { &[inputs] } else { &[inputs, &revision.old_outputs] };
        let outcome = self.outcome(&instance, Some(id), prior.is_tainted, marked).await;
        Ok(Outcome { inputs: Some(inputs.clone()), errors, ..outcome })
    }

    pub async fn delete(&self, id: &str, outputs: &Property, seconds: f64) -> Result<()> {
        let (subject, reporter) = (&self.kind.subject, self.reporter());
        let mut prior = self.prior(id, outputs).await?.instance;
        self.timeout("delete", seconds).await.inspect(|timeout| timeout.put_in_instance(&mut prior));
        let plan = reporter.accept(self.provider.plan_destroy(subject, &prior).await?).await?;
        // SDKv2 answers a failed delete with a null state too, so only the diagnostics tell.
        let left = reporter.accept(self.apply(plan, "the resource may be gone: run `pulumi refresh`").await?).await?;
        if !left.state.is_null() {
            return Err(Error::new(
                "the Terraform provider reported no error, but says that the resource still exists",
            ));
        }
        Ok(())
    }

    /// `remedy` is for a provider that dies halfway.
    async fn apply(&self, plan: Plan, remedy: &str) -> Result<Reply<Instance>> {
        // The provider stops only the calls that it has, so one that began now would run to its end.
        if self.interruptions.has_changed().unwrap_or_default() {
            return Err(Error::new("cancelled before anything was changed"));
        }
        self.provider.apply(&self.kind.subject, plan).await.map_err(|error| error.remedy(remedy))
    }

    fn preview(&self, plan: &Plan, id: &str, inputs: &Property) -> Outcome {
        let mut outputs = to_outputs(&plan.planned, &self.kind.shape);
        secrets::copy_marks(&mut outputs, inputs, &self.kind.shape);
        Outcome { id: id.to_owned(), outputs, inputs: None, errors: Vec::new() }
    }

    /// Fails only if there is no state to store.
    async fn result(&self, applied: Reply<Instance>) -> Result<(Instance, Vec<String>)> {
        let Instance { mut state, private, identity } = applied.value;
        // The messages may quote a secret that the provider has just made.
        if !applied.diagnostics.is_empty() {
            self.engine.masker.learn(&to_outputs(&state, &self.kind.shape));
        }
        let problems = self.reporter().problems(applied.diagnostics).await;
        if matches!(state, Value::Null | Value::Unknown) {
            super::all_or_nothing(&problems)?;
            return Err(Error::new("the Terraform provider reported no error, but gave no state for the resource"));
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
