//! Diff, and the planning that it shares with Create and Update.

use super::resource::{Prior, Resource};
use crate::error::{Error, Result};
use crate::provider::convert::{GENERATED, settable, to_config, to_outputs};
use crate::provider::diff::{self, Change, Sides, Verb};
use crate::provider::plan::ignore::keep_prior;
use crate::provider::plan::{keep_unknown_blocks, normalized, proposed, replacing, settle_empties};
use crate::provider::pulumi::Property;
use crate::provider::state::META;
use crate::terraform::{Instance, Plan, Reply, Step, Value};

/// New inputs for a resource that exists.
pub struct Revision {
    pub id: String,
    pub old_outputs: Property,
    pub old_inputs: Property,
    pub inputs: Property,
    pub ignore_changes: Vec<String>,
}

pub(super) struct Planned {
    pub plan: Plan,
    pub config: Value,
    /// If there is any such path, the plan must not be applied.
    pub replacing: Vec<Vec<Step>>,
}

impl Planned {
    pub fn changes(&self, prior: &Instance) -> bool {
        !self.replacing.is_empty() || !prior.state.same(&self.plan.planned)
    }
}

impl Resource<'_> {
    pub async fn diff(&self, revision: &Revision) -> Result<Vec<Change>> {
        let shape = &self.kind.shape;
        let (prior, planned) = self.plan_revision(revision).await?;
        let sides = Sides {
            prior: &prior.instance.state,
            planned: &planned.plan.planned,
            old_config: &to_config(&revision.old_inputs, shape).config,
            config: &planned.config,
        };
        let mut changes = diff::changes(sides, &planned.replacing, shape);
        if prior.is_tainted {
            changes.push(Change::of_property(META, Verb::Update, true));
        }
        if prior.is_ours && changes.is_empty() {
            let current = to_outputs(&prior.instance.state, shape);
            changes = diff::outdated(&revision.old_outputs, &current, &revision.inputs, shape);
        }
        Ok(diff::public(changes, &[&revision.inputs, &revision.old_inputs, &revision.old_outputs]))
    }

    pub(super) async fn plan_revision(&self, revision: &Revision) -> Result<(Prior, Planned)> {
        let shape = &self.kind.shape;
        let mut prior = self.prior(&revision.id, &revision.old_outputs).await?;
        let mut config = to_config(&revision.inputs, shape).usable()?;
        // A name that we made up never changes a resource that exists, whatever its inputs once lacked.
        for name in revision.inputs.get(GENERATED).items().iter().filter_map(Property::as_str) {
            let named =
                shape.member_named(name).filter(|member| member.field.iter().any(|field| field.auto_name.is_some()));
            if let Some(member) = named {
                let current = prior.instance.state.get(&member.terraform);
                if !current.is_zero() {
                    config.set(&member.terraform, current.clone());
                } else if !member.required {
                    config.set(&member.terraform, Value::Null);
                }
            }
        }
        if !prior.is_exact {
            let has_inputs = revision.old_inputs.entries().next().is_some();
            let made_by = if has_inputs { &to_config(&revision.old_inputs, shape).config } else { &config };
            settle_empties(&mut prior.instance.state, made_by, shape);
        }

        let mut planned = self.plan_ignoring(&prior.instance, &config, &revision.ignore_changes).await?;
        // The replacement may be only for something lost from a rebuilt state, which the provider can read again.
        if !prior.is_exact
            && !planned.replacing.is_empty()
            && let Some(fresh) = self.refreshed(&prior.instance, 0.0).await?
        {
            prior.instance = fresh;
            planned = self.plan_ignoring(&prior.instance, &config, &revision.ignore_changes).await?;
        }
        Ok((prior, planned))
    }

    /// The engine has put the old inputs at the ignored paths. The state's values take their place only if
    /// the plan still changes there, because a state may hold just a hash of its input.
    pub(super) async fn plan_ignoring(&self, prior: &Instance, config: &Value, ignored: &[String]) -> Result<Planned> {
        let shape = &self.kind.shape;
        let restored = |value: &Value| keep_prior(value, &prior.state, shape, ignored);
        let has_drifted = |planned: &Value| restored(planned).canonical() != planned.canonical();
        let mut reply = self.try_plan(prior, config.clone()).await?;
        let failed = reply.diagnostics.iter().any(|found| found.is_error);
        if ignored.is_empty() || !failed && !has_drifted(&reply.value.plan.planned) {
            return self.accept_plan(reply).await;
        }
        reply = self.try_plan(prior, settable(&restored(config), shape)).await?;
        let Planned { mut plan, config, .. } = self.accept_plan(reply).await?;
        if plan.is_legacy && has_drifted(&plan.planned) {
            plan.amend(restored(&plan.planned), &self.kind.subject)?;
        }
        Ok(Planned { replacing: replacing(&plan.requires_replace, &prior.state, &plan.planned, shape), plan, config })
    }

    pub(super) async fn plan(&self, prior: &Instance, config: Value) -> Result<Planned> {
        self.accept_plan(self.try_plan(prior, config).await?).await
    }

    async fn accept_plan(&self, reply: Reply<Planned>) -> Result<Planned> {
        let planned = self.reporter().accept(reply).await?;
        // Applying a null plan would destroy the resource.
        if planned.plan.planned.is_null() {
            return Err(Error::new(
                "the Terraform provider planned no resource at all; this is a fault in that provider",
            ));
        }
        Ok(planned)
    }

    pub(super) async fn try_plan(&self, prior: &Instance, config: Value) -> Result<Reply<Planned>> {
        let shape = &self.kind.shape;
        let proposed = proposed(&prior.state, &config, shape);
        let Reply { value: mut plan, diagnostics } =
            self.provider.plan(&self.kind.subject, prior, &proposed, &config).await?;
        plan.planned = normalized(plan.planned, shape);
        keep_unknown_blocks(&mut plan.planned, &config, shape);
        let replacing = replacing(&plan.requires_replace, &prior.state, &plan.planned, shape);
        Ok(Reply { value: Planned { plan, config, replacing }, diagnostics })
    }
}
