//! One resource during one call, and the steps that all of its calls share.

use std::sync::Arc;

use tokio::sync::watch;

use super::{Outcome, Reporter};
use crate::error::{Error, Result};
use crate::mapping::MISSING_ID;
use crate::provider::catalog::Catalog;
use crate::provider::plan::normalized;
use crate::provider::plan::timeouts::Timeout;
use crate::provider::pulumi::{Engine, Property, Urn};
use crate::provider::shape::Shape;
use crate::provider::state::{self, Versioning};
use crate::terraform::{Instance, Provider, Subject, Value};

/// A resource type.
pub struct Kind {
    pub subject: Subject,
    pub shape: Shape,
    versioning: Versioning,
    id_attribute: Option<String>,
    create_before_delete: bool,
}

impl Kind {
    pub fn new(token: &str, catalog: &Catalog, provider: &Provider) -> Result<Self> {
        let mapped = catalog.resource(token)?;
        let schema = provider.schemas.resource(&mapped.terraform)?;
        Ok(Self {
            shape: Shape::of_resource(&schema.block, &mapped.fields, &catalog.objects(mapped.fields.values())?),
            subject: Subject { name: mapped.terraform, ty: schema.block.implied_type() },
            versioning: Versioning::of(&schema),
            id_attribute: mapped.id,
            create_before_delete: mapped.create_before_delete,
        })
    }

    /// The Pulumi ID that a state gives, if any.
    pub fn id(&self, state: &Value) -> Option<String> {
        match state.get(self.id_attribute.as_ref()?).plain() {
            Value::String(text) if !text.is_empty() => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            Value::Bool(flag) => Some(flag.to_string()),
            _ => None,
        }
    }
}

pub struct Resource<'a> {
    pub(super) engine: &'a Engine,
    pub(super) provider: &'a Provider,
    pub(super) kind: Arc<Kind>,
    pub(super) urn: Urn<'a>,
    /// Changes if the run is cancelled during this call.
    pub(super) interruptions: watch::Receiver<()>,
}

/// Stored state in today's schema.
pub(super) struct Prior {
    pub instance: Instance,
    pub is_tainted: bool,
    pub is_exact: bool,
    pub is_ours: bool,
}

impl Resource<'_> {
    pub fn deletes_first(&self) -> bool {
        !self.kind.create_before_delete
    }

    pub(super) fn reporter(&self) -> Reporter<'_> {
        Reporter { engine: self.engine, urn: self.urn, shape: &self.kind.shape }
    }

    /// Even state of the current version goes through the provider's upgrade, as in Terraform.
    pub(super) async fn prior(&self, id: &str, outputs: &Property) -> Result<Prior> {
        let kind = &*self.kind;
        let stored = state::load(outputs, id, kind.id_attribute.as_deref(), &kind.shape, kind.versioning)?;
        self.upgraded(stored).await
    }

    /// A state that a program wrote, and that is therefore of the current version.
    pub(super) async fn given(&self, id: &str, given: &Property) -> Result<Prior> {
        let kind = &*self.kind;
        let stored = state::load(given, id, kind.id_attribute.as_deref(), &kind.shape, kind.versioning)?;
        self.upgraded(state::Stored { version: kind.versioning.current, ..stored }).await
    }

    async fn upgraded(&self, stored: state::Stored) -> Result<Prior> {
        let state::Stored { version, json, private, identity, is_tainted, is_exact, is_ours } = stored;
        let state = self.reporter().accept(self.provider.upgrade(&self.kind.subject, version, json).await?).await?;
        // Taken at its word, this would make the resource look as if it did not exist.
        if state.is_null() {
            return Err(Error::new(format!(
                "the Terraform provider made nothing of the stored state (version {version})"
            )));
        }
        let instance = Instance { state: normalized(state, &self.kind.shape), private, identity };
        Ok(Prior { instance, is_tainted, is_exact, is_ours })
    }

    /// `None` if the resource is gone.
    pub(super) async fn refreshed(&self, instance: &Instance, seconds: f64) -> Result<Option<Instance>> {
        let timeout = self.timeout("read", seconds).await;
        let mut asked = instance.clone();
        timeout.inspect(|timeout| timeout.put_in_instance(&mut asked));
        let mut found = self.reporter().accept(self.provider.read(&self.kind.subject, &asked).await?).await?;
        timeout.inspect(|timeout| timeout.take_out(&mut found.state, &instance.state));
        Ok((!found.state.is_null()).then(|| Instance { state: normalized(found.state, &self.kind.shape), ..found }))
    }

    /// Zero seconds means that the program set none.
    pub(super) async fn timeout(&self, operation: &'static str, seconds: f64) -> Option<Timeout<'_>> {
        if seconds <= 0.0 {
            return None;
        }
        let timeout = Timeout::new(&self.kind.shape, operation, seconds);
        if timeout.is_none() {
            let name = &self.kind.subject.name;
            let message = format!("customTimeouts.{operation} has no effect: {name} takes no {operation} timeout");
            self.engine.warn(self.urn, &message).await;
        }
        timeout
    }

    /// Pulumi cannot store a resource without an ID, so `known_id` stands in, or else a constant.
    pub(super) async fn outcome(
        &self,
        instance: &Instance,
        known_id: Option<&str>,
        is_tainted: bool,
        marked: &[&Property],
    ) -> Outcome {
        self.reporter().warn_of_fractions(&instance.state).await;
        Outcome {
            id: self.kind.id(&instance.state).unwrap_or_else(|| known_id.unwrap_or(MISSING_ID).to_owned()),
            outputs: state::store(instance, &self.kind.shape, self.kind.versioning.current, is_tainted, marked),
            inputs: None,
            errors: Vec::new(),
        }
    }
}
