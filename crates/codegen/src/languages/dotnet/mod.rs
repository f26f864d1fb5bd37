//! The .NET SDK, and programs in C#.

mod names;
mod program;
mod sdk;
mod settings;
mod settle;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::process::Command;

use base::Tool;
use model::{Package, ROOT_MODULE};
use serde_json::json;

use self::names::ID;
pub use self::settings::Settings;
use crate::backend::{Backend, Delivery, ManifestPlace, Packaging, Packer, ProjectLayout, Reference, TypeNames};
use crate::sdk::PLUGIN_MANIFEST;

pub(super) static BACKEND: Backend = Backend {
    id: ID,
    schema_key: "csharp",
    naming: &names::Names,
    generate: sdk::generate,
    dialect: &program::DIALECT,
    project: ProjectLayout {
        program: "Program.cs",
        files: &[("Example.csproj", "csproj")],
        view: |package, _| json!({"dotnet_project": names::namespace(package, ROOT_MODULE)}),
    },
    reference: Reference {
        title: "C#",
        site_code: "cs",
        types: TypeNames {
            string: "string",
            boolean: "bool",
            integer: "int",
            large_integer: "double",
            number: "double",
            any: "object",
            array: ["List<", ">"],
            map: ["Dictionary<string, ", ">"],
            input: "Args",
            input_collections: None,
        },
        id: "Id",
        install: |package, _| format!("dotnet add package {}", package_id(package)),
        qualifier: |package, _| Some((program::DIALECT.root)(package)),
    },
    packaging: Packaging {
        name: package_id,
        version: |version| Ok(version.to_string()),
        manifest: ManifestPlace {
            file_name: PLUGIN_MANIFEST,
            pointer: "",
            depth: 1,
            is_installed_at: |path| path.strip_prefix("content/") == Some(PLUGIN_MANIFEST),
        },
        delivery: Delivery::Packed(Packer {
            tool: DOTNET,
            arrange: arrange_packing,
            needs_plain_path: false,
            extensions: &["nupkg"],
            companions: &[],
            is_litter: |name, depth| depth == 1 && matches!(name, "bin" | "obj"),
        }),
        use_locally: |local| vec![local.command(&["dotnet", "add", "reference"], ID.sdk)],
    },
};

/// Packs the SDK, and pushes it to its feed.
pub const DOTNET: Tool = Tool {
    program: "dotnet",
    how_to_install: "install the .NET SDK",
    credentials: &[],
    environment: &[("DOTNET_NOLOGO", "1")],
};

fn package_id(package: &Package) -> String {
    Settings::of(package).package_id.clone().unwrap_or_else(|| names::namespace(package, ROOT_MODULE))
}

fn arrange_packing(dotnet: &mut Command, source: &Path, output: &Path) {
    // Without the folder's name in it, the assembly is the same wherever it is built. MSBuild takes
    // properties from the environment, where a comma in a path needs no escape.
    let folder = source.to_string_lossy().replace(',', ",,").replace('=', "==");
    dotnet.env("PathMap", format!("{folder}=/_/")).env("PackageOutputPath", output);
    dotnet.args(["pack", "--configuration", "Release", "--disable-build-servers"]);
}
