//! Where a provider's repository lives, however its address is written.

use std::path::Path;

use base::{Error, Result};
use regex::Regex;
use serde::Serialize;

use crate::git::Git;

#[derive(Debug, Serialize)]
pub struct Repository {
    pub host: String,
    pub owner: String,
    /// The owner, as npm spells a scope.
    pub scope: String,
    /// `HOST/OWNER/REPO`, with any subgroups.
    pub path: String,
}

impl Repository {
    /// Also takes a web address or a git remote. A login in it is dropped, and never quoted.
    pub fn parse(text: &str) -> Result<Self> {
        let pattern =
            r"^(?:(\w+)://)?(?:[^/]*@)?([\w-]+(?:\.[\w-]+)+)(?:(:\d+)?/|:)(\w[\w.-]*)((?:/\w[\w.-]*?)+)(?:\.git)?/?$";
        let found = Regex::new(pattern).expect("a valid pattern").captures(text.trim()).filter(|_| text.is_ascii());
        let found = found.ok_or_else(|| {
            Error::input("--repository is not a repository's address")
                .remedy("write HOST/OWNER/REPO, as in github.com/acme/pulumi-random")
        })?;
        // The port of SSH is not that of the web pages.
        let port = found.get(3).filter(|_| found.get(1).is_none_or(|scheme| scheme.as_str() != "ssh"));
        let host = found[2].to_lowercase() + port.map_or("", |port| port.as_str());
        let owner = found[4].to_owned();
        Ok(Self { path: format!("{host}/{owner}{}", &found[5]), scope: owner.to_lowercase(), host, owner })
    }

    /// Only for a project at the top of its repository: elsewhere the remote would give a wrong Go path.
    pub fn of_origin(root: &Path) -> Option<Self> {
        let git = Git::open(root).ok()?.filter(Git::is_at_top)?;
        Self::parse(&git.origin()?).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_repository() {
        for text in [
            "g.test/a/b/c",
            "https://user:secret@G.test/a/b/c.git",
            "git@g.test:a/b/c.git",
            "ssh://git@g.test:22/a/b/c/",
        ] {
            assert_eq!(Repository::parse(text).unwrap().path, "g.test/a/b/c", "{text}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["a/b", "g.test/a", "g.test/a/b\"\nname = \"x", "g.test/../b", "/srv/git/a.git", ""] {
            assert!(Repository::parse(text).is_err(), "{text}");
        }
    }
}
