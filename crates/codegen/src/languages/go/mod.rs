//! The Go SDK, and programs in Go.

mod layout;
mod names;
mod paths;
mod plan;
mod program;
mod sdk;
mod settings;
mod settle;
#[cfg(test)]
mod tests;

use model::{Package, ROOT_MODULE, Token};
use semver::Version;
use serde_json::json;

use self::names::ID;
use self::settings::PLACEHOLDER_HOST;
pub use self::settings::Settings;
use crate::backend::{Backend, Delivery, LocalSdk, ManifestPlace, Packaging, ProjectLayout, Reference, TypeNames};
use crate::sdk::PLUGIN_MANIFEST;

pub(super) static BACKEND: Backend = Backend {
    id: ID,
    schema_key: "go",
    naming: &names::Names,
    generate: sdk::generate,
    dialect: &program::DIALECT,
    project: ProjectLayout { program: "main.go", files: &[("go.mod", "go_mod")], view: project_view },
    reference: Reference {
        title: "Go",
        site_code: "go",
        types: TypeNames {
            string: "string",
            boolean: "bool",
            integer: "int",
            large_integer: "int",
            number: "float64",
            any: "any",
            array: ["[]", ""],
            map: ["map[string]", ""],
            input: "Args",
            input_collections: Some(["Array", "Map"]),
        },
        id: "ID()",
        install,
        qualifier,
    },
    packaging: Packaging {
        name: |package| Settings::of(package).import_base_path.clone(),
        version: |version| Ok(format!("v{version}")),
        manifest: ManifestPlace {
            file_name: PLUGIN_MANIFEST,
            pointer: "",
            depth: 2,
            is_installed_at: |path| path.split_once('/').is_some_and(|(_, file)| file == PLUGIN_MANIFEST),
        },
        delivery: Delivery::GitTag {
            module_file: "go.mod",
            fence: "// This folder is no part of the Go module around it.\n\nmodule other\n",
            lacks_address: |package| Settings::of(package).import_base_path.split('/').next() == Some(PLACEHOLDER_HOST),
        },
        use_locally,
    },
};

fn project_view(package: &Package, version: &Version) -> serde_json::Value {
    json!({
        "go_module": paths::module_path(package, version),
        "go_major": if version.major < 2 { 0 } else { version.major },
        "go_version": paths::GO_VERSION,
        "go_pulumi": paths::PULUMI_VERSION,
    })
}

fn install(package: &Package, major: u64) -> String {
    format!("go get {}", settings::with_major(&Settings::of(package).import_base_path, major))
}

/// A module is a package of its own, which programs name without the root's.
fn qualifier(package: &Package, token: &Token) -> Option<String> {
    let root = Settings::of(package).import_base_path.rsplit(['/', '.']).next()?;
    (token.module() == ROOT_MODULE).then(|| root.to_owned())
}

fn use_locally(local: &LocalSdk) -> Vec<Vec<String>> {
    let replacement = format!("{}={}", paths::module_path(local.package, local.version), local.sdks.display());
    let commands = [&["go", "mod", "edit", "-replace", &replacement][..], &["go", "mod", "tidy"]];
    commands.iter().map(|words| words.iter().map(|&word| word.to_owned()).collect()).collect()
}
