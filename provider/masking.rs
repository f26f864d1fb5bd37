//! Keeps the secrets that have passed through the plugin out of its messages. Providers quote their
//! input freely, and the engine masks only the secrets of the stack's configuration.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use super::pulumi::Property;

/// Masking anything shorter would garble messages, and give it away by where it was masked.
const SHORTEST: usize = 3;

#[derive(Default)]
pub struct Masker(Mutex<HashSet<String>>);

impl Masker {
    pub fn learn(&self, values: &Property) {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // The reserved keys hold our own words, such as the names of types.
        let own = values.entries().filter(|(key, _)| !key.starts_with("__"));
        own.for_each(|(_, value)| collect(value, false, &mut known));
    }

    pub fn mask(&self, text: &str) -> String {
        let known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut present: Vec<&String> = known.iter().filter(|secret| text.contains(*secret)).collect();
        // One secret may be part of another.
        present.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        present.into_iter().fold(text.to_owned(), |text, secret| text.replace(secret, "[secret]"))
    }
}

fn collect(value: &Property, is_secret: bool, known: &mut HashSet<String>) {
    let text = match value {
        Property::Secret(inner) => return collect(inner, true, known),
        Property::Array(items) => return items.iter().for_each(|item| collect(item, is_secret, known)),
        Property::Object(entries) => return entries.values().for_each(|value| collect(value, is_secret, known)),
        Property::String(text) if is_secret => text.trim().to_owned(),
        Property::Number(number) if is_secret => number.to_string(),
        _ => return,
    };
    if text.len() < SHORTEST || known.contains(&text) {
        return;
    }
    // Messages also show it quoted, and a crash report shows it line by line.
    let quoted = serde_json::Value::from(text.as_str()).to_string();
    known.insert(quoted[1..quoted.len() - 1].to_owned());
    known.extend(text.lines().map(str::trim).filter(|line| line.len() >= 16).map(str::to_owned));
    known.insert(text);
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::provider::testing::{property, secret};

    #[test]
    fn secrets_are_masked_whole_plain_or_quoted() {
        let masker = Masker::default();
        masker.learn(&property(
            json!({"a": secret(json!(["hunter", "hunter2\"x"])), "b": "plain", "c": secret(json!(1))}),
        ));
        let masked = masker.mask(r#"plain 1 hunter2"x "hunter2\"x" hunter"#);
        assert_eq!(masked, r#"plain 1 [secret] "[secret]" [secret]"#);
    }
}
