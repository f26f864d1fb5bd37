//! Runs other programs: git, and each ecosystem's own client.

use std::fmt::{self, Display};
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Output, Stdio};

use crate::{Error, Result};

const QUOTED_LINES: usize = 20;

/// A program that the user must have on PATH.
#[derive(Clone, Copy)]
pub struct Tool {
    pub program: &'static str,
    /// The remedy if it is missing.
    pub how_to_install: &'static str,
    /// The variables of those that it always needs.
    pub credentials: &'static [&'static str],
    /// Variables that keep it from chatting.
    pub environment: &'static [(&'static str, &'static str)],
}

/// The cause of the error when a [`Tool`] ran and failed.
#[derive(Debug)]
pub struct ToolFailure {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Tool {
    /// Runs in `folder` to its end, and gives the standard output. A failure quotes the program's last lines.
    /// It sees no [publishing credential](crate::credentials) but those that `arrange` gives it.
    pub fn run(self, folder: &Path, arrange: impl FnOnce(&mut Command) -> &mut Command) -> Result<String> {
        self.run_with_input(folder, &[], arrange)
    }

    /// As [`Self::run`], for what must be neither on the disk nor on a command line.
    pub fn run_with_input(
        self,
        folder: &Path,
        input: &[u8],
        arrange: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<String> {
        let program = self.program;
        let mut command = Command::new(program);
        crate::credentials::withhold(&mut command, self.credentials);
        command
            .current_dir(folder)
            .stdin(if input.is_empty() { Stdio::null() } else { Stdio::piped() })
            .env("NO_COLOR", "1")
            .envs(self.environment.iter().copied());
        let output = output_of(arrange(&mut command), input).map_err(|cause| {
            let error = match cause.kind() {
                ErrorKind::NotFound => Error::system(format!("`{program}` is not on PATH")).remedy(self.how_to_install),
                _ => Error::system(format!("cannot run `{program}`: {cause}")),
            };
            error.caused_by(cause)
        })?;
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).trim_end().to_owned());
        if output.status.success() {
            return Ok(stdout);
        }
        let failure = ToolFailure { status: output.status, stdout, stderr };
        Err(Error::system(format!("`{program}` {failure}")).caused_by(failure))
    }
}

fn output_of(command: &mut Command, input: &[u8]) -> std::io::Result<Output> {
    if input.is_empty() {
        return command.output();
    }
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let pipe = child.stdin.take();
    std::thread::scope(|scope| {
        // A program that stops reading says why in its own output.
        scope.spawn(|| pipe.map(|mut pipe| pipe.write_all(input)));
        child.wait_with_output()
    })
}

impl Display for ToolFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.stdout.lines().chain(self.stderr.lines());
        let lines: Vec<&str> = lines.filter(|line| !line.trim().is_empty()).collect();
        let last = lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n    ");
        write!(f, "failed ({}):\n    {last}", self.status)
    }
}

impl std::error::Error for ToolFailure {}
