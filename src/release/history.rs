//! What git knows about a release: its commit, its tags, and the files as they were tagged.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use git2::{Repository, StatusOptions, StatusShow};
use semver::Version;

use crate::error::{Context, Result};
use crate::project::Project;
use crate::sdk;
use crate::version::git;

/// Knows nothing outside a repository.
pub struct History {
    repository: Mutex<Option<Repository>>,
    /// The project's folder inside the repository.
    prefix: PathBuf,
}

impl History {
    pub fn read(project: &Project) -> Result<Self> {
        let repository = git::open(project.root())?;
        let root = project.root().canonicalize().on_file("open", project.root())?;
        let top = repository.as_ref().and_then(|repository| repository.workdir()?.canonicalize().ok());
        let prefix = top.and_then(|top| Some(root.strip_prefix(top).ok()?.to_owned())).unwrap_or_default();
        Ok(Self { repository: Mutex::new(repository), prefix })
    }

    pub fn head(&self) -> Option<String> {
        self.commit("HEAD")
    }

    pub fn commit_of_tag(&self, tag: &str) -> Option<String> {
        self.commit(&format!("refs/tags/{tag}"))
    }

    /// Go finds a module in a subfolder only by a tag that starts with the folder's path.
    pub fn go_tag(&self, version: &Version) -> String {
        format!("{}/v{version}", self.in_repository(Path::new(sdk::FOLDER)))
    }

    /// `path` is relative to the project.
    pub fn text_at_tag(&self, tag: &str, path: &Path) -> Option<String> {
        self.ask(|repository| {
            let file = repository.revparse_single(&format!("refs/tags/{tag}:{}", self.in_repository(path))).ok()?;
            String::from_utf8(file.as_blob()?.content().to_vec()).ok()
        })
    }

    /// The version from git does not show these as dirty.
    pub fn has_staged_changes(&self) -> bool {
        let staged = self.ask(|repository| {
            Some(repository.statuses(Some(StatusOptions::new().show(StatusShow::Index))).ok()?.len())
        });
        staged.is_some_and(|files| files > 0)
    }

    pub fn highest_version(&self) -> Option<Version> {
        let tags = self.ask(|repository| git::version_tags(repository).ok())?;
        tags.into_iter().filter(|tag| !tag.name.contains('/')).map(|tag| tag.version).max()
    }

    fn commit(&self, name: &str) -> Option<String> {
        self.ask(|repository| Some(repository.find_reference(name).ok()?.peel_to_commit().ok()?.id().to_string()))
    }

    fn in_repository(&self, path: &Path) -> String {
        self.prefix.join(path).to_string_lossy().replace('\\', "/")
    }

    fn ask<T>(&self, question: impl FnOnce(&Repository) -> Option<T>) -> Option<T> {
        question(self.repository.lock().unwrap_or_else(PoisonError::into_inner).as_ref()?)
    }
}
