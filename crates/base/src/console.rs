//! How a library tells the user of its progress, without knowing what shows it.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

/// What shows the messages of a [`Console`].
pub trait Screen: Send + Sync {
    /// Worth knowing, though nothing is wrong.
    fn note(&self, message: &str);

    /// Something may be wrong, and the work goes on.
    fn warning(&self, message: &str);

    /// Shows that work is under way.
    fn spinner(&self, message: &str) -> Box<dyn Spinner>;
}

/// A sign of work under way, which is gone when it is dropped.
pub trait Spinner: Send + Sync {
    /// Shows how many bytes have been downloaded, and of how many.
    fn downloaded(&self, received: u64, total: Option<u64>);

    /// Shows a bar with one more of `total` steps done.
    fn step(&self, total: usize);
}

/// Takes notes, warnings and progress from any thread.
pub struct Console {
    screen: Box<dyn Screen>,
    warnings: Mutex<Vec<String>>,
}

impl Console {
    /// A console that has said nothing yet.
    pub fn new(screen: impl Screen + 'static) -> Self {
        Self { screen: Box::new(screen), warnings: Mutex::default() }
    }

    /// Left out under `--quiet`.
    pub fn note(&self, message: impl Display) {
        self.screen.note(&message.to_string());
    }

    /// Shown once even with `--quiet`, and repeated in the `--json` document.
    pub fn warn(&self, message: impl Display) {
        let message = message.to_string();
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if !warnings.contains(&message) {
            self.screen.warning(&message);
            warnings.push(message);
        }
    }

    /// All so far, in order.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Lasts until it is dropped.
    pub fn progress(&self, message: impl Display) -> Box<dyn Spinner> {
        self.screen.spinner(&message.to_string())
    }
}

/// "1 file" or "3 files".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
