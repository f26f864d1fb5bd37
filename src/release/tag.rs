//! `bridgegen tag`: regenerates at the new version, commits and tags. Either all of it happens, or none.

use std::path::Path;

use semver::Version;
use serde_json::json;

use super::history::History;
use super::tool::git;
use super::{NO_DOWNLOAD_URL, SET_DOWNLOAD_URL, generated};
use crate::cli::{Report, Session};
use crate::console::Console;
use crate::error::{Error, Result};
use crate::model::Language;
use crate::package::{DIST, DownloadUrl};
use crate::project::Project;
use crate::{sdk, version};

const LISTED_CHANGES: usize = 10;

struct Plan {
    version: Version,
    languages: Vec<Language>,
    /// The version's own tag is last: until it exists, a killed run can simply be repeated.
    tags: Vec<String>,
    /// The commit to go back to.
    start: String,
    remote: Option<Remote>,
}

struct Remote {
    name: String,
    branch: String,
}

pub fn run(session: &Session, name: &str, push: bool) -> Result<Report> {
    let project = session.project()?;
    let history = History::read(&project)?;
    let plan = plan(&project, &history, session, name, push)?;
    let missing: Vec<&String> = plan.tags.iter().filter(|tag| history.commit_of_tag(tag).is_none()).collect();
    if let Err(error) = carry_out(&project, &plan, &missing) {
        return Err(match undo(project.root(), &plan, &history, &missing) {
            Ok(()) if error.remedy.is_none() => {
                error.remedy("nothing was changed; mend this and run the command again")
            }
            Ok(()) => error,
            Err(second) => error.remedy(format!("see `git status`, since undoing failed too: {second}")),
        });
    }
    let (commit, tags) = (history.head().unwrap_or_default(), plan.tags.join(" "));
    let next = match &plan.remote {
        Some(remote) => format!("Pushed to {}. Unless a pipeline does it, run `bridgegen publish`.", remote.name),
        None => format!("Next: `git push --atomic origin HEAD {tags}`, then `bridgegen publish`."),
    };
    let text = format!("Tagged {commit:.8} as {}.\n{next}", plan.tags.join(" and "));
    Ok(Report::summary(text, json!({"version": plan.version, "commit": commit, "tags": plan.tags, "pushed": push})))
}

/// Changes nothing, and makes the cheap checks first.
fn plan(project: &Project, history: &History, session: &Session, name: &str, push: bool) -> Result<Plan> {
    let version = version::parse(name)?;
    if !version.build.is_empty() {
        let remedy = "leave out the `+` and what follows, which Go, npm and PyPI ignore or refuse";
        return Err(Error::new(format!("{name} has build metadata")).remedy(remedy));
    }
    let start = history.head().ok_or_else(|| {
        Error::new("there is no git commit to tag").remedy("run `git init` if need be, and commit the project")
    })?;
    let tag = format!("v{version}");
    if history.commit_of_tag(&tag).is_some() || history.commit_of_tag(&version.to_string()).is_some() {
        return Err(exists(&tag, "here"));
    }
    require_clean(project.root())?;
    let languages = generated::languages(project);
    if languages.contains(&Language::Python) {
        version::python(&version)?;
    }
    let go_tag = languages.contains(&Language::Go).then(|| history.go_tag(&version));
    let carried = sdk::version_on_disk(project, &languages)?;
    if let Some((go_tag, commit)) = go_tag.as_ref().and_then(|tag| Some((tag, history.commit_of_tag(tag)?))) {
        let is_from_killed_run = commit == start && carried.as_ref() == Some(&version);
        if !is_from_killed_run {
            return Err(exists(go_tag, "here"));
        }
    }
    check_addresses(project, &languages, &session.console)?;
    let tags: Vec<String> = go_tag.into_iter().chain([tag]).collect();
    let remote = push.then(|| remote(project.root(), &tags)).transpose()?;
    generated::require_fresh_schema(project, session)?;
    let carried =
        carried.ok_or_else(|| Error::new("there is no SDK").remedy("run `bridgegen build-sdks`, and commit"))?;
    generated::require_fresh_sdks(project, &languages, &carried)?;
    if let Some(highest) = history.highest_version().filter(|highest| *highest > version) {
        session.console.warn(format!("v{version} is lower than v{highest}, so users will not get it as the latest"));
    }
    Ok(Plan { version, languages, tags, start, remote })
}

fn exists(tag: &str, place: &str) -> Error {
    Error::new(format!("the tag {tag} already exists {place}"))
        .remedy("choose a new version; to finish releasing this one, run `bridgegen publish` at its tag")
}

fn require_clean(root: &Path) -> Result<()> {
    let status = git(root, &["status", "--porcelain", "--untracked-files=normal", "--", ":/", &format!(":!{DIST}")])?;
    if status.is_empty() {
        return Ok(());
    }
    let changes: Vec<&str> = status.lines().take(LISTED_CHANGES).collect();
    let more = if status.lines().count() > LISTED_CHANGES { "\n    ..." } else { "" };
    Err(Error::new(format!("there are uncommitted changes:\n    {}{more}", changes.join("\n    ")))
        .remedy("commit, stash or ignore them"))
}

/// A tag cannot be taken back, and it fixes both addresses for good.
fn check_addresses(project: &Project, languages: &[Language], console: &Console) -> Result<()> {
    let package = project.load_package()?;
    match &package.metadata.plugin_download_url {
        Some(address) => drop(DownloadUrl::parse(address, &package.name)?),
        None => console.warn(format!("{NO_DOWNLOAD_URL}; {SET_DOWNLOAD_URL}")),
    }
    if !languages.contains(&Language::Go) {
        return Ok(());
    }
    if package.languages.go.import_base_path.starts_with("example.com/") {
        console.warn("the Go SDK has a placeholder for an import path; set `repository` in bridgegen.toml");
    }
    if git(project.root(), &["ls-files", "--", &format!("{}/go.mod", sdk::FOLDER)])?.is_empty() {
        return Err(Error::new("git ignores the Go SDK, which users install from the tag")
            .remedy(format!("take {}/ out of .gitignore, and commit it", sdk::FOLDER)));
    }
    Ok(())
}

fn remote(root: &Path, tags: &[String]) -> Result<Remote> {
    let local = git(root, &["branch", "--show-current"])?;
    if local.is_empty() {
        return Err(Error::new("no branch is checked out, so the release commit cannot be pushed")
            .remedy("switch to the branch that you release from"));
    }
    let name = git(root, &["config", &format!("branch.{local}.remote")]).unwrap_or_else(|_| "origin".into());
    let references: Vec<String> = tags.iter().map(|tag| format!("refs/tags/{tag}")).collect();
    let listing = git(root, &["ls-remote", "--tags", "--", &name])
        .map_err(|error| error.remedy(format!("check that the remote {name} exists and can be reached")))?;
    let mut listed = listing.split_whitespace();
    match listed.find(|listed| references.iter().any(|reference| reference == listed)) {
        Some(found) => Err(exists(found.trim_start_matches("refs/tags/"), &format!("on {name}"))),
        // Not the branch that it tracks: a topic branch often tracks the main one.
        None => Ok(Remote { name, branch: local }),
    }
}

fn carry_out(project: &Project, plan: &Plan, missing_tags: &[&String]) -> Result<()> {
    let (root, message) = (project.root(), format!("Release v{}", plan.version));
    sdk::write(project, &plan.languages, &plan.version)?;
    if !git(root, &["status", "--porcelain", "--untracked-files=normal", "--", sdk::FOLDER])?.is_empty() {
        git(root, &["add", "--all", "--", sdk::FOLDER])?;
        git(root, &["commit", "--quiet", "--message", &message])?;
    }
    for tag in missing_tags {
        git(root, &["tag", "--annotate", "--message", &message, tag])?;
    }
    if let Some(Remote { name, branch }) = &plan.remote {
        let tags = plan.tags.iter().map(|tag| format!("refs/tags/{tag}"));
        let references: Vec<String> = tags.chain([format!("HEAD:refs/heads/{branch}")]).collect();
        let push = ["push", "--atomic", "--", name].into_iter().chain(references.iter().map(String::as_str));
        git(root, &push.collect::<Vec<_>>())?;
    }
    Ok(())
}

/// The tree was clean, so whatever differs under `sdk/` is ours.
fn undo(root: &Path, plan: &Plan, history: &History, new_tags: &[&String]) -> Result<()> {
    for tag in new_tags.iter().filter(|tag| history.commit_of_tag(tag).is_some()) {
        git(root, &["tag", "--delete", tag])?;
    }
    git(root, &["reset", "--soft", &plan.start])?;
    if git(root, &["ls-files", "--", sdk::FOLDER])?.is_empty() {
        return Ok(());
    }
    git(root, &["add", "--all", "--", sdk::FOLDER])?;
    git(root, &["restore", "--staged", "--worktree", "--", sdk::FOLDER]).map(drop)
}
