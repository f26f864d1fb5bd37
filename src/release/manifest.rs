//! The manifest in each SDK, which tells Pulumi the plugin's name, version and download address.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

use crate::error::{Context, Error, Result};
use crate::model::Language;
use crate::project::Project;

const PLUGIN_JSON: &str = "pulumi-plugin.json";
const PACKAGE_JSON: &str = "package.json";

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub resource: bool,
    pub name: String,
    pub version: String,
    pub server: String,
}

impl Manifest {
    pub fn parse(text: &str, language: Language) -> Result<Self> {
        let mut json: Value = serde_json::from_str(text).context("not a plugin manifest")?;
        if language == Language::Nodejs {
            json = json.get("pulumi").cloned().ok_or_else(|| Error::new("the key `pulumi` is missing"))?;
        }
        serde_json::from_value(json).context("not a plugin manifest")
    }

    /// Fails unless Pulumi, reading this, would ask for the plugin that `wanted` describes.
    pub fn require(&self, wanted: &Self) -> Result<()> {
        let fields = [
            ("name", &self.name, &wanted.name),
            ("version", &self.version, &wanted.version),
            ("download address", &self.server, &wanted.server),
        ];
        match fields.iter().find(|(_, found, wanted)| found != wanted) {
            Some((what, found, wanted)) => Err(Error::new(format!("names the {what} {found:?}, not {wanted:?}"))),
            None if !self.resource => Err(Error::new("does not ask for a resource plugin")),
            None => Ok(()),
        }
    }
}

/// Whether Pulumi reads the manifest from this path of an installed package.
pub fn is_packed_at(path: &str, language: Language) -> bool {
    match language {
        Language::Nodejs => path == PACKAGE_JSON,
        Language::Dotnet => path.strip_prefix("content/") == Some(PLUGIN_JSON),
        Language::Python | Language::Go => path.split_once('/').is_some_and(|(_, file)| file == PLUGIN_JSON),
    }
}

/// The manifest in the SDK's folder, if that SDK has been generated.
pub fn find(project: &Project, language: Language) -> Option<PathBuf> {
    let (name, depth) = match language {
        Language::Nodejs => (PACKAGE_JSON, 1),
        Language::Dotnet => (PLUGIN_JSON, 1),
        Language::Python | Language::Go => (PLUGIN_JSON, 2),
    };
    let entries = walkdir::WalkDir::new(super::sdk_folder(project, language)).max_depth(depth).sort_by_file_name();
    entries.into_iter().flatten().find(|entry| entry.file_name() == name).map(walkdir::DirEntry::into_path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_wrong_field_is_named() {
        let text = r#"{"resource": true, "name": "acme", "version": "1.0.0", "server": "https://a.test"}"#;
        let wanted = Manifest::parse(text, Language::Python).unwrap();
        let check = |text: String| Manifest::parse(&text, Language::Nodejs)?.require(&wanted);
        let in_package = |text: &str| format!(r#"{{"pulumi": {text}}}"#);
        assert_eq!(check(in_package(text)), Ok(()));
        let error = check(in_package(&text.replace("1.0.0", "0.9.0"))).unwrap_err();
        assert_eq!(error.message, r#"names the version "0.9.0", not "1.0.0""#);
        assert!(check(in_package(&text.replace("a.test", "b.test"))).unwrap_err().message.contains("address"));
        assert!(check(text.to_owned()).unwrap_err().message.contains("`pulumi` is missing"));
    }
}
