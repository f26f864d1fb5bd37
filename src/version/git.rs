//! Opens the git repository around a project and reads its version tags.

use std::path::Path;

use git2::{ErrorCode, Oid, Repository, RepositoryOpenFlags};
use semver::Version;

use crate::error::{Context, Error, Result};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tag {
    /// Such as `v1.2.3` or `sdk/v1.2.3`.
    pub name: String,
    pub version: Version,
    pub commit: Oid,
}

/// The repository that holds `folder`, or `None` if there is none. One that cannot be read is an error.
pub fn open(folder: &Path) -> Result<Option<Repository>> {
    let folder = std::path::absolute(folder).on_file("open", folder)?;
    folder.metadata().on_file("open", &folder)?;
    let cause = match Repository::open_ext(&folder, RepositoryOpenFlags::FROM_ENV, [] as [&Path; 0]) {
        Ok(repository) => return Ok(Some(repository)),
        Err(cause) => cause,
    };
    let top = folder.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&folder);
    match cause.code() {
        ErrorCode::Owner => Err(Error::new("another user owns this git repository")
            .at(top.display())
            .remedy(format!("if you trust it, run `git config --global --add safe.directory \"{}\"`", top.display()))),
        // A `.git` file whose target is missing is a worktree that was moved or mounted alone.
        ErrorCode::NotFound if !top.join(".git").is_file() => Ok(None),
        _ => Err(Error::new(format!("cannot open the git repository: {}", cause.message()))
            .at(top.display())
            .remedy("repair it, or give the version with --set-version")),
    }
}

pub fn has_no_commit(repository: &Repository) -> bool {
    repository.head().is_err_and(|error| error.code() == ErrorCode::UnbornBranch)
}

/// Every tag whose last segment is a version and that leads to a commit, lowest version first.
pub fn version_tags(repository: &Repository) -> Result<Vec<Tag>> {
    let mut tags = Vec::new();
    for reference in repository.references_glob("refs/tags/*").context("cannot list git tags")? {
        let reference = reference.context("cannot list git tags")?;
        let name = String::from_utf8_lossy(reference.shorthand_bytes()).into_owned();
        let version = super::parse(name.rsplit('/').next().unwrap_or_default());
        if let (Ok(version), Ok(commit)) = (version, reference.peel_to_commit()) {
            tags.push(Tag { name, version, commit: commit.id() });
        }
    }
    tags.sort_by(|a, b| (&a.version, &a.name).cmp(&(&b.version, &b.name)));
    Ok(tags)
}
