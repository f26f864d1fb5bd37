//! `customTimeouts`. Terraform has no timeouts of its own: a resource may take them as its `timeouts` member.

use terraform::{Instance, Value};

use crate::shape::Shape;

const MEMBER: &str = "timeouts";
/// Where SDKv2 keeps them in private data, which is the only place where its read and delete look.
const PRIVATE_KEY: &str = "e2bfb730-ecaa-11e6-8f88-34363bc7c4c0";

#[derive(Clone, Copy)]
pub struct Timeout<'a> {
    shape: &'a Shape,
    operation: &'static str,
    /// The operation's own attribute, or else `default`.
    attribute: &'static str,
    seconds: f64,
}

impl<'a> Timeout<'a> {
    /// `None` if the resource takes no timeout for this operation.
    pub fn new(resource: &'a Shape, operation: &'static str, seconds: f64) -> Option<Self> {
        let shape = &resource.member(MEMBER)?.shape;
        let attribute = [operation, "default"].into_iter().find(|name| shape.member(name).is_some())?;
        Some(Self { shape, operation, attribute, seconds })
    }

    pub fn put_in(self, value: &mut Value) {
        let mut timeouts = self.shape.object(|member| value.get(MEMBER).get(&member.terraform).clone());
        timeouts.set(self.attribute, Value::String(format!("{}s", self.seconds)));
        value.set(MEMBER, timeouts);
    }

    pub fn put_in_instance(self, instance: &mut Instance) {
        self.put_in(&mut instance.state);
        let Ok(mut private) = serde_json::from_slice::<serde_json::Value>(&instance.private) else { return };
        if let Some(timeouts) = private.get_mut(PRIVATE_KEY).and_then(serde_json::Value::as_object_mut) {
            timeouts.insert(self.operation.into(), ((self.seconds * 1e9) as i64).into());
            instance.private = private.to_string().into();
        }
    }

    /// Puts back what `original` had. Diff is not told the timeout, and would take a stored one for a change.
    pub fn take_out(self, state: &mut Value, original: &Value) {
        state.set(MEMBER, original.get(MEMBER).clone());
    }
}
