//! A Terraform provider for a service of named buckets. Like a real one, it refuses what makes no sense.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use base::{Error, Result};
use mapping::MemberKind;
use serde_json::json;
use terraform::schema::{Function, IdentitySchema, Schema, Type};
use terraform::{
    Diagnostic, Foreign, Found, Identity, Instance, Lease, Locator, Plan, Provider, Reply, Step, Subject, Value,
};
use tokio::sync::mpsc::UnboundedSender;

pub const MAPPING: &str = r#"{
    "format": 2, "name": "acme", "version": "1.2.3",
    "config": {"token": {"name": "token"}},
    "resources": {"acme:index/bucket:Bucket": {"terraform": "acme_bucket", "id": "id",
        "list": "acme:index/listBuckets:listBuckets", "fields": {
        "name": {"name": "name", "autoName": {"separator": "-", "randomLength": 7, "maxLength": 63}},
        "zone": {"name": "zone"}, "storage_class": {"name": "storageClass"}, "access_key": {"name": "accessKey"}}},
        "acme:index/flushAction:FlushAction": {"terraform": "acme_flush", "kind": "action", "fields": {
            "name": {"name": "name"}, "_triggers": {"name": "triggers"}}}},
    "dataSources": {"acme:index/getBucket:getBucket": {"terraform": "acme_bucket", "fields": {
        "name": {"name": "name"}, "zone": {"name": "zone"}}},
        "acme:index/openBucket:openBucket": {"terraform": "acme_bucket", "kind": "ephemeral", "fields": {
            "name": {"name": "name"}, "zone": {"name": "zone"}}},
        "acme:index/listBuckets:listBuckets": {"terraform": "acme_bucket", "kind": "list", "fields": {
            "_items": {"name": "items"}}}},
    "functions": {"acme:index/shout:shout": {"terraform": "shout", "parameters": [{"name": "text"}]}}
}"#;

/// The service accepts this storage class, and then fails to set it up.
pub const FAULTY_CLASS: &str = "faulty";

#[derive(Default)]
pub struct Fake {
    /// What the service holds, by name.
    pub buckets: Mutex<BTreeMap<String, Value>>,
    /// Each opening, closing and flush.
    pub history: Mutex<Vec<String>>,
    is_configured: AtomicBool,
}

fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object.get(key).texts().pop().unwrap_or_default()
}

fn schema(attributes: serde_json::Value) -> Result<Schema> {
    Ok(serde_json::from_value(json!({"block": {"attributes": attributes}})).unwrap())
}

fn accepted<T>(value: T) -> Result<Reply<T>> {
    Ok(Reply { value, diagnostics: Vec::new() })
}

fn refused<T>(value: T, reason: &str) -> Result<Reply<T>> {
    Ok(Reply { value, diagnostics: vec![Diagnostic::error(reason, Vec::new())] })
}

fn instance(state: Value) -> Instance {
    Instance { state, ..Instance::default() }
}

impl Fake {
    fn find(&self, name: &str) -> Value {
        assert!(self.is_configured.load(Ordering::Relaxed), "a call reached the service before `configure`");
        self.buckets.lock().unwrap().get(name).cloned().unwrap_or_default()
    }
}

#[tonic::async_trait]
impl Provider for Fake {
    fn schema(&self, kind: MemberKind, _: &str) -> Result<Schema> {
        let (required, computed) =
            (json!({"type": "string", "required": true}), json!({"type": "string", "computed": true}));
        schema(match kind {
            MemberKind::Provider => json!({"token": {"type": "string", "optional": true, "sensitive": true}}),
            MemberKind::Resource => json!({
                "id": computed,
                "name": required,
                "zone": required,
                "storage_class": {"type": "string", "optional": true},
                "access_key": {"type": "string", "computed": true, "sensitive": true},
            }),
            MemberKind::Action => json!({"name": required}),
            MemberKind::List => json!({}),
            _ => json!({"name": required, "zone": computed}),
        })
    }

    fn function(&self, _: &str) -> Result<Function> {
        Ok(serde_json::from_value(json!({"parameters": [{"type": "string"}], "return_type": "string"})).unwrap())
    }

    fn moves_state(&self) -> bool {
        false
    }

    async fn interrupt(&self) {}

    async fn shut_down(&self) {}

    async fn identity_schema(&self, _: &str) -> Option<IdentitySchema> {
        serde_json::from_value(json!({"attributes": {"name": {"type": "string", "required_for_import": true}}})).ok()
    }

    async fn configure(&self, config: &Value, _: &Type) -> Result<Reply<()>> {
        let token = text(config, "token");
        if !token.starts_with("valid") {
            return refused((), &format!("the token {token} has expired"));
        }
        self.is_configured.store(true, Ordering::Relaxed);
        accepted(())
    }

    async fn validate(&self, _: MemberKind, _: &Subject, config: &Value) -> Result<Vec<Diagnostic>> {
        let error = Diagnostic::error("must be in small letters", vec![Step::Key("storage_class".into())]);
        Ok(Vec::from_iter(text(config, "storage_class").contains(char::is_uppercase).then_some(error)))
    }

    async fn upgrade(&self, subject: &Subject, _: i64, json: String) -> Result<Reply<Value>> {
        accepted(Value::from_json(&json, &subject.ty)?)
    }

    async fn move_state(&self, _: &Subject, _: Foreign) -> Result<Reply<Instance>> {
        Err(Error::provider("this provider moves no state"))
    }

    async fn read(&self, _: &Subject, stored: &Instance) -> Result<Reply<Instance>> {
        accepted(instance(self.find(text(&stored.state, "id"))))
    }

    async fn plan(&self, subject: &Subject, prior: &Instance, proposed: &Value, _: &Value) -> Result<Reply<Plan>> {
        let mut planned = proposed.clone();
        if prior.state.is_null() {
            planned.set("id", Value::Unknown);
            planned.set("access_key", Value::Unknown);
        }
        let fixed = ["name", "zone"].map(|key| vec![Step::Key(key.into())]);
        accepted(Plan::new(subject, &prior.state, planned, fixed.into())?)
    }

    async fn plan_destroy(&self, subject: &Subject, prior: &Instance) -> Result<Reply<Plan>> {
        accepted(Plan::new(subject, &prior.state, Value::Null, Vec::new())?)
    }

    async fn apply(&self, subject: &Subject, plan: Plan) -> Result<Reply<Instance>> {
        let (prior, mut state) = (plan.prior(subject)?, plan.planned);
        let name = text(if state.is_null() { &prior } else { &state }, "name").to_owned();
        match (prior.is_null(), self.find(&name).is_null()) {
            (true, false) => return refused(Instance::default(), "the name is taken"),
            (false, true) => return refused(instance(prior), "there is no such bucket"),
            _ if state.is_null() => {
                self.buckets.lock().unwrap().remove(&name);
                return accepted(Instance::default());
            }
            (true, true) => {
                state.set("id", Value::string(&name));
                state.set("access_key", Value::string("generated-access-key"));
            }
            (false, false) => assert_eq!(prior.get("zone"), state.get("zone"), "a bucket cannot move"),
        }
        self.buckets.lock().unwrap().insert(name, state.clone());
        match text(&state, "storage_class") {
            FAULTY_CLASS => refused(instance(state), "the storage class could not be set up"),
            _ => accepted(instance(state)),
        }
    }

    async fn import(&self, _: &Subject, locator: Locator<'_>) -> Result<Reply<Vec<Instance>>> {
        let name = match locator {
            Locator::Id(id) => id.to_owned(),
            Locator::Identity(identity) => {
                serde_json::from_str::<BTreeMap<String, String>>(&identity.json).unwrap()["name"].clone()
            }
        };
        accepted(vec![instance(self.find(&name))])
    }

    async fn read_data_source(&self, _: &Subject, config: &Value) -> Result<Reply<Value>> {
        let (bucket, mut result) = (self.find(text(config, "name")), config.clone());
        result.set("zone", bucket.get("zone").clone());
        if bucket.is_null() { refused(Value::Null, "there is no such bucket") } else { accepted(result) }
    }

    async fn call(&self, _: &str, arguments: &[(&Value, &Type)], _: &Type) -> Result<Reply<Value>> {
        accepted(Value::string(&arguments[0].0.texts().concat().to_uppercase()))
    }

    async fn open(&self, subject: &Subject, config: &Value) -> Result<Reply<(Value, Lease)>> {
        let Reply { value, diagnostics } = self.read_data_source(subject, config).await?;
        let name = text(config, "name");
        self.history.lock().unwrap().extend(diagnostics.is_empty().then(|| format!("open {name}")));
        Ok(Reply { value: (value, Lease { private: name.into(), renew_at: None }), diagnostics })
    }

    async fn renew(&self, _: &Subject, _: &Lease) -> Result<Reply<Lease>> {
        refused(Lease::default(), "this lease does not expire")
    }

    async fn close(&self, _: &Subject, lease: &Lease) -> Result<Reply<()>> {
        self.history.lock().unwrap().push(format!("close {}", String::from_utf8_lossy(&lease.private)));
        accepted(())
    }

    async fn list(&self, _: &Subject, _: &Value, _: i64, events: UnboundedSender<Reply<Option<Found>>>) -> Result<()> {
        for name in self.buckets.lock().unwrap().keys() {
            let identity = Identity { version: 0, json: json!({"name": name}).to_string() };
            let _ = events.send(accepted(Some(Found { identity, name: name.clone() }))?);
        }
        Ok(())
    }

    async fn plan_action(&self, _: &Subject, _: &Value) -> Result<Reply<()>> {
        accepted(())
    }

    async fn run_action(&self, _: &Subject, config: &Value, _: UnboundedSender<String>) -> Result<Reply<()>> {
        let name = text(config, "name");
        if self.find(name).is_null() {
            return refused((), "there is no such bucket");
        }
        self.history.lock().unwrap().push(format!("flush {name}"));
        accepted(())
    }
}
