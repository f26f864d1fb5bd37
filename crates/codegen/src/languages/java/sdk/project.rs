//! The pom, the support code, and what tells Pulumi which plugin the SDK needs.

use base::Result;
use model::{Package, ROOT_MODULE};
use serde_json::{Value, json};

use super::comment::xml;
use super::writer::Writer;
use crate::languages::java::names::{self, ID, quoted};
use crate::languages::java::settings::{RUNTIME, Settings};
use crate::sdk::comment::one_line;
use crate::sdk::{NOTICE, json_file};

pub const MANIFEST: &str = "plugin.json";
/// The first that takes a plugin's address for a function.
const OLDEST_RUNTIME: &str = "1.3.0";
/// The runtime has these too, but hides them from the compiler.
const LIBRARIES: [(&str, &str); 2] =
    [("com.google.code.findbugs:jsr305", "3.0.2"), ("com.google.code.gson:gson", "2.10")];

/// What the SDK needs beside Pulumi's runtime.
pub fn libraries(package: &Package) -> Vec<Value> {
    let own = &Settings::of(package).dependencies;
    let usual = LIBRARIES.into_iter().filter(|(name, _)| !own.contains_key(*name));
    usual.chain(own.iter().map(|(name, version)| (name.as_str(), version.as_str()))).map(library).collect()
}

fn library((name, version): (&str, &str)) -> Value {
    let (group, artifact) = name.split_once(':').unwrap_or_default();
    json!({"group": maven(group), "artifact": maven(artifact), "version": maven(version)})
}

impl Writer<'_> {
    pub fn project(&self) -> Result<()> {
        let (job, package, metadata) = (self.job, self.job.package, &self.job.package.metadata);
        let (group, artifact) = Settings::coordinates(package);
        let text = |value: &Option<String>| value.as_deref().map(maven);
        let title = maven(metadata.display_name.as_ref().unwrap_or(&package.name));
        let mut dependencies = libraries(package);
        if !Settings::of(package).dependencies.contains_key(RUNTIME) {
            dependencies.insert(0, library((RUNTIME, OLDEST_RUNTIME)));
        }
        let pom = json!({
            "notice": NOTICE,
            "group": group,
            "artifact": artifact,
            "version": job.version,
            "description": text(&metadata.description).unwrap_or_else(|| format!("The Pulumi package for {title}.")),
            "title": title,
            "homepage": text(&metadata.homepage).or(text(&metadata.repository)),
            "repository": text(&metadata.repository),
            "license": text(&metadata.license),
            "publisher": text(&metadata.publisher),
            "dependencies": dependencies,
        });
        let utilities = json!({
            "version": quoted(&job.version.to_string()),
            "download_url": metadata.plugin_download_url.as_deref().map_or_else(|| "null".to_owned(), quoted),
        });
        self.class(&self.qualified(ROOT_MODULE, "Utilities"), "utilities", &utilities)?;
        let path = |name: &str| format!("{}/{name}", ID.sdk);
        let resource = |name: &str| path(&format!("src/main/resources/{}/{name}", manifest_folder(package)));
        job.emit([
            job.file(path("pom.xml"), "project", &pom)?,
            job.readme(&path("README.md"), &format!("{group}:{artifact}:{}", job.version))?,
            (resource(MANIFEST), json_file(&job.plugin_manifest())),
            (resource("version.txt"), job.version.to_string().into_bytes()),
            (path(".gitignore"), b"/target/\n".to_vec()),
        ])
    }
}

/// Pulumi looks for manifests only at least two folders below `com`.
fn manifest_folder(package: &Package) -> String {
    let folder = names::java_package(package, ROOT_MODULE).replace('.', "/");
    if Settings::of(package).base_package.starts_with("com.") { folder } else { format!("com/{folder}") }
}

/// Maven would fill in `${...}`, from the environment too, and has no escape for it.
fn maven(text: &str) -> String {
    xml(&one_line(text)).replace("${", "$ {")
}
