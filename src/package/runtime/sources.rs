//! The plugin's own source code, embedded so that `runtime` needs no checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, DirEntry, include_dir};
use sha2::{Digest, Sha256};

use crate::error::{Context, Result};

static FOLDERS: [(&str, Dir<'_>); 4] = [
    ("build", include_dir!("$CARGO_MANIFEST_DIR/build")),
    ("provider", include_dir!("$CARGO_MANIFEST_DIR/provider")),
    ("src/terraform", include_dir!("$CARGO_MANIFEST_DIR/src/terraform")),
    ("src/upstream", include_dir!("$CARGO_MANIFEST_DIR/src/upstream")),
];

macro_rules! files {
    ($($path:literal),*) => { [$(($path, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)))),*] };
}

/// The manifest is the one that this program was built from, whether or not `cargo package` rewrote it.
static FILES: [(&str, &[u8]); 6] =
    files!["Cargo.toml", "Cargo.lock", "src/lib.rs", "src/error.rs", "src/mapping.rs", "src/text.rs"];

fn all() -> Vec<(PathBuf, &'static [u8])> {
    let mut files: Vec<_> = FILES.iter().map(|(path, content)| (PathBuf::from(path), *content)).collect();
    for (folder, top) in &FOLDERS {
        let mut waiting: Vec<&DirEntry<'_>> = top.entries().iter().collect();
        while let Some(entry) = waiting.pop() {
            waiting.extend(entry.children());
            files.extend(entry.as_file().map(|file| (Path::new(folder).join(file.path()), file.contents())));
        }
    }
    files.sort();
    files
}

pub fn fingerprint() -> &'static str {
    static FINGERPRINT: LazyLock<String> = LazyLock::new(|| {
        let hasher = all().iter().fold(Sha256::new(), |hasher, (_, content)| hasher.chain_update(content));
        hex::encode(&hasher.finalize()[..6])
    });
    &FINGERPRINT
}

/// Makes `folder` hold exactly the sources. Unchanged files keep their times, so cargo recompiles little.
pub fn write_to(folder: &Path) -> Result<()> {
    let mut files: Vec<_> = all().into_iter().map(|(path, content)| (folder.join(path), content.to_vec())).collect();
    // Keeps cargo from looking for a workspace in the folders above.
    if let Some((_, manifest)) = files.iter_mut().find(|(path, _)| *path == folder.join("Cargo.toml")) {
        manifest.extend(b"\n[workspace]\n");
    }
    for old in walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        if !files.iter().any(|(path, _)| path == old.path()) {
            fs::remove_file(old.path()).on_file("remove", old.path())?;
        }
    }
    for (path, content) in files.iter().filter(|(path, content)| fs::read(path).ok().as_ref() != Some(content)) {
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(path, content))
            .on_file("write", path)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_module_of_the_plugin_is_embedded() {
        let files = all();
        let lines: Vec<&str> = include_str!("../../lib.rs").lines().collect();
        let ungated =
            lines.windows(2).filter(|pair| !pair[0].starts_with("#[cfg(feature") && !pair[0].starts_with("#[path"));
        let modules: Vec<&str> = ungated.filter_map(|pair| pair[1].strip_prefix("mod ")?.strip_suffix(';')).collect();
        assert!(modules.contains(&"upstream"));
        for module in modules {
            let paths = [format!("src/{module}.rs"), format!("src/{module}/mod.rs")].map(PathBuf::from);
            assert!(files.iter().any(|(path, _)| paths.contains(path)), "add {module} to the embedded sources");
        }
    }
}
