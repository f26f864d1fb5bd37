//! One resource during one call, and the steps that all of its calls share.

use std::sync::Arc;

use base::Result;
use mapping::{MISSING_ID, MemberKind};
use terraform::{Instance, Provider, Subject, Value};

use super::{Outcome, Plugin, Reporter};
use crate::catalog::Catalog;
use crate::convert::write_only;
use crate::plan::normalized;
use crate::plan::timeouts::Timeout;
use crate::pulumi::{Property, Urn};
use crate::secrecy::Secrecy;
use crate::shape::Shape;
use crate::state;
use crate::state::{Label, Notes, Versioning};

/// A resource type, or an action.
pub struct ResourceType {
    pub member: MemberKind,
    pub subject: Subject,
    pub shape: Shape,
    pub versioning: Versioning,
    pub id_attribute: Option<String>,
    pub create_before_delete: Option<bool>,
    pub always_refresh: bool,
}

impl ResourceType {
    pub fn new(token: &str, catalog: &Catalog, provider: &dyn Provider) -> Result<Self> {
        let mapped = catalog.resource(token)?;
        let schema = provider.schema(mapped.kind, &mapped.terraform)?;
        Ok(Self {
            member: mapped.kind,
            subject: Subject { name: mapped.terraform, ty: schema.block.implied_type() },
            versioning: Versioning::of(&schema),
            shape: Shape::of_member(
                mapped.kind,
                schema.block,
                &mapped.fields,
                &catalog.objects(mapped.fields.values())?,
            ),
            id_attribute: mapped.id,
            create_before_delete: mapped.create_before_delete,
            always_refresh: mapped.always_refresh,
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
    pub(super) plugin: &'a Plugin,
    pub(super) provider: &'a dyn Provider,
    pub(super) kind: Arc<ResourceType>,
    pub(super) urn: Urn<'a>,
}

impl Resource<'_> {
    pub fn is_action(&self) -> bool {
        self.kind.member == MemberKind::Action
    }

    /// Inputs as the stack may hold them.
    pub(super) fn withheld(&self, inputs: &Property) -> Property {
        write_only::withheld(inputs, &self.kind.shape)
    }

    /// Inputs from the engine, with the write-only values that their check kept back.
    pub fn restored(&self, inputs: Property) -> Property {
        match self.plugin.ledger.lock().held(self.urn) {
            Some(checked) => write_only::restored(&inputs, checked, &self.kind.shape),
            None => inputs,
        }
    }

    pub(super) fn reporter(&self) -> Reporter<'_> {
        Reporter::new(&self.plugin.engine, self.urn, &self.kind.shape)
    }

    pub(super) fn secrecy<'a>(&'a self, inputs: &'a Property) -> Secrecy<'a> {
        Secrecy { inputs, marked: &[], earlier: &[], settings: self.plugin.secret_settings() }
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
            self.plugin.engine.warn(self.urn, &message).await;
        }
        timeout
    }

    /// Pulumi cannot store a resource without an ID, so `known_id` stands in, or else a constant.
    pub(super) async fn outcome(
        &self,
        instance: &Instance,
        known_id: Option<&str>,
        notes: Notes,
        secrecy: Secrecy<'_>,
    ) -> Outcome {
        self.reporter().warn_of_fractions(&instance.state).await;
        let id = self.kind.id(&instance.state).unwrap_or_else(|| known_id.unwrap_or(MISSING_ID).to_owned());
        let label = Label { type_name: &self.kind.subject.name, version: self.kind.versioning.current };
        let (outputs, secrets) = state::store(instance, &self.kind.shape, label, notes, secrecy);
        if id != MISSING_ID && secrets.are_in(&id) {
            let message = "this resource's ID holds a secret. Pulumi stores and shows every ID in the open, so treat \
                           that secret as known to anyone who can read the stack";
            self.plugin.engine.warn(self.urn, message).await;
        }
        Outcome { id, outputs, inputs: None, errors: Vec::new(), needs_refresh: self.kind.always_refresh }
    }
}
