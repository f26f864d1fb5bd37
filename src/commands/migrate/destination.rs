//! The new project's folder. A run that failed may be repeated in it, and nothing that a person wrote there is lost.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use base::{Console, Context, Error, Files, Result, count};
use migrate::Stack;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::pulumi::Pulumi;
use crate::files::exclusion;

/// It is there from the start of a migration until its preview is empty.
const JOURNAL: &str = ".bridgegen-migration";
const PROJECT_FILE: &str = "Pulumi.yaml";
const FORMAT: u32 = 1;

pub struct Destination {
    pub path: PathBuf,
    /// The Pulumi project's.
    pub name: String,
    real_path: PathBuf,
    journal: Journal,
    _held: Option<fs::File>,
}

#[derive(Serialize, Deserialize)]
struct Journal {
    format: u32,
    /// The hash of each file as it was written, by which an edit is told.
    files: BTreeMap<String, String>,
}

impl Destination {
    pub fn open(path: &Path, console: &Console) -> Result<Self> {
        let is_filled = path
            .read_dir()
            .is_ok_and(|mut entries| entries.any(|entry| entry.is_ok_and(|entry| entry.file_name() != ".git")));
        let earlier = fs::read(path.join(JOURNAL)).ok().and_then(|json| serde_json::from_slice(&json).ok());
        if is_filled && earlier.is_none() {
            let error = Error::conflict("this folder is not empty, and holds no migration that was left unfinished")
                .at(path.display());
            return Err(error.remedy("give --out a new folder"));
        }
        fs::create_dir_all(path).on_file("create", path)?;
        let real_path = path.canonicalize().on_file("find", path)?;
        let name = real_path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_', "-");
        let name = name.trim_matches(['-', '_']).to_lowercase();
        let name = if name.starts_with(|first: char| first.is_ascii_alphabetic()) && name != "pulumi" {
            name
        } else {
            format!("infra-{name}").trim_end_matches('-').to_owned()
        };
        let journal = earlier.unwrap_or(Journal { format: FORMAT, files: BTreeMap::new() });
        let destination =
            Self { path: path.to_owned(), name, real_path, journal, _held: exclusion::hold(path, console) };
        destination.save()?;
        Ok(destination)
    }

    /// Makes the stack or finds it, and gives its export. One that has resources is refused, unless they are only those
    /// that a run which failed has put there.
    pub fn claim_stack(&mut self, pulumi: &Pulumi, secrets_provider: Option<&str>) -> Result<Value> {
        if !self.path.join(PROJECT_FILE).exists() {
            self.write_one(PROJECT_FILE, format!("name: {}\nruntime: yaml\n", self.name).as_bytes())?;
            self.save()?;
        }
        let exported = pulumi.open_stack(secrets_provider)?;
        // The program is written before the stack is.
        let (resources, is_ours) = (Stack::resources_in(&exported).len(), self.journal.files.len() > 1);
        if resources > 0 && !(is_ours && Stack::is_untouched(&exported)) {
            let message = format!(
                "the stack {} of the project {} already has {}",
                pulumi.stack,
                self.name,
                count(resources, "resource")
            );
            return Err(Error::conflict(message)
                .remedy("give --stack a new name, since a migration replaces all that a stack holds"));
        }
        Ok(exported)
    }

    /// A file that was edited since an earlier run stays as it is, so that a correction can be proved.
    pub fn write(&mut self, files: Files, console: &Console) -> Result<()> {
        for (path, contents) in files {
            match fs::read(self.path.join(&path)) {
                Ok(present) if present != contents && self.journal.files.get(&path) != Some(&hash(&present)) => {
                    console.note(format!("{path} was edited, and stays as it is; delete it to have it written again"));
                }
                _ => self.write_one(&path, &contents)?,
            }
        }
        self.save()
    }

    pub fn finish(&self) -> Result<()> {
        let path = self.path.join(JOURNAL);
        fs::remove_file(&path).on_file("remove", &path)
    }

    /// The relative path from here to another, which has no links in it.
    pub fn way_to(&self, real_path: &Path) -> String {
        let shared = self.real_path.components().zip(real_path.components()).take_while(|(a, b)| a == b).count();
        let up = self.real_path.components().skip(shared).map(|_| Component::ParentDir);
        let way: PathBuf = up.chain(real_path.components().skip(shared)).collect();
        way.display().to_string().replace('\\', "/")
    }

    fn write_one(&mut self, relative: &str, contents: &[u8]) -> Result<()> {
        let path = self.path.join(relative);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, contents))
            .on_file("write", &path)?;
        self.journal.files.insert(relative.to_owned(), hash(contents));
        Ok(())
    }

    fn save(&self) -> Result<()> {
        let path = self.path.join(JOURNAL);
        fs::write(&path, serde_json::json!(self.journal).to_string()).on_file("write", &path)
    }
}

fn hash(contents: &[u8]) -> String {
    hex::encode(Sha256::digest(contents))
}
