//! The whole plugin behind its gRPC service, called as the engine calls it, with a fake for the Terraform provider.

use prost::Message;
use serde_json::{Value as Json, json};
use tempfile::TempDir;
use tonic::client::Grpc;
use tonic::transport::server::TcpIncoming;
use tonic::transport::{Channel, Endpoint, Server};
use tonic_prost::ProstCodec;

use super::fake::{FAULTY_CLASS, Fake, MAPPING};
use super::*;
use crate::launch::Launch;
use crate::testing::{property, secret};

const URN: &str = "urn:pulumi:dev::app::acme:index/bucket:Bucket::logs";

struct Engine {
    channel: Channel,
    fake: Arc<Fake>,
    _folder: TempDir,
}

/// One resource, as a stack holds it.
#[derive(Clone)]
struct Stored {
    id: String,
    inputs: Bytes,
    outputs: Bytes,
}

fn encoded(json: Json) -> Bytes {
    wire::encode(&property(json))
}

fn text(values: &Bytes, key: &str) -> Option<String> {
    wire::decode(values.clone()).unwrap().get(key).as_str().map(str::to_owned)
}

impl Engine {
    async fn unconfigured() -> Self {
        let (folder, fake) = (TempDir::new().unwrap(), Arc::new(Fake::default()));
        std::fs::write(folder.path().join(mapping::FILE_NAME), MAPPING).unwrap();
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let launch = Launch { folder: folder.path().into(), port, ..Launch::default() };
        let service = Service::new(Arc::new(Plugin::new(launch).driving(fake.clone())));
        let incoming = TcpIncoming::from(listener).with_nodelay(Some(true));
        tokio::spawn(Server::builder().serve_with_incoming(service.into_server(), incoming));
        let channel = Endpoint::from_shared(format!("http://127.0.0.1:{port}")).unwrap().connect().await.unwrap();
        Self { channel, fake, _folder: folder }
    }

    async fn new() -> Self {
        let engine = Self::unconfigured().await;
        engine.configure("valid-token").await.unwrap();
        engine
    }

    async fn call<A: Message + Default + 'static>(
        &self,
        method: &str,
        message: impl Message + 'static,
    ) -> Result<A, Status> {
        let mut grpc = Grpc::new(self.channel.clone());
        grpc.ready().await.unwrap();
        let path = format!("/pulumirpc.ResourceProvider/{method}").try_into().unwrap();
        grpc.unary(Request::new(message), path, ProstCodec::default()).await.map(Response::into_inner)
    }

    async fn configure(&self, token: &str) -> Result<proto::ConfigureReply, Status> {
        self.call("Configure", proto::ConfigureRequest { settings: encoded(json!({"token": token})) }).await
    }

    async fn check(&self, old: Option<&Stored>, inputs: Json) -> proto::CheckReply {
        let old_inputs = old.map(|old| old.inputs.clone()).unwrap_or_default();
        let request =
            proto::CheckRequest { urn: URN.into(), old_inputs, inputs: encoded(inputs), ..Default::default() };
        self.call("Check", request).await.unwrap()
    }

    async fn create(&self, inputs: Json, preview: bool) -> Result<Stored, Status> {
        let inputs = self.check(None, inputs).await.values.unwrap();
        let request = proto::CreateRequest { urn: URN.into(), inputs: inputs.clone(), preview, timeout: 0.0 };
        let reply: proto::CreateReply = self.call("Create", request).await?;
        Ok(Stored { id: reply.id, inputs, outputs: reply.outputs.unwrap() })
    }

    /// Gives the checked inputs too.
    async fn diff(&self, old: &Stored, inputs: Json) -> (proto::DiffReply, Bytes) {
        let inputs = self.check(Some(old), inputs).await.values.unwrap();
        let request = proto::DiffRequest {
            id: old.id.clone(),
            urn: URN.into(),
            old_outputs: old.outputs.clone(),
            old_inputs: Some(old.inputs.clone()),
            inputs: inputs.clone(),
            ..Default::default()
        };
        (self.call("Diff", request).await.unwrap(), inputs)
    }

    async fn update(&self, old: &Stored, inputs: Bytes) -> Result<Stored, Status> {
        let request = proto::UpdateRequest {
            id: old.id.clone(),
            urn: URN.into(),
            old_outputs: old.outputs.clone(),
            old_inputs: old.inputs.clone(),
            inputs: inputs.clone(),
            ..Default::default()
        };
        let reply: proto::UpdateReply = self.call("Update", request).await?;
        Ok(Stored { id: old.id.clone(), inputs, outputs: reply.outputs.unwrap() })
    }

    async fn read(&self, old: &Stored) -> proto::ReadReply {
        let Stored { id, inputs, outputs } = old.clone();
        self.call("Read", proto::ReadRequest { id, urn: URN.into(), outputs, inputs, timeout: 0.0 }).await.unwrap()
    }

    async fn delete(&self, old: &Stored) -> Result<proto::Nothing, Status> {
        let Stored { id, inputs: old_inputs, outputs } = old.clone();
        self.call("Delete", proto::DeleteRequest { id, urn: URN.into(), outputs, old_inputs, timeout: 0.0 }).await
    }

    async fn invoke(&self, token: &str, arguments: Json) -> Result<Bytes, Status> {
        let request = proto::InvokeRequest { token: token.into(), arguments: encoded(arguments) };
        Ok(self.call::<proto::CheckReply>("Invoke", request).await?.values.unwrap())
    }

    /// One attribute of each bucket that the service holds.
    fn held(&self, attribute: &str) -> Vec<String> {
        self.fake.buckets.lock().unwrap().values().map(|bucket| bucket.get(attribute).texts().concat()).collect()
    }
}

#[tokio::test]
async fn a_resource_is_previewed_created_kept_updated_and_deleted() {
    let engine = Engine::new().await;
    let previewed = engine.create(json!({"zone": "a"}), true).await.unwrap();
    assert!(wire::decode(previewed.outputs).unwrap().get("accessKey").has_unknowns() && engine.held("name").is_empty());

    let created = engine.create(json!({"zone": "a"}), false).await.unwrap();
    assert!(created.id.starts_with("logs-") && engine.held("name") == [created.id.clone()]);
    assert!(wire::decode(created.outputs.clone()).unwrap().get("accessKey").is_secret());
    assert_eq!(engine.diff(&created, json!({"zone": "a"})).await.0.verdict(), DiffVerdict::Unchanged);

    let (diff, inputs) = engine.diff(&created, json!({"zone": "a", "storageClass": "cold"})).await;
    assert_eq!((diff.verdict(), diff.details["storageClass"].kind()), (DiffVerdict::Changed, ChangeKind::Add));
    let updated = engine.update(&created, inputs).await.unwrap();
    assert_eq!(engine.held("storage_class"), ["cold"]);

    engine.check(Some(&updated), json!({"zone": "a"})).await;
    engine.delete(&updated).await.unwrap();
    assert!(engine.held("name").is_empty());
}

#[tokio::test]
async fn a_replacement_deletes_first_only_where_the_name_would_be_taken() {
    for (name, deletes_first) in [(json!("fixed"), true), (Json::Null, false)] {
        let engine = Engine::new().await;
        let old = engine.create(json!({"name": name, "zone": "a"}), false).await.unwrap();
        let moved = json!({"name": name, "zone": "b"});
        let (diff, inputs) = engine.diff(&old, moved.clone()).await;
        assert_eq!((diff.details["zone"].kind(), diff.delete_first), (ChangeKind::UpdateReplacing, deletes_first));
        assert!(
            engine.update(&old, inputs).await.is_err_and(|status| status.message().contains("needs a replacement"))
        );

        engine.check(None, moved.clone()).await;
        if deletes_first {
            engine.delete(&old).await.unwrap();
        }
        engine.create(moved, false).await.unwrap();
        if !deletes_first {
            engine.delete(&old).await.unwrap();
        }
        assert_eq!(engine.held("zone"), ["b"]);
    }
}

#[tokio::test]
async fn a_creation_that_failed_halfway_is_handed_over_and_then_replaced() {
    let (engine, inputs) = (Engine::new().await, json!({"name": "logs", "zone": "a", "storageClass": FAULTY_CLASS}));
    let status = engine.create(inputs.clone(), false).await.err().unwrap();
    let failed = proto::DetailedStatus::decode(status.details()).unwrap().details.remove(0).value.unwrap();
    assert_eq!(engine.held("name"), [failed.id.as_str()]);
    let stored = Stored { id: failed.id, inputs: failed.inputs.unwrap(), outputs: failed.outputs.unwrap() };
    assert!(!engine.diff(&stored, inputs).await.0.replacing.is_empty());
}

#[tokio::test]
async fn a_refresh_shows_drift_and_loss_and_an_import_gives_inputs() {
    let engine = Engine::new().await;
    let created = engine.create(json!({"name": "logs", "zone": "a"}), false).await.unwrap();
    engine.fake.buckets.lock().unwrap().get_mut("logs").unwrap().set("storage_class", terraform::Value::string("hot"));
    assert_eq!(text(&engine.read(&created).await.outputs.unwrap(), "storageClass").unwrap(), "hot");

    let imported = engine.read(&Stored { id: "logs".into(), inputs: Bytes::new(), outputs: Bytes::new() }).await;
    let inputs = wire::decode(imported.inputs.unwrap()).unwrap();
    assert_eq!(inputs, property(json!({"name": "logs", "zone": "a", "storageClass": "hot"})));

    engine.fake.buckets.lock().unwrap().clear();
    assert_eq!(engine.read(&created).await.id, "");
}

#[tokio::test]
async fn the_providers_refusals_come_in_pulumis_names_and_without_secrets() {
    let engine = Engine::unconfigured().await;
    let refusal = engine.configure("stolen-credential").await.unwrap_err();
    assert!(refusal.message().contains("has expired") && !refusal.message().contains("stolen-credential"));
    let checked = engine.check(None, json!({"zone": "a", "storageClass": "COLD"})).await;
    assert_eq!(checked.failures[0].property, "storageClass");
}

#[tokio::test]
async fn data_sources_and_functions_answer_and_keep_a_secret() {
    let engine = Engine::new().await;
    let lookup = || engine.invoke("acme:index/getBucket:getBucket", json!({"name": "logs"}));
    assert!(lookup().await.unwrap_err().message().contains("no such bucket"));
    engine.create(json!({"name": "logs", "zone": "a"}), false).await.unwrap();
    assert_eq!(text(&lookup().await.unwrap(), "zone").unwrap(), "a");

    let result = engine.invoke("acme:index/shout:shout", json!({"text": secret(json!("hush"))})).await.unwrap();
    assert_eq!(wire::decode(result).unwrap(), property(json!({"result": secret(json!("HUSH"))})));
    assert_eq!(engine.call::<proto::Text>("GetPluginInfo", proto::Nothing {}).await.unwrap().text, "1.2.3");
}

#[tokio::test]
async fn nothing_is_changed_after_a_cancel() {
    let engine = Engine::new().await;
    engine.call::<proto::Nothing>("Cancel", proto::Nothing {}).await.unwrap();
    assert!(engine.create(json!({"zone": "a"}), false).await.is_err() && engine.held("name").is_empty());
}

async fn with_buckets(names: &[&str]) -> Engine {
    let engine = Engine::new().await;
    for name in names {
        engine.create(json!({"name": name, "zone": "north"}), false).await.unwrap();
    }
    engine
}

#[tokio::test]
async fn what_was_opened_is_secret_and_is_closed_in_reverse_order() {
    let engine = with_buckets(&["a", "b"]).await;
    let open = async |name: &str| engine.invoke("acme:index/openBucket:openBucket", json!({"name": name})).await;
    assert_eq!(*wire::decode(open("a").await.unwrap()).unwrap().get("zone"), property(secret(json!("north"))));
    open("missing").await.unwrap_err();
    open("b").await.unwrap();
    let _: proto::Nothing = engine.call("Attach", proto::EngineAddress::default()).await.unwrap();
    assert_eq!(*engine.fake.history.lock().unwrap(), ["open a", "open b", "close b", "close a"]);
}

#[tokio::test]
async fn what_a_list_finds_can_be_imported() {
    let engine = with_buckets(&["a", "b"]).await;
    let found = wire::decode(engine.invoke("acme:index/listBuckets:listBuckets", json!({})).await.unwrap()).unwrap();
    let id = found.get("items").items()[1].get("id").as_str().unwrap().to_owned();
    assert_eq!(engine.read(&Stored { id, inputs: Bytes::new(), outputs: Bytes::new() }).await.id, "b");
}

#[tokio::test]
async fn an_action_runs_for_new_triggers_and_never_in_a_preview() {
    let engine = with_buckets(&["a", "b"]).await;
    let urn = "urn:pulumi:dev::app::acme:index/flushAction:FlushAction::flush".to_owned();
    let inputs = encoded(json!({"name": "a", "triggers": [1]}));
    let mut created = proto::CreateReply::default();
    for preview in [true, false] {
        let request = proto::CreateRequest { urn: urn.clone(), inputs: inputs.clone(), preview, timeout: 0.0 };
        created = engine.call("Create", request).await.unwrap();
    }
    for (name, trigger, preview) in [("b", 1, false), ("a", 2, true), ("b", 2, false)] {
        let (old_outputs, inputs) =
            (created.outputs.clone().unwrap(), encoded(json!({"name": name, "triggers": [trigger]})));
        let request = proto::UpdateRequest { urn: urn.clone(), old_outputs, inputs, preview, ..Default::default() };
        let _: proto::UpdateReply = engine.call("Update", request).await.unwrap();
    }
    assert_eq!(*engine.fake.history.lock().unwrap(), ["flush a", "flush b"]);
}
