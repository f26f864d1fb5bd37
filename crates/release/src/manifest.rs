//! The manifest in each SDK, which tells Pulumi the plugin's name, version and download address.

use std::path::{Path, PathBuf};

use base::{Context, Error, Result};
use codegen::Language;
use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Manifest {
    pub resource: bool,
    pub name: String,
    pub version: String,
    pub server: String,
}

impl Manifest {
    pub fn parse(text: &str, language: Language) -> Result<Self> {
        let json: Value = serde_json::from_str(text).context("not a plugin manifest")?;
        let pointer = language.backend().packaging.manifest.pointer;
        let missing = || Error::integrity(format!("the key `{}` is missing", pointer.trim_start_matches('/')));
        Self::deserialize(json.pointer(pointer).ok_or_else(missing)?).context("not a plugin manifest")
    }

    /// Fails unless Pulumi, reading this, would ask for the plugin that `wanted` describes.
    pub fn require(&self, wanted: &Self) -> Result<()> {
        let fields = [
            ("name", &self.name, &wanted.name),
            ("version", &self.version, &wanted.version),
            ("download address", &self.server, &wanted.server),
        ];
        match fields.iter().find(|(_, found, wanted)| found != wanted) {
            Some((what, found, wanted)) => Err(Error::stale(format!("names the {what} {found:?}, not {wanted:?}"))),
            None if !self.resource => Err(Error::integrity("does not ask for a resource plugin")),
            None => Ok(()),
        }
    }
}

/// The manifest's file in the SDK under the project's `root`, if that SDK has been generated.
pub fn find(root: &Path, language: Language) -> Option<PathBuf> {
    let place = &language.backend().packaging.manifest;
    let entries = walkdir::WalkDir::new(root.join(language.folder())).max_depth(place.depth).sort_by_file_name();
    entries.into_iter().flatten().find(|entry| entry.file_name() == place.file_name).map(walkdir::DirEntry::into_path)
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
