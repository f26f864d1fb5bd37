//! A resource's stored state, brought to today's schema and type.

use std::collections::BTreeSet;

use base::{Error, Result};
use terraform::{Foreign, Instance};

use super::resource::Resource;
use crate::plan::normalized;
use crate::pulumi::Property;
use crate::state;
use crate::state::{Notes, Stored};

const IF_NOT_MOVED: &str = "nothing was changed. Remove the alias, take the old resource out of the stack with \
                            `pulumi state delete`, and import its object as the new type";

#[derive(Clone)]
pub struct Prior {
    pub(super) instance: Instance,
    pub(super) notes: Notes,
    pub(super) is_exact: bool,
    pub(super) is_ours: bool,
    /// It was stored for another type, which the program names in an alias.
    pub(super) is_moved: bool,
}

impl Resource<'_> {
    /// Even state of the current version goes through the provider's upgrade, as in Terraform.
    pub async fn prior(&self, id: &str, outputs: &Property) -> Result<Prior> {
        self.opened(self.load(id, outputs)?).await
    }

    /// A state that a program wrote, and that is therefore of the current version.
    pub(super) async fn given(&self, id: &str, given: &Property) -> Result<Prior> {
        self.opened(Stored { version: self.kind.versioning.current, ..self.load(id, given)? }).await
    }

    /// For a state that does not record its type, and whose outputs fit another one better than this.
    pub(super) async fn prior_of_other_type(&self, id: &str, outputs: &Property) -> Result<Option<Prior>> {
        let Ok(stored @ Stored { type_name: None, .. }) = self.load(id, outputs) else { return Ok(None) };
        let Some(other) = self.likelier_type(outputs, stored.is_ours)? else { return Ok(None) };
        self.opened(Stored { type_name: Some(other), ..stored }).await.map(Some)
    }

    fn likelier_type(&self, outputs: &Property, lists_nulls: bool) -> Result<Option<String>> {
        let is_telling = |name: &&str| *name != "id";
        let stored: BTreeSet<&str> = outputs.public_entries().map(|(key, _)| key.as_str()).filter(is_telling).collect();
        let own = self.kind.shape.members().iter().filter_map(|member| member.name());
        let own: BTreeSet<&str> = own.filter(is_telling).collect();
        let has_strangers = !own.is_superset(&stored);
        // A state that leaves out its nulls may lack any of our names, and still be ours.
        let may_be_ours = !has_strangers && !lists_nulls;
        if own == stored || may_be_ours {
            return Ok(None);
        }
        let candidates = self.plugin.catalog()?.resources().filter(|other| {
            let names: BTreeSet<&str> = other.fields.values().map(|field| &*field.name).filter(is_telling).collect();
            let fits = if lists_nulls { names == stored } else { names.is_superset(&stored) };
            other.terraform != self.kind.subject.name && fits
        });
        Ok(candidates.min_by_key(|other| other.fields.len()).map(|other| other.terraform))
    }

    fn load(&self, id: &str, outputs: &Property) -> Result<Stored> {
        let kind = &*self.kind;
        state::load(outputs, id, kind.id_attribute.as_deref(), &kind.shape, kind.versioning)
    }

    pub(super) async fn opened(&self, mut stored: Stored) -> Result<Prior> {
        let (mut notes, is_exact, is_ours) = (std::mem::take(&mut stored.notes), stored.is_exact, stored.is_ours);
        let other_type = stored.type_name.take().filter(|name| *name != self.kind.subject.name);
        let is_moved = other_type.is_some();
        let instance = match other_type {
            Some(other_type) => self.moved(stored, other_type).await?,
            None => self.upgraded(stored).await?,
        };
        notes.attempted.take_if(|_| is_moved);
        let instance = Instance { state: normalized(instance.state, &self.kind.shape), ..instance };
        Ok(Prior { instance, notes, is_exact, is_ours, is_moved })
    }

    async fn upgraded(&self, stored: Stored) -> Result<Instance> {
        stored.check_version(self.kind.versioning)?;
        let Stored { version, json, private, identity, .. } = stored;
        let state = self.reporter().accept(self.provider.upgrade(&self.kind.subject, version, json).await?).await?;
        // Taken at its word, this would make the resource look as if it did not exist.
        if state.is_null() {
            return Err(Error::provider(format!(
                "the Terraform provider made nothing of the stored state (version {version})"
            )));
        }
        Ok(Instance { state, private, identity })
    }

    async fn moved(&self, stored: Stored, type_name: String) -> Result<Instance> {
        let refusal = format!(
            "the stack holds this resource as a {type_name}, which the Terraform provider cannot move to {}",
            self.kind.subject.name
        );
        if !self.provider.moves_state() {
            return Err(Error::provider(refusal).remedy(IF_NOT_MOVED));
        }
        let Stored { version, json, private, identity, .. } = stored;
        let source = Foreign { provider: self.provider_of(&type_name)?, type_name, version, json, private, identity };
        match self.reporter().accept(self.provider.move_state(&self.kind.subject, source).await?).await {
            Ok(instance) if !instance.state.is_null() => Ok(instance),
            Ok(_) => Err(Error::provider(refusal).remedy(IF_NOT_MOVED)),
            Err(error) => Err(Error::provider(format!("{refusal}: {error}")).remedy(IF_NOT_MOVED)),
        }
    }

    /// A type of another provider gets the address that Terraform implies from its prefix.
    fn provider_of(&self, type_name: &str) -> Result<String> {
        let prefix = |name: &'_ str| name.split('_').next().unwrap_or_default().to_owned();
        let pin = self.plugin.catalog()?.upstream.as_ref().filter(|pin| !pin.source.is_empty());
        let own = pin.filter(|_| prefix(type_name) == prefix(&self.kind.subject.name)).map(|pin| pin.source.clone());
        Ok(own.unwrap_or_else(|| format!("registry.terraform.io/hashicorp/{}", prefix(type_name))))
    }
}
