//! The plugin's own source code, embedded so that `runtime` needs no checkout.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};
use release::package::runtime::PluginSources;

static PLUGIN_CRATES: [(&str, Dir<'_>); 5] = [
    ("crates/base", include_dir!("$CARGO_MANIFEST_DIR/crates/base")),
    ("crates/mapping", include_dir!("$CARGO_MANIFEST_DIR/crates/mapping")),
    ("crates/terraform", include_dir!("$CARGO_MANIFEST_DIR/crates/terraform")),
    ("crates/upstream", include_dir!("$CARGO_MANIFEST_DIR/crates/upstream")),
    ("provider", include_dir!("$CARGO_MANIFEST_DIR/provider")),
];

macro_rules! manifests {
    ($($name:literal),*) => {
        [$((concat!("crates/", $name), include_bytes!(concat!("../crates/", $name, "/Cargo.toml")))),*]
    };
}

/// Cargo holds the lock file against the whole workspace, so these are there too, with no code.
static OTHER_CRATES: [(&str, &[u8]); 11] = manifests![
    "allocator",
    "codegen",
    "diff",
    "docs",
    "formats",
    "migrate",
    "model",
    "pinning",
    "release",
    "testing",
    "tfgen"
];

static FILES: [(&str, &[u8]); 3] = [
    ("Cargo.toml", include_bytes!("../Cargo.toml")),
    ("Cargo.lock", include_bytes!("../Cargo.lock")),
    // In the plugin's own package it builds without the generator, whose C libraries do not cross-compile.
    ("provider/src/bin/bridgegen-provider.rs", include_bytes!("bin/bridgegen-provider.rs")),
];

pub fn embedded() -> PluginSources {
    let mut files = BTreeMap::from(FILES.map(|(path, content)| (PathBuf::from(path), content)));
    for (folder, top) in &PLUGIN_CRATES {
        let mut waiting: Vec<&DirEntry<'_>> = top.entries().iter().collect();
        while let Some(entry) = waiting.pop() {
            waiting.extend(entry.children());
            files.extend(entry.as_file().map(|file| (Path::new(folder).join(file.path()), file.contents())));
        }
    }
    for (folder, manifest) in OTHER_CRATES {
        files.insert(Path::new(folder).join("Cargo.toml"), manifest);
        files.insert(Path::new(folder).join("src/lib.rs"), b"");
    }
    PluginSources(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_crate_is_there_and_those_that_the_plugin_uses_are_whole() {
        let files = embedded().0;
        for entry in Path::new("crates").read_dir().unwrap() {
            let manifest = entry.unwrap().path().join("Cargo.toml");
            assert!(files.contains_key(&manifest), "add {manifest:?} to the embedded sources");
        }
        for (folder, top) in &PLUGIN_CRATES {
            let text = top.get_file("Cargo.toml").unwrap().contents_utf8().unwrap();
            let manifest: toml_edit::DocumentMut = text.parse().unwrap();
            for (other, _) in OTHER_CRATES {
                assert!(
                    manifest["dependencies"].get(other.trim_start_matches("crates/")).is_none(),
                    "{folder} uses {other}"
                );
            }
        }
    }
}
