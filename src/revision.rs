//! Reads the project's files as they were at a git revision.

use std::path::PathBuf;

use git2::{Oid, Repository};
use semver::Version;

use crate::error::{Context, Error, Result};
use crate::project::Project;
use crate::text;
use crate::version::git;

pub struct Revisions {
    repository: Repository,
    /// Where the project lies in the repository.
    folder: PathBuf,
}

impl Revisions {
    pub fn open(project: &Project) -> Result<Self> {
        let repository =
            git::open(project.root())?.ok_or_else(|| Error::new("this folder is not in a git repository"))?;
        let root = project.root().canonicalize().on_file("resolve", project.root())?;
        let top = repository.workdir().and_then(|top| top.canonicalize().ok()).unwrap_or_default();
        Ok(Self { folder: root.strip_prefix(top).map(PathBuf::from).unwrap_or_default(), repository })
    }

    pub fn is_shallow(&self) -> bool {
        self.repository.is_shallow()
    }

    /// In ascending order.
    pub fn version_tags(&self) -> Result<Vec<String>> {
        Ok(git::version_tags(&self.repository)?.into_iter().map(|tag| tag.name).collect())
    }

    /// The highest version that is tagged on this very commit, unless `revision` names one of them.
    pub fn version_at(&self, revision: &str) -> Option<Version> {
        let commit = self.commit(revision)?;
        let tags = git::version_tags(&self.repository).ok()?.into_iter().filter(|tag| tag.commit == commit);
        tags.max_by_key(|tag| tag.name == revision).map(|tag| tag.version)
    }

    /// The highest version that is tagged on this commit or before it.
    pub fn last_version_in(&self, revision: &str) -> Option<Version> {
        let commit = self.commit(revision)?;
        let is_within =
            |tagged: Oid| tagged == commit || self.repository.graph_descendant_of(commit, tagged) == Ok(true);
        git::version_tags(&self.repository).ok()?.into_iter().rfind(|tag| is_within(tag.commit)).map(|tag| tag.version)
    }

    fn commit(&self, revision: &str) -> Option<Oid> {
        Some(self.repository.revparse_single(revision).ok()?.peel_to_commit().ok()?.id())
    }

    /// `None` if the revision has no such file.
    pub fn read(&self, revision: &str, path: &str) -> Result<Option<String>> {
        let tree = self.repository.revparse_single(revision).and_then(|object| object.peel_to_tree());
        let tree = tree.map_err(|_| Error::new(format!("git has no revision `{revision}`")))?;
        let Ok(entry) = tree.get_path(&self.folder.join(path)) else { return Ok(None) };
        let blob = self.repository.find_blob(entry.id()).context(format!("cannot read {revision}:{path}"))?;
        text::read_from(blob.content(), blob.size() as u64).map(Some)
    }
}
