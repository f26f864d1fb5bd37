//! What can be asked of a Terraform provider, in our own types and the same for both protocols.

use std::time::SystemTime;

use base::Result;
use mapping::MemberKind;
use tokio::sync::mpsc::UnboundedSender;

use crate::schema::{Function, IdentitySchema, Schema, Type};
use crate::wire::{self, proto};
use crate::{Diagnostic, Identity, Step, Value};

/// A running provider. A call fails only if the provider is broken or gone: its refusals come as diagnostics.
#[tonic::async_trait]
pub trait Provider: Send + Sync {
    /// Fails if the provider has no such member. Its settings have no name, and a function has [its own call](Self::function).
    fn schema(&self, kind: MemberKind, name: &str) -> Result<Schema>;

    /// Fails if the provider has no such function.
    fn function(&self, name: &str) -> Result<Function>;

    /// Whether it takes over the state of other resource types.
    fn moves_state(&self) -> bool;

    /// Asks the provider to cut short the calls in flight. They still answer, and later calls work.
    async fn interrupt(&self);

    /// Ends the provider. No call works afterwards.
    async fn shut_down(&self);

    /// `None` if the resource type has no identity.
    async fn identity_schema(&self, resource: &str) -> Option<IdentitySchema>;

    /// Checks a configuration, which may hold unknowns, without using it. A function has none.
    async fn validate(&self, kind: MemberKind, subject: &Subject, config: &Value) -> Result<Vec<Diagnostic>>;

    /// Must come before any call that reaches a server.
    async fn configure(&self, config: &Value, ty: &Type) -> Result<Reply<()>>;

    /// Turns state as schema `version` stored it into a value of today's schema.
    async fn upgrade(&self, subject: &Subject, version: i64, json: String) -> Result<Reply<Value>>;

    /// Only for a provider that [moves state](Self::moves_state). It refuses the pairs of types that it does not know.
    async fn move_state(&self, subject: &Subject, source: Foreign) -> Result<Reply<Instance>>;

    /// Asks the server. The state comes back null if the object is gone.
    async fn read(&self, subject: &Subject, instance: &Instance) -> Result<Reply<Instance>>;

    /// `proposed` is the configuration, with the computed values of `prior` filled in.
    async fn plan(&self, subject: &Subject, prior: &Instance, proposed: &Value, config: &Value) -> Result<Reply<Plan>>;

    /// The plan whose apply deletes the object.
    async fn plan_destroy(&self, subject: &Subject, prior: &Instance) -> Result<Reply<Plan>>;

    /// After an error, the state still tells what exists.
    async fn apply(&self, subject: &Subject, plan: Plan) -> Result<Reply<Instance>>;

    /// Leaves out the resources of other types that some imports bring along.
    async fn import(&self, subject: &Subject, locator: Locator<'_>) -> Result<Reply<Vec<Instance>>>;

    /// Asks the server.
    async fn read_data_source(&self, subject: &Subject, config: &Value) -> Result<Reply<Value>>;

    /// Calls a provider function. An error's path is the index of the argument at fault.
    async fn call(&self, name: &str, arguments: &[(&Value, &Type)], returns: &Type) -> Result<Reply<Value>>;

    /// Opens an ephemeral resource. Unless a diagnostic is an error, its lease must be closed.
    async fn open(&self, subject: &Subject, config: &Value) -> Result<Reply<(Value, Lease)>>;

    /// Gives the lease that takes this one's place.
    async fn renew(&self, subject: &Subject, lease: &Lease) -> Result<Reply<Lease>>;

    /// Ends what [`open`](Self::open) began.
    async fn close(&self, subject: &Subject, lease: &Lease) -> Result<Reply<()>>;

    /// Sends each object as it is found, up to `limit`. An event with no object has only diagnostics.
    async fn list(
        &self,
        subject: &Subject,
        config: &Value,
        limit: i64,
        events: UnboundedSender<Reply<Option<Found>>>,
    ) -> Result<()>;

    /// Has no effect on any server.
    async fn plan_action(&self, subject: &Subject, config: &Value) -> Result<Reply<()>>;

    /// Sends the action's messages as they come.
    async fn run_action(
        &self,
        subject: &Subject,
        config: &Value,
        progress: UnboundedSender<String>,
    ) -> Result<Reply<()>>;
}

/// A member, with the type of its configuration.
pub struct Subject {
    pub name: String,
    pub ty: Type,
}

/// What an import finds its object by.
#[derive(Clone, Copy)]
pub enum Locator<'a> {
    Id(&'a str),
    /// Of the current version.
    Identity(&'a Identity),
}

/// An open ephemeral resource.
#[derive(Debug, Clone, Default)]
pub struct Lease {
    pub private: Vec<u8>,
    pub renew_at: Option<SystemTime>,
}

/// An object that a list resource has found.
pub struct Found {
    pub identity: Identity,
    /// For people.
    pub name: String,
}

/// The value may mean nothing if a diagnostic is an error.
pub struct Reply<T> {
    pub value: T,
    pub diagnostics: Vec<Diagnostic>,
}

/// A resource's state, which is null if it does not exist, and the provider's own notes on it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Instance {
    pub state: Value,
    pub private: Vec<u8>,
    pub identity: Option<Identity>,
}

/// What was stored for a resource of another type.
pub struct Foreign {
    /// `host/namespace/type`.
    pub provider: String,
    pub type_name: String,
    pub version: i64,
    pub json: String,
    pub private: Vec<u8>,
    pub identity: Option<Identity>,
}

/// What a change would do, and all that its apply needs.
pub struct Plan {
    pub planned: Value,
    /// As the provider gave it, which includes paths that did not change.
    pub requires_replace: Vec<Vec<Step>>,
    /// The provider is written with SDKv2, whose plans may contradict the configuration.
    pub is_legacy: bool,
    /// The apply that carries out this plan, with the provider's own bytes.
    pub(crate) apply: proto::Change,
}

impl Plan {
    /// For a [`Provider`] that is no process: the plan to turn `prior` into `planned`.
    pub fn new(subject: &Subject, prior: &Value, planned: Value, requires_replace: Vec<Vec<Step>>) -> Result<Self> {
        let apply = proto::Change { prior: wire::encode(prior, &subject.ty)?, ..Default::default() };
        Ok(Self { planned, requires_replace, is_legacy: false, apply })
    }

    /// The state that the plan starts from, which is null for a creation.
    pub fn prior(&self, subject: &Subject) -> Result<Value> {
        wire::decode(self.apply.prior.as_ref(), &subject.ty)
    }

    /// Has the apply aim at another state than the provider planned.
    pub fn amend(&mut self, planned: Value, subject: &Subject) -> Result<()> {
        self.apply.next = wire::encode(&planned, &subject.ty)?;
        self.planned = planned;
        Ok(())
    }
}
