//! The tags that name versions.

use base::{Context, Result};
use codegen::SDK_FOLDER;
use git2::Oid;
use semver::Version;

use super::Git;
use crate::version;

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

    /// Of the tags that belong to no subfolder.
    pub fn highest_version(&self) -> Option<Version> {
        self.version_tags().ok()?.into_iter().filter(|tag| !tag.name.contains('/')).map(|tag| tag.version).max()
    }

    /// The highest version that is tagged on this very commit, unless `revision` names one of them.
    pub fn version_at(&self, revision: &str) -> Option<Version> {
        let commit = self.commit(revision)?;
        let tags = self.version_tags().ok()?.into_iter().filter(|tag| tag.commit == commit);
        tags.max_by_key(|tag| tag.name == revision).map(|tag| tag.version)
    }

    /// The highest version that is tagged on this commit or before it.
    pub fn last_version_in(&self, revision: &str) -> Option<Version> {
        let commit = self.commit(revision)?;
        let is_within =
            |tagged: Oid| tagged == commit || self.repository.graph_descendant_of(commit, tagged) == Ok(true);
        self.version_tags().ok()?.into_iter().rfind(|tag| is_within(tag.commit)).map(|tag| tag.version)
    }
}
