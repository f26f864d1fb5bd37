//! The Go module, and the folders, import paths and names of its packages.

use base::{Error, Result};
use heck::ToSnakeCase;
use model::{Package, ROOT_MODULE};
use semver::Version;

use super::names::KEYWORDS;
use crate::languages::go::settings::Settings;
use crate::naming::file_names::{not_a_device, shortened};
use crate::outline::Owner;

/// What the example projects require. The SDK itself takes much older ones.
pub const PULUMI_VERSION: &str = "v3.277.0";
pub const GO_VERSION: &str = "1.26.6";

/// Below the root package.
pub const INTERNAL: &str = "internal";
/// Below a root package that is split.
pub const PARTS: &str = "parts";
/// In members and types. Up to here, the parts would take longer to compile than the whole does.
const LARGEST_WHOLE_ROOT: usize = 600;
const LONGEST_PART_NAME: usize = 64;
/// Packages and folders of these names mean something to Go's tools.
const SPECIAL: [&str; 6] = ["documentation", "init", INTERNAL, "main", "testdata", "vendor"];

/// Ends in `/vN` from major version 2.
pub fn module_path(package: &Package, version: &Version) -> String {
    let (module, _) = split(package);
    if version.major < 2 { module.to_owned() } else { format!("{module}/v{}", version.major) }
}

pub fn import_path(package: &Package, version: &Version, module: &str) -> String {
    format!("{}/{}", module_path(package, version), folder(package, module))
}

/// The name in the `package` clause.
pub fn package_name(package: &Package, module: &str) -> String {
    let folder = folder(package, module);
    let chosen = Settings::of(package).root_package_name.as_deref().filter(|_| subfolder(package, module).is_empty());
    let last = chosen.or(folder.rsplit('/').next()).unwrap_or_default();
    harmless(last.chars().filter(|&letter| letter.is_ascii_alphanumeric() || letter == '_').collect())
}

/// Relative to `sdk/`.
pub fn folder(package: &Package, module: &str) -> String {
    match (split(package).1, subfolder(package, module)) {
        (root, subfolder) if subfolder.is_empty() => root.to_owned(),
        (root, subfolder) => format!("{root}/{subfolder}"),
    }
}

/// Relative to the root package. Modules that get the same one share a package.
pub fn subfolder(package: &Package, module: &str) -> String {
    if module == ROOT_MODULE {
        return String::new();
    }
    let name = Settings::of(package).module_names.get(module).map_or(module, String::as_str);
    let segment = |text: &str| {
        let kept = text.chars().filter(|&letter| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-'));
        not_a_device(harmless(kept.collect::<String>().to_ascii_lowercase()))
    };
    name.split('/').filter(|text| !text.is_empty()).map(segment).collect::<Vec<_>>().join("/")
}

pub fn share_a_package(package: &Package, module: &str, other: &str) -> bool {
    module == other || subfolder(package, module) == subfolder(package, other)
}

/// Whether the root package is large enough to be split.
pub fn has_parts(package: &Package) -> bool {
    let tokens = package.resources.keys().chain(package.functions.keys()).chain(package.types.keys());
    tokens.filter(|token| token.module() == ROOT_MODULE).nth(LARGEST_WHOLE_ROOT).is_some()
}

/// The folder, relative to `sdk/`, and the name of the part that declares a member of a split root. That is the first
/// word of its name, so no other member can move it.
pub fn part(package: &Package, member: Owner) -> (String, String) {
    let name = match member {
        Owner::Resource(token) => token.name(),
        Owner::Function(token) => token.name().strip_prefix("get").unwrap_or(token.name()),
        Owner::Provider | Owner::Config | Owner::Module => "provider",
    };
    let words = name.to_snake_case();
    let name = not_a_device(harmless(shortened(words.split('_').next().unwrap_or_default(), LONGEST_PART_NAME)));
    (format!("{}/{PARTS}/{name}", folder(package, ROOT_MODULE)), name)
}

pub fn check(package: &Package) -> Result<()> {
    let path = &Settings::of(package).import_base_path;
    let is_segment = |segment: &str| {
        !segment.is_empty()
            && !segment.starts_with('.')
            && segment.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte))
    };
    if path.split('/').all(is_segment) && go_folder(path).is_some() {
        return Ok(());
    }
    Err(Error::input(format!("{path:?} cannot be the import path of a Go SDK in sdk/go"))
        .at("bridgegen.toml")
        .remedy("set the repository, or a Go import path like github.com/acme/pulumi-x/sdk/go/x, and run `tfgen`"))
}

/// The module's path without a major version, and the root package's folder in the module.
fn split(package: &Package) -> (&str, &str) {
    let path = &Settings::of(package).import_base_path;
    go_folder(path).map_or((path, "go"), |start| (&path[..start], &path[start + 1..]))
}

/// Where the `/go` starts that stands for `sdk/go`.
fn go_folder(path: &str) -> Option<usize> {
    let path = format!("{path}/");
    path.rfind("/sdk/go/").map(|start| start + "/sdk".len()).or_else(|| path.rfind("/go/"))
}

fn harmless(name: String) -> String {
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        format!("pkg{name}")
    } else if SPECIAL.contains(&name.as_str()) || KEYWORDS.contains(&name.as_str()) {
        name + "pkg"
    } else {
        name
    }
}
