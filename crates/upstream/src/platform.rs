//! The six platforms that Pulumi downloads plugins for.

use std::fmt::{self, Display};

use base::{Error, Result};

/// An operating system, as Go names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Os {
    Linux,
    Darwin,
    Windows,
}

/// A processor, as Go names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Arch {
    Amd64,
    Arm64,
}

/// Shown as Pulumi spells it, such as `linux-amd64`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Platform {
    pub os: Os,
    pub arch: Arch,
}

impl Platform {
    /// In the order in which reports list them.
    pub const ALL: [Self; 6] = [
        Self { os: Os::Linux, arch: Arch::Amd64 },
        Self { os: Os::Linux, arch: Arch::Arm64 },
        Self { os: Os::Darwin, arch: Arch::Amd64 },
        Self { os: Os::Darwin, arch: Arch::Arm64 },
        Self { os: Os::Windows, arch: Arch::Amd64 },
        Self { os: Os::Windows, arch: Arch::Arm64 },
    ];

    /// This machine's.
    pub fn host() -> Result<Self> {
        use std::env::consts::{ARCH, OS};
        let unsupported = || Error::system(format!("Pulumi has no plugins for {OS} on {ARCH}"));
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

    /// Adds `.exe` on Windows.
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
