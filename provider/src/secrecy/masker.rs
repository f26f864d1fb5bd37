//! Keeps the secrets that have passed through the plugin out of its messages. Providers quote their
//! input freely, and the engine masks only the secrets of the stack's configuration.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use super::Texts;
use super::texts::secret_texts;
use crate::pulumi::Property;

/// A shorter line of a secret, such as a lone bracket, says nothing.
const SHORTEST_LINE: usize = 16;

#[derive(Default)]
pub struct Masker(Mutex<Known>);

#[derive(Default)]
struct Known {
    /// Most secrets pass many times, and are taken apart once.
    seen: HashSet<String>,
    texts: Texts,
}

impl Masker {
    pub fn learn(&self, values: &Property) {
        self.learn_texts(secret_texts(values));
    }

    pub fn learn_texts(&self, secrets: Vec<String>) {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for text in secrets {
            if known.seen.insert(text.clone()) {
                known.texts.add_anywhere(&text);
                known.texts.add_with_parts(&text);
                // A crash report shows it line by line.
                text.lines().filter(|line| line.trim().len() >= SHORTEST_LINE).for_each(|line| known.texts.add(line));
            }
        }
    }

    pub fn mask(&self, text: &str) -> String {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).texts.replace(text, "[secret]")
    }
}

/// `text` with the names of a function's arguments in place of their values. Pulumi's SDKs take the secret marks off
/// arguments before they send them, so any of them may be a secret.
pub fn mask_arguments(text: &str, arguments: &Property) -> String {
    arguments.public_entries().fold(text.to_owned(), |text, (name, value)| {
        let mut texts = Texts::default();
        value.texts().iter().for_each(|part| texts.add_with_parts(part));
        texts.replace(&text, &format!("[{name}]"))
    })
}
