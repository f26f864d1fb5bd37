//! `bridgegen tag`: regenerates at the new version, commits and tags. Either all of it happens, or none.

use base::{Console, Error, Result};
use codegen::{Delivery, Language, SDK_FOLDER};
use git2::Oid;
use release::package::{DIST, DownloadUrl};
use semver::Version;
use serde_json::json;

use super::freshness;
use crate::git::Git;
use crate::project::{Project, sdks};
use crate::report::Report;
use crate::session::Session;
use crate::version;

const LISTED_CHANGES: usize = 10;

struct Plan {
    version: Version,
    languages: Vec<Language>,
    /// The version's own tag is last: until it exists, a killed run can simply be repeated.
    tags: Vec<String>,
    /// The commit to go back to.
    start: Oid,
    remote: Option<Remote>,
}

struct Remote {
    name: String,
    branch: String,
}

const EXAMPLES: &str = "Examples:
  bridgegen tag v1.2.0 --push
  bridgegen tag v2.0.0-rc.1";

/// Regenerate at a new version, commit that, and tag it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[arg(value_name = "vX.Y.Z")]
    name: String,
    /// Also push the commit and its tags, all or nothing
    #[arg(long)]
    push: bool,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        tag(session, &self.name, self.push)
    }
}

fn tag(session: &Session, name: &str, push: bool) -> Result<Report> {
    let project = session.project()?;
    let git = Git::open(project.folder())?.ok_or_else(no_commit)?;
    let plan = plan(&project, &git, session, name, push)?;
    let missing: Vec<&String> = plan.tags.iter().filter(|tag| git.commit_of_tag(tag).is_none()).collect();
    if let Err(error) = carry_out(&project, &git, &plan, &missing) {
        return Err(match undo(&git, &plan, &missing) {
            Ok(()) if error.remedy.is_none() => {
                error.remedy("nothing was changed; mend this and run the command again")
            }
            Ok(()) => error,
            Err(second) => error.remedy(format!("see `git status`, since undoing failed too: {second}")),
        });
    }
    let (commit, tags) = (git.head().unwrap_or(plan.start).to_string(), plan.tags.join(" "));
    let next = match &plan.remote {
        Some(remote) => format!("Pushed to {}. Unless a pipeline does it, run `bridgegen publish`.", remote.name),
        None => format!("Next: `git push --atomic origin HEAD {tags}`, then `bridgegen publish`."),
    };
    let text = format!("Tagged {commit:.8} as {}.\n{next}", plan.tags.join(" and "));
    Ok(Report::summary(text, json!({"version": plan.version, "commit": commit, "tags": plan.tags, "pushed": push})))
}

/// Changes nothing, and makes the cheap checks first.
fn plan(project: &Project, git: &Git, session: &Session, name: &str, push: bool) -> Result<Plan> {
    let version = version::parse(name)?;
    if !version.build.is_empty() {
        let remedy = "leave out the `+` and what follows, which Go, npm and PyPI ignore or refuse";
        return Err(Error::input(format!("{name} has build metadata")).remedy(remedy));
    }
    let start = git.head().ok_or_else(no_commit)?;
    let tag = format!("v{version}");
    if git.commit_of_tag(&tag).is_some() || git.commit_of_tag(&version.to_string()).is_some() {
        return Err(exists(&tag, "here"));
    }
    require_clean(git)?;
    let languages = sdks::generated(project);
    for language in &languages {
        (language.backend().packaging.version)(&version)?;
    }
    let sdk_tag = languages.iter().any(|language| language.installs_from_git()).then(|| git.sdk_tag(&version));
    let carried = sdks::version_on_disk(project, &languages)?;
    if let Some((sdk_tag, commit)) = sdk_tag.as_ref().and_then(|tag| Some((tag, git.commit_of_tag(tag)?))) {
        let is_from_killed_run = commit == start && carried.as_ref() == Some(&version);
        if !is_from_killed_run {
            return Err(exists(sdk_tag, "here"));
        }
    }
    check_addresses(project, git, &languages, &session.console)?;
    let tags: Vec<String> = sdk_tag.into_iter().chain([tag]).collect();
    let remote = push.then(|| remote(git, &tags)).transpose()?;
    freshness::require_fresh_schema(project, session)?;
    let carried =
        carried.ok_or_else(|| Error::stale("there is no SDK").remedy("run `bridgegen build-sdks`, and commit"))?;
    freshness::require_fresh_sdks(project, &languages, &carried)?;
    if let Some(highest) = git.highest_version().filter(|highest| *highest > version) {
        session.console.warn(format!("v{version} is lower than v{highest}, so users will not get it as the latest"));
    }
    Ok(Plan { version, languages, tags, start, remote })
}

fn no_commit() -> Error {
    Error::input("there is no git commit to tag").remedy("run `git init` if need be, and commit the project")
}

fn exists(tag: &str, place: &str) -> Error {
    Error::conflict(format!("the tag {tag} already exists {place}"))
        .remedy("choose a new version; to finish releasing this one, run `bridgegen publish` at its tag")
}

fn require_clean(git: &Git) -> Result<()> {
    let status = git.run(&["status", "--porcelain", "--untracked-files=normal", "--", ":/", &format!(":!{DIST}")])?;
    if status.is_empty() {
        return Ok(());
    }
    let changes: Vec<&str> = status.lines().take(LISTED_CHANGES).collect();
    let more = if status.lines().count() > LISTED_CHANGES { "\n    ..." } else { "" };
    Err(Error::input(format!("there are uncommitted changes:\n    {}{more}", changes.join("\n    ")))
        .remedy("commit, stash or ignore them"))
}

/// A tag cannot be taken back, and it fixes both addresses for good.
fn check_addresses(project: &Project, git: &Git, languages: &[Language], console: &Console) -> Result<()> {
    let package = project.load_package()?;
    match &package.metadata.plugin_download_url {
        Some(address) => drop(DownloadUrl::parse(address, &package.name)?),
        None => console.warn(release::no_download_url()),
    }
    for backend in languages.iter().map(|language| language.backend()) {
        let Delivery::GitTag { module_file, lacks_address } = backend.packaging.delivery else { continue };
        let title = backend.reference.title;
        if lacks_address(&package) {
            console.warn(format!(
                "the {title} SDK has a placeholder for an import path; set `repository` in bridgegen.toml"
            ));
        }
        if git.run(&["ls-files", "--", &format!("{SDK_FOLDER}/{module_file}")])?.is_empty() {
            return Err(Error::input(format!("git ignores the {title} SDK, which users install from the tag"))
                .remedy(format!("take {SDK_FOLDER}/ out of .gitignore, and commit it")));
        }
    }
    Ok(())
}

fn remote(git: &Git, tags: &[String]) -> Result<Remote> {
    let local = git.run(&["branch", "--show-current"])?;
    if local.is_empty() {
        return Err(Error::input("no branch is checked out, so the release commit cannot be pushed")
            .remedy("switch to the branch that you release from"));
    }
    let name = git.run(&["config", &format!("branch.{local}.remote")]).unwrap_or_else(|_| "origin".into());
    let references: Vec<String> = tags.iter().map(|tag| format!("refs/tags/{tag}")).collect();
    let listing = git
        .run(&["ls-remote", "--tags", "--", &name])
        .map_err(|error| error.remedy(format!("check that the remote {name} exists and can be reached")))?;
    let mut listed = listing.split_whitespace();
    match listed.find(|listed| references.iter().any(|reference| reference == listed)) {
        Some(found) => Err(exists(found.trim_start_matches("refs/tags/"), &format!("on {name}"))),
        // Not the branch that it tracks: a topic branch often tracks the main one.
        None => Ok(Remote { name, branch: local }),
    }
}

fn carry_out(project: &Project, git: &Git, plan: &Plan, missing_tags: &[&String]) -> Result<()> {
    let message = format!("Release v{}", plan.version);
    sdks::write(project, &plan.languages, &plan.version)?;
    if !git.run(&["status", "--porcelain", "--untracked-files=normal", "--", SDK_FOLDER])?.is_empty() {
        git.run(&["add", "--all", "--", SDK_FOLDER])?;
        git.run(&["commit", "--quiet", "--message", &message])?;
    }
    for tag in missing_tags {
        git.run(&["tag", "--annotate", "--message", &message, tag])?;
    }
    if let Some(Remote { name, branch }) = &plan.remote {
        let tags = plan.tags.iter().map(|tag| format!("refs/tags/{tag}"));
        let references: Vec<String> = tags.chain([format!("HEAD:refs/heads/{branch}")]).collect();
        let push = ["push", "--atomic", "--", name].into_iter().chain(references.iter().map(String::as_str));
        git.run(&push.collect::<Vec<_>>())?;
    }
    Ok(())
}

/// The tree was clean, so whatever differs under `sdk/` is ours.
fn undo(git: &Git, plan: &Plan, new_tags: &[&String]) -> Result<()> {
    for tag in new_tags.iter().filter(|tag| git.commit_of_tag(tag).is_some()) {
        git.run(&["tag", "--delete", tag])?;
    }
    git.run(&["reset", "--soft", &plan.start.to_string()])?;
    if git.run(&["ls-files", "--", SDK_FOLDER])?.is_empty() {
        return Ok(());
    }
    git.run(&["add", "--all", "--", SDK_FOLDER])?;
    git.run(&["restore", "--staged", "--worktree", "--", SDK_FOLDER]).map(drop)
}
