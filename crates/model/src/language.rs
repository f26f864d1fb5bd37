//! What the model holds for each SDK language.

use std::any::Any;
use std::collections::BTreeMap;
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
pub struct LanguageSettings(Vec<Arc<dyn Settings>>);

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
        let found = self.0.iter().find_map(|settings| (&**settings as &dyn Any).downcast_ref());
        found.expect("a package is made with the settings of every language")
    }

    /// Adds or replaces one language's settings.
    pub fn set<S: Any + Debug + Send + Sync + PartialEq>(&mut self, settings: S) {
        self.0.retain(|old| !(&**old as &dyn Any).is::<S>());
        self.0.push(Arc::new(settings));
    }
}

impl PartialEq for LanguageSettings {
    fn eq(&self, other: &Self) -> bool {
        let is_in_other = |ours: &Arc<dyn Settings>| other.0.iter().any(|theirs| (**ours).equals(&**theirs));
        self.0.len() == other.0.len() && self.0.iter().all(is_in_other)
    }
}
