//! A Terraform provider for a service of named buckets. Like a real one, it refuses what makes no sense.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use base::{Error, Result};
use serde_json::json;
use terraform::schema::{Function, Schema, Type};
use terraform::{Diagnostic, Foreign, Instance, Plan, Provider, Reply, Step, Subject, Value};

pub const MAPPING: &str = r#"{
    "format": 2, "name": "acme", "version": "1.2.3",
    "config": {"token": {"name": "token"}},
    "resources": {"acme:index/bucket:Bucket": {"terraform": "acme_bucket", "id": "id", "fields": {
        "name": {"name": "name", "autoName": {"separator": "-", "randomLength": 7, "maxLength": 63}},
        "zone": {"name": "zone"}, "storage_class": {"name": "storageClass"}, "access_key": {"name": "accessKey"}}}},
    "dataSources": {"acme:index/getBucket:getBucket": {"terraform": "acme_bucket", "fields": {
        "name": {"name": "name"}, "zone": {"name": "zone"}}}},
    "functions": {"acme:index/shout:shout": {"terraform": "shout", "parameters": [{"name": "text"}]}}
}"#;

/// The service accepts this storage class, and then fails to set it up.
pub const FAULTY_CLASS: &str = "faulty";

#[derive(Default)]
pub struct Fake {
    /// What the service holds, by name.
    pub buckets: Mutex<BTreeMap<String, Value>>,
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
    fn settings_schema(&self) -> Result<Schema> {
        schema(json!({"token": {"type": "string", "optional": true, "sensitive": true}}))
    }

    fn resource_schema(&self, _: &str) -> Result<Schema> {
        schema(json!({
            "id": {"type": "string", "computed": true},
            "name": {"type": "string", "required": true},
            "zone": {"type": "string", "required": true},
            "storage_class": {"type": "string", "optional": true},
            "access_key": {"type": "string", "computed": true, "sensitive": true},
        }))
    }

    fn data_source_schema(&self, _: &str) -> Result<Schema> {
        schema(json!({"name": {"type": "string", "required": true}, "zone": {"type": "string", "computed": true}}))
    }

    fn function(&self, _: &str) -> Result<Function> {
        Ok(serde_json::from_value(json!({"parameters": [{"type": "string"}], "return_type": "string"})).unwrap())
    }

    fn moves_state(&self) -> bool {
        false
    }

    async fn interrupt(&self) {}

    async fn shut_down(&self) {}

    async fn validate_settings(&self, _: &Value, _: &Type) -> Result<Vec<Diagnostic>> {
        Ok(Vec::new())
    }

    async fn configure(&self, config: &Value, _: &Type) -> Result<Reply<()>> {
        let token = text(config, "token");
        if !token.starts_with("valid") {
            return refused((), &format!("the token {token} has expired"));
        }
        self.is_configured.store(true, Ordering::Relaxed);
        accepted(())
    }

    async fn validate_resource(&self, _: &Subject, config: &Value) -> Result<Vec<Diagnostic>> {
        let error = Diagnostic::error("must be in small letters", vec![Step::Key("storage_class".into())]);
        Ok(Vec::from_iter(text(config, "storage_class").contains(char::is_uppercase).then_some(error)))
    }

    async fn validate_data_source(&self, _: &Subject, _: &Value) -> Result<Vec<Diagnostic>> {
        Ok(Vec::new())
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

    async fn import(&self, _: &Subject, id: &str) -> Result<Reply<Vec<Instance>>> {
        accepted(vec![instance(self.find(id))])
    }

    async fn read_data_source(&self, _: &Subject, config: &Value) -> Result<Reply<Value>> {
        let (bucket, mut result) = (self.find(text(config, "name")), config.clone());
        result.set("zone", bucket.get("zone").clone());
        if bucket.is_null() { refused(Value::Null, "there is no such bucket") } else { accepted(result) }
    }

    async fn call(&self, _: &str, arguments: &[(&Value, &Type)], _: &Type) -> Result<Reply<Value>> {
        accepted(Value::string(&arguments[0].0.texts().concat().to_uppercase()))
    }
}
