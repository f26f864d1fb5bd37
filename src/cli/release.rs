//! The commands that start a provider repository and release from it.

use std::path::Path;

use super::{Report, Session};
use crate::error::Result;
use crate::model::Language;
use crate::release::{init, publish, tag, verify};

const INIT_EXAMPLES: &str = "Examples:
  bridgegen init hashicorp/random
  bridgegen init hashicorp/random --repository github.com/acme/pulumi-random";
const TAG_EXAMPLES: &str = "Examples:
  bridgegen tag v1.2.0 --push
  bridgegen tag v2.0.0-rc.1";
const PUBLISH_EXAMPLES: &str = "Examples:
  bridgegen publish --dry-run
  bridgegen publish

Credentials come from the environment:
  GitHub   GITHUB_TOKEN
  GitLab   GITLAB_TOKEN, else CI_JOB_TOKEN
  S3       AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN
  HTTP     BRIDGEGEN_PUBLISH_TOKEN, or BRIDGEGEN_PUBLISH_USERNAME and BRIDGEGEN_PUBLISH_PASSWORD
  npm      NPM_TOKEN
  Python   TWINE_USERNAME, TWINE_PASSWORD
  NuGet    NUGET_API_KEY, NUGET_USERNAME, NUGET_PASSWORD";
const VERIFY_EXAMPLES: &str = "Examples:
  bridgegen verify
  bridgegen verify --set-version 1.2.0";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Start a provider repository: config, README, Makefile and pipelines. Never overwrites
    #[command(after_help = INIT_EXAMPLES)]
    Init {
        /// The Terraform provider, as NAMESPACE/TYPE or HOST/NAMESPACE/TYPE
        source: String,
        /// Where this repository will live [default: the git remote `origin`]
        #[arg(long, value_name = "HOST/OWNER/REPO")]
        repository: Option<String>,
    },
    /// Regenerate at a new version, commit that, and tag it
    #[command(after_help = TAG_EXAMPLES)]
    Tag {
        #[arg(value_name = "vX.Y.Z")]
        name: String,
        /// Also push the commit and its tags, all or nothing
        #[arg(long)]
        push: bool,
    },
    /// Upload the plugins, verify them, then publish the SDKs. Run it again to resume
    #[command(after_help = PUBLISH_EXAMPLES)]
    Publish {
        /// Build and check everything and show the plan, but upload nothing
        #[arg(long)]
        dry_run: bool,
        /// Publish only these SDKs, separated by commas
        #[arg(long, value_delimiter = ',')]
        language: Vec<Language>,
    },
    /// Download a release as its users will, and check it
    #[command(after_help = VERIFY_EXAMPLES)]
    Verify,
}

impl Command {
    pub fn run(self, session: &Session) -> Result<Report> {
        match self {
            Self::Init { source, repository } => {
                init::run(Path::new("."), &source, repository.as_deref(), &session.console)
            }
            Self::Tag { name, push } => tag::run(session, &name, push),
            Self::Publish { dry_run, language } => publish::run(session, &language, dry_run),
            Self::Verify => verify::run(session),
        }
    }
}
