//! What the model holds for each SDK language.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::sync::Arc;

/// The two names of a language in a schema's descriptions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LanguageId {
    /// Of the SDK and its folder, such as `nodejs`.
    pub sdk: &'static str,
    /// Of its programs and their code fences, such as `typescript`.
    pub code: &'static str,
}

/// How each language spells one resource, function, type or property.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Spellings {
    /// By [`LanguageId::sdk`], only the spellings that differ from what the language derives from the schema name.
    pub chosen: BTreeMap<&'static str, String>,
    /// Programs already use these spellings, chosen or derived, so a newcomer that clashes must yield.
    pub settled: bool,
}

impl Spellings {
    /// The chosen spelling, if there is one.
    pub fn get(&self, language: LanguageId) -> Option<&str> {
        self.chosen.get(language.sdk).map(String::as_str)
    }
}

/// The package-wide settings of every language, with the defaults filled in. Each language has a type of its own for
/// them, and finds them by that type.
#[derive(Debug, Clone, Default)]
pub struct LanguageSettings {
    all: Vec<Arc<dyn Settings>>,
    /// By [`LanguageId::sdk`].
    left_out: BTreeSet<&'static str>,
}

trait Settings: Any + Debug + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<S: Any + Debug + Send + Sync + PartialEq> Settings for S {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl LanguageSettings {
    /// One language's settings.
    pub fn of<S: Any>(&self) -> &S {
        let found = self.all.iter().find_map(|settings| (&**settings as &dyn Any).downcast_ref());
        found.expect("a package is made with the settings of every language")
    }

    /// Whether the schema and the documents show this language.
    pub fn has(&self, language: LanguageId) -> bool {
        !self.left_out.contains(language.sdk)
    }

    /// For a language that a project must ask for. Its settings stay, so that its SDK can still be written.
    pub fn leave_out(&mut self, language: LanguageId) {
        self.left_out.insert(language.sdk);
    }

    /// Adds or replaces one language's settings.
    pub fn set<S: Any + Debug + Send + Sync + PartialEq>(&mut self, settings: S) {
        self.all.retain(|old| !(&**old as &dyn Any).is::<S>());
        self.all.push(Arc::new(settings));
    }
}

impl PartialEq for LanguageSettings {
    fn eq(&self, other: &Self) -> bool {
        let is_in_other = |ours: &Arc<dyn Settings>| other.all.iter().any(|theirs| (**ours).equals(&**theirs));
        self.left_out == other.left_out && self.all.len() == other.all.len() && self.all.iter().all(is_in_other)
    }
}
