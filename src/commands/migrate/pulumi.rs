//! The Pulumi CLI, which alone writes the stack and its config. Secrets reach it only through a pipe.

use std::collections::BTreeMap;
use std::path::Path;

use base::{Context, Error, Result, Tool, ToolFailure, text};
use codegen::Target;
use codegen::migration::StackSetting;
use migrate::{Plan, Preview};
use serde_json::Value;

const PULUMI: Tool = Tool {
    program: "pulumi",
    how_to_install: "install the Pulumi CLI, and run `pulumi login`",
    credentials: &[],
    // Older releases save a plan only with this.
    environment: &[("PULUMI_EXPERIMENTAL", "true"), ("PULUMI_SKIP_UPDATE_CHECK", "true")],
};
const GO: Tool = Tool { program: "go", how_to_install: "install Go", credentials: &[], environment: &[] };
/// A longer value may not fit on a command line.
const LONGEST_ARGUMENT: usize = 2000;

pub struct Pulumi<'a> {
    pub folder: &'a Path,
    pub stack: &'a str,
}

impl Pulumi<'_> {
    /// Gives its export.
    pub fn open_stack(&self, secrets_provider: Option<&str>) -> Result<Value> {
        let provider = secrets_provider.map(|provider| format!("--secrets-provider={provider}"));
        self.run(&[&["stack", "select", "--create"], provider.as_deref().as_slice()].concat(), &[])?;
        serde_json::from_str(&self.run(&["stack", "export"], &[])?)
            .context("cannot read the stack that Pulumi exported")
    }

    /// `stops_auto_naming` is for packages that would name what the configuration leaves to the provider.
    pub fn configure(&self, settings: &BTreeMap<String, StackSetting>, stops_auto_naming: bool) -> Result<()> {
        let (piped, plain): (Vec<_>, Vec<_>) =
            settings.iter().partition(|(_, it)| it.is_secret || it.text.len() > LONGEST_ARGUMENT);
        for some in plain.chunks(10) {
            let pairs: Vec<String> =
                some.iter().map(|(key, setting)| format!("--plaintext={key}={}", setting.text)).collect();
            self.run(
                &["config", "set-all"].into_iter().chain(pairs.iter().map(String::as_str)).collect::<Vec<_>>(),
                &[],
            )?;
        }
        for (key, setting) in piped {
            // Pulumi takes off one line ending.
            let kind = if setting.is_secret { "--secret" } else { "--plaintext" };
            self.run(&["config", "set", kind, key], format!("{}\n", setting.text).as_bytes())?;
        }
        if stops_auto_naming {
            self.run(&["config", "set", "--path", "pulumi:autonaming.mode", "disabled"], &[])?;
        }
        Ok(())
    }

    pub fn install(&self, target: Target) -> Result<()> {
        if self.folder.join("go.mod").exists() {
            GO.run(self.folder, |go| go.args(["mod", "tidy"]))?;
        }
        target
            .sdk()
            .map(|_| PULUMI.run(self.folder, |pulumi| pulumi.args(["install", "--no-plugins", "--non-interactive"])))
            .transpose()
            .map(drop)
    }

    pub fn import(&self, deployment: &[u8]) -> Result<()> {
        self.run(&["stack", "import"], deployment).map(drop)
    }

    pub fn preview(&self) -> Result<(Preview, Plan)> {
        let folder = tempfile::tempdir().context("cannot create a temporary folder")?;
        let plan = folder.path().join("plan.json");
        let digest = self
            .run(&["preview", "--json", "--show-replacement-steps", &format!("--save-plan={}", plan.display())], &[])
            .map_err(|error| {
                let said =
                    error.cause_as::<ToolFailure>().and_then(|failure| Preview::parse(&failure.stdout)?.errors());
                said.map_or(error, |said| Error::input(format!("the preview failed:\n{said}")))
            })?;
        let preview =
            Preview::parse(&digest).ok_or_else(|| Error::system("cannot read the preview that Pulumi printed"))?;
        Ok((preview, Plan::parse(&text::read(&plan)?)?))
    }

    fn run(&self, arguments: &[&str], input: &[u8]) -> Result<String> {
        // Its backend and the providers need whatever credentials the user has.
        PULUMI.run_with_input(self.folder, input, |pulumi| {
            pulumi.envs(std::env::vars_os()).args(arguments).args(["--non-interactive", "--stack", self.stack])
        })
    }
}
