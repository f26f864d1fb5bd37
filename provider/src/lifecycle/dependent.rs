//! The engine's question before it deletes a resource first: must this dependent go too? It deletes at once every one
//! that says yes, so the answer is yes only where Terraform would replace it as well.

use std::sync::Arc;

use base::Result;
use terraform::{Instance, Step};
use tokio::sync::OnceCell;

use super::Revision;
use super::resource::{Resource, ResourceType};
use crate::convert::to_config;
use crate::diff::Change;
use crate::pulumi::Property;
use crate::replacement::{Fate, with_changing_parts};

/// A resource that is about to be replaced.
pub struct Doomed {
    kind: Arc<ResourceType>,
    old: Arc<Revision>,
    /// Its successor's.
    inputs: Property,
    /// Planned only if the engine asks about a dependent.
    fate: OnceCell<Fate>,
}

impl Doomed {
    pub fn new(kind: Arc<ResourceType>, old: Arc<Revision>, inputs: Property) -> Self {
        Self { kind, old, inputs, fate: OnceCell::new() }
    }
}

impl Resource<'_> {
    /// A failure is no reason to delete anything. The dependent's real diff will meet it again.
    pub(super) async fn diff_dependent(&self, asked: &Arc<Revision>) -> Vec<Change> {
        let changes = self.certain_changes(asked).await.unwrap_or_default();
        if !changes.iter().any(|change| change.replaces) {
            self.plugin.note_spared(&asked.id);
        }
        changes
    }

    async fn certain_changes(&self, asked: &Arc<Revision>) -> Result<Vec<Change>> {
        let doomed = self.plugin.ledger.lock().doomed.clone();
        let mut fates = Vec::new();
        for doomed in &doomed {
            let resource = Resource { kind: doomed.kind.clone(), ..*self };
            fates.push(doomed.fate.get_or_try_init(|| resource.fate(doomed)).await?);
        }
        let inputs = with_changing_parts(&asked.old_inputs, &asked.inputs, &fates);
        if !inputs.has_unknowns() {
            return Ok(Vec::new());
        }

        let revision = Revision { inputs, ..(**asked).clone() };
        let mut prior = self.prior(&revision.id, &revision.old_outputs).await?;
        let mut planned = self.plan_revision(&mut prior, &revision).await?;
        // Any other cause is for the real diff to judge, with the program's new inputs and a read.
        let is_due_to_the_doomed = |path: &Vec<Step>| planned.config.at(path).has_unknowns();
        planned.replacing = planned.replacing.iter().filter(|path| is_due_to_the_doomed(path)).cloned().collect();
        let changes = self.planned_changes(&prior, &planned, &revision);
        if !planned.replacing.is_empty() {
            self.plugin.ledger.lock().doomed.push(Arc::new(Doomed::new(
                self.kind.clone(),
                asked.clone(),
                revision.inputs,
            )));
        }
        Ok(changes)
    }

    async fn fate(&self, doomed: &Doomed) -> Result<Fate> {
        let (shape, old) = (&self.kind.shape, &doomed.old);
        let state = self.prior(&old.id, &old.old_outputs).await?.instance.state;
        let mut inputs = doomed.inputs.clone();
        let mut made_up = vec![old.id.as_str()];
        for member in self.generated(&doomed.inputs).into_iter().filter(|member| member.is_auto_named()) {
            made_up.extend(state.get(&member.terraform).texts());
            inputs.set(member.name().unwrap_or_default(), Property::Unknown);
        }
        let config = to_config(&inputs, shape).usable()?;
        let reply = self.try_plan(&Instance::default(), config).await?;
        if reply.diagnostics.iter().any(|found| found.is_error) {
            return Ok(Fate::default());
        }
        Ok(Fate::new(&state, &reply.value.plan.planned, &made_up, shape))
    }
}
