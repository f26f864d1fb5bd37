//! The [`Provider`] that is a real provider's binary, reached over gRPC.

use std::collections::BTreeMap;
use std::path::Path;

use base::{Error, Result};
use mapping::MemberKind;
use prost::bytes::Bytes;
use tokio::sync::mpsc::UnboundedSender;

use crate::identity::Identities;
use crate::process::{Logging, Process, Running, Surroundings};
use crate::schema::{Function, IdentitySchema, Schema, Type};
use crate::wire::{Method, Schemas, proto};
use crate::{Diagnostic, Foreign, Found, Instance, Lease, Locator, Plan, Provider, Reply, Step, Subject, Value, wire};

/// The release whose duties we perform, up to actions and list resources.
const TERRAFORM_VERSION: &str = "1.14.0";
const ABILITIES: Option<proto::Abilities> = Some(proto::Abilities { write_only_attributes: true });

/// A provider's process, which ends when this is dropped.
pub struct Client {
    process: Process,
    identities: Identities,
    pub(crate) schemas: Schemas,
}

fn reply<T>(value: T, diagnostics: Vec<proto::Diagnostic>) -> Reply<T> {
    Reply { value, diagnostics: wire::diagnostics(diagnostics) }
}

fn configured(subject: &Subject, config: &Value) -> Result<proto::Configured> {
    Ok(proto::Configured { type_name: subject.name.clone(), config: wire::encode(config, &subject.ty)? })
}

fn opened(subject: &Subject, lease: &Lease) -> proto::Opened {
    proto::Opened { type_name: subject.name.clone(), private: Bytes::copy_from_slice(&lease.private) }
}

fn lease(private: &[u8], renew_at: Option<proto::Moment>) -> Lease {
    Lease { private: private.to_vec(), renew_at: renew_at.and_then(wire::moment) }
}

impl Client {
    /// On Linux the provider dies with the thread that calls this.
    pub async fn start(binary: &Path, logging: Option<Logging>) -> Result<Self> {
        Self::of(Process::start(binary, logging, Surroundings::Inherited).await?).await
    }

    /// For a provider that someone else has started, and that goes on running.
    pub async fn attach(running: &Running) -> Result<Self> {
        Self::of(Process::attach(running).await?).await
    }

    pub(crate) async fn of(process: Process) -> Result<Self> {
        let schemas = Schemas::new(process.protocol, process.call(Method::SCHEMA, proto::Nothing {}).await?)?;
        Ok(Self { process, identities: Identities::default(), schemas })
    }

    pub(crate) async fn kill(&self) {
        self.process.kill().await;
    }

    pub(crate) async fn identity_schemas(&self) -> &BTreeMap<String, IdentitySchema> {
        self.identities.schemas(&self.process).await
    }

    async fn diagnose(&self, method: Method, request: impl prost::Message + 'static) -> Result<Reply<()>> {
        let answer: proto::Diagnostics = self.process.call(method, request).await?;
        Ok(reply((), answer.diagnostics))
    }

    fn change(&self, subject: &Subject, prior: &Instance, next: &Value, config: &Value) -> Result<proto::Change> {
        Ok(proto::Change {
            type_name: subject.name.clone(),
            prior: wire::encode(&prior.state, &subject.ty)?,
            next: wire::encode(next, &subject.ty)?,
            config: wire::encode(config, &subject.ty)?,
            private: Bytes::copy_from_slice(&prior.private),
            provider_meta: self.provider_meta()?,
            ..Default::default()
        })
    }

    async fn identity_of(&self, subject: &Subject, instance: &Instance) -> Option<proto::Identity> {
        self.identities.encode(&self.process, &subject.name, instance.identity.as_ref()).await
    }

    async fn instance(
        &self,
        subject: &Subject,
        state: Option<proto::Encoded>,
        private: &[u8],
        identity: Option<proto::Identity>,
    ) -> Result<Instance> {
        let identity = self.identities.decode(&self.process, &subject.name, identity).await;
        Ok(Instance { state: wire::decode(state.as_ref(), &subject.ty)?, private: private.to_vec(), identity })
    }

    /// Null, as for a Terraform module that has no `provider_meta` block.
    fn provider_meta(&self) -> Result<Option<proto::Encoded>> {
        if self.schemas.has_provider_meta() { wire::encode(&Value::Null, &Type::Dynamic) } else { Ok(None) }
    }
}

#[tonic::async_trait]
impl Provider for Client {
    fn schema(&self, kind: MemberKind, name: &str) -> Result<Schema> {
        self.schemas.member(kind, name)
    }

    fn function(&self, name: &str) -> Result<Function> {
        self.schemas.function(name)
    }

    fn moves_state(&self) -> bool {
        self.schemas.moves_state()
    }

    async fn interrupt(&self) {
        // If this fails the provider is gone, and the calls in flight say so.
        let _: Result<proto::Nothing> = self.process.call(Method::STOP, proto::Nothing {}).await;
    }

    async fn shut_down(&self) {
        self.process.shut_down().await;
    }

    async fn identity_schema(&self, resource: &str) -> Option<IdentitySchema> {
        self.identity_schemas().await.get(resource).cloned()
    }

    async fn validate(&self, kind: MemberKind, subject: &Subject, config: &Value) -> Result<Vec<Diagnostic>> {
        let (type_name, config) = (subject.name.clone(), wire::encode(config, &subject.ty)?);
        let (method, abilities) = match kind {
            MemberKind::Provider | MemberKind::Config => {
                let request = proto::ValidateProvider { config };
                let answer: proto::ValidateProviderReply =
                    self.process.call(Method::VALIDATE_PROVIDER, request).await?;
                return Ok(wire::diagnostics(answer.diagnostics));
            }
            MemberKind::List => {
                let wants_objects = wire::encode(&Value::Bool(false), &Type::Bool)?;
                let limit = wire::encode(&Value::Null, &Type::Number)?;
                let request = proto::ValidateList { type_name, config, wants_objects, limit };
                return Ok(self.diagnose(Method::VALIDATE_LIST, request).await?.diagnostics);
            }
            MemberKind::Function => return Ok(Vec::new()),
            MemberKind::Resource => (Method::VALIDATE_RESOURCE, ABILITIES),
            MemberKind::DataSource => (Method::VALIDATE_DATA_SOURCE, None),
            MemberKind::Ephemeral => (Method::VALIDATE_EPHEMERAL, None),
            MemberKind::Action => (Method::VALIDATE_ACTION, None),
        };
        Ok(self.diagnose(method, proto::Validate { type_name, config, abilities }).await?.diagnostics)
    }

    async fn configure(&self, config: &Value, ty: &Type) -> Result<Reply<()>> {
        let config = wire::encode(config, ty)?;
        let request = proto::Configure { terraform_version: TERRAFORM_VERSION.into(), config, abilities: ABILITIES };
        self.diagnose(Method::CONFIGURE, request).await
    }

    async fn upgrade(&self, subject: &Subject, version: i64, json: String) -> Result<Reply<Value>> {
        let state = Some(proto::StoredState { json: json.into() });
        let request = proto::Upgrade { type_name: subject.name.clone(), version, state };
        let answer: proto::StateReply = self.process.call(Method::UPGRADE, request).await?;
        Ok(reply(wire::decode(answer.state.as_ref(), &subject.ty)?, answer.diagnostics))
    }

    async fn move_state(&self, subject: &Subject, source: Foreign) -> Result<Reply<Instance>> {
        let request = proto::Move {
            source_provider: source.provider,
            source_type_name: source.type_name,
            version: source.version,
            state: Some(proto::StoredState { json: source.json.into() }),
            type_name: subject.name.clone(),
            private: source.private.into(),
            identity_version: source.identity.as_ref().map_or(0, |identity| identity.version),
            identity: source.identity.map(|identity| proto::StoredState { json: identity.json.into() }),
        };
        let answer: proto::MoveReply = self.process.call(Method::MOVE, request).await?;
        Ok(reply(self.instance(subject, answer.state, &answer.private, answer.identity).await?, answer.diagnostics))
    }

    async fn read(&self, subject: &Subject, instance: &Instance) -> Result<Reply<Instance>> {
        let request = proto::Read {
            type_name: subject.name.clone(),
            state: wire::encode(&instance.state, &subject.ty)?,
            private: Bytes::copy_from_slice(&instance.private),
            provider_meta: self.provider_meta()?,
            identity: self.identity_of(subject, instance).await,
        };
        let answer: proto::ReadReply = self.process.call(Method::READ, request).await?;
        Ok(reply(self.instance(subject, answer.state, &answer.private, answer.identity).await?, answer.diagnostics))
    }

    async fn plan(&self, subject: &Subject, prior: &Instance, proposed: &Value, config: &Value) -> Result<Reply<Plan>> {
        let request = self.change(subject, prior, proposed, config)?;
        let prior_identity = self.identity_of(subject, prior).await;
        let answer: proto::PlanReply =
            self.process.call(Method::PLAN, proto::Change { prior_identity, ..request.clone() }).await?;
        let plan = Plan {
            planned: wire::decode(answer.planned.as_ref(), &subject.ty)?,
            requires_replace: answer.requires_replace.into_iter().map(wire::path).collect(),
            is_legacy: answer.legacy_type_system,
            apply: proto::Change {
                next: answer.planned.or(request.next),
                private: answer.private,
                planned_identity: answer.identity,
                ..request
            },
        };
        Ok(reply(plan, answer.diagnostics))
    }

    /// Only a provider that asks for it is consulted; older ones would crash.
    async fn plan_destroy(&self, subject: &Subject, prior: &Instance) -> Result<Reply<Plan>> {
        if self.schemas.plans_destroy() {
            return self.plan(subject, prior, &Value::Null, &Value::Null).await;
        }
        let planned_identity = self.identity_of(subject, prior).await;
        let apply = proto::Change { planned_identity, ..self.change(subject, prior, &Value::Null, &Value::Null)? };
        Ok(reply(Plan { planned: Value::Null, requires_replace: Vec::new(), is_legacy: false, apply }, Vec::new()))
    }

    async fn apply(&self, subject: &Subject, plan: Plan) -> Result<Reply<Instance>> {
        let answer: proto::ApplyReply = self.process.call(Method::APPLY, plan.apply).await?;
        Ok(reply(self.instance(subject, answer.state, &answer.private, answer.identity).await?, answer.diagnostics))
    }

    async fn import(&self, subject: &Subject, locator: Locator<'_>) -> Result<Reply<Vec<Instance>>> {
        let mut request = proto::Import { type_name: subject.name.clone(), ..Default::default() };
        match locator {
            Locator::Id(id) => request.id = id.to_owned(),
            Locator::Identity(identity) => {
                let encoded = self.identities.encode(&self.process, &subject.name, Some(identity)).await;
                request.identity = Some(encoded.ok_or_else(|| Error::input("the identity does not fit its schema"))?);
            }
        }
        let answer: proto::ImportReply = self.process.call(Method::IMPORT, request).await?;
        let mut instances = Vec::new();
        for found in answer.found.into_iter().filter(|found| found.type_name == subject.name) {
            instances.push(self.instance(subject, found.state, &found.private, found.identity).await?);
        }
        Ok(reply(instances, answer.diagnostics))
    }

    async fn read_data_source(&self, subject: &Subject, config: &Value) -> Result<Reply<Value>> {
        let request = proto::ReadDataSource {
            type_name: subject.name.clone(),
            config: wire::encode(config, &subject.ty)?,
            provider_meta: self.provider_meta()?,
        };
        let answer: proto::StateReply = self.process.call(Method::READ_DATA_SOURCE, request).await?;
        Ok(reply(wire::decode(answer.state.as_ref(), &subject.ty)?, answer.diagnostics))
    }

    async fn call(&self, name: &str, arguments: &[(&Value, &Type)], returns: &Type) -> Result<Reply<Value>> {
        let arguments = arguments.iter().filter_map(|(value, ty)| wire::encode(value, ty).transpose());
        let request = proto::Call { name: name.to_owned(), arguments: arguments.collect::<Result<_>>()? };
        let answer: proto::CallReply = self.process.call(Method::CALL, request).await?;
        let Some(error) = answer.error else {
            return Ok(reply(wire::decode(answer.result.as_ref(), returns)?, Vec::new()));
        };
        let path = error.argument.and_then(|index| index.try_into().ok()).map(Step::Index);
        Ok(Reply { value: Value::Null, diagnostics: vec![Diagnostic::error(error.text, Vec::from_iter(path))] })
    }

    async fn open(&self, subject: &Subject, config: &Value) -> Result<Reply<(Value, Lease)>> {
        let answer: proto::OpenReply = self.process.call(Method::OPEN, configured(subject, config)?).await?;
        // A result that cannot be read must not cost the lease, which is still to be closed.
        let result = wire::decode(answer.result.as_ref(), &subject.ty).unwrap_or_default();
        Ok(reply((result, lease(&answer.private, answer.renew_at)), answer.diagnostics))
    }

    async fn renew(&self, subject: &Subject, current: &Lease) -> Result<Reply<Lease>> {
        let answer: proto::RenewReply = self.process.call(Method::RENEW, opened(subject, current)).await?;
        Ok(reply(lease(&answer.private, answer.renew_at), answer.diagnostics))
    }

    async fn close(&self, subject: &Subject, lease: &Lease) -> Result<Reply<()>> {
        self.diagnose(Method::CLOSE, opened(subject, lease)).await
    }

    async fn list(
        &self,
        subject: &Subject,
        config: &Value,
        limit: i64,
        events: UnboundedSender<Reply<Option<Found>>>,
    ) -> Result<()> {
        let request =
            proto::Search { type_name: subject.name.clone(), config: wire::encode(config, &subject.ty)?, limit };
        let mut stream = self.process.stream::<_, proto::SearchEvent>(Method::LIST, request).await?;
        while let Some(event) = stream.next().await? {
            let is_object = event.identity.is_some();
            let identity = self.identities.decode(&self.process, &subject.name, event.identity).await;
            if is_object && identity.is_none() && event.diagnostics.is_empty() {
                return Err(Error::provider(format!(
                    "the Terraform provider gave no usable identity for {:?}",
                    event.name
                )));
            }
            let found = identity.map(|identity| Found { identity, name: event.name });
            if events.send(reply(found, event.diagnostics)).is_err() {
                break;
            }
        }
        Ok(())
    }

    async fn plan_action(&self, subject: &Subject, config: &Value) -> Result<Reply<()>> {
        self.diagnose(Method::PLAN_ACTION, configured(subject, config)?).await
    }

    async fn run_action(
        &self,
        subject: &Subject,
        config: &Value,
        progress: UnboundedSender<String>,
    ) -> Result<Reply<()>> {
        let request = configured(subject, config)?;
        let mut stream = self.process.stream::<_, proto::ActionEvent>(Method::RUN_ACTION, request).await?;
        while let Some(event) = stream.next().await? {
            if let Some(completed) = event.completed {
                return Ok(reply((), completed.diagnostics));
            }
            event.progress.into_iter().for_each(|step| _ = progress.send(step.message));
        }
        Err(Error::provider("the Terraform provider broke off the action, and did not say how it ended"))
    }
}
