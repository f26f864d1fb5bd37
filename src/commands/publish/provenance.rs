//! Makes sure that what is published is what git has, here and on the remote.

use base::{Console, Error, Result};
use codegen::SDK_FOLDER;
use formats::{config, lock};
use release::package::DIST;
use semver::Version;

use crate::git::Git;
use crate::project::{Project, sdks};
use crate::version;

const LISTED_FILES: usize = 10;

/// A version that was given, and so is never dirty, gets the same scrutiny. Only with no git is it taken on trust.
pub fn require_committed(project: &Project, git: Option<&Git>, version: &Version) -> Result<()> {
    let commit_them = "commit or stash them, and release with `bridgegen tag vX.Y.Z`";
    if version::is_dirty(version) {
        return Err(Error::input(format!("version {version} is dirty: it has uncommitted changes")).remedy(commit_them));
    }
    let Some(git) = git.filter(|git| git.head().is_some()) else {
        let error = Error::input("there is no git commit to take a version from")
            .remedy("commit the project and run `bridgegen tag vX.Y.Z`, or give --set-version");
        return project.version_override.as_ref().map(drop).ok_or(error);
    };
    let tag = Some(git.release_tag(version)).filter(|tag| git.commit_of_tag(tag).is_some());
    let reference = tag.as_deref().unwrap_or("HEAD");
    let mut changed = differing(project, git, reference)?;
    if changed.is_empty() {
        return Ok(());
    }
    changed.truncate(LISTED_FILES);
    Err(Error::input(format!(
        "the project is dirty: these files differ from {reference}:\n    {}",
        changed.join("\n    ")
    ))
    .remedy(if tag.is_some() {
        format!("publish from a clean checkout of {reference}")
    } else {
        commit_them.into()
    }))
}

/// The SDKs may have been generated again at the release's version, and the lock file may have gained hashes. Both are
/// compared with a fresh generation later.
fn differing(project: &Project, git: &Git, reference: &str) -> Result<Vec<String>> {
    let run = |arguments: &[&str]| {
        Ok::<_, Error>(git.run(arguments)?.split_terminator('\0').map(str::to_owned).collect::<Vec<_>>())
    };
    let mut paths = run(&["diff", "--name-only", "--no-renames", "--relative", "-z", reference, "--", "."])?;
    // A pipeline leaves much else lying about, which goes into no release.
    paths.extend(run(&[
        "ls-files",
        "--others",
        "--exclude-standard",
        "-z",
        "--",
        config::FILE_NAME,
        "templates",
        SDK_FOLDER,
    ])?);
    let mut generated = std::collections::BTreeSet::new();
    for language in sdks::generated(project) {
        generated.extend(sdks::generated_files(project, language)?);
    }
    paths.retain(|path| {
        let is_unpacked = path.split('/').any(|part| part.starts_with('.') || sdks::TOOL_FOLDERS.contains(&part));
        let is_regenerated =
            path.starts_with(&format!("{SDK_FOLDER}/")) && (is_unpacked || !project.path(path).exists());
        !(generated.contains(path)
            || is_regenerated
            || path == lock::FILE_NAME
            || path.starts_with(&format!("{DIST}/")))
    });
    Ok(paths)
}

/// Go's users install from the remote's tag, and a forge would make a missing one by itself.
pub fn require_pushed(git: &Git, version: &Version, console: &Console) -> Result<()> {
    let tags = [git.release_tag(version), git.sdk_tag(version)];
    let local: Vec<_> = tags.iter().filter_map(|tag| Some((tag, git.commit_of_tag(tag)?))).collect();
    let Some(remote) = git.remote().filter(|_| !local.is_empty()) else { return Ok(()) };
    // A pipeline may have no leave to read its remote, and then it came from there.
    let Ok(theirs) =
        git.tags_on(&remote).inspect_err(|_| console.note(format!("cannot ask {remote} whether it has the tags")))
    else {
        return Ok(());
    };
    let missing = local.iter().filter(|(tag, commit)| theirs.get(*tag) != Some(commit));
    let missing: Vec<&str> = missing.map(|(tag, _)| tag.as_str()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    Err(Error::stale(format!("{remote} lacks {}, or has it on another commit", missing.join(" and ")))
        .remedy(format!("run `git push --atomic {remote} HEAD {}`", missing.join(" "))))
}
