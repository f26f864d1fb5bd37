//! The planning that Diff, Create and Update share.

use base::{Error, Result};
use terraform::{Instance, Plan, Reply, Step, Value};

use super::prior::Prior;
use super::resource::Resource;
use crate::convert::{generated_names, settable, to_config, write_only};
use crate::plan::ignore::keep_prior;
use crate::plan::{forced, is_write_only, keep_unknown_blocks, normalized, proposed, replacing, settle_empties};
use crate::pulumi::Property;
use crate::shape::{Member, Shape};
use crate::state::META;

/// New inputs for a resource that exists.
#[derive(Clone)]
pub struct Revision {
    pub id: String,
    pub old_outputs: Property,
    pub old_inputs: Property,
    pub inputs: Property,
    pub ignore_changes: Vec<String>,
}

impl Revision {
    /// How a program keeps an object whose creation failed halfway.
    pub(super) fn ignores_taint(&self) -> bool {
        self.ignore_changes.iter().any(|path| path == META)
    }
}

pub(super) struct Planned {
    pub plan: Plan,
    pub config: Value,
    /// If there is any such path, the plan must not be applied.
    pub replacing: Vec<Vec<Step>>,
}

impl Planned {
    fn new(plan: Plan, prior: &Value, config: Value, shape: &Shape) -> Self {
        let mut replacing = replacing(&plan.requires_replace, prior, &plan.planned, shape);
        replacing.extend(forced(prior, &plan.planned, &config, shape));
        Self { plan, config, replacing }
    }

    pub fn changes(&self, prior: &Instance) -> bool {
        !self.replacing.is_empty() || !prior.state.same(&self.plan.planned)
    }
}

impl Resource<'_> {
    /// The top-level members whose values in `inputs` the program did not write.
    pub(super) fn generated(&self, inputs: &Property) -> Vec<&Member> {
        generated_names(inputs).filter_map(|name| self.kind.shape.member_named(name)).collect()
    }

    pub(super) async fn plan_revision(&self, prior: &mut Prior, revision: &Revision) -> Result<Planned> {
        let shape = &self.kind.shape;
        let mut config = to_config(&revision.inputs, shape).usable()?;
        // A name that we made up never changes a resource that exists, whatever its inputs once lacked.
        for member in self.generated(&revision.inputs).into_iter().filter(|member| member.is_auto_named()) {
            let current = prior.instance.state.get(&member.terraform);
            if !current.is_zero() {
                config.set(&member.terraform, current.clone());
            } else if !member.required {
                config.set(&member.terraform, Value::Null);
            }
        }
        if !prior.is_exact {
            let has_inputs = revision.old_inputs.entries().next().is_some();
            let made_by = if has_inputs { &to_config(&revision.old_inputs, shape).config } else { &config };
            settle_empties(&mut prior.instance.state, made_by, shape);
        }
        let mut planned = self.plan_ignoring(&prior.instance, &config, &revision.ignore_changes).await?;
        // The provider takes a value that we no longer have for one that has changed.
        if write_only::lacks_values(&revision.inputs) {
            planned.replacing.retain(|path| !is_write_only(path, shape));
        }
        Ok(planned)
    }

    /// The engine has put the old inputs at the ignored paths. The state's values take their place only if
    /// the plan still changes there, because a state may hold just a hash of its input.
    pub(super) async fn plan_ignoring(&self, prior: &Instance, config: &Value, ignored: &[String]) -> Result<Planned> {
        let shape = &self.kind.shape;
        let restored = |value: &Value| keep_prior(value, &prior.state, shape, ignored);
        let has_drifted = |planned: &Value| restored(planned).canonical() != planned.canonical();
        let mut reply = self.try_plan(prior, config.clone()).await?;
        let failed = reply.diagnostics.iter().any(|found| found.is_error);
        let leaves_them_alone = || !failed && !has_drifted(&reply.value.plan.planned);
        if ignored.is_empty() || leaves_them_alone() {
            return self.accept_plan(reply).await;
        }
        reply = self.try_plan(prior, settable(&restored(config), shape)).await?;
        let Planned { mut plan, config, .. } = self.accept_plan(reply).await?;
        if plan.is_legacy && has_drifted(&plan.planned) {
            plan.amend(restored(&plan.planned), &self.kind.subject)?;
        }
        Ok(Planned::new(plan, &prior.state, config, shape))
    }

    pub(super) async fn plan(&self, prior: &Instance, config: Value) -> Result<Planned> {
        self.accept_plan(self.try_plan(prior, config).await?).await
    }

    async fn accept_plan(&self, reply: Reply<Planned>) -> Result<Planned> {
        let planned = self.reporter().accept(reply).await?;
        // Applying a null plan would destroy the resource.
        if planned.plan.planned.is_null() {
            return Err(Error::provider(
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
        Ok(Reply { value: Planned::new(plan, &prior.state, config, shape), diagnostics })
    }
}
