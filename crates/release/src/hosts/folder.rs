//! A folder that a web server shows.

use std::fs;
use std::path::PathBuf;

use base::{Context, Result};
use upstream::sha256_of_file;

use super::{Host, Upload, expand};
use crate::release::Release;

pub struct Folder<'a> {
    pub release: &'a Release<'a>,
    pub template: String,
}

impl Folder<'_> {
    fn path(&self, upload: &Upload) -> PathBuf {
        self.release.root.join(expand(&self.template, self.release, upload, str::to_owned))
    }
}

impl Host for Folder<'_> {
    fn place(&self, upload: &Upload) -> String {
        self.path(upload).display().to_string()
    }

    fn stored_hash(&self, upload: &Upload) -> Result<Option<String>> {
        let path = self.path(upload);
        path.exists().then(|| sha256_of_file(&path)).transpose()
    }

    fn put(&mut self, upload: &Upload) -> Result<()> {
        let path = self.path(upload);
        // A fixed name, so that the next run takes over what a killed one left.
        let partial = path.with_file_name(format!(".{}.partial", upload.name));
        let copy = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            // Not `fs::copy`, which would carry over permissions that may shut the web server out.
            let mut copy = fs::File::create(&partial)?;
            std::io::copy(&mut fs::File::open(&upload.path)?, &mut copy)?;
            copy.sync_all()?;
            fs::rename(&partial, &path)
        };
        copy().inspect_err(|_| drop(fs::remove_file(&partial))).on_file("write", &path)
    }
}
