//! What the remote has.

use std::collections::BTreeMap;

use base::Result;
use git2::Oid;

use super::{Git, PROGRAM};

impl Git {
    /// The remote of the present branch, else `origin`. `None` if the repository has no such remote.
    pub fn remote(&self) -> Option<String> {
        let head = self.repository.head().ok();
        let branch = head.as_ref().map(|head| String::from_utf8_lossy(head.shorthand_bytes()).into_owned());
        let tracked = branch
            .and_then(|branch| self.repository.config().ok()?.get_string(&format!("branch.{branch}.remote")).ok());
        Some(tracked.unwrap_or_else(|| "origin".into())).filter(|name| self.repository.find_remote(name).is_ok())
    }

    /// The commit of each of its tags.
    pub fn tags_on(&self, remote: &str) -> Result<BTreeMap<String, Oid>> {
        let listing = PROGRAM
            .run(&self.folder, |git| git.args(["ls-remote", "--tags", "--", remote]))
            .map_err(|error| error.remedy(format!("check that the remote {remote} can be reached")))?;
        // An annotated tag is listed twice, the second time with its commit.
        let entry = |line: &str| {
            let (id, name) = line.split_once("\trefs/tags/")?;
            Some((name.trim_end_matches("^{}").to_owned(), id.parse().ok()?))
        };
        Ok(listing.lines().filter_map(entry).collect())
    }
}
