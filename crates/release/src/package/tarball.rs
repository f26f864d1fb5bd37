//! The files of one plugin, and their reproducible archive.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use base::{Context, Result};

use super::gzip::Gzip;

/// The first day of 1980. Some tools take a time of zero for a damaged archive.
const FIXED_TIME: u64 = 315_532_800;

pub struct Entry {
    pub name: String,
    pub content: Content,
    pub is_executable: bool,
}

pub enum Content {
    Text(String),
    File(PathBuf),
}

impl Entry {
    pub fn text(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), content: Content::Text(text), is_executable: false }
    }

    pub fn file(name: String, path: PathBuf, is_executable: bool) -> Self {
        Self { name, content: Content::File(path), is_executable }
    }

    /// The content and its size.
    pub fn open(&self) -> Result<(Box<dyn Read + '_>, u64)> {
        match &self.content {
            Content::Text(text) => Ok((Box::new(text.as_bytes()), text.len() as u64)),
            Content::File(path) => {
                let file = File::open(path).on_file("read", path)?;
                let size = file.metadata().on_file("read", path)?.len();
                Ok((Box::new(io::BufReader::with_capacity(256 << 10, file).take(size)), size))
            }
        }
    }
}

/// Writes only plain files, with nothing of this machine in their headers.
pub fn write(entries: &[Entry], sink: impl Write) -> Result<()> {
    let mut archive = tar::Builder::new(Gzip::new(sink).context("cannot write")?);
    for entry in entries {
        let (content, size) = entry.open()?;
        let mut header = tar::Header::new_ustar();
        header.set_entry_type(tar::EntryType::Regular);
        header.set_mode(if entry.is_executable { 0o755 } else { 0o644 });
        header.set_mtime(FIXED_TIME);
        header.set_uid(0);
        header.set_gid(0);
        header.set_size(size);
        archive.append_data(&mut header, &entry.name, content).context(format!("cannot add {}", entry.name))?;
    }
    archive.into_inner().and_then(Gzip::finish).context("cannot write")
}
