//! Fetches some folders of another repository.

use std::fs;
use std::path::Path;

use base::{Context, Result};

use super::PROGRAM;

/// Set inside a git hook, where they would turn our commands on the user's repository.
const REPOSITORY_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"];

/// Whether git may ask for a login. A forge asks for one where a repository does not exist.
#[derive(Clone, Copy, PartialEq)]
pub enum Prompts {
    Allowed,
    Never,
}

/// Leaves the `folders` of the first of `tags` that exists in `work/tree`. No other file is downloaded, where the
/// server allows that.
pub fn fetch_folders(work: &Path, remote: &str, tags: &[String], folders: &[&str], prompts: Prompts) -> Result<()> {
    let git = |arguments: &[&str]| run_git(work, arguments, prompts);
    let tree = work.join("tree");
    fs::create_dir(&tree).on_file("create", &tree)?;
    git(&["init", "--quiet", "--template="])?;
    git(&["remote", "add", "--", "origin", remote])?;
    let fetch = |tag: &String| git(&["fetch", "--quiet", "--depth=1", "--filter=blob:none", "--", "origin", tag]);
    fetch(&tags[0]).or_else(|first| tags[1..].iter().find_map(|tag| fetch(tag).ok()).ok_or(first))?;
    let patterns: String = folders.iter().map(|folder| format!("/{folder}/\n")).collect();
    let info = work.join(".git/info");
    fs::create_dir_all(&info)
        .and_then(|()| fs::write(info.join("sparse-checkout"), patterns))
        .on_file("write", &info)?;
    // A symbolic link could bring a file of this machine into the published schema.
    let settings = ["-c", "core.sparseCheckout=true", "-c", "core.symlinks=false", "--work-tree=tree"];
    git(&[&settings[..], &["read-tree", "-m", "-u", "FETCH_HEAD^{commit}"]].concat())
}

fn run_git(folder: &Path, arguments: &[&str], prompts: Prompts) -> Result<()> {
    let done = PROGRAM.run(folder, |git| {
        git.envs((prompts == Prompts::Never).then_some(("GIT_TERMINAL_PROMPT", "0")));
        REPOSITORY_VARIABLES.iter().fold(git, |git, name| git.env_remove(name)).args(arguments)
    });
    done.map(drop)
}
