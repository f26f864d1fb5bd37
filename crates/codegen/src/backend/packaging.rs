//! How an SDK gets to its users.

use std::path::Path;
use std::process::Command;

use base::{Result, Tool};
use model::Package;
use semver::Version;

/// What packing, publishing and installing need to know of a language.
pub struct Packaging {
    /// What its package manager calls the SDK.
    pub name: fn(&Package) -> String,
    /// A version as its package manager spells it. Fails if that has no spelling for it.
    pub version: fn(&Version) -> Result<String>,
    pub manifest: ManifestPlace,
    pub delivery: Delivery,
    /// The commands, word by word, that give a program the SDK on disk.
    pub use_locally: fn(&LocalSdk) -> Vec<Vec<String>>,
}

/// Where Pulumi reads which plugin an SDK needs.
pub struct ManifestPlace {
    pub file_name: &'static str,
    /// The JSON pointer to the manifest in that file.
    pub pointer: &'static str,
    /// 1 if the file is directly in the SDK's folder.
    pub depth: usize,
    /// Whether an installed package has it at this path.
    pub is_installed_at: fn(&str) -> bool,
}

/// The way from `sdk/` to a user's machine.
pub enum Delivery {
    /// As a package, through a registry.
    Packed(Packer),
    /// Straight from the repository, at a tag that starts with the path of `sdk/`.
    GitTag {
        /// The file in `sdk/` that git must hold.
        module_file: &'static str,
        /// What a file of that name holds in each other SDK's folder, so that users do not download that one too.
        fence: &'static str,
        /// Whether the SDK still has a placeholder for the repository's address.
        lacks_address: fn(&Package) -> bool,
    },
}

/// The ecosystem's own tool for making a package.
pub struct Packer {
    pub tool: Tool,
    /// Has the tool, which runs in the first folder, put its packages into the second.
    pub arrange: fn(&mut Command, &Path, &Path),
    /// It fails where a path has a comma in it, so it runs in a temporary folder and not in the project.
    pub needs_plain_path: bool,
    /// The extensions of those packages.
    pub extensions: &'static [&'static str],
    /// What the names of further files end in, which are published with a package.
    pub companions: &'static [&'static str],
    /// Whether a file or folder of this name, at this depth, is left over from trying the SDK in place.
    pub is_litter: fn(&str, usize) -> bool,
}

/// An SDK on disk.
pub struct LocalSdk<'a> {
    pub package: &'a Package,
    pub version: &'a Version,
    /// The absolute path of `sdk/`.
    pub sdks: &'a Path,
}

impl LocalSdk<'_> {
    /// These words, and then the path of one SDK's folder.
    pub(crate) fn command(&self, words: &[&str], folder: &str) -> Vec<String> {
        words.iter().map(|&word| word.to_owned()).chain([self.sdks.join(folder).display().to_string()]).collect()
    }
}
