//! Finds the plugin runtime, `bridgegen-provider`, for each platform.

mod build;
mod sources;

use std::path::{Path, PathBuf};

use base::{Console, Context, Error, Result};
use upstream::Platform;

pub use self::build::build;
pub use self::sources::PluginSources;
use super::{executable, names};

const NAME: &str = "bridgegen-provider";

/// Where runtimes are looked for.
pub struct Runtimes<'a> {
    /// The only place to look, which may hold `${OS}` and `${ARCH}`.
    pub given: Option<&'a Path>,
    /// Those that were built from these sources are in the cache.
    pub sources: &'a PluginSources,
}

impl Runtimes<'_> {
    /// One checked runtime for each platform, in order.
    pub(super) fn find_all(&self, platforms: &[Platform], is_local: bool, console: &Console) -> Result<Vec<PathBuf>> {
        let find = |&platform: &Platform| match self.given {
            Some(template) => pinning::file_for(template, platform, false),
            None => portable(platform, self.sources).or_else(|| sibling(platform)),
        };
        let found: Vec<Option<PathBuf>> = platforms.iter().map(find).collect();
        let missing: Vec<Platform> =
            platforms.iter().zip(&found).filter(|(_, path)| path.is_none()).map(|(platform, _)| *platform).collect();
        if !missing.is_empty() {
            let commands: Vec<String> = missing.iter().map(|platform| command(*platform)).collect();
            return Err(Error::system(format!("there is no plugin runtime for {}", names(&missing))).remedy(format!(
                "run {}, or use bridgegen's release archive, which holds them all",
                commands.join(" and ")
            )));
        }
        let found: Vec<PathBuf> = found.into_iter().flatten().collect();
        for (&platform, path) in platforms.iter().zip(&found) {
            if check(path, platform)?.needs_system_libc && !is_local {
                console.warn(format!(
                "the {platform} plugin is linked against this machine's libc, and may not start on an older Linux or on \
                 Alpine; before a release, run {} for a static one",
                command(platform)
            ));
            }
        }
        Ok(found)
    }
}

/// The runtime that a release gets for this platform unless one is named, if this machine has it.
pub fn portable(platform: Platform, sources: &PluginSources) -> Option<PathBuf> {
    let beside = own_folder();
    let named = std::env::var_os("BRIDGEGEN_RUNTIMES").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let folders = [named, beside.map(|folder| folder.join("runtimes")), cache_folder(sources).ok()];
    folders.into_iter().flatten().map(|folder| folder.join(file_name(platform))).find(|path| path.is_file())
}

/// The one that was compiled along with this program.
fn sibling(platform: Platform) -> Option<PathBuf> {
    let folder = own_folder().filter(|_| Platform::host() == Ok(platform))?;
    Some(folder.join(platform.executable_name(NAME))).filter(|path| path.is_file())
}

fn own_folder() -> Option<PathBuf> {
    Some(std::env::current_exe().and_then(std::fs::canonicalize).ok()?.parent()?.to_owned())
}

/// Named after the sources, so that another build of bridgegen never takes these for its own.
fn cache_folder(sources: &PluginSources) -> Result<PathBuf> {
    let name = format!("{}-{}", env!("CARGO_PKG_VERSION"), sources.fingerprint());
    Ok(upstream::cache_root()?.join("runtimes").join(name))
}

fn file_name(platform: Platform) -> String {
    platform.executable_name(&format!("{NAME}-{platform}"))
}

pub(super) fn command(platform: Platform) -> String {
    format!("`bridgegen runtime --os {} --arch {}`", platform.os, platform.arch)
}

/// A runtime for another platform cannot be asked, so its mapping format is read from its bytes.
fn check(path: &Path, platform: Platform) -> Result<executable::Header> {
    let header = executable::check_file(path, platform)?;
    let bytes = std::fs::read(path).on_file("read", path)?;
    let has = |text: &str| memchr::memmem::find(&bytes, text.as_bytes()).is_some();
    if has(mapping::RUNTIME_MARK) {
        return Ok(header);
    }
    let any_format = mapping::RUNTIME_MARK.trim_end_matches(|letter: char| !letter.is_alphabetic());
    let fault = if has(any_format) {
        format!("this runtime does not read mapping format {}, which this bridgegen writes", mapping::FORMAT)
    } else {
        "this is not bridgegen's plugin runtime; --binary wraps a plugin that was built elsewhere".to_owned()
    };
    Err(Error::input(fault).at(path.display()).remedy(format!("run {}, and use that one", command(platform))))
}
