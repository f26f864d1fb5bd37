//! The `bridgegen` command: reads the arguments, runs one command, and prints its report.

mod build;
mod build_sdks;
mod diff;
mod docs;
mod examples;
mod flags;
mod freshness;
mod init;
mod install;
mod migrate;
mod package;
mod publish;
mod releasing;
mod runtime;
mod tag;
mod tfgen;
mod upgrade;
mod verify;
mod version;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use base::{Console, Error, Result};
use clap::{CommandFactory, Parser, Subcommand};
use serde_json::json;

use crate::files::exclusion;
use crate::report::Report;
use crate::session::Session;
use crate::terminal::{Terminal, printable};

const EXAMPLES: &str = "Examples:
  bridgegen init hashicorp/random && bridgegen build
  bridgegen tfgen --schema export.json && bridgegen build-sdks && bridgegen package
  bridgegen tag v1.0.0 --push && bridgegen publish";

/// Turns any Terraform provider into a Pulumi provider that people can install.
#[derive(Parser)]
#[command(name = "bridgegen", version, after_help = EXAMPLES)]
struct Arguments {
    /// Run as if started in DIR
    #[arg(short = 'C', global = true, value_name = "DIR", help_heading = "Global options")]
    directory: Option<PathBuf>,
    /// Print one JSON document on stdout
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,
    /// Print only answers, warnings and errors
    #[arg(long, short, global = true, help_heading = "Global options")]
    quiet: bool,
    /// Use this package version instead of the one from git
    #[arg(long, global = true, env = "PROVIDER_VERSION", value_name = "VERSION", help_heading = "Global options")]
    set_version: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Tfgen(tfgen::Arguments),
    BuildSdks(build_sdks::Arguments),
    Diff(diff::Arguments),
    Package(package::Arguments),
    Build(build::Arguments),
    Install(install::Arguments),
    Runtime(runtime::Arguments),
    Upgrade(upgrade::Arguments),
    Version(version::OfProject),
    /// pulumictl's `get version`
    #[command(subcommand, after_help = "Example:\n  bridgegen get version --language python")]
    Get(version::Get),
    ConvertVersion(version::Convert),
    Init(init::Arguments),
    Tag(tag::Arguments),
    Publish(publish::Arguments),
    Verify(verify::Arguments),
    Docs(docs::Arguments),
    Examples(examples::Arguments),
    Migrate(migrate::Arguments),
    /// Print the JSON Schema of bridgegen.toml, for editors
    #[command(after_help = "Example:\n  bridgegen config-schema > bridgegen.schema.json")]
    ConfigSchema,
    /// Print a completion script for your shell
    #[command(
        after_help = "Example:\n  bridgegen completions bash > ~/.local/share/bash-completion/completions/bridgegen"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the `bridgegen` command.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let version_override = arguments.set_version.filter(|version| !version.trim().is_empty());
    let terminal = Terminal::new(arguments.quiet);
    let session = Session { console: Console::new(terminal.clone()), version_override };
    let (mut report, error) = match enter(arguments.directory).and_then(|()| run(arguments.command, &session)) {
        Ok(report) => (report, None),
        Err(error) => {
            terminal.error(&error);
            (Report::default().failed_if(true), Some(error))
        }
    };
    let output = if arguments.json {
        let error = error.map(
            |error| json!({"kind": error.kind, "message": error.message, "place": error.place, "remedy": error.remedy}),
        );
        report.json.insert("ok".into(), json!(!report.failed));
        report.json.insert("warnings".into(), json!(session.console.warnings()));
        report.json.insert("error".into(), json!(error));
        format!("{:#}", json!(report.json))
    } else if report.is_answer || report.failed || !arguments.quiet {
        printable(report.text.trim_end())
    } else {
        String::new()
    };
    let printed = if output.is_empty() { Ok(()) } else { writeln!(std::io::stdout(), "{output}") };
    let lost = printed.is_err_and(|error| error.kind() != std::io::ErrorKind::BrokenPipe);
    ExitCode::from(u8::from(report.failed || lost))
}

fn enter(directory: Option<PathBuf>) -> Result<()> {
    let Some(directory) = directory else { return Ok(()) };
    std::env::set_current_dir(&directory).map_err(|cause| {
        Error::input(format!("cannot enter: {cause}")).at(directory.display()).remedy("give -C a folder that exists")
    })
}

impl Command {
    fn writes_in_project(&self) -> bool {
        match self {
            Self::Tfgen(arguments) => !arguments.check,
            Self::BuildSdks(arguments) => !arguments.check,
            Self::Docs(arguments) => !arguments.check,
            Self::Package(_) | Self::Build(_) | Self::Install(_) | Self::Upgrade(_) => true,
            Self::Init(_) | Self::Tag(_) | Self::Publish(_) | Self::Examples(_) => true,
            Self::Diff(_) | Self::Runtime(_) | Self::Version(_) | Self::Get(_) | Self::ConvertVersion(_) => false,
            Self::Migrate(_) | Self::Verify(_) | Self::ConfigSchema | Self::Completions { .. } => false,
        }
    }
}

fn run(command: Command, session: &Session) -> Result<Report> {
    let _held = command.writes_in_project().then(|| exclusion::hold(Path::new("."), &session.console));
    match command {
        Command::Tfgen(arguments) => arguments.run(session),
        Command::BuildSdks(arguments) => arguments.run(session),
        Command::Diff(arguments) => arguments.run(session),
        Command::Package(arguments) => arguments.run(session),
        Command::Build(arguments) => arguments.run(session),
        Command::Install(arguments) => arguments.run(session),
        Command::Runtime(arguments) => arguments.run(session),
        Command::Upgrade(arguments) => arguments.run(session),
        Command::Version(arguments) => arguments.run(session),
        Command::Get(version::Get::Version(arguments)) => arguments.run(session),
        Command::ConvertVersion(arguments) => arguments.run(session),
        Command::Init(arguments) => arguments.run(session),
        Command::Tag(arguments) => arguments.run(session),
        Command::Publish(arguments) => arguments.run(session),
        Command::Verify(arguments) => arguments.run(session),
        Command::Docs(arguments) => arguments.run(session),
        Command::Examples(arguments) => arguments.run(session),
        Command::Migrate(arguments) => arguments.run(session),
        Command::ConfigSchema => {
            let schema = formats::config::json_schema();
            Ok(Report::answer(format!("{schema:#}"), json!({"schema": schema})))
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "bridgegen", &mut script);
            let script = String::from_utf8_lossy(&script);
            Ok(Report::answer(script.as_ref(), json!({"script": script})))
        }
    }
}
