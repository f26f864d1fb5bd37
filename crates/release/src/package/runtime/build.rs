//! Compiles the plugin runtime with the user's cargo, through cargo-zigbuild where that is installed.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use base::{Console, Context, Error, Result};
use upstream::{Arch, Os, Platform};

use super::{NAME, PluginSources, cache_folder, check, file_name};

const PACKAGE: &str = "bridgegen-plugin";
const PROFILE: &str = "plugin";
const OLDEST_MACOS: &str = "11.0";
const INSTALL_ZIGBUILD: &str = "install cargo-zigbuild and zig, for example with `pip install cargo-zigbuild ziglang`";
const LOG_LINES: usize = 30;

/// Returns the cached runtime, and whether it had to be built.
pub fn build(platform: Platform, sources: &PluginSources, console: &Console) -> Result<(PathBuf, bool)> {
    let cached = cache_folder(sources)?.join(file_name(platform));
    if check(&cached, platform).is_ok() {
        return Ok((cached, false));
    }
    let recipe = Recipe::choose(platform)?;
    let workshop = upstream::cache_root()?.join("runtimes/build");
    fs::create_dir_all(&workshop).on_file("create", &workshop)?;
    let lock = File::create(workshop.join("lock")).on_file("write", &workshop)?;
    let _ = lock.lock();
    sources.write_to(&workshop.join("source"))?;

    console.note(format!("compiling the {platform} runtime for {}; the first time takes some minutes", recipe.target));
    let progress = console.progress(format!("Compiling the {platform} runtime"));
    let built = recipe.run(&workshop)?.join(platform.executable_name(NAME));
    drop(progress);
    check(&built, platform)?;
    let partial = workshop.join("partial");
    fs::create_dir_all(cache_folder(sources)?)
        .and_then(|()| fs::copy(&built, &partial))
        .and_then(|_| fs::rename(&partial, &cached))
        .on_file("write", &cached)?;
    Ok((cached, true))
}

struct Recipe {
    subcommand: &'static str,
    target: String,
}

impl Recipe {
    fn choose(platform: Platform) -> Result<Self> {
        let Some(version) = output_of("rustc", &["-vV"]) else {
            return Err(Error::system("building a runtime needs Rust, and there is no rustc on PATH")
                .remedy("install Rust, or use bridgegen's release archive, which holds every runtime"));
        };
        let processor = if platform.arch == Arch::Amd64 { "x86_64" } else { "aarch64" };
        let system = match (platform.os, platform.arch) {
            (Os::Linux, _) => "unknown-linux-musl",
            (Os::Darwin, _) => "apple-darwin",
            (Os::Windows, Arch::Amd64) => "pc-windows-gnu",
            (Os::Windows, Arch::Arm64) => "pc-windows-gnullvm",
        };
        let target = format!("{processor}-{system}");
        let host = Platform::host().ok();
        let own_target =
            version.lines().find_map(|line| line.strip_prefix("host: ")).filter(|_| host == Some(platform));
        if platform.os == Os::Darwin && host.is_some_and(|host| host.os == Os::Darwin) {
            Ok(Self { subcommand: "build", target })
        } else if output_of("cargo-zigbuild", &["--version"]).is_some() {
            Ok(Self { subcommand: "zigbuild", target })
        } else if let Some(own_target) = own_target {
            Ok(Self { subcommand: "build", target: own_target.to_owned() })
        } else {
            Err(Error::system(format!("cross-compiling for {platform} needs cargo-zigbuild, which is not on PATH"))
                .remedy(format!("{INSTALL_ZIGBUILD}, and run `rustup target add {target}`")))
        }
    }

    /// Returns the folder of the result.
    fn run(&self, workshop: &Path) -> Result<PathBuf> {
        let mut cargo = Command::new("cargo");
        // It runs the build scripts of every dependency.
        base::credentials::withhold(&mut cargo, &[]);
        cargo.args([self.subcommand, "--locked", "--package", PACKAGE, "--bin", NAME, "--profile", PROFILE]);
        cargo.args(["--target", &self.target]).arg("--target-dir").arg(workshop.join("target"));
        cargo.arg("--manifest-path").arg(workshop.join("source/Cargo.toml"));
        cargo.env("MACOSX_DEPLOYMENT_TARGET", OLDEST_MACOS).env_remove("RUSTFLAGS");
        // Flags such as target-cpu=native suit this machine, and the plugin runs on other people's.
        let links_libc_in = self.target.ends_with("linux-gnu") || self.target.ends_with("msvc");
        cargo.env("CARGO_ENCODED_RUSTFLAGS", if links_libc_in { "-Ctarget-feature=+crt-static" } else { "" });
        let output = cargo.stdin(Stdio::null()).output().context("cannot run cargo")?;
        if output.status.success() {
            return Ok(workshop.join("target").join(&self.target).join(PROFILE));
        }
        let log = String::from_utf8_lossy(&output.stderr);
        let lines: Vec<&str> = log.lines().collect();
        let tail = lines[lines.len().saturating_sub(LOG_LINES)..].join("\n");
        let error = Error::system(format!("cargo could not build the runtime for {}:\n{tail}", self.target));
        Err(if log.contains("target may not be installed") {
            error.remedy(format!("run `rustup target add {}`", self.target))
        } else if log.contains("Failed to find zig") {
            error.remedy(INSTALL_ZIGBUILD)
        } else {
            error
        })
    }
}

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}
