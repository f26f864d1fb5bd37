//! The Python SDK, and programs in Python.

mod names;
mod program;
mod sdk;
mod settings;
mod settle;
mod version;

use base::Tool;
use serde_json::json;

use self::names::ID;
pub use self::settings::Settings;
pub use self::version::pep_440;
use crate::backend::{Backend, Delivery, ManifestPlace, Packaging, Packer, ProjectLayout, Reference, TypeNames};
use crate::sdk::PLUGIN_MANIFEST;

pub(super) static BACKEND: Backend = Backend {
    id: ID,
    schema_key: "python",
    naming: &names::Names,
    generate: sdk::generate,
    dialect: &program::DIALECT,
    project: ProjectLayout {
        program: "__main__.py",
        files: &[("requirements.txt", "requirements.txt")],
        view: |_, _| json!({}),
    },
    reference: Reference {
        title: "Python",
        site_code: "py",
        types: TypeNames {
            string: "str",
            boolean: "bool",
            integer: "int",
            large_integer: "int",
            number: "float",
            any: "Any",
            array: ["Sequence[", "]"],
            map: ["Mapping[str, ", "]"],
            input: "Args",
            input_collections: None,
        },
        id: "id",
        install: |package, _| format!("pip install {}", Settings::of(package).package_name),
        qualifier: |package, _| Some((program::DIALECT.root)(package)),
    },
    packaging: Packaging {
        name: |package| Settings::of(package).package_name.clone(),
        version: pep_440,
        manifest: ManifestPlace {
            file_name: PLUGIN_MANIFEST,
            pointer: "",
            depth: 2,
            is_installed_at: |path| path.split_once('/').is_some_and(|(_, file)| file == PLUGIN_MANIFEST),
        },
        delivery: Delivery::Packed(Packer {
            tool: Tool { program: "pyproject-build", ..TWINE },
            arrange: |build, _, output| _ = build.arg("--outdir").arg(output),
            needs_plain_path: false,
            extensions: &["whl", "gz"],
            companions: &[],
            is_litter: |name, depth| {
                name == "__pycache__"
                    || name.ends_with(".egg-info")
                    || depth == 1 && matches!(name, "build" | "dist" | "venv")
            },
        }),
        use_locally: |local| vec![local.command(&["pip", "install"], ID.sdk)],
    },
};

/// Uploads the SDK to its index.
pub const TWINE: Tool = Tool {
    program: "twine",
    how_to_install: "run `pip install build twine`, and have pip's programs on PATH",
    credentials: &[],
    environment: &[],
};
