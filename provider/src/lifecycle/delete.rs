//! Delete. Where a server's create overwrites, the old resource and a live one may be the same object, and the
//! engine deletes the old one last.

use base::{Error, Result};
use terraform::{Instance, Value};

use super::ledger::Live;
use super::prior::Prior;
use super::resource::Resource;
use crate::convert::{to_config, write_only};
use crate::pulumi::{Property, Urn};
use crate::shape::Member;

const IF_IN_USE: &str = "if resources that use it are in the way, give them the option `replaceWith`, naming this \
                         one, and run `pulumi up` once without this change; or set `deleteBeforeReplace: false` here, \
                         if old and new can both exist";

/// A live resource that a delete may hit.
struct Bystander<'a> {
    resource: Resource<'a>,
    live: &'a Live,
    stored: Instance,
    /// As it was just before the delete.
    found: Option<Instance>,
}

impl Resource<'_> {
    pub async fn delete(&self, id: &str, prior: Prior, inputs: &Property, seconds: f64) -> Result<()> {
        self.refuse_if_cancelled()?;
        let stored = prior.instance;
        let (is_first, mut sharing) = {
            let mut ledger = self.plugin.ledger.lock();
            let is_first = ledger.note_delete(self.urn, self.addresses(&stored.state));
            (is_first, ledger.sharing(self.urn, &self.kind, id, self.id_as_address(&stored.state).is_some(), inputs))
        };
        sharing.retain(|live| live.entry.is_none() || live.entry != prior.notes.entry);
        if sharing.is_empty() {
            // A read that fails is no reason to keep what the program no longer wants.
            let Some(found) = self.refreshed(&stored, 0.0).await.unwrap_or(Some(stored)) else { return Ok(()) };
            let add_remedy =
                |error: Error| if is_first && error.remedy.is_none() { error.remedy(IF_IN_USE) } else { error };
            return self.destroy(found, seconds).await.map_err(add_remedy);
        }

        let _alone = self.plugin.ledger.guarded_delete.lock().await;
        let mut bystanders = Vec::new();
        for live in &sharing {
            bystanders.push(self.bystander(live).await?);
        }
        let Some(found) = self.refreshed(&stored, 0.0).await? else { return Ok(()) };
        for bystander in &bystanders {
            if self.is_same_object(&stored, &found, bystander).await {
                let message = "the old object was not deleted, as the server made no second one: it is the one that \
                               the stack now lists. To have it deleted and made anew, set `deleteBeforeReplace`";
                self.plugin.engine.warn(self.urn, message).await;
                return Ok(());
            }
        }
        // Even a delete that failed may have done part of its work.
        let destroyed = self.destroy(found, seconds).await;
        for bystander in &bystanders {
            bystander.mend().await?;
        }
        destroyed
    }

    async fn destroy(&self, found: Instance, seconds: f64) -> Result<()> {
        let (subject, reporter) = (&self.kind.subject, self.reporter());
        let mut timed = found.clone();
        self.timeout("delete", seconds).await.inspect(|timeout| timeout.put_in_instance(&mut timed));
        let plan = reporter.accept(self.provider.plan_destroy(subject, &timed).await?).await?;
        self.refuse_if_cancelled()?;
        let remedy = "the resource may be gone: run `pulumi refresh`";
        let applied = self.provider.apply(subject, plan).await.map_err(|error| error.remedy(remedy))?;
        // SDKv2 answers a failed delete with a null state too, so only the diagnostics tell.
        match reporter.accept(applied).await {
            Ok(left) if left.state.is_null() => Ok(()),
            Ok(_) => Err(Error::provider(
                "the Terraform provider reported no error, but says that the resource still exists",
            )),
            // The stack must not go on listing it.
            Err(error) if matches!(self.refreshed(&found, 0.0).await, Ok(None)) => {
                let message = format!("the object is gone, although its delete ended with an error: {error}");
                self.plugin.engine.warn(self.urn, &message).await;
                Ok(())
            }
            Err(error) => Err(error),
        }
    }

    async fn bystander<'a>(&'a self, live: &'a Live) -> Result<Bystander<'a>> {
        let resource = Resource { kind: live.kind.clone(), urn: Urn(&live.urn), ..*self };
        let stored = resource.prior(&live.revision.id, &live.revision.old_outputs).await?.instance;
        let found = resource.refreshed(&stored, 0.0).await?;
        // An earlier try at this delete may have removed it, and success would hide that.
        if found.is_none() && !live.is_new && live.urn == self.urn.0 {
            return Err(
                Error::provider("the object that replaced this one is gone").remedy("run `pulumi up --refresh`")
            );
        }
        Ok(Bystander { resource, live, stored, found })
    }

    /// Equal IDs do not prove it: an ID may be a constant, or leave out the namespace that the object is in.
    async fn is_same_object(&self, stored: &Instance, old: &Instance, other: &Bystander<'_>) -> bool {
        let (kind, shape) = (&*self.kind, &self.kind.shape);
        let is_comparable = |new: &&Instance| {
            let identities_differ =
                old.identity.as_ref().zip(new.identity.as_ref()).is_some_and(|(old, new)| old != new);
            other.live.kind.subject.name == kind.subject.name
                && kind.id(&old.state) == kind.id(&new.state)
                && !identities_differ
        };
        let Some(new) = other.found.as_ref().filter(is_comparable) else { return false };
        let differs = |name: &str| !old.state.get(name).same(new.state.get(name));
        let was_overwritten = shape.parts(&stored.state).any(|(member, before)| {
            member.is_input
                && !before.is_zero()
                && !before.same(old.state.get(&member.terraform))
                && !differs(&member.terraform)
        });
        // What a read leaves as it was, such as a password, may differ. What the server computed may not.
        let is_given =
            |member: &Member| member.name().is_some_and(|name| !other.live.revision.inputs.get(name).is_null());
        let is_computed = |member: &&Member| !member.is_input || member.computed && !is_given(member);
        let computed_differs = shape.members().iter().filter(is_computed).any(|member| differs(&member.terraform));
        if old.state.same(&new.state) {
            return true;
        }
        let looks_like_one_object = was_overwritten || !computed_differs;
        looks_like_one_object && !self.is_told_apart(old, other).await
    }

    /// Whether the provider could not turn `old` into the other by an update.
    async fn is_told_apart(&self, old: &Instance, other: &Bystander<'_>) -> bool {
        let config = to_config(&other.live.revision.inputs, &self.kind.shape).config;
        self.try_plan(old, config).await.map_or(true, |reply| !reply.value.replacing.is_empty())
    }
}

impl Bystander<'_> {
    /// Puts back what the delete took. This goes on even if the run is cancelled.
    async fn mend(&self) -> Result<()> {
        let (resource, revision) = (&self.resource, &self.live.revision);
        let Some(before) = &self.found else { return Ok(()) };
        let harmed = |error: Error| {
            Error::provider(format!(
                "this delete may have harmed `{}`, which could not be put back: {error}",
                resource.urn.name()
            ))
            .remedy("run `pulumi up --refresh`")
        };
        let left = resource.refreshed(before, 0.0).await.map_err(harmed)?;
        if left.as_ref().is_some_and(|left| left.state.same(&before.state)) {
            return Ok(());
        }
        let Some(restored) = self.restore(left).await.map_err(harmed)? else { return Ok(()) };
        if resource.kind.id(&restored.state) != resource.kind.id(&self.stored.state) {
            // The stack cannot be told of it, so it would be left behind.
            resource.destroy(restored, 0.0).await.map_err(harmed)?;
            return Err(harmed(Error::provider(format!("it came back with another ID than {:?}", revision.id))));
        }
        let message = "deleting the old object removed part or all of this one, so it was written again. \
                       `deleteBeforeReplace` avoids that";
        let is_stale = !restored.state.same_but_for_zeros(&self.stored.state);
        let advice = if is_stale { ". Some of its outputs have changed: run `pulumi up --refresh`" } else { "" };
        resource.plugin.engine.warn(resource.urn, &format!("{message}{advice}")).await;
        Ok(())
    }

    /// `None` if what is left is still as the program says.
    async fn restore(&self, left: Option<Instance>) -> Result<Option<Instance>> {
        let (resource, revision) = (&self.resource, &self.live.revision);
        let config: Value = to_config(&revision.inputs, &resource.kind.shape).usable()?;
        let mut update = None;
        if let Some(left) = &left {
            let planned = resource.plan_ignoring(left, &config, &revision.ignore_changes).await?;
            if !planned.changes(left) {
                return Ok(None);
            }
            update = Some(planned).filter(|planned| planned.replacing.is_empty());
        }
        write_only::require_values(&revision.inputs)?;
        let plan = match update {
            Some(planned) => planned.plan,
            None => resource.plan(&Instance::default(), config).await?.plan,
        };
        let (restored, errors) = resource.result(resource.provider.apply(&resource.kind.subject, plan).await?).await?;
        if errors.is_empty() { Ok(Some(restored)) } else { Err(Error::provider(errors.join("\n"))) }
    }
}
