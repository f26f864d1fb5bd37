//! `package.json` and the other files that every Node SDK has.

use base::{Files, Result};
use serde_json::{Value, json};

use super::FOLDER;
use super::index::Module;
use super::syntax::JSON_WORDS;
use crate::languages::nodejs::settings::Settings;
use crate::literal;
use crate::literal::quoted;
use crate::sdk::{Job, NOTICE};

const RUNTIME: (&str, &str) = ("@pulumi/pulumi", "^3.142.0");
const SUPPORT: [(&str, &str); 2] = [
    ("utilities.js", include_str!("../../../../../../sdk/nodejs/utilities.js")),
    ("utilities.d.ts", include_str!("../../../../../../sdk/nodejs/utilities.d.ts")),
];

pub fn files(job: &Job, modules: &[Module]) -> Result<Files> {
    let (settings, metadata) = (Settings::of(job.package), &job.package.metadata);
    let mut dependencies = settings.dependencies.clone();
    dependencies.entry(RUNTIME.0.to_owned()).or_insert_with(|| RUNTIME.1.to_owned());
    let view = json!({
        "name": quoted(&settings.package_name),
        "version": quoted(&job.version.to_string()),
        "metadata": entries(&json!({
            "description": metadata.description,
            "keywords": Some(&metadata.keywords).filter(|keywords| !keywords.is_empty()),
            "homepage": metadata.homepage,
            "repository": metadata.repository,
            "license": metadata.license,
            "author": metadata.publisher,
        })),
        "has_typescript_overlays": modules.iter().flat_map(|module| &module.overlays).any(|overlay| overlay.is_typescript),
        "dependencies": entries(&json!(dependencies)),
        "plugin": entries(&job.plugin_manifest()),
    });
    let mut files = Files::from([
        job.file(format!("{FOLDER}/package.json"), "package.json", &view)?,
        job.file(format!("{FOLDER}/tsconfig.json"), "tsconfig.json", &view)?,
        job.readme(&format!("{FOLDER}/README.md"), &settings.package_name)?,
    ]);
    files.extend(
        SUPPORT.map(|(name, code)| (format!("{FOLDER}/{name}"), format!("// {NOTICE}\n\n{code}").into_bytes())),
    );
    Ok(files)
}

/// `"key": value` for each key that has a value.
fn entries(object: &Value) -> Vec<String> {
    let entries = object.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    entries.map(|(key, value)| format!("{}: {}", quoted(key), literal::value(value, JSON_WORDS))).collect()
}
