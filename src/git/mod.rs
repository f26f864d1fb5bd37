//! All that bridgegen asks of git. Reading goes through libgit2, and so needs no git on the machine. Changing and
//! fetching go through the user's own `git`, so that their hooks, signing key, proxy and credentials apply.

mod changes;
mod describe;
mod fetch;
mod remote;
mod tags;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use base::{Context, Error, Result, Tool, text};
use git2::{ErrorCode, Oid, Repository, RepositoryOpenFlags};

pub use self::describe::VersionRules;
pub use self::fetch::{Prompts, fetch_folders};
pub use self::tags::RELEASE_MESSAGE;

const PROGRAM: Tool = Tool {
    program: "git",
    how_to_install: "install git",
    // For its credential helpers.
    credentials: &["GITHUB_TOKEN", "GH_TOKEN", "GITLAB_TOKEN", "CI_JOB_TOKEN"],
    environment: &[(crate::files::exclusion::HELD_VARIABLE, "1")],
};

/// A repository, seen from one of its folders.
pub struct Git {
    repository: Repository,
    folder: PathBuf,
    /// Where that folder lies in the repository.
    prefix: PathBuf,
}

impl Git {
    /// The repository that holds `folder`, or `None` if there is none. One that cannot be read is an error.
    pub fn open(folder: &Path) -> Result<Option<Self>> {
        let folder = std::path::absolute(folder).on_file("open", folder)?;
        let resolved = folder.canonicalize().on_file("open", &folder)?;
        let Some(repository) = repository_around(&folder)? else { return Ok(None) };
        let top = repository.workdir().and_then(|top| top.canonicalize().ok());
        let prefix = top.and_then(|top| Some(resolved.strip_prefix(top).ok()?.to_owned())).unwrap_or_default();
        Ok(Some(Self { repository, folder, prefix }))
    }

    /// As [`Self::open`], for work that cannot do without.
    pub fn require(folder: &Path) -> Result<Self> {
        Self::open(folder)?.ok_or_else(|| Error::input("this folder is not in a git repository"))
    }

    /// Runs the user's `git` in the folder, and gives its output.
    pub fn run(&self, arguments: &[&str]) -> Result<String> {
        PROGRAM.run(&self.folder, |git| git.args(arguments))
    }

    pub fn has_no_commit(&self) -> bool {
        self.repository.head().is_err_and(|error| error.code() == ErrorCode::UnbornBranch)
    }

    pub fn is_shallow(&self) -> bool {
        self.repository.is_shallow()
    }

    /// Whether the folder is the top of its repository.
    pub fn is_at_top(&self) -> bool {
        self.prefix.as_os_str().is_empty()
    }

    /// The address of the remote `origin`.
    pub fn origin(&self) -> Option<String> {
        self.repository.config().ok()?.get_string("remote.origin.url").ok()
    }

    pub fn head(&self) -> Option<Oid> {
        self.commit("HEAD")
    }

    /// A path in the folder, as the repository spells it.
    pub fn path_of(&self, path: impl AsRef<Path>) -> String {
        self.prefix.join(path).to_string_lossy().replace('\\', "/")
    }

    /// A file of the folder as it was at a revision. `None` if the revision has no such file.
    pub fn read(&self, revision: &str, path: impl AsRef<Path>) -> Result<Option<String>> {
        let tree = self.repository.revparse_single(revision).and_then(|object| object.peel_to_tree());
        let tree = tree.map_err(|cause| Error::input(format!("git has no revision `{revision}`")).caused_by(cause))?;
        let path = self.path_of(path);
        let Ok(entry) = tree.get_path(Path::new(&path)) else { return Ok(None) };
        let blob = self.repository.find_blob(entry.id()).context(format!("cannot read {revision}:{path}"))?;
        text::read_from(blob.content(), blob.size() as u64).map(Some)
    }

    fn commit(&self, revision: &str) -> Option<Oid> {
        Some(self.repository.revparse_single(revision).ok()?.peel_to_commit().ok()?.id())
    }
}

fn repository_around(folder: &Path) -> Result<Option<Repository>> {
    let cause = match Repository::open_ext(folder, RepositoryOpenFlags::FROM_ENV, [] as [&Path; 0]) {
        Ok(repository) => return Ok(Some(repository)),
        Err(cause) => cause,
    };
    let top = folder.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(folder);
    match cause.code() {
        ErrorCode::Owner => Err(Error::system("another user owns this git repository")
            .at(top.display())
            .remedy(format!("if you trust it, run `git config --global --add safe.directory \"{}\"`", top.display()))),
        // A `.git` file whose target is missing is a worktree that was moved or mounted alone.
        ErrorCode::NotFound if !top.join(".git").is_file() => Ok(None),
        _ => Err(Error::system(format!("cannot open the git repository: {}", cause.message()))
            .at(top.display())
            .remedy("repair it, or give the version with --set-version")),
    }
}
