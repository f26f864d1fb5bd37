//! The truth about a resource whose stored state may not be it. Providers count on Terraform to read every resource
//! before it plans. Pulumi does not, so we read before every change.

use std::collections::BTreeMap;

use base::Result;
use terraform::schema::Type;
use terraform::{Instance, Value};

use super::planning::Planned;
use super::prior::Prior;
use super::resource::Resource;
use super::{Outcome, Revision};
use crate::secrecy::Secrecy;
use crate::state::Notes;

impl Resource<'_> {
    /// The resource as it is now, and the plan from there. `None` if it is gone.
    pub(super) async fn current(&self, stored: &Prior, revision: &Revision) -> Result<Option<(Prior, Planned)>> {
        let Some(instance) = self.refreshed(&stored.instance, 0.0).await? else { return Ok(None) };
        let mut current = Prior { instance, ..stored.clone() };
        let planned = self.plan_revision(&mut current, revision).await?;
        Ok(Some(self.undoing_attempt(&current, &planned, revision).await.unwrap_or((current, planned))))
    }

    /// A failed update may have written a value that no read shows, such as a password. If the program has since gone
    /// back to the old one, this plan writes that again.
    async fn undoing_attempt(
        &self,
        current: &Prior,
        planned: &Planned,
        revision: &Revision,
    ) -> Option<(Prior, Planned)> {
        let state = &current.instance.state;
        let mut doubtful = self.attempted(&current.notes);
        doubtful
            .retain(|name, tried| state.get(name).same(planned.plan.planned.get(name)) && !state.get(name).same(tried));
        if doubtful.is_empty() {
            return None;
        }
        let mut asked = current.instance.clone();
        doubtful.iter().for_each(|(name, tried)| asked.state.set(name, tried.clone()));
        let found = self.refreshed(&asked, 0.0).await.ok()??;

        let mut assumed = current.clone();
        let unread = doubtful.into_iter().filter(|(name, tried)| found.state.get(name).same(tried));
        unread.for_each(|(name, tried)| assumed.instance.state.set(&name, tried));
        let plan = self.plan_revision(&mut assumed, revision).await.ok()?;
        (plan.replacing == planned.replacing).then_some((assumed, plan))
    }

    /// What today's schema cannot read is left out.
    fn attempted(&self, notes: &Notes) -> BTreeMap<String, Value> {
        let (Some(json), Type::Object(types)) = (&notes.attempted, &self.kind.subject.ty) else {
            return BTreeMap::new();
        };
        let raw: BTreeMap<String, &serde_json::value::RawValue> = serde_json::from_str(json).unwrap_or_default();
        let typed =
            |(name, ty): (&String, &Type)| Some((name.clone(), Value::from_json(raw.get(name)?.get(), ty).ok()?));
        types.iter().filter_map(typed).collect()
    }

    /// SDKv2 reports the values that it was asked for, whether or not it wrote them. So the old ones are kept until a
    /// read says otherwise, and the next update reads first.
    pub(super) async fn after_failed_update(
        &self,
        revision: &Revision,
        prior: Prior,
        mut reported: Instance,
        wanted: &Value,
        is_legacy: bool,
    ) -> Outcome {
        let mut attempted = self.attempted(&prior.notes);
        for (member, old) in self.kind.shape.parts(&prior.instance.state).filter(|(member, _)| member.is_input) {
            let tried = wanted.get(&member.terraform);
            if !old.same(tried) && !tried.has_unknowns() {
                attempted.insert(member.terraform.clone(), tried.clone());
            }
            if is_legacy && !old.same(tried) {
                reported.state.set(&member.terraform, old.clone());
            }
        }
        let instance = self.first_found([reported, prior.instance]).await;
        let notes = Notes { attempted: serde_json::to_string(&attempted).ok(), ..prior.notes };
        let Revision { id, inputs, old_inputs, old_outputs, .. } = revision;
        let secrecy = Secrecy { marked: &[old_outputs], earlier: &[old_inputs], ..self.secrecy(inputs) };
        Outcome { inputs: Some(self.withheld(inputs)), ..self.outcome(&instance, Some(id), notes, secrecy).await }
    }

    /// A rename that failed may leave the provider with an ID that nothing has.
    async fn first_found(&self, [reported, old]: [Instance; 2]) -> Instance {
        if self.is_cancelled() {
            return reported;
        }
        match self.refreshed(&reported, 0.0).await {
            Ok(Some(found)) => found,
            Ok(None) => self.refreshed(&old, 0.0).await.ok().flatten().unwrap_or(reported),
            Err(_) => reported,
        }
    }
}
