//! The Node SDK, and programs in TypeScript.

mod names;
mod program;
mod sdk;
mod settings;
mod settle;

use base::Tool;
use serde_json::json;

use self::names::ID;
pub use self::settings::Settings;
use crate::backend::{Backend, Delivery, ManifestPlace, Packaging, Packer, ProjectLayout, Reference, TypeNames};
use crate::literal::quoted;

pub(super) static BACKEND: Backend = Backend {
    id: ID,
    schema_key: "nodejs",
    naming: &names::Names,
    generate: sdk::generate,
    dialect: &program::DIALECT,
    project: ProjectLayout {
        program: "index.ts",
        files: &[("package.json", "package.json"), ("tsconfig.json", "tsconfig.json"), (".npmrc", "npmrc")],
        view: |package, _| json!({"node_package": quoted(&Settings::of(package).package_name)}),
    },
    reference: Reference {
        title: "TypeScript",
        site_code: "ts",
        types: TypeNames {
            string: "string",
            boolean: "boolean",
            integer: "number",
            large_integer: "number",
            number: "number",
            any: "any",
            array: ["", "[]"],
            map: ["Record<string, ", ">"],
            input: "",
            input_collections: None,
        },
        id: "id",
        install: |package, _| format!("npm install {}", Settings::of(package).package_name),
        qualifier: |package, _| Some((program::DIALECT.root)(package)),
    },
    packaging: Packaging {
        name: |package| Settings::of(package).package_name.clone(),
        version: |version| Ok(version.to_string()),
        manifest: ManifestPlace {
            file_name: "package.json",
            pointer: "/pulumi",
            depth: 1,
            is_installed_at: |path| path == "package.json",
        },
        delivery: Delivery::Packed(Packer {
            tool: NPM,
            arrange: |npm, _, output| _ = npm.args(["pack", "--pack-destination"]).arg(output),
            needs_plain_path: false,
            extensions: &["tgz"],
            companions: &[],
            is_litter: |name, _| name == "node_modules" || name.ends_with(".tgz"),
        }),
        use_locally: |local| vec![local.command(&["npm", "install", "--install-links"], ID.sdk)],
    },
};

/// Packs the SDK, and talks to its registry.
pub const NPM: Tool = Tool {
    program: if cfg!(windows) { "npm.cmd" } else { "npm" },
    how_to_install: "install Node.js, which brings npm",
    credentials: &[],
    environment: &[("npm_config_update_notifier", "false")],
};
