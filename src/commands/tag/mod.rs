//! `bridgegen tag`: regenerates at the new version, commits and tags. Either all of it happens, or none, and a run
//! that was killed can be repeated.

mod gate;
mod stamp;

use std::path::PathBuf;

use base::{Error, Result};
use codegen::Language;
use git2::Oid;
use release::package::DIST;
use semver::Version;
use serde_json::json;

use super::freshness;
use crate::git::{Git, RELEASE_MESSAGE};
use crate::project::{Project, sdks};
use crate::report::Report;
use crate::session::Session;
use crate::version;

const LISTED_CHANGES: usize = 10;

struct Plan {
    version: Version,
    languages: Vec<Language>,
    /// The folders that hold a generated site.
    sites: Vec<PathBuf>,
    /// The version's own tag is last: until it exists, a killed run has released nothing.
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
    /// Release breaking changes under a version that does not announce them
    #[arg(long)]
    allow_breaking: bool,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let project = session.project()?;
        let git = Git::open(project.folder())?.ok_or_else(no_commit)?;
        let plan = self.plan(&project, &git, session)?;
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
        Ok(Report::summary(
            text,
            json!({"version": plan.version, "commit": commit, "tags": plan.tags, "pushed": self.push}),
        ))
    }

    /// Changes nothing, and makes the cheap checks first.
    fn plan(&self, project: &Project, git: &Git, session: &Session) -> Result<Plan> {
        let (version, console) = (version::parse(&self.name)?, &session.console);
        if !version.build.is_empty() {
            let remedy = "leave out the `+` and what follows, which Go, npm and PyPI ignore or refuse";
            return Err(Error::input(format!("{} has build metadata", self.name)).remedy(remedy));
        }
        let (start, languages) = (git.head().ok_or_else(no_commit)?, sdks::generated(project));
        for language in &languages {
            (language.backend().packaging.version)(&version)?;
        }
        let carried = sdks::version_on_disk(project, &languages)?;
        // An earlier run may have written the SDKs, and perhaps committed and tagged them.
        let is_resumed = carried.as_ref() == Some(&version);
        let sdk_tag = languages.iter().any(|language| language.installs_from_git()).then(|| git.sdk_tag(&version));
        let (tag, is_ours) = (git.release_tag(&version), |commit: Oid| is_resumed && commit == start);
        let is_tagged = git.commit_of_tag(&tag).is_some();
        let tags: Vec<String> = sdk_tag.into_iter().chain([tag.clone()]).collect();
        let taken = tags.iter().rev().find(|tag| git.commit_of_tag(tag).is_some_and(|commit| !is_ours(commit)));
        if let Some(tag) = taken.or((is_tagged && !self.push).then_some(&tag)) {
            return Err(exists(tag, "here"));
        }
        require_clean(git, &if is_resumed && !is_tagged { stamp::files(project, &languages)? } else { Vec::new() })?;

        let package = project.load_package()?;
        gate::check_addresses(&package, git, &languages, console)?;
        release::check_names(&package, &project.config.publish)?;
        if self.push {
            gate::require_installable(project)?;
        }
        let remote = self.push.then(|| remote(git, &tags)).transpose()?;
        freshness::require_fresh_schema(project, session)?;
        let carried =
            carried.ok_or_else(|| Error::stale("there is no SDK").remedy("run `bridgegen build-sdks`, and commit"))?;
        if is_tagged || !is_resumed {
            freshness::require_fresh_sdks(project, &languages, &carried)?;
        }
        let sites = gate::fresh_sites(project, git, is_resumed && !is_tagged)?;
        if !self.allow_breaking {
            gate::require_announced(project, git, &version, console)?;
        }
        gate::check_platforms(project, console)?;
        if let Some(highest) = git.highest_version().filter(|highest| *highest > version) {
            console.warn(format!("v{version} is lower than v{highest}, so users will not get it as the latest"));
        }
        Ok(Plan { version, languages, sites, tags, start, remote })
    }
}

fn no_commit() -> Error {
    Error::input("there is no git commit to tag").remedy("run `git init` if need be, and commit the project")
}

fn exists(tag: &str, place: &str) -> Error {
    Error::conflict(format!("the tag {tag} already exists {place}"))
        .remedy("choose a new version; to finish releasing this one, run `bridgegen publish` at its tag")
}

/// The `excused` files are about to be written again.
fn require_clean(git: &Git, excused: &[String]) -> Result<()> {
    let listing =
        ["status", "--porcelain", "--no-renames", "--untracked-files=all", "-z", "--", ":/", &format!(":!{DIST}")];
    let status = git.run(&listing)?;
    let excused: std::collections::BTreeSet<String> = excused.iter().map(|path| git.path_of(path)).collect();
    let changes: Vec<&str> =
        status.split_terminator('\0').filter(|line| !excused.contains(line.get(3..).unwrap_or_default())).collect();
    if changes.is_empty() {
        return Ok(());
    }
    let more = if changes.len() > LISTED_CHANGES { "\n    ..." } else { "" };
    let shown = changes[..changes.len().min(LISTED_CHANGES)].join("\n    ");
    Err(Error::input(format!("there are uncommitted changes:\n    {shown}{more}"))
        .remedy("commit, stash or ignore them"))
}

fn remote(git: &Git, tags: &[String]) -> Result<Remote> {
    // Not the branch that it tracks: a topic branch often tracks the main one.
    let branch = git.run(&["branch", "--show-current"])?;
    if branch.is_empty() {
        return Err(Error::input("no branch is checked out, so the release commit cannot be pushed")
            .remedy("switch to the branch that you release from"));
    }
    let missing = || Error::input("there is no remote to push to").remedy("run `git remote add origin ADDRESS`");
    let name = git.remote().ok_or_else(missing)?;
    let theirs = git.tags_on(&name)?;
    match tags.iter().find(|tag| theirs.get(*tag).is_some_and(|commit| Some(*commit) != git.commit_of_tag(tag))) {
        Some(tag) => Err(exists(tag, &format!("on {name}"))),
        None => Ok(Remote { name, branch }),
    }
}

fn carry_out(project: &Project, git: &Git, plan: &Plan, missing_tags: &[&String]) -> Result<()> {
    let message = format!("{RELEASE_MESSAGE}{}", plan.version);
    // Once one tag is there, the commit is settled.
    if missing_tags.len() == plan.tags.len() {
        stamp::write(project, &plan.languages, &plan.sites, &plan.version)?;
        stage(git)?;
        if !git.run(&["diff", "--cached", "--name-only"])?.is_empty() {
            git.run(&["commit", "--quiet", "--message", &message])?;
        }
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

/// The tree was clean, so whatever differs in the project is ours.
fn stage(git: &Git) -> Result<()> {
    git.run(&["add", "--all", "--", "."])?;
    git.run(&["reset", "--quiet", "--", DIST]).map(drop)
}

fn undo(git: &Git, plan: &Plan, new_tags: &[&String]) -> Result<()> {
    for tag in new_tags.iter().filter(|tag| git.commit_of_tag(tag).is_some()) {
        git.run(&["tag", "--delete", tag])?;
    }
    git.run(&["reset", "--soft", &plan.start.to_string()])?;
    stage(git)?;
    git.run(&["restore", "--staged", "--worktree", "--", ".", &format!(":!{DIST}")]).map(drop)
}
