//! The Java SDK, and programs in Java.

mod names;
mod program;
mod sdk;
mod settings;
mod settle;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::process::Command;

use base::{Error, Result, Tool};
use model::Package;
use semver::Version;
use serde_json::json;

use self::names::ID;
pub use self::settings::Settings;
use crate::backend::{
    Backend, Delivery, LocalSdk, ManifestPlace, Packaging, Packer, ProjectLayout, Reference, TypeNames,
};

pub(super) static BACKEND: Backend = Backend {
    id: ID,
    schema_key: "java",
    naming: &names::Names,
    generate: sdk::generate,
    dialect: &program::DIALECT,
    project: ProjectLayout {
        program: "src/main/java/myproject/App.java",
        files: &[("pom.xml", "pom")],
        view: |package, _| json!({"java_dependencies": sdk::libraries(package)}),
    },
    reference: Reference {
        title: "Java",
        site_code: "jv",
        types: TypeNames {
            string: "String",
            boolean: "Boolean",
            integer: "Integer",
            large_integer: "Double",
            number: "Double",
            any: "Object",
            array: ["List<", ">"],
            map: ["Map<String, ", ">"],
            input: "Args",
            input_collections: None,
        },
        id: "id",
        install: |package, major| format!("mvn {ADD} '-Dgav={}:[{major},{})'", coordinates(package), major + 1),
        qualifier: |_, _| None,
    },
    packaging: Packaging {
        name: coordinates,
        version: maven_version,
        manifest: ManifestPlace {
            file_name: sdk::MANIFEST,
            pointer: "",
            depth: 16,
            is_installed_at: |path| path.starts_with("com/") && path.rsplit('/').next() == Some(sdk::MANIFEST),
        },
        delivery: Delivery::Packed(Packer {
            tool: MAVEN,
            arrange: arrange_packing,
            needs_plain_path: true,
            extensions: &["jar"],
            companions: &COMPANIONS,
            is_litter: |name, depth| depth == 1 && name == "target",
        }),
        use_locally,
    },
};

/// What the names of the files end in that are published beside the jar.
pub const COMPANIONS: [&str; 3] = ["-sources.jar", "-javadoc.jar", ".pom"];
/// The first release of this plugin that can edit a pom.
const ADD: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:add";

const MAVEN: Tool = Tool {
    program: "mvn",
    how_to_install: "install Maven and a JDK of version 11 or later",
    credentials: &[],
    environment: &[],
};

/// The Java package that is most like a Maven group.
pub fn package_for(group: &str) -> String {
    group.split('.').map(names::identifier).collect::<Vec<_>>().join(".")
}

fn coordinates(package: &Package) -> String {
    let (group, artifact) = Settings::coordinates(package);
    format!("{group}:{artifact}")
}

fn maven_version(version: &Version) -> Result<String> {
    if version.to_string().ends_with("SNAPSHOT") {
        return Err(Error::input(format!("Maven takes {version} for a version that may still change"))
            .remedy("name the pre-release in another way, such as -alpha.1"));
    }
    Ok(version.to_string())
}

fn arrange_packing(maven: &mut Command, _source: &Path, output: &Path) {
    let folder = output.file_name().unwrap_or_default().to_string_lossy();
    maven.args(["--batch-mode", "--quiet", "deploy", "-Prelease", "-Dmaven.install.skip=true"]);
    maven.arg(format!("-DaltDeploymentRepository=packed::file:../{folder}"));
}

fn use_locally(local: &LocalSdk) -> Vec<Vec<String>> {
    let add = ["mvn", ADD, &format!("-Dgav={}:{}", coordinates(local.package), local.version)].map(str::to_owned);
    vec![local.command(&["mvn", "install", "--file"], ID.sdk), add.into()]
}
