//! The version of one commit, by pulumictl's rules.

use std::collections::{HashMap, HashSet};

use base::{Console, Context, Error, Result};
use git2::{Commit, Oid, Repository};
use regex::Regex;
use semver::Version;

use super::{Git, changes};
use crate::version::{DIRTY, parse};

const HASH_LENGTH: usize = 8;

#[derive(Debug, Default)]
pub struct VersionRules {
    pub omit_commit_hash: bool,
    /// Counts beta and rc tags, and omits the hash.
    pub is_prerelease: bool,
    /// Replaces the three numbers.
    pub prefix: Option<Version>,
    pub tag_pattern: Option<Regex>,
    /// Counts only the project's own tags, and a tagged commit gets exactly its tag, of whatever kind.
    pub is_for_project: bool,
}

impl VersionRules {
    /// From pulumictl's flags, each of which falls back to its environment variable.
    pub fn new(prefix: Option<String>, tag_pattern: Option<String>, is_prerelease: Option<bool>) -> Result<Self> {
        let or_variable =
            |flag: Option<String>, name| flag.or_else(|| std::env::var(name).ok()).filter(|text| !text.is_empty());
        let prefix = or_variable(prefix, "VERSION_PREFIX").map(|text| parse(&text)).transpose();
        let tag_pattern = or_variable(tag_pattern, "TAG_PATTERN").map(|text| Regex::new(&text)).transpose();
        let is_true = |text: String| matches!(text.to_lowercase().as_str(), "1" | "t" | "true");
        Ok(Self {
            prefix: prefix.map_err(|error| error.at("--version-prefix or VERSION_PREFIX"))?,
            tag_pattern: tag_pattern.context("--tag-pattern or TAG_PATTERN is not a regular expression")?,
            is_prerelease: is_prerelease.unwrap_or_else(|| std::env::var("IS_PRERELEASE").is_ok_and(is_true)),
            ..Self::default()
        })
    }

    pub fn from_environment() -> Result<Self> {
        Self::new(None, None, None)
    }
}

impl Git {
    pub fn describe(&self, revision: &str, rules: &VersionRules, console: &Console) -> Result<Version> {
        let repository = &self.repository;
        let commit =
            repository.revparse_single(revision).and_then(|found| found.peel_to_commit()).map_err(|cause| {
                Error::input(format!("cannot find the commit {revision}: {}", cause.message()))
                    .remedy("name a commit that this clone has; a new repository needs a first commit")
            })?;
        let is_dirty = changes::has_unstaged_edits(repository).context("cannot read the git work tree")?;
        let mut tags = if rules.is_for_project { self.own_tags() } else { self.version_tags() }?;
        tags.retain(|tag| rules.tag_pattern.as_ref().is_none_or(|pattern| pattern.is_match(&tag.name)));
        if let Some(tag) = tags.iter().rfind(|tag| rules.is_for_project && tag.commit == commit.id()) {
            return with_build(tag.version.clone(), None, is_dirty);
        }

        // Betas and release candidates lead to a later release than the one that this branch is working on.
        tags.retain(|tag| rules.is_prerelease || !["beta", "rc"].iter().any(|label| tag.version.pre.contains(label)));
        let highest: HashMap<Oid, Version> = tags.into_iter().map(|tag| (tag.commit, tag.version)).collect();
        let mut version = match highest.get(&commit.id()) {
            Some(tagged) => without_extra_labels(tagged)?,
            None => {
                let last = nearest(repository, commit.id(), &highest);
                if last.is_none() && repository.is_shallow() {
                    console.warn(
                        "this is a shallow clone with no version tag in reach, so the version may be too low; run \
                     `git fetch --unshallow --tags`, or set `fetch-depth: 0` (GitHub) or `GIT_DEPTH: 0` (GitLab)",
                    );
                }
                following(last.unwrap_or(&Version::new(0, 0, 0)), &commit)?
            }
        };
        if let Some(prefix) = &rules.prefix {
            (version.major, version.minor, version.patch) = (prefix.major, prefix.minor, prefix.patch);
        }
        let shows_hash = !version.pre.is_empty() && !rules.omit_commit_hash && !rules.is_prerelease;
        with_build(version, shows_hash.then_some(&commit.id().to_string()[..HASH_LENGTH]), is_dirty)
    }
}

/// Depth first, with each commit's first parent before its others.
fn nearest<'a>(repository: &Repository, start: Oid, tags: &'a HashMap<Oid, Version>) -> Option<&'a Version> {
    let (mut waiting, mut seen) = (vec![start], HashSet::new());
    while let Some(id) = waiting.pop().filter(|_| !tags.is_empty()) {
        if let Some(version) = tags.get(&id) {
            return Some(version);
        }
        if seen.insert(id)
            && let Ok(commit) = repository.find_commit(id)
        {
            waiting.extend(commit.parent_ids().rev());
        }
    }
    None
}

fn following(last: &Version, commit: &Commit<'_>) -> Result<Version> {
    let (minor, patch) = match last.major {
        0 => (last.minor, last.patch.saturating_add(1)),
        _ => (last.minor.saturating_add(1), 0),
    };
    let pre = format!("alpha.{}", commit.time().seconds().max(0)).parse().context("not a pre-release")?;
    Ok(Version { minor, patch, pre, ..last.clone() })
}

/// Of `alpha.1.2`, pulumictl keeps `alpha.1`.
fn without_extra_labels(tagged: &Version) -> Result<Version> {
    let kept = tagged.pre.split('.').take(2).collect::<Vec<_>>().join(".");
    Ok(Version { pre: kept.parse().context("not a pre-release")?, ..tagged.clone() })
}

fn with_build(version: Version, hash: Option<&str>, is_dirty: bool) -> Result<Version> {
    let from_tag = Some(version.build.as_str()).filter(|build| !build.is_empty());
    let build = [hash, is_dirty.then_some(DIRTY), from_tag].into_iter().flatten().collect::<Vec<_>>().join(".");
    Ok(Version { build: build.parse().context("not build metadata")?, ..version })
}
