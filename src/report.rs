//! What a command answers with, for people and for programs.

use serde::Serialize;
use serde_json::{Map, Value};

#[derive(Debug, Default)]
pub struct Report {
    pub text: String,
    /// The keys of the `--json` document, beside `ok`, `warnings` and `error`.
    pub json: Map<String, Value>,
    /// A check ran to its end and did not pass.
    pub failed: bool,
    /// The text is the very thing asked for, such as a version, so `--quiet` keeps it.
    pub is_answer: bool,
}

impl Report {
    /// An account of work done. `json` is a struct or an object, with camelCase keys that are always present.
    pub fn summary(text: impl Into<String>, json: impl Serialize) -> Self {
        let json = match serde_json::to_value(json) {
            Ok(Value::Object(keys)) => keys,
            _ => Map::new(),
        };
        Self { text: text.into(), json, ..Self::default() }
    }

    pub fn answer(text: impl Into<String>, json: impl Serialize) -> Self {
        Self { is_answer: true, ..Self::summary(text, json) }
    }

    #[must_use]
    pub fn failed_if(self, failed: bool) -> Self {
        Self { failed, ..self }
    }

    /// Adds one step of a longer command, whose document goes under `key`.
    pub fn include(&mut self, key: &str, step: Self) {
        self.text.extend(step.text.trim_end().lines().map(|line| format!("{line}\n")));
        self.failed |= step.failed;
        self.json.insert(key.to_owned(), step.json.into());
    }
}
