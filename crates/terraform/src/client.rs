//! The [`Provider`] that is a real provider's binary, reached over gRPC.

use std::path::Path;

use base::Result;
use prost::bytes::Bytes;

use crate::identity::Identities;
use crate::process::{Logging, Process, Surroundings};
use crate::schema::{Function, Schema, Type};
use crate::wire::{Method, Schemas, proto};
use crate::{Diagnostic, Foreign, Instance, Plan, Provider, Reply, Step, Subject, Value, wire};

/// The release whose duties we perform, up to write-only attributes and resource identities.
const TERRAFORM_VERSION: &str = "1.12.0";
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

impl Client {
    /// On Linux the provider dies with the thread that calls this.
    pub async fn start(binary: &Path, logging: Option<Logging>) -> Result<Self> {
        Self::of(Process::start(binary, logging, Surroundings::Inherited).await?).await
    }

    pub(crate) async fn of(process: Process) -> Result<Self> {
        let schemas = Schemas::new(process.protocol, process.call(Method::SCHEMA, proto::Nothing {}).await?)?;
        Ok(Self { process, identities: Identities::default(), schemas })
    }

    pub(crate) async fn kill(&self) {
        self.process.kill().await;
    }

    async fn validate(
        &self,
        method: Method,
        subject: &Subject,
        config: &Value,
        abilities: Option<proto::Abilities>,
    ) -> Result<Vec<Diagnostic>> {
        let config = wire::encode(config, &subject.ty)?;
        let request = proto::Validate { type_name: subject.name.clone(), config, abilities };
        let answer: proto::Diagnostics = self.process.call(method, request).await?;
        Ok(wire::diagnostics(answer.diagnostics))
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
    fn settings_schema(&self) -> Result<Schema> {
        self.schemas.provider()
    }

    fn resource_schema(&self, name: &str) -> Result<Schema> {
        self.schemas.resource(name)
    }

    fn data_source_schema(&self, name: &str) -> Result<Schema> {
        self.schemas.data_source(name)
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

    async fn validate_settings(&self, config: &Value, ty: &Type) -> Result<Vec<Diagnostic>> {
        let request = proto::ValidateProvider { config: wire::encode(config, ty)? };
        let answer: proto::ValidateProviderReply = self.process.call(Method::VALIDATE_PROVIDER, request).await?;
        Ok(wire::diagnostics(answer.diagnostics))
    }

    async fn configure(&self, config: &Value, ty: &Type) -> Result<Reply<()>> {
        let config = wire::encode(config, ty)?;
        let request = proto::Configure { terraform_version: TERRAFORM_VERSION.into(), config, abilities: ABILITIES };
        let answer: proto::Diagnostics = self.process.call(Method::CONFIGURE, request).await?;
        Ok(reply((), answer.diagnostics))
    }

    async fn validate_resource(&self, subject: &Subject, config: &Value) -> Result<Vec<Diagnostic>> {
        self.validate(Method::VALIDATE_RESOURCE, subject, config, ABILITIES).await
    }

    async fn validate_data_source(&self, subject: &Subject, config: &Value) -> Result<Vec<Diagnostic>> {
        self.validate(Method::VALIDATE_DATA_SOURCE, subject, config, None).await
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

    async fn import(&self, subject: &Subject, id: &str) -> Result<Reply<Vec<Instance>>> {
        let request = proto::Import { type_name: subject.name.clone(), id: id.to_owned() };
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
}
