//! Pulumi's calls, turned into calls of the lifecycle.

#[cfg(test)]
mod fake;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use base::Result;
use prost::Message;
use prost::bytes::Bytes;
use tokio::sync::watch;
use tonic::{Code, Request, Response, Status};

use crate::convert::Problem;
use crate::diff::{Change, Verb};
use crate::engine::handover;
use crate::lifecycle::{Checked, Listed, Naming, Outcome, Page, Paging, Plugin, Revision, Verdict};
use crate::pulumi::proto::resource_provider_server::{ResourceProvider, ResourceProviderServer};
use crate::pulumi::proto::{ChangeKind, DiffVerdict, NamingMode};
use crate::pulumi::{Property, Urn, path, proto, wire};

/// The engine's own limit.
const MAX_MESSAGE: usize = 400 << 20;

type Answer<T> = Result<Response<T>, Status>;

pub struct Service {
    plugin: Arc<Plugin>,
    calls: watch::Sender<usize>,
}

struct InFlight<'a>(&'a watch::Sender<usize>);

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        self.0.send_modify(|count| *count -= 1);
    }
}

impl Service {
    pub fn new(plugin: Arc<Plugin>) -> Self {
        Self { plugin, calls: watch::Sender::new(0) }
    }

    pub fn calls_in_flight(&self) -> watch::Receiver<usize> {
        self.calls.subscribe()
    }

    pub fn into_server(self) -> ResourceProviderServer<Self> {
        ResourceProviderServer::new(self).max_decoding_message_size(MAX_MESSAGE)
    }

    /// Counts the call as in flight, and makes its error fit to show.
    async fn run<T>(&self, subject: &str, call: impl Future<Output = Result<T>>) -> Result<T, Status> {
        self.calls.send_modify(|count| *count += 1);
        let _in_flight = InFlight(&self.calls);
        call.await.map_err(|error| {
            let message = self.plugin.engine.masker.mask(&error.to_string());
            Status::unknown(if subject.is_empty() { message } else { format!("{subject}: {message}") })
        })
    }

    fn decode(&self, bytes: Bytes) -> Result<Property> {
        wire::decode(bytes).inspect(|values| self.plugin.engine.masker.learn(values))
    }

    fn encode(&self, values: &Property) -> Option<Bytes> {
        self.plugin.engine.masker.learn(values);
        Some(wire::encode(values))
    }

    /// The lifecycle has told the masker of these values' secrets.
    fn checked(&self, Checked { values, problems }: Checked) -> Response<proto::CheckReply> {
        let encoded = Some(wire::encode(&values));
        let failure = |problem: Problem| {
            let place = path::public_part(&problem.path, &values);
            let top = path::write(place.get(..1).unwrap_or_default());
            // The engine prints the value of the property that a failure names, and knows only top-level ones.
            let property = if values.get(&top).has_secrets() { String::new() } else { top };
            let reason = Problem { path: place.to_vec(), ..problem.clone() }.to_string();
            proto::Failure { property, reason: self.plugin.engine.masker.mask(&reason) }
        };
        Response::new(proto::CheckReply { failures: problems.into_iter().map(failure).collect(), values: encoded })
    }

    /// An apply that failed halfway must hand over what exists, or the engine would forget it.
    fn applied(&self, outcome: Outcome) -> Result<proto::ReadReply, Status> {
        let Outcome { id, outputs, inputs, errors, needs_refresh: refresh_before_update } = outcome;
        let (outputs, inputs) = (self.encode(&outputs), inputs.and_then(|inputs| self.encode(&inputs)));
        if errors.is_empty() {
            return Ok(proto::ReadReply { id, outputs, inputs, refresh_before_update });
        }
        let reasons: Vec<String> = errors.iter().map(|error| self.plugin.engine.masker.mask(error)).collect();
        let message = reasons.join("\n");
        let detail = proto::Detail {
            type_url: "type.googleapis.com/pulumirpc.ErrorResourceInitFailed".into(),
            value: Some(proto::ErrorResourceInitFailed { id, outputs, reasons, inputs, refresh_before_update }),
        };
        let status = proto::DetailedStatus { code: Code::Unknown.into(), message, details: vec![detail] };
        Err(Status::with_details(Code::Unknown, &status.message, status.encode_to_vec().into()))
    }
}

fn differences(changes: &[Change], delete_first: bool) -> proto::DiffReply {
    let top_level = |keep: fn(&Change) -> bool| {
        let names = changes.iter().filter(|change| keep(change)).map(|change| path::write(&change.path[..1]));
        Vec::from_iter(names.collect::<std::collections::BTreeSet<_>>())
    };
    let detail = |change: &Change| {
        let kind = match (change.verb, change.replaces) {
            (Verb::Add, false) => ChangeKind::Add,
            (Verb::Add, true) => ChangeKind::AddReplacing,
            (Verb::Delete, false) => ChangeKind::Delete,
            (Verb::Delete, true) => ChangeKind::DeleteReplacing,
            (Verb::Update, false) => ChangeKind::Update,
            (Verb::Update, true) => ChangeKind::UpdateReplacing,
        };
        (path::write(&change.path), proto::PropertyChange { kind: kind.into(), against_inputs: change.against_inputs })
    };
    let verdict = if changes.is_empty() { DiffVerdict::Unchanged } else { DiffVerdict::Changed };
    let replacing = top_level(|change| change.replaces);
    proto::DiffReply {
        // Also with nothing to replace: the program's `replaceOnChanges` may make a replacement of it.
        delete_first,
        replacing,
        verdict: verdict.into(),
        changed: top_level(|_| true),
        details: changes.iter().map(detail).collect(),
        has_details: true,
    }
}

fn list_events(page: Option<Page>) -> Vec<proto::ListEvent> {
    let Some(Page { items, continuation }) = page else {
        return vec![proto::ListEvent { not_yet_known: Some(proto::Nothing {}), ..Default::default() }];
    };
    let found =
        |Listed { id, name }| proto::ListEvent { found: Some(proto::Listed { id, name }), ..Default::default() };
    let last = proto::ListEvent { continuation: Some(proto::Text { text: continuation }), ..Default::default() };
    items.into_iter().map(found).chain([last]).collect()
}

#[tonic::async_trait]
impl ResourceProvider for Service {
    async fn handshake(&self, request: Request<proto::EngineAddress>) -> Answer<proto::HandshakeReply> {
        self.attach(request).await?;
        let reply = proto::HandshakeReply { accepts_secrets: true, accepts_resources: true, supports_autonaming: true };
        Ok(Response::new(reply))
    }

    async fn attach(&self, request: Request<proto::EngineAddress>) -> Answer<proto::Nothing> {
        self.plugin.begin_run().await;
        self.plugin.engine.attach(&request.get_ref().address);
        Ok(Response::new(proto::Nothing {}))
    }

    /// For an inline program, the engine gives us the parameters that Pulumi's dynamic bridge left in the stack.
    async fn parameterize(&self, request: Request<proto::Parameters>) -> Answer<proto::PackageIdentity> {
        let stored = request.into_inner().stored;
        stored.map(Response::new).ok_or_else(|| Status::unimplemented("this plugin takes no parameters"))
    }

    async fn get_plugin_info(&self, _: Request<proto::Nothing>) -> Answer<proto::Text> {
        Ok(Response::new(proto::Text { text: self.run("", async { self.plugin.version() }).await? }))
    }

    async fn get_schema(&self, _: Request<proto::Nothing>) -> Answer<proto::Text> {
        Ok(Response::new(proto::Text { text: self.run("", async { self.plugin.schema() }).await? }))
    }

    /// The engine asks every installed plugin, and gives up at the first error. So ours is only logged.
    async fn get_mapping(&self, request: Request<proto::MappingRequest>) -> Answer<proto::MappingReply> {
        let proto::MappingRequest { key, provider: wanted } = request.into_inner();
        let call = async {
            let own = self.plugin.mapped_provider(&key)?.filter(|own| wanted.is_empty() || *own == wanted);
            let Some(provider) = own else { return Ok(proto::MappingReply::default()) };
            Ok(proto::MappingReply { json: self.plugin.conversion_mapping(&provider).await?, provider })
        };
        let reply = self.run("", call).await;
        if let Err(status) = &reply {
            self.plugin.engine.warn(Urn(""), status.message()).await;
        }
        Ok(Response::new(reply.unwrap_or_default()))
    }

    async fn get_mappings(&self, request: Request<proto::MappingRequest>) -> Answer<proto::MappedProviders> {
        let own = self.plugin.mapped_provider(&request.get_ref().key).unwrap_or_default();
        Ok(Response::new(proto::MappedProviders { providers: own.into_iter().collect() }))
    }

    async fn check_config(&self, request: Request<proto::CheckRequest>) -> Answer<proto::CheckReply> {
        let proto::CheckRequest { urn, inputs, .. } = request.into_inner();
        let call = async { self.plugin.check_settings(Urn(&urn), self.decode(inputs)?).await };
        Ok(self.checked(self.run("", call).await?))
    }

    async fn diff_config(&self, request: Request<proto::DiffRequest>) -> Answer<proto::DiffReply> {
        let proto::DiffRequest { old_outputs, old_inputs, inputs, .. } = request.into_inner();
        let old = old_inputs.filter(|old| !old.is_empty()).unwrap_or(old_outputs);
        let call = async { self.plugin.diff_settings(&self.decode(old)?, &self.decode(inputs)?).await };
        Ok(Response::new(differences(&self.run("", call).await?, false)))
    }

    async fn configure(&self, request: Request<proto::ConfigureRequest>) -> Answer<proto::ConfigureReply> {
        self.run("", async { self.plugin.configure(&self.decode(request.into_inner().settings)?).await }).await?;
        Ok(Response::new(proto::ConfigureReply {
            accepts_secrets: true,
            supports_preview: true,
            accepts_resources: true,
            supports_autonaming: true,
        }))
    }

    async fn check(&self, request: Request<proto::CheckRequest>) -> Answer<proto::CheckReply> {
        let proto::CheckRequest { urn, old_inputs, inputs, random_seed, autonaming } = request.into_inner();
        let naming = match autonaming {
            Some(given) if given.mode() == NamingMode::Disable => Naming::Disabled,
            Some(given) if !given.proposed_name.is_empty() => Naming::Given(given.proposed_name),
            _ => Naming::Random(random_seed.into()),
        };
        let call = async {
            let resource = self.plugin.resource(Urn(&urn)).await?;
            resource.check(&self.decode(old_inputs)?, self.decode(inputs)?, &naming).await
        };
        Ok(self.checked(self.run(Urn(&urn).name(), call).await?))
    }

    async fn diff(&self, request: Request<proto::DiffRequest>) -> Answer<proto::DiffReply> {
        let request = request.into_inner();
        // The only other question for a superseded provider follows a refresh, and has no unknowns.
        if let Some(handover) = self.plugin.handover()
            && wire::decode(request.inputs.clone()).is_ok_and(|inputs| inputs.has_unknowns())
            && let Some(Ok(reply)) = handover.pass_on("Diff", request.clone()).await
        {
            // The program may yet use this process, if the other is only a provider with the same settings.
            self.plugin.note_spared(&request.id);
            return Ok(reply);
        }
        let proto::DiffRequest { id, urn, old_outputs, inputs, ignore_changes, old_inputs } = request;
        let call = async {
            let (old_outputs, old_inputs) = (self.decode(old_outputs)?, self.decode(old_inputs.unwrap_or_default())?);
            let resource = self.plugin.resource(Urn(&urn)).await?;
            let inputs = resource.restored(self.decode(inputs)?);
            let revision = Revision { id, old_outputs, old_inputs, inputs, ignore_changes };
            let Verdict { changes, deletes_first } = resource.diff(revision).await?;
            Ok(differences(&changes, deletes_first))
        };
        self.run(Urn(&urn).name(), call).await.map(Response::new)
    }

    async fn create(&self, request: Request<proto::CreateRequest>) -> Answer<proto::CreateReply> {
        let proto::CreateRequest { urn, inputs, timeout, preview } = request.into_inner();
        let call = async {
            let resource = self.plugin.resource(Urn(&urn)).await?;
            resource.create(&resource.restored(self.decode(inputs)?), timeout, preview).await
        };
        let proto::ReadReply { id, outputs, refresh_before_update, .. } =
            self.applied(self.run(Urn(&urn).name(), call).await?)?;
        Ok(Response::new(proto::CreateReply { id, outputs, refresh_before_update }))
    }

    async fn read(&self, request: Request<proto::ReadRequest>) -> Answer<proto::ReadReply> {
        let proto::ReadRequest { id, urn, outputs, inputs, timeout } = request.into_inner();
        let call = async {
            let resource = self.plugin.resource(Urn(&urn)).await?;
            resource.read(&id, &self.decode(outputs)?, &self.decode(inputs)?, timeout).await
        };
        // For a resource that does not exist, a refresh looks for an empty ID and an import for unset outputs.
        let found = self.run(Urn(&urn).name(), call).await?;
        Ok(Response::new(found.map(|found| self.applied(found)).transpose()?.unwrap_or_default()))
    }

    async fn update(&self, request: Request<proto::UpdateRequest>) -> Answer<proto::UpdateReply> {
        let proto::UpdateRequest { id, urn, old_outputs, inputs, timeout, ignore_changes, preview, old_inputs } =
            request.into_inner();
        let call = async {
            let (old_outputs, old_inputs) = (self.decode(old_outputs)?, self.decode(old_inputs)?);
            let resource = self.plugin.resource(Urn(&urn)).await?;
            let inputs = resource.restored(self.decode(inputs)?);
            resource.update(&Revision { id, old_outputs, old_inputs, inputs, ignore_changes }, timeout, preview).await
        };
        let proto::ReadReply { outputs, refresh_before_update, .. } =
            self.applied(self.run(Urn(&urn).name(), call).await?)?;
        Ok(Response::new(proto::UpdateReply { outputs, refresh_before_update }))
    }

    async fn delete(&self, request: Request<proto::DeleteRequest>) -> Answer<proto::Nothing> {
        let (was_passed_on, request) = (handover::was_passed_on(&request), request.into_inner());
        if let Some(handover) = self.plugin.handover()
            && let Some(reply) = handover.pass_on("Delete", request.clone()).await
        {
            return reply;
        }
        let proto::DeleteRequest { id, urn, outputs, timeout, old_inputs } = request;
        let opened = async {
            let (resource, old_outputs) = (self.plugin.resource(Urn(&urn)).await?, self.decode(outputs)?);
            // An action leaves nothing to delete.
            let prior = if resource.is_action() { None } else { Some(resource.prior(&id, &old_outputs).await?) };
            Ok((resource, prior, self.decode(old_inputs)?))
        };
        let (resource, prior, inputs) = match self.run(Urn(&urn).name(), opened).await {
            Err(_) if was_passed_on => return Err(handover::declined()),
            opened => opened?,
        };
        if let Some(prior) = prior {
            self.run(Urn(&urn).name(), resource.delete(&id, prior, &inputs, timeout)).await?;
        }
        Ok(Response::new(proto::Nothing {}))
    }

    type ListStream = tokio_stream::Iter<std::vec::IntoIter<Result<proto::ListEvent, Status>>>;

    async fn list(&self, request: Request<proto::ListRequest>) -> Answer<Self::ListStream> {
        let proto::ListRequest { token, query, limit, page_size, continuation } = request.into_inner();
        let [limit, page_size] = [limit, page_size].map(|number| number.try_into().unwrap_or(0));
        let call =
            async { self.plugin.list(&token, self.decode(query)?, Paging { limit, page_size, continuation }).await };
        let events = list_events(self.run(&token, call).await?);
        Ok(Response::new(tokio_stream::iter(Vec::from_iter(events.into_iter().map(Ok)))))
    }

    async fn invoke(&self, request: Request<proto::InvokeRequest>) -> Answer<proto::CheckReply> {
        let proto::InvokeRequest { token, arguments } = request.into_inner();
        let call = async { self.plugin.invoke(&token, self.decode(arguments)?).await };
        Ok(self.checked(self.run(&token, call).await?))
    }

    async fn call(&self, request: Request<proto::InvokeRequest>) -> Answer<proto::Values> {
        let token = request.into_inner().token;
        if !token.ends_with("/terraformConfig") {
            return Err(Status::unimplemented(format!("there is no method {token}")));
        }
        let settings = self.run(&token, async { self.plugin.terraform_config() }).await?;
        Ok(Response::new(proto::Values { values: Some(wire::encode(&settings)) }))
    }

    /// Comes on Ctrl-C, and also before every normal exit. Applies under way must still be able to answer.
    async fn cancel(&self, _: Request<proto::Nothing>) -> Answer<proto::Nothing> {
        self.plugin.interrupt();
        Ok(Response::new(proto::Nothing {}))
    }
}
