//! Progress and diagnostics, which all go to stderr.

use std::io::Write;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use base::{Error, Screen, Spinner};
use indicatif::{HumanBytes, MultiProgress, ProgressBar, ProgressStyle};

#[derive(Clone)]
pub struct Terminal {
    quiet: bool,
    bars: MultiProgress,
}

struct Bar {
    bar: ProgressBar,
    title: String,
}

impl Terminal {
    pub fn new(quiet: bool) -> Self {
        Self { quiet, bars: MultiProgress::new() }
    }

    pub fn error(&self, error: &Error) {
        self.print("error", AnsiColor::Red, &error.to_string());
    }

    fn print(&self, label: &str, colour: AnsiColor, message: &str) {
        let style = Style::new().bold().fg_color(Some(colour.into()));
        let message = printable(message);
        // With stderr closed there is nobody left to tell.
        let _ = self.bars.suspend(|| writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}"));
    }
}

impl Screen for Terminal {
    fn note(&self, message: &str) {
        if !self.quiet {
            self.print("note", AnsiColor::Cyan, message);
        }
    }

    fn warning(&self, message: &str) {
        self.print("warning", AnsiColor::Yellow, message);
    }

    fn spinner(&self, message: &str) -> Box<dyn Spinner> {
        let title = printable(message);
        let bar = if self.quiet {
            ProgressBar::hidden()
        } else {
            self.bars.add(ProgressBar::new_spinner().with_message(title.clone()))
        };
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Box::new(Bar { bar, title })
    }
}

impl Spinner for Bar {
    fn downloaded(&self, received: u64, total: Option<u64>) {
        let total = total.map(|total| format!(" of {}", HumanBytes(total))).unwrap_or_default();
        self.bar.set_message(format!("{}: {}{total}", self.title, HumanBytes(received)));
    }

    fn step(&self, total: usize) {
        if self.bar.length().is_none() {
            self.bar.set_length(total as u64);
            self.bar
                .set_style(ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("a constant template"));
        }
        self.bar.inc(1);
    }
}

/// Keeps text from a schema or a server from steering the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{fffd}")
}
