//! The tags that name versions.

use std::path::{Path, PathBuf};

use base::{Context, Result};
use codegen::SDK_FOLDER;
use formats::lock;
use git2::{Commit, Oid};
use semver::Version;

use super::Git;
use crate::version;

/// What the message of a commit by `tag` starts with, before the version.
pub const RELEASE_MESSAGE: &str = "Release v";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tag {
    /// Such as `v1.2.3` or `sdk/v1.2.3`.
    pub name: String,
    pub version: Version,
    pub commit: Oid,
}

impl Git {
    /// Every tag whose last segment is a version and that leads to a commit, lowest version first.
    pub fn version_tags(&self) -> Result<Vec<Tag>> {
        let mut tags = Vec::new();
        for reference in self.repository.references_glob("refs/tags/*").context("cannot list git tags")? {
            let reference = reference.context("cannot list git tags")?;
            let name = String::from_utf8_lossy(reference.shorthand_bytes()).into_owned();
            let version = version::parse(name.rsplit('/').next().unwrap_or_default());
            if let (Ok(version), Ok(commit)) = (version, reference.peel_to_commit()) {
                tags.push(Tag { name, version, commit: commit.id() });
            }
        }
        tags.sort_by(|a, b| (&a.version, &a.name).cmp(&(&b.version, &b.name)));
        Ok(tags)
    }

    pub fn commit_of_tag(&self, tag: &str) -> Option<Oid> {
        self.commit(&format!("refs/tags/{tag}"))
    }

    /// The tag of an SDK that installs from git. Go finds a module in a subfolder only by one that starts with its path.
    pub fn sdk_tag(&self, version: &Version) -> String {
        format!("{}/v{version}", self.path_of(SDK_FOLDER))
    }

    /// Those of [`Self::version_tags`] that are not another project's, in a repository that holds several.
    pub fn own_tags(&self) -> Result<Vec<Tag>> {
        let others = self.other_projects();
        let mut tags = self.version_tags()?;
        tags.retain(|tag| {
            let folder = Path::new(&tag.name).parent().unwrap_or(Path::new(""));
            let folder = if folder.ends_with(SDK_FOLDER) { folder.parent().unwrap_or(folder) } else { folder };
            // A tag with no folder may be any project's.
            let is_bare = !tag.name.contains('/');
            let is_named_for_another = !is_bare && others.iter().any(|other| other == folder);
            !is_named_for_another && !others.iter().any(|other| self.is_release_of(other, tag.commit))
        });
        Ok(tags)
    }

    /// The tag that names this release of the project: the one that it has, or else the one that it would get.
    pub fn release_tag(&self, version: &Version) -> String {
        let (bare, in_folder) = (format!("v{version}"), self.path_of(format!("v{version}")));
        let own = self.own_tags().unwrap_or_default();
        let existing = [&in_folder, &bare, &version.to_string()]
            .into_iter()
            .find(|name| own.iter().any(|tag| tag.name == **name))
            .cloned();
        existing.unwrap_or(if self.other_projects().is_empty() { bare } else { in_folder })
    }

    /// The folders of the repository's other projects.
    fn other_projects(&self) -> Vec<PathBuf> {
        let Ok(index) = self.repository.index() else { return Vec::new() };
        let locks = index.iter().filter(|entry| entry.path.ends_with(lock::FILE_NAME.as_bytes()));
        let folders = locks.filter_map(|entry| Some(Path::new(str::from_utf8(&entry.path).ok()?).parent()?.to_owned()));
        folders.filter(|folder| *folder != self.prefix).collect()
    }

    /// Whether `tag` made this commit for that project, and left ours alone.
    fn is_release_of(&self, project: &Path, commit: Oid) -> bool {
        let Ok(commit) = self.repository.find_commit(commit) else { return false };
        let sdks_of =
            |commit: &Commit, project: &Path| Some(commit.tree().ok()?.get_path(&project.join(SDK_FOLDER)).ok()?.id());
        let changes = |project: &Path| {
            commit.parent(0).is_ok_and(|parent| sdks_of(&parent, project) != sdks_of(&commit, project))
        };
        commit.message_bytes().starts_with(RELEASE_MESSAGE.as_bytes()) && changes(project) && !changes(&self.prefix)
    }

    pub fn highest_version(&self) -> Option<Version> {
        self.own_tags().ok()?.pop().map(|tag| tag.version)
    }

    /// The highest full release before this version, in the history of the present commit.
    pub fn release_before(&self, version: &Version) -> Option<Tag> {
        let head = self.head()?;
        let is_earlier =
            |tag: &Tag| tag.version.pre.is_empty() && tag.version < *version && self.is_within(tag.commit, head);
        self.own_tags().ok()?.into_iter().rfind(is_earlier)
    }

    fn is_within(&self, earlier: Oid, commit: Oid) -> bool {
        earlier == commit || self.repository.graph_descendant_of(commit, earlier) == Ok(true)
    }

    /// The highest version that is tagged on this very commit, unless `revision` names one of them.
    pub fn version_at(&self, revision: &str) -> Option<Version> {
        let commit = self.commit(revision)?;
        let tags = self.own_tags().ok()?.into_iter().filter(|tag| tag.commit == commit);
        tags.max_by_key(|tag| tag.name == revision).map(|tag| tag.version)
    }

    /// The highest version that is tagged on this commit or before it.
    pub fn last_version_in(&self, revision: &str) -> Option<Version> {
        let commit = self.commit(revision)?;
        self.own_tags().ok()?.into_iter().rfind(|tag| self.is_within(tag.commit, commit)).map(|tag| tag.version)
    }
}
