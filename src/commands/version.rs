//! `bridgegen version`, and pulumictl's `get version` and `convert-version`.

use std::path::PathBuf;

use base::{Error, Result};
use codegen::languages::python::pep_440;
use semver::{BuildMetadata, Version};
use serde_json::json;

use crate::git::{Git, VersionRules};
use crate::report::Report;
use crate::session::Session;
use crate::version;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    #[value(alias = "")]
    Generic,
    Python,
    Javascript,
    Dotnet,
}

impl Form {
    fn report(self, version: &Version) -> Result<Report> {
        let text = match self {
            Self::Generic | Self::Dotnet => version.to_string(),
            Self::Python => pep_440(version)?,
            Self::Javascript => format!("v{version}"),
        };
        Ok(Report::answer(&text, json!({"version": text})))
    }
}

/// Print the version that the other commands use
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bridgegen version\n  bridgegen version --language python")]
pub struct OfProject {
    /// Whose spelling to print
    #[arg(long, value_enum, ignore_case = true, default_value = "generic")]
    language: Form,
}

impl OfProject {
    pub fn run(self, session: &Session) -> Result<Report> {
        self.language.report(&session.project()?.version(&session.console)?)
    }
}

#[derive(clap::Subcommand)]
pub enum Get {
    Version(FromGit),
}

/// Compute a version from git tags, as pulumictl does
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bridgegen get version\n  bridgegen get version --language python HEAD~1")]
pub struct FromGit {
    /// The commit to describe
    #[arg(default_value = "HEAD")]
    revision: String,
    /// A folder in the repository
    #[arg(long, short, value_name = "DIR", default_value = ".")]
    repo: PathBuf,
    /// Whose spelling to print
    #[arg(long, short = 'p', value_enum, ignore_case = true, env = "PULUMI_LANGUAGE", default_value = "generic")]
    language: Form,
    /// Use these three numbers, such as 3.0.0 [env: VERSION_PREFIX]
    #[arg(long, value_name = "VERSION")]
    version_prefix: Option<String>,
    /// Leave the commit's hash out
    #[arg(long, short, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    omit_commit_hash: Option<bool>,
    /// Count beta and rc tags, and leave the hash out [env: IS_PRERELEASE]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    is_prerelease: Option<bool>,
    /// Count only the tags that match, such as ^sdk/ [env: TAG_PATTERN]
    #[arg(long, value_name = "REGEX")]
    tag_pattern: Option<String>,
}

impl FromGit {
    pub fn run(self, session: &Session) -> Result<Report> {
        let git = Git::open(&self.repo)?.ok_or_else(|| {
            Error::input("this folder is not in a git repository").remedy("run it inside one, or name one with --repo")
        })?;
        let rules = VersionRules {
            omit_commit_hash: self.omit_commit_hash.unwrap_or_default(),
            ..VersionRules::new(self.version_prefix, self.tag_pattern, self.is_prerelease)?
        };
        self.language.report(&git.describe(&self.revision, &rules, &session.console)?)
    }
}

/// Spell a version for one language, as pulumictl does
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bridgegen convert-version --version 1.2.0-rc.1 --language python")]
pub struct Convert {
    /// A semantic version
    #[arg(long, short, env = "VERSION")]
    version: String,
    /// Whose spelling to print
    #[arg(long, short, value_enum, ignore_case = true, env = "PULUMI_LANGUAGE", default_value = "generic")]
    language: Form,
}

impl Convert {
    pub fn run(self, _session: &Session) -> Result<Report> {
        let mut version = version::parse(&self.version)?;
        // Unlike `get version`, pulumictl's converter keeps no build metadata for Python but the dirty mark.
        if matches!(self.language, Form::Python) {
            version.build =
                BuildMetadata::new(if version::is_dirty(&version) { version::DIRTY } else { "" }).unwrap_or_default();
        }
        self.language.report(&version)
    }
}
