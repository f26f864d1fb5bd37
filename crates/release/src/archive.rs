//! What is inside a packed SDK: an npm tarball, a wheel, a source distribution, a NuGet package or a jar.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use base::{Context, Result};
use codegen::Language;
use sha2::{Digest, Sha256};

const MAX_MANIFEST_BYTES: u64 = 1 << 20;

pub struct Archive {
    pub name: String,
    /// The file from which Pulumi learns which plugin to download.
    pub manifest: Option<String>,
    /// SHA-256 by path. Packing twice gives other timestamps, so archives are compared by these.
    hashes: BTreeMap<String, Vec<u8>>,
}

impl Archive {
    pub fn open(path: &Path, language: Language) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Self::read(&name, File::open(path).on_file("read", path)?, language)
    }

    pub fn read(name: &str, file: File, language: Language) -> Result<Self> {
        let mut archive = Self { name: name.to_owned(), manifest: None, hashes: BTreeMap::new() };
        let read = if name.ends_with("gz") { archive.add_tar(file, language) } else { archive.add_zip(file, language) };
        read.context(format!("cannot unpack {name}")).map(|()| archive)
    }

    /// Tells a wheel from a source distribution, however a registry spells their names.
    pub fn is_same_kind(&self, other: &Self) -> bool {
        Path::new(&self.name).extension() == Path::new(&other.name).extension()
    }

    /// The first file that only one of the two has, or that differs.
    pub fn difference<'a>(&'a self, other: &'a Self) -> Option<&'a str> {
        let mut paths = self.hashes.keys().chain(other.hashes.keys());
        paths.find(|path| self.hashes.get(*path) != other.hashes.get(*path)).map(String::as_str)
    }

    fn add_tar(&mut self, file: File, language: Language) -> io::Result<()> {
        for entry in tar::Archive::new(flate2::read::GzDecoder::new(file)).entries()? {
            let entry = entry?;
            let path = entry.path()?.to_string_lossy().into_owned();
            // Both kinds of tarball wrap everything in one folder.
            if let Some((_, path)) = path.split_once('/').filter(|_| entry.header().entry_type().is_file()) {
                self.add(path, entry, language)?;
            }
        }
        Ok(())
    }

    fn add_zip(&mut self, file: File, language: Language) -> io::Result<()> {
        let mut zip = zip::ZipArchive::new(BufReader::new(file))?;
        for index in 0..zip.len() {
            let entry = zip.by_index(index)?;
            if entry.is_file() {
                let path = String::from_utf8_lossy(entry.name_raw()).into_owned();
                self.add(&path, entry, language)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, path: &str, mut content: impl Read, language: Language) -> io::Result<()> {
        if is_bookkeeping(path) {
            return Ok(());
        }
        let mut hash = Sha256::new();
        if (language.backend().packaging.manifest.is_installed_at)(path) {
            let text = io::read_to_string((&mut content).take(MAX_MANIFEST_BYTES))?;
            hash.update(&text);
            self.manifest = Some(text);
        }
        io::copy(&mut content, &mut hash)?;
        self.hashes.insert(path.to_owned(), hash.finalize().to_vec());
        Ok(())
    }
}

/// Written by the packer or the registry, and different from one of their runs or versions to the next.
fn is_bookkeeping(path: &str) -> bool {
    let top = path.split('/').next().unwrap_or_default();
    matches!(top, "PKG-INFO" | "setup.cfg" | "_rels" | "[Content_Types].xml" | ".signature.p7s")
        || path == "META-INF/MANIFEST.MF"
        || top.ends_with(".egg-info")
        || [".dist-info/WHEEL", ".dist-info/RECORD", ".psmdcp"].iter().any(|end| path.ends_with(end))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn nupkg(files: &[(&str, &str)]) -> Archive {
        let mut zip = zip::ZipWriter::new(tempfile::tempfile().unwrap());
        for (path, text) in files {
            zip.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        Archive::read("a.nupkg", zip.finish().unwrap(), Language::Dotnet).unwrap()
    }

    #[test]
    fn a_registry_signature_is_no_difference_but_other_code_is() {
        let ours = nupkg(&[("lib/a.dll", "1"), ("package/services/metadata/core-properties/1.psmdcp", "")]);
        assert_eq!(ours.difference(&nupkg(&[("lib/a.dll", "1"), (".signature.p7s", "signed")])), None);
        assert_eq!(ours.difference(&nupkg(&[("lib/a.dll", "2")])), Some("lib/a.dll"));
        assert_eq!(ours.difference(&nupkg(&[("lib/a.dll", "1"), ("lib/b.dll", "")])), Some("lib/b.dll"));
    }

    #[test]
    fn the_manifest_counts_only_where_pulumi_looks() {
        assert_eq!(nupkg(&[("content/pulumi-plugin.json", "{}")]).manifest.as_deref(), Some("{}"));
        assert_eq!(nupkg(&[("pulumi-plugin.json", "{}")]).manifest, None);
    }
}
