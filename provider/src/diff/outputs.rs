//! Stored outputs that must be rewritten although the resource does not change. The engine keeps the old
//! outputs unless there is an update, and a program that finds one missing may replace what depends on it.

use std::mem::discriminant;

use super::{Change, Verb};
use crate::pulumi::Property;
use crate::secrecy::Secrecy;
use crate::shape::Shape;

/// The outputs that show in the open what is a secret today.
pub fn exposed(stored: &Property, secrecy: Secrecy<'_>, shape: &Shape) -> Vec<Change> {
    let mut hidden = stored.clone();
    secrecy.hide(&mut hidden, shape);
    let shown = |value: &Property| value.open_texts().iter().filter(|text| !text.is_empty()).count();
    let is_exposed =
        |(key, value): &(&String, &Property)| hidden.get(key) != *value && shown(hidden.get(key)) < shown(value);
    stored.public_entries().filter(is_exposed).map(|(key, _)| Change::of_property(key, Verb::Update, false)).collect()
}

/// `current` is the same state as today's package shows it. A property that is merely new or gone does not
/// count, or every upgrade of a provider would update every resource.
pub fn outdated(stored: &Property, current: &Property) -> Vec<Change> {
    moved_or_reshaped(stored, current).into_iter().map(|name| Change::of_property(name, Verb::Update, false)).collect()
}

fn moved_or_reshaped<'a>(stored: &Property, current: &'a Property) -> Vec<&'a String> {
    let has =
        |object: &Property, name: &String| matches!(object.plain(), Property::Object(all) if all.contains_key(name));
    let lost_one = stored.public_entries().any(|(key, value)| !value.is_null() && !has(current, key));
    let counts = |(key, value): &(&String, &Property)| {
        if has(stored, key) { is_reshaped(stored.get(key), value) } else { lost_one && !value.is_null() }
    };
    current.entries().filter(counts).map(|(key, _)| key).collect()
}

fn is_reshaped(stored: &Property, current: &Property) -> bool {
    match (stored.plain(), current.plain()) {
        (Property::Null, _) | (_, Property::Null) => false,
        (Property::Array(old), Property::Array(new)) => old.iter().zip(new).any(|(old, new)| is_reshaped(old, new)),
        (Property::Object(_), Property::Object(_)) => !moved_or_reshaped(stored, current).is_empty(),
        (old, new) => discriminant(old) != discriminant(new),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, json};

    use super::*;
    use crate::testing::{Server, property, secret, summary};

    fn found(stored: Json, current: Json, inputs: Json) -> Vec<String> {
        let (stored, inputs, settings) = (property(stored), property(inputs), Default::default());
        let secrecy = Secrecy { inputs: &inputs, marked: &[], earlier: &[], settings: &settings };
        summary(&[exposed(&stored, secrecy, &Server::new().shape), outdated(&stored, &property(current))].concat())
    }

    #[test]
    fn a_renamed_or_reshaped_output_is_rewritten() {
        assert_eq!(found(json!({"title": "x"}), json!({"text": "x", "other": null}), json!({})), ["~text"]);
        assert_eq!(found(json!({"dns": "a"}), json!({"dns": ["a"]}), json!({})), ["~dns"]);
        assert_eq!(found(json!({"rules": [{"a": 1}]}), json!({"rules": [{"b": 1}]}), json!({})), ["~rules"]);
    }

    #[test]
    fn an_output_that_is_merely_new_or_gone_is_not() {
        assert!(found(json!({"a": 1, "b": null, "__meta": "{}"}), json!({"a": 1, "c": 2}), json!({})).is_empty());
        assert!(found(json!({"a": 1, "b": 2}), json!({"a": 1, "c": null}), json!({})).is_empty());
    }

    #[test]
    fn a_nested_field_that_has_become_sensitive_is_rewritten_unless_it_is_empty() {
        let stored = |key| json!({"mounts": [{"key": key, "path": "/"}]});
        assert_eq!(found(stored("k"), stored("k"), json!({})), ["~mounts"]);
        assert!(found(stored(""), stored(""), json!({})).is_empty());
    }

    #[test]
    fn a_plain_output_of_a_secret_input_is_rewritten_once() {
        let (plain, hidden) = (json!({"zone": "a"}), json!({"zone": secret(json!("a"))}));
        assert_eq!(found(plain.clone(), plain.clone(), hidden.clone()), ["~zone"]);
        assert!(found(hidden.clone(), plain, hidden).is_empty());
    }
}
