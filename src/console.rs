//! Progress and diagnostics, which all go to stderr.

use std::fmt::Display;
use std::io::Write;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{MultiProgress, ProgressBar};

use crate::error::Error;

#[derive(Default)]
pub struct Console {
    quiet: bool,
    warnings: Mutex<Vec<String>>,
    bars: MultiProgress,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self { quiet, ..Self::default() }
    }

    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            self.print("note", AnsiColor::Cyan, message);
        }
    }

    /// Shown once even with `--quiet`, and repeated in the `--json` document.
    pub fn warn(&self, message: impl Display) {
        let message = message.to_string();
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if !warnings.contains(&message) {
            self.print("warning", AnsiColor::Yellow, &message);
            warnings.push(message);
        }
    }

    pub fn error(&self, error: &Error) {
        self.print("error", AnsiColor::Red, error);
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A spinner on a terminal, gone when it is dropped.
    pub fn progress(&self, message: impl Display) -> ProgressBar {
        if self.quiet {
            return ProgressBar::hidden();
        }
        let bar = self.bars.add(ProgressBar::new_spinner().with_message(message.to_string()));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        bar
    }

    fn print(&self, label: &str, colour: AnsiColor, message: impl Display) {
        let style = Style::new().bold().fg_color(Some(colour.into()));
        let message = printable(&message.to_string());
        // With stderr closed there is nobody left to tell.
        let _ = self.bars.suspend(|| writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}"));
    }
}

/// Keeps text from a schema or a server from steering the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{fffd}")
}

/// "1 file" or "3 files".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
