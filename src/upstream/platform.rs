//! The six platforms that Pulumi downloads plugins for.

use std::fmt::{self, Display};

use crate::error::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "generator", derive(clap::ValueEnum))]
pub enum Os {
    Linux,
    #[cfg_attr(feature = "generator", value(alias = "macos"))]
    Darwin,
    Windows,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "generator", derive(clap::ValueEnum))]
pub enum Arch {
    #[cfg_attr(feature = "generator", value(alias = "x86_64"))]
    Amd64,
    #[cfg_attr(feature = "generator", value(alias = "aarch64"))]
    Arm64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Platform {
    pub os: Os,
    pub arch: Arch,
}

impl Platform {
    pub const ALL: [Self; 6] = [
        Self { os: Os::Linux, arch: Arch::Amd64 },
        Self { os: Os::Linux, arch: Arch::Arm64 },
        Self { os: Os::Darwin, arch: Arch::Amd64 },
        Self { os: Os::Darwin, arch: Arch::Arm64 },
        Self { os: Os::Windows, arch: Arch::Amd64 },
        Self { os: Os::Windows, arch: Arch::Arm64 },
    ];

    pub fn host() -> Result<Self> {
        use std::env::consts::{ARCH, OS};
        let unsupported = || Error::new(format!("Pulumi has no plugins for {OS} on {ARCH}"));
        let os = match OS {
            "linux" => Os::Linux,
            "macos" => Os::Darwin,
            "windows" => Os::Windows,
            _ => return Err(unsupported()),
        };
        let arch = match ARCH {
            "x86_64" => Arch::Amd64,
            "aarch64" => Arch::Arm64,
            _ => return Err(unsupported()),
        };
        Ok(Self { os, arch })
    }

    /// Such as `linux_amd64`.
    pub fn terraform_name(self) -> String {
        format!("{}_{}", self.os, self.arch)
    }

    pub fn executable_name(self, stem: &str) -> String {
        if self.os == Os::Windows && !stem.ends_with(".exe") { format!("{stem}.exe") } else { stem.to_owned() }
    }

    /// Fills in `${OS}` and `${ARCH}`.
    pub fn expand(self, template: &str) -> String {
        template.replace("${OS}", &self.os.to_string()).replace("${ARCH}", &self.arch.to_string())
    }
}

impl Display for Os {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Linux => "linux",
            Self::Darwin => "darwin",
            Self::Windows => "windows",
        })
    }
}

impl Display for Arch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Amd64 => "amd64",
            Self::Arm64 => "arm64",
        })
    }
}

impl Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.os, self.arch)
    }
}

impl serde::Serialize for Platform {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
