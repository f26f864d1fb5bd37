//! Everything that a provider prints. It must be read, or the provider blocks; only the end is kept.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::io::{AsyncRead, AsyncReadExt};

use super::logging;
use super::logging::{Level, Logging};

const KEPT_LINES: usize = 40;
const MAX_LINE: usize = 64 << 10;
const SHOWN_LINE: usize = 2000;

pub struct Output {
    logging: Option<Logging>,
    tail: Mutex<Tail>,
}

#[derive(Default)]
struct Tail {
    lines: VecDeque<String>,
    /// The lines from a Go crash on. Its first lines tell the cause, and thousands may follow.
    crash: Vec<String>,
}

impl Output {
    pub fn new(logging: Option<Logging>) -> Self {
        Self { logging, tail: Mutex::default() }
    }

    pub async fn drain(self: Arc<Self>, mut pipe: impl AsyncRead + Unpin) {
        let (mut buffer, mut lines) = (vec![0; 32 << 10], Lines::default());
        while let Ok(size @ 1..) = pipe.read(&mut buffer).await {
            self.take(lines.split(&buffer[..size])).await;
        }
        self.take(lines.split(b"\n")).await;
    }

    pub async fn take(&self, lines: Vec<String>) {
        for line in lines {
            if let Some(logging) = &self.logging {
                let (level, text) = logging::read(&line);
                if level.unwrap_or(Level::Debug) >= logging.level {
                    let _ = logging.lines.send(text).await;
                }
            }
            self.tail().keep(line);
        }
    }

    /// For a crash report. Routine log lines are left out: they hide the cause, and may hold request bodies.
    pub fn last_words(&self) -> String {
        let tail = self.tail();
        let lines = tail.lines.iter().map(|line| logging::read(line));
        let lines = lines.filter(|(level, _)| level.is_none_or(|level| level >= Level::Warn)).map(|(_, text)| text);
        let shown = lines.chain(tail.crash.iter().cloned()).map(|line| {
            // At a space, so that no half of a secret escapes being masked.
            let end = if line.len() > SHOWN_LINE {
                line[..line.floor_char_boundary(SHOWN_LINE)].rfind(' ')
            } else {
                Some(line.len())
            };
            format!("  {}", end.map_or("(a very long line)", |end| &line[..end]))
        });
        shown.collect::<Vec<_>>().join("\n")
    }

    fn tail(&self) -> MutexGuard<'_, Tail> {
        self.tail.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tail {
    fn keep(&mut self, line: String) {
        let is_crash = line.starts_with("panic: ") || line.starts_with("fatal error: ");
        if is_crash && self.crash.len() == KEPT_LINES {
            self.crash.clear();
        }
        if is_crash || !self.crash.is_empty() {
            if self.crash.len() < KEPT_LINES {
                self.crash.push(line);
            }
            return;
        }
        if self.lines.len() == KEPT_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
    }
}

/// Cuts a stream into lines, dropping empty ones and the ends of endless ones.
#[derive(Default)]
pub struct Lines {
    unfinished: Vec<u8>,
}

impl Lines {
    pub fn split(&mut self, bytes: &[u8]) -> Vec<String> {
        let mut lines = Vec::new();
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.unfinished.extend(&piece[..piece.len().min(MAX_LINE - self.unfinished.len())]);
            if piece.ends_with(b"\n") {
                lines.push(String::from_utf8_lossy(self.unfinished.trim_ascii_end()).into_owned());
                self.unfinished.clear();
            }
        }
        lines.retain(|line| !line.is_empty());
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_is_reported_from_its_first_line_without_routine_logs() {
        let noise = "{\"@level\":\"trace\",\"@message\":\"noise\"}\n".repeat(1000);
        let printed = format!("{noise}opening the valve\npanic: boom\n\n{}", "main.frame()\n".repeat(1000));
        let output = Arc::new(Output::new(None));
        output.clone().drain(printed.as_bytes()).await;
        let words = output.last_words();
        assert!(words.starts_with("  opening the valve\n  panic: boom\n  main.frame()"), "{words}");
        assert_eq!(words.lines().count(), 1 + KEPT_LINES);
    }

    #[test]
    fn an_endless_line_takes_bounded_memory() {
        let mut lines = Lines::default();
        (0..100).for_each(|_| assert!(lines.split(&[b'x'; 10_000]).is_empty()));
        assert_eq!(lines.split(b"\nnext\r\n").iter().map(String::len).collect::<Vec<_>>(), [MAX_LINE, 4]);
    }
}
