//! Runs the programs that a release leans on: git, and each ecosystem's own client.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::error::{Error, Result};

const QUOTED_LINES: usize = 20;

#[derive(Clone, Copy)]
pub enum Tool {
    Git,
    Npm,
    PythonBuild,
    Twine,
    Dotnet,
}

impl Tool {
    fn program(self) -> &'static str {
        match self {
            Self::Git => "git",
            Self::Npm if cfg!(windows) => "npm.cmd",
            Self::Npm => "npm",
            Self::PythonBuild => "pyproject-build",
            Self::Twine => "twine",
            Self::Dotnet => "dotnet",
        }
    }

    fn remedy(self) -> &'static str {
        match self {
            Self::Git => "install git",
            Self::Npm => "install Node.js, which brings npm",
            Self::PythonBuild | Self::Twine => "run `pip install build twine`, and have pip's programs on PATH",
            Self::Dotnet => "install the .NET SDK",
        }
    }

    /// Runs in `folder` to its end, and gives the standard output. A failure quotes the program's last lines.
    pub fn run(self, folder: &Path, arrange: impl FnOnce(&mut Command) -> &mut Command) -> Result<String> {
        let program = self.program();
        let mut command = Command::new(program);
        command.current_dir(folder).stdin(Stdio::null()).env("NO_COLOR", "1");
        match self {
            Self::Npm => command.env("npm_config_update_notifier", "false"),
            Self::Dotnet => command.env("DOTNET_NOLOGO", "1"),
            Self::Git | Self::PythonBuild | Self::Twine => &mut command,
        };
        let output = arrange(&mut command).output().map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => Error::new(format!("`{program}` is not on PATH")).remedy(self.remedy()),
            _ => Error::new(format!("cannot run `{program}`: {cause}")),
        })?;
        let stdout = String::from_utf8_lossy(&output.stdout);
        if output.status.success() {
            return Ok(stdout.trim_end().to_owned());
        }
        let stderr = String::from_utf8_lossy(&output.stderr);
        let lines: Vec<&str> = stdout.lines().chain(stderr.lines()).filter(|line| !line.trim().is_empty()).collect();
        let last = lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n    ");
        Err(Error::new(format!("`{program}` failed ({}):\n    {last}", output.status)))
    }
}

/// The user's own git, so that their hooks, signing key, filters and credentials all apply.
pub fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    Tool::Git.run(folder, |git| git.args(arguments))
}
