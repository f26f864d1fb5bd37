//! The commands that version, build and package the plugin.

mod local;
mod runtime;
mod tarballs;
mod upgrade;
mod version;

pub use self::tarballs::PackageArguments;
use super::{Report, Session};
use crate::error::Result;
use crate::package::{Arch, Os, Platform};

#[derive(clap::Subcommand)]
pub enum Command {
    Package(PackageArguments),
    Build(local::Build),
    Install(local::Install),
    Runtime(runtime::Arguments),
    Upgrade(upgrade::Arguments),
    Version(version::Project),
    /// pulumictl's `get version`
    #[command(subcommand, after_help = "Example:\n  bridgegen get version --language python")]
    Get(version::Get),
    ConvertVersion(version::Convert),
}

impl Command {
    pub fn run(self, session: &Session) -> Result<Report> {
        match self {
            Self::Package(arguments) => arguments.run(session),
            Self::Build(arguments) => arguments.run(session),
            Self::Install(arguments) => arguments.run(session),
            Self::Runtime(arguments) => arguments.run(session),
            Self::Upgrade(arguments) => arguments.run(session),
            Self::Version(arguments) => arguments.run(session),
            Self::Get(version::Get::Version(arguments)) => arguments.run(session),
            Self::ConvertVersion(arguments) => arguments.run(session),
        }
    }
}

/// Whatever `--os` and `--arch` leave open is this machine's.
fn platforms(os: Option<Os>, arch: Option<Arch>, all: bool) -> Result<Vec<Platform>> {
    if all {
        return Ok(Platform::ALL.into());
    }
    let os = os.map_or_else(|| Platform::host().map(|host| host.os), Ok)?;
    let arch = arch.map_or_else(|| Platform::host().map(|host| host.arch), Ok)?;
    Ok(vec![Platform { os, arch }])
}
